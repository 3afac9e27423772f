#include "builder.h"

#include "base/numbers.h"
#include "scene/timescale.h"

#include <glib.h>
#include <math.h>

void build_edit(builder *b, edit change) {
    b->failed = b->failed || !scene_apply(b->scene, &change, b->why);
}

jo_body build_body(builder *b, jo_body_def def, double x, double y) {
    jo_body id = jo_world_counters(b->scene->world).next_body;
    def.position = (jo_point){x, y};
    build_edit(b, (edit){.kind = EDIT_ADD_BODY, .body = def});
    return id;
}

jo_body_def wall_between(jo_point from, jo_point to, double thickness) {
    double x = to.x - from.x, y = to.y - from.y;
    jo_body_def def = of_type(jo_box_def((float)sqrt(x * x + y * y), (float)thickness), JO_STATIC);
    def.position = (jo_point){(from.x + to.x) / 2, (from.y + to.y) / 2};
    def.angle = (float)atan2(y, x);
    return def;
}

jo_body build_wall(builder *b, jo_point from, jo_point to, double thickness, jo_body_def material) {
    jo_body_def def =
        made_of(wall_between(from, to, thickness), material.friction, material.restitution);
    return build_body(b, def, def.position.x, def.position.y);
}

void build_room(builder *b, area inside, double thickness, jo_body_def material) {
    double width = inside.max.x - inside.min.x, height = inside.max.y - inside.min.y;
    double x = inside.min.x + width / 2, y = inside.min.y + height / 2;
    jo_body_def slab =
        made_of(of_type(jo_box_def((float)(width + 2 * thickness), (float)thickness), JO_STATIC),
                material.friction, material.restitution);
    build_body(b, slab, x, inside.min.y - thickness / 2);
    build_body(b, slab, x, inside.max.y + thickness / 2);
    slab.size = (jo_vec2){(float)thickness, (float)height};
    build_body(b, slab, inside.min.x - thickness / 2, y);
    build_body(b, slab, inside.max.x + thickness / 2, y);
}

jo_joint_def joint_between(builder *b, jo_joint_type type, jo_body first, jo_body second,
                           jo_point at_first, jo_point at_second) {
    return jo_world_joint_def(b->scene->world, type, first, second, at_first, at_second);
}

void build_joint(builder *b, jo_joint_def def) {
    build_edit(b, (edit){.kind = EDIT_ADD_JOINT, .joint = def});
}

void build_hinge(builder *b, jo_body first, jo_body second, double x, double y) {
    build_joint(b, joint_between(b, JO_HINGE, first, second, (jo_point){x, y}, (jo_point){x, y}));
}

void build_settings(builder *b, float gravity, bool sleep) {
    jo_settings settings = jo_default_settings();
    settings.gravity.y = 0 - gravity;
    settings.sleep = sleep;
    settings.restitution_threshold = gravity > 0 ? -1 : 0;
    build_edit(b, (edit){.kind = EDIT_SETTINGS, .settings = settings});
}

float between(builder *b, double low, double high) {
    return (float)random_between(&b->random, low, high);
}

jo_body_def made_of(jo_body_def def, float friction, float restitution) {
    def.friction = friction;
    def.restitution = restitution;
    return def;
}

jo_body_def of_type(jo_body_def def, jo_body_type type) {
    def.type = type;
    return def;
}

/* With a flat side down. */
jo_body_def regular_polygon(int corners, float radius) {
    jo_vec2 vertices[JO_MAX_VERTICES];
    for (int i = 0; i < corners; i++) {
        jo_point way = direction_at(PI * (2 * i + 1) / corners - PI / 2);
        vertices[i] = (jo_vec2){(float)(radius * way.x), (float)(radius * way.y)};
    }
    return jo_polygon_def(vertices, corners);
}

jo_body_def gear_def(keeper *kept, gear_size size) {
    float module = (float)size.module, root = (float)pitch_radius(size) - module;
    jo_part parts[MOST_TEETH + 1] = {{JO_CIRCLE, root}};
    for (int i = 0; i < size.teeth; i++) {
        jo_vec2 way = rotation_by(2 * PI * i / size.teeth);
        float out = root + 0.8F * module;
        parts[i + 1] = (jo_part){JO_BOX, .size = {2 * module, 1.25F * module},
                                 .position = {out * way.x, out * way.y},
                                 .angle = (float)(2 * PI * i / size.teeth)};
    }
    return jo_compound_def(keep_parts(kept, parts, (size_t)size.teeth + 1), size.teeth + 1);
}

