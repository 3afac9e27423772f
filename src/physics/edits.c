/* What follows from editing and removing bodies. It is put off until needed, so that any number of
 * edits costs one pass over the contacts. */
#include "internal.h"

static bool revise_contact(jo_world *world, contact_ref ref) {
    contact c = contact_at(world, ref);
    uint32_t a = c.block->a[c.lane], b = c.block->b[c.lane];
    unsigned flags = world->bodies.flags[a] | world->bodies.flags[b];
    if (!(flags & EDITED)) return true;
    jo_request_wake(world, a);
    jo_request_wake(world, b);
    if (flags & REBUILT) return jo_dissolve_contact(world, ref);
    if (flags & REWEIGHED)
        c.block->impulse[0][c.lane] = c.block->impulse[1][c.lane] =
            c.block->tangent_impulse[c.lane] = 0;
    return true;
}

static bool revise_contacts(jo_world *world) {
    body_store *bodies = &world->bodies;
    for (uint32_t group = 0; group < GROUPS; group++)
        for (uint32_t i = world->groups[group].births.count; i-- > 0;)
            if (!revise_contact(world, ref_to(group, i))) return false;
    EACH (joint, world->joints.list) {
        unsigned flags = bodies->flags[joint->a] | bodies->flags[joint->b];
        if (!(flags & EDITED)) continue;
        jo_request_wake(world, joint->a);
        jo_request_wake(world, joint->b);
        if (flags & REBUILT) world->stale |= STALE_JOINTS;
        if (flags & REWEIGHED)
            for (int i = 0; i < JOINT_IMPULSES; i++) joint->impulse[i] = 0;
    }
    for (uint32_t slot = 1; slot < bodies->count; slot++)
        bodies->flags[slot] &= (uint16_t) ~(EDITED | REBUILT | REWEIGHED);
    world->stale &= ~(unsigned)STALE_EDITS;
    return true;
}

bool jo_apply_edits(jo_world *world) {
    if (world->stale & STALE_EDITS && !revise_contacts(world)) return false;
    return jo_refresh_joints(world) && jo_wake_islands(world);
}

void jo_remove_outsiders(jo_world *world) {
    body_store *bodies = &world->bodies;
    EACH (entry, bodies->by_id) {
        if (!entry->slot || !(bodies->flags[entry->slot] & OUTSIDE)) continue;
        if (ROOM_FOR(world, world->lost, 1)) PUSH(world->lost) = entry->id;
        uint32_t slot = entry->slot;
        jo_remove_body(world, slot);
        if (isfinite(bodies->position[slot].x + bodies->position[slot].y)) continue;
        bodies->position[slot] = (jo_point){0, 0};
    }
    if (!jo_apply_edits(world)) world->short_of_memory = true;
    jo_report_endings(world);
}
