#include "xyz.h"

#include "base/numbers.h"
#include "base/suggestion.h"
#include "scene/table/particles.h"

#include <glib.h>
#include <math.h>
#include <string.h>

/* A key's value runs to its closing mark, or else to the next space. */
static const char *end_of_value(const char *value) {
    static const char opening[] = "\"'{[", closing[] = "\"'}]";
    const char *kind = *value ? strchr(opening, *value) : NULL, *at = value + 1;
    if (!kind) return value + strcspn(value, " \t\n");
    for (int depth = 1; depth && *at && *at != '\n'; at += *at == '\\' && at[1] ? 2 : 1)
        depth += *at == closing[kind - opening] ? -1 : *at == *value;
    return at;
}

/* Of a key on a frame's second line, in any letter case. NULL if it isn't there; else free it. */
static char *value_of(const char *line, const char *key) {
    while (*(line += strspn(line, " \t")) && *line != '\n') {
        size_t length =
            *line == '"' ? (size_t)(end_of_value(line) - line) : strcspn(line, "= \t\n");
        bool wanted = length == strlen(key) && !g_ascii_strncasecmp(line, key, length);
        line += length + strspn(line + length, " \t");
        if (*line != '=') continue;
        const char *value = line + 1 + strspn(line + 1, " \t");
        line = end_of_value(value);
        if (wanted) return g_strdelimit(g_strndup(value, (size_t)(line - value)), "\"'{}[],:", ' ');
    }
    return NULL;
}

bool is_xyz(const char *text) {
    const char *end = text + strspn(text, " \t0123456789");
    if (end == text || *end != '\n') return false;
    g_autofree char *properties = value_of(end + 1, "Properties"),
                    *lattice = value_of(end + 1, "Lattice");
    return properties || lattice;
}

/* It leaves `numbers` alone if the key isn't there. */
static bool read_numbers(const char *line, const char *key, double *numbers, size_t count,
                         fault *why) {
    g_autofree char *value = value_of(line, key);
    table_row words;
    split_words(value, &words);
    if (value && words.count != count)
        return fail(why, "%s: expected %zu number%s, not %zu", key, count, plural(count),
                    words.count);
    for (size_t i = 0; i < words.count; i++)
        if (!word_as_number(&words, i, &numbers[i], why)) return fail_at(why, "%s", key);
    return true;
}

/* With a Lattice and no pbc, every edge repeats. */
static bool read_pbc(const char *line, bool has_lattice, bool periodic[2], fault *why) {
    static const char *const truths[] = {"f", "t", "0", "1", "false", "true", NULL};
    g_autofree char *given = value_of(line, "pbc"), *value = g_ascii_strdown(given         ? given
                                                                             : has_lattice ? "t"
                                                                                           : "f",
                                                                             -1);
    table_row words;
    split_words(value, &words);
    for (size_t axis = 0; axis < 2; axis++) {
        int index = 0;
        if (!choose_word(truths, words.count ? words.cells[MIN(axis, words.count - 1)] : "",
                         "value", &index, why))
            return fail_at(why, "pbc");
        periodic[axis] = index % 2;
    }
    return true;
}

static bool read_cell(particle_file *file, const char *line, double offset[3], fault *why) {
    double cell[9] = {NAN}, origin[3] = {0}, gravity[3] = {NAN, NAN};
    surroundings *around = &file->around;
    if (!read_numbers(line, "Lattice", cell, 9, why) ||
        !read_numbers(line, "Origin", origin, 3, why) ||
        !read_numbers(line, "cell_origin", origin, 3, why) ||
        !read_numbers(line, "Offset", offset, 3, why) ||
        !read_pbc(line, !isnan(cell[0]), around->periodic, why))
        return false;
    bool is_trace = has_column(file, ATOM_BODY_TYPE);
    if (is_trace && !(read_numbers(line, "gravity", gravity, 3, why) &&
                      read_numbers(line, "time_step", &around->time_step, 1, why)))
        return false;
    around->gravity = (jo_point){gravity[0], gravity[1]};
    if (isnan(cell[0])) return true;
    if (!(cell[2] == 0 && cell[5] == 0))
        return fail(why,
                    "Lattice: its first two edges leave the plane, and Jostle has two dimensions");
    if (!set_cell(file, (jo_point){cell[0], cell[1]}, (jo_point){cell[3], cell[4]},
                  (jo_point){origin[0] + offset[0], origin[1] + offset[1]}, why))
        return fail_at(why, "Lattice");
    /* ASE gives an edge no length where there is no box, and a trace's only frames its bodies. */
    if (!around->periodic[0] && !around->periodic[1] && (is_trace || cell[0] == 0 || cell[4] == 0))
        around->box = NO_AREA;
    return true;
}

