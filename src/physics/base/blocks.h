/* Bodies, pairs and contacts are handled in blocks, whatever the lane count. */
#ifndef PHYSICS_BASE_BLOCKS_H
#define PHYSICS_BASE_BLOCKS_H

#include "exact.h"

#include <stdbool.h>
#include <stdint.h>

enum { BLOCK = 16 };

/* One value for each item of a block. */
typedef float column[BLOCK];

#define ABSENT 1e18F /* farther than anything, yet safe to multiply */

#define EACH_BIT(bit, mask)                                                                        \
    for (uint32_t bit##_left = (mask), bit;                                                        \
         bit##_left && ((bit) = (uint32_t)__builtin_ctz(bit##_left), true);                        \
         bit##_left &= bit##_left - 1)

static inline uint32_t blocks_for(uint32_t count) { return (count + BLOCK - 1) / BLOCK; }

/* The lanes of a block that are among the first `count` items. */
static inline uint16_t lanes_used(uint32_t count, uint32_t block) {
    uint32_t left = count - block * BLOCK;
    return (uint16_t)(left >= BLOCK ? 0xFFFF : (1U << left) - 1);
}

#endif
