#include "stress.h"

#include "app/window.h"
#include "base/clock.h"
#include "platform/platform.h"
#include "run.h"
#include "scene/builtin/catalog.h"
#include "scene/builtin/fill.h"
#include "scene/survey.h"
#include "stress_output.h"
#include "terminal.h"

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_COUNT = 1000,
    MEASURED_STEPS = 600, /* as in a plain run, so a heap's landing counts */
    MOST_ROUNDS = 3,
    RUNGS_IN_OCTAVE = 16 /* the search tries only these counts, so that runs can agree */
};
#define SEARCH_SECONDS 90.0
#define HOPELESS 2.0 /* times the budget; noise can't account for so much */

typedef struct {
    const options *options;
    const builtin *recipe; /* NULL: fill the model */
    scene model;
    stress_result result;
    jo_profile machine;
    double began;
} stress_test;

static bool build_sized(const stress_test *test, scene *s, uint32_t count, fault *why) {
    load_options load = load_options_of(test->options);
    load.count = count;
    if (!(test->recipe ? build_builtin(s, test->recipe, &load, why)
                       : build_filled(s, &test->model, count, why)))
        return false;
    edit awake = {.kind = EDIT_SETTINGS, .settings = jo_world_settings(s->world)};
    awake.settings.sleep = false;
    return scene_apply(s, &awake, why) && apply_settings(s, test->options, why);
}

/* Each step keeps the lesser of its cost and the one that is there. */
static bool run_steps(const stress_test *test, scene *s, step_cost costs[MEASURED_STEPS],
                      fault *why) {
    double sweep = (double)test->options->counts.count;
    for (int i = 0; i < MEASURED_STEPS && !interrupted(); i++) {
        if (!scene_step(s, why)) return false;
        step_cost cost = cost_of_step(s);
        if (!costs[i].peak_bytes || cost.total_ms < costs[i].total_ms) costs[i] = cost;
        show_progress(
            say("timing %s bodies", say_count(jo_world_profile(s->world).bodies).text).text,
            sweep > 0 ? (double)test->result.rows.count / sweep
                      : fmin((clock_seconds() - test->began) / SEARCH_SECONDS, 0.99));
    }
    return true;
}

static bool is_falling(const scene *s) {
    jo_vec2 gravity = jo_world_settings(s->world).gravity;
    return !jo_world_profile(s->world).contacts && !jo_world_contacts_begun(s->world).count &&
           (gravity.x != 0 || gravity.y != 0) && !next_joint(&(joint_walk){s->world});
}

/* Steps repeat exactly, and noise only adds to their time. So a count that misses the budget runs
 * the same steps again, and each step's fastest round counts. */
static bool time_steps(const stress_test *test, scene *s, uint32_t count, timing *t, fault *why) {
    step_cost costs[MEASURED_STEPS] = {0};
    for (int round = 0; round < MOST_ROUNDS && !interrupted(); round++) {
        scene_destroy(s);
        if (!scene_create(s, why) || !build_sized(test, s, count, why) ||
            !run_steps(test, s, costs, why))
            return false;
        *t = (timing){0};
        for (int i = 0; i < MEASURED_STEPS; i++) timing_add(t, costs[i]);
        double budget = test->result.budget_ms;
        if (timing_p99(t) <= budget || timing_p99(t) > HOPELESS * budget) break;
    }
    return true;
}

static bool measure(stress_test *test, uint32_t count, fault *why) {
    scene s = {0};
    timing t;
    bool done = time_steps(test, &s, count, &t, why);
    if (done && !interrupted()) {
        stress_row row = stress_row_of(&t, s.world);
        test->machine = jo_world_profile(s.world);
        done = LIST_ADD(test->result.rows, row) || fail_for_memory(why);
        hide_progress();
        fprintf(stderr, "%9s bodies: p99 %.3g ms%s%s%s\n", say_count(row.bodies).text, row.p99_ms,
                *s.warning.text ? "; " : "", s.warning.text,
                is_falling(&s) ? "; nothing touches, so this is only free fall: add a floor" : "");
    }
    scene_destroy(&s);
    return done || fail_at(why, "at %s bodies", say_count(count).text);
}

