/* An order of elimination that keeps a group's matrix narrow: breadth first from one end, and then
 * reversed (Cuthill and McKee, 1969; George, 1971). It follows from the order of the links alone.
 */
#ifndef PHYSICS_DIRECT_ORDERING_H
#define PHYSICS_DIRECT_ORDERING_H

#include "groups.h"
#include "physics/tuning.h"

enum { MOST_WORK = 4 * THIN * THIN }; /* products of blocks, for each body */

/* Makes a group of the bodies that some links connect, unless its matrix would be too costly to
 * factor. False when out of memory. */
bool jo_add_group(direct_groups *groups, const group_link *links, uint32_t count);

#endif
