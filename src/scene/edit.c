#include "edit.h"

#include "base/phrase.h"
#include "survey.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static jo_status explode(jo_world *world, explosion blast) {
    area reach = area_around(blast.position, blast.radius, blast.radius);
    jo_body_list found;
    jo_status status = jo_world_query_region(world, reach.min, reach.max, &found);
    for (size_t i = 0; !status && i < found.count; i++) {
        jo_body_def def;
        jo_world_get(world, found.items[i], &def);
        double x = def.position.x - blast.position.x, y = def.position.y - blast.position.y;
        double distance = sqrt(x * x + y * y);
        if (def.type != JO_DYNAMIC || distance >= blast.radius || distance == 0) continue;
        double gain = blast.speed * (1 - distance / blast.radius) / distance;
        def.velocity.x = (float)limit(def.velocity.x + gain * x, -JO_MAX_SPEED, JO_MAX_SPEED);
        def.velocity.y = (float)limit(def.velocity.y + gain * y, -JO_MAX_SPEED, JO_MAX_SPEED);
        status = jo_world_set_velocity(world, def.id, def.velocity, def.angular_velocity);
    }
    return status;
}

static jo_status drive(jo_world *world, const fixtures *f, key_press press) {
    jo_status status = JO_OK;
    for (size_t i = 0; !status && i < f->driven_count; i++) {
        jo_joint_state joint;
        if (!same_keys(f->driven[i].keys, press.keys) ||
            jo_world_joint(world, f->driven[i].joint, &joint) != JO_OK)
            continue;
        joint.def.motor_speed = press.throttle * f->driven[i].speed;
        status = jo_world_set_joint(world, joint.def.id, &joint.def);
    }
    return status;
}

static jo_status fire(jo_world *world, key_firing firing) {
    jo_status status = JO_OK;
    for (body_walk walk = {world}; !status && next_body(&walk);) {
        jo_body_def def;
        jo_thruster thrusters[JO_MAX_THRUSTERS];
        bool changed = false;
        jo_world_get(world, walk.body->id, &def);
        for (int i = 0; i < def.thruster_count; i++) {
            thrusters[i] = def.thrusters[i];
            if (thrusters[i].tag == firing.key && thrusters[i].off == firing.on)
                thrusters[i].off = !firing.on, changed = true;
        }
        def.thrusters = thrusters;
        if (changed) status = jo_world_set(world, def.id, &def);
    }
    return status;
}

static void clear(jo_world *world, fixtures *f) {
    for (body_walk walk = {world}; next_body(&walk);)
        if (walk.body->type != JO_STATIC) jo_world_remove(world, walk.body->id);
    f->emitter_count = 0;
}

static jo_status change_settings(jo_world *world, jo_settings wanted) {
    jo_settings settings = jo_world_settings(world);
    settings.gravity = wanted.gravity;
    settings.sleep = wanted.sleep;
    settings.substeps = wanted.substeps;
    settings.restitution_threshold = wanted.restitution_threshold;
    settings.periodic = wanted.periodic;
    settings.gravitational_constant = wanted.gravitational_constant;
    settings.pool_count = wanted.pool_count;
    memcpy(settings.pools, wanted.pools, sizeof settings.pools);
    return jo_world_configure(world, &settings);
}

/* Adds a pool, puts it in the place of another, or removes one. */
static bool change_pools(jo_world *world, const edit *change, fault *why) {
    jo_settings s = jo_world_settings(world);
    bool removes = change->kind == EDIT_REMOVE_POOL;
    uint32_t index = removes ? change->target : change->replaces - 1;
    if (!removes && !change->replaces) {
        if (s.pool_count == JO_MAX_POOLS)
            return fail(why, "a scene has at most %d pools", JO_MAX_POOLS);
        index = (uint32_t)s.pool_count++;
    }
    if (index >= (uint32_t)s.pool_count) return fail(why, "there is no pool at index %u", index);
    if (removes)
        memmove(s.pools + index, s.pools + index + 1,
                ((uint32_t)--s.pool_count - index) * sizeof *s.pools);
    else
        s.pools[index] = change->pool;
    return succeeded(world, jo_world_configure(world, &s), why);
}

static bool in_range(const char *name, double value, double low, double high, fault *why) {
    return (value >= low && value <= high) ||
           fail(why, "%s must be from %g to %g, not %g", name, low, high, value);
}

