#include "driving.h"
#include "scene/survey.h"

static bool has_key(const key_code *keys, size_t count, key_code key) {
    while (count && keys[count - 1] != key) count--;
    return count;
}

static void add_key(key_code *keys, size_t *count, size_t room, key_code key) {
    if (key != NO_KEY && *count < room && !has_key(keys, *count, key)) keys[(*count)++] = key;
}

static void add_thruster_keys(const app *a, key_code *keys, size_t *count, size_t room) {
    if (!jo_world_profile(world_of(a)).thrusters) return;
    for (body_walk walk = {world_of(a)}; next_body(&walk);) {
        jo_body_def def;
        jo_world_get(world_of(a), walk.body->id, &def);
        for (int i = 0; i < def.thruster_count; i++)
            add_key(keys, count, room, def.thrusters[i].tag);
    }
}

size_t list_scene_keys(const app *a, key_code *keys, size_t room) {
    const fixtures *f = &a->sim->scene.fixtures;
    size_t count = 0;
    for (size_t i = 0; i < f->driven_count; i++) {
        add_key(keys, &count, room, f->driven[i].keys.back);
        add_key(keys, &count, room, f->driven[i].keys.forward);
    }
    add_thruster_keys(a, keys, &count, room);
    return count;
}

bool is_key_held(const app *a, key_code key) { return has_key(a->held, a->held_count, key); }

/* Of two keys that are held, the later wins. */
static void drive(app *a, key_pair keys) {
    float throttle = 0;
    for (size_t i = 0; i < a->held_count; i++)
        throttle = a->held[i] == keys.forward ? 1 : a->held[i] == keys.back ? -1 : throttle;
    make_edit(&a->playback, (edit){.kind = EDIT_DRIVE, .press = {throttle, keys}});
}

bool hold_key(app *a, key_code key, bool down) {
    const fixtures *f = &a->sim->scene.fixtures;
    key_code used[2 * MAX_DRIVEN + MOST_HELD];
    if (down == is_key_held(a, key)) return down;
    if (down &&
        (a->held_count == MOST_HELD || !has_key(used, list_scene_keys(a, used, COUNT(used)), key)))
        return false;
    a->history.gesture += !a->held_count && !a->tools.down && !a->ramp.on;
    size_t kept = 0, count = 0;
    for (size_t i = 0; i < a->held_count; i++)
        if (a->held[i] != key) a->held[kept++] = a->held[i];
    if (down) a->held[kept++] = key;
    a->held_count = kept;
    for (size_t i = 0; i < f->driven_count; i++) {
        key_pair keys = f->driven[i].keys;
        size_t first = 0;
        while (!same_keys(f->driven[first].keys, keys)) first++;
        if (first == i && (keys.back == key || keys.forward == key)) drive(a, keys);
    }
    add_thruster_keys(a, used, &count, COUNT(used));
    if (has_key(used, count, key))
        make_edit(&a->playback, (edit){EDIT_FIRE, .firing = {key, down}});
    return true;
}

void stop_driving(app *a) {
    while (a->held_count) hold_key(a, a->held[0], false);
}
