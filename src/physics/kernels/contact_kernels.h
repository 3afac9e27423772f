/* What is done to each contact before the solver, after it, and for statistics. */
#include "fetch.h"
#include "kernels.h"
#include "store_manifold.h"

/* Decides who handles each contact in this step: the solver, impacts.c, or whichever it needs. */
INLINE void triage(contact_block *c, uint32_t i, pair_kind kind, const vpair *pair,
                   const vmanifold *m, vfloat restitution, const step_params *step) {
    vvec relative = minus(xy(pair->plan_a), xy(pair->plan_b));
    vfloat spin = kind == CIRCLES ? ZERO : spin_speed(pair);
    vfloat approach = dot(relative, m->normal) + spin;
    vfloat sideways = magnitude(cross(relative, m->normal)) + spin;
    vfloat hard = HARD_HIT / step->h * pair->inner;
    vfloat planned = planned_gap(pair, m);

    vmask unloaded = at_most(normal_load(c, i, kind), ZERO);
    vmask shallow = less(-NO_BOUNCE * pair->inner, m->gap);
    vmask bouncy = less(ZERO, restitution) & shallow & unloaded;
    vfloat apart = step->always_bounces ? -SLIVER * pair->inner : splat(ABSENT);
    /* An overlap that hardly closes needs pushing out, even where all else bounces. */
    vfloat threshold = most(splat(step->threshold),
                            choose(less(m->gap, -SLIVER * pair->inner), NEAR * pair->inner, ZERO));
    vmask owned = (bouncy & (less(threshold, approach) | less(apart, m->gap))) |
                  (unloaded & shallow & less(hard, approach));
    vmask is_new = at_most(splat(UNDECIDED), load(c->tangled + i));
    vmask deep = less(m->gap, choose(is_new, splat(-TANGLED), splat(-NEAR)) * pair->inner);
    vfloat tangled = choose(deep, least(load(c->tangled + i), splat(1)), ZERO);
    vmask at_risk =
        less(hard, most(approach, sideways)) | less(planned, -0.8F * DEEP * pair->inner);
    store(c->tangled + i, tangled);
    store(c->bounce_above + i,
          choose(owned, splat(-ABSENT), choose(bouncy, threshold, splat(ABSENT))));

    c->owned |= bits_at(owned, i);
    c->watched |= bits_at(owned | bouncy | (at_risk & at_most(tangled, ZERO)), i);
    c->arriving |= bits_at(unloaded & less(TOUCHING * pair->inner, m->gap) & less(planned, ZERO) &
                               less(NEAR / STEP * pair->inner, sideways),
                           i);
    c->untangling |= bits_at(less(ZERO, tangled), i);
    c->squeezed |= bits_at(less(m->gap, -NEAR * pair->inner), i);
    c->far |= bits_at(less(2.0F * (NEAR * pair->inner + step->fall), planned), i);
    c->coincident |= bits_at(at_most(dot(pair->a.center, pair->a.center), splat(1e-20F)), i);
}

/* In a tall stack, warm-started friction acts as a spring with no damper, and the stack sways.
 * Easing each impulse toward its own recent mean damps that, and a steady load doesn't creep. */
INLINE void carry_friction(contact_block *c, uint32_t i, vfloat keep) {
    vfloat mean = keep * load(c->tangent_mean + i);
    vfloat excess = keep * load(c->tangent_impulse + i) - mean;
    store(c->tangent_mean + i, mean + 0.01F * excess);
    store(c->tangent_impulse + i, mean + 0.95F * excess);
}

INLINE void prepare_kind(pair_kind kind, const body_store *bodies, contact_block *c,
                         const step_params *step) {
    uint16_t moves_a = 0, moves_b = 0;
    c->owned = c->watched = c->arriving = c->far = c->coincident = c->untangling = c->squeezed =
        c->struck = c->bounced = 0;
    EACH_LANE (i, c->used) {
        vpair pair;
        load_pair(&pair, bodies, kind, c->a + i, c->b + i);
        if (!i) fetch_for_opening(c, kind, true);
        vmanifold m = collide(kind, &pair.a, &pair.b);
        vrow a = gather(bodies->matter, c->a + i), b = gather(bodies->matter, c->b + i);
        if (!i) fetch_for_friction(c, true);
        store(c->inverse_mass_a + i, a.x);
        store(c->inverse_mass_b + i, b.x);
        store(c->inverse_inertia_a + i, a.y);
        store(c->inverse_inertia_b + i, b.y);
        store(c->friction + i, a.z * b.z);
        moves_a |= bits_at(less(ZERO, a.x), i);
        moves_b |= bits_at(less(ZERO, b.x), i);

        /* An impulse is no start for a contact that has sprung open. */
        vfloat keep = choose(less(least(m.separation[0], m.separation[1]), NEAR * pair.inner),
                             splat(step->warm_scale), ZERO);
        for (int point = 0; point <= has_two_points(kind); point++)
            store(c->impulse[point] + i, keep * load(c->impulse[point] + i));
        carry_friction(c, i, choose(less(ZERO, normal_load(c, i, kind)), keep, ZERO));
        store(c->normal_total + i, ZERO);
        store(c->tangent_total + i, ZERO);
        store_manifold(c, i, kind, &m, pair.a.center);
        if (!i) {
            fetch_masses(c, true);
            fetch_ahead(c->tangent_mean), fetch_ahead(c->tangled), fetch_ahead(c->bounce_above);
        }
        triage(c, i, kind, &pair, &m, most(a.w, b.w), step);
    }
    c->moves_a = moves_a & c->used;
    c->moves_b = moves_b & c->used;
    c->owned &= c->used;
    c->watched &= c->used;
    c->arriving &= c->used & (uint16_t)~c->owned;
    c->far &= c->used;
    c->coincident &= c->used;
}

