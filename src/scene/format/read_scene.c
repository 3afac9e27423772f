#include "read_scene.h"

#include "base/numbers.h"
#include "base/suggestion.h"
#include "join_history.h"
#include "json_scan.h"
#include "scene/fills.h"
#include "scene/overrides.h"
#include "scene/stages.h"
#include "schema.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_KEYS = 64 };

typedef struct {
    char key[64];
    scanner value;
} section;

typedef struct {
    uint32_t id, index;
    size_t line;
} origin;

typedef struct {
    origin from;
    jo_body_def def;
} pending_body;

typedef struct {
    origin from;
    jo_joint_def def;
    bool has_span, has_length;
} pending_joint;

typedef struct {
    scene *scene;
    uint64_t seed;
    reading values;
    named_number parameters[MOST_PARAMETERS];
    section sections[MAX_KEYS];
    size_t section_count;
    LIST(pending_body) bodies;
    LIST(pending_joint) joints;
} scene_reader;

static const section *find_section(const scene_reader *r, const char *key) {
    for (size_t i = 0; i < r->section_count; i++)
        if (!strcmp(r->sections[i].key, key)) return &r->sections[i];
    return NULL;
}

static bool find_one_section(scene_reader *r, scanner *s, fault *why) {
    if (scan_peek(s) != '"') return scan_expect(s, '"', "a key in double quotes", why);
    json_t *key = scan_value(s, why);
    if (!key) return false;
    section found;
    snprintf(found.key, sizeof found.key, "%s", json_string_value(key));
    json_decref(key);
    if (find_section(r, found.key))
        return fail(why, "line %zu: \"%s\" is given twice", s->line, found.key);
    if (!scan_expect(s, ':', "a colon", why)) return false;
    scan_peek(s);
    found.value = *s;
    if (r->section_count < MAX_KEYS) r->sections[r->section_count++] = found;
    return scan_skip(s, why);
}

static bool find_sections(scene_reader *r, scanner *s, fault *why) {
    if (!scan_expect(s, '{', "a scene, which starts with {", why)) return false;
    for (bool first = true, more;; first = false) {
        if (!scan_next(s, '}', first, &more, why)) return false;
        if (!more) return true;
        if (!find_one_section(r, s, why)) return false;
    }
}

static bool read_section(const scene_reader *r, const field *f, void *object, fault *why) {
    const section *found = find_section(r, f->key);
    if (!found) return true;
    json_t *value = scan_value(&(scanner){found->value.at, found->value.line}, why);
    if (!value) return false;
    bool done = read_field(&r->values, value, f, object, why);
    json_decref(value);
    return done || fail_at(why, "line %zu: \"%s\"", found->value.line, f->key);
}

static bool check_scene_keys(const scene_reader *r, fault *why) {
    static const char *const others[] = {
        "jostle", "title", "bodies", "joints", "emitters", "sinks",    "driven",     "regions",
        "labels", "fills", "edits",  "resume", "history",  "measured", "parameters", "stages"};
    for (size_t i = 0; i < r->section_count; i++) {
        suggestion s = {.typed = r->sections[i].key};
        for (size_t k = 0; k < COUNT(others); k++) consider(&s, others[k]);
        for (const field *f = settings_fields; f->key; f++) consider(&s, f->key);
        for (const field *f = scene_fields; f->key; f++) consider(&s, f->key);
        if (s.nearest && !strcmp(s.nearest, s.typed)) continue;
        fail_unknown(why, "key", &s,
                     "a scene has \"jostle\", \"gravity\", \"bodies\", \"joints\" and a few more");
        return fail_at(why, "line %zu", r->sections[i].value.line);
    }
    return true;
}

static bool check_format(const scene_reader *r, fault *why) {
    int format = -1;
    if (!read_section(r, &(field){"jostle", FIELD_INT}, &format, why)) return false;
    if (format > SCENE_FORMAT)
        return fail(why, "it is in format %d, from a newer Jostle; this one reads up to format %d",
                    format, SCENE_FORMAT);
    return check_scene_keys(r, why) &&
           (format > 0 || fail(why, "expected \"jostle\": %d, the format's version", SCENE_FORMAT));
}

typedef bool item_reader(scene_reader *r, json_t *json, origin from, fault *why);

