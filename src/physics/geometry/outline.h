/* Simple outlines: tidying them, finding where they cross, and cutting them into convex pieces. */
#ifndef PHYSICS_GEOMETRY_OUTLINE_H
#define PHYSICS_GEOMETRY_OUTLINE_H

#include "physics/base/workspace.h"
#include "shape.h"

/* Drops repeated points, and with `flat_too` those on the line between their neighbours. Returns
 * how many are left. */
int jo_tidy_points(jo_vec2 *points, int count, bool closed, bool flat_too);
/* Those that are in line with their neighbours to within rounding. Returns how many are left. */
int jo_drop_straight_corners(jo_vec2 *points, int count);
bool jo_is_convex(const jo_vec2 *points, int count);
bool jo_segments_meet(jo_vec2 a, jo_vec2 b, jo_vec2 c, jo_vec2 d);
/* Whether two edges cross or touch; and then the corners that they start at, and the place. */
bool jo_find_crossing(const jo_vec2 *points, int count, int edges[2], jo_point *place);

/* Corners by their index in an outline, counter-clockwise. */
typedef struct {
    uint16_t corner[JO_MAX_VERTICES];
    int count;
} index_loop;

/* `loops` has room for `count` of them. Returns how many there are, or 0 if it can't be cut. */
int jo_cut_outline(const jo_vec2 *points, int count, index_loop *loops);

#endif
