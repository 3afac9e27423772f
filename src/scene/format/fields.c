#include "fields.h"

#include "base/phrase.h"
#include "scene/shapes.h"

#include "base/keep.h"
#include "base/numbers.h"
#include "base/suggestion.h"
#include "scene/fills.h"
#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool expected(const char *what, const json_t *value, fault *why) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    fail(why, "expected %s, not %.60s", what, text ? text : "that");
    free(text);
    return false;
}

static bool is_number(const json_t *value) {
    return json_is_number(value) || json_is_string(value);
}

static bool read_number(const reading *r, const json_t *value, double *number, fault *why) {
    const char *text = json_string_value(value);
    *number = json_number_value(value);
    if (json_is_number(value) ||
        (text && evaluate_with(text, r->parameters, r->parameter_count, number, why)))
        return true;
    for (const char *at = text; at && *at && r->parameter_count; at += MAX(length_of_name(at), 1)) {
        phrase name = say("%.*s", (int)length_of_name(at), at);
        suggestion s = {.typed = name.text};
        if (!*name.text || (at > text && g_ascii_isdigit(at[-1])) ||
            evaluate_with(name.text, r->parameters, r->parameter_count, number, &(fault){0}) ||
            evaluate(say("%s 1", name.text).text, number, &(fault){0}))
            continue;
        for (size_t i = 0; i < r->parameter_count; i++) consider(&s, r->parameters[i].name);
        return fail_unknown(why, "parameter", &s,
                            "a sum has the scene's \"parameters\", pi, sqrt, sin, cos and tan");
    }
    return !text && expected("a number", value, why);
}

static bool read_pair(const reading *r, const json_t *value, jo_point *point, fault *why) {
    const json_t *x = json_array_get(value, 0), *y = json_array_get(value, 1);
    if (json_array_size(value) != 2 || !is_number(x) || !is_number(y))
        return expected("two numbers, as [x, y]", value, why);
    return read_number(r, x, &point->x, why) && read_number(r, y, &point->y, why);
}

static bool read_vec2(const reading *r, const json_t *value, jo_vec2 *vector, fault *why) {
    jo_point point = {0, 0};
    if (!read_pair(r, value, &point, why)) return false;
    *vector = (jo_vec2){to_float(point.x), to_float(point.y)};
    return true;
}

static bool check_list(const json_t *value, const char *of, size_t most, fault *why) {
    if (!json_is_array(value)) return expected(say("a list of %s", of).text, value, why);
    return json_array_size(value) <= most ||
           fail(why, "the limit is %zu, not %zu", most, json_array_size(value));
}

/* The first may be repeated at the end. */
static bool read_points(const reading *r, const json_t *value, jo_vec2 *points, int *count,
                        fault *why) {
    *count = (int)json_array_size(value);
    bool repeats = *count > 1 &&
                   json_equal(json_array_get(value, 0), json_array_get(value, (size_t)*count - 1));
    if (!check_list(value, "[x, y]", JO_MAX_POINTS + repeats, why)) return false;
    for (int i = 0; i < *count; i++)
        if (!read_vec2(r, json_array_get(value, (size_t)i), &points[i], why))
            return fail_at(why, "point %d", i);
    return true;
}

static bool read_run(const reading *r, const json_t *value, char *to, fault *why) {
    jo_vec2 points[JO_MAX_POINTS + 1];
    point_run run;
    if (!read_points(r, value, points, &run.count, why)) return false;
    run.items = keep_points(r->kept, points, (size_t)run.count);
    memcpy(to, &run, offsetof(point_run, count) + sizeof run.count);
    return true;
}

static bool read_vertices(const reading *r, const json_t *value, jo_body_def *def, fault *why) {
    if (json_array_size(value) > JO_MAX_VERTICES)
        return read_run(r, value, (char *)&def->points, why);
    return read_points(r, value, def->vertices, &def->vertex_count, why);
}

static bool read_pulleys(const reading *r, const json_t *value, jo_joint_def *def, fault *why) {
    jo_point pulleys[JO_MAX_PULLEYS];
    if (!check_list(value, "[x, y]", JO_MAX_PULLEYS, why)) return false;
    def->pulley_count = (int)json_array_size(value);
    for (int i = 0; i < def->pulley_count; i++)
        if (!read_pair(r, json_array_get(value, (size_t)i), &pulleys[i], why)) return false;
    def->pulleys = pulleys;
    keep_joint(r->kept, def);
    return true;
}

