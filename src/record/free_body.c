#include "free_body.h"

#include "scene/survey.h"

#include <math.h>

static void add_force(free_body *f, acting_force added) {
    f->net = (jo_point){f->net.x + added.force.x, f->net.y + added.force.y};
    if (f->count < MOST_FORCES && (added.force.x != 0 || added.force.y != 0))
        f->items[f->count++] = added;
}

static void add_contacts(free_body *f, jo_world *world, jo_body id) {
    jo_contact_list found;
    if (jo_world_contacts_of(world, id, &found)) return;
    EACH (c, found) {
        double way = c->body_b == id ? 1 : -1, push = way * c->normal_force,
               rub = fabsf(c->tangent_force) < 1e-4F * c->normal_force ? 0 : way * c->tangent_force;
        add_force(f,
                  (acting_force){
                      ARROW_NORMAL, c->point, {push * c->normal.x, push * c->normal.y}, "normal"});
        add_force(
            f, (acting_force){
                   ARROW_FRICTION, c->point, {-rub * c->normal.y, rub * c->normal.x}, "friction"});
        f->normal += fabs(push);
        f->friction += fabs(rub);
    }
}

free_body contact_forces_on(jo_world *world, const jo_body_state *body) {
    free_body f = {0};
    add_contacts(&f, world, body->id);
    return f;
}

static void add_joints(free_body *f, jo_world *world, jo_body id) {
    for (joint_walk walk = {world}; next_joint(&walk);) {
        const jo_joint_state *j = &walk.joint;
        jo_point force = {j->force.x, j->force.y};
        if (j->def.body_b == id)
            add_force(f, (acting_force){ARROW_JOINT, j->anchor_b, force, "joint"});
        if (j->def.body_a != id) continue;
        /* A pulley turns the rope's pull. */
        jo_point way = j->def.pulley_count ? (jo_point){j->def.pulleys[0].x - j->anchor_a.x,
                                                        j->def.pulleys[0].y - j->anchor_a.y}
                                           : (jo_point){-force.x, -force.y};
        double gain = hypot(force.x, force.y) / fmax(hypot(way.x, way.y), 1e-300);
        add_force(f,
                  (acting_force){ARROW_JOINT, j->anchor_a, {gain * way.x, gain * way.y}, "joint"});
    }
}

static jo_point scaled(jo_vec2 v, double by) { return (jo_point){by * v.x, by * v.y}; }

static void add_fields(free_body *f, jo_world *world, const jo_body_state *body) {
    jo_body_def def;
    jo_field_forces field;
    if (jo_world_get(world, body->id, &def) || jo_world_field_forces(world, body->id, &field))
        return;
    jo_point at = body->position,
             drag = scaled(body->velocity,
                           -def.linear_drag -
                               def.quadratic_drag * hypotf(body->velocity.x, body->velocity.y));
    add_force(
        f, (acting_force){ARROW_WEIGHT, at,
                          scaled(jo_world_settings(world).gravity, body->mass * def.gravity_scale),
                          "weight"});
    add_force(f, (acting_force){ARROW_WEIGHT, at, scaled(field.attraction, 1), "attraction"});
    add_force(f, (acting_force){ARROW_BUOYANCY, field.buoyancy_center, scaled(field.buoyancy, 1),
                                "buoyancy"});
    add_force(f, (acting_force){ARROW_APPLIED, at, scaled(def.force, 1), "push"});
    add_force(f, (acting_force){ARROW_APPLIED,
                                at,
                                {drag.x + field.liquid_drag.x, drag.y + field.liquid_drag.y},
                                "drag"});
    for (int i = 0; i < def.thruster_count; i++)
        add_force(f,
                  (acting_force){
                      ARROW_APPLIED,
                      jo_local_to_world(at, body->rotation, scaled(def.thrusters[i].position, 1)),
                      jo_local_to_world((jo_point){0, 0}, body->rotation,
                                        scaled(def.thrusters[i].force, !def.thrusters[i].off)),
                      "thrust"});
}

free_body forces_on(jo_world *world, const jo_body_state *body) {
    free_body f = {0};
    if (body->type == JO_DYNAMIC) add_fields(&f, world, body);
    add_joints(&f, world, body->id);
    add_contacts(&f, world, body->id);
    return f;
}

jo_point pivot_of(jo_world *world, const jo_body_state *body) {
    jo_joint_list joints = {0};
    jo_world_joints_of(world, body->id, &joints);
    EACH (joint, joints)
        if (joint->def.type == JO_HINGE) return joint->anchor_b;
    return body->position;
}

pairing pairing_of(jo_world *world, jo_body a, jo_body b) {
    jo_body_def first = {0}, second = {0};
    jo_world_get(world, a, &first);
    jo_world_get(world, b, &second);
    return (pairing){sqrt((double)first.friction * second.friction),
                     fmaxf(first.restitution, second.restitution)};
}
