/* The impulses of resting contacts. With n the normal from a to b, t the tangent, and r the arm
 * from a body's centre to a point:
 *
 *     C        = the gap at that point, which may not be negative
 *     rate     = (v_b - v_a) · n + ω_b (r_b × n) - ω_a (r_a × n)
 *     Jacobian = (-n, -r_a × n, n, r_b × n)
 *     response = 1 / m_a + 1 / m_b + (r_a × n)² / I_a + (r_b × n)² / I_b
 *
 * The response is the inverse of the effective mass. Friction is the same with t for n, and its
 * impulse stays within the friction coefficient times the normal's. */
#include "joint_blocks_kernels.h"
#include "physics/contact/contact_lanes.h"
#include "physics/contact/fetch.h"
#include "solver.h"

#include <stdatomic.h>

/* Changes both velocities by an impulse on b through both centres. */
INLINE void apply_linear_impulse(const contact_block *c, uint32_t i, vvelocity *a, vvelocity *b,
                                 vvec impulse) {
    vfloat inverse_a = load(c->inverse_mass_a + i), inverse_b = load(c->inverse_mass_b + i);
    a->x -= inverse_a * impulse.x;
    a->y -= inverse_a * impulse.y;

    b->x += inverse_b * impulse.x;
    b->y += inverse_b * impulse.y;
}

/* Likewise, with its moments about the two centres. */
INLINE void apply_impulse(const contact_block *c, uint32_t i, vvelocity *a, vvelocity *b,
                          vvec impulse, vfloat moment_a, vfloat moment_b) {
    apply_linear_impulse(c, i, a, b, impulse);
    a->spin -= load(c->inverse_inertia_a + i) * moment_a;
    b->spin += load(c->inverse_inertia_b + i) * moment_b;
}

/* One point's equation: `response` times the change of impulse should be `want`. */
typedef struct {
    vfloat impulse, response, want;
} vpoint;

typedef struct {
    body_velocity *velocity;
    body_unpushed *unpushed;
    const body_shift *shift; /* NULL if no body has moved yet in this step */
    float rate;              /* substeps in a second */
    softness soft;
    const step_params *step;
    const body_store *bodies;
    bool plain; /* the block has no bounce and no material, and the compiler knows it */
} solver_setup;

/* Some lanes of a block, with what they need from their bodies. */
typedef struct {
    vvelocity a, b;       /* velocities */
    vfloat separation[2]; /* by now; only for PUSH_OUT */
    vmask spared;         /* on its way to a bounce */
    contact_block *block;
    uint32_t first;
} vcontacts;

/* A gap may close within the substep, and no faster. An overlap is pushed out by a soft spring,
 * at a limited speed. */
INLINE void aim_to_push_out(vpoint *point, vfloat separation, vfloat fastest, solver_setup setup) {
    vmask apart = less(ZERO, separation);
    vfloat compliance = choose(apart, ZERO, point->response * setup.soft.compliance);
    point->want -=
        choose(apart, separation * setup.rate, most(separation * setup.soft.rate, -fastest));
    point->want -= compliance * point->impulse;
    point->response += compliance;
}

/* Both points at once, neither pulling. Where they are too close to tell apart, the first keeps
 * its impulse as a guess. */
INLINE void solve_two(const vpoint p[2], vfloat coupling, vfloat change[2]) {
    vfloat product = p[0].response * p[1].response, determinant = product - coupling * coupling;
    /* The divisions don't wait for the velocities. */
    vfloat share = choose(less(1e-3F * product, determinant), 1.0F / determinant, ZERO),
           inverse = 1.0F / product;
    vfloat masses[2] = {p[1].response * inverse, p[0].response * inverse};
    vfloat guess = most((p[1].response * p[0].want - coupling * p[1].want) * share, -p[0].impulse);
    change[1] = most((p[1].want - coupling * guess) * masses[1], -p[1].impulse);
    change[0] = most((p[0].want - coupling * change[1]) * masses[0], -p[0].impulse);
}

/* A material's spring is explicit, which keeps its energy, and its dashpot implicit. Two points
 * share the spring by their depths. */
INLINE vfloat push_of_material(const vcontacts *lanes, vpoint p, int point, int last) {
    vfloat depths[2] = {most(-lanes->separation[0], ZERO), most(-lanes->separation[last], ZERO)};
    vfloat share = depths[point] / most(last ? depths[0] + depths[1] : depths[0], splat(1e-30F)),
           spring =
               share * load(lanes->block->stiffness + lanes->first) * most(depths[0], depths[1]),
           damping = load(lanes->block->damping + lanes->first);
    return most((spring - p.impulse + share * damping * p.want) / (1.0F + damping * p.response),
                -p.impulse);
}

