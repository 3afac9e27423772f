#include "fields.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(misc-no-recursion): an emitter holds a body, a body parts, and a part no object.
/* With the fewest digits, of those tried, that read back as the same number. */
static void write_number(GString *out, double value, bool is_float) {
    char text[40];
    for (int digits = is_float ? 7 : 15;; digits += 2) {
        g_ascii_formatd(text, sizeof text, say("%%.%dg", digits).text, value);
        double back = g_ascii_strtod(text, NULL);
        if ((is_float ? (float)back : back) == value || digits > 16) break;
    }
    g_string_append(out, strcmp(text, "-0") ? text : "-0.0");
}

static void write_pair(GString *out, double x, double y, bool is_float) {
    g_string_append_c(out, '[');
    write_number(out, x, is_float);
    g_string_append(out, ", ");
    write_number(out, y, is_float);
    g_string_append_c(out, ']');
}

static void write_points(GString *out, const jo_vec2 *points, int count) {
    for (int i = 0; i < count; i++) {
        g_string_append(out, i ? ", " : "");
        write_pair(out, points[i].x, points[i].y, true);
    }
}

static const _Alignas(jo_body_def) char zeros[sizeof(jo_body_def)];

static void write_value(GString *out, const field *f, const void *from);

static void write_object(GString *out, const field *fields, const void *object, const void *usual) {
    g_string_append_c(out, '{');
    write_fields(out, fields, object, usual, ", ");
    g_string_append_c(out, '}');
}

static void write_list(GString *out, const field *f, const void *from) {
    const jo_body_def *def = from;
    const jo_joint_def *joint = from;
    point_run run = {NULL, 0};
    g_string_append_c(out, '[');
    if (f->type == FIELD_POINTS) memcpy(&run, from, offsetof(point_run, count) + sizeof run.count);
    if (f->type == FIELD_VERTICES)
        run = (point_run){jo_part_of(def, 0).points, jo_part_of(def, 0).point_count};
    write_points(out, run.items, run.count);
    for (int i = 0; f->type == FIELD_PARTS && i < def->part_count; i++) {
        g_string_append(out, i ? ", " : "");
        write_object(out, f->fields, &def->parts[i], zeros);
    }
    for (int i = 0; f->type == FIELD_THRUSTERS && i < def->thruster_count; i++) {
        g_string_append(out, i ? ", " : "");
        write_object(out, f->fields, &def->thrusters[i],
                     &(jo_thruster){.off = def->thrusters[i].tag != NO_KEY});
    }
    for (int i = 0; f->type == FIELD_POOLS && i < ((const jo_settings *)from)->pool_count; i++) {
        g_string_append(out, i ? ", " : "");
        write_object(out, f->fields, &((const jo_settings *)from)->pools[i], zeros);
    }
    jo_holes holes = f->type == FIELD_HOLES ? *(const jo_holes *)from : (jo_holes){0};
    for (int i = 0; i < holes.count; holes.points += holes.sizes[i++]) {
        g_string_append(out, i ? ", [" : "[");
        write_points(out, holes.points, holes.sizes[i]);
        g_string_append_c(out, ']');
    }
    for (int i = 0; f->type == FIELD_PULLEYS && i < joint->pulley_count; i++) {
        g_string_append(out, i ? ", " : "");
        write_pair(out, joint->pulleys[i].x, joint->pulleys[i].y, false);
    }
    for (int layer = 0, count = 0; f->type == FIELD_MASK && layer < 32; layer++)
        if (*(const uint32_t *)from >> layer & 1)
            g_string_append_printf(out, "%s%d", count++ ? ", " : "", layer);
    for (int bit = 0, count = 0; f->type == FIELD_FLAGS && f->words[bit]; bit++)
        if (*(const uint32_t *)from >> bit & 1)
            g_string_append_printf(out, "%s\"%s\"", count++ ? ", " : "", f->words[bit]);
    for (uint32_t i = 0; f->type == FIELD_WATCHED && i < ((const watch_list *)from)->count; i++)
        g_string_append_printf(out, "%s%u", i ? ", " : "", ((const watch_list *)from)->items[i]);
    g_string_append_c(out, ']');
}

