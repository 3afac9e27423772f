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

/* The first of its bodies that can move; 0 if it has none, or is only a force between them. */
static uint32_t moving_end(const body_store *bodies, const joint_record *joint) {
    if (joint->def.type == JO_SPRING && !is_levered(bodies, joint)) return 0;
    return bodies->flags[joint->a] & DYNAMIC   ? joint->a
           : bodies->flags[joint->b] & DYNAMIC ? joint->b
                                               : 0;
}

static bool sort_joints(const direct_groups *groups) {
    const body_store *bodies = groups->bodies;
    const joint_store *joints = groups->joints;
    uint32_t *parents = jo_scratch(groups->work, bodies->count * sizeof *parents);
    if (!parents || !jo_begin_sort(groups->work, joints->list.count)) return false;
    for (uint32_t slot = 0; slot < bodies->count; slot++) parents[slot] = slot;
    for (uint32_t i = 0; i < joints->list.count; i++) {
        const joint_record *joint = &joints->list.items[i];
        uint32_t first = moving_end(bodies, joint);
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

static void add_joint(machine_list *machines, body_store *bodies, const joint_record *joint) {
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
                          joint->def.servo || drives_a_limb(bodies, joint) ||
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
        add_joint(machines, groups->bodies, &groups->joints->list.items[item->value]);
    }
    EACH (m, machines->list)
        if (!try_ordering(machines, m, groups)) return false;
    groups->joints->regrouped = false;
    return true;
}
