/* One step. */
#include "internal.h"

#include <math.h>
#include <time.h>

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Charges the time since `*mark` to a phase. */
static void lap(jo_world *world, jo_phase phase, double *mark) {
    double now = now_ms();
    world->phase_ms[phase] += now - *mark;
    world->step_ms += now - *mark;
    *mark = now;
}

static softness soften(float frequency, float damping) {
    float turn = 2 * 3.14159265F * frequency; /* ω h */
    return (softness){turn / (2 * damping + turn), 1 / (turn * (2 * damping + turn))};
}

/* A soft contact sags by g / ω², whatever the body's size, and ω grows with the substeps. Four
 * keep that small for a radius of 8 cm under Earth's gravity. */
static int choose_substeps(const jo_world *world, float gravity) {
    if (world->settings.substeps) return world->settings.substeps;
    float wanted = ceilf(4 * sqrtf(gravity / 10 * 0.08F / world->bodies.smallest));
    return wanted < 4 ? 4 : wanted > 16 ? 16 : (int)wanted;
}

static void choose_parameters(jo_world *world) {
    step_params *step = &world->step;
    float gravity = gravity_strength(world), threshold = world->settings.restitution_threshold;
    step->substeps = choose_substeps(world, gravity);
    step->h = STEP / (float)step->substeps;
    step->gravity = world->settings.gravity;
    step->free_slack = 0.01F * gravity * step->h;
    /* Below one substep's gravity, nothing could ever come to rest. */
    step->threshold =
        fmaxf(threshold < 0 ? 2 * gravity * STEP : threshold, 1.5F * gravity * step->h);
    step->always_bounces = step->threshold == 0;
    step->warm_scale = (float)world->last_substeps / (float)step->substeps;
    step->contact = soften(CONTACT_FREQUENCY, CONTACT_DAMPING);
    step->fixed_contact = soften(FIXED_CONTACT_FREQUENCY, CONTACT_DAMPING);
    step->joint = soften(JOINT_FREQUENCY, JOINT_DAMPING);
    step->contact.rate /= step->h;
    step->fixed_contact.rate /= step->h;
    step->joint.rate /= step->h;
}

static bool start_threads(jo_world *world) {
    int worth = (int)(world->bodies.awake / 1000);
    int wanted = worth < 1 ? 1 : worth < world->cores ? worth : world->cores;
    if (world->settings.threads) wanted = world->settings.threads;
    if (wanted > world->pool_threads && wanted > 1) {
        thread_pool *larger = jo_pool_create(&world->heap, wanted);
        if (!larger) return false;
        jo_pool_destroy(&world->heap, world->pool);
        world->pool = larger;
        world->pool_threads = wanted;
    }
    world->threads = wanted;
    return true;
}

static void substep(jo_world *world, int index, double *mark) {
    world->step.elapsed = (float)(index + 1) * world->step.h;
    bool repeat_pushes = index > 0 && !world->joints.blocks.count && world->grab.body == JO_NONE;
    jo_accelerate(world, repeat_pushes);
    if (!repeat_pushes) jo_solve(world, WARM_START);
    jo_solve(world, PUSH_OUT);
    bool any_strayed = jo_move(world);
    lap(world, JO_PHASE_SOLVE, mark);

    jo_resolve_impacts(world, any_strayed);
    lap(world, JO_PHASE_IMPACTS, mark);

    jo_solve(world, RELAX);
}

jo_status jo_world_step(jo_world *world) {
    double mark = now_ms();
    world->step_ms = 0;
    for (int i = 0; i < JO_PHASE_COUNT; i++) world->phase_ms[i] = 0;
    world->short_of_memory = false;

    /* Predict motion, and find pairs in the quadtree. */
    if (!jo_apply_edits(world) || !start_threads(world) || !jo_predict_motion(world))
        return jo_out_of_memory(world);
    jo_status status = jo_find_pairs(world);
    if (status) return status;
    jo_keep_in_order(world);
    lap(world, JO_PHASE_BROAD, &mark);

    /* Find contacts. */
    choose_parameters(world);
    if (!jo_find_seams(world) || !jo_promote_pairs(world) || !jo_pack_joints(world) ||
        !jo_find_contacts(world))
        return jo_out_of_memory(world);
    world->last_substeps = world->step.substeps;
    lap(world, JO_PHASE_NARROW, &mark);

    /* Integrate, and resolve with impulses. From here on the step always finishes. */
    jo_begin_impacts(world);
    for (int i = 0; i < world->step.substeps; i++) substep(world, i, &mark);
    jo_end_impacts(world);
    if (world->any_tangled) jo_solve(world, UNTANGLE);
    lap(world, JO_PHASE_SOLVE, &mark);

    /* Report. */
    world->counters.step++;
    jo_open_ledger(world);
    bool any_outside = jo_finish_motion(world);
    jo_update_ledger(world);
    jo_unpack_joints(world);
    if (any_outside) jo_remove_outsiders(world);
    jo_update_sleep(world);
    lap(world, JO_PHASE_FINISH, &mark);
    return world->short_of_memory ? jo_out_of_memory(world) : JO_OK;
}