static void write_keys(GString *out, key_pair keys) {
    for (int i = 0; i < USUAL_PAIRS; i++) {
        if (!same_keys(keys, usual_pairs[i])) continue;
        write_json_string(out, key_pair_words[i]);
        return;
    }
    for (int i = 0; i < 2; i++)
        write_json_string(g_string_append(out, i ? ", " : "["),
                          name_of_key(i ? keys.forward : keys.back).text);
    g_string_append_c(out, ']');
}

static void write_change(GString *out, const field *fields, const body_change *change) {
    const char *before = "{";
    for (const field *f = fields; f->key; f++) {
        if (!(change->keys >> (f - fields) & 1)) continue;
        g_string_append_printf(out, "%s\"%s\": ", before, f->key);
        write_value(out, f, (const char *)change->values + f->offset);
        before = ", ";
    }
    g_string_append_c(out, '}');
}

static void write_color(GString *out, uint32_t tag) {
    g_string_append_printf(out, "\"#%06x", tag & 0xFFFFFF);
    if (opacity_of(tag) < 255) g_string_append_printf(out, "%02x", opacity_of(tag));
    g_string_append_c(out, '"');
}

static void write_value(GString *out, const field *f, const void *from) {
    const jo_vec2 *vector = from;
    const jo_point *point = from;
    switch (f->type) {
    case FIELD_FLOAT: write_number(out, *(const float *)from, true); break;
    case FIELD_VEC2: write_pair(out, vector->x, vector->y, true); break;
    case FIELD_POINT: write_pair(out, point->x, point->y, false); break;
    case FIELD_BOOL: g_string_append(out, *(const bool *)from ? "true" : "false"); break;
    case FIELD_STEPS: g_string_append_printf(out, "%lld", (long long)*(const int64_t *)from); break;
    case FIELD_SIGNED: g_string_append_printf(out, "%d", *(const int32_t *)from); break;
    case FIELD_WORD: g_string_append_printf(out, "\"%s\"", f->words[*(const int *)from]); break;
    case FIELD_COLOR: write_color(out, *(const uint32_t *)from); break;
    case FIELD_OFF: g_string_append(out, *(const bool *)from ? "false" : "true"); break;
    case FIELD_KEY: write_json_string(out, name_of_key(*(const key_code *)from).text); break;
    case FIELD_KEY_PAIR: write_keys(out, *(const key_pair *)from); break;
    case FIELD_CHANGE: write_change(out, f->fields, from); break;
    case FIELD_DOUBLE: write_number(out, *(const double *)from, false); break;
    case FIELD_TEXT: write_json_string(out, *(const char *const *)from); break;
    case FIELD_SPAN:
        write_pair(out, *(const double *)from,
                   *(const double *)((const char *)from + offsetof(jo_cell, max)), false);
        break;
    case FIELD_COUNTS:
        g_string_append_printf(out, "[%d, %d]", *(const int *)from, ((const int *)from)[1]);
        break;
    case FIELD_FLAGS:
    case FIELD_WATCHED:
    case FIELD_MASK:
    case FIELD_HOLES:
    case FIELD_THRUSTERS:
    case FIELD_POOLS:
    case FIELD_POINTS:
    case FIELD_VERTICES:
    case FIELD_PARTS:
    case FIELD_PULLEYS: write_list(out, f, from); break;
    case FIELD_OBJECT: write_object(out, f->fields, from, zeros); break;
    case FIELD_BODY: write_object(out, f->fields, from, (jo_body_def[]){jo_circle_def(0)}); break;
    default: g_string_append_printf(out, "%u", *(const uint32_t *)from); break;
    }
}