static bool read_properties(particle_file *file, const char *line, fault *why) {
    static const property known[] = {
        {"species", 1, {ATOM_TYPE}},
        {"atom_types", 1, {ATOM_TYPE}},
        {"Z", 1, {ATOM_DERIVED}},
        {"pos", 3, {X, Y, ATOM_Z}},
        {"pos", 2, {X, Y}},
        {"positions", 3, {X, Y, ATOM_Z}},
        {"velo", 3, {VX, VY, ATOM_VZ}},
        {"velo", 2, {VX, VY}},
        {"vel", 3, {VX, VY, ATOM_VZ}},
        {"velocities", 3, {VX, VY, ATOM_VZ}},
        {"momenta", 3, {ATOM_MOMENTUM_X, ATOM_MOMENTUM_Y, ATOM_MOMENTUM_Z}},
        {"masses", 1, {MASS}},
        {"radii", 1, {RADIUS}},
        {"omega", 3, {ATOM_SPIN_X, ATOM_SPIN_Y, SPIN}},
        {"omega", 1, {SPIN}},
        {"angular_velocity", 3, {ATOM_SPIN_X, ATOM_SPIN_Y, SPIN}},
        {"angular_velocity", 1, {SPIN}},
        {"orientation", 4, {ATOM_DERIVED, ATOM_DERIVED, ATOM_DERIVED, ATOM_DERIVED}},
        {"half_size", 2, {ATOM_HALF_X, ATOM_HALF_Y}},
        {"color", 3, {ATOM_RED, ATOM_GREEN, ATOM_BLUE}},
        {"move_mask", 1, {ATOM_MOVES}},
        {"aspherical_shape"},
        {0}};
    g_autofree char *given = value_of(line, "Properties"),
                    *value = g_strdup(given ? given : "species S 1 pos R 3");
    table_row words;
    split_words(value, &words);
    for (size_t i = 0; i < words.count; i += 3) {
        double width = 0;
        if (!word_as_number(&words, i + 2, &width, why) ||
            !add_property(file, known, words.cells[i], (size_t)limit(width, 0, MAX_CELLS + 1),
                          strchr("SsLl", *words.cells[i + 1]), why))
            return fail_at(why, "Properties");
    }
    return has_column(file, X) || fail(why, "expected pos among the Properties");
}

/* A trace has an Offset, which is to be added to every place. */
static bool read_line(particle_file *file, char *line, bool is_head, double offset[3], fault *why) {
    if (is_head) return read_properties(file, line, why) && read_cell(file, line, offset, why);
    table_row words;
    split_words(line, &words);
    particle *p = read_particle(file, &words, why);
    if (p) p->values[X] += offset[0], p->values[Y] += offset[1];
    return p;
}

static bool read_frames(particle_file *file, fault *why) {
    double offset[3] = {0};
    table_row words;
    int64_t frames = 0;
    for (char *line; (line = take_line(file));) {
        double count = 0;
        split_words(line, &words);
        if (!words.count) continue;
        bool wanted = is_wanted_frame(file, frames++);
        if (!word_as_number(&words, 0, &count, why)) return false;
        for (int64_t i = -1; (double)i < count; i++) {
            if (!(line = take_line(file)))
                return wanted ? fail(why, "the frame ends after %lld of its %.0f bodies",
                                     (long long)MAX(i, 0), count)
                              : check_frames(file, frames - 1, why);
            if (wanted && !read_line(file, line, i < 0, offset, why)) return false;
        }
    }
    return check_frames(file, frames, why);
}

bool read_xyz(scene *s, char *text, const load_options *options, fault *why) {
    particle_file file = open_particles(s, text, options);
    return close_particles(&file, read_frames(&file, why), why);
}
