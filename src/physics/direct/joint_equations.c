/* With p the centres, r the arms to the anchors, and d = (p_b + r_b) - (p_a + r_a):
 *
 *     point   C = d                  rate = (v_b + ω_b × r_b) - (v_a + ω_a × r_a)
 *     link    C = |d| - length       rate = the same, along d
 *     line    C = d · u              rate = the same along u, with r_a + d for r_a; u turns with a
 *     angle   C = θ_b - θ_a - limit  rate = ω_b - ω_a
 *     gear                           rate = (ω_b - ω_carrier) - ratio (ω_a - ω_carrier)
 *
 * A hinge is a point, with perhaps a motor and two limits. A weld is a point and an angle. Rods,
 * springs and ropes are links, and a rope over pulleys has a leg at each end, which stops short of
 * its pulley. A slider is a line across its axis and an angle, and what acts on it is a line along
 * its axis. */
#include "joint_equations.h"

#include "physics/body/body_lanes.h"
#include "physics/geometry/frame.h"

#define LINEAR false
#define ANGULAR true

/* `most` limits the impulse of a row that drives. */
static void add_row(direct_joint *joint, const row_context *context, row_meaning meaning,
                    double most) {
    double low = meaning.role == STOPS    ? 0
                 : meaning.role == DRIVES ? -most
                                          : -UNBOUNDED,
           high = meaning.role == DRIVES ? most : UNBOUNDED;
    double impulse = meaning.role == STEADIES
                         ? 0
                         : joint->record->impulse[meaning.impulse] * context->step->warm_scale;
    joint->meaning[joint->row_count] = meaning;
    joint->rows[joint->row_count++] =
        (constraint_row){.member = {joint->rows->member[0], joint->rows->member[1]},
                         .low = low,
                         .high = high,
                         .impulse = impulse,
                         .status = impulse <= NEARLY * low    ? AT_LOW
                                   : impulse >= NEARLY * high ? AT_HIGH
                                                              : WITHIN};
}

static void list_slider(direct_joint *joint, const row_context *context) {
    const jo_joint_def *def = &joint->record->def;
    bool spins = def->free_rotation && def->motor_torque > 0;
    add_row(joint, context, (row_meaning){HOLDS, POINT_X, LINEAR}, 0);
    if (!def->free_rotation || spins)
        add_row(joint, context, (row_meaning){spins ? DRIVES : HOLDS, POINT_Y, ANGULAR},
                def->motor_torque * context->step->h);
    if (def->stiffness > 0 || def->damping > 0)
        add_row(joint, context, (row_meaning){SPRINGS, AXIAL, LINEAR}, 0);
    if (def->motor_force > 0 && !spins)
        add_row(joint, context, (row_meaning){DRIVES, MOTOR, LINEAR},
                def->motor_force * context->step->h);
}

void jo_list_equations(direct_joint *joint, const row_context *context) {
    static const row_meaning across = {STEADIES, JOINT_IMPULSES, LINEAR},
                             about = {STEADIES, JOINT_IMPULSES, ANGULAR};
    const jo_joint_def *def = &joint->record->def;
    bool hinge = def->type == JO_HINGE;
    if (hinge || def->type == JO_WELD) {
        add_row(joint, context, (row_meaning){HOLDS, POINT_X, LINEAR}, 0);
        add_row(joint, context, (row_meaning){HOLDS, POINT_Y, LINEAR}, 0);
        add_row(joint, context, hinge ? about : (row_meaning){HOLDS, LOWER, ANGULAR}, 0);
        if (hinge && def->motor_torque > 0)
            add_row(joint, context, (row_meaning){DRIVES, MOTOR, ANGULAR},
                    def->motor_torque * context->step->h);
        if (hinge && def->stiffness + def->damping > 0)
            add_row(joint, context, (row_meaning){SPRINGS, AXIAL, ANGULAR}, 0);
    } else if (def->type == JO_SLIDER) {
        list_slider(joint, context);
    } else if (def->type == JO_GEAR) {
        add_row(joint, context, (row_meaning){MESHES, MOTOR, ANGULAR}, 0);
    } else {
        add_row(joint, context,
                (row_meaning){def->type == JO_ROD    ? HOLDS
                              : def->type == JO_ROPE ? STOPS
                                                     : SPRINGS,
                              AXIAL, LINEAR},
                0);
        for (int legs = def->pulley_count ? 2 : 1; legs > 0; legs--)
            add_row(joint, context, across, 0);
    }
    if (!def->pulley_count && !(def->limited && (hinge || def->type == JO_SLIDER))) return;
    add_row(joint, context, (row_meaning){STOPS, LOWER, hinge}, 0);
    add_row(joint, context, (row_meaning){STOPS, UPPER, hinge}, 0);
}

static inline jo_point turned(jo_point arm, double angle) {
    if (angle == 0) return arm;
    vvec by = rotation_of((float)angle);
    return turned_by((jo_vec2){by.x, by.y}, arm);
}

