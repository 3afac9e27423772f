/* The law of impact. The impulse that would just stop both points from closing is scaled by 1 +
 * restitution (Moreau's law). At restitution 1 that reflects the velocities, so it keeps their
 * energy exactly. Friction comes after, and can only take energy away. */
#ifndef PHYSICS_IMPACT_BOUNCE_H
#define PHYSICS_IMPACT_BOUNCE_H

#include "physics/contact/path.h"

/* How a pair meets. */
typedef struct {
    vmask touches[2];
    vfloat closing[2]; /* 0 where it doesn't touch */
    vfloat approach, restitution;
} vmeeting;

INLINE vmeeting meeting_of(const pair_path *path, const vmanifold *m, vfloat restitution,
                           const step_params *step) {
    vmeeting meeting = {.approach = ZERO};
    vfloat inner = path->pair.inner;
    vfloat reach = most(least(m->separation[0], m->separation[1]), ZERO) + FINE * inner;
    for (int i = 0; i < 2; i++) {
        meeting.touches[i] =
            at_most(m->separation[i], reach) & less(m->separation[i], splat(ABSENT));
        meeting.closing[i] = choose(meeting.touches[i], closing_speed(path, m, i), ZERO);
        meeting.approach = most(meeting.approach, meeting.closing[i]);
    }
    vmask rebounds = less(bounce_threshold(step, path->falls, m->normal), meeting.approach);
    meeting.restitution = choose(rebounds, restitution, ZERO);
    return meeting;
}

/* The least impulses, neither pulling, that leave neither point closing. k is the change of speed
 * at one point from a unit impulse at another. */
INLINE void stop_both(vfloat k00, vfloat k01, vfloat k11, const vfloat closing[2],
                      vfloat impulse[2]) {
    vfloat determinant = k00 * k11 - k01 * k01;
    vfloat both[2] = {(k11 * closing[0] - k01 * closing[1]) / determinant,
                      (k00 * closing[1] - k01 * closing[0]) / determinant};
    vmask together =
        less(1e-4F * k00 * k11, determinant) & at_most(ZERO, both[0]) & at_most(ZERO, both[1]);
    vfloat first = most(closing[0], ZERO) / k00, second = most(closing[1], ZERO) / k11;
    vmask only_first = at_most(second * closing[1], first * closing[0]);
    impulse[0] = choose(together, both[0], choose(only_first, first, ZERO));
    impulse[1] = choose(together, both[1], choose(only_first, ZERO, second));
}

typedef struct {
    vfloat normal, tangent; /* impulses on b */
    vvec arm_a, arm_b;      /* from each centre to where they act */
} vbounce;

/* For two free bodies. */
INLINE vbounce bounce_of(const pair_path *path, const vmanifold *m, const vmeeting *meeting,
                         vmatter a, vmatter b, vfloat belt) {
    vfloat linear = a.inverse_mass + b.inverse_mass, arm_a[2], arm_b[2], impulse[2];
    for (int i = 0; i < 2; i++) {
        arm_a[i] = cross(minus(m->point[i], path->pair.a.center), m->normal);
        arm_b[i] = cross(m->point[i], m->normal);
    }
    vfloat coupling =
        linear + a.inverse_inertia * arm_a[0] * arm_a[1] + b.inverse_inertia * arm_b[0] * arm_b[1];
    stop_both(
        linear + a.inverse_inertia * arm_a[0] * arm_a[0] + b.inverse_inertia * arm_b[0] * arm_b[0],
        choose(meeting->touches[0] & meeting->touches[1], coupling, ZERO),
        linear + a.inverse_inertia * arm_a[1] * arm_a[1] + b.inverse_inertia * arm_b[1] * arm_b[1],
        meeting->closing, impulse);

    vfloat stopping = impulse[0] + impulse[1];
    vmask acts = less(ZERO, stopping);
    vfloat normal = choose(acts, (1.0F + meeting->restitution) * stopping, ZERO);
    vvec point = plus(m->point[0], times(minus(m->point[1], m->point[0]),
                                         choose(acts, impulse[1] / stopping, ZERO)));
    vvec from_a = minus(point, path->pair.a.center);

    vfloat spin_a = path->spin_a - a.inverse_inertia * normal * cross(from_a, m->normal);
    vfloat spin_b = path->spin_b + b.inverse_inertia * normal * cross(point, m->normal);
    vfloat lever_a = dot(from_a, m->normal), lever_b = dot(point, m->normal);
    vfloat slip =
        dot(path->velocity, left_of(m->normal)) + spin_a * lever_a - spin_b * lever_b - belt;
    vfloat grip = a.root_friction * b.root_friction * normal;
    vfloat sticking = slip / (linear + a.inverse_inertia * lever_a * lever_a +
                              b.inverse_inertia * lever_b * lever_b);
    return (vbounce){normal, clamp(sticking, -grip, grip), from_a, point};
}

#endif