/* The share of its push that a pair in a crowd is let off. A pair that bounces as it is, or is
 * already leaving, gets clear at its own speed, and a push would only cost it energy. */
INLINE vfloat share_let_off(const vcontacts *lanes, vfloat closing) {
    const contact_block *c = lanes->block;
    uint32_t i = lanes->first;
    vmask leaving = lanes_in(c->rebounding, i) & less(closing, -load(c->bounce_above + i));
    vfloat restitution = choose(but_not(lanes->spared | leaving, lanes_in(c->resting, i)),
                                load(c->restitution + i), ZERO);
    return restitution * restitution;
}

INLINE void solve_normal(vcontacts *lanes, pair_kind kind, solver_pass pass, solver_setup setup) {
    contact_block *c = lanes->block;
    uint32_t i = lanes->first;
    vvelocity *a = &lanes->a, *b = &lanes->b;
    int points = has_two_points(kind) ? 2 : 1;
    bool compliant = !setup.plain && c->compliant;
    vpoint p[2];
    vfloat change[2], elastic[2] = {ZERO, ZERO};
    for (int k = 0; k < points; k++)
        p[k] = (vpoint){load(c->impulse[k] + i), response(c, i, kind, k, k),
                        -opening(c, i, kind, k, RATE(*a), RATE(*b))};

    for (int k = 0; compliant && pass == PUSH_OUT && k < points; k++)
        elastic[k] = choose(less(lanes->separation[k], ZERO),
                            push_of_material(lanes, p[k], k, points - 1), -p[k].impulse);

    /* A pair that is on its way to a bounce keeps its speed. Under a load, that must be more than a
     * push could have given it. */
    vmask spared = lanes->spared;
    vfloat closing = most(p[0].want, p[points - 1].want),
           inner = least(a->inner_radius, b->inner_radius),
           fastest = PUSH_RATE * setup.step->tempo * inner,
           give = compliant ? choose(lanes_in(c->compliant, i), DEEP * inner, ZERO) : ZERO;
    /* A material that has bottomed out is rigid, unless it came fast enough for an impact. */
    vmask bottomed[2] = {0};
    for (int k = 0; compliant && k < points; k++)
        bottomed[k] = less(lanes->separation[k], -give) &
                      less(magnitude(p[k].want), CRUSHING * setup.step->tempo * inner);
    if (!setup.plain && c->watched) {
        vfloat slowest =
            load(c->bounce_above + i) + choose(less(ZERO, normal_load(c, i, kind)), fastest, ZERO);
        spared |= but_not(less(slowest, closing), lanes_in(c->rebounding, i));
    }
    for (int k = 0; k < points; k++) {
        if (pass == PUSH_OUT)
            aim_to_push_out(&p[k], compliant ? lanes->separation[k] + give : lanes->separation[k],
                            fastest, setup);
        else
            p[k].want = choose(less(ZERO, p[k].impulse), p[k].want, splat(-1e9F));
        if (!setup.plain && c->watched | c->rebounding)
            p[k].want = choose(spared, least(p[k].want, ZERO), p[k].want);
    }
    /* A first touch is not over-relaxed, or it would bounce. */
    vfloat relaxation = choose(lanes_in(c->resting, i), splat(setup.soft.relaxation), splat(1));
    for (int k = 0; k < points; k++) p[k].want *= relaxation;

    if (points == 2)
        solve_two(p, response(c, i, kind, 0, 1), change);
    else
        change[0] = most(p[0].want / p[0].response, -p[0].impulse);

    if (!setup.plain && c->rebounding) {
        vfloat let_off = share_let_off(lanes, closing);
        for (int k = 0; k < points; k++) change[k] -= let_off * (p[k].impulse + change[k]);
    }
    for (int k = 0; compliant && k < points; k++)
        change[k] = choose(lanes_in(c->compliant, i),
                           choose(bottomed[k], most(elastic[k], change[k]), elastic[k]), change[k]);

    vfloat sum = change[0], moment_a = ZERO, moment_b = ZERO;
    store(c->impulse[0] + i, p[0].impulse + change[0]);
    if (kind != CIRCLES) moment_a = change[0] * load(c->arm_a[0] + i);
    if (points == 2) {
        store(c->impulse[1] + i, p[1].impulse + change[1]);
        sum += change[1];
        moment_a += change[1] * load(c->arm_a[1] + i);
        moment_b = change[0] * load(c->arm_b[0] + i) + change[1] * load(c->arm_b[1] + i);
    }
    vvec normal = load_vec(c->normal_x + i, c->normal_y + i);
    if (kind == CIRCLES)
        apply_linear_impulse(c, i, a, b, times(normal, sum));
    else
        apply_impulse(c, i, a, b, times(normal, sum), moment_a, moment_b);
}

