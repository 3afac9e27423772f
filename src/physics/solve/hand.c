#include "hand.h"

#include "physics/body/body_lanes.h"

void jo_solve_grab(hand_joint *hand) {
    body_store *bodies = hand->bodies;
    const jo_grab *grab = &hand->grab;
    uint32_t slot = jo_slot_of(hand->bodies, grab->body);
    if (!is_awake(bodies, slot)) return;
    body_velocity *v = &bodies->velocity[slot];
    body_shift shift = bodies->shift[slot];
    body_matter matter = bodies->matter[slot];
    vvec arm = rotate(rotation_of(shift.start_angle + shift.turn),
                      (vvec){grab->local_point.x, grab->local_point.y});
    vvec impulse = {hand->impulse.x, hand->impulse.y};
    float h = hand->step->h;
    const float frequency = 40 * hand->step->tempo; /* rad/s */
    float stiffness = frequency * frequency / matter.inverse_mass,
          drag = 2 * frequency / matter.inverse_mass + h * stiffness;
    jo_point at = image_near(&bodies->cell, bodies->position[slot], grab->target);
    vvec error = {(float)(at.x - grab->target.x) + shift.x + arm.x,
                  (float)(at.y - grab->target.y) + shift.y + arm.y};
    vvec speed = plus((vvec){v->x, v->y}, times(left_of(arm), v->spin));
    vvec excess = plus(impulse, times(plus(times(error, stiffness), times(speed, drag)), h));
    float inverse_effective_mass = matter.inverse_mass + matter.inverse_inertia * dot(arm, arm);
    vvec next = minus(impulse, times(excess, 1 / (1 + h * drag * inverse_effective_mass)));
    next = times(next, least(grab->max_force * h / most(length_of(next), 1e-30F), 1));
    hand->impulse = (jo_vec2){next.x, next.y};
    vvec change = minus(next, impulse);
    float slowing = v->spin / (1 + frequency / 10 * h) - v->spin; /* Fingers also slow a spin. */
    v->spin += slowing;
    bodies->unpushed[slot].spin += slowing;
    v->x += matter.inverse_mass * change.x;
    v->y += matter.inverse_mass * change.y;
    v->spin += matter.inverse_inertia * cross(arm, change);
}
