/* The pairs that may have an impact in this step: the contacts that the narrow phase flagged, and
 * those that paths.c finds. In each substep, their impacts are foreseen and become events. */
#ifndef PHYSICS_IMPACT_WATCH_H
#define PHYSICS_IMPACT_WATCH_H

#include "batches.h"
#include "physics/contact/contacts.h"
#include "physics/contact/crowd.h"
#include "physics/contact/material.h"

typedef struct {
    float time;
    uint32_t a, b, piece_a, piece_b;
    uint16_t hits_a, hits_b; /* the event is stale once either has been hit again */
    bool accompanied;        /* other pieces of the same two bodies meet at the same moment */
} impact_event;
typedef ARRAY(impact_event) event_array;

/* Slots run through space, and each list has a stretch of them. So a thread meets the bodies that
 * it has just moved, which are still in its cache. */
enum { WATCH_LISTS = 16, FEWEST_SLOTS_IN_A_LIST = 256 };
typedef ARRAY(watch_block) watch_list;

typedef struct {
    workspace *work;
    body_store *bodies;
    contact_store *contacts;
    const impact_batches *batches;
    const step_params *step;

    watch_list lists[WATCH_LISTS];
    uint32_t blocks; /* in all of them */
    float lists_per_slot;
} impact_watch;

static inline impact_role role_of(const impact_watch *watch, uint32_t a, uint32_t b, bool owned) {
    const body_store *bodies = watch->bodies;
    if (traits_in(bodies, a, b, COMPLIANT) && !owned &&
        jo_stiffness_of(bodies, a, b, watch->step) > 0)
        return HARD_OR_CRUSHING;
    if (!are_crowded(bodies, a, b)) return owned ? ANY_APPROACH : BOUNCE_OR_HARD;
    switch (match_of(bodies, a, b)) {
    case AGAINST_STATIC: return owned ? ANY_APPROACH : HARD_OR_CRUSHING;
    case AGAINST_KINEMATIC: return owned ? ANY_APPROACH : ONLY_HARD;
    case AGAINST_HEAVY: return ONLY_HARD;
    default: return NO_APPROACH;
    }
}

void jo_begin_watch(impact_watch *watch);
/* With its contact, unless that has no block. */
void jo_watch_pair(impact_watch *watch, uint32_t piece_a, uint32_t piece_b, contact c);
/* At the start of a substep. */
void jo_foresee_watched(impact_watch *watch, event_array *events);
void jo_add_event(const impact_watch *watch, event_array *events, uint32_t piece_a,
                  uint32_t piece_b, float time);

/* Gives the contact of two pieces, if it has one, to the solver for the rest of the step. */
void jo_hand_to_solver(impact_watch *watch, uint32_t a, uint32_t b);

#endif
