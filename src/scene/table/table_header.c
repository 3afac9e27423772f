#include "table_header.h"

#include "base/numbers.h"
#include "base/suggestion.h"

#include <ctype.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

#define UNIT_MARKS "([/"
#define DUMP_HEADER "ITEM: ATOMS" /* of a LAMMPS dump */

enum { MOST_TITLE_LINES = 100 };
static const char separators[] = "\t;,| ";

/* The first name is the proper one. Names are matched without case, spaces or punctuation. */
static const struct {
    const char *names[7], *unit;
} columns[] = {
    [X] = {{"x", "posx", "positionx", "px", "xpos", "centerx", "centrex"}, "m"},
    [Y] = {{"y", "posy", "positiony", "py", "ypos", "centery", "centrey"}, "m"},
    [RADIUS] = {{"radius", "r", "rad", "radii"}, "m"},
    [DIAMETER] = {{"diameter", "d", "diam", "dia"}, "m"},
    [WIDTH] = {{"width", "w"}, "m"},
    [HEIGHT] = {{"height", "h"}, "m"},
    [VX] = {{"vx", "velx", "velocityx", "xvelocity", "u"}, "m/s"},
    [VY] = {{"vy", "vely", "velocityy", "yvelocity", "v"}, "m/s"},
    [ANGLE] = {{"angle", "theta", "rotation", "orientation"}, "rad"},
    [SPIN] = {{"angular_velocity", "omega", "omegaz", "spin", "angvel"}, "rad/s"},
    [DENSITY] = {{"density", "rho"}, "kg/m2"},
    [MASS] = {{"mass", "m"}, "kg"},
    [FRICTION] = {{"friction", "mu"}, ""},
    [RESTITUTION] = {{"restitution", "e", "cor", "bounciness", "elasticity"}, ""},
    [FRAME] = {{"frame", "framenumber", "step", "timestep"}, NULL},
    [TYPE] = {{"type", "bodytype"}, ""},
    [SHAPE] = {{"shape"}, ""},
    [FIXED_ROTATION] = {{"fixed_rotation"}, ""},
    [COLOR] = {{"color", "colour"}, ""},
    [ID] = {{"id"}, NULL},
    [SKIPPED] = {{"skip", "", "index", "unnamed0"}, NULL},
};

/* Its letters and digits in lower case, up to any of `stops`; a raised 2 is a 2. */
static void simplify_name(const char *name, const char *stops, char simple[64]) {
    size_t length = 0;
    for (; *name && !strchr(stops, *name) && length < 63; name++) {
        unsigned char c = (unsigned char)*name;
        if (c >= 0x80 && c != 0xC2 && c != 0xA0) simple[length++] = (char)(c == 0xB2 ? '2' : c);
        if (c < 0x80 && isalnum(c)) simple[length++] = (char)tolower(c);
    }
    simple[length] = 0;
}

static column column_named(const char *name) {
    char simple[64], known[64];
    simplify_name(name, UNIT_MARKS, simple);
    for (column c = X; c < UNKNOWN; c++) {
        for (size_t i = 0; i < COUNT(columns[c].names) && columns[c].names[i]; i++) {
            simplify_name(columns[c].names[i], "", known);
            if (!strcmp(simple, known)) return c;
        }
    }
    return UNKNOWN;
}

const char *name_of_column(column c) { return columns[c].names[0]; }

static bool check_unit(const table *t, const char *name, column c, fault *why) {
    char given[64], wanted[64];
    const char *bracket = strpbrk(name, UNIT_MARKS);
    if (!bracket || !columns[c].unit || (c <= VY && t->options->scale > 0)) return true;
    simplify_name(bracket + 1, ")]", given);
    simplify_name(columns[c].unit, "", wanted);
    return !*given || !strcmp(given, wanted) ||
           fail(why, "column \"%.60s\": expected %s%s; %s", name, *wanted ? "the unit " : "no unit",
                columns[c].unit,
                c <= HEIGHT
                    ? say("give the size of its unit with %s", option_named(t->scene, "scale").text)
                          .text
                    : "convert the values first");
}

/* A name one letter off that of a missing column is a slip. Any other is someone's own column. */
static bool pass_unknown(const char *name, const bool *seen, fault *unused, fault *why) {
    suggestion s = {.typed = name};
    for (column c = X; c < ID; c++)
        if (!seen[c] && c != FRAME && strlen(name_of_column(c)) > 2)
            consider(&s, name_of_column(c));
    if (column_named(name) != UNKNOWN) s.nearest = NULL;
    if (s.nearest && s.distance <= 1) return fail_unknown(why, "column", &s, "");
    fault before = *unused;
    fail(unused, "%.800s%s\"%.40s\"%s%s%s", before.text, *before.text ? ", " : "", name,
         s.nearest ? " (did you mean \"" : "", s.nearest ? s.nearest : "", s.nearest ? "\"?)" : "");
    return true;
}

static bool has_size(const bool *seen) {
    return seen[RADIUS] || seen[DIAMETER] || (seen[WIDTH] && seen[HEIGHT]);
}

