/* Adding, reading, changing and removing joints, and the hand. */
#include "body_calls.h"
#include "body_checks.h"

static jo_vec2 rotation_in(body_form form) { return (jo_vec2){form.cosine, form.sine}; }

static jo_point to_local(const body_store *bodies, uint32_t slot, jo_point point) {
    jo_point center = slot && bodies->shape[slot] != MANY_PIECES
                          ? image_near(&bodies->cell, bodies->position[slot], point)
                          : bodies->position[slot];
    return jo_world_to_local(center, rotation_in(bodies->form[slot]), point);
}

jo_joint_def jo_world_joint_def(const jo_world *world, jo_joint_type type, jo_body body_a,
                                jo_body body_b, jo_point anchor_a, jo_point anchor_b) {
    const body_store *bodies = &world->bodies;
    uint32_t a = jo_slot_of(&world->bodies, body_a), b = jo_slot_of(&world->bodies, body_b);
    double x = anchor_b.x - anchor_a.x, y = anchor_b.y - anchor_a.y;
    bool spans = type == JO_SPRING || type == JO_ROD || type == JO_ROPE;
    return (jo_joint_def){
        .id = JO_NONE,
        .type = type,
        .body_a = body_a,
        .body_b = body_b,
        .local_anchor_a = to_local(bodies, a, anchor_a),
        .local_anchor_b = to_local(bodies, b, anchor_b),
        .reference_angle = wrap_angle(bodies->shift[b].start_angle - bodies->shift[a].start_angle),
        .length = spans ? (float)sqrt(x * x + y * y) : 0,
        .collide = spans,
        .local_axis = {bodies->form[a].cosine, 0 - bodies->form[a].sine},
        .ratio = -1,
        .carrier = JO_NONE,
        .span =
            spans ? span_within(&bodies->cell, (jo_vec2){(float)x, (float)y}) : (jo_vec2){0, 0}};
}

static bool anchor_is_valid(jo_world *world, const char *name, jo_point anchor) {
    return jo_within(&world->work, name, anchor.x, -2 * JO_RANGE, 2 * JO_RANGE) &&
           jo_within(&world->work, name, anchor.y, -2 * JO_RANGE, 2 * JO_RANGE);
}

static bool slider_is_valid(jo_world *world, const jo_joint_def *def) {
    return jo_within(&world->work, "the length of axis", length_of(XY(def->local_axis)), 1e-9,
                     1e9) &&
           jo_within(&world->work, "lower_distance", def->lower_distance, -JO_MAX_SIZE,
                     JO_MAX_SIZE) &&
           jo_within(&world->work, "upper_distance", def->upper_distance, def->lower_distance,
                     JO_MAX_SIZE);
}

static bool rope_is_valid(jo_world *world, const jo_joint_def *def) {
    if (!jo_within(&world->work, "the number of pulleys", def->pulley_count, 0,
                   def->pulleys ? JO_MAX_PULLEYS : 0))
        return false;
    for (int i = 0; def->pulleys && i < def->pulley_count; i++)
        if (!anchor_is_valid(world, "pulleys", def->pulleys[i])) return false;
    return true;
}

static bool is_valid(jo_world *world, const jo_joint_def *def) {
    const double most_angle = 1e5;
    return jo_within(&world->work, "type", def->type, JO_HINGE, JO_GEAR) &&
           anchor_is_valid(world, "anchor_a", def->local_anchor_a) &&
           anchor_is_valid(world, "anchor_b", def->local_anchor_b) &&
           jo_within(&world->work, "reference_angle", def->reference_angle, -1e5, 1e5) &&
           jo_within(&world->work, "length", def->length, def->type == JO_ROD ? JO_MIN_SIZE : 0,
                     JO_MAX_SIZE) &&
           jo_within(&world->work, "stiffness", def->stiffness, 0, 1e15) &&
           jo_within(&world->work, "damping", def->damping, 0, 1e15) &&
           jo_within(&world->work, "motor_speed", def->motor_speed, -JO_MAX_SPEED, JO_MAX_SPEED) &&
           jo_within(&world->work, "motor_torque", def->motor_torque, 0, 1e15) &&
           jo_within(&world->work, "lower_angle", def->lower_angle, -most_angle, most_angle) &&
           jo_within(&world->work, "upper_angle", def->upper_angle, def->lower_angle, most_angle) &&
           jo_within(&world->work, "turns", def->turns, -MOST_TURNS, MOST_TURNS) &&
           jo_within(&world->work, "break_force", def->break_force, 0, 1e30) &&
           jo_within(&world->work, "break_torque", def->break_torque, 0, 1e30) &&
           jo_within(&world->work, "target_angle", def->target_angle, -most_angle, most_angle) &&
           jo_within(&world->work, "motor_force", def->motor_force, 0, 1e15) &&
           jo_check_vector(&world->work, "span", def->span, 1e9) &&
           jo_check_vector(&world->work, "legs", def->legs[0], 1e9) &&
           jo_check_vector(&world->work, "legs", def->legs[1], 1e9) &&
           (def->type != JO_SLIDER || slider_is_valid(world, def)) &&
           (def->type != JO_ROPE || rope_is_valid(world, def)) &&
           (def->type != JO_GEAR ||
            jo_within(&world->work, "the size of ratio", fabsf(def->ratio), 1e-4F, 1e4));
}

