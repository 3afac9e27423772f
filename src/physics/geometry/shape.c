/* Definitions of bodies, and what follows from their shapes. */
#include "shape.h"

#include "physics/base/blocks.h"

#include <math.h>
#include <string.h>

static jo_body_def default_def(jo_shape shape) {
    return (jo_body_def){.id = JO_NONE, .shape = shape, .density = 1, .friction = 0.6F};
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

jo_body_def jo_polygon_def(const jo_vec2 *vertices, int count) {
    jo_body_def def = default_def(JO_POLYGON);
    def.vertex_count = count;
    for (int i = 0; i < count && i < JO_MAX_VERTICES; i++) def.vertices[i] = vertices[i];
    return def;
}

static jo_point from_to(jo_vec2 a, jo_vec2 b) {
    return (jo_point){(double)b.x - (double)a.x, (double)b.y - (double)a.y};
}
static double cross_of(jo_point a, jo_point b) { return a.x * b.y - a.y * b.x; }
static double dot_of(jo_point a, jo_point b) { return a.x * b.x + a.y * b.y; }

static double turn(jo_vec2 a, jo_vec2 b, jo_vec2 c) {
    return cross_of(from_to(a, b), from_to(a, c));
}

static bool has_crossing(const jo_vec2 *v, int count) {
    for (int i = 0; i < count; i++) {
        for (int j = i + 2; j < count; j++) {
            jo_vec2 a = v[i], b = v[i + 1], c = v[j], d = v[(j + 1) % count];
            if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
        }
    }
    return false;
}

const char *jo_outline_fault(const jo_body_def *def) {
    const jo_vec2 *v = def->vertices;
    int count = def->vertex_count, left = 0, right = 0;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++)
            if (dot_of(from_to(v[i], v[j]), from_to(v[i], v[j])) < 1e-10)
                return "has the same corner twice";
        double bend = turn(v[i], v[(i + 1) % count], v[(i + 2) % count]);
        left += bend > 0;
        right += bend < 0;
    }
    if (left + right == 0) return "is flat: its corners lie on one line";
    if (has_crossing(v, count)) return "is crossed: two of its edges cut each other";
    if (left && right) return "is concave";
    if (left + right < count) return "has a flat corner, on the line between its neighbours";
    return NULL;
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

static void trace_corners(const jo_vec2 *v, int count, shape_facts *facts) {
    facts->corner_count = (uint32_t)count;
    facts->inner_radius = ABSENT;
    for (int i = 0; i < count; i++) {
        jo_point edge = from_to(v[i], v[(i + 1) % count]);
        double length = sqrt(dot_of(edge, edge));
        outline_corner corner = {v[i].x, v[i].y, (float)(edge.y / length),
                                 (float)(-edge.x / length)};
        facts->corners[i] = corner;
        facts->inner_radius =
            fminf(facts->inner_radius, corner.x * corner.normal_x + corner.y * corner.normal_y);
        facts->outer_radius =
            fmaxf(facts->outer_radius, sqrtf(corner.x * corner.x + corner.y * corner.y));
        facts->half_size.x = fmaxf(facts->half_size.x, fabsf(corner.x));
        facts->half_size.y = fmaxf(facts->half_size.y, fabsf(corner.y));
    }
    for (int i = count; i < JO_MAX_VERTICES; i++) facts->corners[i] = facts->corners[0];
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
                             .inertia_per_mass = r * r / 2};
    }
    float x = def->size.x / 2, y = def->size.y / 2;
    shape_facts facts = {.area = 4 * x * y, .inertia_per_mass = (x * x + y * y) / 3};
    trace_corners((jo_vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4, &facts);
    return facts;
}
