/* The impulses of joints, by iteration. The constraints and their rates are those of
 * direct/joint_rows.c. A point's response is the 2 × 2 matrix
 *
 *     (1 / m_a + 1 / m_b) 1 + r_a⊥ r_a⊥ᵀ / I_a + r_b⊥ r_b⊥ᵀ / I_b
 *
 * and a rod's is that along the rod. A spring acts along it too, with the impulse
 * -h (stiffness × stretch + damping × rate). A weld is a hinge with both limits at zero. Arms are
 * turned with the bodies in every substep, which is what keeps a pendulum's energy. */
#include "joint_blocks.h"

typedef struct {
    vvelocity a, b; /* velocities */
    vvec arm_a, arm_b;
    vvec error; /* from a's anchor to b's */
    vvec curve; /* what turning adds to its mean rate of change in a substep */
    vfloat angle;
    vfloat inverse_mass_a, inverse_mass_b, inverse_inertia_a, inverse_inertia_b;
} vjoint;

INLINE void pull(vjoint *j, vvec impulse) {
    j->a.x -= j->inverse_mass_a * impulse.x;
    j->a.y -= j->inverse_mass_a * impulse.y;
    vfloat moment_a = cross(j->arm_a, impulse), moment_b = cross(j->arm_b, impulse);
    j->a.spin -= j->inverse_inertia_a * moment_a;
    j->b.x += j->inverse_mass_b * impulse.x;
    j->b.y += j->inverse_mass_b * impulse.y;
    j->b.spin += j->inverse_inertia_b * moment_b;
}

INLINE void twist(vjoint *j, vfloat impulse) {
    j->a.spin -= j->inverse_inertia_a * impulse;
    j->b.spin += j->inverse_inertia_b * impulse;
}

INLINE vvec anchor_velocity(const vjoint *j) {
    return minus(plus(XY(j->b), times(left_of(j->arm_b), j->b.spin)),
                 plus(XY(j->a), times(left_of(j->arm_a), j->a.spin)));
}

/* Stores a new impulse, and returns how much it changed by. */
INLINE vfloat update(float *impulse, vfloat value) {
    vfloat change = value - load(impulse);
    store(impulse, value);
    return change;
}

INLINE void weigh_point(joint_block *c, uint32_t i, vvec ra, vvec rb) {
    vfloat mass = 1.0F / (load(c->inverse_mass_a + i) + load(c->inverse_mass_b + i));
    vfloat ia = load(c->inverse_inertia_a + i) * mass, ib = load(c->inverse_inertia_b + i) * mass;
    vfloat xx = 1.0F + ia * ra.y * ra.y + ib * rb.y * rb.y;
    vfloat yy = 1.0F + ia * ra.x * ra.x + ib * rb.x * rb.x, turn = cross(ra, rb);
    /* Over the determinant, in a form that can't cancel. */
    vfloat scale = load(c->is_point + i) * mass / (xx + yy - 1.0F + ia * ib * turn * turn);
    store(c->now.mass_xx + i, scale * yy);
    store(c->now.mass_xy + i, scale * (ia * ra.x * ra.y + ib * rb.x * rb.y));
    store(c->now.mass_yy + i, scale * xx);
}

/* The impulse that would give the anchor of a hinge or weld a velocity. */
INLINE vvec point_impulse(const joint_block *c, uint32_t i, vvec velocity) {
    return (vvec){dot(load_vec(c->now.mass_xx + i, c->now.mass_xy + i), velocity),
                  dot(load_vec(c->now.mass_xy + i, c->now.mass_yy + i), velocity)};
}

/* Turning about the anchor: each unit of twist brings the pull that keeps the anchor together. */
typedef struct {
    vvec pull;
    vfloat response, inertia;
    vfloat spin, twist; /* of b on a, and the impulse so far */
} vpivot;

INLINE void turn_about(vpivot *pivot, vfloat impulse) {
    pivot->spin += pivot->response * impulse;
    pivot->twist += impulse;
}

