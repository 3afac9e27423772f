/* The built-in lessons on forces and motion. What they measure is in record/theories. */
#include "base/numbers.h"
#include "recipes.h"
#include "scene/materials.h"
#include "scene/shapes.h"

#include <math.h>

void build_incline(builder *b) {
    double angle = parameter(b, "angle", 30, 1, 80) * PI / 180;
    float friction = (float)parameter(b, "friction", 0.2, 0, 100);
    jo_vec2 way = rotation_by(-angle);
    jo_point top = {-10 * way.x, -10 * way.y},
             at = jo_local_to_world(top, way, (jo_point){1.2, 0.35});
    jo_body_def block = made_of(
        named(jo_box_def(1.2F, 0.7F), "block", parameter(b, "mass", 2, 1e-3, 1e6)), friction, 0);
    block.angle = (float)-angle;
    begin_lesson(b, EXPERIMENT_INCLINE, QUANTITY_SPEED, FORCE_ARROWS);
    build_body(
        b,
        made_of(
            of_type(jo_polygon_def(
                        (jo_vec2[]){{0, 0}, {(float)top.x, (float)top.y}, {(float)top.x, 0}}, 3),
                    JO_STATIC),
            friction, 0),
        0, 0);
    build_wall(b, (jo_point){top.x - 1, -0.2}, (jo_point){5, -0.2}, 0.4, made_of(PLAIN, 10, 0));
    build_wall(b, (jo_point){4.8, 0}, (jo_point){4.8, 2}, 0.4, PLAIN);
    build_watched(b, block, at.x, at.y);
    build_label(b, 0, top.y, "a = g (sin θ − μ cos θ)");
}

void build_carts(builder *b) {
    jo_body_def track = made_of(PLAIN, 0, 0),
                first = named(jo_box_def(1.2F, 0.6F), "A", parameter(b, "mass_a", 1, 1e-3, 1e6)),
                second = named(jo_box_def(2, 0.6F), "B", parameter(b, "mass_b", 2, 1e-3, 1e6));
    first = made_of(first, 0, (float)parameter(b, "restitution", 0.8, 0, 1));
    first.velocity.x = (float)parameter(b, "speed", 2, 0.01, 100);
    begin_lesson(b, EXPERIMENT_CARTS, QUANTITY_MOMENTUM_X, 1U << ARROW_MOMENTUM);
    b->scene->view.total = true;
    build_wall(b, (jo_point){-6, -0.15}, (jo_point){6, -0.15}, 0.3, track);
    for (int way = -1; way <= 1; way += 2)
        build_wall(b, (jo_point){way * 5.85, 0}, (jo_point){way * 5.85, 1.2}, 0.3, track);
    build_watched(b, first, -4.5, 0.3);
    build_watched(b, made_of(second, 0, 0), -0.5, 0.3);
    build_label(b, 0, 3, "Momentum is kept, until a wall takes some");
}

void build_projectile(builder *b) {
    double speed = parameter(b, "speed", 15, 1, 30);
    jo_vec2 way = rotation_by(parameter(b, "angle", 50, 5, 85) * PI / 180);
    jo_body_def ball = named(jo_circle_def(0.3F), "no air", 0.4);
    ball.velocity = (jo_vec2){(float)speed * way.x, (float)speed * way.y};
    ball.group = 1;
    ball.rolling_resistance = 1;
    begin_lesson(b, EXPERIMENT_PROJECTILE, QUANTITY_Y,
                 1U << ARROW_WEIGHT | 1U << ARROW_APPLIED | 1U << ARROW_VELOCITY);
    b->scene->view.traces = true;
    b->scene->view.against = QUANTITY_X;
    double end = 0.125 * speed * speed + 1;
    build_wall(b, (jo_point){-2, -0.7}, (jo_point){end, -0.7}, 0.4, PLAIN);
    build_wall(b, (jo_point){end - 0.2, -0.5}, (jo_point){end - 0.2, 3}, 0.4, PLAIN);
    build_watched(b, ball, 0, 0);
    ball.name = "air";
    ball.quadratic_drag = (float)parameter(b, "drag", 0.015, 0, 10);
    build_watched(b, ball, 0, 0);
    build_label(b, end / 2, 0.05 * speed * speed, "Air pushes back with c v²");
}