static bool read_mask(const reading *r, const json_t *value, uint32_t *layers, fault *why) {
    *layers = 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        double layer = -1;
        if (is_number(item) && !read_number(r, item, &layer, why)) return false;
        if (layer < 0 || layer > 31 || layer != floor(layer))
            return expected("a whole number from 0 to 31", item, why);
        *layers |= 1U << (int)layer;
    }
    return json_is_array(value) || expected("a list of layers, as [0, 2]", value, why);
}

static bool read_holes(const reading *r, const json_t *value, jo_holes *holes, fault *why) {
    if (!check_list(value, "outlines", JO_MAX_HOLES, why)) return false;
    jo_vec2 points[2 * JO_MAX_POINTS + 1];
    int sizes[JO_MAX_HOLES], used = 0, count = (int)json_array_size(value);
    for (int i = 0; i < count; used += sizes[i++]) {
        if (!read_points(r, json_array_get(value, (size_t)i), points + used, &sizes[i], why))
            return fail_at(why, "hole %d", i);
        if (used + sizes[i] > JO_MAX_POINTS)
            return fail(why, "the limit is %d points in all", JO_MAX_POINTS);
    }
    *holes = keep_holes(r->kept, (jo_holes){points, sizes, count});
    return true;
}

static bool read_key(const json_t *value, key_code *key, fault *why) {
    return parse_key(json_string_value(value), key) ||
           expected("one character, or left, right, up, down or space, in quotes", value, why);
}

static bool read_key_pair(const json_t *value, key_pair *keys, fault *why) {
    int index = 0;
    if (json_array_size(value) == 2)
        return read_key(json_array_get(value, 0), &keys->back, why) &&
               read_key(json_array_get(value, 1), &keys->forward, why);
    if (!json_is_string(value))
        return expected("two keys, as [\"a\", \"d\"], or a word in quotes", value, why);
    if (!choose_word(key_pair_words, json_string_value(value), "value", &index, why)) return false;
    *keys = usual_pairs[index];
    return true;
}

static bool read_whole(const reading *r, const json_t *value, field_type type, void *to,
                       fault *why) {
    double most = type == FIELD_ID ? JO_NONE - 1 : type == FIELD_STEPS ? 1e15 : 1e9;
    double least = type == FIELD_SIGNED ? -most : 0;
    double number = NAN;
    if (is_number(value) && !read_number(r, value, &number, why)) return false;
    if (number < least || number > most || number != floor(number)) {
        char what[64];
        snprintf(what, sizeof what, "a whole number from %.0f to %.0f", least, most);
        return json_is_string(value)
                   ? fail(why, "expected %s, but the sum comes to %g", what, number)
                   : expected(what, value, why);
    }
    if (type == FIELD_STEPS)
        *(int64_t *)to = (int64_t)number;
    else
        *(uint32_t *)to = (uint32_t)(int64_t)number;
    return true;
}

static bool read_span(const reading *r, const json_t *value, char *to, fault *why) {
    jo_point ends = {0, 0};
    if (!read_pair(r, value, &ends, why) || !(ends.x < ends.y))
        return expected("[least, greatest]", value, why);
    memcpy(to, &ends.x, sizeof ends.x);
    memcpy(to + offsetof(jo_cell, max), &ends.y, sizeof ends.y);
    return true;
}

static bool read_counts(const reading *r, const json_t *value, int *counts, fault *why) {
    if (json_array_size(value) != 2)
        return expected("two whole numbers, as [across, up]", value, why);
    return read_whole(r, json_array_get(value, 0), FIELD_INT, counts, why) &&
           read_whole(r, json_array_get(value, 1), FIELD_INT, counts + 1, why);
}

static bool read_flags(const json_t *value, const char *const *words, uint32_t *flags, fault *why) {
    *flags = 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *word = json_string_value(json_array_get(value, i));
        int bit = 0;
        if (!choose_word(words, word ? word : "", "value", &bit, why)) return false;
        *flags |= 1U << bit;
    }
    return check_list(value, "words", SIZE_MAX, why);
}

static bool read_watched(const reading *r, const json_t *value, watch_list *list, fault *why) {
    if (!check_list(value, "ids", MOST_WATCHED, why)) return false;
    for (list->count = 0; list->count < json_array_size(value); list->count++)
        if (!read_whole(r, json_array_get(value, list->count), FIELD_ID, &list->items[list->count],
                        why))
            return false;
    return true;
}

