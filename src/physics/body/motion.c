/* The passes over the bodies that move. */
#include "motion.h"

#include "physics/base/lanes.h"
#include "physics/tuning.h"

#include <math.h>
#include <stdatomic.h>

typedef struct {
    integrator *motion;
    int option;
    atomic_bool flagged;
} motion_job;

static bool run_on_movers(integrator *motion, pool_job *pass, int option) {
    motion_job job = {motion, option, false};
    jo_run(motion->work, pass, &job, motion->bodies->moving.count / 4);
    return job.flagged;
}

static void predict(void *context, int part, int parts) {
    motion_job *job = context;
    body_store *bodies = job->motion->bodies;
    bool all = job->option, refiled = false;
    range share = share_of(all ? blocks_for(bodies->count) : bodies->moving.count, part, parts);
    for (uint32_t i = share.begin; i < share.end; i++)
        refiled |= job->motion->kernels->predict(bodies, all ? i : bodies->moving.items[i],
                                                 job->motion->step);
    if (refiled) job->flagged = true;
}

/* Apart from the rest, since pieces may lie in blocks that another thread has. */
static void predict_pieces(void *context, int part, int parts) {
    motion_job *job = context;
    body_store *bodies = job->motion->bodies;
    range share =
        share_of(job->option ? blocks_for(bodies->count) : bodies->moving.count, part, parts);
    for (uint32_t i = share.begin; i < share.end; i++)
        if (job->motion->kernels->predict_pieces(bodies, job->option ? i : bodies->moving.items[i],
                                                 job->motion->step))
            job->flagged = true;
}

void jo_predict_motion(integrator *motion) {
    body_store *bodies = motion->bodies;
    EACH (block, bodies->edited) {
        motion->kernels->predict(bodies, *block, motion->step);
        if (bodies->pieces && motion->kernels->predict_pieces(bodies, *block, motion->step))
            bodies->stale |= STALE_FILING | STALE_TREE;
    }
    if (!(bodies->stale & (STALE_BOUNDS | STALE_ALL_BOUNDS))) return;
    jo_list_movers(bodies);
    bool all = bodies->stale & STALE_ALL_BOUNDS, refiled = run_on_movers(motion, predict, all);
    if (bodies->pieces) refiled |= run_on_movers(motion, predict_pieces, all);
    if (refiled) bodies->stale |= STALE_FILING | STALE_TREE;
    bodies->stale &= ~(unsigned)(STALE_BOUNDS | STALE_ALL_BOUNDS);
}

static void accelerate(void *context, int part, int parts) {
    motion_job *job = context;
    body_store *bodies = job->motion->bodies;
    range share = share_of(bodies->moving.count, part, parts);
    job->motion->kernels->accelerate(bodies, bodies->moving.items + share.begin,
                                     share.end - share.begin, job->motion->step, job->option);
}

void jo_accelerate(integrator *motion, bool repeat_pushes) {
    jo_list_movers(motion->bodies);
    run_on_movers(motion, accelerate, repeat_pushes);
}

static void force(void *context, int part, int parts) {
    motion_job *job = context;
    body_store *bodies = job->motion->bodies;
    range share = share_of(bodies->moving.count, part, parts);
    job->motion->kernels->force(bodies, bodies->moving.items + share.begin, share.end - share.begin,
                                job->motion->step, (force_pass)job->option);
}

void jo_force(integrator *motion, force_pass pass) {
    if (motion->bodies->any_traits & FORCED) run_on_movers(motion, force, (int)pass);
}

static void move(void *context, int part, int parts) {
    motion_job *job = context;
    body_store *bodies = job->motion->bodies;
    range share = share_of(bodies->moving.count, part, parts);
    if (job->motion->kernels->move(bodies, bodies->moving.items + share.begin,
                                   share.end - share.begin, job->motion->step))
        job->flagged = true;
}

bool jo_move(integrator *motion) { return run_on_movers(motion, move, false); }

/* A body is still when no point of it moves by 2% of its inner radius, or 5 mm, in a second; and
 * by less in weak gravity, where all motion is slow. */
static void run_sleep_timers(integrator *motion, uint32_t block) {
    body_store *bodies = motion->bodies;
    float gravity = motion->step->gravity_strength, tempo = motion->step->tempo,
          pace = gravity > 0 && gravity < USUAL_GRAVITY ? sqrtf(gravity / USUAL_GRAVITY) : 1;
    for (uint32_t slot = block * BLOCK; slot < (block + 1) * BLOCK; slot++) {
        body_velocity v = bodies->velocity[slot];
        body_shift shift = bodies->shift[slot];
        float reach = reach_of_body(bodies, slot);
        float speed = fabsf(v.x) + fabsf(v.y) + fabsf(v.spin) * reach;
        float pushed = (fabsf(shift.x) + fabsf(shift.y)) / motion->step->duration;
        float limit = pace * least(STILL_SHARE * tempo * v.inner_radius, STILL_SPEED / tempo);
        bool still = speed < limit && pushed < limit && is_awake(bodies, slot) &&
                     !(bodies->traits[slot] & WAKEFUL);
        uint8_t *sleep_timer = &bodies->sleep_timer[slot];
        *sleep_timer = still ? (uint8_t)(*sleep_timer + (*sleep_timer < STEPS_TO_SLEEP)) : 0;
    }
}

static void advance(void *context, int part, int parts) {
    motion_job *job = context;
    integrator *motion = job->motion;
    range share = share_of(motion->bodies->moving.count, part, parts);
    for (uint32_t i = share.begin; i < share.end; i++) {
        uint32_t block = motion->bodies->moving.items[i];
        if (motion->step->may_sleep) run_sleep_timers(motion, block);
        if (motion->kernels->advance(motion->bodies, block)) job->flagged = true;
    }
}

bool jo_finish_motion(integrator *motion) {
    jo_list_movers(motion->bodies);
    motion->bodies->stale |= STALE_BOUNDS;
    return run_on_movers(motion, advance, false);
}
