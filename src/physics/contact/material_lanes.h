/* How a contact of a material stands, part of the way through a step. */
#ifndef PHYSICS_CONTACT_MATERIAL_LANES_H
#define PHYSICS_CONTACT_MATERIAL_LANES_H

#include "contact_lanes.h"

typedef struct {
    vfloat pulling[2];
    vmask has_slid; /* so far that its spring needs a new normal */
} material_state;

/* A point is pulled for the share of the substep that it spends within FINE. */
INLINE material_state material_state_of(const body_store *bodies, const contact_block *c,
                                        uint32_t i, pair_kind kind, const step_params *step) {
    vshift a = gather_shift(bodies->shift, c->a + i), b = gather_shift(bodies->shift, c->b + i);
    vvelocity va = gather_velocity(bodies->velocity, c->a + i),
              vb = gather_velocity(bodies->velocity, c->b + i);
    vfloat inner = least(va.inner_radius, vb.inner_radius), share[2] = {ZERO, ZERO};
    for (int k = 0; c->cohesive && k <= has_two_points(kind); k++) {
        vfloat gap = load(c->separation[k] + i) +
                     opening(c, i, kind, k, DISPLACEMENT(a), DISPLACEMENT(b)),
               travel = magnitude(opening(c, i, kind, k, RATE(va), RATE(vb))) * step->h;
        share[k] = clamp(0.5F + (FINE * inner - gap) / most(travel, splat(1e-20F)), ZERO, splat(1));
    }
    vfloat pull =
        load(c->cohesion + i) * most(share[0], share[1]) / most(share[0] + share[1], splat(1e-20F));
    vfloat slid = magnitude(cross(minus(XY(b), XY(a)), load_vec(c->normal_x + i, c->normal_y + i)));
    /* Two discs are never nearer than their planes, but a corner may turn up at any time. */
    if (kind == CIRCLES)
        slid = choose(less(separation_after(c, i, kind, a, b), PARTED * inner), slid, ZERO);
    else
        slid += (magnitude(a.turn) + (has_two_points(kind) ? magnitude(b.turn) : ZERO)) * inner;
    return (material_state){{pull * share[0], pull * share[1]},
                            lanes_in(c->compliant, i) & less(FINE * inner, slid)};
}

#endif
