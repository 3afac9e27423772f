/* The quick test of the watched pairs. */
#include "impacts.h"

static uint32_t screen(const body_store *bodies, const watch_block *block,
                       const step_params *step) {
    uint32_t likely = 0;
    EACH_LANE (i, block->used)
        likely |= bits_at(
            may_meet(bodies, block->a + i, block->b + i, load(block->slowest + i), step->h, step),
            i);
    return likely & block->used;
}

static const impact_kernels impact_lanes = {screen};
