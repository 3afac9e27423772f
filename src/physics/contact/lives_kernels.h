/* What each contact has done in a step, and the sums over all of them. */
#include "contact_lanes.h"
#include "fetch.h"
#include "lives.h"

INLINE void finish_kind(pair_kind kind, const body_store *bodies, contact_block *c) {
    uint16_t changed = 0;
    fetch_for_opening(c, kind, true);
    fetch_ahead(c->normal_total), fetch_ahead(c->open), fetch_ahead(c->gap);
    fetch_ahead(c->life), fetch_ahead(c->life_rest), fetch_ahead(c->peak);
    EACH_LANE (i, c->used) {
        vshift a = gather_shift(bodies->shift, c->a + i), b = gather_shift(bodies->shift, c->b + i);
        vfloat gap = separation_after(c, i, kind, a, b);
        if (c->easing) gap -= load(c->slack + i);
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
        if (!bits(may_begin | may_end)) continue;
        vfloat inner = least(gather_velocity(bodies->velocity, c->a + i).inner_radius,
                             gather_velocity(bodies->velocity, c->b + i).inner_radius);
        vmask hovers = at_most(total, ZERO) & less(-0.5F * TOUCHING * inner, gap) &
                       less(gap, 0.5F * PARTED * inner);
        changed |= bits_at(but_not(may_begin | may_end, but_not(hovers, lanes_in(c->owned, i))), i);
    }
    c->changed = changed & c->used;
}

static void finish(const body_store *bodies, contact_block *block, pair_kind kind) {
    BY_KIND(kind, finish_kind, bodies, block);
}

INLINE void add_to(double *sum, uint32_t i, vfloat value) {
    float terms[LANES];
    store(terms, value);
    for (uint32_t lane = 0; lane < LANES; lane++) sum[i + lane] += terms[lane];
}

INLINE vmask are_grains(const body_store *bodies, const uint32_t *slots,
                        const float *inverse_mass) {
    unsigned apparatus = 0;
    for (int lane = 0; lane < LANES && bodies->any_traits & APPARATUS; lane++)
        apparatus |= (unsigned)!is_grain(bodies, slots[lane]) << lane;
    return but_not(less(ZERO, load(inverse_mass)), lanes_in(apparatus, 0));
}

/* Each lane has its own sums, so they don't depend on the lane count; and in doubles, so the order
 * of contacts is lost in digits that no record shows. Unused lanes hold zeros. */
static void tally(const body_store *bodies, const contact_block *blocks, uint32_t count,
                  pair_kind kind, contact_sums *restrict to) {
    for (const contact_block *c = blocks; c < blocks + count; c++) {
        fetch_ahead(c), fetch_ahead(c->open), fetch_ahead(c->gap), fetch_ahead(c->friction);
        fetch_ahead(c->normal_x), fetch_ahead(c->normal_y), fetch_ahead(c->normal_total);
        fetch_ahead(c->tangent_arm_a), fetch_ahead(c->tangent_arm_b), fetch_ahead(c->tangent_total);
        fetch_ahead(c->inverse_mass_a), fetch_ahead(c->inverse_mass_b);
        EACH_LANE (i, c->used) {
            vfloat open = load(c->open + i), total = load(c->normal_total + i);
            vfloat overlap = open * most(-load(c->gap + i), ZERO);
            vvec n = load_vec(c->normal_x + i, c->normal_y + i);
            vfloat drag = load(c->tangent_total + i);
            vmask slides = less(ZERO, total) &
                           at_most(0.999F * load(c->friction + i) * total, magnitude(drag));

            vfloat net = bodies->any_traits & COHESIVE ? total - load(c->pull + i) : total;
            /* The impulse times its distance from each dynamic centre. */
            vfloat reach_a = load(c->tangent_arm_a + i) * net;
            vfloat reach_b = load(c->tangent_arm_b + i) * net;
            if (kind != CIRCLES) {
                vfloat first = load(c->impulse[0] + i), second = load(c->impulse[1] + i);
                vfloat share = second / most(first + second, splat(1e-30F));
                vfloat arm_a = load(c->arm_a[0] + i), arm_b = load(c->arm_b[0] + i);
                reach_a -= (arm_a + share * (load(c->arm_a[1] + i) - arm_a)) * drag;
                reach_b -= (arm_b + share * (load(c->arm_b[1] + i) - arm_b)) * drag;
            }
            vmask grain_a = are_grains(bodies, c->a + i, c->inverse_mass_a + i),
                  grain_b = are_grains(bodies, c->b + i, c->inverse_mass_b + i);
            vfloat virial = choose(grain_a, reach_a, ZERO) - choose(grain_b, reach_b, ZERO);
            add_to(to->sums[SUM_IMPULSE], i, total);
            add_to(to->sums[SUM_AMONG_GRAINS], i, choose(grain_a & grain_b, open, ZERO));
            add_to(to->sums[SUM_GRAINS_SLIDING], i, choose(grain_a & grain_b & slides, open, ZERO));
            add_to(to->sums[SUM_OVERLAP], i, overlap);
            add_to(to->sums[SUM_SLIDING], i, choose(slides, open, ZERO));
            add_to(to->sums[SUM_FABRIC_COSINE], i, open * (n.x * n.x - n.y * n.y));
            add_to(to->sums[SUM_FABRIC_SINE], i, open * 2.0F * n.x * n.y);
            add_to(to->sums[SUM_VIRIAL], i, virial);
            store(to->most_overlap + i, most(load(to->most_overlap + i), overlap));
        }
    }
}

static const lives_kernels lives_lanes = {finish, tally};
