#include "stress.h"

#include "app/window.h"
#include "base/clock.h"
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
    LEAST_WARM_UP = 90,
    MOST_WARM_UP = 600,
    WARM_UP_STAGE = 30,
    MEASURED_STEPS = 200
};
#define SEARCH_SECONDS 60.0
#define CLOSE_ENOUGH 1.04 /* between a count that fits and one that doesn't */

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

/* Returns the mean number of contacts through `contacts`. */
static bool time_steps(const stress_test *test, scene *s, int steps, timing *t, double *contacts,
                       fault *why) {
    double sweep = (double)test->options->counts.count;
    *t = (timing){0};
    *contacts = 0;
    for (int i = 0; i < steps && !interrupted(); i++) {
        if (!succeeded(s->world, jo_world_step(s->world), why)) return false;
        jo_profile profile = jo_world_profile(s->world);
        timing_add(t, &profile);
        *contacts += (double)profile.contacts / steps;
        show_progress(say("%s %s bodies", steps == MEASURED_STEPS ? "timing" : "settling",
                          say_count(profile.bodies).text)
                          .text,
                      sweep > 0 ? (double)test->result.rows.count / sweep
                                : fmin((clock_seconds() - test->began) / SEARCH_SECONDS, 0.99));
    }
    return true;
}

static bool is_falling(const scene *s, double contacts) {
    jo_vec2 gravity = jo_world_settings(s->world).gravity;
    return contacts == 0 && (gravity.x != 0 || gravity.y != 0) &&
           !next_joint(&(joint_walk){s->world});
}

/* Until the contacts stop growing in number. */
static bool warm_up(const stress_test *test, scene *s, fault *why) {
    double contacts = 0, before;
    timing t;
    for (int steps = WARM_UP_STAGE; steps <= MOST_WARM_UP; steps += WARM_UP_STAGE) {
        before = contacts;
        if (!time_steps(test, s, WARM_UP_STAGE, &t, &contacts, why)) return false;
        if (steps >= LEAST_WARM_UP && contacts <= 1.05 * before && !is_falling(s, contacts)) break;
    }
    return true;
}

static bool measure(stress_test *test, uint32_t count, fault *why) {
    scene s;
    timing t;
    double contacts;
    if (!scene_create(&s, why)) return false;
    bool done = build_sized(test, &s, count, why) && warm_up(test, &s, why) &&
                time_steps(test, &s, MEASURED_STEPS, &t, &contacts, why);
    if (done && !interrupted()) {
        stress_row row = stress_row_of(&t, s.world);
        test->machine = jo_world_profile(s.world);
        done = LIST_ADD(test->result.rows, row) || fail_for_memory(why);
        hide_progress();
        fprintf(stderr, "%9s bodies: p99 %.3g ms%s%s%s\n", say_count(row.bodies).text, row.p99_ms,
                *s.warning.text ? "; " : "", s.warning.text,
                is_falling(&s, contacts)
                    ? "; nothing touches, so this is only free fall: add a floor"
                    : "");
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

static bool search(stress_test *test, fault *why) {
    const stress_result *r = &test->result;
    double fits = 0, fails = JO_MAX_BODIES / 1.01, count = FIRST_COUNT;
    for (bool bounded = false;;) {
        double before = clock_seconds();
        if (!measure(test, (uint32_t)count, why)) return false;
        if (interrupted() || !r->rows.count) return true;
        bool fitted = r->rows.items[r->rows.count - 1].p99_ms <= r->budget_ms;
        *(fitted ? &fits : &fails) = count;
        bounded |= !fitted;
        double now = clock_seconds(), margin = (fails - fits) / 5;
        if (fails <= fits * CLOSE_ENOUGH + 1 ||
            (bounded && fits > 0 && 2 * now - before - test->began > SEARCH_SECONDS))
            return true;
        count *= fitted ? limit(estimate(r), 1.1, 4) : limit(estimate(r), 0.1, 0.95);
        count = ceil(bounded && fits > 0 ? limit(count, fits + margin, fails - margin)
                                         : fmin(count, fails - 1));
    }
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
    sandbox_plan plan = sandbox_plan_of(o);
    sandbox_result result = {0};
    if (!sim) return fail_for_memory(why);
    bool done =
        open_scene(&sim->scene, o, why) && sandbox_connect(why) &&
        sandbox_run(sim, &plan, &result, why) &&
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