static jo_point scaled(jo_point p, double k) { return (jo_point){k * p.x, k * p.y}; }
static jo_point across_of(jo_point way) { return (jo_point){-way.y, way.x}; }
static triple push_at(jo_point arm, jo_point way) {
    return (triple){{way.x, way.y, arm.x * way.y - arm.y * way.x}};
}

void jo_move_weld(direct_joint *joint, const body_store *bodies) {
    double reach[2];
    for (int end = 0; end < 2; end++)
        reach[end] = joint->rows->member[end] == NO_MEMBER
                         ? UNBOUNDED
                         : reach_of_body(bodies, end ? joint->record->b : joint->record->a);
    int small = reach[1] < reach[0];
    jo_point *arm = joint->start_arm;
    double length = length_in_doubles(arm[small]);
    if (length <= reach[small]) return;
    joint->moved = scaled(arm[small], reach[small] / length - 1);
    for (int end = 0; end < 2; end++) {
        jo_point by = turned(joint->moved, (end - small) * joint->start_angle);
        arm[end] = (jo_point){arm[end].x + by.x, arm[end].y + by.y};
    }
}

static jo_point unit_of(jo_point p) {
    double length = length_in_doubles(p);
    return length > 0 ? (jo_point){p.x / length, p.y / length} : (jo_point){1, 0};
}

static void pull_along(constraint_row *r, const jo_point arm[2], jo_point way) {
    r->jacobian[0] = push_at(arm[0], scaled(way, -1));
    r->jacobian[1] = push_at(arm[1], way);
}

/* A servo goes no faster than half its torque could stop it from. */
static double motor_speed_of(const direct_joint *joint, double angle, const step_params *step) {
    const jo_joint_def *def = &joint->record->def;
    if (!def->servo) return def->motor_speed;
    double error = def->target_angle - angle,
           fastest = lesser(def->motor_speed != 0 ? fabsf(def->motor_speed) : JO_MAX_SPEED,
                            sqrt(def->motor_torque * joint->response * fabs(error)));
    return confined(error / (SERVO_STEPS * step->duration), -fastest, fastest);
}

/* A row along a slider's axis or about any joint, which stands at `place` between two limits. A
 * motor drives no farther than those. */
static void place_free_row(direct_joint *joint, uint32_t i, double place, double lower,
                           double upper, const step_params *step) {
    const jo_joint_def *def = &joint->record->def;
    row_meaning *m = &joint->meaning[i];
    m->error = m->role != STOPS ? place : m->impulse == UPPER ? upper - place : place - lower;
    if (m->role != DRIVES) return;
    m->speed = motor_speed_of(joint, place, step);
    if (def->limited && m->angular == (def->type == JO_HINGE))
        m->speed = lesser(greater(m->speed, lesser(lower - place, 0) / step->h),
                          greater(upper - place, 0) / step->h);
}

static void place_link(direct_joint *joint) {
    const jo_joint_def *def = &joint->record->def;
    double distance = length_in_doubles(joint->apart), sign = def->type == JO_ROPE ? -1 : 1;
    jo_point way = unit_of(joint->apart);
    pull_along(&joint->rows[0], joint->arm, scaled(way, sign));
    pull_along(&joint->rows[1], joint->arm, across_of(way));
    joint->meaning[0].error = sign * (distance - joint->length);
    joint->meaning[1].error = def->type == JO_ROD ? joint->length : greater(distance, JO_MIN_SIZE);
}

static void place_pulleys(direct_joint *joint, const body_store *bodies) {
    const joint_record *record = joint->record;
    const jo_joint_def *def = &record->def;
    jo_point center = joint->start, ends[2];
    ends[0] = (jo_point){center.x + bodies->shift[record->a].x + joint->arm[0].x,
                         center.y + bodies->shift[record->a].y + joint->arm[0].y};
    ends[1] = (jo_point){ends[0].x + joint->apart.x, ends[0].y + joint->apart.y};
    joint->meaning[0].error =
        joint->length - jo_rope_length(ends[0], def->pulleys, def->pulley_count, ends[1]);
    for (int end = 0; end < 2; end++) {
        jo_point pulley = def->pulleys[end ? def->pulley_count - 1 : 0],
                 leg = {pulley.x - ends[end].x, pulley.y - ends[end].y};
        joint->rows[0].jacobian[end] = push_at(joint->arm[end], unit_of(leg));
        joint->rows[1 + end].jacobian[end] = push_at(joint->arm[end], across_of(unit_of(leg)));
        joint->meaning[1 + end].error = greater(length_in_doubles(leg), JO_MIN_SIZE);
        joint->rows[3 + end].jacobian[end] = push_at(joint->arm[end], scaled(unit_of(leg), -1));
        joint->meaning[3 + end].error =
            joint->rows->member[end] == NO_MEMBER
                ? JO_MAX_SIZE
                : length_in_doubles(leg) -
                      TRESPASS * bodies->velocity[end ? record->b : record->a].inner_radius;
    }
}