static bool read_list(scene_reader *r, const char *key, const char *noun, item_reader *read,
                      fault *why) {
    const section *found = find_section(r, key);
    if (!found) return true;
    scanner s = found->value;
    if (*s.at != '[') return fail(why, "line %zu: \"%s\": expected a list in [ ]", s.line, key);
    s.at++;
    for (uint32_t index = 0;; index++) {
        bool more;
        if (!scan_next(&s, ']', index == 0, &more, why)) return false;
        if (!more) return true;
        scan_peek(&s);
        origin from = {index, index, s.line};
        json_t *json = scan_value(&s, why);
        if (!json) return false;
        bool done = read(r, json, from, why);
        json_decref(json);
        if (!done) return fail_at(why, "line %zu: %s %u", from.line, noun, index);
    }
}

static bool read_body(scene_reader *r, json_t *json, origin from, fault *why) {
    jo_body_def def = jo_circle_def(0);
    if (from.index >= JO_MAX_BODIES)
        return fail(why, "a scene holds at most %d bodies", JO_MAX_BODIES);
    if (!read_fields(&r->values, json, body_fields, &def, why)) return false;
    from.id = def.id;
    return LIST_ADD(r->bodies, (pending_body){from, def}) || fail_for_memory(why);
}

/* What a joint leaves out is taken from how its bodies lie. */
static bool complete_joint(jo_world *world, const json_t *json, joint_entry *entry, fault *why) {
    jo_joint_def *def = &entry->def;
    bool pinned = def->type == JO_HINGE || def->type == JO_WELD || def->type == JO_SLIDER;
    jo_point at[2] = {pinned ? entry->anchor : entry->anchor_a,
                      pinned ? entry->anchor : entry->anchor_b};
    jo_point *local[2] = {&def->local_anchor_a, &def->local_anchor_b};
    bool is_local[2];
    for (int end = 0; end < 2; end++) {
        const char *local_key = end ? "local_anchor_b" : "local_anchor_a";
        const char *key = pinned ? "anchor" : local_key + strlen("local_");
        is_local[end] = json_object_get(json, local_key);
        if (def->type != JO_GEAR && is_local[end] == (json_object_get(json, key) != NULL))
            return fail(why, "expected either \"%s\" or \"%s\"", key, local_key);
        jo_body_state body = {.rotation = {1, 0}};
        jo_world_state(world, end ? def->body_b : def->body_a, &body);
        is_local[end] |= def->type == JO_GEAR;
        if (is_local[end]) at[end] = jo_local_to_world(body.position, body.rotation, *local[end]);
    }
    jo_joint_def built =
        jo_world_joint_def(world, def->type, def->body_a, def->body_b, at[0], at[1]);
    if (!is_local[0]) def->local_anchor_a = built.local_anchor_a;
    if (!is_local[1]) def->local_anchor_b = built.local_anchor_b;
    if (!json_object_get(json, "reference_angle")) def->reference_angle = built.reference_angle;
    if (!json_object_get(json, "length") && !pinned && def->type != JO_GEAR)
        def->length = (float)jo_rope_length(at[0], def->pulleys, def->pulley_count, at[1]);
    if (!is_local[0] && !is_local[1] && !json_object_get(json, "span")) def->span = built.span;
    if (!json_object_get(json, "collide")) def->collide = built.collide;
    if (!json_object_get(json, "limited"))
        def->limited =
            json_object_get(json, "lower_angle") || json_object_get(json, "upper_angle") ||
            json_object_get(json, "lower_distance") || json_object_get(json, "upper_distance");
    if (!json_object_get(json, "servo")) def->servo = json_object_get(json, "target_angle");
    if (def->type != JO_SLIDER) return true;
    if (!json_object_get(json, "axis") == !json_object_get(json, "local_axis"))
        return fail(why, "expected either \"axis\" or \"local_axis\"");
    jo_point axis = jo_local_to_world((jo_point){0, 0}, built.local_axis,
                                      (jo_point){entry->axis.x, entry->axis.y});
    if (json_object_get(json, "axis"))
        def->local_axis = (jo_vec2){to_float(axis.x), to_float(axis.y)};
    return true;
}

