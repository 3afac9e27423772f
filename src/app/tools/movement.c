#include "movement.h"
#include "app/lasting.h"

#include "base/numbers.h"
#include "scene/shapes.h"

#include <math.h>

/* What a movement does within a body's own frame. */
static jo_point stretched(jo_point p, movement m) {
    return (jo_point){(m.mirrored ? 0 - p.x : p.x) * (1 + m.growth), p.y * (1 + m.growth)};
}

jo_point moved_point(jo_point p, movement m) {
    if (m.turn == 0 && m.growth == 0 && !m.mirrored)
        return (jo_point){p.x + m.shift.x, p.y + m.shift.y};
    jo_point arm = stretched((jo_point){p.x - m.pivot.x, p.y - m.pivot.y}, m),
             way = direction_at(m.turn);
    return (jo_point){m.pivot.x + m.shift.x + way.x * arm.x - way.y * arm.y,
                      m.pivot.y + m.shift.y + way.y * arm.x + way.x * arm.y};
}

static void negate(float *const *values, size_t count) {
    for (size_t i = 0; i < count; i++) *values[i] = 0 - *values[i];
}

void move_body(jo_body_def *def, movement m) {
    float *handed[] = {
        &def->angle,  &def->velocity.x,    &def->angular_velocity,       &def->force.x,
        &def->torque, &def->surface_speed, &def->oscillation.amplitude.x};
    if (m.mirrored) mirror_shape(lasting(), def), negate(handed, COUNT(handed));
    if (m.growth != 0) scale_body(lasting(), def, (float)(1 + m.growth));
    def->position = moved_point(def->position, m);
    def->angle += (float)m.turn;
}

static void mirror_joint(jo_joint_def *def) {
    float lower = def->lower_angle,
          *handed[] = {&def->lower_angle, &def->upper_angle, &def->target_angle,
                       &def->reference_angle, &def->local_axis.x};
    def->lower_angle = def->upper_angle;
    def->upper_angle = lower;
    negate(handed, COUNT(handed));
    def->turns = -def->turns;
    if (def->type == JO_HINGE || def->free_rotation) def->motor_speed = 0 - def->motor_speed;
}

/* Its strengths follow the weights that it bears, so that a machine works at its new size. */
static void resize_joint(jo_joint_def *def, float k) {
    def->length *= k, def->lower_distance *= k, def->upper_distance *= k;
    def->stiffness *= k, def->damping *= k * sqrtf(k);
    def->motor_force *= k * k, def->break_force *= k * k;
    def->motor_torque *= k * k * k, def->break_torque *= k * k * k;
}

void move_joint(jo_joint_def *def, movement m, bool a_moves, bool b_moves) {
    bool a_fixed = def->body_a == JO_NONE, b_fixed = def->body_b == JO_NONE;
    if (a_moves) def->local_anchor_a = stretched(def->local_anchor_a, m);
    if (b_moves) def->local_anchor_b = stretched(def->local_anchor_b, m);
    if (!(a_moves || a_fixed) || !(b_moves || b_fixed)) return;
    if (a_fixed) def->local_anchor_a = moved_point(def->local_anchor_a, m);
    if (b_fixed) def->local_anchor_b = moved_point(def->local_anchor_b, m);
    if (m.mirrored) mirror_joint(def);
    if (m.growth != 0) resize_joint(def, (float)(1 + m.growth));
    jo_point pulleys[JO_MAX_PULLEYS],
        axis = moved_point((jo_point){def->local_axis.x, def->local_axis.y},
                           (movement){.turn = m.turn});
    for (int i = 0; i < def->pulley_count; i++) pulleys[i] = moved_point(def->pulleys[i], m);
    def->pulleys = pulleys;
    keep_joint(lasting(), def);
    if (a_fixed) def->local_axis = (jo_vec2){(float)axis.x, (float)axis.y};
    def->reference_angle =
        (float)remainder(def->reference_angle + (a_fixed - b_fixed) * m.turn, 2 * PI);
}
