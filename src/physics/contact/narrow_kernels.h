/* What is done to each contact before the solver. */
#include "contact_lanes.h"
#include "fetch.h"
#include "material_lanes.h"
#include "narrow.h"

/* Decides who handles each contact in this step: the solver, impacts.c, or whichever it needs. */
INLINE void triage(const body_store *bodies, contact_block *c, uint32_t i, pair_kind kind,
                   const vpair *pair, const vmanifold *m, vfloat restitution,
                   const step_params *step) {
    vvec relative = minus(XY(pair->plan_a), XY(pair->plan_b));
    vfloat spin = kind == CIRCLES ? ZERO : spin_speed(pair);
    vfloat approach = dot(relative, m->normal) + spin;
    vfloat sideways = magnitude(cross(relative, m->normal)) + spin;
    vfloat hard = HARD_HIT / step->h * pair->inner;
    vfloat planned = planned_gap(pair, m, step);

    vmask unloaded = at_most(normal_load(c, i, kind), ZERO);
    vmask elastic = less(ZERO, restitution), bouncy = elastic & unloaded;
    vfloat threshold = splat(ABSENT);
    if (bits(elastic)) {
        vfalls falls = falls_of(bodies, c->a + i, c->b + i, step);
        /* An overlap that hardly closes needs pushing out, even where all else bounces. */
        vfloat slowest =
            choose(less(m->gap, -SLIVER * pair->inner), NEAR * step->tempo * pair->inner, ZERO);
        threshold = choose(bouncy, most(bounce_threshold(step, falls, m->normal), slowest),
                           choose(elastic, crowd_threshold(step, falls, pair->inner), threshold));
    }
    vmask owned = (bouncy & (less(threshold, approach) | at_most(threshold, ZERO))) |
                  (unloaded & less(-DEEP * pair->inner, m->gap) & less(hard, approach));
    vmask at_risk =
        less(hard, most(approach, sideways)) | less(planned, -0.8F * DEEP * pair->inner);
    store(c->bounce_above + i, choose(owned, splat(-ABSENT), threshold));

    c->owned |= bits_at(owned, i);
    c->rebounding |= bits_at(but_not(elastic, unloaded), i);
    store(c->restitution + i, restitution);
    c->resting |= bits_at(less(ZERO, normal_load(c, i, kind)), i);
    c->at_risk |= bits_at(at_risk, i);
    c->bouncy |= bits_at(bouncy, i);
    c->watched |= bits_at(owned | bouncy | at_risk, i);
    c->arriving |= bits_at(unloaded & less(TOUCHING * pair->inner, m->gap) & less(planned, ZERO) &
                               less(NEAR / step->duration * pair->inner, sideways),
                           i);
    if (c->watched | c->arriving) store(c->clearance + i, m->gap);
    vfloat light = most(load(c->inverse_mass_a + i), load(c->inverse_mass_b + i));
    vfloat heavy = least(load(c->inverse_mass_a + i), load(c->inverse_mass_b + i));
    vmask overloaded = less(ZERO, heavy) & less(HEAVY / 2 * heavy, light);
    if (step->any_rigid_machine)
        overloaded |= less(BLOW_STRAIN * HYSTERESIS / 2 * pair->inner,
                           normal_load(c, i, kind) * light * sag_of(step->contact));
    c->overloaded |= bits_at(overloaded & less(planned, NEAR * pair->inner), i);
    if (has_two_points(kind))
        c->stacked |=
            bits_at(less(most(m->separation[0], m->separation[1]), PARTED * pair->inner), i);
    c->easing |= bits_at(less(ZERO, load(c->slack + i)), i);

    c->far |= bits_at(less(2.0F * (NEAR * pair->inner + step->fall), planned), i);
    if (kind != PIECES)
        c->coincident |= bits_at(at_most(dot(pair->a.center, pair->a.center), splat(1e-20F)), i);
}

/* In a tall stack, warm-started friction acts as a spring with no damper, and the stack sways.
 * Easing each impulse toward its own recent mean damps that, and a steady load doesn't creep. */
