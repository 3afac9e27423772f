/* The impulses of resting contacts. */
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

/* The change of speed at point p from a unit impulse at point q. */
INLINE vfloat response(const contact_block *c, uint32_t i, pair_kind kind, int p, int q) {
    vfloat sum = load(c->inverse_mass_a + i) + load(c->inverse_mass_b + i);
    if (kind == CIRCLES) return sum;
    sum += load(c->inverse_inertia_a + i) * load(c->arm_a[p] + i) * load(c->arm_a[q] + i);
    if (!has_two_points(kind)) return sum;
    return sum + load(c->inverse_inertia_b + i) * load(c->arm_b[p] + i) * load(c->arm_b[q] + i);
}

/* One point's equation: `response` times the change of impulse should be `want`. */
typedef struct {
    vfloat impulse, response, want;
} vpoint;

typedef struct {
    body_velocity *velocity;
    const body_shift *shift; /* NULL if no body has moved yet in this step */
    float rate;              /* substeps in a second */
    softness soft;
} solver_setup;

/* Some lanes of a block, with what they need from their bodies. */
typedef struct {
    vvelocity a, b;       /* velocities */
    vfloat separation[2]; /* by now; only for PUSH_OUT */
    contact_block *block;
    uint32_t first;
} vcontacts;

/* A gap may close within the substep, and no faster. An overlap is pushed out by a soft spring,
 * at a limited speed. */
INLINE void aim_to_push_out(vpoint *point, vfloat separation, vfloat inner, solver_setup setup) {
    vmask apart = less(ZERO, separation);
    vfloat give = choose(apart, ZERO, point->response * setup.soft.give);
    point->want -= choose(apart, separation * setup.rate,
                          most(separation * setup.soft.rate, -push_speed(inner)));
    point->want -= give * point->impulse;
    point->response += give;
}

/* Both points at once, neither pulling. Where they are too close to tell apart, the first keeps
 * its impulse as a guess. */
INLINE void solve_two(const vpoint p[2], vfloat coupling, vfloat change[2]) {
    vfloat product = p[0].response * p[1].response, determinant = product - coupling * coupling;
    vfloat together = (p[1].response * p[0].want - coupling * p[1].want) / determinant;
    vfloat guess = most(choose(less(1e-3F * product, determinant), together, ZERO), -p[0].impulse);
    change[1] = most((p[1].want - coupling * guess) / p[1].response, -p[1].impulse);
    change[0] = most((p[0].want - coupling * change[1]) / p[0].response, -p[0].impulse);
}

INLINE void solve_normal(vcontacts *lanes, pair_kind kind, solver_pass pass, solver_setup setup) {
    contact_block *c = lanes->block;
    uint32_t i = lanes->first;
    vvelocity *a = &lanes->a, *b = &lanes->b;
    int points = has_two_points(kind) ? 2 : 1;
    vpoint p[2];
    vfloat change[2];
    for (int k = 0; k < points; k++)
        p[k] = (vpoint){load(c->impulse[k] + i), response(c, i, kind, k, k),
                        -opening(c, i, kind, k, RATE(*a), RATE(*b))};

    if (pass == PUSH_OUT) {
        vfloat approach = points == 2 ? most(p[0].want, p[1].want) : p[0].want;
        for (int k = 0; k < points; k++)
            aim_to_push_out(&p[k], lanes->separation[k], least(a->inner_radius, b->inner_radius),
                            setup);
        if (c->watched) {
            vmask bounces =
                less(load(c->bounce_above + i), approach) & at_most(normal_load(c, i, kind), ZERO);
            for (int k = 0; k < points; k++) p[k].want = choose(bounces, ZERO, p[k].want);
        }
    } else {
        /* A point with no load may yet be on its way to a bounce: leave its speed alone. */
        for (int k = 0; k < points; k++)
            p[k].want = choose(less(ZERO, p[k].impulse), p[k].want, splat(-1e9F));
    }

    if (points == 2)
        solve_two(p, response(c, i, kind, 0, 1), change);
    else
        change[0] = most(p[0].want / p[0].response, -p[0].impulse);

    vfloat sum = change[0], moment_a = ZERO, moment_b = ZERO;
    store(c->impulse[0] + i, p[0].impulse + change[0]);
    if (kind != CIRCLES) moment_a = change[0] * load(c->arm_a[0] + i);
    if (points == 2) {
        store(c->impulse[1] + i, p[1].impulse + change[1]);
        sum += change[1];
        moment_a += change[1] * load(c->arm_a[1] + i);
        moment_b = change[0] * load(c->arm_b[0] + i) + change[1] * load(c->arm_b[1] + i);
    }
    vvec normal = {load(c->normal_x + i), load(c->normal_y + i)};
    if (kind == CIRCLES)
        apply_linear_impulse(c, i, a, b, times(normal, sum));
    else
        apply_impulse(c, i, a, b, times(normal, sum), moment_a, moment_b);
}

