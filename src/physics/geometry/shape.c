/* Definitions of bodies, and what follows from their shapes. */
#include "shape.h"

#include "planar.h"

#include "physics/base/blocks.h"

#include <math.h>
#include <string.h>

static jo_body_def default_def(jo_shape shape) {
    return (jo_body_def){.id = JO_NONE,
                         .shape = shape,
                         .density = 1,
                         .friction = 0.6F,
                         .layers = 1,
                         .gravity_scale = 1};
}

jo_body_def jo_circle_def(float radius) {
    jo_body_def def = default_def(JO_CIRCLE);
    def.radius = radius;
    return def;
}

jo_body_def jo_box_def(float width, float height) {
    jo_body_def def = default_def(JO_BOX);
    def.size = (jo_vec2){width, height};
    return def;
}

jo_body_def jo_capsule_def(float length, float radius) {
    jo_body_def def = default_def(JO_CAPSULE);
    def.length = length;
    def.radius = radius;
    return def;
}

jo_body_def jo_path_def(const jo_vec2 *points, int count, float radius) {
    jo_body_def def = default_def(JO_PATH);
    def.points = points;
    def.point_count = count;
    def.radius = radius;
    return def;
}

jo_body_def jo_polygon_def(const jo_vec2 *vertices, int count) {
    jo_body_def def = default_def(JO_POLYGON);
    if (count > JO_MAX_VERTICES) {
        def.points = vertices;
        def.point_count = count;
        return def;
    }
    def.vertex_count = count;
    for (int i = 0; i < count; i++) def.vertices[i] = vertices[i];
    return def;
}

jo_body_def jo_compound_def(const jo_part *parts, int count) {
    jo_body_def def = default_def(JO_COMPOUND);
    def.parts = parts;
    def.part_count = count;
    return def;
}

/* Sums over the triangles that each edge makes with the first corner. */
static void weigh_polygon(const jo_vec2 *v, int count, shape_facts *facts) {
    double area = 0, moment = 0;
    jo_point sum = {0, 0};
    for (int i = 1; i + 1 < count; i++) {
        jo_point a = from_to(v[0], v[i]), b = from_to(v[0], v[i + 1]);
        double part = cross_of(a, b) / 2;
        area += part;
        sum = (jo_point){sum.x + part * (a.x + b.x) / 3, sum.y + part * (a.y + b.y) / 3};
        moment += part * (dot_of(a, a) + dot_of(a, b) + dot_of(b, b)) / 6;
    }
    jo_point centroid = {sum.x / area, sum.y / area};
    facts->area = (float)area;
    facts->inertia_per_mass = (float)(moment / area - dot_of(centroid, centroid));
    facts->centroid =
        (jo_vec2){(float)(centroid.x + (double)v[0].x), (float)(centroid.y + (double)v[0].y)};
}

void jo_trace_corners(const jo_vec2 *v, int count, outline_corner corners[JO_MAX_VERTICES]) {
    for (int i = 0; i < count; i++) {
        jo_point edge = from_to(v[i], v[(i + 1) % count]);
        double length = sqrt(dot_of(edge, edge));
        corners[i] = length > 0 ? (outline_corner){v[i].x, v[i].y, (float)(edge.y / length),
                                                   (float)(-edge.x / length)}
                                : (outline_corner){v[i].x, v[i].y, 0, i ? 1 : -1};
    }
    for (int i = count; i < JO_MAX_VERTICES; i++) corners[i] = corners[0];
}

static void trace_corners(const jo_vec2 *v, int count, shape_facts *facts) {
    facts->corner_count = (uint32_t)count;
    facts->inner_radius = ABSENT;
    jo_trace_corners(v, count, facts->corners);
    for (int i = 0; i < count; i++) {
        outline_corner corner = facts->corners[i];
        facts->inner_radius =
            fminf(facts->inner_radius, corner.x * corner.normal_x + corner.y * corner.normal_y);
        facts->outer_radius =
            fmaxf(facts->outer_radius, sqrtf(corner.x * corner.x + corner.y * corner.y));
        facts->half_size.x = fmaxf(facts->half_size.x, fabsf(corner.x));
        facts->half_size.y = fmaxf(facts->half_size.y, fabsf(corner.y));
    }
}

/* As near as floats can tell, which is less near for a sliver. Such an outline stays as it is, so
 * that it reads back exactly. */
static bool is_centred(const shape_facts *facts) {
    jo_vec2 c = facts->centroid;
    float share = 3e-6F * (1 + 0.1F * facts->inertia_per_mass / facts->area);
    return c.x * c.x + c.y * c.y < share * share * facts->inertia_per_mass;
}

static shape_facts polygon_facts(const jo_body_def *def) {
    shape_facts facts = {0};
    jo_vec2 v[JO_MAX_VERTICES] = {0};
    int count = def->vertex_count;
    bool clockwise = turn(def->vertices[0], def->vertices[1], def->vertices[2]) < 0;
    for (int i = 0; i < count; i++) v[i] = def->vertices[clockwise ? count - 1 - i : i];
    weigh_polygon(v, count, &facts);

    /* Rounding can leave a far-off outline short of its place, so this may take a second pass. */
    jo_vec2 moved = {0, 0};
    for (int pass = 0; pass < 4 && !is_centred(&facts); pass++) {
        jo_vec2 by = facts.centroid;
        for (int i = 0; i < count; i++) v[i] = (jo_vec2){v[i].x - by.x, v[i].y - by.y};
        moved = (jo_vec2){moved.x + by.x, moved.y + by.y};
        weigh_polygon(v, count, &facts);
    }
    facts.centroid = moved;
    trace_corners(v, count, &facts);
    return facts;
}

shape_facts jo_shape_facts(const jo_body_def *def) {
    if (def->shape == JO_POLYGON) return polygon_facts(def);
    if (def->shape == JO_CIRCLE) {
        float r = def->radius;
        return (shape_facts){.half_size = {r, r},
                             .inner_radius = r,
                             .area = 3.14159265F * r * r,
                             .inertia_per_mass = r * r / 2,
                             .rounding = r};
    }
    float x = def->size.x / 2, y = def->size.y / 2;
    shape_facts facts = {.area = 4 * x * y, .inertia_per_mass = (x * x + y * y) / 3};
    trace_corners((jo_vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4, &facts);
    return facts;
}
