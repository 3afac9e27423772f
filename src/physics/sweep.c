#include "sweep.h"

void jo_planned_path(const jo_world *world, uint32_t a, uint32_t b, pair_path *path) {
    path->kind = orient_pair(&world->bodies, &a, &b);
    path->a = a;
    path->b = b;
    load_pair(&path->pair, &world->bodies, path->kind, &a, &b);
    path->velocity = minus(xy(path->pair.plan_a), xy(path->pair.plan_b));
    path->acceleration = (vvec){0, 0};
    path->spin_a = path->pair.plan_a.z;
    path->spin_b = path->pair.plan_b.z;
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

static vmanifold bare_manifold(const pair_path *path) {
    return path->kind == CIRCLES ? collide_circles(&path->pair.a, &path->pair.b)
                                 : jo_collide_shapes(path->kind, &path->pair.a, &path->pair.b);
}

vmanifold jo_manifold_of(const jo_world *world, const pair_path *path) {
    vmanifold manifold = bare_manifold(path);
    jo_smooth_seams(world, path, &manifold);
    return manifold;
}

static bool is_striking(const jo_world *world, const pair_path *path, vmanifold m,
                        approach_limits limits) {
    jo_smooth_seams(world, path, &m);
    float limit = limit_at(limits, m.gap, path->pair.inner);
    for (int i = 0; i < 2; i++)
        if (m.separation[i] <= TOUCHING * path->pair.inner && closing_speed(path, &m, i) > limit)
            return true;
    return false;
}

/* Newton's method on each point's separation. No stride is longer than conservative advancement
 * (Mirtich, 1996) allows for an overlap of a tenth of the inner radius. */
float jo_first_touch(const jo_world *world, pair_path *path, float duration,
                     approach_limits limits) {
    enum { STRIDES = 96 };
    float inner = path->pair.inner, touching = TOUCHING * inner, time = 0;
    float spin =
        fabsf(path->spin_a) * path->pair.plan_a.w + fabsf(path->spin_b) * path->pair.plan_b.w;
    for (int left = STRIDES; left > 0; left--) {
        vmanifold m = bare_manifold(path);
        if (m.gap <= touching && is_striking(world, path, m, limits)) return time;
        float rest = duration - time;
        float fastest = dot(path->velocity, m.normal) + spin +
                        most(dot(path->acceleration, m.normal), 0) * rest;
        float deepest = m.gap - fastest * rest;
        float slowest = least(limit_at(limits, m.gap, inner), limit_at(limits, deepest, inner));
        if (!(fastest > slowest) || deepest > touching || rest <= 0) break;

        float stride = most(m.gap, SLIVER * inner) / fastest;
        if (m.separation[0] < ABSENT) stride = (most(m.gap, 0) + 0.1F * inner) / fastest;
        for (int i = 0; i < 2; i++) {
            float closing = closing_speed(path, &m, i);
            if (m.separation[i] > touching && closing > 0)
                stride = least(stride, m.separation[i] / closing);
        }
        stride =
            least(most(stride, left > STRIDES / 2 ? 1e-6F * duration : rest / (float)left), rest);
        jo_advance_path(path, stride);
        time = stride < rest ? time + stride : duration;
    }
    return -1;
}