/* Keeps `room`, the angle left before a limit, from going negative. */
INLINE void solve_limit(vpivot *pivot, float *impulse, float sign, vfloat room,
                        vfloat least_impulse, softness soft, float h) {
    vmask clear = less(ZERO, room) & at_most(ZERO, least_impulse);
    vfloat bias = room * choose(clear, splat(1 / h), splat(soft.rate));
    vfloat kept = choose(clear, splat(1), splat(1 / (1 + soft.compliance)));
    vfloat wanted =
        kept * (load(impulse) - pivot->inertia * bias) - sign * kept * pivot->inertia * pivot->spin;
    turn_about(pivot, sign * update(impulse, most(wanted, least_impulse)));
}

/* Twists the bodies, and returns the pull that is to go with that. `first` is a pull that they are
 * yet to be given. `hold` is 1, or 0 for a pin that is breaking and can pull no more. */
INLINE vvec solve_angle(vjoint *j, joint_block *c, uint32_t i, vvec first, vfloat hold,
                        softness soft, float h) {
    vvec swing =
        left_of(plus(times(j->arm_a, j->inverse_inertia_a), times(j->arm_b, j->inverse_inertia_b)));
    vfloat free = j->inverse_inertia_a + j->inverse_inertia_b;
    vpivot pivot = {times(point_impulse(c, i, swing), hold * (-1 / (1 + soft.compliance))),
                    .spin = j->b.spin - j->a.spin + dot(swing, first)};
    pivot.response = most(free + dot(pivot.pull, swing), 1e-5F * free);
    pivot.inertia = choose(less(ZERO, free), 1.0F / pivot.response, ZERO);

    /* A motor drives no farther than a stop. */
    vfloat below = j->angle - load(c->lower + i), above = load(c->upper + i) - j->angle;
    vfloat speed =
        clamp(load(c->motor_speed + i), most(below, ZERO) * (-1 / h), most(above, ZERO) * (1 / h));
    vfloat limit = load(c->motor_limit + i);
    float *motor = c->impulse[MOTOR] + i;
    turn_about(&pivot, update(motor, clamp(load(motor) + pivot.inertia * (speed - pivot.spin),
                                           -limit, limit)));
    solve_limit(&pivot, c->impulse[LOWER] + i, 1, below, load(c->pull_limit + i), soft, h);
    solve_limit(&pivot, c->impulse[UPPER] + i, -1, above, ZERO, soft, h);
    twist(j, pivot.twist);
    return times(pivot.pull, pivot.twist);
}

INLINE void solve_point(vjoint *j, joint_block *c, uint32_t i, softness soft, float h) {
    vvec rigid = point_impulse(
        c, i, plus(anchor_velocity(j), plus(j->curve, times(j->error, splat(soft.rate)))));
    float *x = c->impulse[POINT_X] + i, *y = c->impulse[POINT_Y] + i;
    vvec old = load_vec(x, y), change = times(plus(rigid, times(old, splat(soft.compliance))),
                                              splat(-soft.relaxation / (1 + soft.compliance)));
    vfloat hold = splat(1);
    if (c->any_breakable) {
        vvec whole = plus(old, change);
        vfloat share = load(c->strength + i) / most(length_of(whole), splat(1e-18F));
        change = choose_vec(less(share, splat(1)), minus(times(whole, share), old), change);
        hold = choose(less(share, splat(1)), ZERO, hold);
    }
    if (c->any_angle) change = plus(change, solve_angle(j, c, i, change, hold, soft, h));
    store_vec(x, y, plus(old, change));
    pull(j, change);
}

/* A pull T on an arm r resists turning like a spring of T r, and a link has two. Where that is too
 * stiff for the substep, the joint's bending is damped, as in direct/joint_rows.c, or a taut chain
 * would whip. */
