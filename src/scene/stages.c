#include "stages.h"
#include "edit.h"
#include "format/schema.h"
#include "survey.h"

static void change_body(jo_body_def *def, body_change change) {
    for (const field *f = body_fields; f->key; f++) {
        if (!(change.keys >> (f - body_fields) & 1)) continue;
        if (f->offset == offsetof(jo_body_def, density)) def->mass = 0;
        memcpy((char *)def + f->offset, (const char *)change.values + f->offset, size_of_field(f));
    }
}

static bool is_named(jo_world *world, jo_body id, const char *name, jo_body_def *def) {
    return !jo_world_get(world, id, def) && name && !g_strcmp0(def->name, name);
}

bool add_stage(fixtures *f, jo_world *world, protocol_stage stage, fault *why) {
    jo_body_def def = jo_circle_def(1);
    if (f->stage_count == MAX_FIXTURES)
        return fail(why, "a scene has at most %d stages", MAX_FIXTURES);
    if (!(stage.time >= 0)) return fail(why, "\"time\": expected 0 or more");
    if (!stage.body != !stage.set.keys || !(stage.set.keys | stage.grains.keys))
        return fail(why, "expected \"grains\", or \"body\" and \"set\"");
    change_body(&def, stage.set), change_body(&def, stage.grains);
    if (!try_body(&def, NULL, why)) return false;
    bool found = !stage.body || stage.done;
    for (body_walk walk = {world}; !found && next_body(&walk);)
        found = is_named(world, walk.body->id, stage.body, &def);
    f->stages[f->stage_count++] = stage;
    return found || fail(why, "no body is named \"%.60s\"", stage.body);
}

static bool run_stage(fixtures *f, jo_world *world, const protocol_stage *stage, fault *why) {
    for (body_walk walk = {world}; next_body(&walk);) {
        jo_body_def def;
        bool named = is_named(world, walk.body->id, stage->body, &def),
             grain = stage->grains.keys && is_grain(walk.body);
        if (grain) change_body(&def, stage->grains);
        if (named) change_body(&def, stage->set);
        if ((named || grain) && !succeeded(world, jo_world_set(world, def.id, &def), why))
            return false;
    }
    for (size_t i = 0; i < f->emitter_count; i++) change_body(&f->emitters[i].body, stage->grains);
    return true;
}

bool run_stages(fixtures *f, jo_world *world, fault *why) {
    if (!f->stage_count) return true;
    double now = jo_world_counters(world).time, step = jo_world_settings(world).time_step;
    for (size_t i = 0; i < f->stage_count; i++) {
        protocol_stage *stage = &f->stages[i];
        if (stage->done || stage->time > now + 1e-3 * step) continue;
        if (!run_stage(f, world, stage, why)) return fail_at(why, "stage %zu", i);
        stage->done = true;
    }
    return true;
}
