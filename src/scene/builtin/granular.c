/* The built-in experiments on grains, in real units. What they measure is in record/theories. */
#include "base/numbers.h"
#include "recipes.h"
#include "scene/fills.h"
#include "scene/format/schema.h"
#include "scene/stages.h"
#include "scene/survey.h"
#include "scene/timescale.h"

#include <math.h>

#define GLASS 2500.0 /* kg/m³; a disc is a rod of it, as long as it is wide */

typedef struct {
    double d; /* m; the diameter */
    jo_body_def def;
    double mass;
} bead;

static bead glass_bead(builder *b, double friction, double restitution) {
    double d = parameter(b, "diameter", 0.002, 2e-4, 2);
    jo_body_def def = jo_circle_def((float)d / 2);
    def.density = (float)(GLASS * d);
    def.friction = (float)parameter(b, "friction", friction, 0, 100);
    def.restitution = (float)parameter(b, "restitution", restitution, 0, 1);
    return (bead){d, def, GLASS * d * PI * d * d / 4};
}

static void build_fill(builder *b, grain_fill fill) {
    fill.count = b->count;
    b->failed = b->failed || !pour_fill(b->scene, &fill, random_bits(&b->random), b->why);
}

static void build_region(builder *b, const char *name, jo_region place) {
    build_edit(b, (edit){EDIT_ADD_REGION, .region = {place, name}});
}

/* With no gravity, the only time is the one in which the pressure moves a grain by its own size. */
static double press_time(builder *b, bead grain, double steps_in_it, double *pressure) {
    *pressure = parameter(b, "pressure", 200 * GLASS * grain.d * grain.d, 1e-9, 1e9);
    double time = sqrt(grain.mass / *pressure);
    build_time_step(b, time / steps_in_it);
    return time;
}

static void build_weightless(builder *b, jo_cell cell) {
    build_edit(b,
               (edit){EDIT_SETTINGS, .settings = {.restitution_threshold = 0, .periodic = cell}});
}

/* Grains start to move inward in step with the pistons, so that all are compressed alike. Pistons
 * that ploughed into grains at rest would shear them, and pack them more densely. */
static void start_contracting(builder *b, double rate) {
    for (body_walk walk = {b->scene->world}; !b->failed && next_body(&walk);) {
        jo_point at = walk.body->position;
        jo_world_set_velocity(b->scene->world, walk.body->id,
                              (jo_vec2){(float)(-rate * at.x), (float)(-rate * at.y)}, 0);
    }
}

typedef struct {
    double time, side; /* that it takes, and of the packing then */
} compression;

/* Four smooth pistons close in. Each has a constant force, and a drag that sets its pace. */
static compression build_press(builder *b, bead small, double steps_in_time, double usual_rate) {
    static const char *const names[] = {"left", "right", "bottom", "top"};
    jo_body_def kinds[] = {small.def, small.def};
    kinds[1].radius *= 1.4F;
    double pressure, time = press_time(b, small, steps_in_time, &pressure),
                     covered = b->count * PI / 4 * 1.48 * small.d * small.d;
    double side = sqrt(covered / 0.55), jammed = sqrt(covered / 0.84),
           speed = parameter(b, "rate", usual_rate, 1e-6, 0.1) / time * jammed / 2;
    build_weightless(b, (jo_cell){{0, 0}, {0, 0}});
    for (int i = 0; i < 4; i++) {
        jo_vec2 out = {i < 2 ? (float)(2 * i - 1) : 0, i < 2 ? 0 : (float)(2 * i - 5)};
        float thickness = 4 * (float)small.d, length = (float)side + 2 * thickness,
              force = (float)(pressure * jammed);
        jo_body_def piston =
            made_of(i < 2 ? jo_box_def(thickness, length) : jo_box_def(length, thickness), 0, 0);
        piston.fixed_rotation = piston.apparatus = true;
        piston.group = 1;
        piston.name = b->scene->experiment == EXPERIMENT_BIAXIAL ? names[i] : NULL;
        piston.force = (jo_vec2){0 - force * out.x, 0 - force * out.y};
        piston.linear_drag = force / (float)speed;
        piston.mass = piston.linear_drag * (float)step_length(b->scene) / 2;
        build_body(b, piston, out.x * (side + thickness) / 2, out.y * (side + thickness) / 2);
    }
    build_fill(b, (grain_fill){.size = {(float)side, (float)side}, .bodies = {kinds, 2}});
    start_contracting(b, 2 * speed / side);
    float inner = (float)(jammed - 10 * small.d);
    build_region(b, "middle", (jo_region){{0, 0}, {inner, inner}, 1, 1});
    return (compression){2 * (side - jammed) / 2 / speed, jammed};
}

