#include "step_check.h"
#include "base/numbers.h"
#include "platform/signals.h"
#include "terminal.h"

#include <glib.h>
#include <math.h>

/* Steps that differ by a hair part a chaotic run from itself as another seed would, and work for
 * any scene. They give the scatter. */
static const double shares[] = {1, 0.999, 0.998, 0.997, 0.5, 0.25};
enum { ALIKE = 4 };

static run_results results_with_height(simulation *sim) {
    run_results r = results_of(sim);
    r.names[r.count] = "final_potential_energy";
    r.values[r.count++] = jo_world_stats(sim->scene.world).potential_energy;
    return r;
}

static bool repeat(simulation *sim, double seconds, fault *why) {
    int64_t steps = llround(seconds / step_length(&sim->scene));
    bool done = true;
    sim->observing = sim->scene.experiment || sim->scene.fixtures.region_count;
    while (done && sim->timing.steps < steps && !interrupted()) {
        done = simulation_step(sim, why) == STEP_DONE;
        show_progress(say("step %.3g s", step_length(&sim->scene)).text,
                      (double)sim->timing.steps / (double)steps);
    }
    hide_progress();
    return done;
}

/* It has moved if the shortest step is off by over 1%, and by over three times the scatter. Four
 * runs tell that only roughly, so it takes twice as much if half the step is off the other way. */
static checked_result judge(const run_results *runs, size_t index, double scale) {
    checked_result c = {runs->names[index],
                        .shorter = {runs[ALIKE].values[index], runs[ALIKE + 1].values[index]}};
    for (int i = 0; i < ALIKE; i++) c.usual += runs[i].values[index] / ALIKE;
    for (int i = 0; i < ALIKE; i++)
        c.scatter += pow(runs[i].values[index] - c.usual, 2) / (ALIKE - 1);
    c.scatter = sqrt(c.scatter);
    double off = c.shorter[1] - c.usual;
    double scatters = off * (c.shorter[0] - c.usual) >= 0 ? 3 : 6;
    c.moved = !(fabs(off) <= fmax(scatters * c.scatter, 0.01 * fmax(fabs(c.usual), scale)));
    return c;
}

bool check_step(simulation *done, scene_opener *open, const void *context, step_check *check,
                fault *why) {
    run_results runs[COUNT(shares)] = {results_with_height(done)};
    double step = step_length(&done->scene), seconds = (double)done->timing.steps * step;
    if (step / 4 < JO_MIN_STEP) return fail(why, "the step is too short to be quartered");
    for (size_t i = 1; i < COUNT(shares) && !interrupted(); i++) {
        g_autofree simulation *sim = g_new0(simulation, 1);
        if (!open(context, shares[i] * step, &sim->scene, why)) return false;
        bool worked = repeat(sim, seconds, why);
        runs[i] = results_with_height(sim);
        scene_destroy(&sim->scene);
        if (!worked) return fail_at(why, "with a step of %g s", shares[i] * step);
    }
    /* What is left of the motion in a heap at rest is nothing beside the heap's energy. */
    double energy = 0.01 * fabs(runs->values[runs->count - 1]);
    for (size_t i = 0; i < runs->count && !interrupted(); i++)
        if (!g_str_has_suffix(runs->names[i], "_theory") && isfinite(runs->values[i]))
            check->items[check->count++] =
                judge(runs, i, g_str_has_suffix(runs->names[i], "_energy") ? energy : 1e-9);
    return true;
}
