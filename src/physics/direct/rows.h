/* What the rows of joints and of contacts share. */
#ifndef PHYSICS_DIRECT_ROWS_H
#define PHYSICS_DIRECT_ROWS_H

#include "physics/base/step_params.h"
#include "physics/body/bodies.h"
#include "physics/tuning.h"
#include "system.h"

typedef struct {
    body_store *bodies;
    const step_params *step;
    double mass, stiffness; /* kg */
    double span;            /* m; across the group, which turns a stiffness into one for angles */
    double eagerness;       /* from 0 to 1: how much of the speed that it would lend it may */
} row_context;

static inline triple velocity_of(const body_store *bodies, uint32_t slot) {
    body_velocity v = bodies->velocity[slot];
    return (triple){{v.x, v.y, v.spin}};
}

/* Its own, without the inertia that steadies it; 0 for a body that can't turn. */
static inline triple masses_of(const body_store *bodies, uint32_t slot) {
    body_matter matter = bodies->matter[slot];
    return (triple){{1.0 / matter.inverse_mass, 1.0 / matter.inverse_mass,
                     matter.inverse_inertia > 0 ? 1.0 / matter.inverse_inertia : 0}};
}

/* `ends` has something of each of its two bodies, such as their velocities. */
static inline double rate_of(const constraint_row *r, const triple ends[2]) {
    return triple_dot(r->jacobian[0], ends[0]) + triple_dot(r->jacobian[1], ends[1]);
}

/* The rate to aim for with `room` left before a stop. A gap may close within the substep, and no
 * faster; an overlap is undone by degrees. */
static inline double aim_at_stop(double room, double fastest, double h) {
    double undoing = -DIRECT_CORRECTION * room / h;
    return room > 0 ? -room / h : undoing < fastest ? undoing : fastest;
}

/* For the pass that follows the move. It keeps its impulse, less what would leave it a rate. A stop
 * with no load may yet be on its way to a bounce, so it is left alone. */
static inline void aim_to_relax(constraint_row *r, double rate) {
    r->base = r->applied = r->impulse;
    r->excess = rate;
    if (r->low == 0 && r->impulse == 0) r->high = 0;
}

#endif
