/* Statistics over bodies and contacts. Nothing here is paid for until it is asked for. */
#include "physics/world.h"

#include <math.h>

/* Sums over the grains. */
typedef struct {
    double translation, spin, potential, momentum_x, momentum_y;
    size_t count, awake;
    size_t touches, single, rattlers; /* `single`: bodies with exactly one contact */
    jo_point low, high;
} body_sums;

static const body_sums no_bodies = {.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};

static inline void add_bodies(body_sums *to, body_sums more) {
    to->translation += more.translation;
    to->spin += more.spin;
    to->potential += more.potential;
    to->momentum_x += more.momentum_x;
    to->momentum_y += more.momentum_y;
    to->count += more.count;
    to->awake += more.awake;
    to->touches += more.touches;
    to->single += more.single;
    to->rattlers += more.rattlers;
    to->low.x = to->low.x < more.low.x ? to->low.x : more.low.x;
    to->low.y = to->low.y < more.low.y ? to->low.y : more.low.y;
    to->high.x = to->high.x > more.high.x ? to->high.x : more.high.x;
    to->high.y = to->high.y > more.high.y ? to->high.y : more.high.y;
}

static body_sums tally_bodies(const jo_world *world, range slots) {
    const body_store *bodies = &world->bodies;
    body_sums sums = no_bodies;
    jo_vec2 g = world->settings.gravity;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        if (!is_grain(bodies, slot)) continue;
        body_velocity v = bodies->velocity[slot];
        body_matter matter = bodies->matter[slot];
        jo_point at = bodies->position[slot];
        uint32_t touches = bodies->touches[slot];
        float mass = 1 / matter.inverse_mass;
        add_bodies(
            &sums,
            (body_sums){
                .translation = mass * (v.x * v.x + v.y * v.y) / 2,
                .spin =
                    matter.inverse_inertia > 0 ? v.spin * v.spin / matter.inverse_inertia / 2 : 0,
                .potential = -mass *
                             (bodies->has_forces ? 1 + bodies->steady[slot].more_gravity : 1) *
                             (g.x * at.x + g.y * at.y),
                .momentum_x = mass * v.x,
                .momentum_y = mass * v.y,
                .count = 1,
                .awake = is_awake(bodies, slot),
                .touches = touches,
                .single = touches == 1,
                .rattlers = touches < 2,
                .low = {at.x - v.inner_radius, at.y - v.inner_radius},
                .high = {at.x + v.inner_radius, at.y + v.inner_radius}});
    }
    return sums;
}

/* The world is summed in slices that depend only on its size, so threads change no digit. */
enum { MOST_SLICES = 16, BODIES_IN_SLICE = 1024 };

typedef struct {
    const jo_world *world;
    int slices;
    body_sums bodies[MOST_SLICES];
    contact_sums contacts[MOST_SLICES];
} tally_job;

static void tally_share(void *context, int part, int parts) {
    tally_job *job = context;
    const jo_world *world = job->world;
    range share = share_of((uint32_t)job->slices, part, parts);
    for (int slice = (int)share.begin; slice < (int)share.end; slice++) {
        job->bodies[slice] = tally_bodies(world, share_of(world->bodies.count, slice, job->slices));
        for (uint32_t group = 0; group < GROUPS; group++) {
            const contact_group *g = &world->contacts.groups[group];
            if (!g->blocks.count) continue;
            range blocks = share_of(g->blocks.count, slice, job->slices);
            world->lives.kernels->tally(&world->bodies, g->blocks.items + blocks.begin,
                                        blocks.end - blocks.begin, kind_of(group),
                                        &job->contacts[slice]);
        }
    }
}

static body_sums tally_world(jo_world *world, double *sums, double *most_overlap) {
    tally_job job = {world, 1};
    while (job.slices < MOST_SLICES &&
           world->bodies.present > (uint32_t)job.slices * BODIES_IN_SLICE)
        job.slices *= 2;
    jo_run(&world->work, tally_share, &job, blocks_for(world->bodies.count));
    body_sums bodies = no_bodies;
    for (int slice = 0; slice < job.slices; slice++) {
        add_bodies(&bodies, job.bodies[slice]);
        for (int lane = 0; lane < BLOCK; lane++) {
            for (int i = 0; i < CONTACT_SUMS; i++) sums[i] += job.contacts[slice].sums[i][lane];
            *most_overlap = fmax(*most_overlap, job.contacts[slice].most_overlap[lane]);
        }
    }
    return bodies;
}

static double ratio(double a, double b) { return b > 0 ? a / b : 0; }

jo_stats jo_world_stats(jo_world *world) {
    jo_stats stats = {.step = world->step.steps_done,
                      .time = time_of(&world->step),

                      .lost = world->lost.count,
                      .candidate_pairs = world->narrow.candidate_pairs,
                      .contacts = world->contacts.open,
                      .begun = world->lives.begun.count,
                      .ended = world->lives.ended.count,
                      .bounces = world->lives.bounces};
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++)
            stats.contacts_by_shape[a][b] = world->contacts.open_by_shape[a][b] +
                                            (a == b ? 0 : world->contacts.open_by_shape[b][a]);
    double sums[CONTACT_SUMS] = {0}, open = (double)stats.contacts;
    body_sums totals = tally_world(world, sums, &stats.overlap_max);
    jo_point period = world->bodies.cell.size;
    double area = totals.count ? (period.x > 0 ? period.x : totals.high.x - totals.low.x) *
                                     (period.y > 0 ? period.y : totals.high.y - totals.low.y)
                               : 0;
    stats.bodies = totals.count;
    stats.awake = totals.awake;

    stats.kinetic_energy = totals.translation + totals.spin;
    stats.potential_energy = totals.potential;
    stats.momentum_x = totals.momentum_x;
    stats.momentum_y = totals.momentum_y;
    stats.rattlers = totals.rattlers;
    stats.normal_impulse = sums[SUM_IMPULSE];
    stats.overlap_mean = ratio(sums[SUM_OVERLAP], open);
    stats.sliding_share = ratio(sums[SUM_SLIDING], open);
    stats.grain_sliding_share = ratio(sums[SUM_GRAINS_SLIDING], sums[SUM_AMONG_GRAINS]);
    stats.coordination = ratio((double)totals.touches, (double)stats.bodies);
    stats.coordination_without_rattlers =
        ratio((double)(totals.touches - totals.single), (double)(stats.bodies - stats.rattlers));
    stats.fabric_anisotropy = ratio(hypot(sums[SUM_FABRIC_COSINE], sums[SUM_FABRIC_SINE]), open);
    stats.fabric_angle = atan2(sums[SUM_FABRIC_SINE], sums[SUM_FABRIC_COSINE]) / 2;
    stats.pressure = ratio(totals.translation + sums[SUM_VIRIAL] / (2 * world->step.seconds), area);
    return stats;
}