/* The published figures are for vanishing overlap, so the step is short: coordination rises with
 * the root of the overlap. */
void build_jam(builder *b) {
    require_count(b, 400, 100000);
    b->scene->experiment = EXPERIMENT_JAM;
    b->scene->usual_seconds = build_press(b, glass_bead(b, 0.5, 0), 30, 1e-3).time;
}

/* Those of the keys, which end with NULL, that `values` has. */
static body_change change_of(builder *b, jo_body_def values, const char *const *keys) {
    body_change change = {keep_bytes(b->scene->kept, &values, sizeof values)};
    for (const field *f = body_fields; f->key; f++)
        if (g_strv_contains(keys, f->key)) change.keys |= 1ULL << (f - body_fields);
    return change;
}

static void build_stage(builder *b, protocol_stage stage) {
    b->failed = b->failed || !add_stage(&b->scene->fixtures, b->scene->world, stage, b->why);
}

/* Smooth grains are packed densely. Then they get their friction, and the top and bottom close in
 * at a set speed, while the sides keep their force. */
void build_biaxial(builder *b) {
    require_count(b, 400, 100000);
    bead grain = glass_bead(b, 0.5, 0), smooth = grain;
    smooth.def.friction = 0;
    b->scene->experiment = EXPERIMENT_BIAXIAL;
    compression packed = build_press(b, smooth, 10, 5e-3);
    double strain = parameter(b, "strain", 0.15, 0.01, 0.25),
           lasts = strain / 1e-3 * 10 * step_length(b->scene);
    b->scene->usual_seconds = packed.time + lasts;
    build_stage(
        b, (protocol_stage){packed.time,
                            .grains = change_of(b, grain.def, (const char *[]){"friction", NULL})});
    jo_body_def piston = {0};
    jo_world_get(b->scene->world, 0, &piston);
    for (int way = -1; way <= 1; way += 2) {
        jo_body_def platen = of_type(PLAIN, JO_KINEMATIC), side = PLAIN;
        platen.velocity.y = (float)(way * strain * packed.side / 2 / lasts);
        side.linear_drag = piston.linear_drag / 20;
        build_stage(
            b, (protocol_stage){packed.time, way < 0 ? "top" : "bottom",
                                change_of(b, platen, (const char *[]){"type", "velocity", NULL})});
        build_stage(b, (protocol_stage){packed.time, way < 0 ? "left" : "right",
                                        change_of(b, side, (const char *[]){"linear_drag", NULL})});
    }
    b->scene->fixtures.regions[0].place.size.y *= (float)(1 - strain);
}

/* A row of grains, glued side by side. */
static jo_body_def rough_wall(builder *b, bead grain, int count) {
    jo_part parts[JO_MAX_PARTS];
    for (int i = 0; i < count; i++)
        parts[i] = (jo_part){JO_CIRCLE, between(b, 0.4, 0.6) * (float)grain.d,
                             .position = {(float)((i + 0.5 - count / 2.0) * grain.d),
                                          between(b, -0.3, 0.3) * (float)grain.d}};
    jo_body_def wall =
        made_of(jo_compound_def(keep_parts(b->scene->kept, parts, (size_t)count), count),
                grain.def.friction, 0);
    wall.density = grain.def.density;
    wall.apparatus = wall.fixed_rotation = true;
    return wall;
}

/* The floor moves at a set speed. The lid slides on an upright rail, and presses with a set force.
 */
void build_shear(builder *b) {
    require_count(b, 300, 100000);
    bead grain = glass_bead(b, 0.4, 0.1);
    int across = (int)sqrt(b->count);
    double pressure, time = press_time(b, grain, 7, &pressure),
                     rate = parameter(b, "inertial_number", 0.03, 1e-4, 0.5) / time;
    double width = across * grain.d, covered = b->count * PI / 4 * grain.d * grain.d / width,
           height = covered / 0.8, start = covered / 0.55;
    b->scene->experiment = EXPERIMENT_SHEAR;
    b->scene->usual_seconds = 6 / rate + 200 * time;
    build_weightless(b, (jo_cell){{0, 0}, {width, 0}});
    jo_body_def floor = of_type(rough_wall(b, grain, across), JO_KINEMATIC),
                lid = rough_wall(b, grain, across);
    floor.velocity.x = (float)(-rate * height);
    lid.force.y = (float)(-pressure * width);
    lid.linear_drag = (float)(pressure * width * time / grain.d);
    build_body(b, floor, width / 2, -grain.d);
    jo_point top = {width / 2, start + grain.d};
    jo_joint_def rail =
        joint_between(b, JO_SLIDER, JO_NONE, build_body(b, lid, top.x, top.y), top, top);
    rail.local_axis = (jo_vec2){0, 1};
    build_joint(b, rail);
    build_fill(b, (grain_fill){{width / 2, start / 2},
                               {(float)width, (float)start},
                               .bodies = {&grain.def, 1},
                               .size_spread = 0.2F});
    build_region(b, "middle",
                 (jo_region){{width / 2, height / 2}, {(float)width, (float)(0.7 * height)}, 1, 8});
}

