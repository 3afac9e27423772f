/* Any shape as convex pieces, which are what collides. */
#ifndef PHYSICS_GEOMETRY_PIECES_H
#define PHYSICS_GEOMETRY_PIECES_H

#include "physics/base/workspace.h"
#include "shape.h"

/* In its body's frame. */
typedef struct {
    outline_corner corners[JO_MAX_VERTICES];
    uint32_t count, part;
    float rounding;
} convex_piece;

typedef ARRAY(convex_piece) piece_array;

/* Adds the pieces of one part, which is valid and tidy. Versions 1 to 3 of `resume` name those of
 * outlines that were cut `by_ears_alone`: with every corner, and no rim. */
jo_status jo_add_pieces(workspace *work, piece_array *pieces, const jo_part *part, uint32_t index,
                        bool by_ears_alone);
/* Widens the half size and the outer radius to hold it. */
void jo_take_in_piece(shape_facts *facts, const convex_piece *piece);

#endif