bool parse_color(const char *text, uint32_t *tag) {
    size_t digits = text && text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1]) return false;
    uint32_t rgba = (uint32_t)strtoul(text + 1, NULL, 16);
    *tag = digits == 6 ? OWN_COLOR | rgba : with_opacity(rgba >> 8, rgba & 0xFF);
    return true;
}

// NOLINTBEGIN(misc-no-recursion): an emitter holds a body, a body parts, and a part no object.
static bool read_parts(const reading *r, const json_t *value, const field *fields, jo_body_def *def,
                       fault *why) {
    if (!check_list(value, "shapes", JO_MAX_PARTS, why)) return false;
    size_t count = json_array_size(value);
    jo_part *parts = g_new0(jo_part, count);
    size_t read = 0;
    while (read < count && read_fields(r, json_array_get(value, read), fields, &parts[read], why))
        read++;
    def->parts = keep_parts(r->kept, parts, read);
    def->part_count = (int)read;
    g_free(parts);
    return read == count || fail_at(why, "part %zu", read);
}

static bool read_kinds(const reading *r, const json_t *value, const field *fields,
                       body_kinds *kinds, fault *why) {
    jo_body_def defs[MAX_FILL_KINDS];
    if (!check_list(value, "bodies", MAX_FILL_KINDS, why)) return false;
    for (kinds->count = 0; kinds->count < json_array_size(value); kinds->count++) {
        defs[kinds->count] = jo_circle_def(0);
        if (!read_fields(r, json_array_get(value, kinds->count), fields, &defs[kinds->count], why))
            return fail_at(why, "body %zu", kinds->count);
    }
    kinds->items = keep_bytes(r->kept, defs, kinds->count * sizeof *defs);
    return true;
}

/* One that has a key is off until that is pressed. */
static bool read_thrusters(const reading *r, const json_t *value, const field *fields,
                           jo_body_def *def, fault *why) {
    jo_thruster thrusters[JO_MAX_THRUSTERS];
    if (!check_list(value, "thrusters", JO_MAX_THRUSTERS, why)) return false;
    size_t count = json_array_size(value);
    memset(thrusters, 0, sizeof thrusters);
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_array_get(value, i);
        if (!read_fields(r, item, fields, &thrusters[i], why))
            return fail_at(why, "thruster %zu", i);
        if (!json_is_boolean(json_object_get(item, "on")))
            thrusters[i].off = thrusters[i].tag != NO_KEY;
    }
    def->thrusters = keep_bytes(r->kept, thrusters, count * sizeof *thrusters);
    def->thruster_count = (int)count;
    return true;
}

static bool read_pools(const reading *r, const json_t *value, const field *fields,
                       jo_settings *settings, fault *why) {
    if (!check_list(value, "pools", JO_MAX_POOLS, why)) return false;
    settings->pool_count = (int)json_array_size(value);
    for (int i = 0; i < settings->pool_count; i++) {
        settings->pools[i] = (jo_pool){0};
        if (!read_fields(r, json_array_get(value, (size_t)i), fields, &settings->pools[i], why))
            return fail_at(why, "pool %d", i);
    }
    return true;
}

static bool check_keys(json_t *json, const field *fields, fault *why);

static bool read_change(const reading *r, const json_t *value, const field *fields,
                        body_change *change, fault *why) {
    jo_body_def def = jo_circle_def(0);
    if (!json_is_object(value)) return expected("an object in { }", value, why);
    if (!check_keys((json_t *)value, fields, why)) return false;
    for (const field *f = fields; f->key; f++) {
        const json_t *given = json_object_get(value, f->key);
        if (!given) continue;
        if (f->flags & REQUIRED || f->only_for || f->type == FIELD_LAYERS ||
            f->offset == offsetof(jo_body_def, id) || !size_of_field(f))
            return fail(why, "a stage can't change \"%s\"", f->key);
        if (!read_field(r, given, f, &def, why)) return fail_at(why, "\"%s\"", f->key);
        change->keys |= (uint64_t)1 << (f - fields);
    }
    change->values = keep_bytes(r->kept, &def, sizeof def);
    return true;
}

