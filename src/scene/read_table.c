/* Tables of bodies. */
#include "builder.h"
#include "cells.h"
#include "load.h"
#include "schema.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

typedef enum {
    X,
    Y,
    RADIUS,
    DIAMETER,
    WIDTH,
    HEIGHT,
    VX,
    VY,
    ANGLE,
    SPIN,
    DENSITY,
    MASS,
    FRICTION,
    RESTITUTION,
    TYPE,
    SHAPE,
    FIXED_ROTATION,
    COLOR,
    SKIPPED,
    UNKNOWN
} column;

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
    [TYPE] = {{"type", "bodytype"}, ""},
    [SHAPE] = {{"shape"}, ""},
    [FIXED_ROTATION] = {{"fixed_rotation"}, ""},
    [COLOR] = {{"color", "colour"}, ""},
    [SKIPPED] = {{"skip", "", "id", "index", "unnamed0"}, NULL},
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
    simplify_name(name, "([", simple);
    for (column c = X; c < UNKNOWN; c++) {
        for (size_t i = 0; i < COUNT(columns[c].names) && columns[c].names[i]; i++) {
            simplify_name(columns[c].names[i], "", known);
            if (!strcmp(simple, known)) return c;
        }
    }
    return UNKNOWN;
}

typedef struct {
    scene *scene;
    char *text;
    size_t line, width;
    column layout[MAX_CELLS];
    number_style style;
} table;

static bool check_unit(const char *name, column c, fault *why) {
    char given[64], wanted[64];
    const char *bracket = strpbrk(name, "([");
    if (!bracket || !columns[c].unit) return true;
    simplify_name(bracket + 1, ")]", given);
    simplify_name(columns[c].unit, "", wanted);
    return !*given || !strcmp(given, wanted) ||
           fail(why, "column \"%.60s\": expected %s%s; convert the values first", name,
                *wanted ? "the unit " : "no unit", columns[c].unit);
}

/* A name that is nearly a known one is a slip. Any other is someone's own column. */
static bool pass_unknown(table *t, const char *name, fault *why) {
    suggestion s = {.typed = name};
    for (column c = X; c < SKIPPED; c++)
        if (strlen(columns[c].names[0]) > 2) consider(&s, columns[c].names[0]);
    if (s.nearest) return fail_unknown(why, "column", &s, "");
    fault before = t->scene->warning;
    fail(&t->scene->warning, "%.800s%s\"%.40s\"", before.text,
         *before.text ? ", " : "these columns are not used: ", name);
    return true;
}

static bool take_layout(table *t, const table_row *row, fault *why) {
    bool seen[UNKNOWN + 1] = {0};
    t->width = row->count;
    for (size_t i = 0; i < row->count; i++) {
        column c = t->layout[i] = column_named(row->cells[i]);
        if (c < SKIPPED && seen[c]) return fail(why, "two columns give %s", columns[c].names[0]);
        seen[c] = true;
        if (!(c == UNKNOWN ? pass_unknown(t, row->cells[i], why)
                           : check_unit(row->cells[i], c, why)))
            return false;
    }
    if (!seen[X] || !seen[Y]) return fail(why, "expected columns x and y");
    return seen[RADIUS] || seen[DIAMETER] || (seen[WIDTH] && seen[HEIGHT]) ||
           fail(why, "expected a column radius or diameter, or columns width and height");
}

static const char separators[] = "\t;,| ";

/* Splits a copy of the next line, to try a separator on it. */
static bool try_split(const char *text, char separator, char copy[4096], table_row *row) {
    size_t line = 0;
    snprintf(copy, 4096, "%.*s", (int)strcspn(text, "\n"), text);
    return split_row(&copy, &line, separator, row, &(fault){0});
}

static void skip_line(table *t) {
    t->text += strcspn(t->text, "\n");
    t->text += *t->text == '\n';
    t->line++;
}

/* The length of what marks a header as a comment, or heads a LAMMPS dump's columns. */
static size_t header_mark(const char *text) {
    return !strncmp(text, "ITEM: ATOMS", 11) ? 11 : strspn(text, "#%");
}

/* A header names x or y, and at least two known columns in all. */
static int header_score(const table_row *row) {
    int known = 0, axes = 0;
    for (size_t i = 0; i < row->count; i++) {
        column c = column_named(row->cells[i]);
        known += c < SKIPPED;
        axes += c <= Y;
    }
    return axes && known >= 2 && 2 * (size_t)known + 6 > row->count
               ? known + (axes == 2 ? MAX_CELLS : 0)
               : 0;
}

static bool find_header(table *t, fault *why) {
    enum { MOST_TITLE_LINES = 100 };
    table best = *t;
    int best_score = 0;
    for (; *t->text && t->line <= MOST_TITLE_LINES; skip_line(t)) {
        for (const char *separator = separators; *separator; separator++) {
            char copy[4096];
            table_row row;
            int score = try_split(t->text + header_mark(t->text), *separator, copy, &row)
                            ? header_score(&row)
                            : 0;
            if (score <= best_score) continue;
            best_score = score;
            best = *t;
            best.style.separator = *separator;
        }
    }
    if (!best_score)
        return fail(why, "expected a header row that names x, y and radius; for a table without "
                         "one, give --columns x,y,radius");
    *t = best;
    t->text += header_mark(t->text);
    table_row row;
    return split_row(&t->text, &t->line, t->style.separator, &row, why) &&
           (take_layout(t, &row, why) || fail_at(why, "line %zu", best.line));
}

