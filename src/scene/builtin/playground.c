/* The built-in scenes that are there to be played with. */

#include "base/numbers.h"
#include "recipes.h"

#include <jostle/jostle.h>
#include <math.h>
#include <stdint.h>

#define PLAIN jo_circle_def(0)

static void build_hall(builder *b, double half_width) {
    build_room(b, (area){{-half_width, 0}, {half_width, 14}}, 0.5, PLAIN);
}

void build_empty(builder *b) { build_hall(b, 14.5); }

static void build_tower(builder *b, double x, int floors) {
    for (int floor = 0; floor < floors; floor++) {
        double y = floor * 1.2;
        build_body(b, jo_box_def(0.22F, 1), x - 0.6, y + 0.5);
        build_body(b, jo_box_def(0.22F, 1), x + 0.6, y + 0.5);
        build_body(b, jo_box_def(1.7F, 0.2F), x, y + 1.1);
    }
    build_body(b, regular_polygon(3, 0.7F), x, floors * 1.2 + 0.35);
}

static void build_mill(builder *b, jo_point hub, float span) {
    jo_body blade = build_body(b, jo_box_def(span, 0.2F), hub.x, hub.y);
    jo_body other = build_body(b, jo_box_def(0.2F, span), hub.x, hub.y);
    build_joint(b, joint_between(b, JO_WELD, blade, other, hub, hub));
    jo_joint_def axle = joint_between(b, JO_HINGE, JO_NONE, blade, hub, hub);
    axle.motor_speed = 1.2F;
    axle.motor_torque = 200;
    build_joint(b, axle);
}

static jo_body_def any_shape(builder *b, float size) {
    float kind = between(b, 0, 1), radius = size * between(b, 0.7, 1.1);
    jo_body_def def = kind < 0.5F    ? jo_circle_def(radius)
                      : kind < 0.75F ? jo_box_def(1.7F * radius, 1.4F * radius)
                                     : regular_polygon(kind < 0.87F ? 5 : 6, 1.1F * radius);
    def.angle = between(b, 0, PI);
    return made_of(def, 0.3F, 0.25F);
}

void build_welcome(builder *b) {
    build_empty(b);
    build_wall(b, (jo_point){-14.5, 10.6}, (jo_point){-8.7, 8.6}, 0.25, made_of(PLAIN, 0.05F, 0));
    build_wall(b, (jo_point){-3, 7.7}, (jo_point){-10, 5.6}, 0.25, made_of(PLAIN, 0.05F, 0));
    build_wall(b, (jo_point){-4, 0}, (jo_point){-4, 2.2}, 0.25, PLAIN);
    build_mill(b, (jo_point){-11.7, 3}, 3.2F);
    build_tower(b, 11.6, 5);
    for (int row = 0; row < 5; row++)
        for (int i = 0; i < 5 - row; i++)
            build_body(b, jo_box_def(0.7F, 0.7F), 4.6 + 0.74 * (i + row / 2.0), 0.35 + 0.7 * row);
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 13; i++)
            build_body(b, any_shape(b, 0.28F), -13.9 + 0.7 * i + 0.2 * (row % 2),
                       11.3 + 0.72 * row);
    jo_point pivot = {6.5, 14}, start = {10.1, 11.4};
    jo_body bob = build_body(b, made_of(jo_circle_def(0.6F), 0.6F, 0.5F), start.x, start.y);
    build_joint(b, joint_between(b, JO_ROD, JO_NONE, bob, pivot, start));
    emitter source = {made_of(jo_circle_def(0.2F), 0.3F, 0.4F), 3, 0.5F, 120};
    source.body.position = (jo_point){-13.8, 12.6};
    source.body.velocity.x = 2.5F;
    build_edit(b, (edit){.kind = EDIT_ADD_EMITTER, .emitter = source});
}

void build_dominoes(builder *b) {
    build_hall(b, 12);
    build_wall(b, (jo_point){-12, 7.9}, (jo_point){6.5, 7.9}, 0.2, PLAIN);
    for (int i = 0; i < 19; i++) {
        jo_body_def domino = jo_box_def(0.2F, 1.5F);
        if (!i) domino.angular_velocity = -2;
        if (!i) domino.velocity.x = 1.5F;
        build_body(b, domino, -11 + 0.9 * i, 8.75);
    }
    build_body(b, made_of(jo_circle_def(0.55F), 0.6F, 0.1F), 6.4, 8.55);
    build_wall(b, (jo_point){12, 6.5}, (jo_point){5.2, 0.1}, 0.2, PLAIN);
    for (int i = 0; i < 12; i++)
        build_body(b, jo_box_def(0.22F, 1.6F + 0.08F * (float)i), 3.6 - 0.95 * i, 0.8 + 0.04 * i);
    build_tower(b, -9, 4);
}

void build_bridge(builder *b) {
    enum { PLANKS = 20 };
    const double span = 16, step = span / PLANKS;
    build_hall(b, 12);
    jo_body_def pier = of_type(jo_box_def(4, 6), JO_STATIC);
    jo_body last = build_body(b, pier, -10, 3), far_pier = build_body(b, pier, 10, 3);
    jo_point from = {-span / 2, 5.9};
    for (int i = 1; i <= PLANKS + 1; i++) {
        double along = 2.0 * i / PLANKS - 1;
        jo_point to = {from.x + step, 5.9 - 1.2 * (1 - along * along)};
        jo_body_def plank = of_type(wall_between(from, to, 0.22), JO_DYNAMIC);
        plank.density = 4;
        jo_body next =
            i > PLANKS ? far_pier : build_body(b, plank, plank.position.x, plank.position.y);
        jo_joint_def hinge = joint_between(b, JO_HINGE, last, next, from, from);
        hinge.break_force = 4000;
        build_joint(b, hinge);
        last = next;
        from = to;
    }
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 6; i++)
            build_body(b, any_shape(b, 0.45F), -3.5 + 1.4 * i, 7 + 1.5 * row);
}

