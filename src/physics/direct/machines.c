#include "machines.h"

#include "ordering.h"
#include "physics/base/sets.h"
#include "physics/geometry/planar.h"
#include "physics/tuning.h"

#include <string.h>

/* An anchor far outside a small body whips it round faster than iteration can follow. */
static bool is_levered(const body_store *bodies, const joint_record *joint) {
    for (int end = 0; end < 2; end++) {
        uint32_t slot = end ? joint->b : joint->a;
        jo_point arm = end ? joint->def.local_anchor_b : joint->def.local_anchor_a;
        body_matter matter = bodies->matter[slot];
        if (slot && (arm.x * arm.x + arm.y * arm.y) * matter.inverse_inertia >
                        2 * HEAVY * matter.inverse_mass)
            return true;
    }
    return false;
}

/* Drag that could stop a body within a substep acts as a mass, which only the direct solver sees.
 * It is judged at the speed of a fall of ten seconds. */
static bool is_dragged(const direct_groups *groups, const joint_record *joint) {
    const body_store *bodies = groups->bodies;
    for (int end = 0; end < 2 && bodies->has_forces; end++) {
        uint32_t slot = end ? joint->b : joint->a;
        body_drag drag = bodies->drag[slot];
        float linear = drag.linear + drag.quadratic * 10 * USUAL_GRAVITY / groups->step->tempo;
        if (groups->step->longest_h * fmaxf(linear * bodies->matter[slot].inverse_mass,
                                            drag.angular * bodies->matter[slot].inverse_inertia) >
            1)
            return true;
    }
    return false;
}

/* All the springs on a body shake it together, so each is judged by their sum: (ω h)², and as much
 * of their damping as iteration can't follow. */
static void sum_springs(const direct_groups *groups, float *shakes) {
    const body_store *bodies = groups->bodies;
    float h = groups->step->longest_h;
    memset(shakes, 0, bodies->count * sizeof *shakes);
    EACH (joint, groups->joints->list) {
        for (int end = 0; end < 2 && joint->def.type == JO_SPRING; end++) {
            uint32_t slot = end ? joint->b : joint->a;
            jo_point arm = end ? joint->def.local_anchor_b : joint->def.local_anchor_a;
            body_matter matter = slot ? bodies->matter[slot] : (body_matter){0};
            shakes[slot] +=
                h * (h * joint->def.stiffness + joint->def.damping / STIFFEST_SPRING) *
                (matter.inverse_mass + matter.inverse_inertia * (float)dot_of(arm, arm));
        }
    }
}

/* The first of its bodies that can move; 0 if it has none, or is only a force between them. */
static uint32_t moving_end(const direct_groups *groups, const joint_record *joint,
                           const float *shakes) {
    const body_store *bodies = groups->bodies;
    if (is_idle(bodies, joint) ||
        (joint->def.type == JO_SPRING && !is_levered(bodies, joint) && !is_dragged(groups, joint) &&
         shakes[joint->a] + shakes[joint->b] <= STIFF_SPRING))
        return 0;
    return bodies->flags[joint->a] & DYNAMIC   ? joint->a
           : bodies->flags[joint->b] & DYNAMIC ? joint->b
                                               : 0;
}

static bool sort_joints(const direct_groups *groups) {
    const body_store *bodies = groups->bodies;
    const joint_store *joints = groups->joints;
    uint32_t *parents = jo_scratch(groups->work, bodies->count * (sizeof *parents + sizeof(float)));
    if (!parents || !jo_begin_sort(groups->work, joints->list.count)) return false;
    float *shakes = (float *)(parents + bodies->count);
    sum_springs(groups, shakes);
    for (uint32_t slot = 0; slot < bodies->count; slot++) parents[slot] = slot;
    for (uint32_t i = 0; i < joints->list.count; i++) {
        const joint_record *joint = &joints->list.items[i];
        uint32_t first = moving_end(groups, joint, shakes);
        if (!first) continue;
        if (bodies->flags[joint->b] & DYNAMIC) join_sets(parents, first, joint->b);
        if (bodies->flags[joint->carrier] & DYNAMIC) join_sets(parents, first, joint->carrier);
        PUSH(groups->work->sorted) = (keyed){first, i};
    }
    EACH (item, groups->work->sorted) item->key = root_in(parents, (uint32_t)item->key);
    jo_end_sort(groups->work);
    return true;
}