INLINE void steady_bend(vjoint *j, joint_block *c, uint32_t i, float h) {
    vvec force = load_vec(c->impulse[POINT_X] + i, c->impulse[POINT_Y] + i);
    vfloat shake = 2 * h *
                   (dot(force, j->arm_b) * j->inverse_inertia_b -
                    dot(force, j->arm_a) * j->inverse_inertia_a),
           excess = most(shake - (float)MOST_CURVED_TURN, ZERO);
    if (!bits(less(ZERO, excess))) return;
    vfloat impulse = (j->a.spin - j->b.spin) * excess * excess /
                     most((1.0F + excess * excess) * (j->inverse_inertia_a + j->inverse_inertia_b),
                          splat(1e-30F));
    store(c->now.steadying + i, load(c->now.steadying + i) + impulse);
    twist(j, impulse);
}

/* A spring is integrated explicitly, which keeps its amplitude, unless it is too stiff for the
 * substep. Then it has the damping that makes it implicit. */
INLINE void solve_axis(vjoint *j, joint_block *c, uint32_t i, vvec axis, vfloat distance,
                       solver_pass pass, softness soft, float h) {
    vfloat arm_a = cross(j->arm_a, axis), arm_b = cross(j->arm_b, axis);
    vfloat inverse_effective_mass = j->inverse_mass_a + j->inverse_mass_b +
                                    j->inverse_inertia_a * arm_a * arm_a +
                                    j->inverse_inertia_b * arm_b * arm_b;
    vfloat speed = dot(anchor_velocity(j), axis), stretch = distance - load(c->length + i);
    vfloat old = load(c->impulse[AXIAL] + i), stiffness = load(c->stiffness + i);
    vfloat sideways = cross(axis, anchor_velocity(j));
    vfloat curve = pass == RELAX ? ZERO
                                 : dot(j->curve, axis) + least(0.5F * h * sideways * sideways /
                                                                   most(distance, splat(1e-6F)),
                                                               0.25F * magnitude(sideways));
    vfloat rod = (old - (speed + curve + soft.rate * stretch) / inverse_effective_mass) /
                 (1 + soft.compliance);

    vfloat drag = h * load(c->damping + i);
    vfloat spring = old - (old + h * stiffness * stretch + drag * speed) /
                              (1.0F + drag * inverse_effective_mass);
    vfloat impulse = choose(less(ZERO, load(c->is_rod + i)), rod, pass == RELAX ? old : spring);
    if (c->any_breakable) impulse = clamp(impulse, -load(c->strength + i), load(c->strength + i));
    pull(j, times(axis, update(c->impulse[AXIAL] + i, impulse)));
}

INLINE void begin_joint(const body_store *bodies, joint_block *c, uint32_t i, float warm_scale) {
    vplace a = gather_place(bodies->place, c->a + i), b = gather_place(bodies->place, c->b + i);
    vvec offset = plus(minus(XY(b), XY(a)), load_vec(c->beyond_x + i, c->beyond_y + i)),
         rest = plus((vvec){b.rest_x - a.rest_x, b.rest_y - a.rest_y},
                     load_vec(c->beyond_rest_x + i, c->beyond_rest_y + i));
    store_vec(c->start.offset_x + i, c->start.offset_y + i, plus(offset, rest));
    vform form_a = gather_form(bodies->form, c->a + i),
          form_b = gather_form(bodies->form, c->b + i);
    store_vec(c->start.arm_a_x + i, c->start.arm_a_y + i,
              rotate(ROTATION(form_a), load_vec(c->anchor_a_x + i, c->anchor_a_y + i)));
    store_vec(c->start.arm_b_x + i, c->start.arm_b_y + i,
              rotate(ROTATION(form_b), load_vec(c->anchor_b_x + i, c->anchor_b_y + i)));
    for (int k = 0; k < JOINT_IMPULSES; k++)
        store(c->impulse[k] + i, load(c->impulse[k] + i) * warm_scale);
    float *sums[] = {c->total_x, c->total_y, c->total_turn, c->given_x,
                     c->given_y, c->given_a, c->given_b};
    for (size_t k = 0; k < sizeof sums / sizeof *sums; k++) store(sums[k] + i, ZERO);
}

/* After the bodies have `moved`, or at the step's start. The passes until they move again share it.
 */
