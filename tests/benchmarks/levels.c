#include "levels.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

#define BAY 16.0 /* m */

static void build_heap(builder *b, double x) {
    for (int i = (int)between(b, 10, 40); i >= 0; i--) {
        int row = i / 6;
        jo_body_def grain = any_shape(b, 0.5F);
        grain.density = between(b, 0.5, 4);
        build_body(b, grain, x - 2 + 0.8 * (i % 6) + between(b, 0, 0.05), 6 + 0.8 * row);
    }
}

static void build_pyramid(builder *b, double x) {
    int base = (int)between(b, 3, 10);
    for (int row = 0; row < base; row++)
        for (int i = 0; i < base - row; i++)
            build_body(b, jo_box_def(0.8F, 0.8F), x + 0.8 * i + 0.4 * (row - base),
                       0.4 + 0.8 * row);
}

static jo_body build_limb(builder *b, jo_body parent, jo_point top, float length, float radius,
                          int group) {
    jo_body_def def = jo_capsule_def(length, radius);
    def.angle = (float)PI / 2, def.group = (uint32_t)group;
    jo_body limb = build_body(b, def, top.x, top.y - length / 2);
    if (parent == JO_NONE) return limb;
    jo_joint_def joint = joint_between(b, JO_HINGE, parent, limb, top, top);
    joint.limited = true, joint.lower_angle = -1, joint.upper_angle = 1;
    build_joint(b, joint);
    return limb;
}

static void build_dolls(builder *b, double middle) {
    for (int doll = 1; doll <= 6; doll++) {
        double x = middle + between(b, -0.6, 0.6), y = 2.4 * doll;
        jo_body trunk = build_limb(b, JO_NONE, (jo_point){x, y}, 0.5F, 0.12F, doll);
        for (int i = 0; i < 4; i++) {
            jo_point top = {x + (i % 2 ? 1 : -1) * (i < 2 ? 0.17 : 0.07), y - (i < 2 ? 0 : 0.5)};
            jo_body upper = build_limb(b, trunk, top, 0.35F, 0.06F, doll);
            build_limb(b, upper, (jo_point){top.x, top.y - 0.35}, 0.35F, 0.05F, doll);
        }
    }
}

static void build_cars(builder *b, double middle) {
    for (int car = -1; car <= 1; car++) {
        double x = middle + 4.5 * car;
        float speed = between(b, -8, 8);
        jo_body_def chassis = jo_box_def(2.5F, 0.5F), wheel = jo_circle_def(0.4F);
        chassis.group = wheel.group = (uint32_t)(car + 2);
        jo_body body = build_body(b, chassis, x, 0.8);
        for (int side = -1; side <= 1; side += 2) {
            jo_point axle = {x + side, 0.4};
            jo_joint_def motor =
                joint_between(b, JO_HINGE, body, build_body(b, wheel, axle.x, axle.y), axle, axle);
            motor.motor_speed = speed, motor.motor_torque = 3;
            build_joint(b, motor);
        }
    }
}

/* It hangs in a V, and a heap falls on it. */
static void build_bridge(builder *b, double x) {
    enum { HALF = 9 };
    jo_body last = JO_NONE;
    for (int i = -HALF; i < HALF; i++) {
        jo_body_def plank = jo_box_def(0.6F, 0.2F);
        plank.angle = atan2f(i < 0 ? -0.2F : 0.2F, 0.6F);
        jo_body next = build_body(b, plank, x + 0.6 * (i + 0.5), 3 + 0.2 * fabs(i + 0.5));
        build_hinge(b, last, next, x + 0.6 * i, 3 + 0.2 * fabs((double)i));
        last = next;
    }
    build_hinge(b, JO_NONE, last, x + 0.6 * HALF, 3 + 0.2 * HALF);
    build_heap(b, x);
}

bool build_level(builder *b, const char *name) {
    static const struct {
        const char *name;
        void (*build)(builder *b, double x);
        int bays;
    } kinds[] = {{"heaps", build_heap, 100},
                 {"pyramids", build_pyramid, 100},
                 {"dolls", build_dolls, 50},
                 {"cars", build_cars, 160},
                 {"bridges", build_bridge, 50}};
    size_t kind = 0;
    while (kind < COUNT(kinds) && strcmp(kinds[kind].name, name) != 0) kind++;
    bool by_chance = !strcmp(name, "level");
    if (kind == COUNT(kinds) && !by_chance) return false;
    int bays = by_chance ? (int)powf(10, between(b, 0, 1)) : kinds[kind].bays;
    build_settings(b, 10, false);
    build_room(b, (area){{0, 0}, {bays * BAY, 20}}, 2, PLAIN);
    for (int bay = 0; bay < bays; bay++)
        kinds[by_chance ? random_bits(&b->random) % COUNT(kinds) : kind].build(b,
                                                                               (bay + 0.5) * BAY);
    return true;
}
