/* Pairs in motion: their shapes at any moment. */
#ifndef PHYSICS_CONTACT_PATH_H
#define PHYSICS_CONTACT_PATH_H

#include "physics/body/body_lanes.h"

/* Time 0 is now; a's motion is relative to b's centre. */
typedef struct {
    uint32_t a, b; /* the pieces of the first lane */
    pair_kind kind;
    vpair pair;
    vvec velocity, acceleration;
    vfloat spin_a, spin_b;
    vfalls falls;
} pair_path;

/* At the start of the step, and keeping to their plans. Each pair is in its one order. */
INLINE void plan_path(pair_path *path, const body_store *bodies, pair_kind kind, const uint32_t *a,
                      const uint32_t *b) {
    path->a = *a;
    path->b = *b;
    path->kind = kind;
    load_pair(&path->pair, bodies, kind, a, b);
    path->velocity = minus(XY(path->pair.plan_a), XY(path->pair.plan_b));
    path->acceleration = path->falls.a = path->falls.b = (vvec){ZERO, ZERO};
    path->spin_a = path->pair.plan_a.spin;
    path->spin_b = path->pair.plan_b.spin;
}

INLINE void turn_shapes(pair_path *path, pair_kind kind, vfloat turn_a, vfloat turn_b) {
    vshape *a = &path->pair.a, *b = &path->pair.b;
    if (kind != CIRCLES) a->rotation = rotate(a->rotation, rotation_of(turn_a));
    if (has_two_points(kind)) b->rotation = rotate(b->rotation, rotation_of(turn_b));
}

INLINE void advance_path(pair_path *path, pair_kind kind, vfloat time) {
    vvec gained = times(path->acceleration, time);
    vvec mean = plus(path->velocity, times(gained, splat(0.5F)));
    path->pair.a.center = plus(path->pair.a.center, times(mean, time));
    path->velocity = plus(path->velocity, gained);
    turn_shapes(path, kind, path->spin_a * time, path->spin_b * time);
}

INLINE vfloat closing_speed(const pair_path *path, const vmanifold *m, int point) {
    return dot(path->velocity, m->normal) +
           path->spin_a * cross(minus(m->point[point], path->pair.a.center), m->normal) -
           path->spin_b * cross(m->point[point], m->normal);
}

#endif
