/* One-way surfaces. One is solid for a body that comes down on it from clear above, and stays so
 * for as long as they touch. */
#ifndef JOSTLE_ONE_WAY_H
#define JOSTLE_ONE_WAY_H

#include "contacts.h"
#include "path.h"

typedef enum {
    ARRIVING, /* the body was passing through in the last step, or has just been put there */
    STRIKING, /* they meet within the step */
    LANDING,  /* the piece was clear of it, however deep it has gone since */
    HELD      /* their contact is open */
} meeting_kind;

/* A contact that is being passed through has no points, and so no gap. */
static inline bool is_passed_through(contact c) { return c.block->gap[c.lane] > ABSENT / 2; }

/* The surface is the pair's b, or else its a. */
bool jo_passes_through(const body_store *bodies, const pair_path *path, const vmanifold *manifold,
                       bool on_b, meeting_kind meeting);

#endif
