#include "lammps.h"

#include "base/numbers.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SPHERE_STYLE "the atom style sphere (id, type, diameter, density, x, y and z)"

bool is_lammps_data(const char *text) {
    enum { HEAD = 4096 };
    return (g_strstr_len(text, HEAD, "xhi") || g_strstr_len(text, HEAD, "avec")) &&
           strstr(text, "\nAtoms");
}

typedef struct {
    particle_file file;
    double atoms, types;   /* NaN if the header doesn't say */
    jo_point a, b, origin; /* of a general triclinic box */
    bool named_sphere;
} data_file;

/* LAMMPS weighs it as a sphere. With no style named, only the values can show that it is another.
 */
static bool read_sphere(data_file *d, table_row *words, fault *why) {
    static const int columns[] = {ATOM_ID, ATOM_TYPE, DIAMETER, MASS, X, Y, ATOM_Z};
    enum { IMAGE_FLAGS = 3 };
    if (words->count == COUNT(columns) + IMAGE_FLAGS) words->count = COUNT(columns);
    if (words->count != COUNT(columns)) return fail(why, "expected " SPHERE_STYLE);
    memcpy(d->file.gives, columns, sizeof columns);
    d->file.width = COUNT(columns);
    particle *p = read_particle(&d->file, words, why);
    if (!p) return false;
    double type = 1; /* It may be a label. */
    if (!g_ascii_isalpha(*words->cells[1]) && !word_as_number(words, 1, &type, why)) return false;
    if (type < 1 || type > d->types || !(p->values[DIAMETER] > 0 && p->values[MASS] > 0))
        return fail(why, "expected " SPHERE_STYLE "; these values are of another, such as full");
    p->values[MASS] *= PI / 6 * pow(p->values[DIAMETER], 3);
    return true;
}

static int compare_ids(const void *id, const void *item) {
    double wanted = *(const double *)id, found = ((const particle *)item)->values[ATOM_ID];
    return (wanted > found) - (wanted < found);
}

/* The particles are in order. */
static bool read_velocity(particle_file *file, const table_row *words, fault *why) {
    static const int columns[] = {VX, VY, ATOM_VZ, ATOM_SPIN_X, ATOM_SPIN_Y, SPIN};
    double id = 0;
    if (!word_as_number(words, 0, &id, why)) return false;
    particle *p = file->particles.count ? bsearch(&id, file->particles.items, file->particles.count,
                                                  sizeof *p, compare_ids)
                                        : NULL;
    if (!p) return fail(why, "there is no atom %.0f", id);
    for (size_t i = 0; i < COUNT(columns); i++)
        if (!word_as_number(words, i + 1, &p->values[columns[i]], why)) return false;
    return true;
}

static bool read_pair(const table_row *words, jo_point *pair, fault *why) {
    return word_as_number(words, 0, &pair->x, why) && word_as_number(words, 1, &pair->y, why);
}

static bool read_header_line(data_file *d, const table_row *words, fault *why) {
    const char *last = words->cells[words->count - 1];
    area *box = &d->file.around.box;
    if (!strcmp(last, "atoms")) return word_as_number(words, 0, &d->atoms, why);
    if (words->count == 3 && !strcmp(words->cells[1], "atom"))
        return word_as_number(words, 0, &d->types, why);
    if (!strcmp(last, "xhi")) return read_bounds(words, &box->min.x, &box->max.x, why);
    if (!strcmp(last, "yhi")) return read_bounds(words, &box->min.y, &box->max.y, why);
    if (!strcmp(last, "yz")) return check_upright(words, 0, why);
    jo_point *vector = !strcmp(last, "avec")     ? &d->a
                       : !strcmp(last, "bvec")   ? &d->b
                       : !strcmp(last, "origin") ? &d->origin
                                                 : NULL;
    return !vector ||
           (read_pair(words, vector, why) && set_cell(&d->file, d->a, d->b, d->origin, why));
}

/* `style` is what follows a # on the section's line; it may be NULL. */
static bool begin_section(data_file *d, const table_row *words, const char *style, fault *why) {
    const char *name = words->cells[0], *last = words->cells[words->count - 1];
    sort_particles(&d->file);
    if (!strcmp(name, "Atoms"))
        return !style ||
               (g_str_has_prefix(style, "sphere") && !g_ascii_isalnum(style[strlen("sphere")])) ||
               fail(why, "expected " SPHERE_STYLE ", not \"%.40s\"", style);
    if (!strcmp(name, "Masses") && d->named_sphere) {
        scene_warn(d->file.scene, "its Masses are not used, since each sphere has a density");
        return true;
    }
    if (!strcmp(name, "Masses"))
        return fail(why, "expected " SPHERE_STYLE "; only other styles have a section Masses");
    if (!strcmp(last, "Coeffs")) scene_warn(d->file.scene, "its %.40s Coeffs are not used", name);
    return !strcmp(name, "Velocities") || !strcmp(last, "Coeffs") || !strcmp(last, "Labels") ||
           fail(why, "it has a section %.40s, and Jostle reads only loose spheres", name);
}

/* write_data names the units in its title. */
static bool read_title(particle_file *file, fault *why) {
    char *units = strstr(take_line(file), "units = ");
    table_row words;
    split_words(units, &words);
    return words.count < 3 || take_units(file, words.cells[2], why);
}

static bool read_sections(data_file *d, fault *why) {
    particle_file *file = &d->file;
    const char *section = "";
    table_row words;
    if (!read_title(file, why)) return false;
    for (char *line; (line = take_line(file));) {
        char *comment = strchr(line, '#');
        split_words(line, &words);
        if (!words.count) continue;
        bool heads = g_ascii_isalpha(*words.cells[0]) && words.count <= 3 &&
                     g_ascii_isalpha(*words.cells[words.count - 1]);
        if (heads) section = words.cells[0];
        if (!(heads       ? begin_section(d, &words, comment ? g_strstrip(comment + 1) : NULL, why)
              : !*section ? read_header_line(d, &words, why)
              : !strcmp(section, "Atoms")
                  ? read_sphere(d, &words, why)
                  : strcmp(section, "Velocities") != 0 || read_velocity(file, &words, why)))
            return false;
    }
    return check_frames(file, 1, why) && check_count(file, d->atoms, why);
}

bool read_lammps_data(scene *s, char *text, const load_options *options, fault *why) {
    data_file d = {open_particles(s, text, options), NAN, NAN};
    d.named_sphere = strstr(text, "# sphere");
    d.file.around.periodic[0] = d.file.around.periodic[1] = true;
    scene_warn(s, "a data file doesn't say which edges repeat, so all do, as is usual in LAMMPS");
    return close_particles(&d.file, read_sections(&d, why), why);
}
