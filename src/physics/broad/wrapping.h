/* Keeping centres inside the periodic cell. */
#ifndef PHYSICS_BROAD_WRAPPING_H
#define PHYSICS_BROAD_WRAPPING_H

#include "physics/base/step_params.h"
#include "physics/broad/quadtree.h"

/* Those that have just moved, or `all`. */
void jo_wrap_bodies(quadtree *tree, bool all);

/* A pair meets through one image, so a step is refused if two bodies would pass each other by half
 * the cell. */
jo_status jo_check_travel(const body_store *bodies, const step_params *step);

#endif
