#include "shapes.h"

#include "base/keep.h"
#include "base/numbers.h"

#include <glib.h>
#include <string.h>

const jo_vec2 *keep_points(keeper *kept, const jo_vec2 *points, size_t count) {
    return keep_bytes(kept, points, count * sizeof *points);
}

jo_holes keep_holes(keeper *kept, jo_holes holes) {
    return (jo_holes){keep_points(kept, holes.points, (size_t)jo_count_hole_points(holes)),
                      keep_bytes(kept, holes.sizes, (size_t)holes.count * sizeof *holes.sizes),
                      holes.count};
}

const jo_part *keep_parts(keeper *kept, const jo_part *parts, size_t count) {
    jo_part *copies = g_new0(jo_part, count); /* with no stray bytes between the fields */
    for (size_t i = 0; i < count; i++) {
        jo_part *to = &copies[i];
        const jo_part *from = &parts[i];
        jo_holes holes = keep_holes(kept, from->holes);
        to->shape = from->shape, to->radius = from->radius, to->length = from->length,
        to->size = from->size;
        to->points = keep_points(kept, from->points, (size_t)from->point_count),
        to->point_count = from->point_count, to->closed = from->closed;
        to->position = from->position, to->angle = from->angle, to->density = from->density,
        to->tag = from->tag;
        to->holes.points = holes.points, to->holes.sizes = holes.sizes,
        to->holes.count = holes.count;
        to->own = from->own, to->friction = from->friction, to->restitution = from->restitution;
        to->layers = from->layers, to->collides_with = from->collides_with,
        to->sensor = from->sensor;
    }
    const jo_part *same = keep_bytes(kept, copies, count * sizeof *copies);
    g_free(copies);
    return same;
}

void keep_body(keeper *kept, jo_body_def *def) {
    jo_thruster thrusters[JO_MAX_THRUSTERS];
    size_t count = (size_t)MIN(def->thruster_count, JO_MAX_THRUSTERS);
    memset(thrusters, 0, count * sizeof *thrusters);
    for (size_t i = 0; i < count; i++) {
        thrusters[i].position = def->thrusters[i].position,
        thrusters[i].force = def->thrusters[i].force;
        thrusters[i].off = def->thrusters[i].off, thrusters[i].tag = def->thrusters[i].tag;
    }
    def->thrusters = keep_bytes(kept, thrusters, count * sizeof *thrusters);
    def->name = keep_text(kept, def->name);
    def->points = keep_points(kept, def->points, (size_t)def->point_count);
    def->holes = keep_holes(kept, def->holes);
    if (def->parts) def->parts = keep_parts(kept, def->parts, (size_t)def->part_count);
}

