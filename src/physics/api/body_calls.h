/* Adding, reading, changing and removing bodies. */
#ifndef PHYSICS_API_BODY_CALLS_H
#define PHYSICS_API_BODY_CALLS_H

#include "physics/world.h"

jo_body_def jo_def_of(const jo_world *world, uint32_t slot);

#endif
