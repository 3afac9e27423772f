/* Disjoint sets of slots. Each has a parent, and a set is known by the one that is its own. */
#ifndef PHYSICS_BASE_SETS_H
#define PHYSICS_BASE_SETS_H

#include <stdint.h>

static inline uint32_t root_in(uint32_t *parents, uint32_t slot) {
    while (parents[slot] != slot) slot = parents[slot] = parents[parents[slot]];
    return slot;
}

static inline void join_sets(uint32_t *parents, uint32_t a, uint32_t b) {
    a = root_in(parents, a), b = root_in(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

#endif
