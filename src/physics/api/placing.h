/* Writing a figure into a world's columns. */
#ifndef PHYSICS_API_PLACING_H
#define PHYSICS_API_PLACING_H

#include "figure.h"
#include "physics/world.h"

/* For a new body if `slot` is 0. */
jo_status jo_reserve_figure(jo_world *world, const figure *f, uint32_t slot);
bool jo_has_same_pieces(const body_store *bodies, uint32_t slot, const figure *f);
/* Into a new or withdrawn slot. It takes the figure's extra. */
void jo_write_figure(jo_world *world, uint32_t slot, figure *f);
/* Only the pose and velocity of a withdrawn body, which then takes part again. */
void jo_write_motion(jo_world *world, uint32_t slot, const jo_body_def *def);
/* Of a dynamic body that is awake. It disturbs nothing. */
void jo_write_velocity(body_store *bodies, uint32_t slot, jo_vec2 velocity, float spin);

#endif
