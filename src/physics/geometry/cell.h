/* The periodic cell. A pair meets through one image only: the one that brings the middles of its
 * pieces nearest. */
#ifndef PHYSICS_GEOMETRY_CELL_H
#define PHYSICS_GEOMETRY_CELL_H

#include "jostle/world.h"
#include "physics/geometry/box.h"

#include <math.h>

typedef struct {
    bool on;
    jo_point min, size; /* the size is 0 along an axis that doesn't repeat */
    jo_vec2 length, rest,
        inverse; /* the size as a float, what rounding took from it, and 1 over it or 0 */
} periodic_cell;

static inline periodic_cell cell_from(jo_cell given) {
    jo_point size = {given.max.x - given.min.x, given.max.y - given.min.y};
    jo_vec2 length = {(float)size.x, (float)size.y};
    return (periodic_cell){size.x > 0 || size.y > 0,
                           given.min,
                           size,
                           length,
                           {(float)(size.x - length.x), (float)(size.y - length.y)},
                           {size.x > 0 ? 1 / length.x : 0, size.y > 0 ? 1 / length.y : 0}};
}

/* The whole periods that are nearest to a distance. */
static inline double periods_in(double distance, double size) {
    return size > 0 ? size * floor(distance / size + 0.5) : 0;
}

static inline jo_point image_near(const periodic_cell *cell, jo_point at, jo_point near) {
    return (jo_point){at.x - periods_in(at.x - near.x, cell->size.x),
                      at.y - periods_in(at.y - near.y, cell->size.y)};
}

/* A way between two anchors, or 0 if the nearest image is sure to give it. */
static inline jo_vec2 span_within(const periodic_cell *cell, jo_vec2 way) {
    return fabsf(way.x) * cell->inverse.x > 0.25F || fabsf(way.y) * cell->inverse.y > 0.25F
               ? way
               : (jo_vec2){0, 0};
}

static inline double kept_within(double x, double min, double size) {
    return size > 0 && (x < min || x > min + size)
               ? fmin(fmax(x - size * floor((x - min) / size), min), min + size)
               : x;
}

static inline jo_point image_inside(const periodic_cell *cell, jo_point at) {
    return (jo_point){kept_within(at.x, cell->min.x, cell->size.x),
                      kept_within(at.y, cell->min.y, cell->size.y)};
}

/* A box is searched for in its own place, which is image 0, and a period away on each side. */
enum { IMAGES = 9 };

/* Empty for an image that this cell doesn't have. A shifted one allows for its rounding. */
static inline bounding_box image_of_box(const periodic_cell *cell, bounding_box box, int image) {
    static const float ways[IMAGES][2] = {{0, 0},   {-1, 0}, {1, 0},  {0, -1}, {0, 1},
                                          {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    float x = ways[image][0] * cell->length.x, y = ways[image][1] * cell->length.y,
          slack = 1e-6F * (fabsf(x) + fabsf(y));
    if ((ways[image][0] != 0 && x == 0) || (ways[image][1] != 0 && y == 0)) return EMPTY_BOX;
    return (bounding_box){box.min_x + x - slack, box.min_y + y - slack, box.max_x + x + slack,
                          box.max_y + y + slack};
}

/* So that what several images meet is found once. */
static inline bool meets_earlier_image(const periodic_cell *cell, bounding_box box, int image,
                                       bounding_box other) {
    while (image-- > 0)
        if (boxes_meet(image_of_box(cell, box, image), other)) return true;
    return false;
}

#endif
