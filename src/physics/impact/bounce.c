/* The impulse that would just stop both points from closing is scaled by 1 + restitution (Moreau's
 * law). At restitution 1 that reflects the velocities, so it keeps their energy exactly. Friction
 * comes after, and can only take energy away. */
#include "bounce.h"

/* The least impulses, neither pulling, that leave neither point closing. */
static void stop_both(float k00, float k01, float k11, const float closing[2], float impulse[2]) {
    float determinant = k00 * k11 - k01 * k01;
    impulse[0] = (k11 * closing[0] - k01 * closing[1]) / determinant;
    impulse[1] = (k00 * closing[1] - k01 * closing[0]) / determinant;
    if (determinant > 1e-4F * k00 * k11 && impulse[0] >= 0 && impulse[1] >= 0) return;
    float first = most(closing[0], 0) / k00, second = most(closing[1], 0) / k11;
    bool use_first = first * closing[0] >= second * closing[1];
    impulse[0] = use_first ? first : 0;
    impulse[1] = use_first ? 0 : second;
}

bounce jo_bounce(const body_store *bodies, const pair_path *path, const vmanifold *m,
                 float threshold) {
    body_matter a = bodies->matter[path->a], b = bodies->matter[path->b];
    float inner = path->pair.inner, linear = a.inverse_mass + b.inverse_mass;
    float reach = most(least(m->separation[0], m->separation[1]), 0) + 10 * TOUCHING * inner;
    float arm_a[2], arm_b[2], closing[2], impulse[2], approach = 0;
    bool touches[2];
    for (int i = 0; i < 2; i++) {
        arm_a[i] = cross(minus(m->point[i], path->pair.a.center), m->normal);
        arm_b[i] = cross(m->point[i], m->normal);
        touches[i] = m->separation[i] <= reach && m->separation[i] < ABSENT;
        closing[i] = touches[i] ? closing_speed(path, m, i) : 0;
        approach = most(approach, closing[i]);
    }
    if (approach <= 0) return (bounce){0};
    float coupling =
        linear + a.inverse_inertia * arm_a[0] * arm_a[1] + b.inverse_inertia * arm_b[0] * arm_b[1];
    stop_both(
        linear + a.inverse_inertia * arm_a[0] * arm_a[0] + b.inverse_inertia * arm_b[0] * arm_b[0],
        touches[0] && touches[1] ? coupling : 0,
        linear + a.inverse_inertia * arm_a[1] * arm_a[1] + b.inverse_inertia * arm_b[1] * arm_b[1],
        closing, impulse);

    float restitution = approach > threshold && m->gap > -NO_BOUNCE * inner
                            ? most(a.restitution, b.restitution)
                            : 0;
    float share = impulse[1] / (impulse[0] + impulse[1]);
    float normal = (1 + restitution) * (impulse[0] + impulse[1]);
    if (!(normal > 0)) return (bounce){0};
    vvec point = plus(m->point[0], times(minus(m->point[1], m->point[0]), share));
    vvec from_a = minus(point, path->pair.a.center);
    float moment_a = normal * cross(from_a, m->normal), moment_b = normal * cross(point, m->normal);

    vvec along = left_of(m->normal);
    float lever_a = dot(from_a, m->normal), lever_b = dot(point, m->normal);
    float slip = dot(path->velocity, along) +
                 (path->spin_a - a.inverse_inertia * moment_a) * lever_a -
                 (path->spin_b + b.inverse_inertia * moment_b) * lever_b;
    float grip = a.root_friction * b.root_friction * normal;
    float tangent = clamp(slip / (linear + a.inverse_inertia * lever_a * lever_a +
                                  b.inverse_inertia * lever_b * lever_b),
                          -grip, grip);

    return (bounce){plus(times(m->normal, normal), times(along, tangent)),
                    moment_a + tangent * lever_a,
                    moment_b + tangent * lever_b,
                    {.a = path->a,
                     .b = path->b,
                     .normal = {m->normal.x, m->normal.y},
                     .arm_a = {from_a.x, from_a.y},
                     .arm_b = {point.x, point.y},
                     .approach_speed = approach,
                     .normal_impulse = normal,
                     .tangent_impulse = tangent,
                     .bounced = restitution > 0}};
}
