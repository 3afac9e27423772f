/* A world's life, its settings, and the services that its parts share. */
#include "internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

static void *allocate_with_malloc(void *context, size_t bytes) {
    (void)context;
#ifdef MADV_HUGEPAGE
    /* A step streams through its large arrays, and small pages would cost it much of its time. */
    enum { HUGE_PAGE = 2 << 20 };
    if (bytes >= HUGE_PAGE) {
        void *memory = NULL;
        if (posix_memalign(&memory, HUGE_PAGE, bytes)) return NULL;
        madvise(memory, bytes - bytes % HUGE_PAGE, MADV_HUGEPAGE);
        return memory;
    }
#endif
    return malloc(bytes);
}

static void release_with_free(void *context, void *memory) {
    (void)context;
    free(memory);
}

jo_world *jo_world_create(const jo_allocator *allocator) {
    memory_heap heap = {.allocator = {allocate_with_malloc, release_with_free, NULL}};
    if (allocator) heap.allocator = *allocator;
    jo_world *world = jo_allocate(&heap, sizeof *world);
    if (!world) return NULL;
    memset(world, 0, sizeof *world);
    world->heap = heap;
    world->settings =
        (jo_settings){.gravity = {0, -10}, .sleep = true, .restitution_threshold = -1};
    world->kernels = jo_kernels_for(JO_SIMD_AUTO);
    world->cores = jo_core_count();
    world->threads = 1;
    world->grab.body = JO_NONE;
    if (!jo_reserve_bodies(world, 1)) {
        jo_world_destroy(world);
        return NULL;
    }
    /* Unused lanes pair the ground with itself, and divide by its mass. */
    world->bodies.count = 1;
    world->bodies.matter[0] = (row){1, 1, 0, 0};
    world->bodies.form[0].x = 1;
    world->bodies.id[0] = JO_NONE;
    return world;
}

void jo_world_destroy(jo_world *world) {
    if (!world) return;
    memory_heap heap = world->heap;
    jo_pool_destroy(&heap, world->pool);
#define RELEASE(type, name) jo_release(&heap, world->bodies.name);
    BODY_COLUMNS(RELEASE)
#undef RELEASE
    for (int i = 0; i < KINDS; i++) jo_release(&heap, world->idle[i].blocks.items);
    for (int i = 0; i < JO_MAX_THREADS; i++) jo_release(&heap, world->found[i].items);
    for (int i = 0; i < GROUPS; i++) {
        jo_release(&heap, world->groups[i].blocks.items);
        jo_release(&heap, world->groups[i].births.items);
    }
    void *rest[] = {world->bodies.corners.items,
                    world->bodies.by_id.items,
                    world->bodies.moving.items,
                    world->tree.nodes.items,
                    world->tree.leaves.items,
                    world->tree.refiled.items,
                    world->table.entries,
                    world->seams.items,
                    world->joints.list.items,
                    world->joints.blocks.items,
                    world->watch.items,
                    world->events.items,
                    world->impacts.items,
                    world->struck.items,
                    world->swept.items,
                    world->begun.items,
                    world->ended.items,
                    world->ending.items,
                    world->listed.items,
                    world->lost.items,
                    world->hits.items,
                    world->sorted.items,
                    world->spare.items,
                    world->scratch.items,
                    world};
    for (size_t i = 0; i < sizeof rest / sizeof *rest; i++) jo_release(&heap, rest[i]);
}