static jo_status examine(jo_world *world, const jo_joint_def *def, joint_record *made) {
    *made = (joint_record){.def = *def,
                           .a = jo_slot_of(&world->bodies, def->body_a),
                           .b = jo_slot_of(&world->bodies, def->body_b)};
    if (!made->a && def->body_a != JO_NONE)
        return jo_fail(&world->work, JO_ERROR_NOT_FOUND, "body_a: there is no body with id %u",
                       def->body_a);
    if (!made->b && def->body_b != JO_NONE)
        return jo_fail(&world->work, JO_ERROR_NOT_FOUND, "body_b: there is no body with id %u",
                       def->body_b);
    if (made->a == made->b)
        return jo_fail(&world->work, JO_ERROR_INVALID, "body_a and body_b must not be the same");
    if (def->type != JO_GEAR) made->def.carrier = JO_NONE;
    made->carrier = jo_slot_of(&world->bodies, made->def.carrier);
    if (!made->carrier && made->def.carrier != JO_NONE)
        return jo_fail(&world->work, JO_ERROR_NOT_FOUND, "carrier: there is no body with id %u",
                       def->carrier);
    if (made->carrier && (made->carrier == made->a || made->carrier == made->b))
        return jo_fail(&world->work, JO_ERROR_INVALID, "carrier must be neither body_a nor body_b");
    made->def.servo &= def->type == JO_HINGE;
    if (def->type != JO_ROPE) made->def.pulley_count = 0;
    return is_valid(world, def) ? JO_OK : JO_ERROR_INVALID;
}

static bool copy_pulleys(jo_world *world, jo_joint_def *def) {
    size_t bytes = (size_t)def->pulley_count * sizeof *def->pulleys;
    jo_point *copy = bytes ? jo_allocate(&world->work.heap, bytes) : NULL;
    def->pulleys = copy ? memcpy(copy, def->pulleys, bytes) : NULL;
    return copy || !bytes;
}

jo_status jo_world_add_joint(jo_world *world, const jo_joint_def *def, jo_joint *joint_id) {
    joint_record made;
    jo_status status = examine(world, def, &made);
    if (status) return status;
    jo_joint id = made.def.id = def->id == JO_NONE ? world->next_joint : def->id;
    if (id < world->next_joint)
        return jo_fail(&world->work, JO_ERROR_INVALID, "id %u has been used already", id);
    if (id >= JO_NONE - 1 || world->joints.list.count >= JO_MAX_BODIES)
        return jo_fail(&world->work, JO_ERROR_LIMIT, "there are too many joints");
    if (!RESERVE_MORE(&world->work.heap, world->joints.list, 1) || !copy_pulleys(world, &made.def))
        return jo_out_of_memory(&world->work);
    PUSH(world->joints.list) = made;
    world->next_joint = id + 1;
    world->joints.stale = true;
    jo_wake_ends(&world->joints, &made);
    if (joint_id) *joint_id = id;
    return JO_OK;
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
    if (low < world->joints.list.count && joints[low].def.id == id &&
        !jo_joint_is_gone(&world->joints, &joints[low]))
        return &joints[low];
    jo_fail(&world->work, JO_ERROR_NOT_FOUND, "there is no joint with id %u", id);
    return NULL;
}

