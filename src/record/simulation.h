/* "Step, then record": the loop's body, for the window and the command line alike. */
#ifndef RECORD_SIMULATION_H
#define RECORD_SIMULATION_H

#include "observer.h"
#include "recorder.h"

#include <jostle/jostle.h>
#include <stdint.h>

/* Step times. Percentiles come from bins 1% wide, so memory doesn't grow with the run. */
typedef struct {
    int64_t steps;
    double total_ms, slowest_ms, phase_ms[JO_PHASE_COUNT];
    size_t peak_bytes;
    uint32_t bins[2400];
} timing;

void timing_add(timing *t, const jo_profile *profile);
double timing_mean(const timing *t, double total_ms);
double timing_p99(const timing *t);
jo_phase slowest_phase(const double phase_ms[JO_PHASE_COUNT]);

typedef struct {
    scene scene;
    recorder recorder;
    bool observing;
    observer observer;
    timing timing;
    size_t lost; /* bodies that left the range */
} simulation;

typedef enum {
    STEP_DONE,
    STEP_UNRECORDED, /* it was made, but a record failed and the recorder has stopped */
    STEP_FAILED
} step_result;

step_result simulation_step(simulation *sim, fault *why);

#endif
