#include "load.h"

#include "base/files.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "link.h"
#include "scene/builtin/catalog.h"
#include "scene/format/read_scene.h"
#include "scene/table/lammps.h"
#include "scene/table/read_table.h"
#include "scene/table/xyz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_table(const char *source, const char *text) {
    if (has_extension(source, ".json") || is_link(source)) return false;
    if (has_extension(source, ".csv") || has_extension(source, ".tsv")) return true;
    const char *start = text + strspn(text, " \t\n");
    return *start != '{' && !(*start == '/' && strstr(start, "\"jostle\""));
}

const char *table_option_in(const load_options *options) {
    return options->columns       ? "columns"
           : options->fixed_types ? "fixed_types"
           : options->no_room     ? "no_room"
           : options->frame_given ? "frame"
           : options->scale > 0   ? "scale"
           : options->radius > 0  ? "radius"
                                  : NULL;
}

/* A code that clings to a column's name would make it an unknown one, which is passed over. */
static bool check_uncoloured(const char *text, fault *why) {
    const char *code = strstr(text, "\033[");
    if (!code) return true;
    size_t line = 1;
    for (; text < code; text++) line += *text == '\n';
    return fail(why, "line %zu: it has a terminal's colour codes; save it without colour", line);
}

bool read_any_table(scene *s, char *text, const load_options *options, fault *why) {
    if (!check_uncoloured(text, why)) return false;
    if (options->seed_given)
        return fail(why, "%s is for built-in scenes and files with \"fills\"",
                    option_named(s, "seed").text);
    return (options->columns       ? read_table_text
            : is_lammps_dump(text) ? read_lammps_dump
            : is_lammps_data(text) ? read_lammps_data
            : is_xyz(text)         ? read_xyz
                                   : read_table_text)(s, text, options, why);
}

static bool read_source(scene *s, const char *source, const load_options *options, fault *why) {
    text_buffer text = {0};
    bool done =
        (is_link(source) ? unpack_link : read_file)(source, &text, why) && decode_text(&text, why);
    if (done && !text.items[strspn(text.items, " \t\n")]) done = fail(why, "it is empty");
    if (done && is_table(source, text.items))
        done = read_any_table(s, text.items, options, why) &&
               apply_overrides(s, &(parameter_set){&options->overrides}, why);
    else if (done)
        done =
            (!table_option_in(options) || fail(why, "%s is for tables, and this is a scene file",
                                               option_named(s, table_option_in(options)).text)) &&
            read_scene_text(s, text.items, options, why);
    free(text.items);
    s->saved_by_jostle &= has_extension(source, ".json");
    const char *name = is_link(source)       ? "the link"
                       : strcmp(source, "-") ? source
                                             : "standard input";
    if (*s->warning.text) fail_at(&s->warning, "%s", name);
    return done || fail_at(why, "%s", name);
}

static bool unknown_scene(const char *source, fault *why) {
    suggestion s = {.typed = source};
    char file[4096];
    for (size_t i = 0; i < builtin_count; i++) consider(&s, builtins[i].name);
    snprintf(file, sizeof file, "%s.json", source);
    if (file_exists(file)) s.nearest = file;
    return fail_unknown(why, "scene", &s, "it is no file, and not the name of a built-in scene");
}

bool scene_load(scene *s, const char *source, const load_options *options, fault *why) {
    const builtin *which = find_builtin(source);
    if (!which && strcmp(source, "-") != 0 && !strpbrk(source, "./\\") && !file_exists(source))
        return unknown_scene(source, why);
    if (!scene_create(s, why)) return false;
    adopt_options(s, options);
    if (!(which ? build_builtin(s, which, options, why) : read_source(s, source, options, why))) {
        scene_destroy(s);
        return false;
    }
    if (!s->experiment_bodies) s->experiment_bodies = jo_world_counters(s->world).next_body;
    return true;
}