static void build_sides(builder *b, jo_body_def like, double width, double bottom, double top,
                        double thickness) {
    like.size = (jo_vec2){(float)thickness, (float)(top - bottom)};
    for (int way = -1; way <= 1; way += 2)
        build_body(b, like, way * (width + thickness) / 2, (top + bottom) / 2);
}

static void build_gravity(builder *b, bead grain) {
    build_time_step(b, jo_step_for_grains(grain.d / 2, (jo_vec2){0, -10}));
    build_settings(b, 10, false);
}

/* The floor sinks slowly, so that friction at the walls points up. */
void build_silo(builder *b) {
    require_count(b, 500, 50000);
    bead grain = glass_bead(b, 0.5, 0);
    double width = parameter(b, "width", 20, 8, 100) * grain.d,
           covered = b->count * PI / 4 * grain.d * grain.d / width, start = covered / 0.55,
           drop = 12 * grain.d;
    jo_body_def wall = made_of(jo_box_def((float)width, 2 * (float)grain.d),
                               (float)parameter(b, "wall_friction", 0.125, 0, 100), 0),
                floor = of_type(made_of(wall, 0, 0), JO_KINEMATIC);
    build_gravity(b, grain);
    b->scene->experiment = EXPERIMENT_SILO;
    b->scene->usual_seconds = 100 * sqrt(grain.d);
    floor.velocity.y = (float)(-drop / b->scene->usual_seconds);
    build_body(b, floor, 0, -grain.d);
    build_sides(b, of_type(wall, JO_STATIC), width, -3 * drop, start, 2 * grain.d);
    build_fill(b, (grain_fill){{0, start / 2},
                               {(float)width, (float)start},
                               .bodies = {&grain.def, 1},
                               .size_spread = 0.2F});
    double top = covered / 0.76, bottom = width / 2;
    build_region(
        b, "silo",
        (jo_region){
            {0, (top + bottom) / 2}, {(float)width, (float)fmax(top - bottom, grain.d)}, 1, 12});
}

/* Grains settle between two walls, which then part slowly. The floor is rough with grains. */
void build_repose(builder *b) {
    require_count(b, 200, 10000);
    bead grain = glass_bead(b, 0.5, 0);
    double d = grain.d, width = 1.2 * sqrt(b->count) * d,
           start = b->count * PI / 4 * d * d / width / 0.5, fall = sqrt(start / 5),
           reach = 2 * width;
    build_gravity(b, grain);
    b->scene->experiment = EXPERIMENT_REPOSE;
    b->scene->usual_seconds = 22 * fall;
    build_body(b, of_type(rough_wall(b, grain, (int)(2 * reach / d) + 12), JO_STATIC), 0, -d / 2);
    build_wall(b, (jo_point){-reach - 6 * d, -1.5 * d}, (jo_point){reach + 6 * d, -1.5 * d}, 2 * d,
               PLAIN);
    for (int way = -1; way <= 1; way += 2) {
        jo_body_def wall = named(
            made_of(of_type(jo_box_def(2 * (float)d, (float)(start + d)), JO_KINEMATIC), 0, 0),
            way < 0 ? "left" : "right", 0);
        build_body(b, wall, way * (width / 2 + d), (start - d) / 2);
        build_stage(b, (protocol_stage){19 * fall, wall.name,
                                        change_of(b, wall, (const char *[]){"velocity", NULL})});
        wall.velocity.x = (float)(way * (reach - width / 2) / (17 * fall));
        build_stage(b, (protocol_stage){2 * fall, wall.name,
                                        change_of(b, wall, (const char *[]){"velocity", NULL})});
    }
    build_fill(b, (grain_fill){{0, start / 2 + d / 2},
                               {(float)width, (float)(start - d)},
                               .bodies = {&grain.def, 1},
                               .size_spread = 0.2F});
}

