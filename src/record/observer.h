/* What the charts and experiments remember of a run. It is a plain value of fixed size, so any
 * length of run fits, and a rewind restores it by assignment. */
#ifndef RECORD_OBSERVER_H
#define RECORD_OBSERVER_H

#include "chart.h"
#include "scene/scene.h"

#include <jostle/jostle.h>
#include <stdint.h>

enum {
    SAMPLE_TIME,
    SAMPLE_CONTACTS,
    SAMPLE_RATE,
    SAMPLE_KINETIC,
    SAMPLE_POTENTIAL,
    SAMPLE_PACKING,
    SAMPLE_STRESS_XX,
    SAMPLE_STRESS_XY,
    SAMPLE_STRESS_YY,
    SAMPLE_VALUES
};
enum { LIFETIME_BINS = 12, STEPS_BETWEEN_MEASURES = 4, KEPT_VALUES = 48 };

/* What an experiment has gathered since the step at which it began to measure. */
typedef struct {
    int64_t steps;
    double count, sum;  /* of events, and of a quantity */
    double start, last; /* a quantity at first, and a step ago */
    double first_time, last_time;
    double theory;
    double values[KEPT_VALUES]; /* whatever else it needs */
} tally;

typedef struct {
    /* Means over `stride` steps each. When they fill up, neighbours merge. */
    double samples[MAX_POINTS][SAMPLE_VALUES];
    size_t sample_count;
    int64_t stride, steps;
    double lifetimes[LIFETIME_BINS];  /* bin k: ended contacts that spanned 2^k steps or more */
    jo_bulk region;                   /* the whole of the first, as last measured */
    double first_energy, bodies_then; /* after the last edit, or change in the number of bodies */
    tally tally;
    phrase lapse; /* why the experiment's theory no longer applies; empty while it does */
} observer;

void observe_step(observer *o, scene *s, const jo_stats *stats);

/* Bars of equal width. What is past the last counts in it. */
void make_bins(series *bars, size_t count, double low, double high);
void add_to_bin(series *bars, double x, double weight);
void add_samples(const observer *o, int value, series *line);
/* The probability density of the dynamic bodies' speeds. Returns the top of its range. */
double add_speeds(const jo_world *world, series *bars);

#endif
