#include "path.h"

void jo_planned_path(const body_store *bodies, uint32_t a, uint32_t b, pair_path *path) {
    path->kind = orient_pair(bodies, &a, &b);
    path->a = a;
    path->b = b;
    load_pair(&path->pair, bodies, path->kind, &a, &b);
    path->velocity = minus(XY(path->pair.plan_a), XY(path->pair.plan_b));
    path->acceleration = (vvec){0, 0};
    path->spin_a = path->pair.plan_a.spin;
    path->spin_b = path->pair.plan_b.spin;
}

void jo_advance_path(pair_path *path, float time) {
    vshape *a = &path->pair.a, *b = &path->pair.b;
    vvec gained = times(path->acceleration, time);
    a->center = plus(a->center, times(plus(path->velocity, times(gained, 0.5F)), time));
    path->velocity = plus(path->velocity, gained);
    if (path->kind != CIRCLES && path->spin_a != 0)
        a->rotation = rotate(a->rotation, rotation_of(path->spin_a * time));
    if (has_two_points(path->kind) && path->spin_b != 0)
        b->rotation = rotate(b->rotation, rotation_of(path->spin_b * time));
}

vmanifold jo_collide_shapes(pair_kind kind, const vshape *a, const vshape *b) {
    return collide(kind, a, b);
}
