#include "edits.h"
#include "physics/body/forces.h"

static bool revise_contact(jo_world *world, contact_ref ref) {
    contact c = contact_at(&world->contacts, ref);
    uint32_t a = c.block->a[c.lane], b = c.block->b[c.lane];
    unsigned flags = world->bodies.flags[a] | world->bodies.flags[b];
    if (!(flags & EDITED)) return true;
    jo_request_wake(&world->bodies, a);
    jo_request_wake(&world->bodies, b);
    if (flags & REBUILT) return jo_dissolve_contact(&world->lives, ref);
    if (flags & REWEIGHED)
        c.block->impulse[0][c.lane] = c.block->impulse[1][c.lane] =
            c.block->tangent_impulse[c.lane] = 0;
    return true;
}

static bool revise_contacts(jo_world *world) {
    body_store *bodies = &world->bodies;
    for (uint32_t group = 0; group < GROUPS; group++)
        for (uint32_t i = world->contacts.groups[group].births.count; i-- > 0;)
            if (!revise_contact(world, ref_to(group, i))) return false;
    EACH (joint, world->joints.list) {
        unsigned flags =
            bodies->flags[joint->a] | bodies->flags[joint->b] | bodies->flags[joint->carrier];
        if (!(flags & EDITED)) continue;
        jo_wake_ends(&world->joints, joint);
        if (flags & REBUILT) world->joints.stale = true;
        world->joints.regrouped |= flags & (REWEIGHED | REBUILT) || bodies->has_forces;
        if (flags & REWEIGHED)
            for (int i = 0; i < JOINT_IMPULSES; i++) joint->impulse[i] = 0;
    }
    jo_clear_flags(bodies, EDITED | REBUILT | REWEIGHED);
    world->bodies.stale &= ~(unsigned)STALE_EDITS;
    return true;
}

bool jo_apply_edits(jo_world *world) {
    if (world->bodies.stale & STALE_EDITS && !revise_contacts(world)) return false;
    return jo_refresh_joints(&world->joints) && jo_wake_islands(&world->sleep);
}

void jo_withdraw_body(jo_world *world, uint32_t slot) {
    body_store *bodies = &world->bodies;
    jo_request_wake(&world->bodies, slot);
    if (bodies->flags[slot] & MOVER && world->stepped &&
        RESERVE_MORE(&world->work.heap, world->sleep.stopped, 1))
        PUSH(world->sleep.stopped) = bodies->id[slot];
    jo_set_mover(&world->bodies, slot, false);
    bodies->island[slot] = 0;
    if (bodies->flags[slot] & DYNAMIC) bodies->dynamic--;
    jo_disturb_seams(&world->seams, slot);
    bodies->flags[slot] = (uint16_t)((bodies->flags[slot] & ~(DYNAMIC | SEAMED)) | EDITED);
    world->bodies.stale |= STALE_EDITS;
}

void jo_remove_pieces(body_store *bodies, uint32_t slot) {
    if (bodies->shape[slot] != MANY_PIECES) return;
    EACH_PIECE (piece, bodies, slot) {
        bodies->flags[piece] = PIECE;
        bodies->traits[piece] = 0;
        bodies->bounds[piece] = bodies->fat[piece] = EMPTY_BOX;
        jo_refile_edited(bodies, piece);
        bodies->pieces--;
        bodies->churn++;
    }
    bodies->outline[slot].count = 0;
}

void jo_remove_body(jo_world *world, uint32_t slot) {
    body_store *bodies = &world->bodies;
    jo_withdraw_body(world, slot);
    jo_remove_pieces(bodies, slot);
    jo_release(&world->work.heap, bodies->extra[slot]);
    bodies->extra[slot] = NULL;
    bodies->attractors -= (bodies->traits[slot] & ATTRACTS) != 0;
    bodies->traits[slot] = 0;
    jo_entry_of(&world->bodies, bodies->id[slot])->slot = 0;
    bodies->flags[slot] = (uint16_t)((bodies->flags[slot] & (WAKING | EDITED)) | REBUILT);
    jo_write_forces(bodies, slot, &(jo_body_def){.type = JO_STATIC, .gravity_scale = 1});
    bodies->velocity[slot] = (body_velocity){0};
    bodies->unpushed[slot] = (body_unpushed){0};
    bodies->plan[slot] = (body_plan){0};
    bodies->bounds[slot] = bodies->fat[slot] = EMPTY_BOX;
    bodies->present--;
    jo_refile_edited(bodies, slot);
    world->bodies.churn++;
    if (world->hand.grab.body == bodies->id[slot]) world->hand.grab.body = JO_NONE;
}

void jo_remove_outsiders(jo_world *world) {
    body_store *bodies = &world->bodies;
    EACH (entry, bodies->by_id) {
        if (!entry->slot || !(bodies->flags[entry->slot] & OUTSIDE)) continue;
        if (ROOM_FOR(&world->work, world->lost, 1)) PUSH(world->lost) = entry->id;
        uint32_t slot = entry->slot;
        jo_remove_body(world, slot);
        if (isfinite(bodies->position[slot].x + bodies->position[slot].y)) continue;
        bodies->position[slot] = (jo_point){0, 0};
    }
    if (!jo_apply_edits(world)) world->work.short_of_memory = true;
    jo_report_endings(&world->lives);
}
