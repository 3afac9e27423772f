#include "push_calls.h"

#include "body_calls.h"
#include "body_checks.h"
#include "edits.h"
#include "physics/body/body_lanes.h"
#include "physics/body/forces.h"
#include "placing.h"

jo_status jo_world_set_pose(jo_world *world, jo_body body, jo_point position, float angle) {
    uint32_t slot = jo_find_body(world, body);
    if (!slot) return JO_ERROR_NOT_FOUND;
    if (!jo_check_pose(&world->work, position, angle)) return JO_ERROR_INVALID;
    jo_body_def def = jo_def_of(world, slot);
    def.position = position;
    def.angle = angle;
    jo_withdraw_body(world, slot);
    jo_write_motion(world, slot, &def);
    return JO_OK;
}

jo_status jo_world_set_velocity(jo_world *world, jo_body body, jo_vec2 velocity,
                                float angular_velocity) {
    uint32_t slot = jo_find_body(world, body);
    if (!slot) return JO_ERROR_NOT_FOUND;
    if (!jo_check_velocity(&world->work, velocity, angular_velocity)) return JO_ERROR_INVALID;
    if (is_awake(&world->bodies, slot)) {
        jo_write_velocity(&world->bodies, slot, velocity, angular_velocity);
        return JO_OK;
    }
    jo_body_def def = jo_def_of(world, slot);
    def.velocity = velocity;
    def.angular_velocity = angular_velocity;
    jo_withdraw_body(world, slot);
    jo_write_motion(world, slot, &def);
    return JO_OK;
}

jo_status jo_world_steer(jo_world *world, jo_body body, jo_point position, float angle) {
    uint32_t slot = jo_find_body(world, body);
    if (!slot) return JO_ERROR_NOT_FOUND;
    if (!jo_check_pose(&world->work, position, angle)) return JO_ERROR_INVALID;
    jo_point from = image_near(&world->bodies.cell, world->bodies.position[slot], position);
    double seconds = world->step.seconds;
    return jo_world_set_velocity(world, body,
                                 (jo_vec2){(float)((position.x - from.x) / seconds),
                                           (float)((position.y - from.y) / seconds)},
                                 wrap_angle(angle - world->bodies.shift[slot].start_angle) /
                                     world->step.duration);
}

jo_status jo_world_wake(jo_world *world, jo_body body) {
    uint32_t slot = jo_find_body(world, body);
    if (!slot) return JO_ERROR_NOT_FOUND;
    jo_request_wake(&world->bodies, slot);
    world->bodies.sleep_timer[slot] = 0;
    return jo_apply_edits(world) ? JO_OK : jo_out_of_memory(&world->work);
}

static float limited(double speed) { return (float)fmin(fmax(speed, -JO_MAX_SPEED), JO_MAX_SPEED); }

static jo_status add_impulse(jo_world *world, uint32_t slot, body_load blow) {
    body_velocity v = world->bodies.velocity[slot];
    double linear = world->bodies.matter[slot].inverse_mass,
           angular = world->bodies.matter[slot].inverse_inertia;
    return jo_world_set_velocity(
        world, world->bodies.id[slot],
        (jo_vec2){limited(v.x + linear * blow.x), limited(v.y + linear * blow.y)},
        limited(v.spin + angular * blow.torque));
}

jo_status jo_add_load(jo_world *world, uint32_t slot, body_load more) {
    body_store *bodies = &world->bodies;
    if (!(bodies->flags[slot] & DYNAMIC)) return JO_OK;
    if (!jo_reserve_forces(bodies)) return jo_out_of_memory(&world->work);
    body_load *load = &bodies->applied[slot];
    *load = (body_load){load->x + more.x, load->y + more.y, load->torque + more.torque};
    jo_set_forced(bodies, slot, true);
    jo_request_wake(bodies, slot);
    bodies->sleep_timer[slot] = 0;
    return JO_OK;
}

/* A push at a point is one at the centre and a turn. `at` may be NULL. */
static jo_status push_body(jo_world *world, jo_body body, bool is_blow, body_load push,
                           const jo_point *at) {
    uint32_t slot = jo_find_body(world, body);
    if (!slot) return JO_ERROR_NOT_FOUND;
    if (!jo_check_vector(&world->work, is_blow ? "impulse" : "force", (jo_vec2){push.x, push.y},
                         1e20) ||
        !jo_within(&world->work, is_blow ? "impulse" : "torque", push.torque, -1e20, 1e20) ||
        (at && !jo_check_pose(&world->work, *at, 0)))
        return JO_ERROR_INVALID;
    jo_point center =
        at ? image_near(&world->bodies.cell, world->bodies.position[slot], *at) : (jo_point){0, 0};
    if (at) push.torque = (float)((at->x - center.x) * push.y - (at->y - center.y) * push.x);
    if (!(world->bodies.flags[slot] & DYNAMIC) ||
        (!is_blow && push.x == 0 && push.y == 0 && push.torque == 0))
        return JO_OK;
    return is_blow ? add_impulse(world, slot, push) : jo_add_load(world, slot, push);
}

jo_status jo_world_apply_impulse(jo_world *world, jo_body body, jo_vec2 impulse, jo_point at) {
    return push_body(world, body, true, (body_load){impulse.x, impulse.y}, &at);
}

jo_status jo_world_apply_force(jo_world *world, jo_body body, jo_vec2 force, jo_point at) {
    return push_body(world, body, false, (body_load){force.x, force.y}, &at);
}

jo_status jo_world_apply_angular_impulse(jo_world *world, jo_body body, float impulse) {
    return push_body(world, body, true, (body_load){.torque = impulse}, NULL);
}

jo_status jo_world_apply_torque(jo_world *world, jo_body body, float torque) {
    return push_body(world, body, false, (body_load){.torque = torque}, NULL);
}

jo_status jo_world_field_forces(jo_world *world, jo_body body, jo_field_forces *forces) {
    uint32_t slot = jo_find_body(world, body);
    if (slot) *forces = jo_fields_on(&world->fields, slot);
    return slot ? JO_OK : JO_ERROR_NOT_FOUND;
}