void jo_swap_state(jo_world *world, jo_world *other) {
    char *a = (char *)world, *b = (char *)other;
    for (size_t i = 0; i < sizeof *world; i++) {
        char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

jo_status jo_fail(jo_world *world, jo_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(world->error, sizeof world->error, format, arguments);
    va_end(arguments);
    return status;
}

jo_status jo_out_of_memory(jo_world *world) {
    return jo_fail(world, JO_ERROR_MEMORY, "out of memory, with %u bodies in %u MB",
                   world->bodies.present, (unsigned)(world->heap.bytes / 1000000));
}

const char *jo_world_error(const jo_world *world) { return world->error; }

bool jo_within(jo_world *world, const char *name, double value, double low, double high) {
    if (value >= low && value <= high) return true;
    jo_fail(world, JO_ERROR_INVALID, "%s must be from %g to %g, not %g", name, low, high, value);
    return false;
}

jo_settings jo_world_settings(const jo_world *world) { return world->settings; }

jo_status jo_world_configure(jo_world *world, const jo_settings *settings) {
    if (!jo_within(world, "gravity", settings->gravity.x, -1e4, 1e4) ||
        !jo_within(world, "gravity", settings->gravity.y, -1e4, 1e4) ||
        !jo_within(world, "substeps", settings->substeps, 0, JO_MAX_SUBSTEPS) ||
        !jo_within(world, "restitution_threshold", settings->restitution_threshold, -1, 1e6) ||
        !jo_within(world, "threads", settings->threads, 0, JO_MAX_THREADS) ||
        !jo_within(world, "broad_phase", settings->broad_phase, 0, JO_BROAD_PHASE_BRUTE))
        return JO_ERROR_INVALID;
    const kernels *chosen = jo_kernels_for(settings->simd);
    if (!chosen)
        return jo_fail(world, JO_ERROR_INVALID, "this processor lacks that instruction set");

    jo_settings old = world->settings;
    if (old.gravity.x != settings->gravity.x || old.gravity.y != settings->gravity.y ||
        old.sleep != settings->sleep) {
        for (uint32_t slot = 1; slot < world->bodies.count; slot++) jo_request_wake(world, slot);
        world->stale |= STALE_ALL_BOUNDS;
    }
    world->settings = *settings;
    world->kernels = chosen;
    return JO_OK;
}

jo_counters jo_world_counters(const jo_world *world) { return world->counters; }

jo_status jo_world_set_counters(jo_world *world, jo_counters counters) {
    if (world->last_substeps && counters.step != world->counters.step)
        return jo_fail(world, JO_ERROR_INVALID,
                       "the step cannot be set once the world has stepped");
    if (!jo_within(world, "step", (double)counters.step, (double)world->counters.step, 1e15) ||
        !jo_within(world, "the next body id", counters.next_body, world->counters.next_body,
                   JO_NONE - 1) ||
        !jo_within(world, "the next joint id", counters.next_joint, world->counters.next_joint,
                   JO_NONE - 1))
        return JO_ERROR_INVALID;
    world->counters = counters;
    return JO_OK;
}

jo_profile jo_world_profile(const jo_world *world) {
    jo_profile profile = {.step_ms = world->step_ms,
                          .bytes = world->heap.bytes,
                          .peak_bytes = world->heap.peak_bytes,
                          .threads = world->threads,
                          .substeps = world->last_substeps,
                          .simd = world->kernels->simd,
                          .bodies = world->bodies.dynamic,
                          .awake = world->bodies.awake,
                          .all_bodies = world->bodies.present,
                          .candidate_pairs = world->candidate_pairs,
                          .contacts = world->open_contacts};
    memcpy(profile.phase_ms, world->phase_ms, sizeof profile.phase_ms);
    return profile;
}

/* Fewer blocks than this take less time than handing them to another thread. */
enum { BLOCKS_PER_PART = 12 };

void jo_run(jo_world *world, pool_job *job, void *context, uint32_t work) {
    uint32_t worth = world->pool ? work / BLOCKS_PER_PART : 1;
    int parts = worth < (uint32_t)world->threads ? (int)worth : world->threads;
    jo_pool_run(world->pool, job, context, parts < 1 ? 1 : parts);
}

bool jo_begin_sort(jo_world *world, size_t count) {
    world->sorted.count = 0;
    return RESERVE(&world->heap, world->sorted, count) &&
           RESERVE(&world->heap, world->spare, count);
}

void jo_end_sort(jo_world *world) {
    jo_sort(world->sorted.items, world->spare.items, world->sorted.count);
}

void *jo_scratch(jo_world *world, size_t bytes) {
    return RESERVE(&world->heap, world->scratch, bytes + 1) ? world->scratch.items : NULL;
}
