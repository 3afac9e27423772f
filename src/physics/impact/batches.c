#include "batches.h"

void jo_empty_batches(impact_batches *batches) {
    for (int i = 0; i < BATCHES; i++) batches->blocks[i].count = 0;
}

void jo_add_to_batch(impact_batches *batches, uint32_t piece_a, uint32_t piece_b, float time) {
    uint32_t batch = batch_of(batches, &piece_a, &piece_b);
    __typeof__(&batches->blocks[0]) blocks = &batches->blocks[batch];
    if (!blocks->count || blocks->items[blocks->count - 1].used == 0xFFFF) {
        if (!ROOM_FOR(batches->work, *blocks, 1)) return;
        PUSH(*blocks).used = 0;
    }
    fill_lane(&blocks->items[blocks->count - 1], batches->bodies, piece_a, piece_b, time,
              ANY_APPROACH);
}

static void strike_share(void *context, int part, int parts) {
    impact_batches *batches = context;
    for (uint32_t batch = 0; batch < BATCHES; batch++) {
        if (!batches->blocks[batch].count) continue;
        range share = share_of(batches->blocks[batch].count, part, parts);
        for (uint32_t i = share.begin; i < share.end; i++)
            kernels_of_batch(batches, batch)
                ->strike(batches->bodies, &batches->blocks[batch].items[i],
                         (pair_kind)(batch % KINDS), seams_of_batch(batches, batch), batches->step);
    }
}

void jo_strike_batches(impact_batches *batches) {
    enum { WORK_OF_A_BLOCK = 4 }; /* in blocks of the solver's */
    uint32_t blocks = 0;
    for (int batch = 0; batch < BATCHES; batch++) blocks += batches->blocks[batch].count;
    if (blocks) jo_run(batches->work, strike_share, batches, WORK_OF_A_BLOCK * blocks);
}