INLINE vvec tangent_of(const contact_block *c, uint32_t i) {
    return left_of(load_vec(c->normal_x + i, c->normal_y + i));
}

INLINE vfloat slip_of(const contact_block *c, uint32_t i, const vvelocity *a, const vvelocity *b,
                      bool plain) {
    vfloat slip = dot(minus(XY(*b), XY(*a)), tangent_of(c, i)) +
                  (b->spin * load(c->tangent_arm_b + i) - a->spin * load(c->tangent_arm_a + i));
    return !plain && c->belted ? choose(lanes_in(c->belted, i), slip + load(c->belt + i), slip)
                               : slip;
}

INLINE void apply_rolling(const contact_block *c, uint32_t i, vvelocity *a, vvelocity *b,
                          vfloat impulse) {
    a->spin =
        choose(lanes_in(c->rolls, i), a->spin - load(c->inverse_inertia_a + i) * impulse, a->spin);
    b->spin =
        choose(lanes_in(c->rolls, i), b->spin + load(c->inverse_inertia_b + i) * impulse, b->spin);
}

/* A torque against their turning on each other, limited as friction is. */
INLINE void solve_rolling(contact_block *c, uint32_t i, pair_kind kind, vvelocity *a,
                          vvelocity *b) {
    vfloat limit = load(c->rolling + i) * normal_load(c, i, kind),
           old = load(c->rolling_impulse + i);
    vfloat response = load(c->inverse_inertia_a + i) + load(c->inverse_inertia_b + i);
    vfloat impulse = choose(lanes_in(c->rolls, i) & less(ZERO, response),
                            clamp(old - (b->spin - a->spin) / response, -limit, limit), ZERO);
    store(c->rolling_impulse + i, impulse);
    apply_rolling(c, i, a, b, impulse - old);
}

INLINE void apply_friction(const contact_block *c, uint32_t i, vvelocity *a, vvelocity *b,
                           vfloat impulse) {
    apply_impulse(c, i, a, b, times(tangent_of(c, i), impulse),
                  impulse * load(c->tangent_arm_a + i), impulse * load(c->tangent_arm_b + i));
}

INLINE void solve_friction(contact_block *c, uint32_t i, pair_kind kind, vvelocity *a, vvelocity *b,
                           bool plain) {
    vfloat limit = load(c->friction + i) * normal_load(c, i, kind),
           old = load(c->tangent_impulse + i);
    vfloat impulse =
        clamp(old - slip_of(c, i, a, b, plain) * load(c->tangent_mass + i), -limit, limit);
    store(c->tangent_impulse + i, impulse);
    apply_friction(c, i, a, b, impulse - old);
}

/* A crowd's bounce, at whichever point would go deeper in this substep. It is made in the substep
 * whose start is nearest to the touch, so it is as often early as late. Only an approach that the
 * bodies came with counts: one that this substep's pushes or gravity made is a load, to be borne.
 * Turning that round too would add energy at every bounce. */
