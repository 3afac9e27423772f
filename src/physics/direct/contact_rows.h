/* A contact as rows of a system: one for each point, one for friction, and perhaps one for rolling.
 */
#ifndef PHYSICS_DIRECT_CONTACT_ROWS_H
#define PHYSICS_DIRECT_CONTACT_ROWS_H

#include "physics/contact/contacts.h"
#include "rows.h"

enum { MOST_CONTACT_ROWS = 4 };

typedef struct {
    contact lane;
    constraint_row *rows;
    int points, row_count;
    double belt;
    double normal_total, tangent_total;
} direct_contact;

static inline void velocities_of_contact(const direct_contact *c, const body_store *bodies,
                                         triple ends[2]) {
    ends[0] = velocity_of(bodies, c->lane.block->a[c->lane.lane]);
    ends[1] = velocity_of(bodies, c->lane.block->b[c->lane.lane]);
}

/* Its rows take their members from the first. Iteration leaves the contact alone from then on. */
void jo_begin_contact_rows(direct_contact *c, const row_context *context);
void jo_aim_contact_rows(direct_contact *c, const row_context *context);
void jo_relax_contact_rows(direct_contact *c, const row_context *context);
/* Returns whether it overlaps by enough to mend. */
bool jo_correct_contact_rows(direct_contact *c, const row_context *context);
void jo_tally_contact_rows(direct_contact *c);
void jo_end_contact_rows(const direct_contact *c);

#endif
