/* Now and then, puts bodies and contacts in the quadtree's order, so neighbours share caches. */
#ifndef PHYSICS_REORDER_H
#define PHYSICS_REORDER_H

#include "world.h"

void jo_keep_in_order(jo_world *world);

#endif
