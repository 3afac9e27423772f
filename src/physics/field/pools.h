/* Buoyancy and drag in still liquid, from the moments of the part of a body that is wet. */
#ifndef JOSTLE_POOLS_H
#define JOSTLE_POOLS_H

#include "physics/base/step_params.h"
#include "physics/body/bodies.h"

typedef struct {
    jo_point position;
    float angle;
} body_pose;

/* Adds to its `field`, after all else that does. */
void jo_add_pool_forces(body_store *bodies, uint32_t slot, body_pose pose,
                        const jo_settings *settings, const step_params *step);
/* Between steps. The energy is that of the liquid that it displaces, lifted to the surface. */
jo_field_forces jo_pools_on(const body_store *bodies, uint32_t slot, const jo_settings *settings);

#endif
