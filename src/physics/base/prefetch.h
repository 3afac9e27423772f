/* Starts loading what a kernel will soon need. In a world larger than the cache, the wait for it
 * would be longer than the work. A processor has room for only about a dozen loads at a time, and
 * stalls on more, so kernels spread these calls between their stages. */
#ifndef PHYSICS_BASE_PREFETCH_H
#define PHYSICS_BASE_PREFETCH_H

#include "lanes.h"

/* `count` rows, a few blocks on from `slot`. */
INLINE void fetch_run(const void *rows, uint32_t slot, int count) {
    enum { LEAD = 128, ROWS_IN_LINE = 64 / sizeof(row) };
    for (int i = 0; i < count; i += ROWS_IN_LINE)
        __builtin_prefetch((const row *)rows + slot + LEAD + i);
}

#endif
