/* Casting rays and shapes, and what passes through sensors. */
#ifndef JOSTLE_QUERIES_H
#define JOSTLE_QUERIES_H

#include "world.h"

/* Something in the way. A one-way surface is never hit from behind. */
typedef struct {
    jo_body body; /* JO_NONE: nothing */
    int part;
    jo_point point;
    jo_vec2 normal; /* out of the body */
    double share;   /* of the way that is free, from 0 to 1 */
    float depth;    /* of an overlap */
} jo_hit;

#define JO_ALL_LAYERS UINT32_MAX

/* A point or a shape, at a place or along a way. Zeros ask for no filter. */
typedef struct {
    const jo_body_def
        *shape;        /* NULL: a point. It brings its filter, and passes through its own id. */
    jo_point from, to; /* of its position */
    uint32_t layers;   /* it finds only what is in one of these */
    bool sensors;      /* it finds those too */
} jo_query;

typedef struct {
    const jo_hit *items;
    size_t count;
} jo_hit_list;

/* One hit for each part that it meets, the nearest first. If `from` is `to`, those are the parts
 * that it overlaps. The calls below are its usual cases. */
JO_API jo_status jo_world_query(jo_world *world, const jo_query *query, jo_hit_list *hits);

/* The first hit. It passes through sensors, and the bodies that it starts in. */
JO_API jo_status jo_world_cast_ray(jo_world *world, jo_point from, jo_point to, uint32_t layers,
                                   jo_hit *hit);
/* Moves a shape from its position to `to`, without turning it. It has the filter of its
 * definition, and passes through the body that has its id. */
JO_API jo_status jo_world_cast_shape(jo_world *world, const jo_body_def *shape, jo_point to,
                                     jo_hit *hit);

/* The bodies that touch a shape, sensors too, in id order. The shape is filtered as a cast one is.
 */
JO_API jo_status jo_world_query_shape(jo_world *world, const jo_body_def *shape,
                                      jo_body_list *found);

/* A character, which goes where it is told as far as walls allow. Up is against gravity. */
typedef struct {
    jo_body_def shape; /* with its position, which you may change. A kinematic body of its id is
                          kept with it. */
    jo_vec2 velocity;  /* against its ground. What a wall or the ground stops is taken out. */
    float step_height; /* it walks up a ledge of this height, and keeps to ground so far below */
    float max_slope;   /* rad; it stands on no steeper ground, and can't walk up it */
    bool drop;         /* it falls through one-way surfaces */
    /* The world sets these. */
    jo_body ground; /* JO_NONE in the air */
    jo_vec2 ground_normal;
    jo_point foothold; /* its position, in the ground's frame */
} jo_mover;

JO_API jo_mover jo_mover_def(jo_body_def shape);
/* Call it once after each step. It rides with its ground, and then moves at its velocity for a
 * step's time. Gravity is yours to add. */
JO_API jo_status jo_world_move(jo_world *world, jo_mover *mover);

/* A body in a sensor. Times are in seconds, and found within the step. */
typedef struct {
    jo_body sensor, body;
    double begin_time, end_time; /* it has no end_time until it has ended */
    int part;                    /* of the sensor */
} jo_passage;

/* In order of sensor, body and part. */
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
