/* The commands, and what they share. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "options.h"
#include "record/report.h"

#include <jansson.h>

/* ---- run.c ---- */

/* Loads the scene that the options name, and applies their settings. */
bool open_scene(scene *s, const options *o, fault *why);
bool apply_settings(scene *s, const options *o, fault *why);
load_options load_options_of(const options *o);
sandbox_plan sandbox_plan_of(const options *o);
/* `jostle run`, and the window. */
bool play(const options *o, fault *why);

/* ---- summary.c ---- */

typedef struct {
    int64_t steps;
    const sandbox_result *window; /* NULL for `jostle run` */
} outcome;

bool print_summary(const options *o, simulation *sim, outcome how, fault *why);
bool write_run_report(const options *o, simulation *sim, outcome how, fault *why);

/* ---- stress.c and stress_output.c ---- */

bool stress(const options *o, fault *why);
bool present_stress(const options *o, const stress_result *result, jo_profile machine, fault *why);

/* ---- terminal.c ---- */

/* From then on SIGINT and SIGTERM only set a flag. A third one ends the program. */
void catch_signals(void);
bool interrupted(void);
/* These draw only on a terminal. */
void show_progress(const char *label, double share);
void hide_progress(void);
/* Standard output, unless a file is going there. */
FILE *summary_stream(const options *o);
/* Takes over the reference. */
bool print_json(json_t *object, fault *why);
/* Null if it isn't finite. */
json_t *json_figure(double value);
/* The command line, quoted for a POSIX shell. */
bool report_command_line(report *r, const options *o, fault *why);

#endif
