#include "fixtures.h"

#include "base/random.h"
#include "survey.h"

#include <math.h>

area area_of_sink(const sink *drain) {
    return area_around(drain->position, drain->size.x / 2, drain->size.y / 2);
}

area area_of_region(const jo_region *place) {
    return area_around(place->position, place->size.x / 2, place->size.y / 2);
}

bool place_of_label(jo_world *world, const scene_label *note, jo_point *at) {
    jo_body_state body = {.rotation = {1, 0}};
    if (note->body != JO_NONE && jo_world_state(world, note->body, &body)) return false;
    *at = jo_local_to_world(body.position, body.rotation, note->position);
    return true;
}

float drag_of_air(const jo_body_def *def, float air) {
    if (air == 0 || def->type != JO_DYNAMIC) return 0;
    area own = area_of_shape(def);
    return air * (float)(own.max.x - own.min.x + own.max.y - own.min.y) / 4;
}

static bool run_sink(jo_world *world, sink *drain, fault *why) {
    area inside = area_of_sink(drain);
    jo_body_list found;
    if (!succeeded(world, jo_world_query_region(world, inside.min, inside.max, &found), why))
        return false;
    for (size_t i = 0; i < found.count; i++) {
        jo_body_state body;
        jo_world_state(world, found.items[i], &body);
        if (body.type != JO_DYNAMIC || !area_holds(inside, body.position)) continue;
        jo_world_remove(world, body.id);
        drain->taken++;
    }
    return true;
}

/* What it makes depends only on the step, so a rewound or reloaded scene makes the same. A body
 * whose place is taken is skipped. */
static bool run_emitter(jo_world *world, emitter *source, size_t index, float air, fault *why) {
    double step = (double)jo_world_counters(world).step,
           per_step = source->rate * jo_world_settings(world).time_step;
    int due = (int)(ceil((step + 1) * per_step) - ceil(step * per_step));
    random_source random = {(uint64_t)jo_world_counters(world).step * MAX_FIXTURES + index};
    for (; due > 0 && source->left; due--) {
        jo_body_def def = source->body;
        double offset = random_between(&random, -0.5, 0.5) * source->spread;
        bool sideways = fabsf(def.velocity.x) > fabsf(def.velocity.y);
        *(sideways ? &def.position.y : &def.position.x) += offset;
        def.id = JO_NONE;
        source->blocked = !is_free(world, def.position, outer_radius(&def));
        if (source->blocked) continue;
        if (def.quadratic_drag == 0) def.quadratic_drag = drag_of_air(&def, air);
        if (!succeeded(world, jo_world_add(world, &def, NULL), why))
            return fail_at(why, "emitter %zu", index);
        source->left -= source->left != JO_NONE;
    }
    return true;
}

bool run_fixtures(fixtures *f, jo_world *world, fault *why) {
    for (size_t i = 0; i < f->sink_count; i++)
        if (!run_sink(world, &f->sinks[i], why)) return false;
    for (size_t i = 0; i < f->emitter_count; i++)
        if (!run_emitter(world, &f->emitters[i], i, f->air, why)) return false;
    return true;
}

const driven_motor *keys_of(const fixtures *f, jo_joint joint) {
    for (size_t i = 0; i < f->driven_count; i++)
        if (f->driven[i].joint == joint) return &f->driven[i];
    return NULL;
}

bool uses_keys(const fixtures *f, key_pair keys) {
    for (size_t i = 0; i < f->driven_count; i++)
        if (same_keys(f->driven[i].keys, keys)) return true;
    return false;
}