void build_atwood(builder *b) {
    jo_point pulleys[] = {{-1.2, 9}, {1.2, 9}}, from = {-1.2, 0.9}, to = {1.2, 7.4};
    begin_lesson(b, EXPERIMENT_ATWOOD, QUANTITY_VELOCITY_Y, FORCE_ARROWS);
    build_wall(b, (jo_point){-4, -0.15}, (jo_point){4, -0.15}, 0.3, PLAIN);
    jo_body light =
        build_watched(b, named(jo_box_def(0.7F, 0.7F), "m₁", parameter(b, "mass_a", 2, 1e-3, 1e6)),
                      from.x, from.y - 0.35);
    jo_body heavy = build_watched(
        b, named(jo_box_def(0.8F, 0.8F), "m₂", parameter(b, "mass_b", 2.5, 1e-3, 1e6)), to.x,
        to.y - 0.4);
    jo_joint_def rope = joint_between(b, JO_ROPE, light, heavy, from, to);
    rope.pulleys = pulleys;
    rope.pulley_count = COUNT(pulleys);
    rope.length = (float)jo_rope_length(from, pulleys, COUNT(pulleys), to);
    build_joint(b, rope);
    build_label(b, 0, 9.7, "a = g (m₂ − m₁) / (m₁ + m₂)");
}

void build_spring(builder *b) {
    jo_point hook = {0, 6}, end = {0, 3.5};
    begin_lesson(b, EXPERIMENT_SPRING, QUANTITY_Y, FORCE_ARROWS);
    build_wall(b, (jo_point){-2.5, 6.15}, (jo_point){2.5, 6.15}, 0.3, PLAIN);
    build_wall(b, (jo_point){-2.5, -0.15}, (jo_point){2.5, -0.15}, 0.3, PLAIN);
    jo_body_def load = named(jo_box_def(0.7F, 0.7F), "m", parameter(b, "mass", 2, 1e-3, 1e6));
    load.fixed_rotation = true;
    jo_joint_def coil =
        joint_between(b, JO_SPRING, JO_NONE, build_watched(b, load, 0, end.y - 0.35), hook, end);
    coil.stiffness = (float)parameter(b, "stiffness", 20, 0.01, 1e6);
    build_joint(b, coil);
    b->scene->view.energy_bars = true;
    build_label(b, 0, 6.8, "T = 2π √(m / k)");
}

/* The pivot lies a little above the beam's line, so that a small imbalance gives a small tilt. */
void build_lever(builder *b) {
    const jo_point pivot = {0, 4.12};
    double arms[] = {-parameter(b, "arm_a", 3, 0.5, 4), parameter(b, "arm_b", 1.5, 0.5, 4)},
           masses[] = {parameter(b, "mass_a", 1, 1e-2, 1e3), parameter(b, "mass_b", 2, 1e-2, 1e3)};
    begin_lesson(b, EXPERIMENT_LEVER, QUANTITY_TIME,
                 1U << ARROW_WEIGHT | 1U << ARROW_JOINT | 1U << ARROW_MOMENTS);
    b->scene->view.center = (jo_point){0, 4}, b->scene->view.height = 9;
    build_wall(b, (jo_point){-5, -0.15}, (jo_point){5, -0.15}, 0.3, PLAIN);
    jo_body stand = build_body(
        b, of_type(jo_polygon_def((jo_vec2[]){{-0.6F, 0}, {0.6F, 0}, {0, 4.2F}}, 3), JO_STATIC), 0,
        0);
    jo_body_def plank =
        named(with_material(jo_box_def(8.4F, 0.36F), &materials[MATERIAL_WOOD]), NULL, 2.5);
    plank.angular_drag = 8;
    jo_body beam = build_watched(b, plank, 0, 4);
    build_hinge(b, stand, beam, pivot.x, pivot.y);
    for (int i = 0; i < 2; i++) {
        float side = 0.7F + 0.25F * (float)i;
        jo_body weight =
            build_body(b,
                       named(with_material(jo_box_def(side, side), &materials[MATERIAL_STEEL]),
                             i ? "m₂" : "m₁", masses[i]),
                       arms[i], 2 - side / 2);
        build_joint(b, joint_between(b, JO_ROPE, beam, weight, (jo_point){arms[i], 4},
                                     (jo_point){arms[i], 2}));
    }
    build_label(b, 2.9, 6.4, "It balances if m₁ g d₁ = m₂ g d₂");
}

