/* One-way surfaces. One is solid for a body that comes down on it from clear above, and stays so
 * for as long as they touch. */
#ifndef JOSTLE_ONE_WAY_H
#define JOSTLE_ONE_WAY_H

#include "path.h"

typedef enum {
    ARRIVING, /* their contact is not open */
    STRIKING, /* they meet within the step */
    HELD
} meeting_kind;

/* The surface is the pair's b, or else its a. */
bool jo_passes_through(const body_store *bodies, const pair_path *path, const vmanifold *manifold,
                       bool on_b, meeting_kind meeting);

#endif
