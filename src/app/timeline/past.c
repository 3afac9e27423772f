#include "past.h"

#include "record/free_body.h"

#include <math.h>

#define QUANTITY_ROW(constant, word, name, unit) {#word, name, unit},
const struct quantity_words quantities[QUANTITY_KINDS] = {QUANTITIES(QUANTITY_ROW)};

static reading read_joint(jo_world *world, jo_joint id) {
    jo_joint_state j;
    if (jo_world_joint(world, id, &j)) return (reading){0};
    return (reading){true, j.anchor_b, {j.force.x, j.force.y}, j.angle, j.torque};
}

static reading read_body(jo_world *world, jo_body id) {
    jo_body_state b;
    if (jo_world_state(world, id, &b)) return (reading){0};
    jo_field_forces field;
    jo_world_field_forces(world, id, &field);
    jo_point v = {b.velocity.x, b.velocity.y};
    double spin = b.angular_velocity;
    free_body touch = contact_forces_on(world, &b);
    return (reading){true,
                     b.position,
                     v,
                     b.angle,
                     b.angular_velocity,
                     b.mass,
                     b.inertia,
                     (float)touch.normal,
                     (float)touch.friction,
                     (b.mass * (v.x * v.x + v.y * v.y) + b.inertia * spin * spin) / 2,
                     field.potential_energy};
}

moment moment_of(jo_world *world, const past *p) {
    moment m = {true};
    for (uint32_t i = 0; i < p->subjects.count; i++)
        m.of[i] = (p->of_joint ? read_joint : read_body)(world, p->subjects.items[i]);
    return m;
}

static reading reading_in(const past *p, size_t index, uint32_t subject) {
    const reading *each = p->moments.items[index].of;
    if (subject < p->subjects.count) return each[subject];
    reading sum = {.angle = NAN, .spin = NAN};
    for (uint32_t i = 0; i < p->subjects.count; i++) sum.mass += each[i].mass;
    for (const reading *r = each; r < each + p->subjects.count && sum.mass > 0; r++) {
        double share = (double)r->mass / sum.mass;
        sum.exists = true;
        sum.position = (jo_point){sum.position.x + share * r->position.x,
                                  sum.position.y + share * r->position.y};
        sum.velocity = (jo_point){sum.velocity.x + share * r->velocity.x,
                                  sum.velocity.y + share * r->velocity.y};
        sum.normal += r->normal, sum.friction += r->friction, sum.kinetic += r->kinetic,
            sum.potential += r->potential;
    }
    return sum;
}

/* x, y, or the size. */
static double part_of(jo_point vector, int which) {
    return which == 0 ? vector.x : which == 1 ? vector.y : hypot(vector.x, vector.y);
}

bool joints_have(quantity q) {
    return q == QUANTITY_TIME || q == QUANTITY_ANGLE ||
           (q >= QUANTITY_FORCE_X && q <= QUANTITY_TORQUE);
}

/* Accelerations, and the net forces that they show, are means over the step before. */
static double rate_in(const past *p, size_t index, uint32_t subject, const reading *now,
                      quantity q) {
    reading before = index ? reading_in(p, index - 1, subject) : (reading){0};
    if (!before.exists) return NAN;
    jo_point a = {(now->velocity.x - before.velocity.x) / p->step_length,
                  (now->velocity.y - before.velocity.y) / p->step_length};
    if (q == QUANTITY_TORQUE) return now->inertia * (now->spin - before.spin) / p->step_length;
    return q >= QUANTITY_FORCE_X ? now->mass * part_of(a, (int)(q - QUANTITY_FORCE_X))
                                 : part_of(a, (int)(q - QUANTITY_ACCELERATION_X));
}

double value_in(const past *p, size_t index, uint32_t subject, quantity q) {
    if (q == QUANTITY_TIME) return (double)(p->first + (int64_t)index) * p->step_length;
    reading r = reading_in(p, index, subject);
    if (!r.exists || (p->of_joint && !joints_have(q))) return NAN;
    if (p->of_joint && q != QUANTITY_ANGLE)
        return q == QUANTITY_TORQUE ? r.spin : part_of(r.velocity, (int)(q - QUANTITY_FORCE_X));
    switch (q) {
    case QUANTITY_X: return r.position.x;
    case QUANTITY_Y: return r.position.y;
    case QUANTITY_ANGLE: return r.angle;
    case QUANTITY_VELOCITY_X:
    case QUANTITY_VELOCITY_Y:
    case QUANTITY_SPEED: return part_of(r.velocity, (int)(q - QUANTITY_VELOCITY_X));
    case QUANTITY_SPIN: return r.spin;
    case QUANTITY_MOMENTUM_X: return r.mass * r.velocity.x;
    case QUANTITY_MOMENTUM_Y: return r.mass * r.velocity.y;
    case QUANTITY_KINETIC: return r.kinetic;
    case QUANTITY_POTENTIAL: return r.potential;
    case QUANTITY_ENERGY: return r.kinetic + r.potential;
    case QUANTITY_NORMAL: return r.normal;
    case QUANTITY_FRICTION: return r.friction;
    default: return rate_in(p, index, subject, &r, q);
    }
}

phrase say_subject(jo_world *world, const past *p, uint32_t subject) {
    jo_body_def def;
    if (subject == p->subjects.count) return say("total");
    uint32_t id = p->subjects.items[subject];
    return !p->of_joint && !jo_world_get(world, id, &def) && def.name
               ? say("%s", def.name)
               : say("%s %u", p->of_joint ? "joint" : "body", id);
}
