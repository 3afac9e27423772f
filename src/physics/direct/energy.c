#include "energy.h"

#include <math.h>

static double energy_at(triple masses, triple v) {
    return (masses.of[0] * (v.of[0] * v.of[0] + v.of[1] * v.of[1]) +
            masses.of[2] * v.of[2] * v.of[2]) /
           2;
}

static triple aged(triple v, const body_store *bodies, uint32_t slot, double age,
                   const step_params *step) {
    triple pull = {{step->gravity.x, step->gravity.y, 0}};
    if (bodies->traits[slot] & FORCED) {
        body_gain gained = bodies->gained[slot];
        pull = (triple){{gained.x / step->h, gained.y / step->h, gained.spin / step->h}};
    }
    add_scaled(&v, pull, -age);
    return v;
}

void jo_add_energy_change(energy_change *sum, const body_store *bodies, uint32_t slot,
                          triple change, double age, const step_params *step) {
    triple masses = masses_of(bodies, slot, step),
           v = aged(velocity_of(bodies, slot), bodies, slot, age, step);
    for (int k = 0; k < 3; k++) sum->work += masses.of[k] * change.of[k] * v.of[k];
    sum->inertia += 2 * energy_at(masses, change);
}

double jo_work_on_walls(const constraint_row *r, const triple ends[2]) {
    double rate = 0;
    for (int end = 0; end < 2; end++)
        if (r->member[end] == NO_MEMBER) rate += triple_dot(r->jacobian[end], ends[end]);
    return rate * (r->impulse - r->applied);
}

/* Of a joint's ends, while the system's `change` is made. */
static void mean_velocities(const direct_group *group, const direct_joint *joint, double age,
                            triple ends[2]) {
    const body_store *bodies = group->context.bodies;
    velocities_of_joint(joint, bodies, ends);
    for (int end = 0; end < 2; end++) {
        if (joint->rows->member[end] == NO_MEMBER) continue;
        ends[end] = aged(ends[end], bodies, end ? joint->record->b : joint->record->a, age,
                         group->context.step);
        add_scaled(&ends[end], group->system.change[joint->rows->member[end]], 0.5);
    }
}

/* A spring holds I² / 2 k h². That of one which is new, or has been moved, isn't known. */
static bool has_known_pull(const direct_joint *joint, const row_context *context) {
    const uint16_t *flags = context->bodies->flags;
    return joint->pull != 0 && joint->record->def.stiffness > 0 &&
           (context->step->elapsed > context->step->h ||
            !((flags[joint->record->a] | flags[joint->record->b]) & DISTURBED));
}

/* Less the work of what may add energy. */
static double gain_in_joint(const direct_group *group, const direct_joint *joint, double age) {
    const row_context *context = &group->context;
    triple ends[2];
    double gain = 0, h = context->step->h;
    velocities_of_joint(joint, context->bodies, ends);
    for (uint32_t i = 0; i < joint->row_count; i++) gain += jo_work_on_walls(&joint->rows[i], ends);
    if (!joint->rows->third)
        gain += (joint->rows->impulse - joint->rows->applied) *
                jo_rate_of_carrier(joint, context->bodies);
    for (uint32_t i = 0; i < joint->row_count; i++) {
        const row_meaning *m = &joint->meaning[i];
        if (m->role == SPRINGS && age > 0 && has_known_pull(joint, context)) {
            double pull = jo_pull_after_push(joint, context);
            gain += (pull * pull - joint->pull * joint->pull) /
                    (2 * joint->record->def.stiffness * h * h);
        } else if (m->role == SPRINGS || m->speed != 0) {
            mean_velocities(group, joint, age, ends);
            gain -=
                (joint->rows[i].impulse - joint->rows[i].applied) * rate_of(&joint->rows[i], ends);
        }
    }
    return gain;
}

double jo_gain_of_group(const direct_group *group, double age) {
    const body_store *bodies = group->context.bodies;
    energy_change sum = {0, 0};
    for (uint32_t i = 0; i < group->count; i++)
        jo_add_energy_change(&sum, bodies, group->slots[i], group->system.change[i], age,
                             group->context.step);
    EACH (c, group->contacts) {
        triple ends[2];
        velocities_of_contact(c, bodies, ends);
        for (int k = 0; k < c->row_count; k++) sum.work += jo_work_on_walls(&c->rows[k], ends);
        sum.work += c->belt * (c->rows[c->points].impulse - c->rows[c->points].applied);
    }
    EACH (joint, group->joints) sum.work += gain_in_joint(group, joint, age);
    return whole_gain(sum);
}

bool jo_is_small_gain(const direct_group *group, double gain) {
    const row_context *context = &group->context;
    double fall = context->step->gravity_strength * context->step->h + group->system.negligible,
           energy = 0;
    gain -= context->mass * fall * fall;
    for (uint32_t i = 0; i < group->count && gain > 0; i++)
        energy += energy_at(masses_of(context->bodies, group->slots[i], group->context.step),
                            velocity_of(context->bodies, group->slots[i]));
    return gain <= MOST_GAIN * energy;
}

static bool is_jointed(const direct_group *group, uint32_t member) {
    return group->context.bodies->flags[group->slots[member]] & JOINTED;
}

static triple drift_of(const direct_group *group) {
    triple momentum = {0};
    double mass = 0;
    EACH (joint, group->joints)
        if (joint->record->def.pulley_count || joint->rows->member[0] == NO_MEMBER ||
            joint->rows->member[1] == NO_MEMBER)
            return momentum;
    for (uint32_t i = 0; i < group->count; i++) {
        if (!is_jointed(group, i)) continue;
        mass += group->shapes[i].mass.of[0];
        add_scaled(&momentum, velocity_of(group->context.bodies, group->slots[i]),
                   group->shapes[i].mass.of[0]);
    }
    return (triple){{momentum.of[0] / mass, momentum.of[1] / mass, 0}};
}

void jo_take_back(direct_group *group, double gain) {
    triple drift = drift_of(group), *change = group->system.change;
    double energy = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        change[i] =
            is_jointed(group, i) ? velocity_of(group->context.bodies, group->slots[i]) : drift;
        add_scaled(&change[i], drift, -1);
        energy += energy_at(masses_of(group->context.bodies, group->slots[i], group->context.step),
                            change[i]);
    }
    double kept = energy > gain ? sqrt(1 - gain / energy) : 0;
    for (uint32_t i = 0; i < group->count; i++)
        for (int k = 0; k < 3; k++) change[i].of[k] *= kept - 1;
}
