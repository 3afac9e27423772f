/* A rectangle in the world. It is empty when min is past max. */
#ifndef BASE_AREA_H
#define BASE_AREA_H

#include <jostle/geometry.h>
#include <math.h>

typedef struct {
    jo_point min, max;
} area;

#define NO_AREA ((area){{1e30, 1e30}, {-1e30, -1e30}})

static inline bool area_is_empty(area a) { return a.min.x > a.max.x; }
static inline jo_point middle_of(area a) {
    return (jo_point){(a.min.x + a.max.x) / 2, (a.min.y + a.max.y) / 2};
}

static inline area area_around(jo_point center, double half_width, double half_height) {
    return (area){{center.x - half_width, center.y - half_height},
                  {center.x + half_width, center.y + half_height}};
}

static inline area area_union(area a, area b) {
    return (area){{fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y)},
                  {fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y)}};
}

static inline bool area_holds(area a, jo_point place) {
    return place.x >= a.min.x && place.x <= a.max.x && place.y >= a.min.y && place.y <= a.max.y;
}

#endif
