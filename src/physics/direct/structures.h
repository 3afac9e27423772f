/* A structure is the bodies that are stacked face to face. Its own weight may be too much for
 * iteration, and the more slender it is, the less it takes to buckle it. */
#ifndef PHYSICS_DIRECT_STRUCTURES_H
#define PHYSICS_DIRECT_STRUCTURES_H

#include "groups.h"

/* Holds the contacts of those that would give for the direct solver. */
bool jo_hold_structures(direct_groups *groups);

#endif
