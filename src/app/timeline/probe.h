/* The past of one body or joint. */
#ifndef APP_TIMELINE_PROBE_H
#define APP_TIMELINE_PROBE_H

#include "record/simulation.h"

#include <stdint.h>

enum { PROBE_X, PROBE_Y, PROBE_SPEED, PROBE_KINETIC, PROBE_POTENTIAL, BODY_VALUES };
enum { PROBE_FORCE_X, PROBE_FORCE_Y, PROBE_FORCE, PROBE_TORQUE, PROBE_ANGLE };

typedef struct {
    int64_t step;
    double values[BODY_VALUES];
} probe_sample;

typedef struct {
    const simulation *sim;
    uint32_t id; /* JO_NONE: none */
    bool is_joint, traced;
    int plot;
    LIST(probe_sample) samples;
} probe;

void aim_probe(probe *p, uint32_t id, bool is_joint);
void sample_probe(probe *p);

#endif
