#include "joint_rows.h"

#include "physics/body/body_lanes.h"

static double impulse_in(const direct_joint *joint) {
    double squares = 0;
    for (uint32_t i = 0; i < joint->row_count; i++)
        if (!joint->meaning[i].angular && joint->meaning[i].role != STEADIES)
            squares += joint->rows[i].impulse * joint->rows[i].impulse;
    return sqrt(squares);
}

/* A weld's record keeps its moment about the anchor. */
static double moment_of_move(const direct_joint *joint) {
    return cross_of(joint->moved, (jo_point){joint->rows[0].impulse, joint->rows[1].impulse});
}

void jo_begin_joint_rows(direct_joint *joint, const row_context *context) {
    joint_frame frame = jo_joint_frame(context->bodies, joint->record);
    const jo_joint_def *def = &joint->record->def;
    bool reels = def->type == JO_ROD || def->type == JO_ROPE;
    joint->length = def->length - (reels ? joint->record->impulse[REELED] : 0);
    joint->record->ringing = 0;
    joint->start = frame.center_a;
    joint->offset = frame.offset;
    joint->start_arm[0] = frame.arm_a;
    joint->start_arm[1] = frame.arm_b;
    joint->start_angle = jo_joint_angle(context->bodies, joint->record);
    joint->pull = joint->record->impulse[AXIAL] * context->step->warm_scale;
    jo_list_equations(joint, context);
    if (def->type == JO_WELD) {
        jo_move_weld(joint, context->bodies);
        joint->rows[WELD_ANGLE].impulse -= moment_of_move(joint);
    }
    joint->borne = impulse_in(joint);
    if (reels)
        joint->meaning->speed = (def->length - joint->length) / context->step->duration +
                                (is_winch(def) ? def->motor_speed : 0);
}

static body_matter matter_at(const direct_joint *joint, const row_context *context, int end) {
    return joint->rows->member[end] == NO_MEMBER
               ? (body_matter){0}
               : context->bodies->matter[end ? joint->record->b : joint->record->a];
}

/* From an end's centre to where the joint's force acts on it. */
static double lever_of(const direct_joint *joint, int end) {
    jo_point arm = joint->arm[end];
    if (!end && joint->record->def.type == JO_SLIDER)
        arm = (jo_point){arm.x + joint->apart.x, arm.y + joint->apart.y};
    return length_in_doubles(arm);
}

/* A force T on an arm r resists turning like a spring of T r, and a taut rod resists sideways
 * motion like one of T / length (Tournier et al., "Stable constrained dynamics", 2015). On a light
 * body that is too stiff for the substep. An inertia of h² times the spring's constant slows it
 * enough, as in Newmark's method, and takes no energy from the slow motions that matter. Where that
 * inertia outweighs the body's own, the joint's bending is also damped, or it would flutter. */
static void steady_light_ends(direct_joint *joint, const row_context *context,
                              envelope_row *masses) {
    constraint_row *rows = joint->rows;
    double shortest = UNBOUNDED,
           borne = context->correcting || context->tangential ? 0 : joint->borne;
    for (uint32_t i = 0; i < joint->row_count; i++)
        if (!joint->meaning[i].angular && joint->meaning[i].role == STEADIES)
            shortest = lesser(shortest, joint->meaning[i].error);
    double inertia = context->step->h * greater(impulse_in(joint), borne), excess = 0,
           least_inertia = UNBOUNDED;
    for (int end = 0; end < 2; end++) {
        body_matter matter = matter_at(joint, context, end);
        double added = rows->member[end] == NO_MEMBER ? 0 : inertia * lever_of(joint, end);
        if (added > 0) masses[rows->member[end]].mass.of[2] += added;
        excess = greater(excess, shortest < UNBOUNDED ? inertia / shortest * matter.inverse_mass
                                                      : added * matter.inverse_inertia);
        least_inertia = lesser(least_inertia, added);
    }
    excess = greater(excess - MOST_CURVED_TURN, 0);
    joint->flutter = excess * excess / (1 + excess * excess);
    for (uint32_t i = 0; i < joint->row_count; i++)
        if (joint->meaning[i].role == STEADIES)
            rows[i].stiffness =
                joint->meaning[i].angular ? least_inertia : inertia / joint->meaning[i].error;
}

/* A spring follows the trapezoidal rule, which keeps its energy at any stiffness. Its pull through
 * a substep is I = -h k (x + θ h v), with θ = ½. The velocity is that of the move, so it takes θ of
 * this pull and the rest of the last one. A spring so stiff that the whole group would ring within
 * a substep can't be followed, and θ = 1 makes it a rod. */