bool try_body(const jo_body_def *def, jo_body_state *state, fault *why) {
    jo_world *trial = jo_world_create(NULL);
    jo_body id;
    if (!trial) return fail_for_memory(why);
    bool valid = succeeded(trial, jo_world_add(trial, def, &id), why);
    if (valid && state) jo_world_state(trial, id, state);
    jo_world_destroy(trial);
    return valid;
}

static bool add_emitter(const jo_world *world, keeper *kept, fixtures *f, const emitter *source,
                        fault *why) {
    if (f->emitter_count == MAX_FIXTURES)
        return fail(why, "a scene has at most %d emitters", MAX_FIXTURES);
    if (!in_range("rate", source->rate, 0, 100 / jo_world_settings(world).time_step, why) ||
        !in_range("spread", source->spread, 0, JO_RANGE, why) ||
        !(try_body(&source->body, NULL, why) || fail_at(why, "body")))
        return false;
    f->emitters[f->emitter_count] = *source;
    keep_body(kept, &f->emitters[f->emitter_count++].body);
    return true;
}

static bool check_position(jo_point at, fault *why) {
    return in_range("position", at.x, -JO_RANGE, JO_RANGE, why) &&
           in_range("position", at.y, -JO_RANGE, JO_RANGE, why);
}

bool check_rectangle(jo_point position, jo_vec2 size, fault *why) {
    return in_range("size", size.x, JO_MIN_SIZE, JO_MAX_SIZE, why) &&
           in_range("size", size.y, JO_MIN_SIZE, JO_MAX_SIZE, why) && check_position(position, why);
}

static bool add_region(keeper *kept, fixtures *f, named_region added, fault *why) {
    if (f->region_count == MAX_FIXTURES)
        return fail(why, "a scene has at most %d regions", MAX_FIXTURES);
    added.name = keep_text(kept, added.name ? added.name : say("region %zu", f->region_count).text);
    if (!check_rectangle(added.place.position, added.place.size, why) ||
        !in_range("the number of slices", (double)added.place.across * added.place.up, 1,
                  JO_MAX_SLICES, why) ||
        !in_range("the length of the name, in bytes,", (double)strlen(added.name), 0, JO_MAX_NAME,
                  why))
        return false;
    f->regions[f->region_count++] = added;
    return true;
}

static bool add_label(keeper *kept, fixtures *f, scene_label added, fault *why) {
    if (f->label_count == MAX_LABELS) return fail(why, "a scene has at most %d labels", MAX_LABELS);
    if (!check_position(added.position, why) ||
        !in_range("the length of the text, in bytes,", (double)strlen(added.text), 0,
                  MAX_LABEL_BYTES, why))
        return false;
    if (!in_range("size", added.size, 0, 20, why)) return false;
    added.text = keep_text(kept, added.text);
    f->labels[f->label_count++] = added;
    return true;
}

/* A drag that the user has set stays as it is. */
static bool change_air(jo_world *world, fixtures *f, float air, fault *why) {
    if (!in_range("density", air, 0, 1e4, why)) return false;
    for (body_walk walk = {world}; next_body(&walk);) {
        jo_body_def def;
        jo_world_get(world, walk.body->id, &def);
        if (def.type != JO_DYNAMIC ||
            fabsf(def.quadratic_drag - drag_of_air(&def, f->air)) > 1e-3F * def.quadratic_drag)
            continue;
        def.quadratic_drag = drag_of_air(&def, air);
        if (!succeeded(world, jo_world_set(world, def.id, &def), why)) return false;
    }
    f->air = air;
    return true;
}

static jo_status add_body(jo_world *world, jo_body_def def, float air) {
    if (air > 0 && def.quadratic_drag == 0) def.quadratic_drag = drag_of_air(&def, air);
    return jo_world_add(world, &def, NULL);
}

static bool add_sink(fixtures *f, const sink *drain, fault *why) {
    if (f->sink_count == MAX_FIXTURES)
        return fail(why, "a scene has at most %d sinks", MAX_FIXTURES);
    if (!check_rectangle(drain->position, drain->size, why)) return false;
    f->sinks[f->sink_count++] = *drain;
    return true;
}

static bool remove_fixture(void *items, size_t *count, size_t size, size_t index, fault *why) {
    if (index >= *count) return fail(why, "there is nothing at index %zu to remove", index);
    memmove((char *)items + index * size, (char *)items + (index + 1) * size,
            (--*count - index) * size);
    return true;
}

