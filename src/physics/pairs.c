/* The broad phase. Every pair whose fat boxes meet is either a contact or idle. Only bodies that
 * have left their fat boxes search the tree again; idle pairs get a quick look each step. */
#include "internal.h"

#include <string.h>

static size_t pair_limit(const jo_world *world) {
    return 3000000 + 16 * (size_t)world->bodies.present;
}

void jo_refile(jo_world *world, uint32_t slot) {
    world->bodies.flags[slot] |= REFILED;
    world->stale |= STALE_FILING;
}

static bool push_idle(jo_world *world, uint32_t a, uint32_t b) {
    idle_list *list = &world->idle[orient_pair(&world->bodies, &a, &b)];
    if (list->count == list->blocks.count * BLOCK) {
        if (!RESERVE_MORE(&world->heap, list->blocks, 1)) return false;
        PUSH(list->blocks) = (idle_block){0};
    }
    idle_block *block = &list->blocks.items[list->count / BLOCK];
    block->a[list->count % BLOCK] = a;
    block->b[list->count++ % BLOCK] = b;
    return true;
}

void jo_add_idle_pair(jo_world *world, uint32_t a, uint32_t b) {
    if (boxes_meet(world->bodies.fat[a], world->bodies.fat[b]) && !push_idle(world, a, b))
        jo_refile(world, a);
}

static void shorten(idle_list *list, uint32_t count) {
    list->count = count;
    list->blocks.count = blocks_for(count);
}

static void drop_refiled(idle_list *list, const uint16_t *flags) {
    idle_block *blocks = list->blocks.items;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = list->count; i < count; i++) {
        uint32_t a = blocks[i / BLOCK].a[i % BLOCK], b = blocks[i / BLOCK].b[i % BLOCK];
        blocks[kept / BLOCK].a[kept % BLOCK] = a;
        blocks[kept / BLOCK].b[kept % BLOCK] = b;
        kept += !((flags[a] | flags[b]) & REFILED);
    }
    shorten(list, kept);
}

typedef struct {
    jo_world *world;
    size_t wanted[JO_MAX_THREADS]; /* what each part found, whether or not it had room */
} search_job;

static void search(void *context, int part, int parts) {
    search_job *job = context;
    const jo_world *world = job->world;
    pair_array *found = &job->world->found[part];
    bool brute = world->settings.broad_phase == JO_BROAD_PHASE_BRUTE;
    range share = share_of(world->tree.refiled.count, part, parts);
    size_t count = 0;
    for (uint32_t i = share.begin; i < share.end && count <= pair_limit(world); i++) {
        size_t room = count < found->capacity ? found->capacity - count : 0;
        count += world->kernels->find_pairs(&world->tree, world->tree.refiled.items[i], brute,
                                            room ? found->items + count : NULL, room);
    }
    job->wanted[part] = count;
    if (count <= found->capacity)
        found->count = jo_table_sieve(&world->table, found->items, (uint32_t)count);
}

static jo_status too_many_pairs(jo_world *world) {
    return jo_fail(world, JO_ERROR_LIMIT,
                   "too many bodies lie on top of each other: they make over %lu candidate pairs",
                   (unsigned long)pair_limit(world));
}

/* Workers can't allocate, so a search that runs out of room is run again with more. */
static jo_status search_tree(jo_world *world) {
    for (bool complete = false; !complete;) {
        search_job job = {.world = world};
        size_t total = 0;
        for (int i = 0; i < JO_MAX_THREADS; i++) world->found[i].count = 0;
        jo_run(world, search, &job, world->tree.refiled.count);
        for (int i = 0; i < JO_MAX_THREADS; i++) total += job.wanted[i];
        if (total > pair_limit(world)) return too_many_pairs(world);
        complete = true;
        for (int i = 0; i < JO_MAX_THREADS; i++) {
            complete &= job.wanted[i] <= world->found[i].capacity;
            if (!RESERVE(&world->heap, world->found[i], job.wanted[i]))
                return jo_out_of_memory(world);
        }
    }
    return JO_OK;
}

