/* Sensors: which bodies are in each, and when they came and went. Within a step each body is taken
 * to have moved steadily from one impact to the next. */
#ifndef PHYSICS_CONTACT_SENSORS_H
#define PHYSICS_CONTACT_SENSORS_H

#include "lives.h"
#include "physics/broad/quadtree.h"

#include "physics/base/step_params.h"
#include <jostle/queries.h>

typedef ARRAY(jo_passage) passage_array;

/* Where a body's path bent, at a share of the step. */
typedef struct {
    uint32_t slot;
    float share;
    jo_vec2 shift;
} path_bend;

typedef struct {
    workspace *work;
    body_store *bodies;
    quadtree *tree;
    const pair_table *table;
    const step_params *step;

    passage_array open;         /* state */
    passage_array begun, ended; /* in the last step */
    passage_array seen, next;
    ARRAY(path_bend) bends; /* by slot, and then in order of time */
} sensor_watch;

/* At the end of a step, while the bodies' shifts are still known. */
void jo_watch_sensors(sensor_watch *sensors, const impact_array *impacts);

#endif
