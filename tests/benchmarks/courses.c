#include "courses.h"
#include "app/lasting.h"

#include "base/numbers.h"
#include "levels.h"
#include "scene/shapes.h"

#include <math.h>
#include <string.h>

typedef enum { DISCS, BOXES, STICKS, POLYGONS, PILLS, CLUMPS, ANY_CONVEX } grain_kind;

/* Grains on a lattice in a closed room, twice as wide as it is high. */
typedef struct {
    const char *name;
    grain_kind kind;
    uint32_t count;
    float size, size_ratio, friction, restitution, speed, gravity;
    bool stirred;
} recipe;

static const recipe recipes[] = {
    {"rubber", DISCS, 10000, 0.6F, 1.5F, 0.8F, 0.8F, 0, 10},
    {"churn", ANY_CONVEX, 5000, 0.6F, 1.5F, 0.6F, 0.5F, 0, 10, true},
    {"sticks", STICKS, 4000, 1.2F, 1.5F, 0.6F, 0, 0, 10},
    {"gravel", POLYGONS, 8000, 0.3F, 2, 0.6F, 0.2F, 0, 10},
    {"dice", BOXES, 5000, 0.6F, 1, 0, 1, 5, 0},
    {"pills", PILLS, 8000, 0.8F, 1.5F, 0.6F, 0, 0, 10},
    {"clumps", CLUMPS, 5000, 0.8F, 1.5F, 0.6F, 0, 0, 10, true},
};

/* It fits in a circle of that diameter. */
static jo_body_def grain_of(builder *b, grain_kind kind, float size) {
    float r = size / 4;
    jo_part trefoil[] = {{JO_CIRCLE, r, .position = {r, 0}},
                         {JO_CIRCLE, r, .position = {-r / 2, 0.866F * r}},
                         {JO_CIRCLE, r, .position = {-r / 2, -0.866F * r}}};
    switch (kind == ANY_CONVEX ? (grain_kind)(random_bits(&b->random) % PILLS) : kind) {
    case BOXES: return jo_box_def(0.7F * size, 0.7F * size);
    case STICKS: return jo_box_def(0.98F * size, 0.16F * size);
    case POLYGONS: return regular_polygon(3 + (int)(random_bits(&b->random) % 6), size / 2);
    case PILLS: return jo_capsule_def(0.6F * size, 0.2F * size);
    case CLUMPS:
        return jo_compound_def(keep_parts(lasting(), trefoil, COUNT(trefoil)), COUNT(trefoil));
    default: return jo_circle_def(size / 2);
    }
}

static void build_course(builder *b, recipe r) {
    uint32_t columns = (uint32_t)sqrt(3.0 * r.count);
    double pitch = (r.gravity > 0 ? 1.1 : 1.6) * r.size, width = (columns + 1) * pitch,
           lift = r.stirred ? 12 * r.size : 0;
    build_settings(b, r.gravity, false);
    build_room(b, (area){{0, 0}, {width, width / 2 + lift}}, 4 * r.size,
               made_of(PLAIN, r.friction, 0));
    for (int i = 1; r.stirred && i * 16.0 * r.size < width - 6 * r.size; i++) {
        jo_body_def paddle = of_type(jo_box_def(9 * r.size, 0.6F * r.size), JO_KINEMATIC);
        paddle.angular_velocity = i % 2 ? 1 : -1;
        build_body(b, paddle, i * 16.0 * r.size, 6.5 * r.size);
    }
    for (uint32_t i = 0; i < r.count; i++) {
        uint32_t row = i / columns;
        jo_body_def def = made_of(grain_of(b, r.kind, r.size / between(b, 1, r.size_ratio)),
                                  r.friction, r.restitution);
        def.angle = between(b, 0, PI);
        def.velocity.x = between(b, -r.speed, r.speed);
        def.velocity.y = between(b, -r.speed, r.speed);
        build_body(b, def, (i % columns + 0.75 + 0.5 * (row % 2)) * pitch,
                   (row + 0.6) * pitch + lift);
    }
}

static recipe drawn_recipe(builder *b) {
    recipe r = {.kind = (grain_kind)(random_bits(&b->random) % (ANY_CONVEX + 1))};
    r.count = (uint32_t)(1000 * powf(8, between(b, 0, 1)));
    r.size = 0.2F * powf(10, between(b, 0, 1));
    r.size_ratio = between(b, 1, 3);
    r.friction = between(b, 0, 1);
    r.restitution = fmaxf(between(b, -0.4, 0.9), 0);
    r.speed = r.size * between(b, 0, 8);
    r.gravity = between(b, 0, 1) < 0.8F ? 10 : 0;
    r.stirred = between(b, 0, 1) < 0.4F;
    return r;
}

scene course_named(const char *name, uint64_t seed) {
    const recipe *known = recipes;
    while (known < recipes + COUNT(recipes) && strcmp(known->name, name) != 0) known++;
    scene s;
    require(scene_create(&s, &why));
    builder b = {&s, .random = {seed}, .why = &why};
    if (!strcmp(name, "drawn")) {
        build_course(&b, drawn_recipe(&b));
    } else if (known < recipes + COUNT(recipes)) {
        build_course(&b, *known);
    } else if (!build_level(&b, name)) {
        scene_destroy(&s);
        return benchmark_scene(name, 0, 1, JO_SIMD_AUTO);
    }
    require(!b.failed);
    return s;
}
