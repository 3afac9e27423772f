/* One step. */
#include "physics/api/edits.h"
#include "physics/body/forces.h"
#include "physics/broad/wrapping.h"
#include "physics/contact/contact_lanes.h"
#include "physics/contact/easing.h"
#include "reorder.h"
#include "substeps.h"

#include <fenv.h>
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

static softness soften(float frequency, float damping, float relaxation, float h) {
    float turn = 2 * 3.14159265F * frequency; /* ω h */
    return (softness){turn / (2 * damping + turn) / h, 1 / (turn * (2 * damping + turn)),
                      relaxation};
}

static void choose_parameters(jo_world *world) {
    step_params *step = &world->step;
    float gravity = step->gravity_strength, threshold = world->settings.restitution_threshold;
    step->substeps = jo_choose_substeps(world);
    step->h = step->duration / (float)step->substeps;

    step->free_slack = (float)(1 - NEARLY) * gravity * step->h;
    step->threshold = most(threshold, 0);
    step->threshold_time =
        most(threshold < 0 ? BOUNCE_STEPS * step->duration : 0, BOUNCE_SUBSTEPS * step->h);
    step->warm_scale = (float)world->last_substeps / (float)step->substeps *
                       (float)(world->last_seconds > 0 ? step->seconds / world->last_seconds : 1);
    step->contact = soften(CONTACT_FREQUENCY, CONTACT_DAMPING, OVER_RELAXATION, step->h);
    step->fixed_contact = soften(FIXED_CONTACT_FREQUENCY, CONTACT_DAMPING, 1, step->h);
    step->joint[0] = step->joint[1] =
        soften(JOINT_FREQUENCY, JOINT_DAMPING, OVER_RELAXATION, step->h);
    /* Stiffness may grow with the corrections in a substep, of which two are not over-relaxed. */
    step->joint[1].compliance *= (2 + OVER_RELAXATION) / (2 + OVER_RELAXATION * (FEW_ROUNDS - 1));
}

static int threads_wanted(jo_world *world) {
    enum { BODIES_FOR_A_THREAD = 1000 };
    int worth = (int)(world->bodies.awake / BODIES_FOR_A_THREAD);
    if (world->settings.threads) return world->settings.threads;
    if (worth < 2) return 1;
    if (!world->work.cores) world->work.cores = jo_core_count();
    return worth < world->work.cores ? worth : world->work.cores;
}

/* Those of the first substep, by which contacts are also judged. */
static void weigh_forces(jo_world *world) {
    jo_begin_forces(&world->bodies);
    jo_hold_ends(&world->joints);
    jo_sum_fields(&world->fields);
    jo_force(&world->motion, WEIGH);
}

/* Makes the contacts, and gives each contact and joint to whatever will solve it. */
static bool find_constraints(jo_world *world) {
    if (!jo_promote_pairs(&world->narrow) || !jo_wake_islands(&world->sleep) ||
        !jo_wake_the_towed(&world->sleep))
        return false;
    jo_list_movers(&world->bodies);
    if (!jo_find_machines(&world->selection.machines, &world->groups) ||
        !jo_begin_fields(&world->fields))
        return false;
    choose_parameters(world);
    weigh_forces(world);
    jo_select_joints(&world->selection, &world->step);
    if (!jo_find_contacts(&world->narrow) || !jo_select_contacts(&world->selection) ||
        !jo_begin_direct(&world->direct) || !jo_pack_joints(&world->packed)) {
        jo_dissolve_groups(&world->groups);
        return false;
    }
    jo_assign_contacts(&world->narrow);
    world->last_substeps = world->step.substeps;
    world->last_seconds = world->step.seconds;
    return true;
}

static void substep(jo_world *world, int index, double *mark) {
    world->step.elapsed = (float)(index + 1) * world->step.h;
    jo_accelerate(&world->motion, index > 0);
    jo_oscillate(&world->bodies, &world->step);
    if (index) jo_sum_fields(&world->fields);
    jo_force(&world->motion, index ? WEIGH | APPLY : APPLY);
    jo_follow_materials(&world->narrow);
    if (!index) jo_solve(&world->solver, WARM_START);
    jo_solve(&world->solver, PUSH_OUT);
    bool any_strayed = jo_move(&world->motion);
    jo_force(&world->motion, BEND);
    if (any_strayed || world->watch.blocks) {
        lap(world, JO_PHASE_SOLVE, mark);
        jo_resolve_impacts(&world->impacts, any_strayed);
        lap(world, JO_PHASE_IMPACTS, mark);
    }
    jo_solve(&world->solver, RELAX);
}

static jo_status take_step(jo_world *world) {
    double mark = now_ms();
    world->step_ms = 0;
    for (int i = 0; i < JO_PHASE_COUNT; i++) world->phase_ms[i] = 0;
    world->work.short_of_memory = world->stepped = false;

    /* Predict motion, and find pairs in the quadtree. */
    if (!jo_apply_edits(world) || !jo_use_threads(&world->work, threads_wanted(world)))
        return jo_out_of_memory(&world->work);
    jo_list_movers(&world->bodies);
    jo_predict_motion(&world->motion);
    if (!jo_refit_tree(&world->tree)) return jo_out_of_memory(&world->work);
    jo_status status = jo_find_pairs(&world->pairs);
    if (!status) status = jo_find_seams(&world->seams);
    if (!status) status = jo_check_travel(&world->bodies, &world->step);
    if (status) return status;
    jo_keep_in_order(world);
    lap(world, JO_PHASE_BROAD, &mark);

    if (!find_constraints(world)) return jo_out_of_memory(&world->work);
    lap(world, JO_PHASE_NARROW, &mark);

    /* Integrate, and resolve with impulses. From here on the step always finishes. */
    jo_begin_impacts(&world->impacts);
    world->hand.impulse = (jo_vec2){0, 0};
    for (int i = 0; i < world->step.substeps; i++) substep(world, i, &mark);
    jo_end_paths(&world->paths);
    jo_end_direct(&world->direct);
    jo_unpack_joints(&world->packed);
    lap(world, JO_PHASE_SOLVE, &mark);

    /* Report. */
    jo_watch_sensors(&world->sensors, &world->impacts.made);
    world->step.steps_done++;
    world->stepped = true;
    world->lost.count = 0;
    jo_extend_lives(&world->lives);
    if (world->bodies.stale & STALE_DISTURBED) jo_clear_flags(&world->bodies, DISTURBED);
    world->bodies.stale &= ~(unsigned)STALE_DISTURBED;
    jo_ease_apart(&world->contacts);
    jo_correct_directly(&world->direct);
    jo_ease_from_walls(&world->contacts, world->groups.list.count);
    jo_dissolve_groups(&world->groups);
    jo_follow_joints(&world->joints);
    bool any_outside = jo_finish_motion(&world->motion);
    jo_wrap_bodies(&world->tree, false);
    jo_end_forces(&world->bodies, &world->step);
    if (!jo_wake_islands(&world->sleep)) world->work.short_of_memory = true;
    jo_review_lives(&world->lives, &world->impacts.made);
    jo_break_joints(&world->joints);
    if (any_outside) jo_remove_outsiders(world);
    jo_update_sleep(&world->sleep);
    lap(world, JO_PHASE_FINISH, &mark);
    return world->work.short_of_memory ? jo_out_of_memory(&world->work) : JO_OK;
}

/* A program that is linked with -ffast-math flushes tiny numbers to zero, in all its code. The step
 * sets that aside, and the threads that it starts inherit the same. */
jo_status jo_world_step(jo_world *world) {
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    jo_status status = take_step(world);
    fesetenv(&callers);
    return status;
}
