/* The scene writer: one body, joint or edit to a line. */
#include "files.h"
#include "load.h"
#include "schema.h"

/* Writes what goes before an item: for the first, the list's key. */
static void begin_item(FILE *stream, const char *key, size_t index) {
    if (index)
        fputs(",\n    ", stream);
    else
        fprintf(stream, ",\n  \"%s\": [\n    ", key);
}

static void end_list(FILE *stream, size_t count) {
    if (count) fputs("\n  ]", stream);
}

/* An object that an edit of `kind` would hold. */
static void write_object(FILE *stream, edit_kind kind, const void *object) {
    edit usual = default_edit(kind);
    fputc('{', stream);
    write_fields(stream, edit_fields(kind), object, &usual.body, ", ");
    fputc('}', stream);
}

static void write_world(FILE *stream, jo_world *world) {
    size_t count = 0;
    for (body_walk walk = {world}; next_body(&walk);) {
        jo_body_def def;
        jo_world_get(world, walk.body->id, &def);
        begin_item(stream, "bodies", count++);
        write_object(stream, EDIT_ADD_BODY, &def);
    }
    fputs(count ? "\n  ]" : ",\n  \"bodies\": []", stream);
    count = 0;
    for (joint_walk walk = {world}; next_joint(&walk);) {
        begin_item(stream, "joints", count++);
        write_object(stream, EDIT_ADD_JOINT, &walk.joint.def);
    }
    fputs(count ? "\n  ]" : ",\n  \"joints\": []", stream);
}

static void write_fixtures(FILE *stream, const fixtures *f) {
    for (size_t i = 0; i < f->emitter_count; i++) {
        begin_item(stream, "emitters", i);
        write_object(stream, EDIT_ADD_EMITTER, &f->emitters[i]);
    }
    end_list(stream, f->emitter_count);
    for (size_t i = 0; i < f->sink_count; i++) {
        begin_item(stream, "sinks", i);
        write_object(stream, EDIT_ADD_SINK, &f->sinks[i]);
    }
    end_list(stream, f->sink_count);
    for (size_t i = 0; i < f->driven_count; i++) {
        begin_item(stream, "driven", i);
        fprintf(stream, "%u", f->driven[i]);
    }
    end_list(stream, f->driven_count);
}

/* The edits that are still to come. */
static void write_script(FILE *stream, const scene *s) {
    for (size_t i = s->applied; i < s->script.count; i++) {
        const edit *change = &s->script.items[i];
        begin_item(stream, "edits", i - s->applied);
        fprintf(stream, "{\"step\": %lld, \"%s\": ", (long long)change->step,
                edit_words[change->kind]);
        write_object(stream, change->kind, &change->body);
        fputc('}', stream);
    }
    end_list(stream, s->script.count - s->applied);
}

static void write_plain_keys(FILE *stream, const scene *s, bool as_replay) {
    scene_entry usual = default_scene_entry();
    scene_entry entry = {jo_world_settings(s->world), jo_world_counters(s->world),
                         as_replay ? s->end_step : -1, s->experiment, s->fixtures.drive_speed};
    fprintf(stream, "{\n  \"jostle\": %d,\n  ", SCENE_FORMAT);
    if (*s->title) {
        fputs("\"title\": ", stream);
        write_json_string(stream, s->title);
        fputs(",\n  ", stream);
    }
    write_fields(stream, settings_fields, &entry.settings, &usual.settings, ",\n  ");
    fputs(",\n  ", stream);
    write_fields(stream, scene_fields, &entry, &usual, ",\n  ");
}

bool scene_save(const scene *s, const char *path, bool as_replay, fault *why) {
    safe_file file;
    if (!safe_open(&file, path, why)) return false;
    write_plain_keys(file.stream, s, as_replay);
    write_world(file.stream, s->world);
    write_fixtures(file.stream, &s->fixtures);
    if (as_replay) write_script(file.stream, s);

    /* Short of memory or room, the scene is worth more than its exact continuation. */
    jo_bytes resume = {NULL, 0};
    long written = ftell(file.stream);
    if (jo_world_profile(s->world).substeps) jo_world_save_resume(s->world, &resume);
    if (resume.data && (double)written + 1.34 * (double)resume.size + 100 < MAX_FILE_BYTES) {
        fputs(",\n  \"resume\": \"", file.stream);
        write_base64(file.stream, resume.data, resume.size, true);
        fputc('"', file.stream);
    }
    jo_world_release(s->world, resume);
    fputs("\n}\n", file.stream);
    if ((double)written + 100 < MAX_FILE_BYTES) return safe_commit(&file, why);
    safe_abandon(&file);
    return fail(why, "cannot write %s: it would be larger than a scene file may be", path);
}
