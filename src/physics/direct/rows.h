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
    double smallest;        /* m; the least inner radius */
    bool tangential;        /* they take no account of the curve of a path */
    bool correcting;        /* the rows are of places, and not of velocities */
} row_context;

static inline triple velocity_of(const body_store *bodies, uint32_t slot) {
    body_velocity v = bodies->velocity[slot];
    return (triple){{v.x, v.y, v.spin}};
}

/* Its own and what its drag amounts to, without the inertia that steadies it; 0 for a body that
 * can't turn. */
static inline triple masses_of(const body_store *bodies, uint32_t slot, const step_params *step) {
    body_matter matter = bodies->matter[slot];
    double mass = 1.0 / matter.inverse_mass,
           inertia = matter.inverse_inertia > 0 ? 1.0 / matter.inverse_inertia : 0;
    if (!(bodies->traits[slot] & FORCED)) return (triple){{mass, mass, inertia}};
    mass *= 1.0 + bodies->gained[slot].added_mass;
    return (triple){
        {mass, mass, inertia > 0 ? greater(inertia, step->h * bodies->drag[slot].angular) : 0}};
}

/* `ends` has something of each of its two bodies, such as their velocities. */
static inline double rate_of(const constraint_row *r, const triple ends[2]) {
    return triple_dot(r->jacobian[0], ends[0]) + triple_dot(r->jacobian[1], ends[1]);
}

/* For the push. A gap before a stop may close within the substep, and no faster. Nearly all of the
 * last impulse is kept, so a steady load needs no rate to hold it. */
static inline void aim_to_push(constraint_row *r, double rate, double gap, double h) {
    r->base = NEARLY * r->impulse;
    r->applied = 0;
    r->excess = gap > 0 ? rate + gap / h : rate;
}

/* For the correction of places: so much of `error` is to go in one step. Returns whether it is
 * worth mending. */
static inline bool aim_to_correct(constraint_row *r, double error, double size, double pace) {
    bool one_sided = r->low == 0, slack = one_sided && error > 0;
    double most = pace * size + EASING * fabs(error);
    r->base = r->applied = 0;
    r->excess = slack ? error : error < -most ? -most : error > most ? most : error;
    r->high = UNBOUNDED;
    return !slack && fabs(error) > FINE * size;
}

/* For the pass that follows the move. It keeps its impulse, less what would leave it a rate. A stop
 * with no load may yet be on its way to a bounce, so it is left alone. */
static inline void aim_to_relax(constraint_row *r, double rate) {
    r->base = r->applied = r->impulse;
    r->excess = rate;
    if (r->low == 0 && r->impulse == 0) r->high = 0;
}

#endif