INLINE void carry_friction(contact_block *c, uint32_t i, vfloat keep) {
    vfloat mean = keep * load(c->tangent_mean + i);
    vfloat excess = keep * load(c->tangent_impulse + i) - mean;
    store(c->tangent_mean + i, mean + FRICTION_MEMORY * excess);
    store(c->tangent_impulse + i, mean + FRICTION_KEPT * excess);
}

INLINE void prepare_kind(pair_kind kind, const body_store *bodies, contact_block *c,
                         const step_params *step) {
    uint16_t moves_a = 0, moves_b = 0;
    c->owned = c->resting = c->sunk = c->watched = c->arriving = c->far = c->coincident =
        c->easing = c->overloaded = c->stacked = c->at_risk = c->bouncy = c->rebounding =
            c->direct = c->struck = c->bounced = c->rebounded = c->belted = c->rolls =
                c->compliant = c->cohesive = 0;
    EACH_LANE (i, c->used) {
        vpair pair;
        load_pair(&pair, bodies, kind, (kind == PIECES ? c->piece_a : c->a) + i,
                  (kind == PIECES ? c->piece_b : c->b) + i);
        if (!i) fetch_for_opening(c, kind, true);
        vmanifold m = collide(kind, &pair.a, &pair.b);
        vmatter a = gather_surface(bodies, kind, c->a + i, c->piece_a + i),
                b = gather_surface(bodies, kind, c->b + i, c->piece_b + i);
        if (!i) fetch_for_friction(c, true);
        store(c->inverse_mass_a + i, a.inverse_mass);
        store(c->inverse_mass_b + i, b.inverse_mass);
        store(c->inverse_inertia_a + i, a.inverse_inertia);
        store(c->inverse_inertia_b + i, b.inverse_inertia);
        store(c->friction + i, a.root_friction * b.root_friction);
        moves_a |= bits_at(less(ZERO, a.inverse_mass), i);
        moves_b |= bits_at(less(ZERO, b.inverse_mass), i);

        /* An impulse is no start for a contact that has sprung open, or whose normal has leapt. */
        vmask lasts = less(least(m.separation[0], m.separation[1]), NEAR * pair.inner);
        if (kind != CIRCLES)
            lasts &=
                less(splat(SAME_SIDE), dot(m.normal, load_vec(c->normal_x + i, c->normal_y + i)));
        vfloat keep = choose(lasts, splat(step->warm_scale), ZERO);
        for (int point = 0; point <= has_two_points(kind); point++)
            store(c->impulse[point] + i, keep * load(c->impulse[point] + i));
        carry_friction(c, i, choose(less(ZERO, normal_load(c, i, kind)), keep, ZERO));
        store(c->normal_total + i, ZERO);
        store(c->tangent_total + i, ZERO);
        store_manifold(c, i, kind, &m, pair.a.center);
        if (!i) {
            fetch_ahead(c->restitution);
            fetch_masses(c, true);
            fetch_ahead(c->tangent_mean), fetch_ahead(c->slack), fetch_ahead(c->bounce_above);
        }
        triage(bodies, c, i, kind, &pair, &m, most(a.restitution, b.restitution), step);
    }
    c->moves_a = moves_a & c->used;
    c->moves_b = moves_b & c->used;
    c->owned &= c->used;
    c->watched &= c->used;
    c->arriving &= c->used;
    c->far &= c->used;
    c->overloaded &= c->used;
    c->stacked &= c->used;
    c->easing &= c->used;
    c->coincident &= c->used;
}

static void prepare(const body_store *bodies, contact_block *block, pair_kind kind,
                    const step_params *step) {
    BY_KIND(kind, prepare_kind, bodies, block, step);
}

static void check_materials(const body_store *bodies, contact_block *c, pair_kind kind,
                            const step_params *step) {
    c->outdated = 0;
    EACH_LANE (i, c->compliant | c->cohesive) {
        material_state now = material_state_of(bodies, c, i, kind, step);
        vmask stale = now.has_slid;
        for (int k = 0; c->cohesive && k < 2; k++)
            stale |= lanes_in(c->cohesive, i) &
                     less(ZERO, magnitude(now.pulling[k] - load(c->pulling[k] + i)));
        c->outdated |= bits_at(stale, i);
    }
}

static const narrow_kernels narrow_lanes = {prepare, check_materials};
