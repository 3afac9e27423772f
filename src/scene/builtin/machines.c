/* The built-in machines. */
#include "base/colors.h"
#include "base/numbers.h"
#include "recipes.h"

static double hill_height(double x) {
    return x < 6 ? 0
                 : fmin((x - 6) / 20, 1) *
                       (0.9 * direction_at(x / 4).y + 0.25 * direction_at(x / 1.3).y);
}

static void build_wheel(builder *b, jo_body chassis, double side) {
    jo_point hub = {1.15 * side, 0.5};
    jo_body wheel = build_body(b, made_of(jo_circle_def(0.48F), 2, 0), hub.x, hub.y);
    jo_joint_def strut = joint_between(b, JO_SLIDER, chassis, wheel, hub, hub);
    strut.local_axis = (jo_vec2){0, 1};
    strut.free_rotation = strut.limited = true;
    strut.lower_distance = -0.2F;
    strut.upper_distance = 0.25F;
    strut.stiffness = 250;
    strut.damping = 14;
    strut.motor_torque = 12;
    jo_joint id = jo_world_counters(b->scene->world).next_joint;
    build_joint(b, strut);
    build_edit(
        b, (edit){EDIT_SET_KEYS, .driven = {id, KEYS_LEFT_RIGHT, b->scene->fixtures.drive_speed}});
}

void build_car(builder *b) {
    enum { STATIONS = 425 };
    jo_vec2 outline[] = {{-1.7F, 0}, {1.7F, 0},  {1.7F, 0.35F},   {0.85F, 0.5F},
                         {0.35F, 1}, {-0.8F, 1}, {-1.15F, 0.55F}, {-1.7F, 0.5F}};
    jo_body_def shell = jo_polygon_def(outline, COUNT(outline));
    shell.density = 1.5F;
    jo_body chassis = build_body(b, shell, 0, 0.8);
    b->scene->fixtures.drive_speed = -22;
    build_wheel(b, chassis, -1);
    build_wheel(b, chassis, 1);

    jo_vec2 land[STATIONS + 2] = {{200, -6}, {-12, -6}};
    for (int i = 0; i < STATIONS; i++)
        land[i + 2] = (jo_vec2){(float)i / 2 - 12, (float)hill_height(i / 2.0 - 12)};
    build_body(b, of_type(jo_polygon_def(land, COUNT(land)), JO_STATIC), 0, 0);
    build_wall(b, (jo_point){-12.5, -6}, (jo_point){-12.5, 6}, 1, PLAIN);
    build_wall(b, (jo_point){200.5, -6}, (jo_point){200.5, 6}, 1, PLAIN);
    jo_body_def crate = jo_box_def(0.5F, 0.5F);
    crate.density = 0.2F;
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4 - row; i++)
            build_body(b, crate, 4 + 0.52 * (i + row / 2.0), 0.25 + 0.5 * row);
}

/* The drum is one body: a ring, with ribs that lift the grains. */
void build_drum(builder *b) {
    enum { SIDES = 60, RIBS = 12 };
    const float radius = 6;
    jo_vec2 ring[SIDES];
    jo_part parts[RIBS + 1] = {
        {JO_PATH, 0.2F, .point_count = SIDES, .points = ring, .closed = true}};
    for (int i = 0; i < SIDES; i++) {
        jo_vec2 way = rotation_by(2 * PI * i / SIDES);
        ring[i] = (jo_vec2){(radius + 0.2F) * way.x, (radius + 0.2F) * way.y};
        if (i % (SIDES / RIBS) == 0)
            parts[1 + i * RIBS / SIDES] = (jo_part){
                JO_CIRCLE, 0.2F, .position = {(radius + 0.08F) * way.x, (radius + 0.08F) * way.y}};
    }
    jo_body_def drum =
        made_of(of_type(jo_compound_def(parts, COUNT(parts)), JO_KINEMATIC), 1.5F, 0);
    drum.angular_velocity = 0.45F;
    build_body(b, drum, 0, 0);

    double pitch = sqrt(0.75 * PI * radius * radius / b->count);
    uint32_t made = 0;
    int reach = (int)(radius / pitch);
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach && made < b->count; column++) {
            double x = column * pitch, y = row * pitch;
            if (sqrt(x * x + y * y) > 0.98 * radius - pitch / 2) continue;
            jo_body_def def = jo_circle_def((float)pitch * between(b, 0.3, 0.44));
            def.tag = OWN_COLOR | (x < 0 ? 0xF2B35B : 0x5AB4E5);
            build_body(b, def, x, y);
            made++;
        }
    }
}

