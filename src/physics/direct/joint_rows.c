/* With p the centres, r the arms to the anchors, and d = (p_b + r_b) - (p_a + r_a):
 *
 *     point   C = d                  rate = (v_b + ω_b × r_b) - (v_a + ω_a × r_a)
 *     rod     C = |d| - length       rate = the same, along d
 *     angle   C = θ_b - θ_a - limit  rate = ω_b - ω_a
 *
 * A hinge is a point, with perhaps a motor and two limits. A weld is a point and an angle. */
#include "joint_rows.h"

#include "physics/body/body_lanes.h"

/* Across a rod, or about a hinge: see steady_light_ends(). Its impulse is neither kept nor
 * recorded. */
enum { STEADY = JOINT_IMPULSES };

static jo_point turned(jo_point arm, double angle) {
    vvec by = rotation_of((float)angle);
    return jo_local_to_world((jo_point){0, 0}, (jo_vec2){by.x, by.y}, arm);
}

static double length_in_doubles(jo_point p) { return sqrt(p.x * p.x + p.y * p.y); }

static bool is_spring(const direct_joint *joint) { return joint->record->def.type == JO_SPRING; }

static double stretch_of(const direct_joint *joint) {
    return length_in_doubles(joint->apart) - joint->record->def.length;
}

/* Never 0. */
static double length_of_link(const direct_joint *joint) {
    return is_spring(joint) ? fmax(length_in_doubles(joint->apart), JO_MIN_SIZE)
                            : joint->record->def.length;
}

static void add_row(direct_joint *joint, int meaning, double low, double high, float warm_scale) {
    double impulse = meaning == STEADY ? 0 : joint->record->impulse[meaning] * warm_scale;
    joint->meaning[joint->row_count] = (uint8_t)meaning;
    joint->rows[joint->row_count++] =
        (constraint_row){.member = {joint->rows->member[0], joint->rows->member[1]},
                         .low = low,
                         .high = high,
                         .impulse = impulse,
                         .status = impulse <= NEARLY * low    ? AT_LOW
                                   : impulse >= NEARLY * high ? AT_HIGH
                                                              : WITHIN};
}

void jo_begin_joint_rows(direct_joint *joint, const row_context *context) {
    const joint_record *record = joint->record;
    const jo_joint_def *def = &record->def;
    joint_frame frame = jo_joint_frame(context->bodies, record);
    joint->offset = frame.offset;
    joint->start_arm[0] = frame.arm_a;
    joint->start_arm[1] = frame.arm_b;
    joint->start_angle = jo_joint_angle(context->bodies, record);

    float warm = context->step->warm_scale;
    double motor = def->motor_torque * context->step->h;
    bool is_link = def->type == JO_ROD || def->type == JO_SPRING;
    add_row(joint, is_link ? AXIAL : POINT_X, -UNBOUNDED, UNBOUNDED, warm);
    add_row(joint, is_link ? STEADY : POINT_Y, -UNBOUNDED, UNBOUNDED, warm);
    if (def->type == JO_WELD) add_row(joint, LOWER, -UNBOUNDED, UNBOUNDED, warm);
    if (def->type != JO_HINGE) return;
    add_row(joint, STEADY, -UNBOUNDED, UNBOUNDED, warm);
    if (motor > 0) add_row(joint, MOTOR, -motor, motor, warm);
    if (def->limited) add_row(joint, LOWER, 0, UNBOUNDED, warm);
    if (def->limited) add_row(joint, UPPER, 0, UNBOUNDED, warm);
}

static void pull_along(constraint_row *r, const jo_point arm[2], jo_point way) {
    r->jacobian[0] = (triple){{-way.x, -way.y, arm[0].y * way.x - arm[0].x * way.y}};
    r->jacobian[1] = (triple){{way.x, way.y, arm[1].x * way.y - arm[1].y * way.x}};
}

/* A force T on an arm r resists turning like a spring of T r, and a taut rod resists sideways
 * motion like one of T / length (Tournier et al., "Stable constrained dynamics", 2015). On a light
 * body that is too stiff for the substep. An inertia of h² times the spring's constant slows it
 * enough, as in Newmark's method, and takes no energy from the slow motions that matter. Where that
 * inertia outweighs the body's own, the joint's bending is also damped, or it would flutter. */