/* trackpy's "mass" is a brightness. Its other columns give it away. */
static bool is_from_tracking(const table_row *row) {
    for (size_t i = 0; i < row->count; i++)
        if (!strcmp(row->cells[i], "raw_mass") || !strcmp(row->cells[i], "ecc") ||
            !strcmp(row->cells[i], "signal"))
            return true;
    return false;
}

static void tell_layout(const table *t, const table_row *row, const char *unused) {
    g_autoptr(GString) taken = g_string_new(NULL);
    for (size_t i = 0; i < row->count; i++) {
        if (t->layout[i] >= ID) continue;
        const char *name = name_of_column(t->layout[i]);
        g_string_append(taken, taken->len ? ", " : "");
        if (strcmp(name, row->cells[i]) != 0)
            g_string_append_printf(taken, "\"%.40s\" as ", row->cells[i]);
        g_string_append(taken, name);
    }
    scene_warn(t->scene, "these columns are taken: %s; these columns are not used: %s", taken->str,
               unused);
}

static bool is_csv_trace(const table_row *row) {
    static const char *const names[] = {
        "step", "time", "body", "x", "y", "angle", "vx", "vy", "angular_velocity"};
    size_t same = 0;
    while (row->count == COUNT(names) && same < row->count &&
           !strcmp(row->cells[same], names[same]))
        same++;
    return same == COUNT(names);
}

static bool take_layout(table *t, const table_row *row, fault *why) {
    bool seen[UNKNOWN + 1] = {0};
    fault unused = {""};
    t->width = row->count;
    for (size_t i = 0; i < row->count; i++) {
        column c = column_named(row->cells[i]);
        if ((c == MASS && is_from_tracking(row)) || (c == FRAME && seen[c])) c = UNKNOWN;
        t->layout[i] = c;
        if (c < ID && seen[c]) return fail(why, "two columns give %s", name_of_column(c));
        seen[c] = true;
        if (c != UNKNOWN && !check_unit(t, row->cells[i], c, why)) return false;
    }
    for (size_t i = 0; i < row->count; i++)
        if (t->layout[i] == UNKNOWN && !pass_unknown(row->cells[i], seen, &unused, why))
            return false;
    if (*unused.text) tell_layout(t, row, unused.text);
    if (t->options->frame_given && !seen[FRAME])
        return fail(why, "%s needs a column named frame", option_named(t->scene, "frame").text);
    return (seen[X] && seen[Y] && (has_size(seen) || t->options->radius > 0)) ||
           fail(why, "expected %s%s%s",
                seen[X] && seen[Y]
                    ? say("a column radius or diameter, columns width and height, or the option %s",
                          option_named(t->scene, "radius").text)
                          .text
                    : "columns x and y",
                *unused.text ? "; unknown are " : "", unused.text);
}

bool try_split(const char *text, char separator, char copy[LONGEST_TRIAL], table_row *row) {
    size_t line = 0;
    snprintf(copy, LONGEST_TRIAL, "%.*s", (int)strcspn(text, "\n"), text);
    return split_row(&copy, &line, separator, row, &(fault){0});
}

void skip_line(table *t) {
    t->text += strcspn(t->text, "\n");
    t->text += *t->text == '\n';
    t->line++;
}

bool is_number(const char *cell) {
    double value;
    return parse_cell_number(cell, 0, &(number_style){0}, &value, &(fault){0});
}

/* The length of what marks a header as a comment, or heads a dump's columns. */
static size_t header_mark(const char *text) {
    return !strncmp(text, DUMP_HEADER, strlen(DUMP_HEADER)) ? strlen(DUMP_HEADER)
                                                            : strspn(text, "#%");
}

/* Between spaces, "x (m)" has been split in two. */
static void rejoin_units(table_row *row) {
    size_t kept = 0;
    for (size_t i = 0; i < row->count; i++) {
        if (kept && (*row->cells[i] == '(' || *row->cells[i] == '['))
            for (char *at = row->cells[kept - 1]; at < row->cells[i]; at++)
                *at = (char)(*at ? *at : ' ');
        else
            row->cells[kept++] = row->cells[i];
    }
    row->count = kept;
}

static bool fits_under(const table_row *header, const table_row *row) {
    for (size_t i = 0; i < header->count; i++)
        if (column_named(header->cells[i]) <= Y && (i >= row->count || !is_number(row->cells[i])))
            return false;
    return row->count <= header->count;
}

static bool data_follows(table t, const table_row *header, char separator) {
    for (int i = 0; i < MOST_TITLE_LINES; i++) {
        char copy[LONGEST_TRIAL];
        table_row row = {0};
        skip_line(&t);
        bool split = try_split(t.text, separator, copy, &row);
        if (split && fits_under(header, &row)) return true;
        if (*t.text != '#' && (!split || row.count)) return false;
    }
    return false;
}

/* How much the next line is like a header: 0 unless it names x or y and one more column. A title
 * may name them too, but has other words as well, and no numbers under them. */
