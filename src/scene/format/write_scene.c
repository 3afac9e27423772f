#include "write_scene.h"

#include "base/files.h"
#include "base/saving.h"
#include "scene/survey.h"
#include "schema.h"

#include <string.h>

/* Writes what goes before an item: for the first, the list's key. */
static void begin_item(GString *out, const char *key, size_t index) {
    if (index)
        g_string_append(out, ",\n    ");
    else
        g_string_append_printf(out, ",\n  \"%s\": [\n    ", key);
}

static void end_list(GString *out, size_t count) {
    if (count) g_string_append(out, "\n  ]");
}

/* An object that an edit of `kind` would hold. */
static void write_object(GString *out, edit_kind kind, const void *object) {
    edit usual = default_edit(kind);
    g_string_append_c(out, '{');
    write_fields(out, edit_fields(kind), object, &usual.body, ", ");
    g_string_append_c(out, '}');
}

static void write_world(GString *out, jo_world *world) {
    size_t count = 0;
    for (body_walk walk = {world}; next_body(&walk);) {
        jo_body_def def;
        jo_world_get(world, walk.body->id, &def);
        begin_item(out, "bodies", count++);
        write_object(out, EDIT_ADD_BODY, &def);
    }
    g_string_append(out, count ? "\n  ]" : ",\n  \"bodies\": []");
    count = 0;
    for (joint_walk walk = {world}; next_joint(&walk);) {
        begin_item(out, "joints", count++);
        write_object(out, EDIT_ADD_JOINT, &walk.joint.def);
    }
    g_string_append(out, count ? "\n  ]" : ",\n  \"joints\": []");
}

static void write_all(GString *out, const char *key, edit_kind kind, const void *items,
                      size_t count, size_t size) {
    for (size_t i = 0; i < count; i++) {
        begin_item(out, key, i);
        write_object(out, kind, (const char *)items + i * size);
    }
    end_list(out, count);
}

static void write_fixtures(GString *out, const fixtures *f) {
    write_all(out, "emitters", EDIT_ADD_EMITTER, f->emitters, f->emitter_count,
              sizeof *f->emitters);
    write_all(out, "sinks", EDIT_ADD_SINK, f->sinks, f->sink_count, sizeof *f->sinks);
    write_all(out, "regions", EDIT_ADD_REGION, f->regions, f->region_count, sizeof *f->regions);
    write_all(out, "labels", EDIT_ADD_LABEL, f->labels, f->label_count, sizeof *f->labels);
    for (size_t i = 0; i < f->stage_count; i++) {
        begin_item(out, "stages", i);
        write_fields(g_string_append_c(out, '{'), stage_fields, &f->stages[i], &(protocol_stage){0},
                     ", ");
        g_string_append_c(out, '}');
    }
    end_list(out, f->stage_count);
    for (size_t i = 0; i < f->driven_count; i++) {
        begin_item(out, "driven", i);
        if (same_keys(f->driven[i].keys, KEYS_LEFT_RIGHT) && f->driven[i].speed == f->drive_speed)
            g_string_append_printf(out, "%u", f->driven[i].joint);
        else
            write_object(out, EDIT_SET_KEYS, &f->driven[i]);
    }
    end_list(out, f->driven_count);
}

/* The edits that are still to come. */
static void write_script(GString *out, const scene *s) {
    for (size_t i = s->applied; i < s->script.count; i++) {
        const edit *change = &s->script.items[i];
        begin_item(out, "edits", i - s->applied);
        g_string_append_printf(out, "{\"step\": %lld, \"%s\": ", (long long)change->step,
                               edit_words[change->kind]);
        write_object(out, change->kind, &change->body);
        if (change->replaces)
            g_string_append_printf(out, ", \"replaces\": %u", change->replaces - 1);
        if (i > s->applied && change->gesture == change[-1].gesture)
            g_string_append(out, ", \"continues\": true");
        g_string_append_c(out, '}');
    }
    end_list(out, s->script.count - s->applied);
}