static bool set_keys(fixtures *f, driven_motor motor, fault *why) {
    const driven_motor *old = keys_of(f, motor.joint);
    size_t index = old ? (size_t)(old - f->driven) : f->driven_count;
    if (!has_keys(motor.keys))
        return !old || remove_fixture(f->driven, &f->driven_count, sizeof motor, index, why);
    if (index == MAX_DRIVEN) return fail(why, "at most %d joints are driven", MAX_DRIVEN);
    f->driven[index] = motor;
    f->driven_count += !old;
    return true;
}

void keep_edit(keeper *kept, edit *change) {
    if (change->kind == EDIT_ADD_BODY || change->kind == EDIT_SET_BODY)
        keep_body(kept, &change->body);
    if (change->kind == EDIT_ADD_LABEL) change->label.text = keep_text(kept, change->label.text);
    if (change->kind == EDIT_ADD_REGION) change->region.name = keep_text(kept, change->region.name);
    if (change->kind == EDIT_ADD_EMITTER) keep_body(kept, &change->emitter.body);
    if (change->kind == EDIT_ADD_JOINT || change->kind == EDIT_SET_JOINT)
        keep_joint(kept, &change->joint);
}

static bool apply(jo_world *world, keeper *kept, fixtures *f, const edit *change, fault *why) {
    jo_status status = JO_OK;
    switch (change->kind) {
    case EDIT_ADD_BODY: status = add_body(world, change->body, f->air); break;
    case EDIT_SET_BODY: status = jo_world_set(world, change->body.id, &change->body); break;
    case EDIT_REMOVE_BODY: status = jo_world_remove(world, change->target); break;
    case EDIT_ADD_JOINT: status = jo_world_add_joint(world, &change->joint, NULL); break;
    case EDIT_SET_JOINT:
        status = jo_world_set_joint(world, change->joint.id, &change->joint);
        break;
    case EDIT_REMOVE_JOINT: status = jo_world_remove_joint(world, change->target); break;
    case EDIT_ADD_EMITTER: return add_emitter(world, kept, f, &change->emitter, why);
    case EDIT_REMOVE_EMITTER:
        return remove_fixture(f->emitters, &f->emitter_count, sizeof(emitter), change->target, why);
    case EDIT_ADD_SINK: return add_sink(f, &change->sink, why);
    case EDIT_REMOVE_SINK:
        return remove_fixture(f->sinks, &f->sink_count, sizeof(sink), change->target, why);
    case EDIT_ADD_REGION: return add_region(kept, f, change->region, why);
    case EDIT_REMOVE_REGION:
        return remove_fixture(f->regions, &f->region_count, sizeof(named_region), change->target,
                              why);
    case EDIT_ADD_LABEL: return add_label(kept, f, change->label, why);
    case EDIT_REMOVE_LABEL:
        return remove_fixture(f->labels, &f->label_count, sizeof(scene_label), change->target, why);
    case EDIT_AIR: return change_air(world, f, change->air, why);
    case EDIT_SETTINGS: status = change_settings(world, change->settings); break;
    case EDIT_GRAB: status = jo_world_grab(world, change->grab); break;
    case EDIT_EXPLODE: status = explode(world, change->explosion); break;
    case EDIT_DRIVE: status = drive(world, f, change->press); break;
    case EDIT_FIRE: status = fire(world, change->firing); break;
    case EDIT_SET_KEYS: return set_keys(f, change->driven, why);
    default: clear(world, f); break;
    }
    return succeeded(world, status, why);
}

bool apply_edit(jo_world *world, keeper *kept, fixtures *f, const edit *change, fault *why) {
    if (change->kind == EDIT_ADD_POOL || change->kind == EDIT_REMOVE_POOL)
        return change_pools(world, change, why);
    if (!change->replaces) return apply(world, kept, f, change, why);
    size_t *count = change->kind == EDIT_ADD_EMITTER  ? &f->emitter_count
                    : change->kind == EDIT_ADD_SINK   ? &f->sink_count
                    : change->kind == EDIT_ADD_REGION ? &f->region_count
                    : change->kind == EDIT_ADD_LABEL  ? &f->label_count
                                                      : NULL;
    if (!count || change->replaces > *count)
        return fail(why, "there is nothing at index %u to replace", change->replaces - 1);
    size_t whole = *count;
    *count = change->replaces - 1;
    bool done = apply(world, kept, f, change, why);
    *count = whole;
    return done;
}
