#include "sweep.h"

static vmanifold bare_manifold(const pair_path *path) {
    return path->kind == CIRCLES ? collide_circles(&path->pair.a, &path->pair.b)
                                 : jo_collide_shapes(path->kind, &path->pair.a, &path->pair.b);
}

vmanifold jo_manifold_of(const seam_store *seams, const pair_path *path) {
    vmanifold manifold = bare_manifold(path);
    jo_smooth_seams(seams, path, &manifold);
    return manifold;
}

static bool is_striking(const seam_store *seams, const pair_path *path, vmanifold m,
                        approach_limits limits) {
    jo_smooth_seams(seams, path, &m);
    float limit = limit_at(limits, m.gap, path->pair.inner);
    for (int i = 0; i < 2; i++)
        if (m.separation[i] <= TOUCHING * path->pair.inner && closing_speed(path, &m, i) > limit)
            return true;
    return false;
}

/* Newton's method on each point's separation. No stride is longer than conservative advancement
 * (Mirtich, 1996) allows for an overlap of a tenth of the inner radius. */
float jo_first_touch(const seam_store *seams, pair_path *path, float duration,
                     approach_limits limits) {
    enum { STRIDES = 96 };
    float inner = path->pair.inner, touching = TOUCHING * inner, time = 0;
    float spin = fabsf(path->spin_a) * path->pair.plan_a.outer_radius +
                 fabsf(path->spin_b) * path->pair.plan_b.outer_radius;
    for (int left = STRIDES; left > 0; left--) {
        vmanifold m = bare_manifold(path);
        if (m.gap <= touching && is_striking(seams, path, m, limits)) return time;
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