float jo_reach_of_joint(const body_store *bodies, const joint_record *joint) {
    float reach = INFINITY;
    for (int end = 0; end < 2; end++) {
        uint32_t slot = end ? joint->b : joint->a;
        if (bodies->flags[slot] & DYNAMIC) reach = fminf(reach, reach_of_body(bodies, slot));
    }
    return reach;
}

/* A motor that could lift one of its bodies, and turns neither about its centre, as a wheel's does.
 */
static bool drives_a_limb(const body_store *bodies, const joint_record *joint) {
    double least_moment = INFINITY;
    for (int end = 0; end < 2; end++) {
        uint32_t slot = end ? joint->b : joint->a;
        double arm = length_in_doubles(end ? joint->def.local_anchor_b : joint->def.local_anchor_a);
        if (!(bodies->flags[slot] & DYNAMIC)) continue;
        if (arm < NEAR * bodies->velocity[slot].inner_radius) return false;
        least_moment = fmin(least_moment, arm * USUAL_GRAVITY / bodies->matter[slot].inverse_mass);
    }
    return joint->def.motor_torque > least_moment;
}

static void add_joint(machine_list *machines, const direct_groups *groups,
                      const joint_record *joint) {
    body_store *bodies = groups->bodies;
    machine *m = &machines->list.items[machines->list.count - 1];
    const uint32_t ends[] = {joint->a, joint->b, joint->carrier};
    float response = 0;
    for (int i = 0; i < 3; i++) {
        m->anchored |= i < 2 && !(bodies->flags[ends[i]] & DYNAMIC);
        if (!(bodies->flags[ends[i]] & DYNAMIC)) continue;
        float mass = 1 / bodies->matter[ends[i]].inverse_mass;
        if (!bodies->machine[ends[i]]) m->mass += mass;
        bodies->machine[ends[i]] = machines->list.count;
        m->heaviest = fmaxf(m->heaviest, mass);
        m->lightest = fminf(m->lightest, mass);
        response += 1 / mass;
    }
    m->frailty = fmaxf(m->frailty, response / jo_reach_of_joint(bodies, joint));
    /* Iteration passes a force on by a joint at a time, which is too slow for a bending moment. */
    m->ill_conditioned |= (joint->def.type != JO_HINGE && joint->def.type != JO_ROD) ||
                          !is_iterable(&joint->def) || joint->def.break_torque > 0 ||
                          is_dragged(groups, joint) || drives_a_limb(bodies, joint) ||
                          is_levered(bodies, joint) || m->heaviest > 2 * HEAVY * m->lightest;
    m->joints.end++;
}

/* No matrix of so few bodies is too costly. */
static bool try_ordering(const machine_list *machines, machine *m, direct_groups *groups) {
    uint32_t count = m->joints.end - m->joints.begin;
    m->affordable = (uint64_t)count * count <= MOST_WORK;
    if (m->affordable) return true;
    EACH_IN (index, machines->joint_order, m->joints)
        if (!jo_offer_joint(groups, *index)) return false;
    bool done = jo_group_offered(groups);
    m->affordable = groups->list.count;
    jo_dissolve_groups(groups);
    return done;
}

bool jo_find_machines(machine_list *machines, direct_groups *groups) {
    workspace *work = groups->work;
    if (!groups->joints->regrouped) return true;
    if (!sort_joints(groups) || !RESERVE(&work->heap, machines->joint_order, work->sorted.count) ||
        !RESERVE(&work->heap, machines->list, work->sorted.count))
        return false;
    memset(groups->bodies->machine, 0, groups->bodies->count * sizeof *groups->bodies->machine);
    machines->list.count = machines->joint_order.count = 0;
    EACH (item, work->sorted) {
        uint32_t first = machines->joint_order.count;
        if (!first || item[-1].key != item->key)
            PUSH(machines->list) = (machine){{first, first}, .lightest = INFINITY};
        PUSH(machines->joint_order) = (uint32_t)item->value;
        add_joint(machines, groups, &groups->joints->list.items[item->value]);
    }
    joint_store *joints = groups->joints;
    joints->any_breakable = false;
    EACH (joint, joints->list) {
        joint->firm = false;
        joints->any_breakable |= joint->def.break_force + joint->def.break_torque > 0;
    }
    EACH (m, machines->list) {
        if (!try_ordering(machines, m, groups)) return false;
        EACH_IN (index, machines->joint_order, m->joints)
            joints->list.items[*index].firm = is_firm(m);
    }
    joints->regrouped = false;
    joints->unpacked = true;
    return true;
}