static void write_plain_keys(GString *out, const scene *s, bool as_replay) {
    scene_entry usual = default_scene_entry();
    scene_entry entry = {jo_world_settings(s->world),
                         jo_world_counters(s->world),
                         as_replay ? s->end_step : -1,
                         s->experiment,
                         s->fixtures.drive_speed,
                         as_replay ? s->physics : usual.physics,
                         s->fixtures.air,
                         s->view,
                         s->experiment ? s->experiment_bodies : 0};
    usual.counters.time = (double)entry.counters.step * entry.settings.time_step;
    g_string_append_printf(out, "{\n  \"jostle\": %d,\n  ", SCENE_FORMAT);
    if (*s->title) {
        g_string_append(out, "\"title\": ");
        write_json_string(out, s->title);
        g_string_append(out, ",\n  ");
    }
    write_fields(out, settings_fields, &entry.settings, &usual.settings, ",\n  ");
    g_string_append(out, ",\n  ");
    write_fields(out, scene_fields, &entry, &usual, ",\n  ");
}

/* In base64's URL-safe form, whose characters no JSON writer escapes. Short of memory or room, the
 * scene is worth more than its exact continuation. */
static void write_resume(GString *out, const scene *s) {
    jo_world *world = s->world;
    jo_bytes resume = {NULL, 0};
    if (jo_world_profile(world).substeps || s->must_resume) jo_world_save_resume(world, &resume);
    if (resume.data && (double)out->len + 1.34 * (double)resume.size + 100 < MAX_FILE_BYTES) {
        g_autofree char *text = g_base64_encode(resume.data, resume.size);
        g_string_append(out, ",\n  \"resume\": \"");
        g_string_append(out, g_strdelimit(g_strdelimit(text, "+", '-'), "/", '_'));
        g_string_append_c(out, '"');
    }
    jo_world_release(world, resume);
}

/* Up to the closing bracket. */
static void write_keys(GString *out, const scene *s, bool as_replay) {
    write_plain_keys(out, s, as_replay);
    write_world(out, s->world);
    write_fixtures(out, &s->fixtures);
    if (as_replay) write_script(out, s);
    write_resume(out, s);
}

/* A replay of the whole timeline. */
static void write_history(GString *out, const scene *s) {
    g_autoptr(GString) replay = g_string_new(NULL);
    scene start = *s->start;
    start.script = s->script;
    start.applied = 0;
    start.physics = s->physics;
    write_keys(replay, &start, true);
    if (s->measured) g_string_append_printf(replay, ",\n  \"measured\": %s", s->measured);
    g_string_append(out, ",\n  \"history\": ");
    for (const char *line = replay->str; *line;) {
        size_t length = strcspn(line, "\n");
        g_string_append(g_string_append_len(out, line, (gssize)length), "\n  ");
        line += length + (line[length] != 0);
    }
    g_string_append_c(out, '}');
}

GString *scene_text(const scene *s, bool as_replay) {
    GString *out = g_string_new(NULL);
    write_keys(out, s, as_replay);
    if (s->start && !as_replay) write_history(out, s);
    return g_string_append(out, "\n}\n");
}

static GString *contents_of(const scene *s) {
    GString *out = g_string_new(NULL);
    jo_settings settings = jo_world_settings(s->world), usual = jo_default_settings();
    write_fields(out, settings_fields, &settings, &usual, ",");
    write_world(out, s->world);
    write_fixtures(out, &s->fixtures);
    return out;
}

bool same_contents(const scene *a, const scene *b) {
    if (jo_world_hash(a->world) != jo_world_hash(b->world) || a->fixtures.air != b->fixtures.air)
        return false;
    g_autoptr(GString) first = contents_of(a), second = contents_of(b);
    return g_string_equal(first, second);
}

bool scene_save(const scene *s, const char *path, bool as_replay, fault *why) {
    g_autoptr(GString) out = scene_text(s, as_replay);
    if (out->len < MAX_FILE_BYTES) return save_bytes(path, out->str, out->len, why);
    return fail(why, "cannot write %s: it would be larger than a scene file may be", path);
}
