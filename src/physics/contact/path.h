/* One pair at a time: its shapes at any moment. This is the kernels' narrow phase, with one lane.
 */
#ifndef PHYSICS_CONTACT_PATH_H
#define PHYSICS_CONTACT_PATH_H

#include "physics/body/body_lanes.h"

/* Two bodies in motion. Time 0 is now; a's motion is relative to b's centre. */
typedef struct {
    uint32_t a, b;
    pair_kind kind;
    vpair pair;
    vvec velocity, acceleration;
    vfloat spin_a, spin_b;
} pair_path;

/* The pair, in its one order, at the start of the step and keeping to its plans. */
void jo_planned_path(const body_store *bodies, uint32_t a, uint32_t b, pair_path *path);
void jo_advance_path(pair_path *path, float time);

vmanifold jo_collide_shapes(pair_kind kind, const vshape *a, const vshape *b);

INLINE vfloat closing_speed(const pair_path *path, const vmanifold *m, int point) {
    return dot(path->velocity, m->normal) +
           path->spin_a * cross(minus(m->point[point], path->pair.a.center), m->normal) -
           path->spin_b * cross(m->point[point], m->normal);
}

#endif
