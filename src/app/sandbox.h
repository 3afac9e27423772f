/* What the command line asks of the window, and what it hears back. */
#ifndef APP_SANDBOX_H
#define APP_SANDBOX_H

#include "record/capacity.h"

#include <stdint.h>

typedef struct {
    int64_t steps; /* after which it closes; negative: never */
    record_plan records;
    const char *source, *out, *screenshot; /* may be NULL */
    int width, height;

    double ui_scale;  /* 0: by the window's size */
    int material;     /* that the tools start with */
    theme_kind theme; /* in place of the first scene's */
    bool paused;
    bool ramp; /* start pouring at once, and close a little after the result */
    double budget_ms;
} sandbox_plan;

typedef struct {
    int64_t steps;
    double frame_ms, draw_ms; /* means, without the waiting between frames */
    bool edited;
    stress_result ramp; /* the caller frees its rows */
} sandbox_result;

#endif
