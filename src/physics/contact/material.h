/* What some surfaces add to a contact: a belt's speed, resistance to rolling, a stiffness and
 * cohesion. */
#ifndef JOSTLE_MATERIAL_H
#define JOSTLE_MATERIAL_H

#include "contacts.h"
#include "physics/base/step_params.h"
#include "seams.h"

enum { MATERIALS = BELTED | ROLLING | COMPLIANT | COHESIVE };

/* In N/m; 0 if the pair is rigid, or too stiff for the substep to follow. */
float jo_stiffness_of(const body_store *bodies, uint32_t a, uint32_t b, const step_params *step);
/* In rad/s: how fast a contact between the two would ring. */
float jo_ringing_of(const body_store *bodies, uint32_t a, uint32_t b);
/* A bound on that, among the bodies that are awake. */
float jo_fastest_ringing(const body_store *bodies);

/* Once a contact has its normal and points. */
void jo_dress_contact(const body_store *bodies, contact_block *c, uint32_t lane, pair_kind kind,
                      const step_params *step);
/* For one that is `outdated`. What it changes is part of the warm start, which every later substep
 * repeats. */
void jo_update_material(body_store *bodies, const seam_store *seams, contact_block *c, uint32_t i,
                        pair_kind kind, const step_params *step);

#endif
