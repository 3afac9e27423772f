#include "overrides.h"

#include "base/arithmetic.h"
#include "base/suggestion.h"
#include "scene/format/schema.h"
#include "scene/survey.h"
#include "scene/timescale.h"

#include <glib.h>
#include <string.h>

static const char *const grain_keys[] = {
    "friction",           "restitution", "density",        "mass",
    "rolling_resistance", "linear_drag", "quadratic_drag", "angular_drag",
    "fixed_rotation",     "stiffness",   "cohesion"};

static phrase key_of(const char *given) { return say("%.*s", (int)strcspn(given, "="), given); }
static const char *value_of(const char *given) { return strchr(given, '=') + 1; }

const char *ask_for(parameter_set *set, const char *name) {
    if (set->asked_count < COUNT(set->asked)) set->asked[set->asked_count++] = name;
    for (size_t i = set->given->count; i-- > 0;)
        if (!strcmp(key_of(set->given->items[i]).text, name)) return value_of(set->given->items[i]);
    return NULL;
}

bool read_parameter(parameter_set *set, const char *name, double low, double high, double *value,
                    fault *why) {
    const char *given = ask_for(set, name);
    double number;
    if (!given) return true;
    if (!evaluate(given, &number, why)) return fail_at(why, "%s", name);
    if (!(number >= low && number <= high))
        return fail(why, "%s: expected a number from %g to %g, not \"%s\"", name, low, high, given);
    *value = number;
    return true;
}

static const field *field_named(const field *fields, const char *key) {
    while (fields->key && strcmp(fields->key, key) != 0) fields++;
    return fields->key ? fields : NULL;
}

/* A number or a sum, JSON, or else a word. */
static json_t *parse_value(const char *text) {
    double number;
    if (*text != '[' && strstr(text, ",-")) return json_string(text); /* "0,-1" is no sum. */
    if (evaluate(text, &number, &(fault){0})) return json_real(number);
    json_t *value = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    return value ? value : json_string(text);
}

static bool set_in_grain(const scene *s, const json_t *value, const field *f, jo_body_def *def,
                         fault *why) {
    if (!strcmp(f->key, "density")) def->mass = 0;
    return read_field(&(reading){s->kept}, value, f, def, why);
}

static bool set_in_grains(scene *s, const json_t *value, const field *f, fault *why) {
    edit change = {.kind = EDIT_SET_BODY, .body = jo_circle_def(1)};
    if (!set_in_grain(s, value, f, &change.body, why) || !try_body(&change.body, NULL, why))
        return false;
    for (body_walk walk = {s->world}; next_body(&walk);)
        if (is_grain(walk.body) && !jo_world_get(s->world, walk.body->id, &change.body) &&
            !(set_in_grain(s, value, f, &change.body, why) && scene_apply(s, &change, why)))
            return false;
    for (size_t i = 0; i < s->fixtures.emitter_count; i++)
        set_in_grain(s, value, f, &s->fixtures.emitters[i].body, why);
    return true;
}

/* Gravity may be a single number, which points down. */
static bool set_in_settings(scene *s, const json_t *value, const field *f, fault *why) {
    edit change = {.kind = EDIT_SETTINGS, .settings = jo_world_settings(s->world)};
    if (f->type == FIELD_OBJECT) change.settings.periodic = (jo_cell){{0, 0}, {0, 0}};
    if (f->type == FIELD_VEC2 && json_is_number(value))
        change.settings.gravity = (jo_vec2){0, 0 - to_float(json_number_value(value))};
    else if (!read_field(&(reading){s->kept}, value, f, &change.settings, why))
        return false;
    return scene_apply(s, &change, why);
}

static bool fail_for_key(const char *key, const parameter_set *set, fault *why) {
    suggestion s = {.typed = key};
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (size_t i = 0; i < set->asked_count; i++) g_ptr_array_add(known, (char *)set->asked[i]);
    for (const field *f = settings_fields; f->key; f++) g_ptr_array_add(known, (char *)f->key);
    g_ptr_array_add(known, "time_step"), g_ptr_array_add(known, "air"),
        g_ptr_array_add(known, "title");
    for (size_t i = 0; i < COUNT(grain_keys); i++)
        if (!g_ptr_array_find_with_equal_func(known, grain_keys[i], g_str_equal, NULL))
            g_ptr_array_add(known, (char *)grain_keys[i]);
    g_autoptr(GString) all = g_string_new("this scene has");
    for (guint i = 0; i < known->len; i++) {
        consider(&s, known->pdata[i]);
        g_string_append_printf(all, "%s %s", i ? "," : "", (const char *)known->pdata[i]);
    }
    return fail_unknown(why, "key", &s, all->str);
}

static bool set_key(scene *s, const char *key, const json_t *value, const parameter_set *set,
                    fault *why) {
    double time_step;
    edit air = {.kind = EDIT_AIR};
    if (!strcmp(key, "time_step"))
        return read_field(&(reading){s->kept}, value, &(field){"", FIELD_DOUBLE}, &time_step,
                          why) &&
               retime_scene(s, time_step, why);
    if (!strcmp(key, "air"))
        return read_field(&(reading){s->kept}, value, &(field){"", FIELD_FLOAT}, &air.air, why) &&
               scene_apply(s, &air, why);
    if (field_named(settings_fields, key))
        return set_in_settings(s, value, field_named(settings_fields, key), why);
    for (size_t i = 0; i < COUNT(grain_keys); i++)
        if (!strcmp(key, grain_keys[i]))
            return set_in_grains(s, value, field_named(body_fields, key), why);
    return fail_for_key(key, set, why);
}

bool apply_overrides(scene *s, const parameter_set *set, fault *why) {
    for (size_t i = 0; i < set->given->count; i++) {
        const char *given = set->given->items[i];
        phrase key = key_of(given);
        bool taken = !strcmp(key.text, "title");
        if (taken) set_title(s, value_of(given));
        for (size_t k = 0; k < set->asked_count; k++) taken |= !strcmp(set->asked[k], key.text);
        if (taken) continue;
        json_t *value = parse_value(value_of(given));
        bool done = set_key(s, key.text, value, set, why);
        json_decref(value);
        if (!done) return fail_at(why, "%s", given);
    }
    return true;
}
