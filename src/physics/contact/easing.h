/* Overlap that the bodies did not make by moving: they were spawned so, or grown, or put there.
 *
 * A spring would turn it into motion, so it is a contact's slack, and the solver sees only what is
 * past it. After each step some of it is taken out by moving the bodies, with no change of
 * velocity. What that pushes them into is slack in its turn.
 *
 * Bodies of a material may be put down compressed, so for them it is the other way about: slack is
 * the overlap that their spring has missed, as when one is knocked into another within a step. */
#ifndef PHYSICS_CONTACT_EASING_H
#define PHYSICS_CONTACT_EASING_H

#include "contacts.h"

/* Once a block has its normals and points. */
void jo_take_up_slack(const body_store *bodies, contact_block *c, pair_kind kind);
/* For a contact of a material, whose spring has had only `elastic` of its `overlap`. */
void jo_take_up_missed(contact_block *c, uint32_t i, float overlap, float elastic, float inner);
/* Once the contacts have their gaps at the end of the step. */
void jo_ease_apart(contact_store *contacts);

/* After all else that moves bodies, so that walls have the last word. */
void jo_ease_from_walls(contact_store *contacts, bool any_corrected);

#endif