/* Time is taken to follow a power of the count, through the last two rows. */
static double estimate(const stress_result *r) {
    const stress_row *last = &r->rows.items[r->rows.count - 1],
                     *other = r->rows.count > 1 ? last - 1 : last;
    double span = log((double)last->bodies / (double)other->bodies);
    double power = fabs(span) > 0.5 ? limit(log(last->mean_ms / other->mean_ms) / span, 1, 2) : 1;
    return pow(r->budget_ms / last->p99_ms, 1 / power);
}

static double count_at(int rung) {
    return round(FIRST_COUNT * exp2((double)rung / RUNGS_IN_OCTAVE));
}

static bool search(stress_test *test, fault *why) {
    const stress_result *r = &test->result;
    int fits = (int)floor(RUNGS_IN_OCTAVE * log2(1.0 / FIRST_COUNT)),
        fails = (int)(RUNGS_IN_OCTAVE * log2((double)JO_MAX_BODIES / FIRST_COUNT));
    bool any_fits = false, any_fails = false;
    for (int rung = 0; count_at(fails) > count_at(fits + 1) && count_at(fails) > 1;) {
        if (!measure(test, (uint32_t)count_at(rung), why)) return false;
        if (interrupted() || !r->rows.count) return true;
        bool fit = r->rows.items[r->rows.count - 1].p99_ms <= r->budget_ms;
        *(fit ? &fits : &fails) = rung;
        *(fit ? &any_fits : &any_fails) = true;
        if (any_fits && any_fails && clock_seconds() - test->began > SEARCH_SECONDS) break;
        int margin = any_fits && any_fails ? (fails - fits + 4) / 5 : 1;
        rung = (int)limit(rung + round(RUNGS_IN_OCTAVE * log2(limit(estimate(r), 0.1, 4))),
                          fits + margin, fails - margin);
    }
    return true;
}

static int compare_rows(const void *first, const void *second) {
    const stress_row *a = first, *b = second;
    return (a->bodies > b->bodies) - (a->bodies < b->bodies);
}

static void conclude(stress_result *r) {
    qsort(r->rows.items, r->rows.count, sizeof *r->rows.items, compare_rows);
    /* The first row past the capacity shows what limits it. */
    size_t limiting = 0;
    for (size_t i = 0; i < r->rows.count; i++) {
        if (r->rows.items[i].p99_ms > r->budget_ms) continue;
        r->capacity = r->rows.items[i].bodies;
        limiting = i + 1 < r->rows.count ? i + 1 : i;
    }
    r->limiting_phase = phase_names[slowest_phase(r->rows.items[limiting].phase_ms)];
}

static bool pour_in_window(const options *o, fault *why) {
    simulation *sim = calloc(1, sizeof *sim);

    sandbox_result result = {0};
    if (!sim) return fail_for_memory(why);
    bool done = open_scene(&sim->scene, o, why);
    sandbox_plan plan = done ? sandbox_plan_of(o, &sim->scene) : (sandbox_plan){0};
    catch_signals();
    done =
        done && sandbox_connect(why) && sandbox_run(sim, &plan, &result, why) &&
        (result.ramp.limiting_phase || fail(why, "the ramp was stopped before it had a result")) &&
        present_stress(o, &result.ramp, jo_world_profile(sim->scene.world), why);
    free(result.ramp.rows.items);
    scene_destroy(&sim->scene);
    free(sim);
    return done;
}

bool stress(const options *o, fault *why) {
    if (o->window) return pour_in_window(o, why);
    const builtin *named = find_builtin(o->scene);
    stress_test test = {o, named && named->scales ? named : NULL, .result.budget_ms = o->budget_ms,
                        .began = clock_seconds()};
    if (!test.recipe && !open_scene(&test.model, o, why)) return false;
    catch_signals();
    bool done = o->counts.count || search(&test, why);
    for (size_t i = 0; done && i < o->counts.count && !interrupted(); i++)
        done = measure(&test, o->counts.items[i], why);
    hide_progress();
    if (test.result.rows.count) {
        conclude(&test.result);
        done &= present_stress(o, &test.result, test.machine, done ? why : &(fault){0});
    } else if (done) {
        done = fail(why, "interrupted before the first count was measured");
    }
    free(test.result.rows.items);
    scene_destroy(&test.model);
    return done;
}