static bool parse_joint(scene_reader *r, json_t *json, jo_joint_def *def, fault *why) {
    joint_entry entry = {.def = *def};
    if (!read_fields(&r->values, json, joint_fields, &entry, why) ||
        !complete_joint(r->scene->world, json, &entry, why))
        return false;
    *def = entry.def;
    return true;
}

static bool read_joint(scene_reader *r, json_t *json, origin from, fault *why) {
    jo_joint_def def = default_edit(EDIT_ADD_JOINT).joint;
    if (!parse_joint(r, json, &def, why)) return false;
    from.id = def.id;
    return LIST_ADD(r->joints, (pending_joint){from, def,
                                               json_object_get(json, "span") ||
                                                   json_object_get(json, "leg_a") ||
                                                   (json_object_get(json, "local_anchor_a") &&
                                                    (find_section(r, "step") || def.length == 0)),
                                               json_object_get(json, "length")}) ||
           fail_for_memory(why);
}

static bool read_fixture(scene_reader *r, json_t *json, edit_kind kind, fault *why) {
    edit change = default_edit(kind);
    return read_fields(&r->values, json, edit_fields(kind), &change.body, why) &&
           scene_apply(r->scene, &change, why);
}

static bool read_emitter(scene_reader *r, json_t *json, origin from, fault *why) {
    (void)from;
    return read_fixture(r, json, EDIT_ADD_EMITTER, why);
}

static bool read_sink(scene_reader *r, json_t *json, origin from, fault *why) {
    (void)from;
    return read_fixture(r, json, EDIT_ADD_SINK, why);
}

static bool read_region(scene_reader *r, json_t *json, origin from, fault *why) {
    (void)from;
    return read_fixture(r, json, EDIT_ADD_REGION, why);
}

static bool read_label(scene_reader *r, json_t *json, origin from, fault *why) {
    const fixtures *f = &r->scene->fixtures;
    if (!read_fixture(r, json, EDIT_ADD_LABEL, why)) return false;
    jo_body body = f->labels[from.index].body;
    return body == JO_NONE || body < jo_world_counters(r->scene->world).next_body ||
           fail(why, "there is no body with id %u", body);
}

static bool read_fill(scene_reader *r, json_t *json, origin from, fault *why) {
    grain_fill fill = {0};
    (void)from;
    return read_fields(&r->values, json, fill_fields, &fill, why) &&
           pour_fill(r->scene, &fill, r->seed, why);
}

static bool read_stage(scene_reader *r, json_t *json, origin from, fault *why) {
    protocol_stage stage = {0};
    (void)from;
    return read_fields(&r->values, json, stage_fields, &stage, why) &&
           add_stage(&r->scene->fixtures, r->scene->world, stage, why);
}

/* A bare id has the left and right keys, and the scene's "drive_speed". */
static bool read_driven(scene_reader *r, json_t *json, origin from, fault *why) {
    edit change = {EDIT_SET_KEYS, .driven = {0, KEYS_LEFT_RIGHT, r->scene->fixtures.drive_speed}};
    (void)from;
    return (json_is_object(json)
                ? read_fields(&r->values, json, edit_fields(EDIT_SET_KEYS), &change.driven, why)
                : read_field(&r->values, json, &(field){"", FIELD_ID}, &change.driven.joint,
                             why)) &&
           scene_apply(r->scene, &change, why);
}

static bool parse_edit(scene_reader *r, json_t *values, edit *change, fault *why) {
    return edit_fields(change->kind) == joint_fields
               ? parse_joint(r, values, &change->joint, why)
               : read_fields(&r->values, values, edit_fields(change->kind), &change->body, why);
}

bool read_edit_values(scene *s, keeper *kept, json_t *values, edit *change, fault *why) {
    return parse_edit(&(scene_reader){s, 0, {kept}}, values, change, why);
}

