/* The solver's passes, for one group. */
#ifndef PHYSICS_DIRECT_PASSES_H
#define PHYSICS_DIRECT_PASSES_H

#include "group.h"

/* Brings its masses and joints up to date with its bodies' shifts. */
void jo_place_group(direct_group *group);
void jo_push_out_group(direct_group *group);
void jo_relax_group(direct_group *group);

/* `system` is its own, or has copies of its joints' rows, and has been solved. Returns whether any
 * broke. */
bool jo_tear_weakest(direct_group *group, constraint_system *system);
/* After the step. */
void jo_correct_group(direct_group *group);

#endif
