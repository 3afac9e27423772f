/* Adding, reading, changing and removing joints. */
#include "internal.h"
#include "kernels/lanes.h"

static jo_point to_world(const body_store *bodies, uint32_t slot, jo_point local) {
    row form = bodies->form[slot];
    return (jo_point){bodies->position[slot].x + (form.x * local.x - form.y * local.y),
                      bodies->position[slot].y + (form.y * local.x + form.x * local.y)};
}

static jo_point to_local(const body_store *bodies, uint32_t slot, jo_point point) {
    row form = bodies->form[slot];
    double x = point.x - bodies->position[slot].x, y = point.y - bodies->position[slot].y;
    return (jo_point){form.x * x + form.y * y, form.x * y - form.y * x};
}

jo_joint_def jo_world_joint_def(const jo_world *world, jo_joint_type type, jo_body body_a,
                                jo_body body_b, jo_point anchor_a, jo_point anchor_b) {
    const body_store *bodies = &world->bodies;
    uint32_t a = jo_slot_of(world, body_a), b = jo_slot_of(world, body_b);
    double x = anchor_b.x - anchor_a.x, y = anchor_b.y - anchor_a.y;
    return (jo_joint_def){.id = JO_NONE,
                          .type = type,
                          .body_a = body_a,
                          .body_b = body_b,
                          .local_anchor_a = to_local(bodies, a, anchor_a),
                          .local_anchor_b = to_local(bodies, b, anchor_b),
                          .reference_angle = wrap_angle(bodies->shift[b].w - bodies->shift[a].w),
                          .length = (float)sqrt(x * x + y * y),
                          .collide = type == JO_SPRING || type == JO_ROD};
}

static bool anchor_is_valid(jo_world *world, const char *name, jo_point anchor) {
    return jo_within(world, name, anchor.x, -2 * JO_RANGE, 2 * JO_RANGE) &&
           jo_within(world, name, anchor.y, -2 * JO_RANGE, 2 * JO_RANGE);
}

static bool is_valid(jo_world *world, const jo_joint_def *def) {
    const double half_turn = 3.1416;
    return jo_within(world, "type", def->type, JO_HINGE, JO_WELD) &&
           anchor_is_valid(world, "anchor_a", def->local_anchor_a) &&
           anchor_is_valid(world, "anchor_b", def->local_anchor_b) &&
           jo_within(world, "reference_angle", def->reference_angle, -1e5, 1e5) &&
           jo_within(world, "length", def->length, def->type == JO_ROD ? JO_MIN_SIZE : 0,
                     JO_MAX_SIZE) &&
           jo_within(world, "stiffness", def->stiffness, 0, 1e15) &&
           jo_within(world, "damping", def->damping, 0, 1e15) &&
           jo_within(world, "motor_speed", def->motor_speed, -JO_MAX_SPEED, JO_MAX_SPEED) &&
           jo_within(world, "motor_torque", def->motor_torque, 0, 1e15) &&
           jo_within(world, "lower_angle", def->lower_angle, -half_turn, half_turn) &&
           jo_within(world, "upper_angle", def->upper_angle, def->lower_angle, half_turn) &&
           jo_within(world, "break_force", def->break_force, 0, 1e30);
}

static jo_status examine(jo_world *world, const jo_joint_def *def, joint_record *made) {
    *made = (joint_record){
        .def = *def, .a = jo_slot_of(world, def->body_a), .b = jo_slot_of(world, def->body_b)};
    if (!made->a && def->body_a != JO_NONE)
        return jo_fail(world, JO_ERROR_NOT_FOUND, "body_a: there is no body with id %u",
                       def->body_a);
    if (!made->b && def->body_b != JO_NONE)
        return jo_fail(world, JO_ERROR_NOT_FOUND, "body_b: there is no body with id %u",
                       def->body_b);
    if (made->a == made->b)
        return jo_fail(world, JO_ERROR_INVALID, "body_a and body_b must not be the same");
    return is_valid(world, def) ? JO_OK : JO_ERROR_INVALID;
}

static void disturb(jo_world *world, const joint_record *joint) {
    jo_request_wake(world, joint->a);
    jo_request_wake(world, joint->b);
}

jo_status jo_world_add_joint(jo_world *world, const jo_joint_def *def, jo_joint *joint_id) {
    joint_record made;
    jo_status status = examine(world, def, &made);
    if (status) return status;
    jo_joint id = made.def.id = def->id == JO_NONE ? world->counters.next_joint : def->id;
    if (id < world->counters.next_joint)
        return jo_fail(world, JO_ERROR_INVALID, "id %u has been used already", id);
    if (id >= JO_NONE - 1 || world->joints.list.count >= JO_MAX_BODIES)
        return jo_fail(world, JO_ERROR_LIMIT, "there are too many joints");
    if (!RESERVE_MORE(&world->heap, world->joints.list, 1)) return jo_out_of_memory(world);
    PUSH(world->joints.list) = made;
    world->counters.next_joint = id + 1;
    world->stale |= STALE_JOINTS;
    disturb(world, &made);
    if (joint_id) *joint_id = id;
    return JO_OK;
}

static bool is_gone(const jo_world *world, const joint_record *joint) {
    const uint16_t *flags = world->bodies.flags;
    return joint->removed || (joint->a && !(flags[joint->a] & PRESENT)) ||
           (joint->b && !(flags[joint->b] & PRESENT));
}

