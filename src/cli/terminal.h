/* The progress bar and standard output. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "options.h"
#include "platform/signals.h"
#include "record/report.h"

#include <jansson.h>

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
void report_command_line(report *r, const options *o);

#endif