/* An edit is its "step", and one more key that names its kind and holds its values. */
static bool read_edit(scene_reader *r, json_t *json, origin from, fault *why) {
    edit_list *script = &r->scene->script;
    int64_t step = 0;
    int kind = 0;
    json_t *index = json_object_get(json, "replaces");
    int64_t replaced = -1;
    if (index && (!read_field(&r->values, index, &(field){"", FIELD_STEPS}, &replaced, why) ||
                  replaced < 0 || replaced >= MAX_LABELS))
        return fail(why, "\"replaces\": expected the index of a fixture");
    json_object_del(json, "replaces");
    bool continues = script->count && json_is_true(json_object_get(json, "continues"));
    json_object_del(json, "continues");
    if (json_object_size(json) != 2 || !json_object_get(json, "step"))
        return fail(why, "expected {\"step\": N, \"KIND\": {...}}");
    if (!read_field(&r->values, json_object_get(json, "step"), &(field){"", FIELD_STEPS}, &step,
                    why))
        return fail_at(why, "\"step\"");
    if (step < (script->count ? script->items[script->count - 1].step : steps_done(r->scene)))
        return fail(why,
                    "\"step\": expected no earlier than the edit before it, or the scene's own");
    json_object_del(json, "step");
    void *only = json_object_iter(json);
    if (!choose_word(edit_words, json_object_iter_key(only), "kind of edit", &kind, why))
        return false;
    edit change = default_edit((edit_kind)kind);
    change.step = step;
    change.replaces = (uint32_t)(replaced + 1);
    change.gesture = continues ? script->items[script->count - 1].gesture : from.index + 1;
    return parse_edit(r, json_object_iter_value(only), &change, why) &&
           (LIST_ADD(*script, change) || fail_for_memory(why));
}

static int compare_origins(const void *first, const void *second) {
    const origin *a = first, *b = second;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id)
                          : (a->index > b->index) - (a->index < b->index);
}

