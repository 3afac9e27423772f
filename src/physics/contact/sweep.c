#include "sweep.h"

#include "touch.h"

void jo_planned_path(const body_store *bodies, uint32_t a, uint32_t b, pair_path *path) {
    pair_kind kind = orient_pair(bodies, &a, &b);
    plan_path(path, bodies, kind, &a, &b);
}

vmanifold jo_collide_shapes(pair_kind kind, const vshape *a, const vshape *b) {
    return collide(kind, a, b);
}

vmanifold jo_manifold_of(const seam_store *seams, const pair_path *path) {
    vmanifold m = path->kind == CIRCLES
                      ? collide_circles(&path->pair.a, &path->pair.b)
                      : jo_collide_shapes(path->kind, &path->pair.a, &path->pair.b);
    return without_seams(seams, path, m);
}

float jo_first_touch(const seam_store *seams, pair_path *path, const step_params *step) {
    return first_touch(path, path->kind, true, step->duration, (approach_limits){0}, seams, step);
}
