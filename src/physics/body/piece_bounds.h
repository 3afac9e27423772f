/* Boxes around the pieces of a body that has many. */
#ifndef PHYSICS_BODY_PIECE_BOUNDS_H
#define PHYSICS_BODY_PIECE_BOUNDS_H

#include "body_lanes.h"

/* Around pieces whose bodies move from `start` by `travel`, and turn by up to `turn` either way. */
INLINE vbox box_of_piece(const vshape *piece, vvec start, vvec travel, vfloat turn, vfloat margin) {
    vvec low = {splat(ABSENT), splat(ABSENT)}, high = opposite(low);
    vfloat square = ZERO;
    for (uint32_t i = 0; i < piece->corner_count; i++) {
        vcorner corner = gather_corner(piece->corners + i, piece->first_corner);
        vvec at = rotate(piece->rotation, XY(corner));
        low = (vvec){least(low.x, at.x), least(low.y, at.y)};
        high = (vvec){most(high.x, at.x), most(high.y, at.y)};
        square = most(square, dot(at, at));
    }
    vfloat far = root(square), swing = turn * far;
    margin += piece->rounding + ROUNDING * (magnitude(start.x) + magnitude(start.y) + far);
    vbox turned = {start.x + most(low.x - swing, -far), start.y + most(low.y - swing, -far),
                   start.x + least(high.x + swing, far), start.y + least(high.y + swing, far)};
    return stretch_box(turned, travel, (vvec){margin, margin});
}

#endif