static int compare_ids(const void *first, const void *second) {
    const origin *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

/* Puts items that start with an origin in id order. One with no id takes its index; or a new id if
 * that is taken, or if the file was saved and so has a next id. */
static void number_items(char *items, size_t count, size_t size, uint32_t next_id) {
    if (!count) return;
    qsort(items, count, size, compare_origins);
    size_t given = 0;
    uint32_t fresh = next_id ? next_id : (uint32_t)count;
    for (const origin *from;
         given < count && (from = (origin *)(items + given * size))->id != JO_NONE; given++)
        if (from->id >= fresh) fresh = from->id + 1;
    for (size_t i = given; i < count; i++) {
        origin *from = (origin *)(items + i * size);
        bool taken = next_id || bsearch(&(origin){from->index}, items, given, size, compare_ids);
        from->id = taken ? fresh++ : from->index;
    }
    if (given && given < count) qsort(items, count, size, compare_origins);
}

static bool add_pending(scene_reader *r, bool joints, fault *why) {
    jo_world *world = r->scene->world;
    size_t count = joints ? r->joints.count : r->bodies.count;
    size_t size = joints ? sizeof(pending_joint) : sizeof(pending_body);
    char *items = joints ? (char *)r->joints.items : (char *)r->bodies.items;
    uint32_t next_id = 0;
    if (!read_section(r, &(field){joints ? "next_joint_id" : "next_body_id", FIELD_ID}, &next_id,
                      why))
        return false;
    number_items(items, count, size, next_id);
    for (size_t i = 0; i < count; i++) {
        origin from = joints ? r->joints.items[i].from : r->bodies.items[i].from;
        *(joints ? &r->joints.items[i].def.id : &r->bodies.items[i].def.id) = from.id;
        jo_status status = joints ? jo_world_add_joint(world, &r->joints.items[i].def, NULL)
                                  : jo_world_add(world, &r->bodies.items[i].def, NULL);
        if (!succeeded(world, status, why))
            return fail_at(why, "line %zu: %s %u", from.line, joints ? "joint" : "body",
                           from.index);
    }
    return true;
}

static bool read_title(scene_reader *r, fault *why) {
    const section *found = find_section(r, "title");
    if (!found) return true;
    if (*found->value.at != '"')
        return fail(why, "line %zu: \"title\": expected text in quotes", found->value.line);
    json_t *title = scan_value(&(scanner){found->value.at, found->value.line}, why);
    if (!title) return false;
    set_title(r->scene, json_string_value(title));
    json_decref(title);
    return true;
}

static bool read_plain_keys(scene_reader *r, fault *why) {
    scene *s = r->scene;
    scene_entry entry = default_scene_entry();
    for (const field *f = settings_fields; f->key; f++) {
        const section *found = find_section(r, f->key);
        if (!read_section(r, f, &entry.settings, why)) return false;
        if (found && !succeeded(s->world, jo_world_configure(s->world, &entry.settings), why))
            return fail_at(why, "line %zu", found->value.line);
    }
    for (const field *f = scene_fields; f->key; f++)
        if (!read_section(r, f, &entry, why)) return false;
    const section *step = find_section(r, "time_step");
    if (entry.settings.time_step == 0)
        return fail(why, "line %zu: \"time_step\": expected more than 0", step->value.line);
    if (step && !succeeded(s->world, jo_world_configure(s->world, &entry.settings), why))
        return fail_at(why, "line %zu", step->value.line);
    if (!(entry.air >= 0 && entry.air <= 1e4F))
        return fail(why, "line %zu: \"air\": expected a density from 0 to 10000",
                    find_section(r, "air")->value.line);
    const section *threshold = find_section(r, "restitution_threshold");
    if (threshold && entry.settings.restitution_threshold < 0)
        return fail(why, "line %zu: \"restitution_threshold\": expected 0 or more",
                    threshold->value.line);
    if (!read_title(r, why)) return false;
    s->experiment = entry.experiment;
    s->experiment_bodies = entry.experiment_bodies;
    s->view = entry.view;
    s->fixtures.air = entry.air;
    s->end_step = entry.end_step;
    /* The first release named no physics, but gave every save a "step". What is typed by hand is
     * meant for the physics that runs it. */
    if (find_section(r, "edits") && (find_section(r, "physics") || find_section(r, "step")))
        s->physics = entry.physics;
    if (s->physics != JO_PHYSICS)
        scene_warn(s, "this replay was made with other physics, so its motion may differ");
    s->fixtures.drive_speed = entry.drive_speed;

    jo_counters used = jo_world_counters(s->world);
    if (entry.counters.next_body < used.next_body) entry.counters.next_body = used.next_body;
    if (entry.counters.next_joint < used.next_joint) entry.counters.next_joint = used.next_joint;
    return succeeded(s->world, jo_world_set_counters(s->world, entry.counters), why);
}

static bool read_resume(scene_reader *r, fault *why) {
    const section *found = find_section(r, "resume");
    if (!found) return true;
    scanner end = found->value;
    scan_skip(&end, why);
    g_autofree char *text = g_strndup(found->value.at, (size_t)(end.at - found->value.at));
    gsize size = 0;
    if (strlen(text) > 1)
        g_base64_decode_inplace(g_strdelimit(g_strdelimit(text, "-", '+'), "_", '/'), &size);
    jo_bytes resume = {text, size};
    jo_world *world = r->scene->world;
    jo_status status = jo_world_load_resume(world, resume);
    r->scene->must_resume = !status;
    if (status != JO_ERROR_INVALID) return succeeded(world, status, why);
    scene_warn(r->scene, "\"resume\" is set aside, as %s; contacts start afresh",
               jo_world_error(world));
    return true;
}

/* The periodic cell came after the joints, which have taken their bodies as the file places them. A
 * save knows better; and a link that is typed across an edge shows it by its length. */
static void choose_images(scene_reader *r) {
    jo_world *world = r->scene->world;
    jo_cell cell = jo_world_settings(world).periodic;
    if (cell.min.x == cell.max.x && cell.min.y == cell.max.y) return;
    EACH (joint, r->joints) {
        jo_joint_state placed, nearest;
        if (!joint->has_span && (!joint->has_length || joint->def.pulley_count)) continue;
        jo_world_joint(world, joint->def.id, &placed);
        jo_world_set_joint(world, joint->def.id, &joint->def);
        jo_world_joint(world, joint->def.id, &nearest);
        if (joint->has_span || fabsf(nearest.distance - joint->def.length) <
                                   fabsf(placed.distance - joint->def.length))
            continue;
        nearest.def.span = placed.def.span;
        jo_world_set_joint(world, joint->def.id, &nearest.def);
    }
}

/* Each may be a sum of the others. */
static bool read_parameters(scene_reader *r, parameter_set *set, fault *why) {
    const section *found = find_section(r, "parameters");
    if (!found) return true;
    json_t *all = scan_value(&(scanner){found->value.at, found->value.line}, why), *value;
    if (!all) return false;
    const char *name;
    bool done = json_is_object(all) || fail(why, "expected names with numbers, as {\"h\": 5}");
    if (json_object_size(all) > MOST_PARAMETERS)
        done = fail(why, "the limit is %d", MOST_PARAMETERS);
    r->values.parameters = r->parameters;
    json_object_foreach (all, name, value) {
        const char *given = ask_for(set, keep_text(r->values.kept, name));
        if (given) json_object_set_new(all, name, json_string_nocheck(given));
    }
    /* One that uses another waits for it, so their order doesn't matter. */
    while (done && json_object_size(all)) {
        named_number *next = &r->parameters[r->values.parameter_count];
        json_object_foreach (all, name, value) {
            next->name = keep_text(r->values.kept, name);
            done =
                *name && !name[length_of_name(name)]
                    ? read_field(&r->values, value, &(field){"", FIELD_DOUBLE}, &next->value, why)
                    : fail(why, "a name has only letters, digits and _, and no digit first");
            if (done) break;
            fail_at(why, "\"%.60s\"", name);
        }
        if (done) json_object_del(all, next->name), r->values.parameter_count++;
    }
    json_decref(all);
    return done || fail_at(why, "line %zu: \"parameters\"", found->value.line);
}

static bool read_sections(scene_reader *r, fault *why) {
    bool done = read_list(r, "bodies", "body", read_body, why) && add_pending(r, false, why) &&
                read_list(r, "joints", "joint", read_joint, why) && add_pending(r, true, why);
    free(r->bodies.items);
    done = done && read_plain_keys(r, why);
    if (done) choose_images(r);
    free(r->joints.items);
    return done && read_list(r, "fills", "fill", read_fill, why) &&
           read_list(r, "regions", "region", read_region, why) &&
           read_list(r, "labels", "label", read_label, why) &&
           read_list(r, "emitters", "emitter", read_emitter, why) &&
           read_list(r, "sinks", "sink", read_sink, why) &&
           read_list(r, "driven", "driven joint", read_driven, why) &&
           read_list(r, "stages", "stage", read_stage, why) &&
           read_list(r, "edits", "edit", read_edit, why) && read_resume(r, why);
}

static bool read_history(const scene_reader *outer, fault *why) {
    const section *found = find_section(outer, "history");
    if (!found) return true;
    if (find_section(outer, "edits"))
        return fail(why, "line %zu: expected \"history\" or \"edits\", not both",
                    found->value.line);
    scene *s = outer->scene;
    scene_reader r = {s->start = g_new0(scene, 1), outer->seed, {s->kept}};
    scanner text = found->value;
    if (!scene_create(s->start, why)) return false;
    let_keeper_go(s->start->kept);
    s->start->kept = s->kept;
    if (!find_sections(&r, &text, why) || !check_format(&r, why) || !read_sections(&r, why))
        return fail_at(why, "\"history\"");
    if ((found = find_section(&r, "measured"))) {
        text = found->value;
        scan_skip(&text, why);
        s->measured = g_strndup(found->value.at, (size_t)(text.at - found->value.at));
    }
    return join_history(s, why);
}

bool read_scene_text(scene *s, char *text, const load_options *options, fault *why) {
    scene_reader r = {s, options->seed, {s->kept}};
    parameter_set set = {&options->overrides};
    bool commented = blank_asides(text);
    scanner whole = {text, 1};
    if (!find_sections(&r, &whole, why) ||
        !scan_expect(&whole, 0, "nothing after the scene's last }", why) || !check_format(&r, why))
        return false;
    if (options->seed_given && !find_section(&r, "fills"))
        return fail(why, "%s is for built-in scenes and files with \"fills\"",
                    option_named(s, "seed").text);
    /* Every release has written these two, which nobody needs to type. */
    s->saved_by_jostle = find_section(&r, "step") && find_section(&r, "sleep") && !commented &&
                         !find_section(&r, "fills") && !find_section(&r, "end_step") &&
                         !find_section(&r, "parameters");
    if (!read_parameters(&r, &set, why) || !read_sections(&r, why) || !read_history(&r, why))
        return false;
    /* A save from an earlier moment would lose a present that the past doesn't lead to. */
    if (s->start && (*s->warning.text || s->physics != JO_PHYSICS || options->overrides.count))
        s->saved_by_jostle = false;
    return apply_overrides(s, &set, why);
}