bool read_field(const reading *r, const json_t *value, const field *f, void *object, fault *why) {
    void *to = (char *)object + f->offset;
    double number;
    if (f->own) ((jo_part *)object)->own |= f->own;
    switch (f->type) {
    case FIELD_FLOAT:
        if (!read_number(r, value, &number, why)) return false;
        *(float *)to = to_float(number);
        return true;
    case FIELD_VEC2: return read_vec2(r, value, to, why);
    case FIELD_POINT: return read_pair(r, value, to, why);
    case FIELD_OFF:
    case FIELD_BOOL:
        *(bool *)to = json_is_true(value) == (f->type == FIELD_BOOL);
        return json_is_boolean(value) || expected("true or false", value, why);
    case FIELD_WORD:
        if (!json_is_string(value)) return expected("a word in quotes", value, why);
        return choose_word(f->words, json_string_value(value), "value", to, why);
    case FIELD_COLOR:
        return parse_color(json_string_value(value), to) ||
               expected("\"#rrggbb\" or \"#rrggbbaa\"", value, why);
    case FIELD_VERTICES: return read_vertices(r, value, to, why);
    case FIELD_DOUBLE: return read_number(r, value, to, why);
    case FIELD_TEXT:
        *(const char **)to = keep_text(r->kept, json_string_value(value));
        return json_is_string(value) || expected("text in quotes", value, why);
    case FIELD_MASK: return read_mask(r, value, to, why);
    case FIELD_LAYERS:
        ((jo_body_def *)object)->intangible |= !json_array_size(value);
        return read_mask(r, value, to, why);
    case FIELD_KEY: return read_key(value, to, why);
    case FIELD_KEY_PAIR: return read_key_pair(value, to, why);
    case FIELD_HOLES: return read_holes(r, value, to, why);
    case FIELD_THRUSTERS: return read_thrusters(r, value, f->fields, to, why);
    case FIELD_POOLS: return read_pools(r, value, f->fields, to, why);
    case FIELD_CHANGE: return read_change(r, value, f->fields, to, why);
    case FIELD_POINTS: return read_run(r, value, to, why);
    case FIELD_PARTS: return read_parts(r, value, f->fields, to, why);
    case FIELD_PULLEYS: return read_pulleys(r, value, to, why);
    case FIELD_SPAN: return read_span(r, value, to, why);
    case FIELD_COUNTS: return read_counts(r, value, to, why);
    case FIELD_FLAGS: return read_flags(value, f->words, to, why);
    case FIELD_WATCHED: return read_watched(r, value, to, why);
    case FIELD_KINDS: return read_kinds(r, value, f->fields, to, why);
    case FIELD_OBJECT:
    case FIELD_BODY: return read_fields(r, (json_t *)value, f->fields, to, why);
    default: return read_whole(r, value, f->type, to, why);
    }
}

static bool check_keys(json_t *json, const field *fields, fault *why) {
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        suggestion s = {.typed = json_object_iter_key(at)};
        const field *f = fields;
        while (f->key && strcmp(f->key, s.typed) != 0) f++;
        if (f->key) continue;
        char keys[900] = "the keys here are";
        for (f = fields; f->key; f++) {
            consider(&s, f->key);
            snprintf(keys + strlen(keys), sizeof keys - strlen(keys), "%s %s",
                     f > fields ? "," : "", f->key);
        }
        return fail_unknown(why, "key", &s, keys);
    }
    return true;
}

/* A key may have a row for each kind of object that has it. */
static bool is_known_for(const field *fields, const char *key, const void *object) {
    for (const field *f = fields; f->key; f++)
        if (!strcmp(f->key, key) && applies(fields, f, object)) return true;
    return false;
}

bool read_fields(const reading *r, json_t *json, const field *fields, void *object, fault *why) {
    if (!json_is_object(json)) return expected("an object in { }", json, why);
    if (!check_keys(json, fields, why)) return false;
    for (const field *f = fields; f->key; f++) {
        const json_t *value = json_object_get(json, f->key);
        if (json_is_null(value) && !(f->flags & REQUIRED)) continue;
        if (!applies(fields, f, object)) {
            if (!value || is_known_for(fields, f->key, object)) continue;
            return fail(why, "a %s has no \"%s\"",
                        json_string_value(json_object_get(json, fields->key)), f->key);
        }
        if (!value && f->flags & REQUIRED) return fail(why, "\"%s\" is missing", f->key);
        if (value && !read_field(r, value, f, object, why)) return fail_at(why, "\"%s\"", f->key);
    }
    return true;
}

// NOLINTEND(misc-no-recursion)
