/* Where bodies are within a substep. They have already moved through it, so a path is read backward
 * from its end, and an impact that changes a velocity also moves that end. */
#ifndef PHYSICS_IMPACT_TRACE_H
#define PHYSICS_IMPACT_TRACE_H

#include "physics/contact/path.h"

typedef struct {
    vvec shift, velocity, acceleration;
    vfloat turn, spin;
} body_trace;

/* `before` seconds ahead of the substep's end. */
INLINE body_trace trace_body(const body_store *bodies, const uint32_t *slots, vfloat before,
                             const step_params *step) {
    vshift shift = gather_shift(bodies->shift, slots);
    vvelocity v = gather_velocity(bodies->velocity, slots);
    vunpushed own = gather_unpushed(bodies->unpushed, slots);
    vfloat falling = falling_freely(v, own, step);
    vvec fall = {step->gravity.x * falling, step->gravity.y * falling}, gained;
    if (bodies->any_traits & FORCED) {
        vmask forced = gather_forces(bodies, slots, &gained);
        fall = choose_vec(forced & flies_freely(v, own, gained), times(gained, splat(1 / step->h)),
                          fall);
    }
    vvec midway = minus(XY(v), times(fall, 0.5F * before));
    return (body_trace){minus(XY(shift), times(midway, before)), minus(XY(v), times(fall, before)),
                        fall, shift.turn - v.spin * before, v.spin};
}

/* A pair of pieces at a time within the substep. Returns how far b has come in the step by then. */
INLINE vvec trace_path(pair_path *path, const body_store *bodies, pair_kind kind, const uint32_t *a,
                       const uint32_t *b, vfloat time, const step_params *step) {
    plan_path(path, bodies, kind, a, b);
    uint32_t spare[2][LANES];
    a = bodies_of(bodies, kind, a, spare[0]);
    b = bodies_of(bodies, kind, b, spare[1]);
    body_trace first = trace_body(bodies, a, step->h - time, step),
               second = trace_body(bodies, b, step->h - time, step);
    path->pair.a.center = plus(path->pair.a.center, minus(first.shift, second.shift));
    turn_shapes(path, kind, first.turn, second.turn);
    path->velocity = minus(first.velocity, second.velocity);
    path->acceleration = minus(first.acceleration, second.acceleration);
    path->spin_a = first.spin;
    path->spin_b = second.spin;
    path->falls = falls_of(bodies, a, b, step);
    return second.shift;
}

/* Changes the velocities of the `wanted` lanes, `before` seconds ahead of the substep's end. */
INLINE void kick(body_store *bodies, const uint32_t *slots, unsigned wanted, vmotion change,
                 vfloat before) {
    add_to_velocity(bodies, slots, wanted, change);
    add_to_unpushed(bodies->unpushed, slots, wanted, change);
    vshift shift = gather_shift(bodies->shift, slots);
    shift.x += change.x * before;
    shift.y += change.y * before;
    shift.turn += change.angular * before;
    scatter_shift(bodies->shift, slots, shift, wanted);
}

#endif
