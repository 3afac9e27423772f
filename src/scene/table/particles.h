/* What the readers of LAMMPS and XYZ files share: lines of words, and the particles of one frame.
 */
#ifndef SCENE_TABLE_PARTICLES_H
#define SCENE_TABLE_PARTICLES_H

#include "scene/table/grains.h"

/* What a particle's line can give, after the numbers that any table can. */
enum {
    ATOM_ID = TYPE,
    ATOM_Z,
    ATOM_VZ,
    ATOM_SPIN_X,
    ATOM_SPIN_Y,
    ATOM_MOMENTUM_X,
    ATOM_MOMENTUM_Y,
    ATOM_MOMENTUM_Z,
    ATOM_MOVES,
    ATOM_RED,
    ATOM_GREEN,
    ATOM_BLUE,
    /* Of Jostle's own traces. */
    ATOM_SHAPE,
    ATOM_BODY_TYPE,
    ATOM_HALF_X,
    ATOM_HALF_Y,
    ATOM_FIXED_ROTATION,
    ATOM_SENSOR,
    ATOM_ONE_WAY,
    ATOM_APPARATUS,
    ATOM_VALUES,

    ATOM_TYPE,    /* a word, which --fixed-types can name */
    ATOM_DERIVED, /* it follows from the others, or from a step */
    ATOM_UNKNOWN
};

typedef struct {
    double values[ATOM_VALUES]; /* NaN where not given */
    size_t line;
} particle;

/* A property in a file, and what each of its components gives. */
typedef struct {
    const char *name;
    int width; /* 0: it is refused, as it gives a shape that no table can hold */
    int gives[4];
} property;

typedef struct {
    scene *scene;
    load_options options;
    char *text;  /* what is left to read */
    size_t line; /* the number of the last that was read */
    LIST(particle) particles;
    surroundings around;
    double mass_unit, time_unit; /* kg and s */

    int gives[MAX_CELLS]; /* of each column */
    size_t width;
    fault unused;         /* the names of the columns that give nothing */
    uint64_t fixed_found; /* a bit for each of the fixed types */
} particle_file;

particle_file open_particles(scene *s, char *text, const load_options *options);
/* With its no-break spaces made plain. NULL at the end. */
char *take_line(particle_file *file);
/* Splits a line in place, up to any #. */
void split_words(char *line, table_row *words);
bool word_as_number(const table_row *words, size_t index, double *value, fault *why);
/* Of the line that was last read, with nothing given. NULL when out of memory. */
particle *new_particle(particle_file *file, fault *why);
/* Adds the columns of a property. Its name is looked up in `known`, which ends with a row of zeros,
 * and among those that Jostle's traces have in every format. */
bool add_property(particle_file *file, const property *known, const char *name, size_t width,
                  bool is_text, fault *why);
bool has_column(const particle_file *file, int gives);
/* From a line with those columns. NULL on failure. */
particle *read_particle(particle_file *file, const table_row *words, fault *why);
/* Takes the box from its two edges and its corner. A tilt is refused. */
bool set_cell(particle_file *file, jo_point a, jo_point b, jo_point origin, fault *why);
/* In order of id. */
void sort_particles(particle_file *file);
/* If all has been read, makes the scene; if not, adds the line to the fault. It frees the list. */
bool close_particles(particle_file *file, bool read, fault *why);
/* After the last frame. */
bool check_frames(const particle_file *file, int64_t count, fault *why);

static inline bool is_wanted_frame(const particle_file *file, int64_t index) {
    return index == (file->options.frame_given ? file->options.frame : 0);
}

#endif
