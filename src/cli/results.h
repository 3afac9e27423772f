/* What a run comes to, in a few numbers. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "record/simulation.h"

enum { MOST_RESULTS = 24 };

typedef struct {
    const char *names[MOST_RESULTS];
    double values[MOST_RESULTS];
    size_t count;
    bool warned;
} run_results;

/* The experiment's findings; or else the first region; and the statistics of the last step. */
run_results results_of(simulation *sim);

#endif
