/* The real window, and its loop. */
#ifndef APP_WINDOW_H
#define APP_WINDOW_H

#include "platform/display.h"
#include "state.h"

typedef struct {
    display display;
    app *app;
    bool sized;            /* the display and the app agree */
    double updated, shown; /* when, by the clock */
    double frames, interval;
} sandbox_window;

/* For a system that runs the loop itself. A turn takes the events, and steps and draws if that is
 * due. */
bool open_window(sandbox_window *w, simulation *sim, const sandbox_plan *plan,
                 sandbox_result *result, fault *why);
bool turn_window(sandbox_window *w, bool may_wait, fault *why);

/* Returns when the window closes. The user may have put another scene in `sim`. */
bool sandbox_run(simulation *sim, const sandbox_plan *plan, sandbox_result *result, fault *why);

#endif