static void steady_light_ends(direct_joint *joint, const row_context *context,
                              envelope_row *masses) {
    constraint_row *rows = joint->rows;
    bool is_rod = joint->meaning[0] == AXIAL;
    double tension = length_in_doubles((jo_point){rows[0].impulse, is_rod ? 0 : rows[1].impulse});
    double inertia = STEADYING * context->step->h * tension;
    double excess = 0, least_inertia = UNBOUNDED;
    for (int end = 0; end < 2; end++) {
        body_matter matter = context->bodies->matter[end ? joint->record->b : joint->record->a];
        if (rows->member[end] == NO_MEMBER) {
            least_inertia = 0;
            continue;
        }
        double added = inertia * length_in_doubles(joint->arm[end]);
        masses[rows->member[end]].mass.of[2] += added;
        excess = fmax(excess, is_rod ? inertia / length_of_link(joint) * matter.inverse_mass
                                     : added * matter.inverse_inertia);
        least_inertia = fmin(least_inertia, added);
    }
    joint->flutter = excess * excess / (1 + excess * excess);
    if (is_rod) rows[1].stiffness = inertia / length_of_link(joint);
    if (joint->record->def.type == JO_HINGE) rows[2].stiffness = least_inertia;
}

/* A spring's impulse is -h (stiffness × stretch + damping × rate). One that is too stiff for the
 * substep gets the damping that makes it implicit. */
static double damping_of_spring(const direct_joint *joint, const row_context *context) {
    const jo_joint_def *def = &joint->record->def;
    double h = context->step->h, response = 0;
    for (int end = 0; end < 2; end++) {
        body_matter matter = context->bodies->matter[end ? joint->record->b : joint->record->a];
        double arm = length_in_doubles(joint->arm[end]);
        if (joint->rows->member[end] != NO_MEMBER)
            response += matter.inverse_mass + matter.inverse_inertia * arm * arm;
    }
    double shake = response * def->stiffness * h * h / STIFF_SPRING;
    return h * fmax(def->damping, h * def->stiffness * fmin(shake * shake, 1));
}

void jo_place_joint_rows(direct_joint *joint, const row_context *context, envelope_row *masses) {
    body_shift a = context->bodies->shift[joint->record->a],
               b = context->bodies->shift[joint->record->b];
    jo_point *arm = joint->arm;
    arm[0] = turned(joint->start_arm[0], a.turn);
    arm[1] = turned(joint->start_arm[1], b.turn);
    joint->apart = (jo_point){joint->offset.x + (arm[1].x - arm[0].x) + ((double)b.x - a.x),
                              joint->offset.y + (arm[1].y - arm[0].y) + ((double)b.y - a.y)};
    joint->angle = joint->start_angle + ((double)b.turn - a.turn);

    double distance = length_in_doubles(joint->apart);
    jo_point way = {1, 0};
    if (joint->meaning[0] == AXIAL && distance > 0)
        way = (jo_point){joint->apart.x / distance, joint->apart.y / distance};
    pull_along(&joint->rows[0], arm, way);
    pull_along(&joint->rows[1], arm, (jo_point){-way.y, way.x});
    for (uint32_t i = 0; i < joint->row_count; i++) {
        constraint_row *r = &joint->rows[i];
        r->stiffness = context->stiffness * (i < 2 ? 1 : context->span * context->span);
        if (i < 2) continue;
        double sign = joint->meaning[i] == UPPER ? -1 : 1;
        r->jacobian[0] = (triple){{0, 0, -sign}};
        r->jacobian[1] = (triple){{0, 0, sign}};
    }
    steady_light_ends(joint, context, masses);
    if (is_spring(joint)) joint->rows->stiffness = damping_of_spring(joint, context);
}

/* The end of a turning arm leaves its tangent within the substep, by this much for each second.
 * Aiming for that, as RATTLE does (Andersen, 1983), keeps a rotor's spin and a pendulum's swing. */
static jo_point curve_of(const direct_joint *joint, const triple velocities[2], double h) {
    jo_point curve = {0, 0};
    for (int end = 0; end < 2; end++) {
        vvec arm = {(float)joint->arm[end].x, (float)joint->arm[end].y};
        vvec bias = centripetal_bias(arm, (float)velocities[end].of[2], (float)h);
        curve.x += end ? bias.x : -bias.x;
        curve.y += end ? bias.y : -bias.y;
    }
    if (is_spring(joint)) return (jo_point){0, 0};
    if (joint->meaning[0] != AXIAL) return curve;
    const triple *along = &joint->rows[0].jacobian[1];
    double sideways = fabs(rate_of(&joint->rows[1], velocities));
    double turn = sideways * h / length_of_link(joint);
    turn = turn < MOST_CURVED_TURN ? turn : MOST_CURVED_TURN;
    return (jo_point){curve.x * along->of[0] + curve.y * along->of[1] + sideways * turn / 2, 0};
}

static double room_at_limit(const direct_joint *joint, int meaning) {
    const jo_joint_def *def = &joint->record->def;
    return meaning == LOWER ? joint->angle - def->lower_angle : def->upper_angle - joint->angle;
}

