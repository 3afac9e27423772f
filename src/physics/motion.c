/* The passes over the bodies that move. */
#include "internal.h"

#include <stdatomic.h>

typedef struct {
    jo_world *world;
    bool option;
    atomic_bool flagged;
} motion_job;

static bool run_on_movers(jo_world *world, pool_job *work, bool option) {
    motion_job job = {world, option, false};
    jo_run(world, work, &job, world->bodies.moving.count / 4);
    return job.flagged;
}

void jo_list_movers(jo_world *world) {
    body_store *bodies = &world->bodies;
    if (!(world->stale & STALE_MOVERS)) return;
    world->stale &= ~(unsigned)STALE_MOVERS;
    bodies->moving.count = 0;
    bodies->smallest = ABSENT;
    for (uint32_t block = 0; block < blocks_for(bodies->count); block++) {
        unsigned flags = 0;
        for (uint32_t slot = block * BLOCK; slot < (block + 1) * BLOCK; slot++) {
            flags |= bodies->flags[slot];
            if (bodies->flags[slot] & DYNAMIC && bodies->velocity[slot].w < bodies->smallest)
                bodies->smallest = bodies->velocity[slot].w;
        }
        if (flags & MOVER) PUSH(bodies->moving) = block;
    }
}

static void predict(void *context, int part, int parts) {
    motion_job *job = context;
    body_store *bodies = &job->world->bodies;
    bool all = job->option, refiled = false;
    range share = share_of(all ? blocks_for(bodies->count) : bodies->moving.count, part, parts);
    for (uint32_t i = share.begin; i < share.end; i++)
        refiled |= job->world->kernels->predict(bodies, all ? i : bodies->moving.items[i],
                                                &job->world->step);
    if (refiled) job->flagged = true;
}

bool jo_predict_motion(jo_world *world) {
    jo_list_movers(world);
    world->step.fall = 0.5F * gravity_strength(world) * STEP * STEP;
    if (world->stale & (STALE_BOUNDS | STALE_ALL_BOUNDS) &&
        run_on_movers(world, predict, world->stale & STALE_ALL_BOUNDS))
        world->stale |= STALE_FILING;
    world->stale &= ~(unsigned)(STALE_BOUNDS | STALE_ALL_BOUNDS);
    return jo_refit_tree(world);
}

static void accelerate(void *context, int part, int parts) {
    motion_job *job = context;
    body_store *bodies = &job->world->bodies;
    range share = share_of(bodies->moving.count, part, parts);
    job->world->kernels->accelerate(bodies, bodies->moving.items + share.begin,
                                    share.end - share.begin, &job->world->step, job->option);
}

void jo_accelerate(jo_world *world, bool repeat_pushes) {
    jo_list_movers(world);
    run_on_movers(world, accelerate, repeat_pushes);
}

static void move(void *context, int part, int parts) {
    motion_job *job = context;
    body_store *bodies = &job->world->bodies;
    range share = share_of(bodies->moving.count, part, parts);
    if (job->world->kernels->move(bodies, bodies->moving.items + share.begin,
                                  share.end - share.begin, &job->world->step))
        job->flagged = true;
}

bool jo_move(jo_world *world) { return run_on_movers(world, move, false); }

static void advance(void *context, int part, int parts) {
    motion_job *job = context;
    jo_world *world = job->world;
    range share = share_of(world->bodies.moving.count, part, parts);
    for (uint32_t i = share.begin; i < share.end; i++) {
        uint32_t block = world->bodies.moving.items[i];
        if (world->settings.sleep) jo_watch_calm(world, block);
        if (world->kernels->advance(&world->bodies, block)) job->flagged = true;
    }
}

bool jo_finish_motion(jo_world *world) {
    jo_list_movers(world);
    if (world->stale & STALE_DISTURBED)
        for (uint32_t slot = 0; slot < world->bodies.count; slot++)
            world->bodies.flags[slot] &= (uint16_t)~DISTURBED;
    world->stale = (world->stale & ~(unsigned)STALE_DISTURBED) | STALE_BOUNDS;
    return run_on_movers(world, advance, false);
}