void build_floating(builder *b) {
    static const material_kind kinds[] = {MATERIAL_WOOD, MATERIAL_ICE, MATERIAL_STEEL};
    begin_lesson(b, EXPERIMENT_FLOATING, QUANTITY_Y, FORCE_ARROWS);
    b->scene->view.center = (jo_point){0, 3.6}, b->scene->view.height = 11.5F;
    build_wall(b, (jo_point){-5.3, -0.15}, (jo_point){5.3, -0.15}, 0.3, PLAIN);
    for (int way = -1; way <= 1; way += 2)
        build_wall(b, (jo_point){way * 5.15, 0}, (jo_point){way * 5.15, 5}, 0.3, PLAIN);
    build_edit(
        b,
        (edit){EDIT_ADD_POOL,
               .pool = {{0, 2}, {10, 4}, (float)parameter(b, "liquid_density", 1, 0.01, 100), 2}});
    for (int i = 0; i < 3; i++)
        build_watched(b,
                      named(with_material(i < 2 ? jo_box_def(2.4F, 1) : jo_box_def(0.8F, 0.5F),
                                          &materials[kinds[i]]),
                            material_words[kinds[i]], 0),
                      3.3 * (i - 1), 4.7);
    build_label(b, 0, 6.2, "Buoyancy = weight of liquid displaced");
}

/* Its script fires the engine for one second. */
void build_rocket(builder *b) {
    const jo_vec2 fins[] = {{-0.8F, -1.5F}, {0.8F, -1.5F}, {0.4F, -0.4F}, {-0.4F, -0.4F}},
                  nose[] = {{-0.4F, 0.9F}, {0.4F, 0.9F}, {0, 1.8F}};
    const jo_part parts[] = {
        {JO_BOX, .size = {0.8F, 2.2F}, .position = {0, -0.2F}, .tag = OWN_COLOR | 0xD5DCE8},
        {JO_POLYGON, .points = fins, .point_count = COUNT(fins)},
        {JO_POLYGON, .points = nose, .point_count = COUNT(nose)}};
    jo_body_def craft =
        named(jo_compound_def(parts, COUNT(parts)), "rocket", parameter(b, "mass", 2, 1e-2, 1e4));
    const jo_thruster engines[] = {
        {{0, -1.4F}, {0, (float)parameter(b, "thrust", 30, 0, 1e6)}, true, KEY_UP},
        {{0.4F, 0.7F}, {-craft.mass, 0}, true, KEY_LEFT},
        {{-0.4F, 0.7F}, {craft.mass, 0}, true, KEY_RIGHT}};
    craft.thrusters = engines, craft.thruster_count = COUNT(engines);
    craft.angular_drag = craft.mass, craft.tag = OWN_COLOR | 0xEE7F72;
    begin_lesson(b, EXPERIMENT_ROCKET, QUANTITY_VELOCITY_Y,
                 1U << ARROW_WEIGHT | 1U << ARROW_APPLIED);
    build_room(b, (area){{-9, 0}, {9, 20}}, 0.4, PLAIN);
    build_watched(b, craft, -4, 1.5);
    build_wall(b, (jo_point){3, 6}, (jo_point){9, 6}, 0.4, PLAIN);
    build_label(b, 1.5, 12,
                "a = F / m − g\nHold ↑ to fire, ← and → to turn.\nCan you land on the ledge?");
    for (int on = 1; on >= 0 && !b->failed; on--)
        b->failed = !LIST_ADD(b->scene->script,
                              ((edit){EDIT_FIRE, .step = on ? 0 : 60, .firing = {KEY_UP, on}})) &&
                    !fail_for_memory(b->why);
}
