#include "results.h"
#include "base/numbers.h"
#include "record/experiments.h"

#include <glib.h>

static void add_result(run_results *r, const char *prefix, const char *name, const char *suffix,
                       double value) {
    r->names[r->count] = g_intern_string(say("%s%s%s", prefix, name, suffix).text);
    r->values[r->count++] = value;
}

run_results results_of(simulation *sim) {
    run_results r = {.warned = *sim->trust.warning.text};
    jo_world *world = sim->scene.world;
    findings found = experiment_findings(&sim->observer, &sim->scene);
    for (const finding *f = found.items; f < found.items + found.count; f++)
        add_result(&r, "", f->key, "", f->measured),
            add_result(&r, "", f->key, "_theory", f->theory);
    const jo_bulk *b = &sim->observer.region;
    const struct {
        const char *name;
        double value;
    } measures[] = {{"packing_fraction", b->packing_fraction},
                    {"coordination_loaded", b->coordination_loaded},
                    {"rattler_share", b->rattler_share},
                    {"stress_xx", b->stress_xx},
                    {"stress_xy", b->stress_xy},
                    {"stress_yy", b->stress_yy},
                    {"temperature", b->temperature}};
    for (size_t i = 0; sim->scene.fixtures.region_count && !found.count && i < COUNT(measures); i++)
        add_result(&r, "region_", measures[i].name, "", measures[i].value);
    jo_stats stats = jo_world_stats(world);
    double loaded = NAN;
    jo_world_coordination_loaded(world, &loaded);
    add_result(&r, "", "bodies", "", (double)stats.bodies);
    add_result(&r, "", "coordination_loaded", "", loaded);
    add_result(&r, "", "overlap_mean", "", stats.overlap_mean);
    add_result(&r, "", "pressure", "", stats.pressure);
    add_result(&r, "final_", "kinetic_energy", "", stats.kinetic_energy);
    return r;
}
