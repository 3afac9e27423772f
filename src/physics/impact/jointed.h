/* An impact on a body that has joints. The whole machine answers it, so the body is struck with the
 * mass that it really has; and blows that reach it at one moment act together, as they would on one
 * body. The law is that of bounce.h. */
#ifndef PHYSICS_IMPACT_JOINTED_H
#define PHYSICS_IMPACT_JOINTED_H

#include "physics/direct/direct.h"

typedef struct {
    workspace *work;
    body_store *bodies;
    const seam_store *seams;
    direct_solver *direct;
    const step_params *step;

    ARRAY(constraint_row) braced;
    index_array moved; /* the bodies that the last impact moved */
} jointed_impacts;

/* Each blow comes with its a and b, in their one order, and the rest is filled in. Between them
 * they touch at most two machines or free bodies. */
void jo_strike_jointed(jointed_impacts *jointed, impact *blows, uint32_t count, float time);

#endif
