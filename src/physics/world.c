/* A world's life and its settings. */
#include "world.h"

#include "physics/body/forces.h"

#include "physics/broad/wrapping.h"
#include "physics/simd/kernel_set.h"

#include <string.h>

/* Tells each module where those that it uses are. */
static void connect_modules(jo_world *w) {
    workspace *work = &w->work;
    body_store *bodies = &w->bodies;
    contact_store *contacts = &w->contacts;
    const step_params *step = &w->step;
    w->bodies = (body_store){work};
    w->motion = (integrator){work, bodies, step};
    w->fields = (force_fields){work, bodies, &w->settings, step};
    w->tree = (quadtree){work, bodies};
    w->pairs = (pair_cache){work, bodies, &w->tree, &contacts->table, step};
    w->contacts = (contact_store){work, bodies};
    w->seams = (seam_store){work, bodies, contacts, &w->tree};
    w->narrow = (narrow_phase){work, bodies, &w->pairs, contacts, &w->seams, step};
    w->lives = (contact_lives){work, bodies, &w->pairs, contacts, &w->seams, step};
    w->joints = (joint_store){work, bodies, contacts, &w->lives};
    w->hand = (hand_joint){bodies, step, {JO_NONE}};
    w->packed = (packed_joints){work, bodies, &w->joints, step};
    w->groups = (direct_groups){work, bodies, contacts, &w->joints, step};
    w->selection =
        (direct_selection){&w->groups, .paths = {work, bodies, contacts, &w->tree, step}};
    w->direct = (direct_solver){work, bodies, contacts, &w->joints, &w->groups, step};
    w->solver = (constraint_solver){work, bodies, contacts, &w->packed, &w->hand, &w->direct, step};
    w->batches = (impact_batches){work, bodies, &w->seams, step};
    w->watch = (impact_watch){work, bodies, contacts, &w->batches, step};
    w->paths = (path_search){work, bodies, &w->tree, &w->joints, &w->watch, step};
    w->jointed = (jointed_impacts){work, bodies, &w->seams, &w->direct, step};
    w->impacts = (impact_solver){work,      bodies,    &w->direct,  &w->batches,
                                 &w->watch, &w->paths, &w->jointed, step};
    w->sleep = (sleep_watch){work, bodies, contacts, &w->joints, &w->hand.grab, step};
    w->sensors = (sensor_watch){work, bodies, &w->tree, &contacts->table, step};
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
    if (world->last_substeps && step->seconds != step_in(settings))
        step->epoch_time = time_of(step), step->epoch_step = step->steps_done;
    step->seconds = world->settings.time_step = step_in(settings);
    step->duration = (float)step->seconds;
    step->tempo = (float)(JO_STEP_SECONDS / step->seconds);
    jo_vec2 g = step->gravity = settings->gravity;
    step->gravity_strength = sqrtf(g.x * g.x + g.y * g.y);
    step->fall = 0.5F * step->gravity_strength * step->duration * step->duration;
    step->longest_h =
        step->duration / (float)(settings->substeps ? settings->substeps : LEAST_SUBSTEPS);
    world->joints.regrouped = true;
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
                         .time_step = JO_STEP_SECONDS,
                         .gravitational_constant = 6.6743e-11};
}

bool jo_begin_world(jo_world *world, jo_allocator allocator) {
    *world = (jo_world){.work = {.heap = {allocator, sizeof *world}, .threads = 1}};
    connect_modules(world);
    jo_settings settings = jo_default_settings();
    adopt_settings(world, &settings);
    if (!jo_reserve_bodies(&world->bodies, 1) ||
        !RESERVE(&world->work.heap, world->bodies.corners, JO_MAX_VERTICES))
        return false;
    /* Unused lanes pair the ground with itself, and divide by its mass. */
    world->bodies.count = 1;
    world->bodies.matter[0] = (body_matter){.inverse_mass = 1, .inverse_inertia = 1};
    world->bodies.form[0].cosine = 1;
    world->bodies.id[0] = JO_NONE;
    jo_trace_corners((jo_vec2[2]){{0, 0}}, 2, world->bodies.corners.items);
    world->bodies.corners.count = JO_MAX_VERTICES;
    return true;
}

void jo_end_world(jo_world *world) {
    jo_pool_destroy(&world->work.heap, world->work.pool);
    jo_release_all(&world->work.heap);
}

jo_world *jo_world_create(const jo_allocator *allocator) {
    memory_heap own = {allocator ? *allocator : jo_default_allocator()};
    jo_world *world = jo_allocate(&own, sizeof *world);
    if (!world || jo_begin_world(world, own.allocator)) return world;
    jo_world_destroy(world);
    return NULL;
}

void jo_world_destroy(jo_world *world) {
    if (!world) return;
    jo_end_world(world);
    jo_release(&(memory_heap){world->work.heap.allocator}, world);
}