INLINE void rebound(vcontacts *lanes, pair_kind kind, solver_pass pass, solver_setup setup) {
    contact_block *c = lanes->block;
    uint32_t i = lanes->first;
    vvelocity *a = &lanes->a, *b = &lanes->b, old_a = *a, old_b = *b;
    int last = has_two_points(kind);
    vfloat threshold = load(c->bounce_above + i), closing[2];
    for (int k = 0; k <= last; k++) closing[k] = -opening(c, i, kind, k, RATE(*a), RATE(*b));
    vmask open = lanes_in(c->rebounding, i);
    if (pass == RELAX) open &= less(ZERO, normal_load(c, i, kind));
    if (!bits(open & less(threshold, most(closing[0], closing[last])))) return;

    vunpushed own_a = gather_unpushed(setup.unpushed, c->a + i),
              own_b = gather_unpushed(setup.unpushed, c->b + i);
    vfloat depth[2], came_with[2];
    for (int k = 0; k <= last; k++) {
        came_with[k] = least(closing[k], -opening(c, i, kind, k, RATE(own_a), RATE(own_b)));
        depth[k] = choose(less(threshold, came_with[k]),
                          closing[k] * setup.step->h - lanes->separation[k], splat(-ABSENT));
    }
    vmask second = less(depth[0], depth[last]);
    vfloat approach = choose(second, closing[last], closing[0]),
           deepest = most(depth[0], depth[last]);
    vfloat allowed =
        least(0.5F * approach * setup.step->h, TRESPASS * least(a->inner_radius, b->inner_radius));
    lanes->spared = open & less(splat(-0.5F * ABSENT), deepest);
    vmask due = lanes->spared & less(allowed, deepest);
    if (pass == RELAX || !bits(due)) return;
    lanes->spared = but_not(lanes->spared, due);

    vvec normal = load_vec(c->normal_x + i, c->normal_y + i);
    vfloat arm_a =
        kind == CIRCLES ? ZERO : choose(second, load(c->arm_a[last] + i), load(c->arm_a[0] + i));
    vfloat arm_b = last ? choose(second, load(c->arm_b[1] + i), load(c->arm_b[0] + i)) : ZERO;
    vfloat fall = (own_a.gravity_scale - own_b.gravity_scale) * setup.step->h *
                  (normal.x * setup.step->gravity.x + normal.y * setup.step->gravity.y);
    for (int end = 0; end < 2 && setup.bodies->any_traits & FORCED; end++) {
        vvec gained;
        gather_forces(setup.bodies, (end ? c->b : c->a) + i, &gained);
        fall += dot(gained, end ? opposite(normal) : normal);
    }
    vfloat stopping = (choose(second, came_with[last], came_with[0]) - fall) /
                      choose(second, response(c, i, kind, last, last), response(c, i, kind, 0, 0));
    vfloat impulse = choose(due, (1.0F + load(c->restitution + i)) * stopping, ZERO);
    apply_impulse(c, i, a, b, times(normal, impulse), impulse * arm_a, impulse * arm_b);

    vfloat grip = load(c->friction + i) * impulse;
    vfloat drag = clamp(-slip_of(c, i, a, b, false) * load(c->tangent_mass + i), -grip, grip);
    apply_friction(c, i, a, b, drag);
    store(c->normal_total + i, load(c->normal_total + i) + impulse);
    store(c->tangent_total + i, load(c->tangent_total + i) + drag);
    c->rebounded |= bits_at(due, i);
    add_to_unpushed(setup.unpushed, c->a + i, bits(due) & (unsigned)c->moves_a >> i,
                    (vmotion){a->x - old_a.x, a->y - old_a.y, a->spin - old_a.spin});
    add_to_unpushed(setup.unpushed, c->b + i, bits(due) & (unsigned)c->moves_b >> i,
                    (vmotion){b->x - old_b.x, b->y - old_b.y, b->spin - old_b.spin});
}

INLINE void warm_start(const contact_block *c, uint32_t i, pair_kind kind, vvelocity *a,
                       vvelocity *b) {
    vvec normal = load_vec(c->normal_x + i, c->normal_y + i);
    vfloat drag = load(c->tangent_impulse + i);
    vfloat moment_a = drag * load(c->tangent_arm_a + i),
           moment_b = drag * load(c->tangent_arm_b + i);
    if (kind != CIRCLES) moment_a += load(c->impulse[0] + i) * load(c->arm_a[0] + i);
    if (has_two_points(kind)) {
        moment_a += load(c->impulse[1] + i) * load(c->arm_a[1] + i);
        for (int k = 0; k < 2; k++) moment_b += load(c->impulse[k] + i) * load(c->arm_b[k] + i);
    }
    vvec impulse = plus(times(normal, normal_load(c, i, kind)), times(left_of(normal), drag));
    apply_impulse(c, i, a, b, impulse, moment_a, moment_b);
}

INLINE void fetch_for_pass(const contact_block *c, pair_kind kind, solver_pass pass) {
    fetch_for_opening(c, kind, pass == PUSH_OUT);
    fetch_masses(c, kind != CIRCLES || pass != PUSH_OUT);
    if (pass != PUSH_OUT) fetch_for_friction(c, pass == RELAX);
}

INLINE void read_bodies(vcontacts *lanes, pair_kind kind, solver_pass pass, solver_setup setup) {
    const contact_block *c = lanes->block;
    uint32_t i = lanes->first;
    for (int k = 0; pass == PUSH_OUT && k <= has_two_points(kind); k++)
        lanes->separation[k] = load(c->separation[k] + i);
    if (pass == PUSH_OUT && setup.shift) {
        vshift a = gather_shift(setup.shift, c->a + i), b = gather_shift(setup.shift, c->b + i);
        for (int k = 0; k <= has_two_points(kind); k++)
            lanes->separation[k] += opening(c, i, kind, k, DISPLACEMENT(a), DISPLACEMENT(b));
        /* Reading the slots again is faster than the compiler's way of keeping them. */
        atomic_signal_fence(memory_order_seq_cst);
    }
    lanes->a = gather_velocity(setup.velocity, c->a + i);
    lanes->b = gather_velocity(setup.velocity, c->b + i);
}

