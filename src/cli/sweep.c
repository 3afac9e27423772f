#include "sweep.h"

#include "base/numbers.h"
#include "record/experiments.h"
#include "record/simulation.h"
#include "run.h"
#include "scene/builtin/catalog.h"
#include "scene/format/write_scene.h"
#include "scene/load.h"
#include "sweep_output.h"
#include "terminal.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    sweep_table table;
    atomic_size_t next, finished, working;
    atomic_llong thousandths; /* of a run, that have been stepped */
    atomic_bool failed;
    fault why;
} sweep_job;

/* Not a GMutex, which ThreadSanitizer can't see. */
static pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER;

static bool open_run(const sweep_table *t, size_t run, scene *s, fault *why) {
    options single = *t->options;
    load_options load = load_options_of(&single);
    load.seed = seed_of_run(t, run);
    load.seed_given |= single.seeds > 1;
    single.threads = 1;
    for (size_t key = 0; key < t->key_count; key++) {
        g_autofree char *pair = g_strconcat(t->keys[key], "=", value_in_run(t, run, key), NULL);
        load.overrides.items[load.overrides.count++] = g_intern_string(pair);
    }
    if (!scene_load(s, single.scene, &load, why)) return false;
    if (apply_settings(s, &single, why)) return true;
    scene_destroy(s);
    return false;
}

static bool is_stopped(const sweep_job *job) { return job->failed || interrupted(); }

static bool start_records(const sweep_table *t, size_t run, simulation *sim, fault *why) {
    record_plan plan = sandbox_plan_of(t->options, &sim->scene).records;
    for (int i = 0; i < RECORD_KINDS; i++) plan.paths[i] = path_in_run(t, run, plan.paths[i]);
    bool done = recorder_start(&sim->recorder, &sim->scene, &plan, why);
    for (int i = 0; i < RECORD_KINDS; i++) g_free((char *)plan.paths[i]);
    return done;
}

/* A run that the table has is made again if a file that is asked of it is missing. */
static bool is_complete(const sweep_table *t, size_t run) {
    bool complete = t->rows[run].done;
    for (int i = 0; i <= RECORD_KINDS && complete; i++) {
        g_autofree char *path =
            path_in_run(t, run, i < RECORD_KINDS ? t->options->records[i] : t->options->out);
        complete = !path || g_file_test(path, G_FILE_TEST_EXISTS);
    }
    return complete;
}

static bool make_run(sweep_job *job, size_t run, simulation *sim, fault *why) {
    if (!open_run(&job->table, run, &sim->scene, why)) return false;
    int64_t steps = steps_to_run(job->table.options, &sim->scene), shown = 0;
    bool done = start_records(&job->table, run, sim, why);
    sim->observing = sim->scene.experiment || sim->scene.fixtures.region_count;
    while (done && sim->timing.steps < steps && !is_stopped(job)) {
        done = simulation_step(sim, why) == STEP_DONE;
        int64_t share = (int64_t)(1000.0 * (double)sim->timing.steps / (double)steps);
        job->thousandths += share - shown;
        shown = share;
    }
    done = recorder_stop(&sim->recorder, sim->scene.world, done ? why : &(fault){0}) && done;
    g_autofree char *out = path_in_run(&job->table, run, job->table.options->out);
    if (done && sim->timing.steps >= steps &&
        (!out || (done = scene_save(&sim->scene, out, false, why)))) {
        run_results r = results_of(sim);
        pthread_mutex_lock(&table_lock);
        memcpy(job->table.rows[run].values, r.values, sizeof r.values);
        job->table.rows[run].warned = r.warned;
        done = job->table.rows[run].done || add_sweep_row(&job->table, run, why);
        job->finished++;
        pthread_mutex_unlock(&table_lock);
    }
    scene_destroy(&sim->scene);
    return done;
}

static void *work(void *context) {
    sweep_job *job = context;
    fault why;
    for (size_t run; !is_stopped(job) && (run = job->next++) < job->table.run_count;) {
        if (!is_in_shard(&job->table, run) || is_complete(&job->table, run)) continue;
        g_autofree simulation *sim = g_new0(simulation, 1);
        if (!make_run(job, run, sim, &why) && !atomic_exchange(&job->failed, true)) {
            fail_at(&why, "%s, seed %llu", say_combination(&job->table, run).text,
                    (unsigned long long)seed_of_run(&job->table, run));
            job->why = why;
        }
    }
    job->working--;
    return NULL;
}