INLINE void place_joint(const body_store *bodies, joint_block *c, uint32_t i, bool moved) {
    vshift a = gather_shift(bodies->shift, c->a + i), b = gather_shift(bodies->shift, c->b + i);
    vvec arm_a = load_vec(c->start.arm_a_x + i, c->start.arm_a_y + i),
         arm_b = load_vec(c->start.arm_b_x + i, c->start.arm_b_y + i);
    if (moved)
        arm_a = rotate(rotation_of(a.turn), arm_a), arm_b = rotate(rotation_of(b.turn), arm_b);
    else
        store(c->start.angle + i,
              wrap_angle(b.start_angle - a.start_angle - load(c->reference_angle + i)) +
                  load(c->whole_turns + i));
    vvec apart =
        plus(plus(load_vec(c->start.offset_x + i, c->start.offset_y + i), minus(arm_b, arm_a)),
             minus(XY(b), XY(a)));
    /* A pin's force acts at one point, nearer the heavier end, so its give turns nothing. */
    vfloat pinned = load(c->is_point + i), inverse_a = load(c->inverse_mass_a + i),
           share =
               pinned * inverse_a / most(inverse_a + load(c->inverse_mass_b + i), splat(1e-30F));
    arm_a = plus(arm_a, times(apart, share));
    arm_b = minus(arm_b, times(apart, pinned - share));
    store_vec(c->now.arm_a_x + i, c->now.arm_a_y + i, arm_a);
    store_vec(c->now.arm_b_x + i, c->now.arm_b_y + i, arm_b);
    store_vec(c->now.apart_x + i, c->now.apart_y + i, apart);
    if (c->any_point) weigh_point(c, i, arm_a, arm_b);
    if (c->any_angle) store(c->now.angle + i, load(c->start.angle + i) + (b.turn - a.turn));
}

INLINE vjoint load_joint(const body_store *bodies, const joint_block *c, uint32_t i) {
    return (vjoint){.a = gather_velocity(bodies->velocity, c->a + i),
                    .b = gather_velocity(bodies->velocity, c->b + i),
                    .arm_a = load_vec(c->now.arm_a_x + i, c->now.arm_a_y + i),
                    .arm_b = load_vec(c->now.arm_b_x + i, c->now.arm_b_y + i),
                    .error = load_vec(c->now.apart_x + i, c->now.apart_y + i),
                    .angle = c->any_angle ? load(c->now.angle + i) : ZERO,
                    .inverse_mass_a = load(c->inverse_mass_a + i),
                    .inverse_mass_b = load(c->inverse_mass_b + i),
                    .inverse_inertia_a = load(c->inverse_inertia_a + i),
                    .inverse_inertia_b = load(c->inverse_inertia_b + i)};
}

INLINE vvec force_of(const joint_block *c, uint32_t i, vvec axis) {
    vvec point = load_vec(c->impulse[POINT_X] + i, c->impulse[POINT_Y] + i);
    return c->any_axis ? plus(point, times(axis, load(c->impulse[AXIAL] + i))) : point;
}

INLINE vfloat torque_of(const joint_block *c, uint32_t i) {
    if (!c->any_angle) return ZERO;
    return load(c->impulse[MOTOR] + i) + load(c->impulse[LOWER] + i) - load(c->impulse[UPPER] + i);
}

/* The bodies repeat what they were given in the last substep, with the joint as it then lay. This
 * makes up the difference; in a step's first substep that is all of it. */
INLINE void rebase_joint(vjoint *j, joint_block *c, uint32_t i, vvec axis) {
    vvec force = force_of(c, i, axis);
    vfloat torque = torque_of(c, i);
    vvec linear = minus(force, load_vec(c->given_x + i, c->given_y + i));
    j->a.x -= j->inverse_mass_a * linear.x, j->a.y -= j->inverse_mass_a * linear.y;
    j->b.x += j->inverse_mass_b * linear.x, j->b.y += j->inverse_mass_b * linear.y;
    j->a.spin -= j->inverse_inertia_a * (cross(j->arm_a, force) + torque - load(c->given_a + i));
    j->b.spin += j->inverse_inertia_b * (cross(j->arm_b, force) + torque - load(c->given_b + i));
}

