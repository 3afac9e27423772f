/* The panels that the top bar opens. */
#ifndef APP_PANELS_PANELS_H
#define APP_PANELS_PANELS_H

#include "app/state.h"

void lay_out_panel(app *a, rect *room);

#endif