static double hill_height(double x) {
    return x < 6 ? 0
                 : fmin((x - 6) / 20, 1) *
                       (0.9 * direction_at(x / 4).y + 0.25 * direction_at(x / 1.3).y);
}

/* Each wheel is on a trailing arm, with a spring from the arm to the chassis. */
static void build_wheel(builder *b, jo_body chassis, double side) {
    jo_point hub = {1.15 * side, 0.5}, elbow = {0.3 * side, 0.85};
    jo_body_def arm = of_type(wall_between(elbow, hub, 0.14), JO_DYNAMIC),
                tyre = made_of(jo_circle_def(0.48F), 2, 0);
    arm.density = 6;
    jo_body link = build_body(b, arm, arm.position.x, arm.position.y),
            wheel = build_body(b, tyre, hub.x, hub.y);
    jo_joint_def pivot = joint_between(b, JO_HINGE, chassis, link, elbow, elbow);
    pivot.limited = true;
    pivot.lower_angle = -0.25F;
    pivot.upper_angle = 0.25F;
    build_joint(b, pivot);
    jo_joint_def spring = joint_between(b, JO_SPRING, chassis, wheel, (jo_point){hub.x, 1.35}, hub);
    spring.stiffness = 250;
    spring.damping = 14;
    spring.collide = false;
    build_joint(b, spring);
    jo_joint_def axle = joint_between(b, JO_HINGE, link, wheel, hub, hub);
    axle.motor_torque = 12;
    fixtures *f = &b->scene->fixtures;
    f->driven[f->driven_count++] = jo_world_counters(b->scene->world).next_joint;
    f->drive_speed = -22;
    build_joint(b, axle);
}

void build_car(builder *b) {
    jo_vec2 outline[] = {{-1.7F, 0},    {1.7F, 0},      {1.7F, 0.35F},
                         {0.4F, 0.95F}, {-0.9F, 0.95F}, {-1.7F, 0.5F}};
    jo_body_def shell = jo_polygon_def(outline, COUNT(outline));
    shell.density = 1.5F;
    jo_body chassis = build_body(b, shell, 0, 0.8);
    build_wheel(b, chassis, -1);
    build_wheel(b, chassis, 1);
    for (int x = -12; x < 200; x += 2) {
        jo_vec2 slice[] = {
            {0, -6}, {2, -6}, {2, (float)hill_height(x + 2)}, {0, (float)hill_height(x)}};
        build_body(b, of_type(jo_polygon_def(slice, 4), JO_STATIC), x, 0);
    }
    build_wall(b, (jo_point){-12.5, -6}, (jo_point){-12.5, 6}, 1, PLAIN);
    build_wall(b, (jo_point){200.5, -6}, (jo_point){200.5, 6}, 1, PLAIN);
    jo_body_def crate = jo_box_def(0.5F, 0.5F);
    crate.density = 0.2F;
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4 - row; i++)
            build_body(b, crate, 4 + 0.52 * (i + row / 2.0), 0.25 + 0.5 * row);
}

/* The drum's staves are welded to a hub that a motor turns. */
void build_drum(builder *b) {
    enum { STAVES = 24 };
    const double radius = 6;
    jo_body_def core = of_type(jo_circle_def(0.4F), JO_KINEMATIC);
    core.angular_velocity = 0.45F;
    jo_body hub = build_body(b, core, 0, 0);
    for (int i = 0; i < STAVES; i++) {
        jo_point from = direction_at(2 * PI * i / STAVES),
                 to = direction_at(2 * PI * (i + 1) / STAVES);
        jo_vec2 outline[4];
        for (int k = 0; k < 4; k++) {
            double reach = k == 1 || k == 2 ? radius + 0.4 : radius;
            outline[k] = (jo_vec2){(float)(reach * (k < 2 ? from.x : to.x)),
                                   (float)(reach * (k < 2 ? from.y : to.y))};
        }
        jo_body_def stave = made_of(jo_polygon_def(outline, 4), 1.5F, 0);
        stave.density = 100;
        stave.tag = OWN_COLOR | (i % 2 ? 0x56627A : 0x6B7890);
        jo_point at = {(radius + 0.2) * (from.x + to.x) / 2, (radius + 0.2) * (from.y + to.y) / 2};
        jo_body part = build_body(b, stave, 0, 0);
        build_joint(b, joint_between(b, JO_WELD, hub, part, at, at));
    }
    double pitch = sqrt(0.8 * PI * radius * radius / b->count);
    uint32_t made = 0;
    int reach = (int)(radius / pitch);
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach && made < b->count; column++) {
            double x = column * pitch, y = row * pitch, distance = sqrt(x * x + y * y);
            if (distance > 0.98 * radius - pitch / 2 || distance < 0.4 + pitch / 2) continue;
            jo_body_def def = jo_circle_def((float)pitch * between(b, 0.3, 0.44));
            def.tag = OWN_COLOR | (x < 0 ? 0xF2B35B : 0x5AB4E5);
            build_body(b, def, x, y);
            made++;
        }
    }
}