static void prepare(const body_store *bodies, contact_block *block, pair_kind kind,
                    const step_params *step){BY_KIND(kind, prepare_kind, bodies, block, step)}

INLINE void finish_kind(pair_kind kind, const body_store *bodies, contact_block *c) {
    uint16_t changed = 0;
    fetch_for_opening(c, kind, true);
    fetch_ahead(c->normal_total), fetch_ahead(c->open), fetch_ahead(c->gap);
    fetch_ahead(c->life), fetch_ahead(c->life_rest), fetch_ahead(c->peak);
    EACH_LANE (i, c->used) {
        vrow a = gather(bodies->shift, c->a + i), b = gather(bodies->shift, c->b + i);
        vfloat gap = load(c->separation[0] + i) + opening(c, i, kind, 0, a, b);
        if (has_two_points(kind))
            gap = least(gap, load(c->separation[1] + i) + opening(c, i, kind, 1, a, b));
        store(c->gap + i, gap);

        /* Kahan's sum: a float alone would stop growing within a day. */
        vfloat total = load(c->normal_total + i), life = load(c->life + i);
        vfloat added = total + load(c->life_rest + i), sum = life + added;
        store(c->life + i, sum);
        store(c->life_rest + i, added - (sum - life));
        store(c->peak + i, most(load(c->peak + i), total));

        vfloat open = load(c->open + i);
        vmask overlaps = less(gap, ZERO);
        vmask may_begin = at_most(open, ZERO) & (overlaps | less(ZERO, total));
        vmask may_end =
            less(ZERO, open) & at_most(ZERO, gap) & at_most(normal_load(c, i, kind), ZERO);
        changed |= bits_at(may_begin | may_end, i);
    }
    c->changed = changed & c->used;
}

static void finish(const body_store *bodies, contact_block *block,
                   pair_kind kind){BY_KIND(kind, finish_kind, bodies, block)}

INLINE void add_to(double *sum, uint32_t i, vfloat value) {
    float terms[LANES];
    store(terms, value);
    for (uint32_t lane = 0; lane < LANES; lane++) sum[i + lane] += terms[lane];
}

/* Each lane has its own sums, so they don't depend on the lane count; and in doubles, so the order
 * of contacts is lost in digits that no record shows. Unused lanes hold zeros. */
static void tally(const contact_block *blocks, uint32_t count, pair_kind kind,
                  contact_sums *restrict to) {
    for (const contact_block *c = blocks; c < blocks + count; c++) {
        fetch_ahead(c), fetch_ahead(c->open), fetch_ahead(c->gap), fetch_ahead(c->friction);
        fetch_ahead(c->normal_x), fetch_ahead(c->normal_y), fetch_ahead(c->normal_total);
        fetch_ahead(c->tangent_arm_a), fetch_ahead(c->tangent_arm_b), fetch_ahead(c->tangent_total);
        fetch_ahead(c->inverse_mass_a), fetch_ahead(c->inverse_mass_b);
        EACH_LANE (i, c->used) {
            vfloat open = load(c->open + i), total = load(c->normal_total + i);
            vfloat overlap = open * most(-load(c->gap + i), ZERO);
            vvec n = {load(c->normal_x + i), load(c->normal_y + i)};
            vfloat drag = load(c->tangent_total + i);
            vmask slides = less(ZERO, total) &
                           at_most(0.999F * load(c->friction + i) * total, magnitude(drag));

            /* The impulse times its distance from each dynamic centre. */
            vfloat reach_a = load(c->tangent_arm_a + i) * total;
            vfloat reach_b = load(c->tangent_arm_b + i) * total;
            if (kind != CIRCLES) {
                vfloat first = load(c->impulse[0] + i), second = load(c->impulse[1] + i);
                vfloat share = second / most(first + second, splat(1e-30F));
                vfloat arm_a = load(c->arm_a[0] + i), arm_b = load(c->arm_b[0] + i);
                reach_a -= (arm_a + share * (load(c->arm_a[1] + i) - arm_a)) * drag;
                reach_b -= (arm_b + share * (load(c->arm_b[1] + i) - arm_b)) * drag;
            }
            vfloat virial = choose(less(ZERO, load(c->inverse_mass_a + i)), reach_a, ZERO) -
                            choose(less(ZERO, load(c->inverse_mass_b + i)), reach_b, ZERO);

            add_to(to->sums[SUM_IMPULSE], i, total);
            add_to(to->sums[SUM_OVERLAP], i, overlap);
            add_to(to->sums[SUM_SLIDING], i, choose(slides, open, ZERO));
            add_to(to->sums[SUM_FABRIC_COSINE], i, open * (n.x * n.x - n.y * n.y));
            add_to(to->sums[SUM_FABRIC_SINE], i, open * 2.0F * n.x * n.y);
            add_to(to->sums[SUM_VIRIAL], i, virial);
            store(to->most_overlap + i, most(load(to->most_overlap + i), overlap));
        }
    }
}
