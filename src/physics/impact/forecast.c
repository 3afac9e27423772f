#include "forecast.h"

void jo_begin_forecasts(forecaster *f, const impact_batches *batches) {
    f->batches = batches;
    for (int batch = 0; batch < BATCHES; batch++) f->blocks[batch].used = 0;
}

static void answer(forecaster *f, uint32_t batch) {
    const impact_batches *batches = f->batches;
    impact_block *block = &f->blocks[batch];
    kernels_of_batch(batches, batch)
        ->foresee(batches->bodies, block, (pair_kind)(batch % KINDS),
                  seams_of_batch(batches, batch), batches->step);
    EACH_BIT (i, block->used) *f->answers[batch][i] = block->time[i];
    block->used = 0;
}

void jo_forecast(forecaster *f, uint32_t piece_a, uint32_t piece_b, impact_role role, float *time) {
    const body_store *bodies = f->batches->bodies;
    uint32_t batch = batch_of(f->batches, &piece_a, &piece_b);
    impact_block *block = &f->blocks[batch];
    f->answers[batch][fill_lane(block, bodies, piece_a, piece_b, *time, role)] = time;
    if (block->used == 0xFFFF) answer(f, batch);
}

void jo_end_forecasts(forecaster *f) {
    for (uint32_t batch = 0; batch < BATCHES; batch++)
        if (f->blocks[batch].used) answer(f, batch);
}