static double aim_at_limit(double room, const row_context *context) {
    return aim_at_stop(room > 0 ? room : context->eagerness * room, UNBOUNDED, context->step->h);
}

double jo_aim_joint_rows(direct_joint *joint, const row_context *context,
                         const triple velocities[2]) {
    const jo_joint_def *def = &joint->record->def;
    triple now[2];
    velocities_of_joint(joint, context->bodies, now);
    double h = context->step->h, correction = context->eagerness * DIRECT_CORRECTION / h;
    jo_point curve = curve_of(joint, velocities, h);
    curve = (jo_point){context->eagerness * curve.x, context->eagerness * curve.y};
    double changed = fabs(curve.x - joint->curve.x) + fabs(curve.y - joint->curve.y);
    joint->curve = curve;
    for (uint32_t i = 0; i < joint->row_count; i++) {
        constraint_row *r = &joint->rows[i];
        double rate = rate_of(r, now), target;
        r->base = r->applied = 0;
        switch (joint->meaning[i]) {
        case POINT_X: target = -curve.x - correction * joint->apart.x; break;
        case POINT_Y: target = -curve.y - correction * joint->apart.y; break;
        case AXIAL:
            target = is_spring(joint) ? 0 : -curve.x - correction * stretch_of(joint);
            if (is_spring(joint)) r->base = -h * def->stiffness * stretch_of(joint);
            break;
        case MOTOR: target = def->motor_speed, r->base = r->impulse; break;
        case STEADY: target = rate * (1 - joint->flutter); break;
        default:
            r->high = UNBOUNDED;
            target = def->type == JO_WELD
                         ? -correction * joint->angle
                         : aim_at_limit(room_at_limit(joint, joint->meaning[i]), context);
        }
        r->excess = rate - target;
    }
    return changed;
}

void jo_relax_joint_rows(direct_joint *joint, const row_context *context) {
    triple now[2];
    velocities_of_joint(joint, context->bodies, now);
    for (uint32_t i = 0; i < joint->row_count; i++) {
        constraint_row *r = &joint->rows[i];
        double target = joint->meaning[i] == MOTOR ? joint->record->def.motor_speed : 0;
        aim_to_relax(r, joint->meaning[i] == STEADY || is_spring(joint) ? 0
                                                                        : rate_of(r, now) - target);
    }
}

void jo_brace_joint_rows(const direct_joint *joint, constraint_row *copies) {
    for (uint32_t i = 0; i < joint->row_count; i++) {
        constraint_row *r = &copies[i];
        int meaning = joint->meaning[i];
        bool is_stop = joint->rows[i].low == 0;
        bool holds = is_stop ? room_at_limit(joint, meaning) < AT_THE_STOP
                             : meaning != MOTOR && meaning != STEADY && !is_spring(joint);
        *r = joint->rows[i];
        r->stiffness *= BRACED;
        r->low = holds && !is_stop ? -UNBOUNDED : 0;
        r->high = holds ? UNBOUNDED : 0;
        r->status = WITHIN;
    }
}

void jo_tally_joint_rows(direct_joint *joint, const constraint_row *rows) {
    for (uint32_t i = 0; i < joint->row_count; i++) {
        double impulse = rows[i].impulse - rows[i].applied;
        const double *on_b = rows[i].jacobian[1].of;
        if (joint->meaning[i] == STEADY) continue;
        joint->total_force.x += impulse * on_b[0];
        joint->total_force.y += impulse * on_b[1];
        if (i >= 2) joint->total_torque += impulse * on_b[2];
    }
}

void jo_end_joint_rows(const direct_joint *joint, const step_params *step) {
    float impulses[JOINT_IMPULSES + 1] = {0};
    for (uint32_t i = 0; i < joint->row_count; i++)
        impulses[joint->meaning[i]] = (float)joint->rows[i].impulse;
    jo_note_joint_load(joint->record, impulses,
                       (jo_vec2){(float)joint->total_force.x, (float)joint->total_force.y},
                       (float)joint->total_torque, step->duration);
}

double jo_gain_of_spring(const direct_joint *joint, const row_context *context, bool after_move) {
    if (!is_spring(joint)) return 0;
    triple now[2];
    velocities_of_joint(joint, context->bodies, now);
    double stretch = stretch_of(joint), foreseen = context->step->h * rate_of(joint->rows, now);
    return joint->record->def.stiffness * stretch * ((after_move ? stretch : -stretch) - foreseen) /
           2;
}

const constraint_row *jo_driving_row(const direct_joint *joint) {
    for (uint32_t i = 0; i < joint->row_count; i++)
        if (is_spring(joint) || joint->meaning[i] == MOTOR) return &joint->rows[i];
    return NULL;
}