static size_t header_score(const table *t, char separator) {
    char copy[LONGEST_TRIAL];
    table_row row;
    bool seen[UNKNOWN + 1] = {0};
    size_t known = 0;
    if (!try_split(t->text + header_mark(t->text), separator, copy, &row)) return 0;
    if (separator == ' ') rejoin_units(&row);
    for (size_t i = 0; i < row.count; i++) {
        column c = column_named(row.cells[i]);
        known += c < ID && !seen[c];
        seen[c] = true;
    }
    if (!(seen[X] || seen[Y]) || known < 2) return 0;
    size_t signs =
        (size_t)(seen[X] && seen[Y]) + has_size(seen) + data_follows(*t, &row, separator);
    if (signs < 3 && row.count >= 2 * known + 6) return 0;
    return (signs * MAX_CELLS + known) * MAX_CELLS - (row.count - known);
}

bool find_header(table *t, fault *why) {
    table best = *t;
    size_t best_score = 0;
    for (; *t->text && t->line <= MOST_TITLE_LINES; skip_line(t)) {
        for (const char *separator = separators; *separator; separator++) {
            size_t score = header_score(t, *separator);
            if (score <= best_score) continue;
            best_score = score;
            best = *t;
            best.style.separator = *separator;
        }
    }
    if (!best_score)
        return fail(why,
                    "expected a header row that names x, y and radius; for a table without "
                    "one, give %s x,y,radius",
                    option_named(t->scene, "columns").text);
    *t = best;
    t->text += header_mark(t->text);
    table_row row;
    if (!split_row(&t->text, &t->line, t->style.separator, &row, why)) return false;
    if (t->style.separator == ' ') rejoin_units(&row);
    if (is_csv_trace(&row))
        return fail(
            why,
            "it is a trace in CSV, which has no shapes and doesn't tell walls from grains; "
            "open a trace in .xyz or .dump, or a saved scene. To take every row as a disc, give "
            "%s frame,skip,skip,x,y,angle,vx,vy,omega and %s",
            option_named(t->scene, "columns").text, option_named(t->scene, "radius").text);
    return take_layout(t, &row, why) || fail_at(why, "line %zu", best.line);
}

bool repeats_header(const table *t, const table_row *row) {
    for (size_t i = 0; i < row->count; i++)
        if (isdigit((unsigned char)*row->cells[i]) || i >= t->width ||
            (column_named(row->cells[i]) != t->layout[i] && t->layout[i] != UNKNOWN))
            return false;
    return row->count == t->width;
}

bool is_row_of_units(const table *t, const table_row *row) {
    bool is_length = false;
    for (size_t i = 0; i < row->count && i < t->width; i++) {
        char unit[64];
        simplify_name(row->cells[i], "", unit);
        if (t->layout[i] <= HEIGHT && is_number(row->cells[i])) return false;
        if (t->layout[i] == X)
            is_length =
                *unit ? strlen(unit) <= 2 && unit[strlen(unit) - 1] == 'm' : *row->cells[i] == '-';
    }
    return is_length;
}

bool check_row_of_units(const table *t, const table_row *row, fault *why) {
    for (size_t i = 0; i < row->count && i < t->width; i++) {
        column c = t->layout[i];
        char name[100];
        if (c >= FRICTION) continue;
        snprintf(name, sizeof name, "%s (%.40s)", name_of_column(c), row->cells[i]);
        if (!check_unit(t, name, c, why)) return false;
    }
    return true;
}

/* The separator of the first row that has every value, with numbers for x and y; or 0. */
static char find_separator(table t) {
    for (; *t.text; skip_line(&t)) {
        for (const char *separator = separators; *separator; separator++) {
            char copy[LONGEST_TRIAL];
            table_row row;
            bool whole = try_split(t.text, *separator, copy, &row) && row.count == t.width;
            for (size_t i = 0; whole && i < row.count; i++)
                whole = t.layout[i] > Y || is_number(row.cells[i]);
            if (whole) return *separator;
        }
    }
    return 0;
}

/* The data starts at the first line with two numbers in the columns of numbers, so that a slip in
 * the first row is an error and not a title. */
bool use_named_columns(table *t, const char *names, fault *why) {
    char copy[LONGEST_TRIAL];
    table_row row;
    if (!try_split(names, ',', copy, &row) || !take_layout(t, &row, why))
        return fail_at(why, "%s", option_named(t->scene, "columns").text);
    for (const char *dump = strstr(t->text, DUMP_HEADER); dump && t->text <= dump;) skip_line(t);
    if (!(t->style.separator = find_separator(*t)))
        return fail(why, "no line has the %zu values that %s names", t->width,
                    option_named(t->scene, "columns").text);
    for (; *t->text; skip_line(t)) {
        size_t numbers = 0;
        if (*t->text == '#' || !try_split(t->text, t->style.separator, copy, &row)) continue;
        for (size_t i = 0; i < row.count && i < t->width; i++)
            numbers += t->layout[i] < TYPE && is_number(row.cells[i]);
        if (numbers >= 2) break;
        if (header_score(t, t->style.separator) && !repeats_header(t, &row))
            scene_warn(t->scene, "%s is used in place of the header on line %zu",
                       option_named(t->scene, "columns").text, t->line);
    }
    return true;
}