static void place_slider(direct_joint *joint, const row_context *context) {
    const jo_joint_def *def = &joint->record->def;
    body_shift a = context->bodies->shift[joint->record->a];
    jo_point axis = unit_of(
                 turned((jo_point){def->local_axis.x, def->local_axis.y}, a.start_angle + a.turn)),
             d = joint->apart;
    jo_point arms[2] = {{joint->arm[0].x + d.x, joint->arm[0].y + d.y}, joint->arm[1]};
    for (uint32_t i = 0; i < joint->row_count; i++) {
        if (joint->meaning[i].angular) continue;
        jo_point way = i ? axis : across_of(axis);
        pull_along(&joint->rows[i], arms, scaled(way, joint->meaning[i].impulse == UPPER ? -1 : 1));
        place_free_row(joint, i, d.x * way.x + d.y * way.y, def->lower_distance,
                       def->upper_distance, context->step);
    }
}

void jo_place_equations(direct_joint *joint, const row_context *context) {
    const jo_joint_def *def = &joint->record->def;
    body_shift a = context->bodies->shift[joint->record->a],
               b = context->bodies->shift[joint->record->b];
    jo_point *arm = joint->arm;
    arm[0] = turned(joint->start_arm[0], a.turn);
    arm[1] = turned(joint->start_arm[1], b.turn);
    joint->apart = (jo_point){joint->offset.x + (arm[1].x - arm[0].x) + ((double)b.x - a.x),
                              joint->offset.y + (arm[1].y - arm[0].y) + ((double)b.y - a.y)};
    for (uint32_t i = 0; i < joint->row_count; i++) {
        if (!joint->meaning[i].angular) continue;
        double sign = joint->meaning[i].impulse == UPPER ? -1 : 1;
        joint->rows[i].jacobian[0] = (triple){{0, 0, def->type == JO_GEAR ? -def->ratio : -sign}};
        joint->rows[i].jacobian[1] = (triple){{0, 0, sign}};
        place_free_row(joint, i, joint->start_angle + ((double)b.turn - a.turn), def->lower_angle,
                       def->upper_angle, context->step);
    }
    if (def->type == JO_HINGE || def->type == JO_WELD) {
        /* A force acts midway between the anchors, so two joints that disagree can still turn. */
        for (int end = 0; end < 2 && !context->correcting; end++) {
            double share = end ? -0.5 : 0.5;
            arm[end] = (jo_point){arm[end].x + share * joint->apart.x,
                                  arm[end].y + share * joint->apart.y};
        }
        pull_along(&joint->rows[0], arm, (jo_point){1, 0});
        pull_along(&joint->rows[1], arm, (jo_point){0, 1});
        joint->meaning[0].error = joint->apart.x;
        joint->meaning[1].error = joint->apart.y;
    } else if (def->type == JO_SLIDER) {
        place_slider(joint, context);
    } else if (def->pulley_count) {
        place_pulleys(joint, context->bodies);
    } else if (def->type != JO_GEAR) {
        place_link(joint);
    }
}

/* A line turns with a: C'' gains 2 ω u⊥ · d' - ω² u · d. */
static double curve_of_line(const direct_joint *joint, const constraint_row *r, const triple v[2],
                            double h) {
    jo_point way = {r->jacobian[1].of[0], r->jacobian[1].of[1]}, across = across_of(way);
    double turn = confined(v[0].of[2] * h, -MOST_CURVED_TURN, MOST_CURVED_TURN);
    double sideways = triple_dot(push_at(joint->arm[1], across), v[1]) -
                      triple_dot(push_at(joint->arm[0], across), v[0]);
    return turn * sideways -
           turn * turn / (2 * h) * (way.x * joint->apart.x + way.y * joint->apart.y);
}

double jo_curve_of_row(const direct_joint *joint, uint32_t index, const triple velocities[2],
                       const jo_point bias[2], double h) {
    const constraint_row *r = &joint->rows[index];
    jo_joint_type type = joint->record->def.type;
    if (joint->meaning[index].angular ||
        (joint->meaning[index].role > STOPS && joint->meaning[index].role != SPRINGS))
        return 0;
    double curve = 0;
    for (int end = 0; end < 2; end++)
        curve += r->jacobian[end].of[0] * bias[end].x + r->jacobian[end].of[1] * bias[end].y;
    if (type == JO_SLIDER) return curve + curve_of_line(joint, r, velocities, h);
    if (type == JO_HINGE || type == JO_WELD || index) return curve;
    for (uint32_t leg = 1; leg < (joint->record->def.pulley_count ? 3 : 2); leg++) {
        double sideways = fabs(rate_of(&joint->rows[leg], velocities)),
               sine = lesser(sideways * h / joint->meaning[leg].error, MOST_CURVED_TURN);
        curve += (type == JO_ROPE ? -sideways : sideways) * sine / (1 + sqrt(1 - sine * sine));
    }
    return curve;
}
