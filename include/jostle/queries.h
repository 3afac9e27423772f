/* Casting rays and shapes, and what passes through sensors. */
#ifndef JOSTLE_QUERIES_H
#define JOSTLE_QUERIES_H

#include "world.h"

/* The first thing in the way. Sensors are never hit, nor is a one-way surface from behind. */
typedef struct {
    jo_body body; /* JO_NONE: nothing */
    int part;
    jo_point point;
    jo_vec2 normal; /* out of the body */
    double share;   /* of the way that is free, from 0 to 1 */
} jo_hit;

#define JO_ALL_LAYERS UINT32_MAX

/* It passes through the bodies that it starts in. */
JO_API jo_status jo_world_cast_ray(jo_world *world, jo_point from, jo_point to, uint32_t layers,
                                   jo_hit *hit);
/* Moves a shape from its position to `to`, without turning it. It has the layers and group of its
 * definition, and passes through the body that has its id. */
JO_API jo_status jo_world_cast_shape(jo_world *world, const jo_body_def *shape, jo_point to,
                                     jo_hit *hit);

/* The bodies that touch a shape, sensors too, in id order. The shape is filtered as a cast one is.
 */
JO_API jo_status jo_world_query_shape(jo_world *world, const jo_body_def *shape,
                                      jo_body_list *found);

/* A dynamic or kinematic body in a sensor. Times are in seconds, and found within the step. */
typedef struct {
    jo_body sensor, body;
    double begin_time, end_time; /* it has no end_time until it has ended */
} jo_passage;

/* In order of sensor, then body. */
typedef struct {
    const jo_passage *items;
    size_t count;
} jo_passage_list;

/* In the last step. A body that passed right through is in both lists. */
JO_API jo_passage_list jo_world_passages_begun(const jo_world *world);
JO_API jo_passage_list jo_world_passages_ended(const jo_world *world);
/* Those that had not ended after the last step. */
JO_API jo_passage_list jo_world_passages(const jo_world *world);

#endif
