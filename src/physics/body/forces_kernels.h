/* The bodies' own forces and drag. */
#include "body_lanes.h"
#include "motion.h"

/* Drag is taken half before the substep and half after, which is second order; or, where that would
 * turn the body round, more after. A body that is `held` by others has it before, so that at rest
 * it presses on them with all its forces. `share` is drag × h / mass. */
INLINE vfloat share_before(vfloat share, vmask held) {
    return least(choose(held, share, 0.5F * share), splat(1));
}

INLINE vfloat with_drag(vfloat speed, vfloat gain, vfloat share, vmask held) {
    vfloat change = (gain - speed * share) / (1.0F + (share - share_before(share, held)));
    return clamp(change, splat(-JO_MAX_SPEED), splat(JO_MAX_SPEED));
}

/* From their velocities without contacts, so that the warm start of those is kept. */
INLINE void weigh_lanes(body_store *bodies, uint32_t i, vdrag drag, const step_params *step) {
    vmatter matter = load_matter(bodies->matter + i);
    vunpushed own = load_unpushed(bodies->unpushed + i);
    vpush sum = load_push(bodies->steady + i);
    for (int k = 0; k < 2 && bodies->has_passing_loads; k++) {
        vpush more = load_push((k ? bodies->field : bodies->applied) + i);
        sum.x += more.x, sum.y += more.y, sum.torque += more.torque;
    }
    vfloat per_newton = step->h * matter.inverse_mass,
           per_torque = step->h * matter.inverse_inertia;
    vvec gain = plus(times((vvec){splat(step->gravity.x), splat(step->gravity.y)},
                           step->h * (1.0F + sum.more_gravity)),
                     times(XY(sum), per_newton));
    vmask forced = less(ZERO, drag.role), held = less(splat(FREE_BODY), drag.role);
    vfloat share = drag.linear * per_newton;
    if (bits(less(ZERO, drag.quadratic))) {
        vfloat slowing =
            drag.quadratic * per_newton * length_of(plus(XY(own), times(gain, splat(0.5F))));
        vfloat halfway = slowing / (0.5F + root(0.25F + 0.5F * slowing));
        share += choose(held, drag.quadratic * per_newton * length_of(XY(own)), halfway);
    }
    vgain change = {
        choose(forced, with_drag(own.x, gain.x, share, held), ZERO),
        choose(forced, with_drag(own.y, gain.y, share, held), ZERO),
        choose(forced,
               with_drag(own.spin, sum.torque * per_torque, drag.angular * per_torque, held), ZERO),
        share - share_before(share, held)};
    store_gain(bodies->gained + i, change);
}

INLINE void apply_lanes(body_store *bodies, uint32_t i) {
    vgain change = load_gain(bodies->gained + i);
    vvelocity v = load_velocity(bodies->velocity + i);
    vunpushed own = load_unpushed(bodies->unpushed + i);
    store_velocity(bodies->velocity + i, (vvelocity){v.x + change.x, v.y + change.y,
                                                     v.spin + change.spin, v.inner_radius});
    store_unpushed(bodies->unpushed + i, (vunpushed){own.x + change.x, own.y + change.y,
                                                     own.spin + change.spin, own.gravity_scale});
}

/* A body that nothing else has pushed follows its parabola. */
INLINE void bend_lanes(body_store *bodies, uint32_t i, vdrag drag, const step_params *step) {
    vgain gained = load_gain(bodies->gained + i);
    vvelocity v = load_velocity(bodies->velocity + i);
    vunpushed own = load_unpushed(bodies->unpushed + i);
    vmask free = less(ZERO, drag.role) & flies_freely(v, own, XY(gained));
    vfloat lag = choose(free, splat(0.5F * step->h), ZERO);
    if (!bits(free)) return;
    vshift shift = load_shift(bodies->shift + i);
    vmask turns_freely = at_most(magnitude(v.spin - own.spin), 1e-2F * magnitude(gained.spin));
    store_shift(bodies->shift + i,
                (vshift){shift.x - gained.x * lag, shift.y - gained.y * lag,
                         shift.turn - gained.spin * choose(turns_freely, lag, ZERO),
                         shift.start_angle});
}

static void force(body_store *bodies, const uint32_t *blocks, uint32_t count,
                  const step_params *step, force_pass pass) {
    for (const uint32_t *block = blocks; block < blocks + count; block++) {
        for (uint32_t i = *block * BLOCK, end = i + BLOCK; i < end; i += LANES) {
            vdrag drag = load_drag(bodies->drag + i);
            if (!bits(less(ZERO, drag.role))) continue;
            if (pass & WEIGH) weigh_lanes(bodies, i, drag, step);
            if (pass & APPLY) apply_lanes(bodies, i);
            if (pass & BEND) bend_lanes(bodies, i, drag, step);
        }
    }
}