/* What the bodies have been given, as the joint now lies: all of it, or else `more`. */
INLINE void note_given(const vjoint *j, joint_block *c, uint32_t i, vvec force, vfloat torque,
                       bool more) {
    float *given[] = {c->given_x + i, c->given_y + i, c->given_a + i, c->given_b + i};
    vfloat now[] = {force.x, force.y, cross(j->arm_a, force) + torque,
                    cross(j->arm_b, force) + torque};
    for (int k = 0; k < 4; k++) store(given[k], more ? load(given[k]) + now[k] : now[k]);
}

INLINE void solve_joints_in(solver_pass pass, body_store *bodies, joint_block *blocks,
                            uint32_t count, push_round round, softness soft,
                            const step_params *step) {
    if (pass != PUSH_OUT) soft = (softness){0, 0, 1};
    if (round == LAST_ROUND) soft.relaxation = 1; /* so that a lone joint is solved exactly */
    for (joint_block *c = blocks; c < blocks + count; c++) {
        EACH_LANE (i, c->used) {
            if (pass == WARM_START) begin_joint(bodies, c, i, step->warm_scale);
            if (pass != PUSH_OUT) place_joint(bodies, c, i, pass == RELAX);
            vjoint j = load_joint(bodies, c, i);
            if (pass == PUSH_OUT && round != MIDDLE_ROUND)
                store_vec(c->now.curve_x + i, c->now.curve_y + i,
                          minus(centripetal_bias(j.arm_b, j.b.spin, step->h),
                                centripetal_bias(j.arm_a, j.a.spin, step->h)));
            if (pass == PUSH_OUT) j.curve = load_vec(c->now.curve_x + i, c->now.curve_y + i);
            vfloat distance = ZERO;
            vvec axis = {splat(1), ZERO};
            if (c->any_axis) axis = direction_of(j.error, axis, &distance);
            if (round == FIRST_ROUND) rebase_joint(&j, c, i, axis);
            if (round == FIRST_ROUND) store(c->now.steadying + i, ZERO);
            if (round == MIDDLE_ROUND) steady_bend(&j, c, i, step->h);
            vvec force = pass == RELAX ? force_of(c, i, axis) : (vvec){ZERO, ZERO};
            vfloat torque = pass == RELAX ? torque_of(c, i) : -load(c->now.steadying + i);
            if (pass != WARM_START) {
                if (c->any_point) solve_point(&j, c, i, soft, step->h);
                if (c->any_axis) solve_axis(&j, c, i, axis, distance, pass, soft, step->h);
            }
            if (pass != PUSH_OUT || round == LAST_ROUND)
                note_given(&j, c, i, minus(force_of(c, i, axis), force), torque_of(c, i) - torque,
                           pass == RELAX);
            if (pass == RELAX) {
                store(c->total_x + i, load(c->total_x + i) + load(c->given_x + i));
                store(c->total_y + i, load(c->total_y + i) + load(c->given_y + i));
                store(c->total_turn + i, load(c->total_turn + i) + torque_of(c, i));
            }
            scatter_velocity(bodies->velocity, c->a + i, j.a, (unsigned)c->moves_a >> i);
            scatter_velocity(bodies->velocity, c->b + i, j.b, (unsigned)c->moves_b >> i);
        }
    }
}

static void solve_joints(body_store *bodies, joint_block *blocks, uint32_t count, solver_pass pass,
                         push_round round, softness soft, const step_params *step) {
    if (pass == WARM_START)
        solve_joints_in(WARM_START, bodies, blocks, count, FIRST_ROUND, soft, step);
    else if (pass == RELAX)
        solve_joints_in(RELAX, bodies, blocks, count, LAST_ROUND, soft, step);
    else if (round == FIRST_ROUND)
        solve_joints_in(PUSH_OUT, bodies, blocks, count, FIRST_ROUND, soft, step);
    else if (round == MIDDLE_ROUND)
        solve_joints_in(PUSH_OUT, bodies, blocks, count, MIDDLE_ROUND, soft, step);
    else
        solve_joints_in(PUSH_OUT, bodies, blocks, count, LAST_ROUND, soft, step);
}