size_t size_of_field(const field *f) {
    static const size_t sizes[FIELD_BODY + 1] = {
        [FIELD_FLOAT] = sizeof(float),       [FIELD_VEC2] = sizeof(jo_vec2),
        [FIELD_POINT] = sizeof(jo_point),    [FIELD_BOOL] = sizeof(bool),
        [FIELD_ID] = sizeof(uint32_t),       [FIELD_INT] = sizeof(int),
        [FIELD_STEPS] = sizeof(int64_t),     [FIELD_WORD] = sizeof(int),
        [FIELD_SIGNED] = sizeof(int32_t),    [FIELD_COLOR] = sizeof(uint32_t),
        [FIELD_DOUBLE] = sizeof(double),     [FIELD_TEXT] = sizeof(char *),
        [FIELD_LAYERS] = sizeof(uint32_t),   [FIELD_COUNTS] = 2 * sizeof(int),
        [FIELD_FLAGS] = sizeof(uint32_t),    [FIELD_KEY] = sizeof(key_code),
        [FIELD_KEY_PAIR] = sizeof(key_pair), [FIELD_OFF] = sizeof(bool)};
    size_t size = sizes[f->type];
    for (const field *inner = f->fields; f->type == FIELD_OBJECT && inner->key; inner++)
        size = MAX(size, inner->offset + size_of_field(inner));
    return size;
}

static bool is_usual(const field *f, const char *from, const char *usual) {
    if (f->type == FIELD_HOLES) return !((const jo_holes *)from)->count;
    if (f->type == FIELD_THRUSTERS) return !((const jo_body_def *)from)->thruster_count;
    if (f->type == FIELD_POOLS) return !((const jo_settings *)from)->pool_count;
    if (f->type == FIELD_CHANGE) return !((const body_change *)from)->keys;
    if (f->type == FIELD_SPAN)
        return *(const double *)from == *(const double *)(from + offsetof(jo_cell, max));
    if (f->type == FIELD_WATCHED) return !((const watch_list *)from)->count;
    if (f->type == FIELD_PULLEYS) return !((const jo_joint_def *)from)->pulley_count;
    for (const field *inner = f->fields; f->type == FIELD_OBJECT && inner->key; inner++)
        if (!is_usual(inner, from + inner->offset, usual + inner->offset)) return false;
    return f->type == FIELD_OBJECT || !memcmp(from, usual, size_of_field(f));
}

/* A body that is intangible has [] for its layers, or if it has its own, for those it collides
 * with. */
static bool write_layers(GString *out, const field *f, const jo_body_def *def, const char *before) {
    bool own = f->offset == offsetof(jo_body_def, layers),
         empty = def->intangible && own == (def->layers <= 1);
    uint32_t mask = own ? def->layers : def->collides_with;
    if (!empty && mask <= own) return false;
    g_string_append_printf(out, "%s\"%s\": ", before, f->key);
    write_list(out, &(field){"", FIELD_MASK}, empty ? &(uint32_t){0} : &mask);
    return true;
}

void write_fields(GString *out, const field *fields, const void *object, const void *usual,
                  const char *between) {
    const char *before = "";
    for (const field *f = fields; f->key; f++) {
        const char *from = (const char *)object + f->offset;
        if (f->flags & READ_ONLY || !applies(fields, f, object)) continue;
        if (f->type == FIELD_LAYERS) {
            if (write_layers(out, f, object, before)) before = between;
            continue;
        }
        if (f->own ? !(((const jo_part *)object)->own & f->own)
                   : !f->flags && is_usual(f, from, (const char *)usual + f->offset))
            continue;
        g_string_append_printf(out, "%s\"%s\": ", before, f->key);
        write_value(out, f, from);
        before = between;
    }
}
// NOLINTEND(misc-no-recursion)

void write_json_string(GString *out, const char *text) {
    json_t *string = json_string(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append(out, quoted ? quoted : "\"\"");
    free(quoted);
    json_decref(string);
}
