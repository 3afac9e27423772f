#include "lammps.h"

#include <glib.h>
#include <math.h>
#include <string.h>

bool is_lammps_dump(const char *text) {
    return g_str_has_prefix(text + strspn(text, " \t\n"), "ITEM:") && strstr(text, "BOUNDS");
}

typedef struct {
    particle_file file;
    double depth;   /* of the box, along z */
    bool scaled[3]; /* x, y and z are shares of the box */
    double expected;
} dump;

static bool is_word(const table_row *words, size_t index, const char *word) {
    return index < words->count && !strcmp(words->cells[index], word);
}

/* Each line has an edge of the box, and one coordinate of its corner. */
static bool read_general_box(dump *d, fault *why) {
    double lines[3][4];
    table_row words;
    for (size_t axis = 0; axis < 3; axis++) {
        split_words(take_line(&d->file), &words);
        for (size_t i = 0; i < 4; i++)
            if (!word_as_number(&words, i, &lines[axis][i], why)) return false;
        for (size_t i = 0; i < 3; i++)
            if (i != axis && !check_upright(&words, i, why)) return false;
    }
    d->depth = lines[2][2];
    return set_cell(&d->file, (jo_point){lines[0][0], 0}, (jo_point){0, lines[1][1]},
                    (jo_point){lines[0][3], lines[1][3]}, why);
}

/* `head` is such as "ITEM: BOX BOUNDS pp ff pp", perhaps with "xy xz yz" or "abc origin" before the
 * edges. */
static bool read_box(dump *d, const table_row *head, fault *why) {
    bool tilts = is_word(head, 3, "xy"), general = is_word(head, 3, "abc");
    size_t first = tilts ? 6 : general ? 5 : 3;
    surroundings *around = &d->file.around;
    for (size_t axis = 0; axis < 2; axis++)
        around->periodic[axis] = first + axis >= head->count || *head->cells[first + axis] == 'p';
    if (general) return read_general_box(d, why);
    double back = 0, *least[] = {&around->box.min.x, &around->box.min.y, &back},
           *greatest[] = {&around->box.max.x, &around->box.max.y, &d->depth};
    for (size_t axis = 0; axis < 3 && !g_str_has_prefix(d->file.text, "ITEM:"); axis++) {
        table_row words;
        split_words(take_line(&d->file), &words);
        if (!(axis < 2 ? read_bounds(&words, least[axis], greatest[axis], why)
                       : word_as_number(&words, 0, &back, why) &&
                             word_as_number(&words, 1, &d->depth, why)) ||
            (tilts && !check_upright(&words, 2, why)))
            return false;
    }
    d->depth -= back;
    return true;
}

static bool read_columns(dump *d, const table_row *head, fault *why) {
    // clang-format off
    static const property known[] = {
        {"x", 1, {X}}, {"xu", 1, {X}}, {"xs", 1, {X}}, {"xsu", 1, {X}},
        {"y", 1, {Y}}, {"yu", 1, {Y}}, {"ys", 1, {Y}}, {"ysu", 1, {Y}},
        {"z", 1, {ATOM_Z}}, {"zu", 1, {ATOM_Z}}, {"zs", 1, {ATOM_Z}}, {"zsu", 1, {ATOM_Z}},
        {"vx", 1, {VX}}, {"vy", 1, {VY}}, {"vz", 1, {ATOM_VZ}},
        {"omegax", 1, {ATOM_SPIN_X}}, {"omegay", 1, {ATOM_SPIN_Y}}, {"omegaz", 1, {SPIN}},
        {"ix", 1, {ATOM_DERIVED}}, {"iy", 1, {ATOM_DERIVED}}, {"iz", 1, {ATOM_DERIVED}},
        {"half_x", 1, {ATOM_HALF_X}}, {"half_y", 1, {ATOM_HALF_Y}},
        {"shapex"}, {"quatw"}, {0}};
    // clang-format on
    for (size_t i = 2; i < head->count; i++) {
        const char *name = head->cells[i];
        if (!add_property(&d->file, known, name, 1, false, why)) return false;
        int gives = d->file.gives[i - 2];
        if (gives == X || gives == Y || gives == ATOM_Z)
            d->scaled[gives == ATOM_Z ? 2 : gives] = g_ascii_tolower(name[1]) == 's';
    }
    return true;
}

static bool read_atom(dump *d, const table_row *words, fault *why) {
    particle *p = read_particle(&d->file, words, why);
    area box = d->file.around.box;
    if (!p) return false;
    if (d->scaled[0]) p->values[X] = box.min.x + p->values[X] * (box.max.x - box.min.x);
    if (d->scaled[1]) p->values[Y] = box.min.y + p->values[Y] * (box.max.y - box.min.y);
    if (d->scaled[2]) p->values[ATOM_Z] *= d->depth;
    return true;
}

static bool read_item(dump *d, const table_row *head, fault *why) {
    return is_word(head, 1, "BOX")     ? read_box(d, head, why)
           : is_word(head, 1, "ATOMS") ? read_columns(d, head, why)
                                       : true;
}

/* Only the first frame names the units. */
static bool read_items(dump *d, fault *why) {
    particle_file *file = &d->file;
    table_row head = {0}, words;
    int64_t frames = 0;
    for (char *line; (line = take_line(file));) {
        split_words(line, &words);
        if (is_word(&words, 0, "ITEM:")) {
            frames += is_word(&head, 1, "ATOMS");
            head = words;
            if (is_wanted_frame(file, frames) && !read_item(d, &head, why)) return false;
        } else if (words.count && !frames && is_word(&head, 1, "UNITS")) {
            if (!take_units(file, words.cells[0], why)) return false;
        } else if (words.count && is_wanted_frame(file, frames)) {
            if (is_word(&head, 1, "NUMBER") && !word_as_number(&words, 0, &d->expected, why))
                return false;
            if (is_word(&head, 1, "ATOMS") && !read_atom(d, &words, why)) return false;
        }
    }
    return check_frames(file, frames + is_word(&head, 1, "ATOMS"), why) &&
           check_count(file, d->expected, why);
}

bool read_lammps_dump(scene *s, char *text, const load_options *options, fault *why) {
    dump d = {open_particles(s, text, options), .expected = NAN};
    return close_particles(&d.file, read_items(&d, why), why);
}