/* Of all that bears on a result, but for what is varied. A file counts by its contents. */
static phrase mark_of(const options *o) {
    g_autofree char *contents = NULL;
    gsize size = 0;
    if (!find_builtin(o->scene)) g_file_get_contents(o->scene, &contents, &size, NULL);
    g_autoptr(GString) all =
        contents ? g_string_new_len(contents, (gssize)size) : g_string_new(o->scene);
    g_string_append_printf(all, " %d %lld %.17g %lld %.17g %d %lld %lld %.17g %.17g %d %s",
                           JO_PHYSICS, (long long)o->steps, o->seconds, (long long)o->count,
                           o->time_step, o->material, (long long)o->substeps, (long long)o->frame,
                           o->scale, o->radius, o->no_room, o->columns ? o->columns : "");
    if (o->fixed_types) g_string_append_printf(all, " fixed %s", o->fixed_types);
    for (size_t i = 0; i < o->overrides.count; i++)
        g_string_append_printf(all, " %s", o->overrides.items[i]);
    g_autofree char *sum =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, (gssize)all->len);
    return say("s%.10s", sum);
}

/* Each value is tried before any run, so that a slip in the last doesn't show only an hour later.
 */
static bool try_values(sweep_table *t, fault *why) {
    size_t stride = (size_t)t->options->seeds;
    for (size_t key = t->key_count + 1; key-- > 0;) {
        size_t count = key < t->key_count ? t->values[key]->len : 1;
        for (size_t i = key < t->key_count; i < count; i++) {
            g_autofree simulation *sim = g_new0(simulation, 1);
            if (!open_run(t, i * stride, &sim->scene, why)) return false;
            if (!i && *sim->scene.warning.text)
                fprintf(stderr, "jostle: %s\n", sim->scene.warning.text);
            run_results r = results_of(sim);
            memcpy(t->results, r.names, sizeof r.names);
            t->result_count = r.count;
            findings found = experiment_findings(&sim->observer, &sim->scene);
            t->power = found.power, t->power_key = found.power_key;
            scene_destroy(&sim->scene);
        }
        stride *= count;
    }
    return true;
}

static bool run_all(sweep_job *job, fault *why) {
    const sweep_table *t = &job->table;
    GThread *threads[JO_MAX_THREADS];
    size_t count = (size_t)(t->options->threads > 0 ? t->options->threads : jo_core_count());
    size_t wanted = 0;
    for (size_t run = 0; run < t->run_count; run++)
        wanted += is_in_shard(t, run), job->finished += is_in_shard(t, run) && is_complete(t, run);
    if (job->finished)
        fprintf(stderr, "jostle: %s has %zu of the %zu runs already\n", t->options->csv,
                (size_t)job->finished, wanted);
    job->thousandths = 1000 * (long long)job->finished;
    job->working = count;
    catch_signals();
    for (size_t i = 0; i < count; i++) threads[i] = g_thread_new("sweep", work, job);
    for (; job->working; g_usleep(20000))
        show_progress(say("%zu of %zu runs", (size_t)job->finished, wanted).text,
                      (double)job->thousandths / (1000.0 * (double)MAX(wanted, 1)));
    for (size_t i = 0; i < count; i++) g_thread_join(threads[i]);
    hide_progress();
    if (job->finished < wanted && !job->failed)
        fprintf(stderr, "jostle: interrupted after %zu of %zu runs; the same command goes on\n",
                (size_t)job->finished, wanted);
    *why = job->why;
    return !job->failed;
}

bool sweep(const options *o, fault *why) {
    g_autofree sweep_job *job = g_new0(sweep_job, 1);
    bool done = plan_sweep(&job->table, o, why) && try_values(&job->table, why);
    job->table.mark = mark_of(o);
    done = done && open_sweep_file(&job->table, why) && run_all(job, why) &&
           present_sweep(&job->table, why);
    return close_sweep(&job->table, done ? why : &(fault){0}) && done;
}