INLINE void solve_friction(contact_block *c, uint32_t i, pair_kind kind, vvelocity *a,
                           vvelocity *b) {
    vvec tangent = left_of((vvec){load(c->normal_x + i), load(c->normal_y + i)});
    vfloat arm_a = load(c->tangent_arm_a + i), arm_b = load(c->tangent_arm_b + i);
    vfloat slip = dot(minus(XY(*b), XY(*a)), tangent) + (b->spin * arm_b - a->spin * arm_a);
    vfloat limit = load(c->friction + i) * normal_load(c, i, kind);
    vfloat old = load(c->tangent_impulse + i);
    vfloat impulse = clamp(old - slip * load(c->tangent_mass + i), -limit, limit);
    store(c->tangent_impulse + i, impulse);
    vfloat change = impulse - old;
    apply_impulse(c, i, a, b, times(tangent, change), change * arm_a, change * arm_b);
}

INLINE void warm_start(const contact_block *c, uint32_t i, pair_kind kind, vvelocity *a,
                       vvelocity *b) {
    vvec normal = {load(c->normal_x + i), load(c->normal_y + i)};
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

/* Relaxing can't undo all of a push that passes through a heap of bodies, and the rest would add
 * up to an explosion. So a tangled pair loses its parting speed, up to what a push could give. */
INLINE void untangle(const contact_block *c, uint32_t i, vvelocity *a, vvelocity *b) {
    vvec normal = {load(c->normal_x + i), load(c->normal_y + i)};
    vfloat parting = clamp(opening(c, i, CIRCLES, 0, RATE(*a), RATE(*b)), ZERO,
                           2.0F * push_speed(least(a->inner_radius, b->inner_radius)));
    vfloat impulse = -load(c->tangled + i) * parting / response(c, i, CIRCLES, 0, 0);
    apply_linear_impulse(c, i, a, b, times(normal, impulse));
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
    if (pass == WARM_START)
        warm_start(c, i, kind, &lanes->a, &lanes->b);
    else if (pass == UNTANGLE)
        untangle(c, i, &lanes->a, &lanes->b);
    else
        solve_normal(lanes, kind, pass, setup);
    if (pass != RELAX) return;
    solve_friction(c, i, kind, &lanes->a, &lanes->b);
    store(c->normal_total + i, load(c->normal_total + i) + normal_load(c, i, kind));
    store(c->tangent_total + i, load(c->tangent_total + i) + load(c->tangent_impulse + i));
}

/* The next lanes are read before the last are written, which gives the processor work while it
 * waits for their arithmetic. One lane is written at once, since CROWDED contacts share bodies. */
INLINE void solve_blocks(pair_kind kind, solver_pass pass, contact_block *blocks, uint32_t count,
                         solver_setup setup) {
    vcontacts unwritten = {0};
    for (contact_block *c = blocks; c < blocks + count; c++) {
        if (pass == UNTANGLE ? !c->untangling : c->owned == c->used) continue;
        EACH_LANE (i, c->used) {
            vcontacts lanes = {.block = c, .first = i};
            if (!i && pass == PUSH_OUT) fetch_bodies(setup.shift, c);
            read_bodies(&lanes, kind, pass, setup);
            if (!i) fetch_bodies(setup.velocity, c);
            if (unwritten.block) write_bodies(&unwritten, setup);
            if (!i) fetch_for_pass(c, kind, pass);
            solve_lanes(&lanes, kind, pass, setup);
            if (LANES == 1)
                write_bodies(&lanes, setup);
            else
                unwritten = lanes;
        }
    }
    if (unwritten.block) write_bodies(&unwritten, setup);
}

INLINE void solve_kind(pair_kind kind, solver_pass pass, contact_block *blocks, uint32_t count,
                       solver_setup setup) {
    switch (pass) {
    case WARM_START: solve_blocks(kind, WARM_START, blocks, count, setup); break;
    case PUSH_OUT: solve_blocks(kind, PUSH_OUT, blocks, count, setup); break;
    case UNTANGLE: solve_blocks(kind, UNTANGLE, blocks, count, setup); break;
    case RELAX: solve_blocks(kind, RELAX, blocks, count, setup); break;
    }
}

static void solve(body_store *bodies, contact_block *blocks, uint32_t count, pair_kind kind,
                  solver_pass pass, const step_params *step, softness soft) {
    solver_setup setup = {bodies->velocity, step->elapsed > step->h ? bodies->shift : NULL,
                          1 / step->h, soft};
    if (kind == CIRCLES)
        solve_kind(CIRCLES, pass, blocks, count, setup);
    else if (has_two_points(kind))
        solve_kind(BOXES, pass, blocks, count, setup);
    else
        solve_kind(BOX_CIRCLE, pass, blocks, count, setup);
}

static const solver_kernels solver_lanes = {solve, solve_joints};
