/* Foresees the impacts of pairs a block at a time, on the thread that found them. */
#ifndef PHYSICS_IMPACT_FORECAST_H
#define PHYSICS_IMPACT_FORECAST_H

#include "batches.h"

typedef struct {
    const impact_batches *batches;
    impact_block blocks[BATCHES];
    float *answers[BATCHES][BLOCK];
} forecaster;

#define NO_IMPACT (-1.0F)

void jo_begin_forecasts(forecaster *f, const impact_batches *batches);
/* By the end, `time` is replaced with that of the next impact from then on, or NO_IMPACT. */
void jo_forecast(forecaster *f, uint32_t piece_a, uint32_t piece_b, impact_role role, float *time);
void jo_end_forecasts(forecaster *f);

#endif