/* A row of elastic grains, pressed together by 1%. A push in its middle runs off both ways. */
void build_sound(builder *b) {
    require_count(b, 100, 10000);
    bead grain = glass_bead(b, 0, 1);
    double pitch = 0.99 * grain.d, half = (b->count - 1) * pitch / 2;
    grain.def.stiffness = (float)parameter(b, "stiffness", 1000, 1, 1e6);
    double rate = sqrt(grain.def.stiffness / 2 / grain.mass);
    build_time_step(b, 0.25 / rate);
    build_weightless(b, (jo_cell){{0, 0}, {0, 0}});
    b->scene->experiment = EXPERIMENT_SOUND;
    b->scene->usual_seconds = 0.36 * b->count / rate;
    for (int way = -1; way <= 1; way += 2)
        build_body(b, of_type(grain.def, JO_STATIC), way * (half + pitch), 0);
    for (uint32_t i = 0; i < b->count; i++) {
        double off = (i * pitch - half) / (0.1 * half),
               bump = fabs(off) < 1 ? (1 - off * off) * (1 - off * off) : 0;
        grain.def.velocity.x = (float)(0.004 * grain.d * rate * bump);
        build_body(b, grain.def, i * pitch - half, 0);
    }
}

/* `shaking` is the vessel's greatest acceleration, over gravity's. */
void build_shaker(builder *b) {
    require_count(b, 200, 20000);
    bead grain = glass_bead(b, 0.6, 0.3);
    double d = grain.d, width = sqrt(b->count) * d, start = b->count * PI / 4 * d * d / width / 0.5,
           rate = sqrt(10 / d);
    double amplitude = parameter(b, "shaking", 3, 0, 10) * 10 / (rate * rate);
    build_gravity(b, grain);
    b->scene->experiment = EXPERIMENT_SHAKER;
    b->scene->usual_seconds = 150 * 2 * PI / rate;
    jo_body_def vessel = of_type(made_of(jo_box_def((float)(width + 4 * d), 2 * (float)d), 1, 0),
                                 JO_KINEMATIC),
                intruder = grain.def;
    vessel.oscillation = (jo_oscillation){{0, (float)amplitude}, (float)(rate / (2 * PI))};
    intruder.radius *= 5;
    build_body(b, vessel, 0, -d);
    build_body(b, vessel, 0, 1.3 * start + d);
    build_sides(b, vessel, width, 0, 1.3 * start, 2 * d);
    build_body(b, intruder, 0, 1.4 * intruder.radius);
    grain.def.tag = OWN_COLOR | 0x5AB4E5;
    build_fill(b, (grain_fill){{0, start / 2},
                               {(float)width, (float)start},
                               .bodies = {&grain.def, 1},
                               .size_spread = 0.15F});
}

/* A flat-bottomed silo that is topped up as it drains. It is laid out in units of `k` metres. */
void build_hopper(builder *b) {
    const double usual = 0.205, half = 5, pitch = 0.25;
    const uint32_t columns = 38;
    require_count(b, 100, 100000);
    double k = parameter(b, "diameter", usual, 2e-4, 2) / usual,
           gap = parameter(b, "opening", 2.4 / usual, 2, 16) * usual / 2, pace = sqrt(k);
    uint32_t rows = b->count / columns + 1;
    double height = pitch * rows + 1;
    b->scene->experiment = EXPERIMENT_HOPPER;
    build_time_step(b, JO_STEP_SECONDS * pace);
    for (int way = -1; way <= 1; way += 2) {
        build_wall(b, (jo_point){k * way * gap, k * -0.1},
                   (jo_point){k * way * (half + 0.4), k * -0.1}, k * 0.2, PLAIN);
        build_wall(b, (jo_point){k * way * (half + 0.2), 0},
                   (jo_point){k * way * (half + 0.2), k * height}, k * 0.4, PLAIN);
    }
    for (uint32_t i = 0; i < b->count; i++) {
        uint32_t row = i / columns;
        build_body(b, made_of(jo_circle_def((float)k * between(b, 0.09, 0.115)), 0.4F, 0),
                   k * ((i % columns + 1.25 + 0.5 * (row % 2)) * pitch - half),
                   k * (row + 0.6) * pitch);
    }
    build_edit(b,
               (edit){.kind = EDIT_ADD_SINK, .sink = {{0, k * -3}, {(float)k * 8, (float)k}, 0}});
    for (int i = 0; i < 2; i++) {
        double flow = 400; /* more than leaves: the heap blocks the rest */
        emitter source = {made_of(jo_circle_def((float)k * (i ? 0.093F : 0.112F)), 0.4F, 0),
                          (float)(flow / pace), (float)(k * (2 * half - 0.5)), JO_NONE};
        source.body.position.y = k * (0.72 * height - 0.4 * i);
        source.body.velocity.y = (float)(-6 * pace);
        build_edit(b, (edit){.kind = EDIT_ADD_EMITTER, .emitter = source});
    }
}
