/* Foreseeing impacts, and making them. */
#include "batches.h"
#include "bounce.h"
#include "physics/contact/touch.h"
#include "trace.h"

/* Whether the plane that parted them at the step's start may have been crossed in this substep. */
INLINE vmask may_cross(const body_store *bodies, const watch_block *c, uint32_t i,
                       const step_params *step) {
    vvec normal = load_vec(c->normal_x + i, c->normal_y + i);
    vfloat gap = load(c->clearance + i), opening = ZERO;
    for (int end = 0; end < 2; end++, normal = opposite(normal)) {
        const uint32_t *slots = (end ? c->a : c->b) + i;
        vshift shift = gather_shift(bodies->shift, slots);
        vvelocity v = gather_velocity(bodies->velocity, slots);
        gap += dot(XY(shift), normal) -
               (magnitude(shift.turn) + magnitude(v.spin) * step->h) *
                   gather_plan(bodies->plan, slots).outer_radius -
               TOUCHING * v.inner_radius;
        opening += dot(XY(v), normal);
    }
    return at_most(gap - most(opening, ZERO) * step->h,
                   splat(step->gravity_strength * step->h * step->h / 8));
}

static uint32_t screen(const body_store *bodies, const watch_block *block,
                       const step_params *step) {
    uint32_t likely = 0;
    EACH_LANE (i, block->used)
        likely |= bits_at(may_cross(bodies, block, i, step) &
                              may_meet(bodies, block->a + i, block->b + i, load(block->slowest + i),
                                       step->h, step),
                          i);
    return likely & block->used;
}

INLINE vmask role_is(const impact_block *c, uint32_t i, impact_role role) {
    return less(magnitude(load(c->role + i) - (float)role), splat(0.5F));
}

INLINE approach_limits limits_for(const body_store *bodies, const impact_block *c, uint32_t i,
                                  vfloat inner, const step_params *step) {
    vvelocity a = gather_velocity(bodies->velocity, c->a + i),
              b = gather_velocity(bodies->velocity, c->b + i);
    vfloat restitution = most(gather_matter(bodies->matter, c->piece_a + i).restitution,
                              gather_matter(bodies->matter, c->piece_b + i).restitution);
    vfloat speed = (magnitude(a.x) + magnitude(a.y)) + (magnitude(b.x) + magnitude(b.y));
    vfloat noise = TOUCHING * step->tempo * inner + SPEED_NOISE * speed;
    vfloat hard = most(HARD_HIT / step->h * inner, noise);
    vmask bouncy = role_is(c, i, BOUNCE_OR_HARD) & less(ZERO, restitution);
    return (approach_limits){
        choose(role_is(c, i, ANY_APPROACH) | bouncy, noise, hard), hard,
        choose(role_is(c, i, ONLY_HARD), hard, most(CRUSHING * step->tempo * inner, noise)),
        bouncy};
}

INLINE void foresee_kind(pair_kind kind, const body_store *bodies, impact_block *c,
                         const seam_store *seams, const step_params *step) {
    EACH_LANE (i, c->used) {
        pair_path path;
        vfloat now = load(c->time + i);
        trace_path(&path, bodies, kind, c->piece_a + i, c->piece_b + i, now, step);
        approach_limits limits = limits_for(bodies, c, i, path.pair.inner, step);
        vfloat wait =
            first_touch(&path, kind, lanes_in(c->used, i), step->h - now, limits, seams, step);
        store(c->time + i, choose(less(wait, ZERO), wait, least(now + wait, splat(step->h))));
    }
}

static void foresee(body_store *bodies, impact_block *block, pair_kind kind,
                    const seam_store *seams, const step_params *step) {
    BY_KIND(kind, foresee_kind, bodies, block, seams, step);
}

INLINE void apply_at(body_store *bodies, const uint32_t *slots, vmask used, vmatter matter,
                     vvec arm, vvec impulse, vfloat before) {
    vmotion change = {impulse.x * matter.inverse_mass, impulse.y * matter.inverse_mass,
                      cross(arm, impulse) * matter.inverse_inertia};
    kick(bodies, slots, bits(used & less(ZERO, matter.inverse_mass)), change, before);
}

INLINE void strike_kind(pair_kind kind, body_store *bodies, impact_block *c,
                        const seam_store *seams, const step_params *step) {
    c->bounced = 0;
    EACH_LANE (i, c->used) {
        pair_path path;
        vfloat now = load(c->time + i);
        vvec moved = trace_path(&path, bodies, kind, c->piece_a + i, c->piece_b + i, now, step);
        vmanifold m = without_seams(seams, &path, collide(kind, &path.pair.a, &path.pair.b));
        vmatter a = gather_surface(bodies, kind, c->a + i, c->piece_a + i),
                b = gather_surface(bodies, kind, c->b + i, c->piece_b + i);
        vmeeting meeting = meeting_of(&path, &m, most(a.restitution, b.restitution), step);
        float belt[LANES] = {0};
        for (uint32_t lane = 0; lane < LANES && bodies->any_traits & BELTED; lane++)
            belt[lane] = belt_of(bodies, c->a[i + lane], c->b[i + lane]);
        vbounce hit = bounce_of(&path, &m, &meeting, a, b, load(belt));
        vvec impulse = plus(times(m.normal, hit.normal), times(left_of(m.normal), hit.tangent));
        apply_at(bodies, c->a + i, lanes_in(c->used, i), a, hit.arm_a, opposite(impulse),
                 step->h - now);
        apply_at(bodies, c->b + i, lanes_in(c->used, i), b, hit.arm_b, impulse, step->h - now);

        store_vec(c->normal_x + i, c->normal_y + i, m.normal);
        store_vec(c->arm_a_x + i, c->arm_a_y + i, hit.arm_a);
        store_vec(c->arm_b_x + i, c->arm_b_y + i, hit.arm_b);
        store_vec(c->point_x + i, c->point_y + i, plus(moved, hit.arm_b));
        store(c->approach + i, meeting.approach);
        store(c->normal_impulse + i, hit.normal);
        store(c->tangent_impulse + i, hit.tangent);
        c->bounced |= bits_at(less(ZERO, meeting.restitution), i);
    }
}

static void strike(body_store *bodies, impact_block *block, pair_kind kind, const seam_store *seams,
                   const step_params *step) {
    BY_KIND(kind, strike_kind, bodies, block, seams, step);
}

static const impact_kernels impact_lanes = {screen, foresee, strike};
