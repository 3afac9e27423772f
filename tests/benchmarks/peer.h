/* Another engine, to race against. */
#ifndef BENCHMARKS_PEER_H
#define BENCHMARKS_PEER_H

#include "measure.h"

#include <jostle/jostle.h>

typedef struct {
    double step_ms;
    size_t bytes;
} lap;

/* Copies the bodies and hinges of a scene, steps them with the peer's default settings,
 * and writes their last poses back. Returns false if the peer cannot use that many threads. */
bool run_peer(jo_world *world, int threads, int steps, lap *result);

typedef struct {
    jo_point from, to;
} ray;

/* The seconds that it takes to find the first hit of each ray among a scene's bodies, or NaN. */
double time_peer_rays(jo_world *world, const ray *rays, int count);

#endif