void keep_joint(keeper *kept, jo_joint_def *def) {
    def->pulleys = keep_bytes(kept, def->pulleys, (size_t)def->pulley_count * sizeof *def->pulleys);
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

jo_vec2 rotation_by(double angle) {
    jo_point way = angle == 0 ? (jo_point){1, 0} : direction_at(angle);
    return (jo_vec2){(float)way.x, (float)way.y};
}

skeleton skeleton_of(const jo_part *part) {
    float x = part->size.x / 2, y = part->size.y / 2;
    switch (part->shape) {
    case JO_CIRCLE: return (skeleton){.count = 1, part->radius};
    case JO_BOX: return (skeleton){{{-x, -y}, {x, -y}, {x, y}, {-x, y}}, NULL, 4};
    case JO_CAPSULE:
        return (skeleton){{{-part->length / 2, 0}, {part->length / 2, 0}}, NULL, 2, part->radius};
    default:
        return (skeleton){
            .many = part->points, part->point_count, part->shape == JO_PATH ? part->radius : 0};
    }
}

/* Around it, with its position at the origin; and how far it reaches from there. */
static area measure(const jo_body_def *def, jo_vec2 rotation, double *farthest) {
    area all = NO_AREA;
    for (int i = 0; i < jo_part_count(def); i++) {
        jo_part part = jo_part_of(def, i);
        skeleton bones = skeleton_of(&part);
        jo_vec2 turn = rotation_by(part.angle);
        for (int k = 0; k < bones.count; k++) {
            jo_point at = jo_local_to_world((jo_point){part.position.x, part.position.y}, turn,
                                            bone_of(&bones, k));
            *farthest = fmax(*farthest, sqrt(at.x * at.x + at.y * at.y) + bones.rounding);
            all = area_union(all, area_around(jo_local_to_world((jo_point){0, 0}, rotation, at),
                                              bones.rounding, bones.rounding));
        }
    }
    return all;
}

area area_of_def(const jo_body_def *def) {
    area all = measure(def, rotation_by(def->angle), &(double){0});
    jo_point at = def->position;
    return (area){{at.x + all.min.x, at.y + all.min.y}, {at.x + all.max.x, at.y + all.max.y}};
}

area area_of_shape(const jo_body_def *def) { return measure(def, (jo_vec2){1, 0}, &(double){0}); }

double outer_radius(const jo_body_def *def) {
    double farthest = 0;
    measure(def, (jo_vec2){1, 0}, &farthest);
    return farthest;
}

static jo_vec2 stretched(jo_vec2 v, jo_vec2 by) { return (jo_vec2){v.x * by.x + 0, v.y * by.y}; }

static const jo_vec2 *stretch_points(keeper *kept, const jo_vec2 *points, int count, jo_vec2 by) {
    jo_vec2 *copies = g_new(jo_vec2, (size_t)count);
    for (int i = 0; i < count; i++) copies[i] = stretched(points[i], by);
    const jo_vec2 *same = keep_points(kept, copies, (size_t)count);
    g_free(copies);
    return same;
}

/* By the same factor each way, but for its sign along x. */
static void stretch_shape(keeper *kept, jo_body_def *def, jo_vec2 by) {
    jo_vec2 evenly = {by.y, by.y};
    def->radius *= by.y;
    def->length *= by.y;
    def->size = stretched(def->size, evenly);
    for (int i = 0; i < def->vertex_count; i++) def->vertices[i] = stretched(def->vertices[i], by);
    def->points = stretch_points(kept, def->points, def->point_count, by);
    def->holes.points =
        stretch_points(kept, def->holes.points, jo_count_hole_points(def->holes), by);
    def->inertia *= by.y * by.y;
    jo_thruster thrusters[JO_MAX_THRUSTERS];
    for (int i = 0; i < def->thruster_count; i++) {
        thrusters[i] = def->thrusters[i];
        thrusters[i].position = stretched(thrusters[i].position, by);
        thrusters[i].force = stretched(thrusters[i].force, (jo_vec2){by.x * by.y, by.y * by.y});
    }
    def->thrusters = thrusters;
    keep_body(kept, def);
    if (!def->parts) return;
    jo_part *parts = g_new(jo_part, (size_t)def->part_count);
    for (int i = 0; i < def->part_count; i++) {
        jo_part *part = &parts[i];
        *part = def->parts[i];
        part->radius *= by.y;
        part->length *= by.y;
        part->size = stretched(part->size, evenly);
        part->points = stretch_points(kept, part->points, part->point_count, by);
        part->holes.points =
            stretch_points(kept, part->holes.points, jo_count_hole_points(part->holes), by);
        part->position = stretched(part->position, by);
        if (by.x < 0) part->angle = 0 - part->angle;
    }
    def->parts = keep_parts(kept, parts, (size_t)def->part_count);
    g_free(parts);
}

void scale_body(keeper *kept, jo_body_def *def, float factor) {
    stretch_shape(kept, def, (jo_vec2){factor, factor});
}
void mirror_shape(keeper *kept, jo_body_def *def) { stretch_shape(kept, def, (jo_vec2){-1, 1}); }

jo_body_def body_from_part(keeper *kept, jo_body_def whole, const jo_part *part) {
    jo_body_def def = whole;
    def.id = JO_NONE;
    def.shape = part->shape, def.radius = part->radius, def.length = part->length,
    def.size = part->size;
    def.points = keep_points(kept, part->points, (size_t)part->point_count),
    def.point_count = part->point_count, def.closed = part->closed;
    def.parts = NULL, def.part_count = def.vertex_count = 0;
    def.position = jo_local_to_world(whole.position, rotation_by(whole.angle),
                                     (jo_point){part->position.x, part->position.y});
    def.angle += part->angle;
    if (part->density > 0) def.density = part->density;
    if (part->tag) def.tag = part->tag;
    def.holes = keep_holes(kept, part->holes);
    def.thrusters = NULL, def.thruster_count = 0, def.inertia = 0;
    if (part->own & JO_OWN_FRICTION) def.friction = part->friction;
    if (part->own & JO_OWN_RESTITUTION) def.restitution = part->restitution;
    if (part->own & JO_OWN_SENSOR) def.sensor = part->sensor;
    if (part->own & JO_OWN_LAYERS) def.layers = part->layers, def.intangible = !part->layers;
    if (part->own & JO_OWN_COLLIDES_WITH)
        def.collides_with = part->collides_with, def.intangible |= !part->collides_with;
    return def;
}
