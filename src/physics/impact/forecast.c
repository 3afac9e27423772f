#include "forecast.h"

void jo_begin_forecasts(forecaster *f, const impact_batches *batches,
                        const contact_store *contacts) {
    f->batches = batches;
    f->contacts = contacts;
    for (int batch = 0; batch < BATCHES; batch++) f->blocks[batch].used = 0;
}

/* Loose bodies that were spawned deep in each other are left to ease apart. */
static bool was_spawned_deep(const forecaster *f, const impact_block *block, uint32_t i) {
    const uint16_t *flags = f->batches->bodies->flags;
    if (!(flags[block->a[i]] & flags[block->b[i]] & DYNAMIC)) return false;
    contact_ref ref = jo_table_find(&f->contacts->table, block->piece_a[i], block->piece_b[i]);
    if (group_of(ref) >= AWAKE_GROUPS) return false;
    contact c = contact_at(f->contacts, ref);
    return c.block->slack[c.lane] > 0;
}

static void answer(forecaster *f, uint32_t batch) {
    const impact_batches *batches = f->batches;
    impact_block *block = &f->blocks[batch];
    kernels_of_batch(batches, batch)
        ->foresee(batches->bodies, block, (pair_kind)(batch % KINDS),
                  seams_of_batch(batches, batch), batches->step);
    EACH_BIT (i, block->used) *f->answers[batch][i] = block->time[i];
    EACH_BIT (i, block->used & block->flagged)
        if (block->time[i] >= 0 && was_spawned_deep(f, block, i)) *f->answers[batch][i] = NO_IMPACT;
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
