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
    jo_body_def def = jo_def_of(world, slot);
    def.velocity = velocity;
    def.angular_velocity = angular_velocity;
    jo_withdraw_body(world, slot);
    jo_write_motion(world, slot, &def);
    return JO_OK;
}

/* A push at a point, as one at the centre and a turn. */
static jo_status examine(jo_world *world, uint32_t slot, const char *name, jo_vec2 push,
                         jo_point at, body_load *load) {
    if (!slot) return JO_ERROR_NOT_FOUND;
    if (!jo_check_vector(&world->work, name, push, 1e20) || !jo_check_pose(&world->work, at, 0))
        return JO_ERROR_INVALID;
    jo_point center = world->bodies.position[slot];
    *load = (body_load){push, (float)((at.x - center.x) * push.y - (at.y - center.y) * push.x)};
    return JO_OK;
}

static float limited(double speed) { return (float)fmin(fmax(speed, -JO_MAX_SPEED), JO_MAX_SPEED); }

jo_status jo_world_apply_impulse(jo_world *world, jo_body body, jo_vec2 impulse, jo_point at) {
    uint32_t slot = jo_find_body(world, body);
    body_load blow;
    jo_status status = examine(world, slot, "impulse", impulse, at, &blow);
    if (status || !(world->bodies.flags[slot] & DYNAMIC)) return status;
    body_velocity v = world->bodies.velocity[slot];
    double linear = world->bodies.matter[slot].inverse_mass,
           angular = world->bodies.matter[slot].inverse_inertia;
    return jo_world_set_velocity(
        world, body,
        (jo_vec2){limited(v.x + linear * impulse.x), limited(v.y + linear * impulse.y)},
        limited(v.spin + angular * blow.torque));
}

jo_status jo_add_load(jo_world *world, uint32_t slot, body_load more) {
    body_store *bodies = &world->bodies;
    if (!(bodies->flags[slot] & DYNAMIC)) return JO_OK;
    jo_body_def def = jo_def_of(world, slot);
    if (!bodies->extra[slot] && !(bodies->extra[slot] = jo_new_extra(&world->work, &def)))
        return jo_out_of_memory(&world->work);
    body_load *load = &bodies->extra[slot]->applied;
    *load = (body_load){{load->force.x + more.force.x, load->force.y + more.force.y},
                        load->torque + more.torque};
    jo_set_forced(bodies, slot, true);
    jo_request_wake(bodies, slot);
    return JO_OK;
}

jo_status jo_world_apply_force(jo_world *world, jo_body body, jo_vec2 force, jo_point at) {
    uint32_t slot = jo_find_body(world, body);
    body_load load;
    jo_status status = examine(world, slot, "force", force, at, &load);
    if (status || (force.x == 0 && force.y == 0)) return status;
    status = jo_add_load(world, slot, load);
    if (!status) world->bodies.sleep_timer[slot] = 0;
    return status;
}