const char *jo_world_error(const jo_world *world) { return world->work.error; }

jo_settings jo_world_settings(const jo_world *world) { return world->settings; }

static bool is_valid_period(workspace *work, const char *name, double min, double max) {
    return jo_within(work, name, min, -JO_RANGE, JO_RANGE) &&
           (max == min || jo_within(work, name, max, min + JO_MIN_SIZE, JO_RANGE));
}

static bool are_valid_pools(workspace *work, const jo_settings *settings) {
    if (!jo_within(work, "the number of pools", settings->pool_count, 0, JO_MAX_POOLS))
        return false;
    for (const jo_pool *pool = settings->pools; pool < settings->pools + settings->pool_count;
         pool++)
        if (!jo_within(work, "a pool's position", pool->position.x, -JO_RANGE, JO_RANGE) ||
            !jo_within(work, "a pool's position", pool->position.y, -JO_RANGE, JO_RANGE) ||
            !jo_within(work, "a pool's size", pool->size.x, JO_MIN_SIZE, JO_MAX_SIZE) ||
            !jo_within(work, "a pool's size", pool->size.y, JO_MIN_SIZE, JO_MAX_SIZE) ||
            !jo_within(work, "a pool's density", pool->density, 1e-6F, 1e6) ||
            !jo_within(work, "a pool's drag", pool->drag, 0, 1e6))
            return false;
    return true;
}

static bool have_same_pools(const jo_settings *a, const jo_settings *b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst, bodies wake for nothing.
    return a->pool_count == b->pool_count &&
           !memcmp(a->pools, b->pools, (size_t)a->pool_count * sizeof *a->pools);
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
        !jo_within(&world->work, "gravitational_constant", settings->gravitational_constant, 0,
                   1e12) ||
        !are_valid_pools(&world->work, settings) ||
        !jo_within(&world->work, "threads", settings->threads, 0, JO_MAX_THREADS) ||
        !jo_within(&world->work, "broad_phase", settings->broad_phase, 0, JO_BROAD_PHASE_BRUTE))
        return JO_ERROR_INVALID;
    if (!jo_kernels_for(settings->simd))
        return jo_fail(&world->work, JO_ERROR_INVALID, "this processor lacks that instruction set");

    jo_settings old = world->settings;
    bool retimed = step_in(settings) != old.time_step;
    if (old.gravity.x != settings->gravity.x || old.gravity.y != settings->gravity.y ||
        old.sleep != settings->sleep || retimed || !have_same_pools(&old, settings)) {
        jo_request_wake_all(&world->bodies);
        world->bodies.stale |= STALE_ALL_BOUNDS;
    }
    periodic_cell before = world->bodies.cell, *cell = &world->bodies.cell;
    periodic_cell after = cell_from(settings->periodic);
    if (before.size.x != after.size.x || before.size.y != after.size.y)
        EACH (joint, world->joints.list) jo_note_spans(&world->bodies, joint, &after);
    adopt_settings(world, settings);
    if (retimed) time_oscillators(world);
    if (retimed) jo_retime_lives(&world->lives, world->settings.time_step / old.time_step);
    if (before.min.x != cell->min.x || before.min.y != cell->min.y ||
        before.size.x != cell->size.x || before.size.y != cell->size.y)
        change_cell(world);
    return JO_OK;
}

jo_counters jo_world_counters(const jo_world *world) {
    return (jo_counters){world->step.steps_done, world->next_body, world->next_joint,
                         time_of(&world->step)};
}

jo_status jo_world_set_counters(jo_world *world, jo_counters counters) {
    if (world->last_substeps && counters.step != world->step.steps_done)
        return jo_fail(&world->work, JO_ERROR_INVALID,
                       "the step cannot be set once the world has stepped");
    if (!jo_within(&world->work, "step", (double)counters.step, (double)world->step.steps_done,
                   1e15) ||
        !jo_within(&world->work, "time", counters.time, 0, 1e15) ||
        !jo_within(&world->work, "the next body id", counters.next_body, world->next_body,
                   JO_NONE - 1) ||
        !jo_within(&world->work, "the next joint id", counters.next_joint, world->next_joint,
                   JO_NONE - 1))
        return JO_ERROR_INVALID;
    bool same_time = counters.time == 0 || counters.time == time_of(&world->step);
    world->step.steps_done = counters.step;
    if (!world->last_substeps && !same_time && counters.time != time_of(&world->step))
        world->step.epoch_step = counters.step, world->step.epoch_time = counters.time;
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
                          .stepped = world->stepped,
                          .thrusters = world->bodies.any_traits & THRUSTS};
    memcpy(profile.phase_ms, world->phase_ms, sizeof profile.phase_ms);
    return profile;
}
