/* A frame of a trace for other programs: extended XYZ for OVITO and ASE, or a LAMMPS dump. */
#ifndef RECORD_TRACE_FRAMES_H
#define RECORD_TRACE_FRAMES_H

#include "record/rows.h"
#include "scene/scene.h"

typedef enum { TRACE_CSV, TRACE_XYZ, TRACE_DUMP } trace_format;

/* By its extension. */
trace_format trace_format_of(const char *path);
/* ASE takes a cell to start at 0. So along an axis that is periodic, or on which grains lie below
 * 0, this is taken from every place. */
jo_point xyz_offset_of(const scene *s);
void write_xyz_frame(row_file *file, jo_world *world, jo_point offset);
void write_dump_frame(row_file *file, jo_world *world);

#endif
