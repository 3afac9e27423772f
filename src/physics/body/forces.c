#include "forces.h"

#include "body_lanes.h"

#define EACH_MOVER_WITH(i, block, bodies, trait)                                                   \
    EACH (block, (bodies)->moving)                                                                 \
        EACH_BIT (i, lanes_marked((bodies)->traits, *(block), trait) &                             \
                         lanes_flagged(bodies, *(block), MOVER))

/* Drag is taken half before the substep and half after, which is second order; or, where that would
 * turn the body round, more after. A body that is `held` by others has it before, so that at rest
 * it presses on them with all its forces. `share` is drag × h / mass. */
static float dragged(float speed, float gain, float share, bool held) {
    float before = least(held ? share : share / 2, 1);
    return (speed * (1 - before) + gain) / (1 + share - before);
}

/* From its velocity without contacts, so that their warm start is kept. */
static void force_body(body_store *bodies, uint32_t slot, const step_params *step) {
    body_extra *extra = bodies->extra[slot];
    const jo_body_def *def = &extra->def;
    body_unpushed v = bodies->unpushed[slot];
    float h = step->h, per_newton = h * bodies->matter[slot].inverse_mass,
          per_torque = h * bodies->matter[slot].inverse_inertia;
    vvec gain = plus(times(XY(step->gravity), h),
                     times(plus(XY(def->force), XY(extra->applied.force)), per_newton));
    float speed = length_of(plus(XY(v), times(gain, 0.5F)));
    float slowing = def->quadratic_drag * speed * per_newton;
    speed /= 0.5F + root(0.25F + slowing / 2); /* halfway through the substep */
    float share = (def->linear_drag + def->quadratic_drag * speed) * per_newton;
    bool held = bodies->touches[slot] || bodies->machine[slot];
    vmotion change = {dragged(v.x, gain.x, share, held) - v.x,
                      dragged(v.y, gain.y, share, held) - v.y,
                      dragged(v.spin, (def->torque + extra->applied.torque) * per_torque,
                              def->angular_drag * per_torque, held) -
                          v.spin};
    change = (vmotion){clamp(change.x, -JO_MAX_SPEED, JO_MAX_SPEED),
                       clamp(change.y, -JO_MAX_SPEED, JO_MAX_SPEED),
                       clamp(change.angular, -JO_MAX_SPEED, JO_MAX_SPEED)};
    add_to_velocity(bodies, &slot, 1, change);
    add_to_unpushed(bodies->unpushed, &slot, 1, change);
    extra->gained = (jo_vec2){change.x, change.y};
    extra->gained_spin = change.angular;
}

/* `span` seconds about a time, it moves at this mean velocity. */
static void oscillate(body_store *bodies, uint32_t slot, double time, float span) {
    const jo_body_def *def = &bodies->extra[slot]->def;
    jo_oscillation shake = def->oscillation;
    double turns = time * shake.frequency;
    float rate = FULL_TURN * shake.frequency, half = rate * span / 2;
    float pace = rate * rotation_of(FULL_TURN * (float)(turns - floor(turns))).x *
                 (half > 0 ? rotation_of(half).y / half : 1);
    bodies->velocity[slot].x = bodies->unpushed[slot].x =
        def->velocity.x + pace * shake.amplitude.x + 0;
    bodies->velocity[slot].y = bodies->unpushed[slot].y =
        def->velocity.y + pace * shake.amplitude.y + 0;
}

void jo_time_oscillator(body_store *bodies, uint32_t slot, const step_params *step) {
    if ((bodies->traits[slot] & OSCILLATING) && !(bodies->flags[slot] & PIECE))
        oscillate(bodies, slot, (double)step->steps_done * step->seconds, 0);
}

void jo_apply_forces(body_store *bodies, const step_params *step) {
    if (!(bodies->any_traits & (FORCED | OSCILLATING))) return;
    double time = (double)step->steps_done * step->seconds + step->elapsed - step->h / 2;
    EACH_MOVER_WITH(i, block, bodies, FORCED | OSCILLATING) {
        uint32_t slot = *block * BLOCK + i;
        if (bodies->traits[slot] & FORCED)
            force_body(bodies, slot, step);
        else
            oscillate(bodies, slot, time, step->h);
    }
}

void jo_bend_forced_paths(body_store *bodies, const step_params *step) {
    if (!(bodies->any_traits & FORCED)) return;
    EACH_MOVER_WITH(i, block, bodies, FORCED) {
        uint32_t slot = *block * BLOCK + i;
        vvec gained = XY(bodies->extra[slot]->gained),
             pushed = minus(XY(bodies->velocity[slot]), XY(bodies->unpushed[slot]));
        if (dot(pushed, pushed) > 1e-4F * dot(gained, gained)) continue;
        bodies->shift[slot].x -= 0.5F * gained.x * step->h;
        bodies->shift[slot].y -= 0.5F * gained.y * step->h;
    }
}

void jo_set_forced(body_store *bodies, uint32_t slot, bool forced) {
    bodies->traits[slot] = (uint16_t)((bodies->traits[slot] & ~FORCED) | (forced ? FORCED : 0));
    bodies->any_traits |= bodies->traits[slot];
    bodies->unpushed[slot].gravity_scale = !forced && is_awake(bodies, slot);
}

void jo_end_forces(body_store *bodies, const step_params *step) {
    if (!(bodies->any_traits & (FORCED | OSCILLATING))) return;
    EACH_MOVER_WITH(i, block, bodies, FORCED | OSCILLATING) {
        uint32_t slot = *block * BLOCK + i;
        body_extra *extra = bodies->extra[slot];
        extra->applied = (body_load){{0, 0}, 0};
        jo_set_forced(bodies, slot, traits_of(&extra->def) & FORCED);
        jo_time_oscillator(bodies, slot, step);
    }
}