jo_status jo_find_pairs(jo_world *world) {
    body_store *bodies = &world->bodies;
    if (world->settings.broad_phase == JO_BROAD_PHASE_BRUTE) {
        for (uint32_t slot = 1; slot < bodies->count; slot++) jo_refile(world, slot);
        if (!jo_refit_tree(world)) return jo_out_of_memory(world);
    }
    if (!(world->stale & STALE_FILING)) return JO_OK;
    for (int kind = 0; kind < KINDS; kind++) drop_refiled(&world->idle[kind], bodies->flags);
    jo_status status = search_tree(world);
    if (status) return status;
    size_t total = world->table.count;
    for (int kind = 0; kind < KINDS; kind++) total += world->idle[kind].count;
    for (int i = 0; i < JO_MAX_THREADS; i++) total += world->found[i].count;
    if (total > pair_limit(world)) return too_many_pairs(world);
    for (int i = 0; i < JO_MAX_THREADS; i++)
        EACH (pair, world->found[i])
            if (!push_idle(world, pair->a, pair->b)) return jo_out_of_memory(world);

    EACH (index, world->tree.refiled) world->tree.leaves.items[*index].refiled = 0;
    world->tree.refiled.count = 0;
    uint16_t *flags = bodies->flags;
    for (uint32_t slot = 0, count = bodies->count; slot < count; slot++)
        flags[slot] &= (uint16_t)~REFILED;
    world->stale &= ~(unsigned)STALE_FILING;
    return JO_OK;
}

/* A sleeper is woken only by what will touch it. */
static void examine_block(jo_world *world, pair_kind kind, uint32_t index) {
    const body_store *bodies = &world->bodies;
    idle_block *block = &world->idle[kind].blocks.items[index];
    uint32_t stirring = 0xFFFF, asleep = 0;
    if (bodies->awake < bodies->dynamic) {
        stirring = 0;
        for (uint32_t i = 0; i < BLOCK; i++) {
            uint32_t a = block->a[i], b = block->b[i];
            stirring |=
                (uint32_t)(((bodies->flags[a] | bodies->flags[b]) & (MOVER | DISTURBED)) != 0) << i;
            asleep |= ((uint32_t)is_asleep(bodies, a) | (uint32_t)is_asleep(bodies, b)) << i;
        }
    }
    block->overlapping = lanes_used(world->idle[kind].count, index) & (uint16_t)stirring;
    const idle_block *next = block + (index + 1 < world->idle[kind].blocks.count);
    world->kernels->examine_idle(bodies, block, next, kind, &world->step);
    block->near &= (uint16_t)(block->touching | ~asleep);
}

static void examine(void *context, int part, int parts) {
    jo_world *world = context;
    for (int kind = 0; kind < KINDS; kind++) {
        range share = share_of(world->idle[kind].blocks.count, part, parts);
        for (uint32_t i = share.begin; i < share.end; i++) examine_block(world, (pair_kind)kind, i);
    }
}

/* Moves the near pairs from an idle list to `sorted`. */
static void take_near(jo_world *world, idle_list *list) {
    for (uint32_t index = list->blocks.count; index-- > 0;) {
        idle_block *block = &list->blocks.items[index];
        for (uint32_t near = block->near; near;) {
            uint32_t lane = 31 - (uint32_t)__builtin_clz(near), last = list->count - 1;
            uint32_t a = block->a[lane], b = block->b[lane];
            near ^= 1U << lane;
            PUSH(world->sorted) = (keyed){id_key(world, a, b), (uint64_t)a << 32 | b};
            block->a[lane] = list->blocks.items[last / BLOCK].a[last % BLOCK];
            block->b[lane] = list->blocks.items[last / BLOCK].b[last % BLOCK];
            shorten(list, last);
        }
    }
}

bool jo_promote_pairs(jo_world *world) {
    world->candidate_pairs = world->awake_contacts;
    if (!world->bodies.moving.count && !(world->stale & STALE_DISTURBED)) return true;
    uint32_t blocks = 0, near = 0;
    for (int kind = 0; kind < KINDS; kind++) blocks += world->idle[kind].blocks.count;
    jo_run(world, examine, world, blocks);
    for (int kind = 0; kind < KINDS; kind++) {
        EACH (block, world->idle[kind].blocks) {
            world->candidate_pairs += (size_t)__builtin_popcount(block->overlapping);
            near += (uint32_t)__builtin_popcount(block->near);
        }
    }
    if (!jo_begin_sort(world, near)) return false;
    for (int kind = 0; kind < KINDS; kind++) take_near(world, &world->idle[kind]);
    jo_end_sort(world);

    bool fits = jo_table_reserve(&world->heap, &world->table, (size_t)world->table.count + near);
    EACH (item, world->sorted) {
        uint32_t a = (uint32_t)(item->value >> 32), b = (uint32_t)item->value;
        fits = fits && jo_add_contact(world, a, b) != NO_CONTACT;
        if (!fits) jo_refile(world, a);
    }
    return fits && jo_wake_islands(world);
}