gear_size size_of_gear(const jo_body_def *def) {
    bool toothed = def->part_count > LEAST_TEETH && def->parts[0].shape == JO_CIRCLE &&
                   def->parts[1].shape == JO_BOX;
    gear_size size = {def->part_count - 1, toothed ? def->parts[1].size.x / 2 : 0};
    return toothed && fabs(pitch_radius(size) - size.module - def->parts[0].radius) <
                          0.01 * size.module
               ? size
               : (gear_size){0, 0};
}

float meshing_angle(const jo_body_def *old, jo_point at, int teeth) {
    double toward = atan2(at.y - old->position.y, at.x - old->position.x);
    return (float)remainder(toward + PI -
                                (PI - (toward - old->angle) * size_of_gear(old).teeth) / teeth,
                            2 * PI / teeth);
}

jo_body_def any_shape(builder *b, float size) {
    float kind = between(b, 0, 1), radius = size * between(b, 0.7, 1.1);
    jo_body_def def = kind < 0.5F    ? jo_circle_def(radius)
                      : kind < 0.75F ? jo_box_def(1.7F * radius, 1.4F * radius)
                                     : regular_polygon(kind < 0.87F ? 5 : 6, 1.1F * radius);
    def.angle = between(b, 0, PI);
    return made_of(def, 0.3F, 0.25F);
}

void build_hall(builder *b, double half_width) {
    build_room(b, (area){{-half_width, 0}, {half_width, 14}}, 0.5, jo_circle_def(0));
}

jo_body build_curve(builder *b, const jo_vec2 *through, int count, float radius,
                    jo_body_def material) {
    enum { STAGES = 8 };
    jo_vec2 points[JO_MAX_POINTS];
    int made = 0;
    for (int i = 0; i <= STAGES * (count - 1); i++) {
        int at = i / STAGES;
        float t = (float)(i % STAGES) / STAGES, s = 1 - t;
        float weights[] = {-t * s * s / 2, 1 + t * t * (1.5F * t - 2.5F),
                           1 + s * s * (1.5F * s - 2.5F), -t * t * s / 2};
        jo_vec2 sum = {0, 0};
        for (int k = 0; k < 4; k++) {
            jo_vec2 p = through[(int)limit(at + k - 1, 0, count - 1)];
            sum = (jo_vec2){sum.x + weights[k] * p.x, sum.y + weights[k] * p.y};
        }
        points[made++] = sum;
    }
    return build_body(b,
                      made_of(of_type(jo_path_def(points, made, radius), JO_STATIC),
                              material.friction, material.restitution),
                      0, 0);
}

void build_motor(builder *b, jo_body body, jo_point at, float speed, float torque) {
    jo_joint_def axle = joint_between(b, JO_HINGE, JO_NONE, body, at, at);
    axle.motor_speed = speed;
    axle.motor_torque = torque;
    build_joint(b, axle);
}

void build_mill(builder *b, jo_point hub, float span, float speed) {
    jo_part blades[] = {{JO_CAPSULE, 0.1F, span},
                        {JO_CAPSULE, 0.1F, span, .angle = (float)PI / 2},
                        {JO_CIRCLE, 0.3F}};
    build_motor(b, build_body(b, jo_compound_def(blades, COUNT(blades)), hub.x, hub.y), hub, speed,
                speed == 0 ? 0 : 200);
}

void require_count(builder *b, uint32_t low, uint32_t high) {
    if (b->count >= low && b->count <= high) return;
    b->failed = !fail(b->why, "expected a count from %u to %u", low, high);
    b->count = 0;
}

double parameter(builder *b, const char *name, double usual, double low, double high) {
    b->failed = b->failed || !read_parameter(&b->parameters, name, low, high, &usual, b->why);
    return usual;
}

void build_time_step(builder *b, double seconds) {
    b->failed =
        b->failed || !retime_scene(b->scene, limit(seconds, JO_MIN_STEP, JO_MAX_STEP), b->why);
}

void build_label(builder *b, double x, double y, const char *text) {
    build_edit(b, (edit){EDIT_ADD_LABEL, .label = {text, {x, y}, JO_NONE}});
}

jo_body_def named(jo_body_def def, const char *name, double mass) {
    def.name = name;
    def.mass = (float)mass;
    return def;
}

void begin_lesson(builder *b, experiment_kind kind, quantity plot, uint32_t arrows) {
    b->scene->experiment = kind;
    b->scene->view = (viewing){.paused = true, .arrows = arrows, .plot = plot};
    build_settings(b, 10, false);
}

jo_body build_watched(builder *b, jo_body_def def, double x, double y) {
    watch_list *watched = &b->scene->view.watched;
    return watched->items[watched->count++] = build_body(b, def, x, y);
}
