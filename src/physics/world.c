/* A world's life and its settings. */
#include "world.h"

#include "physics/body/forces.h"

#include "physics/broad/wrapping.h"
#include "physics/simd/kernel_set.h"

#include <string.h>

/* Tells each module where those that it uses are. */
static void connect_modules(jo_world *world) {
    world->bodies.work = &world->work;
    world->motion.work = &world->work;
    world->motion.bodies = &world->bodies;
    world->motion.step = &world->step;
    world->tree.work = &world->work;
    world->tree.bodies = &world->bodies;
    world->pairs.work = &world->work;
    world->pairs.bodies = &world->bodies;
    world->pairs.tree = &world->tree;
    world->pairs.table = &world->contacts.table;
    world->pairs.step = &world->step;
    world->contacts.work = &world->work;
    world->contacts.bodies = &world->bodies;
    world->seams.work = &world->work;
    world->seams.bodies = &world->bodies;
    world->seams.tree = &world->tree;
    world->narrow.work = &world->work;
    world->narrow.bodies = &world->bodies;
    world->narrow.pairs = &world->pairs;
    world->narrow.contacts = &world->contacts;
    world->narrow.seams = &world->seams;
    world->narrow.step = &world->step;
    world->lives.work = &world->work;
    world->lives.bodies = &world->bodies;
    world->lives.pairs = &world->pairs;
    world->lives.contacts = &world->contacts;
    world->lives.seams = &world->seams;
    world->lives.step = &world->step;
    world->joints.work = &world->work;
    world->joints.bodies = &world->bodies;
    world->joints.contacts = &world->contacts;
    world->joints.lives = &world->lives;
    world->hand.bodies = &world->bodies;
    world->hand.step = &world->step;
    world->packed.work = &world->work;
    world->packed.bodies = &world->bodies;
    world->packed.joints = &world->joints;
    world->packed.step = &world->step;
    world->solver.work = &world->work;
    world->solver.bodies = &world->bodies;
    world->solver.contacts = &world->contacts;
    world->solver.packed = &world->packed;
    world->solver.hand = &world->hand;
    world->solver.step = &world->step;
    world->groups.work = &world->work;
    world->groups.bodies = &world->bodies;
    world->groups.contacts = &world->contacts;
    world->groups.joints = &world->joints;
    world->groups.step = &world->step;
    world->selection.groups = &world->groups;
    world->selection.paths.work = &world->work;
    world->selection.paths.bodies = &world->bodies;
    world->selection.paths.contacts = &world->contacts;
    world->selection.paths.tree = &world->tree;
    world->selection.paths.step = &world->step;
    world->direct.work = &world->work;
    world->direct.bodies = &world->bodies;
    world->direct.contacts = &world->contacts;
    world->direct.joints = &world->joints;
    world->direct.groups = &world->groups;
    world->direct.step = &world->step;
    world->solver.direct = &world->direct;
    world->batches.work = &world->work;
    world->batches.bodies = &world->bodies;
    world->batches.seams = &world->seams;
    world->batches.step = &world->step;
    world->watch.work = &world->work;
    world->watch.bodies = &world->bodies;
    world->watch.contacts = &world->contacts;
    world->watch.batches = &world->batches;
    world->watch.step = &world->step;
    world->paths.work = &world->work;
    world->paths.bodies = &world->bodies;
    world->paths.tree = &world->tree;
    world->paths.joints = &world->joints;
    world->paths.watch = &world->watch;
    world->paths.step = &world->step;
    world->jointed.work = &world->work;
    world->jointed.bodies = &world->bodies;
    world->jointed.seams = &world->seams;
    world->jointed.direct = &world->direct;
    world->jointed.step = &world->step;
    world->impacts.work = &world->work;
    world->impacts.bodies = &world->bodies;
    world->impacts.direct = &world->direct;
    world->impacts.batches = &world->batches;
    world->impacts.watch = &world->watch;
    world->impacts.paths = &world->paths;
    world->impacts.jointed = &world->jointed;
    world->impacts.step = &world->step;
    world->sleep.work = &world->work;
    world->sleep.bodies = &world->bodies;
    world->sleep.contacts = &world->contacts;
    world->sleep.joints = &world->joints;
    world->sleep.grab = &world->hand.grab;
    world->sleep.step = &world->step;

    world->sensors.work = &world->work;
    world->sensors.bodies = &world->bodies;
    world->sensors.tree = &world->tree;
    world->sensors.table = &world->contacts.table;
    world->sensors.step = &world->step;
}

static double step_in(const jo_settings *settings) {
    return settings->time_step != 0 ? settings->time_step : JO_STEP_SECONDS;
}

