#include "forces.h"

#include "body_lanes.h"

#include <string.h>

void jo_write_forces(body_store *bodies, uint32_t slot, const jo_body_def *def) {
    if (!bodies->has_forces) return;
    bodies->steady[slot] =
        (body_load){def->force.x, def->force.y, def->torque, def->gravity_scale - 1};
    bodies->drag[slot] = (body_drag){def->linear_drag, def->quadratic_drag, def->angular_drag};
    bodies->has_passing_loads |= def->thruster_count > 0;
    body_load *applied = &bodies->applied[slot];
    if (def->type != JO_DYNAMIC || def->disabled) *applied = (body_load){0};
    if (applied->x != 0 || applied->y != 0 || applied->torque != 0)
        jo_set_forced(bodies, slot, true);
}

void jo_begin_forces(body_store *bodies) {
    if (!(bodies->any_traits & FORCED)) return;
    EACH (block, bodies->moving) {
        uint32_t first = *block * BLOCK;
        for (uint32_t slot = first; slot < first + BLOCK; slot++) {
            static const float roles[2][2] = {{0, 0}, {FREE_BODY, HELD_BODY}};
            int forced = !!(bodies->flags[slot] & MOVER) & !!(bodies->traits[slot] & FORCED);
            bodies->drag[slot].role = roles[forced][bodies->touches[slot] > 0];
            memcpy(&bodies->unpushed[slot], &bodies->velocity[slot],
                   offsetof(body_unpushed, gravity_scale));
        }
    }
}

/* `span` seconds about a time, it moves at this mean velocity. */
static void oscillate(body_store *bodies, uint32_t slot, double time, float span) {
    const jo_body_def *def = &bodies->extra[slot]->def;
    jo_oscillation shake = def->oscillation;
    double turns = time * shake.frequency;
    float rate = FULL_TURN * shake.frequency, half = rate * span / 2;
    float pace = rate * rotation_of(FULL_TURN * (float)(turns - floor(turns))).x *
                 (half > 0 ? rotation_of(half).y / half : 1);
    bodies->velocity[slot].x = bodies->unpushed[slot].x =
        def->velocity.x + pace * shake.amplitude.x + 0;
    bodies->velocity[slot].y = bodies->unpushed[slot].y =
        def->velocity.y + pace * shake.amplitude.y + 0;
}

void jo_time_oscillator(body_store *bodies, uint32_t slot, const step_params *step) {
    if ((bodies->traits[slot] & OSCILLATING) && !(bodies->flags[slot] & PIECE))
        oscillate(bodies, slot, time_of(step), 0);
}

void jo_oscillate(body_store *bodies, const step_params *step) {
    if (!(bodies->any_traits & OSCILLATING)) return;
    EACH_MOVER_WITH (slot, bodies, OSCILLATING)
        oscillate(bodies, slot, time_of(step) + step->elapsed - step->h / 2, step->h);
}

void jo_set_forced(body_store *bodies, uint32_t slot, bool forced) {
    bodies->traits[slot] = (uint16_t)((bodies->traits[slot] & ~FORCED) | (forced ? FORCED : 0));
    bodies->any_traits |= bodies->traits[slot];
    bodies->has_passing_loads = true;
    bodies->unpushed[slot].gravity_scale = !forced && is_awake(bodies, slot);
}

void jo_end_forces(body_store *bodies, const step_params *step) {
    if (!bodies->has_passing_loads && !(bodies->any_traits & OSCILLATING)) return;
    EACH_MOVER_WITH (slot, bodies, FORCED | OSCILLATING) {
        jo_time_oscillator(bodies, slot, step);
        if (!(bodies->traits[slot] & FORCED)) continue;
        body_load steady = bodies->steady[slot];
        body_drag *drag = &bodies->drag[slot];
        bodies->applied[slot] = bodies->field[slot] = (body_load){0};
        if (drag->linear + drag->quadratic + drag->angular == 0 && steady.x == 0 && steady.y == 0 &&
            steady.torque == 0 && steady.more_gravity == 0 && !(bodies->traits[slot] & THRUSTS))
            jo_set_forced(bodies, slot, false);
    }
}
