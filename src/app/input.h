/* SDL's events, sent to the widgets first and then to the tools. */
#ifndef APP_INPUT_H
#define APP_INPUT_H

#include "state.h"

#include <SDL.h>

void app_handle(app *a, const SDL_Event *event);
/* Pointer motion is gathered, and acted on once. */
void flush_motion(app *a);

#endif
