/* When pairs in motion first touch. Seams are seen only with one lane, so a pair that has any must
 * be taken that way. */
#ifndef PHYSICS_CONTACT_TOUCH_H
#define PHYSICS_CONTACT_TOUCH_H

#include "smoothing.h"

INLINE vmanifold without_seams(const seam_store *seams, const pair_path *path, vmanifold m) {
#if LANES == 1
    if (seams) jo_smooth_seams(seams, path, &m, STRIKING);
#endif
    (void)seams, (void)path;
    return m;
}

/* The slowest approach that counts, by how deep the overlap is. */
typedef struct {
    vfloat shallow, middling, deep;
    vmask from_threshold; /* where the bounce threshold lies between `shallow` and `middling`, it
                             holds */
} approach_limits;

INLINE vfloat limit_at(approach_limits limits, vfloat gap, vfloat inner, vfloat threshold) {
    vfloat shallow =
        choose(limits.from_threshold, most(least(threshold, limits.middling), limits.shallow),
               limits.shallow);
    return choose(less(-DEEP * inner, gap), shallow, least(shallow, limits.deep));
}

INLINE vmask is_striking(const pair_path *path, const vmanifold *m, approach_limits limits,
                         const step_params *step) {
    vfloat touching = TOUCHING * path->pair.inner;
    vfloat limit =
        limit_at(limits, m->gap, path->pair.inner, bounce_threshold(step, path->falls, m->normal));
    return (at_most(m->separation[0], touching) & less(limit, closing_speed(path, m, 0))) |
           (at_most(m->separation[1], touching) & less(limit, closing_speed(path, m, 1)));
}

/* Newton's method on each point's separation. No stride is longer than conservative advancement
 * (Mirtich, 1996) allows for an overlap of TRESPASS. */
INLINE vfloat next_stride(const pair_path *path, const vmanifold *m, vfloat fastest) {
    vfloat inner = path->pair.inner;
    vfloat stride = choose(less(m->separation[0], splat(ABSENT)),
                           most(m->gap, ZERO) + TRESPASS * inner, most(m->gap, SLIVER * inner)) /
                    fastest;
    for (int i = 0; i <= has_two_points(path->kind); i++) {
        vfloat closing = closing_speed(path, m, i);
        vmask nearing = less(TOUCHING * inner, m->separation[i]) & less(ZERO, closing);
        stride = choose(nearing, least(stride, m->separation[i] / closing), stride);
    }
    return stride;
}

/* Advances the `wanted` lanes to their first touch within `duration`, and returns the time; or else
 * -1. */
INLINE vfloat first_touch(pair_path *path, pair_kind kind, vmask wanted, vfloat duration,
                          approach_limits limits, const seam_store *seams,
                          const step_params *step) {
    vfloat inner = path->pair.inner, touching = TOUCHING * inner, time = ZERO, found = splat(-1);
    vfloat spin = magnitude(path->spin_a) * path->pair.plan_a.outer_radius +
                  magnitude(path->spin_b) * path->pair.plan_b.outer_radius;
    for (int left = MANY_ROUNDS; left > 0; left--) {
        vmanifold m = collide(kind, &path->pair.a, &path->pair.b);
        vmask strikes = wanted & at_most(m.gap, touching);
        if (bits(strikes)) {
            vmanifold seen = without_seams(seams, path, m);
            strikes &= is_striking(path, &seen, limits, step);
            found = choose(strikes, time, found);
        }
        vfloat rest = duration - time, threshold = bounce_threshold(step, path->falls, m.normal);
        vfloat fastest = dot(path->velocity, m.normal) + spin +
                         most(dot(path->acceleration, m.normal), ZERO) * rest;
        vfloat deepest = m.gap - fastest * rest;
        vfloat slowest = least(limit_at(limits, m.gap, inner, threshold),
                               limit_at(limits, deepest, inner, threshold));
        wanted = but_not(wanted, strikes) & less(slowest, fastest) & at_most(deepest, touching) &
                 less(ZERO, rest);
        if (!bits(wanted)) break;

        /* Once half the strides are spent, the rest must reach the end. */
        vfloat shortest = left > MANY_ROUNDS / 2 ? 1e-6F * duration : rest / (float)left;
        vfloat stride = choose(wanted, clamp(next_stride(path, &m, fastest), shortest, rest), ZERO);
        advance_path(path, kind, stride);
        time = choose(less(stride, rest), time + stride, duration);
    }
    return found;
}

#endif
