#include "energy.h"

#include "scene/survey.h"

energy_account account_energy(jo_world *world) {
    energy_account sum = {0};
    if (jo_world_profile(world).all_bodies > MOST_ACCOUNTED) return sum;
    for (body_walk walk = {world}; next_body(&walk);) {
        const jo_body_state *b = walk.body;
        jo_field_forces field;
        if (b->type != JO_DYNAMIC || jo_world_field_forces(world, b->id, &field)) continue;
        double speed = hypotf(b->velocity.x, b->velocity.y), spin = b->angular_velocity;
        sum.kinetic += (b->mass * speed * speed + b->inertia * spin * spin) / 2;
        sum.potential += field.potential_energy;
    }
    for (joint_walk walk = {world}; next_joint(&walk);) {
        const jo_joint_state *j = &walk.joint;
        double strain = j->def.type == JO_HINGE    ? j->angle
                        : j->def.type == JO_SPRING ? j->distance - j->def.length
                                                   : j->distance;
        sum.spring += j->def.stiffness * strain * strain / 2;
    }
    return sum;
}
