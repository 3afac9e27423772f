#include "joints.h"

bool jo_joint_is_gone(const joint_store *joints, const joint_record *joint) {
    const uint16_t *flags = joints->bodies->flags;
    return joint->removed || (joint->a && !(flags[joint->a] & PRESENT)) ||
           (joint->b && !(flags[joint->b] & PRESENT));
}

void jo_wake_ends(joint_store *joints, const joint_record *joint) {
    jo_request_wake(joints->bodies, joint->a);
    jo_request_wake(joints->bodies, joint->b);
}

static bool lets_collide(const joint_record *joint) {
    return joint->def.collide || !joint->a || !joint->b;
}

void jo_release_pair(joint_store *joints, const joint_record *joint) {
    jo_wake_ends(joints, joint);
    joints->stale = true;
    if (lets_collide(joint) ||
        jo_table_find(&joints->contacts->table, joint->a, joint->b) != JOINED)
        return;
    jo_table_remove(&joints->contacts->table, joint->a, joint->b);
    jo_refile(joints->bodies, joint->a);
}

void jo_remove_joint(joint_store *joints, joint_record *joint) {
    jo_release_pair(joints, joint);
    joint->removed = true;
}

void jo_index_joints(joint_store *joints) {
    EACH (joint, joints->list)
        if (!lets_collide(joint))
            jo_table_put(&joints->contacts->table, joint->a, joint->b, JOINED);
}

/* In id order, so that the colours follow from the list alone. */
static bool color_joints(joint_store *joints) {
    const body_store *bodies = joints->bodies;
    uint64_t *taken = jo_scratch(joints->work, bodies->count * sizeof *taken);
    if (!taken) return false;
    memset(taken, 0, bodies->count * sizeof *taken);
    EACH (joint, joints->list) {
        uint64_t allowed = ~(taken[joint->a] | taken[joint->b]) | (uint64_t)1 << CROWDED;
        joint->color = (uint8_t)__builtin_ctzll(allowed);
        if (bodies->flags[joint->a] & DYNAMIC) taken[joint->a] |= (uint64_t)1 << joint->color;
        if (bodies->flags[joint->b] & DYNAMIC) taken[joint->b] |= (uint64_t)1 << joint->color;
    }
    return true;
}

bool jo_refresh_joints(joint_store *joints) {
    if (!joints->stale) return true;
    uint32_t kept = 0;
    EACH (joint, joints->list) {
        if (!jo_joint_is_gone(joints, joint))
            joints->list.items[kept++] = *joint;
        else if (!joint->removed)
            jo_release_pair(joints, joint);
    }
    joints->list.count = kept;
    EACH (joint, joints->list) {
        if (lets_collide(joint)) continue;
        contact_ref ref = jo_table_find(&joints->contacts->table, joint->a, joint->b);
        if (ref == JOINED) continue;
        if (ref != NO_CONTACT && !jo_dissolve_contact(joints->lives, ref)) return false;
        if (!jo_table_reserve(&joints->work->heap, &joints->contacts->table,
                              (size_t)joints->contacts->table.count + 1))
            return false;
        jo_table_put(&joints->contacts->table, joint->a, joint->b, JOINED);
        jo_refile(joints->bodies, joint->a); /* It may be an idle pair. */
    }
    if (!color_joints(joints)) return false;
    joints->stale = false;
    return true;
}

float jo_joint_angle(const joint_store *joints, const joint_record *joint) {
    const body_shift *shift = joints->bodies->shift;
    return wrap_angle(shift[joint->b].start_angle - shift[joint->a].start_angle -
                      joint->def.reference_angle);
}

void jo_free_joints(joint_store *joints) { jo_release(&joints->work->heap, joints->list.items); }
