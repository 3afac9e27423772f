/* The runs of a sweep, and the file that has a row for each. */
#ifndef CLI_SWEEP_TABLE_H
#define CLI_SWEEP_TABLE_H

#include "cli/options.h"
#include "record/rows.h"
#include "results.h"

#include <glib.h>

enum { MOST_RUNS = 100000 };

typedef struct {
    double values[MOST_RESULTS];
    bool done, warned;
} sweep_row;

/* Runs are numbered with the seed changing fastest, and then the last key. */
typedef struct {
    const options *options;
    size_t key_count, run_count;
    char *keys[MOST_OVERRIDES];
    GPtrArray *values[MOST_OVERRIDES];
    const char *results[MOST_RESULTS]; /* their names */
    size_t result_count;
    double power; /* see `experiment` */
    const char *power_key;
    phrase mark; /* what the rows of one sweep share, and those of another don't */
    sweep_row *rows;
    row_file file;
} sweep_table;

bool plan_sweep(sweep_table *t, const options *o, fault *why);
const char *value_in_run(const sweep_table *t, size_t run, size_t key);
uint64_t seed_of_run(const sweep_table *t, size_t run);
static inline bool is_in_shard(const sweep_table *t, size_t run) {
    return run % (size_t)t->options->shard[1] == (size_t)t->options->shard[0];
}
/* A run's own file: stats.csv becomes stats-friction=0.5-seed=1.csv. Free it with g_free(). */
char *path_in_run(const sweep_table *t, size_t run, const char *path);

/* Once the results have names. It takes in the rows that the file has from the same sweep. */
bool open_sweep_file(sweep_table *t, fault *why);
bool add_sweep_row(sweep_table *t, size_t run, fault *why);
bool close_sweep(sweep_table *t, fault *why);

#endif
