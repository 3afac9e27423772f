/* Boxes with the world's axes, as the broad phase keeps them. */
#ifndef PHYSICS_GEOMETRY_BOX_H
#define PHYSICS_GEOMETRY_BOX_H

#include "physics/base/blocks.h"

typedef struct {
    float min_x, min_y, max_x, max_y;
} bounding_box;

#define EMPTY_BOX ((bounding_box){ABSENT, ABSENT, -ABSENT, -ABSENT})

static inline bool boxes_meet(bounding_box a, bounding_box b) {
    return (a.min_x <= b.max_x) & (b.min_x <= a.max_x) & (a.min_y <= b.max_y) &
           (b.min_y <= a.max_y);
}

static inline bool box_holds(bounding_box outer, bounding_box inner) {
    return (outer.min_x <= inner.min_x) & (outer.min_y <= inner.min_y) &
           (inner.max_x <= outer.max_x) & (inner.max_y <= outer.max_y);
}

static inline bounding_box box_union(bounding_box a, bounding_box b) {
    return (bounding_box){
        a.min_x < b.min_x ? a.min_x : b.min_x, a.min_y < b.min_y ? a.min_y : b.min_y,
        a.max_x > b.max_x ? a.max_x : b.max_x, a.max_y > b.max_y ? a.max_y : b.max_y};
}

#endif
