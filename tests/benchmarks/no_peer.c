/* For a machine without Box2D. */
#include "peer.h"

bool run_peer(jo_world *world, int threads, int steps, lap *result) {
    (void)world, (void)threads, (void)steps, (void)result;
    return false;
}

double time_peer_rays(jo_world *world, const ray *rays, int count) {
    (void)world, (void)rays, (void)count;
    return NAN;
}
