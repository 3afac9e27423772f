/* The sandbox's life: start, each frame, and end. */
#ifndef APP_APP_H
#define APP_APP_H

#include "state.h"

/* NULL on failure. */
app *app_create(simulation *sim, const sandbox_plan *plan, sandbox_result *result, fault *why);
void app_destroy(app *a);
/* In pixels. */
bool app_resize(app *a, int width, int height, double pixel_ratio, fault *why);
/* Does what is due after `elapsed` real seconds. */
void app_update(app *a, double elapsed);
void app_draw(app *a);
/* How long it can wait for an event, in seconds. */
double app_patience(const app *a);

#endif
