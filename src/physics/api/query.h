/* Questions about where bodies are. */
#ifndef PHYSICS_API_QUERY_H
#define PHYSICS_API_QUERY_H

#include "physics/world.h"

/* Fills the quadtree's `hits` with the pieces that may be in a rectangle. */
bool jo_search_region(jo_world *world, jo_point min, jo_point max);
/* Brings the quadtree and the seams up to date. */
jo_status jo_prepare_casts(jo_world *world);
bool jo_piece_holds(const body_store *bodies, uint32_t piece, jo_point point);

#endif
