#include "substeps.h"
#include "physics/body/body_lanes.h"
#include "physics/body/forces.h"
#include "physics/contact/material.h"

/* Of a joint's arms, or of the line between its ends, in rad/s. */
static float turn_rate(const body_store *bodies, const joint_record *joint) {
    vmotion a = RATE(bodies->velocity[joint->a]), b = RATE(bodies->velocity[joint->b]);
    jo_point arm_a = joint->def.local_anchor_a, arm_b = joint->def.local_anchor_b;
    float rate = most(arm_a.x != 0 || arm_a.y != 0 ? fabsf(a.angular) : 0,
                      arm_b.x != 0 || arm_b.y != 0 ? fabsf(b.angular) : 0);
    if (!(joint->def.length > 0) || joint->def.pulley_count) return rate;
    joint_frame f = jo_joint_frame(bodies, joint);
    vvec line = {(float)f.offset.x, (float)f.offset.y};
    return most(rate, fabsf(cross(line, minus(XY(b), XY(a)))) /
                          most(dot(line, line), joint->def.length * joint->def.length));
}

/* A machine whirls as fast as its slowest joint turns, so a link that is flicked doesn't count. */
static float fastest_whirl(const jo_world *world, float slowest) {
    const machine_list *machines = &world->selection.machines;
    EACH (m, machines->list) {
        float rate = JO_MAX_SPEED;
        EACH_IN (index, machines->joint_order, m->joints)
            if ((rate = least(rate, turn_rate(&world->bodies,
                                              &world->joints.list.items[*index]))) <= slowest)
                break;
        slowest = most(slowest, rate);
    }
    return slowest;
}

/* In rad/s, and at least `slowest`: what shakes, rings or whirls. */
static float fastest_motion(jo_world *world, float slowest) {
    body_store *bodies = &world->bodies;
    if (bodies->any_traits & OSCILLATING)
        EACH_MOVER_WITH (slot, bodies, OSCILLATING)
            slowest = most(slowest, FULL_TURN * bodies->extra[slot]->def.oscillation.frequency);
    if (bodies->any_traits & COMPLIANT) slowest = most(slowest, jo_fastest_ringing(bodies));
    return fastest_whirl(world, slowest);
}

/* A soft contact sags by g / ω², whatever the body's size, and ω grows with the substeps. */
int jo_choose_substeps(jo_world *world) {
    if (world->settings.substeps) return world->settings.substeps;
    const step_params *step = &world->step;
    jo_list_movers(&world->bodies);
    float for_size = ceilf(LEAST_SUBSTEPS *
                           sqrtf(step->gravity_strength / USUAL_GRAVITY * EASY_RADIUS /
                                 world->bodies.small_radius) /
                           step->tempo),
          per_rate = step->duration / (float)MOST_CURVED_TURN,
          for_speed = ceilf(per_rate * fastest_motion(world, (LEAST_SUBSTEPS - 1) / per_rate));
    return (int)most(clamp(for_size, LEAST_SUBSTEPS, MOST_SUBSTEPS),
                     least(for_speed, JO_MAX_SUBSTEPS));
}
