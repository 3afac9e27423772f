/* Holes in a polygon. Each is joined to the outline by a cut of no width, which leaves one outline
 * (Eberly, "Triangulation by Ear Clipping", 2002). */
#ifndef JOSTLE_HOLES_H
#define JOSTLE_HOLES_H

#include "physics/base/workspace.h"

/* Tidies them in place. Each must lie inside the outline, and clear of it and of the others. */
jo_status jo_tidy_holes(workspace *work, const jo_part *part);
/* `points` has the outline, and room for JO_MAX_POINTS. Returns how many it has then. */
int jo_join_holes(jo_vec2 *points, int count, jo_holes holes);

#endif
