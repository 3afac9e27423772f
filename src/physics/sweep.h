/* One pair at a time: its shapes at any moment, and when they first touch. This is the kernels'
 * narrow phase, with one lane. */
#ifndef PHYSICS_SWEEP_H
#define PHYSICS_SWEEP_H

#include "internal.h"
#include "kernels/store_manifold.h"

/* Two bodies in motion. Time 0 is now; a's motion is relative to b's centre. */
typedef struct {
    uint32_t a, b;
    pair_kind kind;
    vpair pair;
    vvec velocity, acceleration;
    float spin_a, spin_b;
} pair_path;

/* The pair, in its one order, at the start of the step and keeping to its plans. */
void jo_planned_path(const jo_world *world, uint32_t a, uint32_t b, pair_path *path);
void jo_advance_path(pair_path *path, float time);

vmanifold jo_collide_shapes(pair_kind kind, const vshape *a, const vshape *b);
/* The same, with seams taken out. */
vmanifold jo_manifold_of(const jo_world *world, const pair_path *path);

static inline float closing_speed(const pair_path *path, const vmanifold *m, int point) {
    return dot(path->velocity, m->normal) +
           path->spin_a * cross(minus(m->point[point], path->pair.a.center), m->normal) -
           path->spin_b * cross(m->point[point], m->normal);
}

/* The slowest approach that counts, by how deep the overlap is. */
typedef struct {
    float shallow, middling, deep;
} approach_limits;

static inline float limit_at(approach_limits limits, float gap, float inner) {
    return gap > -NO_BOUNCE * inner ? limits.shallow
           : gap > -DEEP * inner    ? limits.middling
                                    : limits.deep;
}

/* Advances the path to its first touch within `duration`, and returns the time; or else -1. */
float jo_first_touch(const jo_world *world, pair_path *path, float duration,
                     approach_limits limits);

/* ---- seams.c ---- */

/* If the normal comes from a buried corner or face, collides with the open face instead. */
bool jo_smooth_seams(const jo_world *world, const pair_path *path, vmanifold *manifold);
/* `point` is relative to the body's centre. */
bool jo_holds_point(const body_store *bodies, uint32_t slot, vvec point);

#endif