static joint_record *find_joint(jo_world *world, jo_joint id) {
    joint_record *joints = world->joints.list.items;
    uint32_t low = 0, high = world->joints.list.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (joints[middle].def.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < world->joints.list.count && joints[low].def.id == id && !is_gone(world, &joints[low]))
        return &joints[low];
    jo_fail(world, JO_ERROR_NOT_FOUND, "there is no joint with id %u", id);
    return NULL;
}

static bool lets_collide(const joint_record *joint) {
    return joint->def.collide || !joint->a || !joint->b;
}

/* Lets the pair collide again, unless jo_refresh_joints() finds another joint that forbids it. */
static void release_pair(jo_world *world, const joint_record *joint) {
    disturb(world, joint);
    world->stale |= STALE_JOINTS;
    if (lets_collide(joint) || jo_table_find(&world->table, joint->a, joint->b) != JOINED) return;
    jo_table_remove(&world->table, joint->a, joint->b);
    jo_refile(world, joint->a);
}

jo_status jo_world_set_joint(jo_world *world, jo_joint joint_id, const jo_joint_def *def) {
    joint_record made, *old = find_joint(world, joint_id);
    if (!old) return JO_ERROR_NOT_FOUND;
    jo_status status = examine(world, def, &made);
    if (status) return status;
    made.def.id = joint_id;
    disturb(world, &made);
    if (made.a == old->a && made.b == old->b && def->type == old->def.type &&
        def->collide == old->def.collide) {
        old->def = made.def;
        return JO_OK;
    }
    release_pair(world, old);
    *old = made;
    return JO_OK;
}

void jo_remove_joint(jo_world *world, joint_record *joint) {
    release_pair(world, joint);
    joint->removed = true;
}

jo_status jo_world_remove_joint(jo_world *world, jo_joint joint_id) {
    joint_record *joint = find_joint(world, joint_id);
    if (!joint) return JO_ERROR_NOT_FOUND;
    jo_remove_joint(world, joint);
    return JO_OK;
}

void jo_index_joints(jo_world *world) {
    EACH (joint, world->joints.list)
        if (!lets_collide(joint)) jo_table_put(&world->table, joint->a, joint->b, JOINED);
}

/* In id order, so that the colours follow from the list alone. */
static bool color_joints(jo_world *world) {
    const body_store *bodies = &world->bodies;
    uint64_t *taken = jo_scratch(world, bodies->count * sizeof *taken);
    if (!taken) return false;
    memset(taken, 0, bodies->count * sizeof *taken);
    EACH (joint, world->joints.list) {
        uint64_t allowed = ~(taken[joint->a] | taken[joint->b]) | (uint64_t)1 << CROWDED;
        joint->color = (uint8_t)__builtin_ctzll(allowed);
        if (bodies->flags[joint->a] & DYNAMIC) taken[joint->a] |= (uint64_t)1 << joint->color;
        if (bodies->flags[joint->b] & DYNAMIC) taken[joint->b] |= (uint64_t)1 << joint->color;
    }
    return true;
}

bool jo_refresh_joints(jo_world *world) {
    if (!(world->stale & STALE_JOINTS)) return true;
    uint32_t kept = 0;
    EACH (joint, world->joints.list) {
        if (!is_gone(world, joint))
            world->joints.list.items[kept++] = *joint;
        else if (!joint->removed)
            release_pair(world, joint);
    }
    world->joints.list.count = kept;
    EACH (joint, world->joints.list) {
        if (lets_collide(joint)) continue;
        contact_ref ref = jo_table_find(&world->table, joint->a, joint->b);
        if (ref == JOINED) continue;
        if (ref != NO_CONTACT && !jo_dissolve_contact(world, ref)) return false;
        if (!jo_table_reserve(&world->heap, &world->table, (size_t)world->table.count + 1))
            return false;
        jo_table_put(&world->table, joint->a, joint->b, JOINED);
        jo_refile(world, joint->a); /* It may be an idle pair. */
    }
    if (!color_joints(world)) return false;
    world->stale &= ~(unsigned)STALE_JOINTS;
    return true;
}

float jo_joint_angle(const jo_world *world, const joint_record *joint) {
    const row *shift = world->bodies.shift;
    return wrap_angle(shift[joint->b].w - shift[joint->a].w - joint->def.reference_angle);
}

static jo_joint_state state_of(const jo_world *world, const joint_record *joint) {
    return (jo_joint_state){joint->def,
                            to_world(&world->bodies, joint->a, joint->def.local_anchor_a),
                            to_world(&world->bodies, joint->b, joint->def.local_anchor_b),
                            jo_joint_angle(world, joint),
                            joint->force,
                            joint->torque};
}

jo_status jo_world_joint(jo_world *world, jo_joint joint_id, jo_joint_state *state) {
    const joint_record *joint = find_joint(world, joint_id);
    if (!joint) return JO_ERROR_NOT_FOUND;
    *state = state_of(world, joint);
    return JO_OK;
}

size_t jo_world_joints(const jo_world *world, size_t *cursor, jo_joint_state *states,
                       size_t capacity) {
    size_t count = 0;
    for (; *cursor < world->joints.list.count && count < capacity; ++*cursor) {
        const joint_record *joint = &world->joints.list.items[*cursor];
        if (!is_gone(world, joint)) states[count++] = state_of(world, joint);
    }
    return count;
}