static void adopt_settings(jo_world *world, const jo_settings *settings) {
    const kernel_set *set = jo_kernels_for(settings->simd);
    world->settings = *settings;
    world->simd = set->simd;
    world->motion.kernels = set->motion;
    world->tree.kernels = set->tree;
    world->pairs.kernels = set->pair;
    world->narrow.kernels = set->narrow;
    world->lives.kernels = set->lives;
    world->solver.kernels = set->solver;
    world->batches.kernels = set->impact;
    world->batches.scalar_kernels = jo_kernels_scalar.impact;
    world->solver.scalar_kernels = jo_kernels_scalar.solver;

    world->bodies.cell = cell_from(settings->periodic);
    step_params *step = &world->step;
    step->seconds = world->settings.time_step = step_in(settings);
    step->duration = (float)step->seconds;
    step->tempo = (float)(JO_STEP_SECONDS / step->seconds);
    jo_vec2 g = step->gravity = settings->gravity;
    step->gravity_strength = sqrtf(g.x * g.x + g.y * g.y);
    step->fall = 0.5F * step->gravity_strength * step->duration * step->duration;
    step->may_sleep = settings->sleep;
    step->brute_force = settings->broad_phase == JO_BROAD_PHASE_BRUTE;
}

static void time_oscillators(jo_world *world) {
    if (!(world->bodies.any_traits & OSCILLATING)) return;
    for (uint32_t slot = 1; slot < world->bodies.count; slot++)
        jo_time_oscillator(&world->bodies, slot, &world->step);
    world->bodies.stale |= STALE_BOUNDS;
}

const char *jo_version(void) { return JO_VERSION; }

jo_settings jo_default_settings(void) {
    return (jo_settings){.gravity = {0, -10},
                         .sleep = true,
                         .restitution_threshold = -1,
                         .time_step = JO_STEP_SECONDS};
}

jo_world *jo_world_create(const jo_allocator *allocator) {
    memory_heap heap = {.allocator = allocator ? *allocator : jo_default_allocator()};
    jo_world *world = jo_allocate(&heap, sizeof *world);
    if (!world) return NULL;
    memset(world, 0, sizeof *world);
    connect_modules(world);
    world->work = (workspace){.heap = heap, .threads = 1};

    world->hand.grab.body = JO_NONE;
    jo_settings settings = jo_default_settings();
    adopt_settings(world, &settings);
    if (!jo_reserve_bodies(&world->bodies, 1) ||
        !RESERVE(&world->work.heap, world->bodies.corners, JO_MAX_VERTICES)) {
        jo_world_destroy(world);
        return NULL;
    }
    /* Unused lanes pair the ground with itself, and divide by its mass. */
    world->bodies.count = 1;
    world->bodies.matter[0] = (body_matter){.inverse_mass = 1, .inverse_inertia = 1};
    world->bodies.form[0].cosine = 1;
    world->bodies.id[0] = JO_NONE;
    jo_trace_corners((jo_vec2[2]){{0, 0}}, 2, world->bodies.corners.items);
    world->bodies.corners.count = JO_MAX_VERTICES;
    return world;
}

void jo_world_destroy(jo_world *world) {
    if (!world) return;
    jo_free_sensors(&world->sensors);
    jo_free_impacts(&world->impacts);
    jo_free_jointed(&world->jointed);
    jo_free_watch(&world->watch);
    jo_free_paths(&world->paths);
    jo_free_batches(&world->batches);
    jo_free_direct(&world->direct);
    jo_free_selection(&world->selection);
    jo_free_groups(&world->groups);

    jo_free_packed_joints(&world->packed);
    jo_free_joints(&world->joints);
    jo_free_lives(&world->lives);
    jo_free_seams(&world->seams);
    jo_free_contacts(&world->contacts);
    jo_free_pairs(&world->pairs);
    jo_free_tree(&world->tree);
    jo_free_bodies(&world->bodies);
    jo_free_workspace(&world->work);
    memory_heap heap = world->work.heap;
    jo_release(&heap, world->listed.items);
    jo_release(&heap, world->lost.items);
    jo_release(&heap, world);
}