INLINE void write_bodies(const vcontacts *lanes, solver_setup setup) {
    const contact_block *c = lanes->block;
    uint32_t i = lanes->first;
    scatter_velocity(setup.velocity, c->a + i, lanes->a, (unsigned)c->moves_a >> i);
    scatter_velocity(setup.velocity, c->b + i, lanes->b, (unsigned)c->moves_b >> i);
}

INLINE void solve_lanes(vcontacts *lanes, pair_kind kind, solver_pass pass, solver_setup setup) {
    contact_block *c = lanes->block;
    uint32_t i = lanes->first;
    if (pass != WARM_START && !setup.plain && c->rebounding >> i & ALL_LANES)
        rebound(lanes, kind, pass, setup);

    if (pass == WARM_START)
        warm_start(c, i, kind, &lanes->a, &lanes->b);
    else
        solve_normal(lanes, kind, pass, setup);
    if (pass == WARM_START && c->rolls)
        apply_rolling(c, i, &lanes->a, &lanes->b, load(c->rolling_impulse + i));
    if (pass != RELAX) return;
    if (!setup.plain && c->rolls) solve_rolling(c, i, kind, &lanes->a, &lanes->b);
    solve_friction(c, i, kind, &lanes->a, &lanes->b, setup.plain);
    store(c->normal_total + i, load(c->normal_total + i) + normal_load(c, i, kind));
    store(c->tangent_total + i, load(c->tangent_total + i) + load(c->tangent_impulse + i));
}

INLINE void solve_block(pair_kind kind, solver_pass pass, contact_block *c, bool more,
                        solver_setup setup) {
    EACH_LANE (i, c->used) {
        vcontacts lanes = {.block = c, .first = i};
        if (!i && more && pass == PUSH_OUT) fetch_bodies(setup.shift, c);
        read_bodies(&lanes, kind, pass, setup);
        if (!i && more) fetch_bodies(setup.velocity, c);
        solve_lanes(&lanes, kind, pass, setup);
        if (!i && more) fetch_for_pass(c, kind, pass);
        write_bodies(&lanes, setup);
    }
}

INLINE void solve_blocks(pair_kind kind, solver_pass pass, contact_block *blocks, uint32_t count,
                         solver_setup setup) {
    solver_setup plain = setup;
    plain.plain = true;
    for (contact_block *c = blocks; c < blocks + count; c++) {
        if ((c->owned | c->direct) == c->used) continue;
        if (pass == WARM_START || c->watched | c->rebounding | c->compliant | c->belted | c->rolls)
            solve_block(kind, pass, c, count > 4, setup);
        else
            solve_block(kind, pass, c, count > 4, plain);
    }
}

INLINE void solve_groups_in(solver_pass pass, const constraint_solver *solver, range groups,
                            int part, int parts) {
    const body_store *bodies = solver->bodies;
    const step_params *step = solver->step;
    solver_setup setup = {bodies->velocity,
                          bodies->unpushed,
                          step->elapsed > step->h ? bodies->shift : NULL,
                          1 / step->h,
                          color_of(groups.begin) > SERIAL_COLOR ? step->fixed_contact
                                                                : step->contact,
                          step,
                          bodies};
    EACH_GROUP (group, solver->contacts, groups.begin, groups.end) {
        const contact_group *g = &solver->contacts->groups[group];
        range share = share_of(g->blocks.count, part, parts);
        contact_block *blocks = g->blocks.items + share.begin;
        if (kind_of(group) == CIRCLES)
            solve_blocks(CIRCLES, pass, blocks, share.end - share.begin, setup);
        else if (has_two_points(kind_of(group)))
            solve_blocks(BOXES, pass, blocks, share.end - share.begin, setup);
        else
            solve_blocks(BOX_CIRCLE, pass, blocks, share.end - share.begin, setup);
    }
}

static void solve(const constraint_solver *solver, solver_pass pass, range groups, int part,
                  int parts) {
    if (pass == WARM_START) solve_groups_in(WARM_START, solver, groups, part, parts);
    if (pass == PUSH_OUT) solve_groups_in(PUSH_OUT, solver, groups, part, parts);
    if (pass == RELAX) solve_groups_in(RELAX, solver, groups, part, parts);
}

static const solver_kernels solver_lanes = {solve, solve_joints};
