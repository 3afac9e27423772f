/* LAMMPS's dump files and data files, of spheres in two dimensions. */
#ifndef SCENE_TABLE_LAMMPS_H
#define SCENE_TABLE_LAMMPS_H

#include "scene/table/particles.h"

bool is_lammps_dump(const char *text);
bool is_lammps_data(const char *text);
/* Into an empty scene. The text is used up. */
bool read_lammps_dump(scene *s, char *text, const load_options *options, fault *why);
bool read_lammps_data(scene *s, char *text, const load_options *options, fault *why);

/* For those two. */
bool read_bounds(const table_row *words, double *least, double *greatest, fault *why);
bool check_upright(const table_row *words, size_t index, fault *why);
/* `expected` is NaN if the file doesn't say. */
bool check_count(const particle_file *file, double expected, fault *why);
/* The argument of LAMMPS's command `units`. */
bool take_units(particle_file *file, const char *style, fault *why);

#endif
