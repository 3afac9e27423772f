#include "builder.h"

#include "base/numbers.h"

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
    jo_settings settings = {
        .gravity = {0, 0 - gravity}, .sleep = sleep, .restitution_threshold = gravity > 0 ? -1 : 0};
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

/* The series of e^(i angle). */
jo_point direction_at(double angle) {
    jo_point sum = {0, 0}, term = {1, 0};
    angle = remainder(angle, 2 * PI);
    for (int n = 1; n < 32; n++) {
        sum = (jo_point){sum.x + term.x, sum.y + term.y};
        term = (jo_point){-term.y * angle / n, term.x * angle / n};
    }
    return sum;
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