static double lead_of_spring(const direct_joint *joint, const row_context *context) {
    double h = context->step->h, shake = joint->record->def.stiffness * h * h / context->mass;
    return confined(shake / RIGID_SPRING, 1, 2) / 2;
}

static double pull_of_spring(const direct_joint *joint, const row_meaning *m,
                             const row_context *context, double rate) {
    double h = context->step->h;
    return -h * joint->record->def.stiffness *
           (m->error + lead_of_spring(joint, context) * h * (rate + m->curve));
}

static double stiffness_of_spring(const direct_joint *joint, const row_context *context) {
    double h = context->step->h, lead = lead_of_spring(joint, context);
    return h * (joint->record->def.damping + lead * lead * h * joint->record->def.stiffness);
}

void jo_place_joint_rows(direct_joint *joint, const row_context *context, envelope_row *masses) {
    jo_place_equations(joint, context);
    for (uint32_t i = 0; i < joint->row_count; i++)
        joint->rows[i].stiffness =
            joint->meaning[i].role == SPRINGS
                ? stiffness_of_spring(joint, context)
                : context->stiffness *
                      (joint->meaning[i].angular ? context->span * context->span : 1);
    steady_light_ends(joint, context, masses);
    if (joint->torn) jo_cut_joint_rows(joint, joint->rows);
}

void jo_cut_joint_rows(direct_joint *joint, constraint_row *rows) {
    for (uint32_t i = 0; i < joint->row_count; i++) {
        rows[i] = (constraint_row){.member = {rows[i].member[0], rows[i].member[1]}};
        joint->meaning[i].error = joint->meaning[i].role == STEADIES ? 1 : 0;
    }
    joint->pull = 0;
}

double jo_rate_of_carrier(const direct_joint *joint, const body_store *bodies) {
    uint32_t carrier = joint->record->carrier;
    return carrier ? (joint->record->def.ratio - 1.0) * bodies->velocity[carrier].spin : 0;
}

double jo_aim_joint_rows(direct_joint *joint, const row_context *context,
                         const triple velocities[2]) {
    triple now[2];
    jo_point bias[2];
    velocities_of_joint(joint, context->bodies, now);
    if (joint->torn) return 0;
    const jo_joint_def *def = &joint->record->def;
    double h = context->step->h, changed = 0,
           drift = TRESPASS * (fabs(joint->meaning[0].curve) + fabs(joint->meaning[1].curve));
    for (int end = 0; end < 2; end++) {
        vvec curve = centripetal_bias((vvec){(float)joint->arm[end].x, (float)joint->arm[end].y},
                                      (float)velocities[end].of[2], (float)h);
        bias[end] = (jo_point){curve.x, curve.y};
    }
    for (uint32_t i = 0; i < joint->row_count; i++) {
        constraint_row *r = &joint->rows[i];
        row_meaning *m = &joint->meaning[i];
        double rate = rate_of(r, now), target = 0,
               curve = context->tangential ? 0 : jo_curve_of_row(joint, i, velocities, bias, h);
        changed += fabs(curve - m->curve);
        m->curve = curve;
        if (m->role <= STOPS) {
            /* What aiming along the curve has missed is made up here, where that keeps angular
             * momentum. */
            if (!m->angular && !context->tangential && (m->role == HOLDS || m->error < 0))
                rate += confined(m->error / h, -drift, drift);
            m->speed = greater(m->speed, -joint->length / h);
            r->high = !i && is_winch(def) ? def->motor_force * h : UNBOUNDED;
            aim_to_push(r, rate + curve + (m->role == STOPS ? m->speed : -m->speed),
                        m->role == STOPS ? m->error : 0, h);
            continue;
        }
        r->base = r->applied = 0;
        switch (m->role) {
        case DRIVES: target = m->speed, r->base = r->impulse; break;
        case MESHES:
            target = -jo_rate_of_carrier(joint, context->bodies), r->base = r->impulse;
            break;
        case SPRINGS:
            r->base = joint->pull + lead_of_spring(joint, context) *
                                        (pull_of_spring(joint, m, context, 0) - joint->pull);
            break;
        default: target = rate * (1 - joint->flutter); break;
        }
        r->excess = rate - target;
    }
    return changed;
}

void jo_relax_joint_rows(direct_joint *joint, const row_context *context) {
    triple now[2];
    velocities_of_joint(joint, context->bodies, now);
    for (uint32_t i = 0; i < joint->row_count; i++) {
        const row_meaning *m = &joint->meaning[i];
        double target = m->role == DRIVES ? m->speed
                        : !i && is_winch(&joint->record->def)
                            ? -m->speed
                            : -jo_rate_of_carrier(joint, context->bodies);
        aim_to_relax(&joint->rows[i],
                     m->role >= SPRINGS ? 0 : rate_of(&joint->rows[i], now) - target);
    }
}

