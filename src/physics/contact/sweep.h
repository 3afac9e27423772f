/* When a pair in motion first touches. */
#ifndef PHYSICS_CONTACT_SWEEP_H
#define PHYSICS_CONTACT_SWEEP_H

#include "seams.h"

/* The pair's manifold, with seams taken out. */
vmanifold jo_manifold_of(const seam_store *seams, const pair_path *path);

/* The slowest approach that counts, by how deep the overlap is. */
typedef struct {
    float shallow, middling, deep;
} approach_limits;

static inline float limit_at(approach_limits limits, float gap, float inner) {
    return gap > -NO_BOUNCE * inner ? limits.shallow
           : gap > -DEEP * inner    ? limits.middling
                                    : limits.deep;
}

/* Advances the path to its first touch within `duration`, and returns the time; or else -1. */
float jo_first_touch(const seam_store *seams, pair_path *path, float duration,
                     approach_limits limits);

#endif
