#ifndef PHYSICS_DIRECT_INTERIOR_POINT_H
#define PHYSICS_DIRECT_INTERIOR_POINT_H

#include "system.h"

/* Needs no guess, and leaves the statuses as a good one for next time. */
void jo_solve_by_interior_point(constraint_system *s);

#endif