/* Gears and brakes that hold keep their angles. */
bool jo_correct_joint_rows(direct_joint *joint, const row_context *context) {
    bool wanted = false;
    for (uint32_t i = 0; i < joint->row_count && !joint->torn; i++) {
        constraint_row *r = &joint->rows[i];
        const row_meaning *m = &joint->meaning[i];
        if (m->role > STOPS) {
            bool holds = m->role == MESHES || m->role == STEADIES ||
                         (m->role == DRIVES && r->status == WITHIN);
            r->high = holds ? UNBOUNDED : 0;
            r->low = -r->high;
            r->base = r->applied = r->excess = r->impulse = 0;
            continue;
        }
        wanted |= aim_to_correct(r, m->error, m->angular ? 1 : context->smallest, DEEP);
        r->status = m->role == STOPS && m->error > 0 ? AT_LOW : WITHIN;
        r->impulse = 0;
    }
    return wanted;
}

/* A spring resists a blow as much as it would over a substep. Else the blow could spin a light body
 * so fast that its long arm stretched the spring by more than the energy allows. */
void jo_brace_joint_rows(const direct_joint *joint, const row_context *context,
                         constraint_row *copies) {
    for (uint32_t i = 0; i < joint->row_count; i++) {
        constraint_row *r = &copies[i];
        const row_meaning *m = &joint->meaning[i];
        bool both_ways = m->role == HOLDS || m->role == MESHES || m->role == SPRINGS;
        *r = joint->rows[i];
        if (m->role != SPRINGS) r->stiffness *= DIRECT_STIFFNESS;
        r->low = both_ways ? -UNBOUNDED : 0;
        r->high =
            both_ways || (m->role == STOPS && m->error < FINE * (m->angular ? 1 : context->span))
                ? UNBOUNDED
                : 0;
        r->base = r->applied = r->excess = 0;
        r->status = WITHIN;
    }
}

triple jo_load_of_joint(const direct_joint *joint, const constraint_row *rows) {
    triple load = joint->total;
    for (uint32_t i = 0; i < (joint->record->def.pulley_count ? 1 : joint->row_count); i++) {
        triple on_b = rows[i].jacobian[1];
        if (!joint->meaning[i].angular)
            on_b.of[2] = cross_of(joint->moved, (jo_point){on_b.of[0], on_b.of[1]});
        if (joint->meaning[i].role != STEADIES)
            add_scaled(&load, on_b, rows[i].impulse - rows[i].applied);
    }
    return load;
}

/* A winch that can't hold pays out. */
void jo_finish_push(direct_joint *joint, const row_context *context) {
    const constraint_row *r = joint->rows;
    joint->total = jo_load_of_joint(joint, r);
    joint->pull = jo_pull_after_push(joint, context);
    if (joint->meaning->role > STOPS) return;
    double rate = joint->meaning->speed;
    if (is_winch(&joint->record->def) && wanted_impulse(r) > r->high)
        rate -= lesser(r->excess + r->gained, 0);
    joint->length += context->step->h * rate;
}

void jo_finish_relaxing(direct_joint *joint) {
    joint->total = jo_load_of_joint(joint, joint->rows);
    joint->borne = impulse_in(joint);
}

void jo_end_joint_rows(const direct_joint *joint, const step_params *step) {
    joint_record *record = joint->record;
    float impulses[JOINT_IMPULSES + 1] = {0}, load[3];
    for (uint32_t i = 0; i < joint->row_count; i++)
        impulses[joint->meaning[i].impulse] = finite_or_zero(
            (float)(joint->meaning[i].role == SPRINGS ? joint->pull : joint->rows[i].impulse));
    if (record->def.type == JO_WELD)
        impulses[LOWER] += finite_or_zero((float)moment_of_move(joint));
    memcpy(record->impulse, impulses, sizeof record->impulse);
    for (int k = 0; k < 3; k++)
        load[k] = finite_or_zero((float)joint->total.of[k] / step->duration);
    record->force = (jo_vec2){load[0], load[1]};
    record->torque = load[2];
    if (is_winch(&record->def)) record->def.length = (float)lesser(joint->length, JO_MAX_SIZE);
}

double jo_pull_after_push(const direct_joint *joint, const row_context *context) {
    for (uint32_t i = 0; i < joint->row_count && !joint->torn; i++)
        if (joint->meaning[i].role == SPRINGS)
            return pull_of_spring(joint, &joint->meaning[i], context,
                                  joint->rows[i].excess + joint->rows[i].gained);
    return 0;
}