void build_marbles(builder *b) {
    jo_body_def rail = made_of(PLAIN, 0.3F, 0);
    build_hall(b, 12);
    build_curve(
        b, (jo_vec2[]){{-11.8F, 12.6F}, {-9, 11}, {-5, 10.4F}, {-2.5F, 10.6F}, {1, 10}, {5, 9.6F}},
        6, 0.1F, rail);
    build_curve(b, (jo_vec2[]){{10.5F, 11}, {10, 8.6F}, {7, 7.3F}, {2, 6.8F}}, 4, 0.1F, rail);
    build_mill(b, (jo_point){0, 5.4}, 2.2F, 0);
    build_curve(b, (jo_vec2[]){{3, 4.2F}, {-1, 3.4F}, {-5, 3}, {-7, 2.9F}}, 4, 0.1F, rail);
    build_curve(b, (jo_vec2[]){{-11.9F, 5}, {-11, 2}, {-8.5F, 1.1F}}, 3, 0.1F, rail);

    jo_body_def belt = made_of(of_type(jo_capsule_def(16, 0.3F), JO_STATIC), 1, 0),
                gate = of_type(jo_box_def(0.15F, 1.4F), JO_STATIC);
    belt.surface_speed = 3;
    belt.tag = OWN_COLOR | 0x6B7890;
    build_body(b, belt, -0.5, 0.6);
    gate.sensor = true;
    gate.name = "gate";
    build_body(b, gate, 3, 10.5);

    emitter source = {made_of(jo_circle_def(0.26F), 0.4F, 0.3F), 2.5F, 0, JO_NONE};
    source.body.position = (jo_point){-11.2, 13.2};
    build_edit(b, (edit){.kind = EDIT_ADD_EMITTER, .emitter = source});
    build_edit(b, (edit){.kind = EDIT_ADD_SINK, .sink = {{10.4, 0.6}, {3, 1.2F}, 0}});
}

/* Hinged to the world, and in mesh with another, which lies at an angle from it. */
static jo_body build_gear(builder *b, jo_body driver, double angle, int teeth) {
    jo_body_def old = {0};
    jo_world_get(b->scene->world, driver, &old);
    gear_size size = {teeth, size_of_gear(&old).module};
    double apart = pitch_radius(size) + pitch_radius(size_of_gear(&old));
    jo_point at = jo_local_to_world(old.position, rotation_by(angle), (jo_point){apart, 0});
    jo_body_def def = gear_def(b->scene->kept, size);
    def.angle = meshing_angle(&old, at, teeth);
    jo_body gear = build_body(b, def, at.x, at.y);
    build_hinge(b, JO_NONE, gear, at.x, at.y);
    jo_joint_def mesh = joint_between(b, JO_GEAR, driver, gear, old.position, at);
    mesh.ratio = -(float)size_of_gear(&old).teeth / (float)teeth;
    build_joint(b, mesh);
    return gear;
}

/* A train of gears works a crank, a piston, and a weight that hangs over two pulleys. */
void build_clockwork(builder *b) {
    const double module = 0.16;
    jo_point first = {-9, 4};
    build_hall(b, 12);
    jo_body driver =
        build_body(b, gear_def(b->scene->kept, (gear_size){12, module}), first.x, first.y);
    build_motor(b, driver, first, 2.5F, 4000);
    jo_body large = build_gear(b, driver, 0.8, 34), small = build_gear(b, large, -0.5, 10),
            crank = build_gear(b, small, -0.3, 22);
    build_gear(b, build_gear(b, large, 1.1, 16), 0.2, 24);

    jo_body_state wheel = {0};
    jo_world_state(b->scene->world, crank, &wheel);
    jo_point pin = {wheel.position.x + 1.2, wheel.position.y}, head = {pin.x + 4.2, pin.y},
             load = {10, 4};
    jo_body piston = build_body(b, jo_box_def(1.4F, 1), head.x, head.y),
            weight = build_body(b, jo_box_def(1.2F, 1.6F), load.x, load.y);
    build_joint(b, joint_between(b, JO_ROD, crank, piston, pin, head));
    jo_joint_def rail = joint_between(b, JO_SLIDER, JO_NONE, piston, head, head),
                 rope = joint_between(b, JO_ROPE, piston, weight, head, load);
    rail.limited = true;
    rail.lower_distance = -3;
    rail.upper_distance = 0.6F;
    build_joint(b, rail);
    jo_point pulleys[] = {{7.5, head.y}, {7.5, 11.5}, {load.x, 11.5}};
    rope.pulleys = pulleys;
    rope.pulley_count = COUNT(pulleys);
    rope.length = (float)jo_rope_length(head, pulleys, COUNT(pulleys), load);
    build_joint(b, rope);
}

