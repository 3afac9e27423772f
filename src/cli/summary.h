/* How a run went: as text, as JSON and as a page of charts. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "app/sandbox.h"
#include "options.h"
#include "step_check.h"

#include <stdint.h>

typedef struct {
    int64_t steps;
    const sandbox_result *window; /* NULL for `jostle run` */
    const step_check *check;      /* NULL unless it was asked for */
} outcome;

bool print_summary(const options *o, simulation *sim, outcome how, fault *why);
bool write_run_report(const options *o, simulation *sim, outcome how, fault *why);

#endif