static bool starts_with_numbers(const table_row *row, const table *t) {
    for (size_t i = 0; i < row->count; i++) {
        double value;
        if (t->layout[i] <= Y &&
            !parse_cell_number(row->cells[i], 0, &(number_style){0}, &value, &(fault){0}))
            return false;
    }
    return true;
}

/* With no header, the table starts at the first line that has a digit first. */
static bool use_named_columns(table *t, const char *names, fault *why) {
    char copy[4096];
    table_row row;
    if (!try_split(names, ',', copy, &row) || !take_layout(t, &row, why))
        return fail_at(why, "--columns");
    for (; *t->text; skip_line(t)) {
        for (const char *separator = separators; *separator; separator++) {
            t->style.separator = *separator;
            if (try_split(t->text, *separator, copy, &row) && row.count == t->width &&
                starts_with_numbers(&row, t))
                return true;
        }
        if (strspn(t->text, "0123456789+-.,;eE \t") == strcspn(t->text, "\n") &&
            strcspn(t->text, "0123456789") < strcspn(t->text, "\n"))
            return fail(why, "line %zu: expected the %zu values that --columns names", t->line,
                        t->width);
    }
    return fail(why, "no line has the %zu values that --columns names", t->width);
}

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

static float given_or(double value, float otherwise) {
    return isnan(value) ? otherwise : (float)limit(value, -3e38, 3e38);
}

/* `v` has NaN for each empty cell. */
static bool shape_body(const double *v, int shape, jo_body_def *def, fault *why) {
    def->radius = given_or(v[RADIUS], given_or(v[DIAMETER] / 2, 0));
    def->size = (jo_vec2){given_or(v[WIDTH], 0), given_or(v[HEIGHT], 0)};
    bool round = def->radius != 0, square = def->size.x != 0 || def->size.y != 0;
    if (isnan(v[X]) || isnan(v[Y]))
        return fail(why, "expected a number for %s", isnan(v[X]) ? "x" : "y");
    if (shape == JO_POLYGON) return fail(why, "a table cannot hold polygons; use a scene file");
    if (shape < 0 && round == square)
        return fail(why, "expected either a radius, or a width and a height%s",
                    round ? ", not both" : "");
    if (fabs(v[DIAMETER] - 2 * v[RADIUS]) > 1e-3 * fabs(v[DIAMETER]))
        return fail(why, "the radius and the diameter disagree");
    def->shape = shape >= 0 ? (jo_shape)shape : round ? JO_CIRCLE : JO_BOX;
    def->position = (jo_point){v[X], v[Y]};
    def->velocity = (jo_vec2){given_or(v[VX], 0), given_or(v[VY], 0)};
    def->angle = given_or(v[ANGLE], 0);
    def->angular_velocity = given_or(v[SPIN], 0);
    double covered = def->shape == JO_CIRCLE ? PI * def->radius * def->radius
                                             : (double)def->size.x * def->size.y;
    def->density = given_or(v[DENSITY], given_or(v[MASS] / covered, def->density));
    def->friction = given_or(v[FRICTION], def->friction);
    def->restitution = given_or(v[RESTITUTION], 0);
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
        return fail(why,
                    "there are %zu values for %zu columns, and spaces don't show which are missing",
                    row->count, t->width);
    for (size_t i = 0; i < row->count; i++) {
        column c = t->layout[i];
        char *cell = row->cells[i];
        if (c >= SKIPPED || !*cell || !strcasecmp(cell, "NA") || !strcasecmp(cell, "N/A") ||
            !strcasecmp(cell, "null"))
            continue;
        if (!(c < TYPE ? parse_cell_number(cell, line, &t->style, &values[c], why)
                       : read_word(cell, c, &def, &shape, why)))
            return fail_at(why, "column %s", columns[c].names[0]);
    }
    jo_world *world = t->scene->world;
    return shape_body(values, shape, &def, why) &&
           succeeded(world, jo_world_add(world, &def, NULL), why);
}

static bool repeats_header(const table *t, const table_row *row) {
    for (size_t i = 0; i < row->count; i++)
        if (isdigit((unsigned char)*row->cells[i]) || i >= t->width ||
            column_named(row->cells[i]) != t->layout[i])
            return false;
    return row->count == t->width;
}

static bool add_room(scene *s, fault *why) {
    area inside = area_of_bodies(s->world, ALL_TYPES);
    double size = fmax(inside.max.x - inside.min.x, inside.max.y - inside.min.y),
           margin = size / 20;
    builder b = {.scene = s, .why = why};
    build_room(&b,
               (area){{inside.min.x - margin, inside.min.y - margin},
                      {inside.max.x + margin, inside.max.y + margin}},
               fmax(margin, 0.01), jo_circle_def(0));
    return !b.failed || fail_at(why, "the room around the bodies (--no-room leaves it out)");
}

bool read_table_text(scene *s, char *text, const load_options *options, fault *why) {
    table t = {.scene = s, .line = 1};
    t.text = text;
    if (!(options->columns ? use_named_columns(&t, options->columns, why) : find_header(&t, why)))
        return false;
    while (*t.text) {
        table_row row;
        size_t line = t.line;
        if (*t.text == '#' && t.layout[0] != COLOR) {
            skip_line(&t);
            continue;
        }
        if (!split_row(&t.text, &t.line, t.style.separator, &row, why)) return false;
        if (row.count && !repeats_header(&t, &row) && !read_row(&t, &row, line, why))
            return fail_at(why, "line %zu", line);
    }
    if (!check_number_style(&t.style, why)) return false;
    if (!jo_world_profile(s->world).all_bodies)
        return fail(why, "the table has no rows under its header");
    return options->no_room || !area_is_empty(area_of_bodies(s->world, 1U << JO_STATIC)) ||
           add_room(s, why);
}
