/* The hand: a critically damped spring, with a limit to its force. */
#ifndef PHYSICS_SOLVE_HAND_H
#define PHYSICS_SOLVE_HAND_H

#include "physics/base/step_params.h"
#include "physics/body/bodies.h"

typedef struct {
    body_store *bodies;
    const step_params *step;

    jo_grab grab;
    jo_vec2 impulse; /* from 0 in each step, so that a grab is all of the hand's state */
} hand_joint;

void jo_solve_grab(hand_joint *hand);

#endif
