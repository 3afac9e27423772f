/* Forces that depend on where a body is: pools, attraction and thrusters. Each is taken where the
 * bodies will be halfway through the substep. With the bend of a free body's path that is Verlet's
 * method, so an orbit keeps its energy. */
#ifndef JOSTLE_FIELDS_H
#define JOSTLE_FIELDS_H

#include "physics/base/step_params.h"
#include "physics/body/bodies.h"

typedef struct {
    uint32_t slot;
    jo_point position;
    double mass;
    jo_point force; /* on it */
} attractor;

typedef struct {
    workspace *work;
    body_store *bodies;
    const jo_settings *settings;
    const step_params *step;

    /* In this step. */
    ARRAY(attractor) attractors; /* in id order */
    index_array wet;             /* the bodies that may be in a pool */
} force_fields;

/* Makes FORCED the bodies that any of them will act on. */
bool jo_begin_fields(force_fields *fields);
/* Fills the bodies' `field` column for a substep. */
void jo_sum_fields(force_fields *fields);
/* Between steps. */
jo_field_forces jo_fields_on(const force_fields *fields, uint32_t slot);

#endif