jo_status jo_world_set_joint(jo_world *world, jo_joint joint_id, const jo_joint_def *def) {
    joint_record made, *old = find_joint(world, joint_id);
    if (!old) return JO_ERROR_NOT_FOUND;
    jo_status status = examine(world, def, &made);
    if (status) return status;
    if (!copy_pulleys(world, &made.def)) return jo_out_of_memory(&world->work);
    jo_release(&world->work.heap, (void *)old->def.pulleys);
    made.def.id = joint_id;
    jo_wake_ends(&world->joints, &made);
    if (made.a == old->a && made.b == old->b && made.carrier == old->carrier &&
        def->type == old->def.type && def->collide == old->def.collide) {
        world->joints.regrouped = true;
        float most = TRESPASS * old->def.length, *reeled = &old->impulse[REELED];
        if (def->type == JO_ROD || def->type == JO_ROPE)
            *reeled = clamp(*reeled + (def->length - old->def.length), -most, most);
        old->def = made.def;
        return JO_OK;
    }
    jo_release_pair(&world->joints, old);
    *old = made;
    return JO_OK;
}

jo_status jo_world_remove_joint(jo_world *world, jo_joint joint_id) {
    joint_record *joint = find_joint(world, joint_id);
    if (!joint) return JO_ERROR_NOT_FOUND;
    jo_remove_joint(&world->joints, joint);
    return JO_OK;
}

jo_status jo_world_joint(jo_world *world, jo_joint joint_id, jo_joint_state *state) {
    const joint_record *joint = find_joint(world, joint_id);
    if (!joint) return JO_ERROR_NOT_FOUND;
    *state = jo_describe_joint(&world->bodies, joint);
    return JO_OK;
}

size_t jo_world_joints(const jo_world *world, size_t *cursor, jo_joint_state *states,
                       size_t capacity) {
    size_t count = 0;
    for (; *cursor < world->joints.list.count && count < capacity; ++*cursor) {
        const joint_record *joint = &world->joints.list.items[*cursor];
        if (!jo_joint_is_gone(&world->joints, joint))
            states[count++] = jo_describe_joint(&world->bodies, joint);
    }
    return count;
}

jo_status jo_world_joints_of(jo_world *world, jo_body body, jo_joint_list *found) {
    uint32_t slot = jo_find_body(world, body);
    *found = (jo_joint_list){NULL, 0};
    if (!slot) return JO_ERROR_NOT_FOUND;
    world->joints_listed.count = 0;
    EACH (joint, world->joints.list) {
        if ((joint->a != slot && joint->b != slot && joint->carrier != slot) ||
            jo_joint_is_gone(&world->joints, joint))
            continue;
        if (!RESERVE_MORE(&world->work.heap, world->joints_listed, 1))
            return jo_out_of_memory(&world->work);
        PUSH(world->joints_listed) = jo_describe_joint(&world->bodies, joint);
    }
    *found = (jo_joint_list){world->joints_listed.items, world->joints_listed.count};
    return JO_OK;
}

jo_joint_list jo_world_joints_broken(const jo_world *world) {
    return (jo_joint_list){world->joints.broken.items, world->joints.broken.count};
}

jo_status jo_world_grab(jo_world *world, jo_grab grab) {
    if (grab.body != JO_NONE) {
        uint32_t slot = jo_slot_of(&world->bodies, grab.body);
        if (!(world->bodies.flags[slot] & DYNAMIC))
            return jo_fail(&world->work, JO_ERROR_NOT_FOUND, "there is no dynamic body with id %u",
                           grab.body);
        if (!jo_within(&world->work, "local_point", grab.local_point.x, -JO_MAX_SIZE,
                       JO_MAX_SIZE) ||
            !jo_within(&world->work, "local_point", grab.local_point.y, -JO_MAX_SIZE,
                       JO_MAX_SIZE) ||
            !jo_within(&world->work, "target", grab.target.x, -JO_RANGE, JO_RANGE) ||
            !jo_within(&world->work, "target", grab.target.y, -JO_RANGE, JO_RANGE) ||
            !jo_within(&world->work, "max_force", grab.max_force, 0, 1e20))
            return JO_ERROR_INVALID;
        jo_request_wake(&world->bodies, slot);
    }
    world->hand.grab = grab;
    return JO_OK;
}
