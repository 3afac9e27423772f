/* The forces on one body over the last step, as a free-body diagram has them. */
#ifndef RECORD_FREE_BODY_H
#define RECORD_FREE_BODY_H

#include "base/list.h"
#include "scene/viewing.h"

#include <jostle/jostle.h>

typedef struct {
    arrow_kind kind;
    jo_point at, force; /* in the world */
    const char *name;
} acting_force;

enum { MOST_FORCES = 40 };

typedef struct {
    acting_force items[MOST_FORCES]; /* the first, if there are more */
    size_t count;
    double normal, friction; /* the sums of their sizes */
    jo_point net;
} free_body;

/* Weight, attraction, buoyancy, drag, thrust and the constant force, each contact's two parts, and
 * each joint. */
free_body forces_on(jo_world *world, const jo_body_state *body);
/* Only the contacts, which is quick however many joints the world has. */
free_body contact_forces_on(jo_world *world, const jo_body_state *body);

/* What moments are taken about: its first hinge, or else its centre. */
jo_point pivot_of(jo_world *world, const jo_body_state *body);
static inline double moment_about(jo_point pivot, const acting_force *f) {
    return (f->at.x - pivot.x) * f->force.y - (f->at.y - pivot.y) * f->force.x;
}

/* What a contact between two bodies has. */
typedef struct {
    double friction, restitution;
} pairing;
pairing pairing_of(jo_world *world, jo_body a, jo_body b);

#endif
