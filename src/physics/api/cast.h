/* Moving a ray or a shape until it meets something. */
#ifndef JOSTLE_CAST_H
#define JOSTLE_CAST_H

#include "figure.h"
#include "physics/world.h"

typedef struct {
    jo_world *world;
    const figure *shape; /* NULL for a point */
    uint32_t layers;
    jo_body ignored; /* besides the shape's own */
    bool sensors;
    bool through_one_ways;
    /* Seconds by which it is behind the bodies, but for one that it has kept up with. */
    float lag;
    jo_body carrier;
} caster;

/* Places are those of the shape's centre. A cast of no length finds overlaps, the deepest first. */
jo_status jo_cast_first(const caster *c, jo_point from, jo_point to, jo_hit *hit);

#endif