void jo_swap_state(jo_world *world, jo_world *other) {
    char *a = (char *)world, *b = (char *)other;
    for (size_t i = 0; i < sizeof *world; i++) {
        char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
    connect_modules(world);
    connect_modules(other);
}

const char *jo_world_error(const jo_world *world) { return world->work.error; }

jo_settings jo_world_settings(const jo_world *world) { return world->settings; }

static bool is_valid_period(workspace *work, const char *name, double min, double max) {
    return jo_within(work, name, min, -JO_RANGE, JO_RANGE) &&
           (max == min || jo_within(work, name, max, min + JO_MIN_SIZE, JO_RANGE));
}

/* Everything meets other neighbours, or meets them elsewhere. */
static void change_cell(jo_world *world) {
    jo_wrap_bodies(&world->tree, true);
    for (uint32_t slot = 1; slot < world->bodies.count; slot++) {
        jo_request_wake(&world->bodies, slot);
        jo_refile(&world->bodies, slot);
    }
    world->bodies.stale |= STALE_ALL_BOUNDS | STALE_SEAMS;
}

jo_status jo_world_configure(jo_world *world, const jo_settings *settings) {
    if (!jo_within(&world->work, "gravity", settings->gravity.x, -1e4, 1e4) ||
        !jo_within(&world->work, "gravity", settings->gravity.y, -1e4, 1e4) ||
        !jo_within(&world->work, "substeps", settings->substeps, 0, JO_MAX_SUBSTEPS) ||
        !jo_within(&world->work, "restitution_threshold", settings->restitution_threshold, -1,
                   1e6) ||
        !jo_within(&world->work, "time_step", step_in(settings), JO_MIN_STEP, JO_MAX_STEP) ||
        !is_valid_period(&world->work, "periodic x", settings->periodic.min.x,
                         settings->periodic.max.x) ||
        !is_valid_period(&world->work, "periodic y", settings->periodic.min.y,
                         settings->periodic.max.y) ||
        !jo_within(&world->work, "threads", settings->threads, 0, JO_MAX_THREADS) ||
        !jo_within(&world->work, "broad_phase", settings->broad_phase, 0, JO_BROAD_PHASE_BRUTE))
        return JO_ERROR_INVALID;
    if (!jo_kernels_for(settings->simd))
        return jo_fail(&world->work, JO_ERROR_INVALID, "this processor lacks that instruction set");

    jo_settings old = world->settings;
    bool retimed = step_in(settings) != old.time_step;
    if (retimed && world->last_substeps)
        return jo_fail(&world->work, JO_ERROR_INVALID,
                       "time_step cannot be changed once the world has stepped");
    if (old.gravity.x != settings->gravity.x || old.gravity.y != settings->gravity.y ||
        old.sleep != settings->sleep || retimed) {
        for (uint32_t slot = 1; slot < world->bodies.count; slot++)
            jo_request_wake(&world->bodies, slot);
        world->bodies.stale |= STALE_ALL_BOUNDS;
    }
    periodic_cell before = world->bodies.cell, *cell = &world->bodies.cell;
    adopt_settings(world, settings);
    if (retimed) time_oscillators(world);
    if (before.min.x != cell->min.x || before.min.y != cell->min.y ||
        before.size.x != cell->size.x || before.size.y != cell->size.y)
        change_cell(world);
    return JO_OK;
}

jo_counters jo_world_counters(const jo_world *world) {
    return (jo_counters){world->step.steps_done, world->next_body, world->next_joint};
}

jo_status jo_world_set_counters(jo_world *world, jo_counters counters) {
    if (world->last_substeps && counters.step != world->step.steps_done)
        return jo_fail(&world->work, JO_ERROR_INVALID,
                       "the step cannot be set once the world has stepped");
    if (!jo_within(&world->work, "step", (double)counters.step, (double)world->step.steps_done,
                   1e15) ||
        !jo_within(&world->work, "the next body id", counters.next_body, world->next_body,
                   JO_NONE - 1) ||
        !jo_within(&world->work, "the next joint id", counters.next_joint, world->next_joint,
                   JO_NONE - 1))
        return JO_ERROR_INVALID;
    world->step.steps_done = counters.step;
    time_oscillators(world);
    world->next_body = counters.next_body;
    world->next_joint = counters.next_joint;
    return JO_OK;
}

jo_profile jo_world_profile(const jo_world *world) {
    jo_profile profile = {.step_ms = world->step_ms,
                          .bytes = world->work.heap.bytes,
                          .peak_bytes = world->work.heap.peak_bytes,
                          .threads = world->work.threads,
                          .substeps = world->last_substeps,
                          .simd = world->simd,
                          .bodies = world->bodies.dynamic,
                          .awake = world->bodies.awake,
                          .all_bodies = world->bodies.present,
                          .candidate_pairs = world->narrow.candidate_pairs,
                          .contacts = world->contacts.open,
                          .stepped = world->stepped};
    memcpy(profile.phase_ms, world->phase_ms, sizeof profile.phase_ms);
    return profile;
}
