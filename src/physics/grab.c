/* The hand: a critically damped spring, with a limit to its force. */
#include "internal.h"
#include "kernels/lanes.h"

jo_status jo_world_grab(jo_world *world, jo_grab grab) {
    if (grab.body != JO_NONE) {
        uint32_t slot = jo_slot_of(world, grab.body);
        if (!(world->bodies.flags[slot] & DYNAMIC))
            return jo_fail(world, JO_ERROR_NOT_FOUND, "there is no dynamic body with id %u",
                           grab.body);
        if (!jo_within(world, "local_point", grab.local_point.x, -JO_MAX_SIZE, JO_MAX_SIZE) ||
            !jo_within(world, "local_point", grab.local_point.y, -JO_MAX_SIZE, JO_MAX_SIZE) ||
            !jo_within(world, "target", grab.target.x, -JO_RANGE, JO_RANGE) ||
            !jo_within(world, "target", grab.target.y, -JO_RANGE, JO_RANGE) ||
            !jo_within(world, "max_force", grab.max_force, 0, 1e20))
            return JO_ERROR_INVALID;
        jo_request_wake(world, slot);
    }
    if (grab.body != world->grab.body) world->grab_impulse = (jo_vec2){0, 0};
    world->grab = grab;
    return JO_OK;
}

void jo_solve_grab(jo_world *world, solver_pass pass) {
    body_store *bodies = &world->bodies;
    const jo_grab *grab = &world->grab;
    uint32_t slot = jo_slot_of(world, grab->body);
    if (pass >= RELAX || !is_awake(bodies, slot)) return;
    row *v = &bodies->velocity[slot], shift = bodies->shift[slot], matter = bodies->matter[slot];
    vvec arm =
        rotate(rotation_of(shift.w + shift.z), (vvec){grab->local_point.x, grab->local_point.y});
    vvec impulse = {world->grab_impulse.x, world->grab_impulse.y}, change = impulse;
    float h = world->step.h;
    if (pass == PUSH_OUT) {
        const float frequency = 40; /* rad/s */
        float stiffness = frequency * frequency / matter.x,
              drag = 2 * frequency / matter.x + h * stiffness;
        vvec error = {(float)(bodies->position[slot].x - grab->target.x) + shift.x + arm.x,
                      (float)(bodies->position[slot].y - grab->target.y) + shift.y + arm.y};
        vvec speed = plus((vvec){v->x, v->y}, times(left_of(arm), v->z));
        vvec excess = plus(impulse, times(plus(times(error, stiffness), times(speed, drag)), h));
        float yield = matter.x + matter.y * dot(arm, arm);
        vvec next = minus(impulse, times(excess, 1 / (1 + h * drag * yield)));
        next = times(next, least(grab->max_force * h / most(length_of(next), 1e-30F), 1));
        world->grab_impulse = (jo_vec2){next.x, next.y};
        change = minus(next, impulse);
        v->z /= 1 + 4 * h; /* Fingers also slow a spin. */
    }
    v->x += matter.x * change.x;
    v->y += matter.x * change.y;
    v->z += matter.y * cross(arm, change);
}
