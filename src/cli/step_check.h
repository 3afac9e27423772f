/* --check-step: whether a run's results depend on the length of its step. */
#ifndef CLI_STEP_CHECK_H
#define CLI_STEP_CHECK_H

#include "results.h"

typedef struct {
    const char *name;
    double usual, scatter; /* the mean and standard deviation at the run's own step */
    double shorter[2];     /* at a half and a quarter of it */
    bool moved;
} checked_result;

typedef struct {
    checked_result items[MOST_RESULTS + 1];
    size_t count;
} step_check;

/* Opens the scene afresh, with another step. */
typedef bool scene_opener(const void *context, double time_step, scene *s, fault *why);

/* Repeats a run that is done. */
bool check_step(simulation *done, scene_opener *open, const void *context, step_check *check,
                fault *why);

#endif
