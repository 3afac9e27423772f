/* The solver's two passes, for one group. */
#ifndef PHYSICS_DIRECT_PASSES_H
#define PHYSICS_DIRECT_PASSES_H

#include "group.h"

/* Brings its masses and joints up to date with its bodies' shifts. */
void jo_place_group(direct_group *group);
void jo_push_out_group(direct_group *group);
void jo_relax_group(direct_group *group);

#endif
