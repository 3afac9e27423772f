/* From a row's numbers to a body, and from the bodies to a scene. Every kind of table ends here. */
#ifndef SCENE_TABLE_GRAINS_H
#define SCENE_TABLE_GRAINS_H

#include "scene/table/table_header.h"

/* `given` has NaN for each value that isn't given, and `shape` is -1 if that isn't. */
bool shape_body(const double given[TYPE], int shape, const load_options *options, jo_body_def *def,
                fault *why);
/* Says which one was loaded, if there are several and the user named none. */
void tell_of_frames(scene *s, const load_options *options, double first, double last);

/* What a file says of the space around its bodies. */
typedef struct {
    area box; /* in the table's unit; empty if it has none */
    bool periodic[2];
    bool bare;        /* it needs no walls but its own */
    jo_point gravity; /* NaN if it doesn't say */
    double time_step; /* 0 if it doesn't say */
} surroundings;

/* Gives the scene a step that fits, and walls unless it has some. */
bool finish_table(scene *s, const load_options *options, const surroundings *around, fault *why);

#endif
