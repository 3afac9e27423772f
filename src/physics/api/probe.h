/* A shape that is in no world, held against the pieces of one. */
#ifndef PHYSICS_API_PROBE_H
#define PHYSICS_API_PROBE_H

#include "figure.h"
#include "physics/geometry/collide.h"

/* A convex piece with the pose of its body. */
typedef struct {
    const outline_corner *corners;
    uint32_t count;
    float rounding, inner;
    jo_point position;
    vvec rotation;
} placed_piece;

uint32_t jo_count_pieces(const figure *f);
placed_piece jo_piece_of_figure(const figure *f, uint32_t index);
/* In a periodic cell, its image that is nearest to a place. */
placed_piece jo_piece_in_world(const body_store *bodies, uint32_t piece, jo_point near);
/* With no size. */
placed_piece jo_point_piece(const body_store *bodies, jo_point at);
/* How far it extends from its body's centre, in a direction. */
float jo_extent_of(const placed_piece *piece, vvec way);
/* Its points are relative to b's position. */
vmanifold jo_collide_placed(const placed_piece *a, const placed_piece *b);

#endif
