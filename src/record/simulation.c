#include "simulation.h"

#include "base/numbers.h"
#include "experiments.h"

#include <math.h>

#define FASTEST_MS 1e-4
#define BIN_RATIO 1.01

void timing_add(timing *t, const jo_profile *profile) {
    size_t last = COUNT(t->bins) - 1;
    t->steps++;
    t->total_ms += profile->step_ms;
    t->slowest_ms = fmax(t->slowest_ms, profile->step_ms);
    for (int i = 0; i < JO_PHASE_COUNT; i++) t->phase_ms[i] += profile->phase_ms[i];
    if (profile->peak_bytes > t->peak_bytes) t->peak_bytes = profile->peak_bytes;
    t->bins[(size_t)limit(log(profile->step_ms / FASTEST_MS) / log(BIN_RATIO), 0, (double)last)]++;
}

double timing_mean(const timing *t, double total_ms) {
    return t->steps ? total_ms / (double)t->steps : 0;
}

double timing_p99(const timing *t) {
    int64_t slower = 0;
    for (size_t bin = COUNT(t->bins); bin-- > 0;) {
        slower += t->bins[bin];
        if (slower > t->steps / 100)
            return fmin(FASTEST_MS * pow(BIN_RATIO, (double)bin + 1), t->slowest_ms);
    }
    return 0;
}

jo_phase slowest_phase(const double phase_ms[JO_PHASE_COUNT]) {
    int slowest = 0;
    for (int i = 1; i < JO_PHASE_COUNT; i++)
        if (phase_ms[i] > phase_ms[slowest]) slowest = i;
    return (jo_phase)slowest;
}

step_result simulation_step(simulation *sim, fault *why) {
    jo_world *world = sim->scene.world;
    int64_t before = steps_done(&sim->scene);
    bool stepped = scene_step(&sim->scene, why);
    if (steps_done(&sim->scene) == before) return STEP_FAILED;

    jo_profile profile = jo_world_profile(world);
    timing_add(&sim->timing, &profile);
    sim->lost += jo_world_bodies_lost(world).count;
    jo_stats stats = {0};
    if (sim->observing || sim->recorder.files[RECORD_STATS].stream) stats = jo_world_stats(world);
    if (sim->observing) {
        observe_step(&sim->observer, &sim->scene, &stats);
        experiment_step(&sim->observer, &sim->scene, &stats);
    }
    bool recorded = recorder_step(&sim->recorder, world, &stats, why);
    return !stepped ? STEP_FAILED : recorded ? STEP_DONE : STEP_UNRECORDED;
}
