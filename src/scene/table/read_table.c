#include "read_table.h"

#include "base/suggestion.h"
#include "scene/format/schema.h"
#include "scene/survey.h"
#include "scene/table/grains.h"
#include "table_header.h"

#include <ctype.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool read_word(char *cell, column c, jo_body_def *def, int *shape, fault *why) {
    static const char *const truths[] = {"false", "true", "0", "1", "no", "yes", NULL};
    int index = 0;
    for (char *at = cell; *at; at++) *at = (char)tolower((unsigned char)*at);
    if (c == COLOR)
        return parse_color(cell, &def->tag) || fail(why, "expected #rrggbb, not \"%.60s\"", cell);
    if (!choose_word(c == TYPE    ? body_type_words
                     : c == SHAPE ? shape_words
                                  : truths,
                     cell, "value", &index, why))
        return false;
    if (c == TYPE) def->type = (jo_body_type)index;
    if (c == SHAPE) *shape = index;
    if (c == FIXED_ROTATION) def->fixed_rotation = index % 2;
    return true;
}

static bool is_blank(const char *cell) {
    static const char *const blanks[] = {"", "NA", "N/A", "NaN", "null"};
    for (size_t i = 0; i < COUNT(blanks); i++)
        if (!strcasecmp(cell, blanks[i])) return true;
    return false;
}

static void note_if_foreign(table *t, column c, const char *cell) {
    if (c == TYPE && is_number(cell))
        scene_warn(t->scene, "the column type has numbers, and is not used");
    else if (c == ID && g_ascii_strtod(cell, NULL) != jo_world_counters(t->scene->world).next_body)
        scene_warn(t->scene, "the column id is not used: bodies are numbered from 0, row by row");
    else
        return;
    t->foreign[c] = true;
}

/* A table may be in any order, so an earlier frame takes the place of the one that is loaded. */
static bool enter_frame(table *t, double frame, bool *wanted, fault *why) {
    t->frames.least = fmin(t->frames.least, frame);
    t->frames.greatest = fmax(t->frames.greatest, frame);
    double kept = t->options->frame_given ? (double)t->options->frame : t->frames.least;
    *wanted = isnan(frame) || frame == kept;
    if (kept < t->frames.kept) {
        jo_world_destroy(t->scene->world);
        if (!(t->scene->world = jo_world_create(NULL))) return fail_for_memory(why);
    }
    t->frames.kept = kept;
    return true;
}

static bool read_row(table *t, const table_row *row, size_t line, fault *why) {
    double values[TYPE];
    jo_body_def def = jo_circle_def(0);
    int shape = -1;
    for (column c = X; c < TYPE; c++) values[c] = NAN;
    if (row->count > t->width)
        return fail(why, "there are %zu values for %zu columns%s", row->count, t->width,
                    t->style.separator == ','
                        ? "; decimal commas need quotes, or semicolons between values"
                        : "");
    if (row->count < t->width && t->style.separator == ' ')
        return fail(why, "only %zu of the %zu columns have values, and spaces don't show which",
                    row->count, t->width);
    for (size_t i = 0; i < row->count; i++) {
        char *cell = row->cells[i];
        column c = t->layout[i];
        if (is_blank(cell)) continue;
        if (!t->foreign[c]) note_if_foreign(t, c, cell);
        if (c >= ID || t->foreign[c]) continue;
        if (!(c < TYPE ? parse_cell_number(cell, line, &t->style, &values[c], why)
                       : read_word(cell, c, &def, &shape, why)))
            return fail_at(why, "column %s", name_of_column(c));
    }
    bool wanted;
    if (!enter_frame(t, values[FRAME], &wanted, why)) return false;
    jo_world *world = t->scene->world;
    return !wanted || (shape_body(values, shape, t->options, &def, why) &&
                       succeeded(world, jo_world_add(world, &def, NULL), why));
}

/* A line that starts with #, unless that is a name, a colour or a spreadsheet's error. */
static bool is_comment(table *t) {
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#REF!", "#VALUE!",
                                         "#NUM!", "#NAME?",  "#NULL!"};
    char copy[LONGEST_TRIAL];
    table_row row;
    if (*t->text != '#') return false;
    if (!try_split(t->text, t->style.separator, copy, &row) || row.count < 2) return true;
    for (size_t i = 0; i < COUNT(errors); i++)
        if (!strcmp(row.cells[0], errors[i])) return false;
    bool like_a_row =
        row.count <= t->width && (is_number(row.cells[1]) || is_number(row.cells[row.count - 1]));
    if (like_a_row && (t->layout[0] == COLOR || t->layout[0] == UNKNOWN) && t->text[1] != ' ')
        return false;
    if (like_a_row && !t->told_of_comment)
        scene_warn(t->scene, "rows that start with # are skipped, as on line %zu", t->line);
    t->told_of_comment |= like_a_row;
    return true;
}

bool read_table_text(scene *s, char *text, const load_options *options, fault *why) {
    table t = {s, options, .line = 1, .frames = {NAN, NAN, NAN}};
    t.text = text;
    if (options->fixed_types)
        return fail(why, "%s is for LAMMPS and XYZ files; a table says static in its column type",
                    option_named(s, "fixed_types").text);
    if (!(options->columns ? use_named_columns(&t, options->columns, why) : find_header(&t, why)))
        return false;
    while (*t.text) {
        table_row row;
        size_t line = t.line;
        if (is_comment(&t)) {
            skip_line(&t);
            continue;
        }
        if (!split_row(&t.text, &t.line, t.style.separator, &row, why)) return false;
        if (!row.count || repeats_header(&t, &row)) continue;
        bool units = !jo_world_counters(s->world).next_body && isnan(t.frames.least) &&
                     is_row_of_units(&t, &row);
        if (!(units ? check_row_of_units(&t, &row, why) : read_row(&t, &row, line, why)))
            return fail_at(why, "line %zu", line);
    }
    if (!check_number_style(&t.style, why)) return false;
    if (!jo_world_profile(s->world).all_bodies && !isnan(t.frames.least))
        return fail(why, "it has no frame %lld; its frames are %.15g to %.15g",
                    (long long)options->frame, t.frames.least, t.frames.greatest);
    if (!jo_world_profile(s->world).all_bodies)
        return fail(why, "the table has no rows under its header");
    tell_of_frames(s, options, t.frames.least, t.frames.greatest);
    return finish_table(s, options, &(surroundings){NO_AREA, .gravity = {NAN, NAN}}, why);
}