/* Its bones are of one group, so they pass through each other. */
static void build_doll(builder *b, jo_point at, double angle, uint32_t number) {
    static const struct {
        int parent;
        float x, y, length, radius, turn, lower, upper;
    } bones[] = {{-1, 0, 0, 0.55F, 0.2F, 1.57F},
                 {0, 0, 0.8F, 0.1F, 0.2F, 1.57F, -0.5F, 0.5F},
                 {0, -0.08F, -0.1F, 0.5F, 0.11F, -1.8F, -0.6F, 1.2F},
                 {2, -0.19F, -0.59F, 0.5F, 0.09F, -1.7F, -2, 0},
                 {0, 0.08F, -0.1F, 0.5F, 0.11F, -1.35F, -1, 0.9F},
                 {4, 0.19F, -0.59F, 0.5F, 0.09F, -1.45F, -2, 0},
                 {0, -0.15F, 0.55F, 0.4F, 0.08F, -2.6F, -1.5F, 1.5F},
                 {6, -0.49F, 0.34F, 0.4F, 0.07F, -2.4F, 0, 2},
                 {0, 0.15F, 0.55F, 0.4F, 0.08F, -0.55F, -1.5F, 1.5F},
                 {8, 0.49F, 0.34F, 0.4F, 0.07F, -0.75F, 0, 2}};
    static const uint32_t shirts[] = {SKY, ORANGE, GREEN, PINK, YELLOW};
    jo_body first = jo_world_counters(b->scene->world).next_body;
    for (size_t i = 0; i < COUNT(bones); i++) {
        jo_body_def bone = jo_capsule_def(bones[i].length, bones[i].radius);
        bone.angle = bones[i].turn + (float)angle;
        bone.group = number + 1;
        bone.tag = OWN_COLOR | (i == 1            ? 0xF0D5B8
                                : i >= 2 && i < 6 ? 0x7C94F0
                                                  : shirts[number % COUNT(shirts)]);
        jo_point root =
            jo_local_to_world(at, rotation_by(angle), (jo_point){bones[i].x, bones[i].y});
        jo_point middle =
            jo_local_to_world(root, rotation_by(bone.angle), (jo_point){bones[i].length / 2, 0});
        jo_body body = build_body(b, bone, middle.x, middle.y);
        if (bones[i].parent < 0) continue;
        jo_joint_def joint =
            joint_between(b, JO_HINGE, first + (jo_body)bones[i].parent, body, root, root);
        joint.limited = true;
        joint.lower_angle = bones[i].lower;
        joint.upper_angle = bones[i].upper;
        joint.motor_torque = 0.05F;
        build_joint(b, joint);
    }
}

void build_dolls(builder *b) {
    build_hall(b, 12);
    for (int i = 0; i < 9; i++)
        build_body(b, of_type(jo_box_def(1.3F, 0.7F * (float)(9 - i)), JO_STATIC), -11.35 + 1.3 * i,
                   0.35 * (9 - i));
    build_mill(b, (jo_point){6, 3.2}, 5, -1);
    for (uint32_t i = 0; i < 14; i++) {
        uint32_t row = i / 7;
        build_doll(b, (jo_point){-10.2 + 2.9 * (i % 7) + 1.2 * row, 8.8 + 3 * row},
                   between(b, -1, 1), i);
    }
}
