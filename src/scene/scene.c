#include "scene.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool scene_create(scene *s, fault *why) {
    *s = (scene){.world = jo_world_create(NULL), .end_step = -1};
    return s->world || fail_for_memory(why);
}

void scene_destroy(scene *s) {
    jo_world_destroy(s->world);
    free(s->script.items);
    *s = (scene){0};
}

void scene_warn(scene *s, const char *format, ...) {
    fault before = s->warning, more;
    va_list values;
    va_start(values, format);
    vsnprintf(more.text, sizeof more.text, format, values);
    va_end(values);
    fail(&s->warning, "%s%s%s", before.text, *before.text ? "; " : "", more.text);
}

bool scene_catch_up(scene *s, fault *why) {
    while (s->applied < s->script.count && s->script.items[s->applied].step <= steps_done(s)) {
        const edit *next = &s->script.items[s->applied++];
        if (!scene_apply(s, next, why))
            return fail_at(why, "edit %zu, at step %lld", s->applied - 1, (long long)next->step);
    }
    return true;
}

static bool run_sink(scene *s, sink *drain, fault *why) {
    area inside = area_of_sink(drain);
    jo_body_list found;
    if (!succeeded(s->world, jo_world_query_region(s->world, inside.min, inside.max, &found), why))
        return false;
    for (size_t i = 0; i < found.count; i++) {
        jo_body_state body;
        jo_world_state(s->world, found.items[i], &body);
        if (body.type != JO_DYNAMIC || !area_holds(inside, body.position)) continue;
        jo_world_remove(s->world, body.id);
        drain->taken++;
    }
    return true;
}

/* What it makes depends only on the step, so a rewound or reloaded scene makes the same. A body
 * whose place is taken is skipped. */
static bool run_emitter(scene *s, emitter *source, size_t index, fault *why) {
    double step = (double)steps_done(s), per_step = source->rate * JO_STEP_SECONDS;
    int due = (int)(ceil((step + 1) * per_step) - ceil(step * per_step));
    random_source random = {(uint64_t)steps_done(s) * MAX_FIXTURES + index};
    for (; due > 0 && source->left; due--) {
        jo_body_def def = source->body;
        double offset = random_between(&random, -0.5, 0.5) * source->spread;
        bool sideways = fabsf(def.velocity.x) > fabsf(def.velocity.y);
        *(sideways ? &def.position.y : &def.position.x) += offset;
        def.id = JO_NONE;
        if (!is_free(s->world, def.position, outer_radius(&def))) continue;
        if (!succeeded(s->world, jo_world_add(s->world, &def, NULL), why))
            return fail_at(why, "emitter %zu", index);
        source->left -= source->left != JO_NONE;
    }
    return true;
}

bool scene_step(scene *s, fault *why) {
    fixtures *f = &s->fixtures;
    if (!scene_catch_up(s, why)) return false;
    for (size_t i = 0; i < f->sink_count; i++)
        if (!run_sink(s, &f->sinks[i], why)) return false;
    for (size_t i = 0; i < f->emitter_count; i++)
        if (!run_emitter(s, &f->emitters[i], i, why)) return false;
    return succeeded(s->world, jo_world_step(s->world), why);
}

area area_around(jo_point center, double half_width, double half_height) {
    return (area){{center.x - half_width, center.y - half_height},
                  {center.x + half_width, center.y + half_height}};
}

area area_union(area a, area b) {
    return (area){{fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y)},
                  {fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y)}};
}

area area_of_body(const jo_body_state *body) {
    bool round = body->shape == JO_CIRCLE;
    float c = round ? 1 : fabsf(body->rotation.x), s = round ? 0 : fabsf(body->rotation.y);
    return area_around(body->position, c * body->half_size.x + s * body->half_size.y,
                       s * body->half_size.x + c * body->half_size.y);
}

area area_of_sink(const sink *drain) {
    return area_around(drain->position, drain->size.x / 2, drain->size.y / 2);
}

bool area_holds(area a, jo_point place) {
    return place.x >= a.min.x && place.x <= a.max.x && place.y >= a.min.y && place.y <= a.max.y;
}

area area_of_bodies(const jo_world *world, unsigned types) {
    area all = NO_AREA;
    for (body_walk walk = {world}; next_body(&walk);)
        if (types >> walk.body->type & 1) all = area_union(all, area_of_body(walk.body));
    return all;
}

static double length_of(jo_vec2 v) { return sqrt((double)v.x * v.x + (double)v.y * v.y); }

double outer_radius(const jo_body_def *def) {
    if (def->shape == JO_CIRCLE) return def->radius;
    if (def->shape == JO_BOX) return length_of(def->size) / 2;
    double farthest = 0;
    for (int i = 0; i < def->vertex_count; i++)
        farthest = fmax(farthest, length_of(def->vertices[i]));
    return farthest;
}

void scale_body(jo_body_def *def, float factor) {
    def->radius *= factor;
    def->size = (jo_vec2){def->size.x * factor, def->size.y * factor};
    for (int i = 0; i < def->vertex_count; i++)
        def->vertices[i] = (jo_vec2){def->vertices[i].x * factor, def->vertices[i].y * factor};
}

bool is_free(jo_world *world, jo_point center, double radius) {
    area place = area_around(center, radius, radius);
    jo_body_list found;
    return fmax(fabs(center.x), fabs(center.y)) <= JO_RANGE &&
           jo_world_query_region(world, place.min, place.max, &found) == JO_OK && !found.count;
}
