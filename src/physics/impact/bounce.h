/* The impulse of one impact between two bodies. */
#ifndef PHYSICS_IMPACT_BOUNCE_H
#define PHYSICS_IMPACT_BOUNCE_H

#include "physics/contact/lives.h"
#include "physics/contact/sweep.h"

typedef struct {
    vvec impulse; /* on b */
    float moment_a, moment_b;
    impact record; /* all but its point */
} bounce;

/* For a pair that touches now. It rebounds if it closes faster than `threshold`. */
bounce jo_bounce(const body_store *bodies, const pair_path *path, const vmanifold *m,
                 float threshold);

#endif
