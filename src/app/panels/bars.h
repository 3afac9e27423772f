/* The bars at the top and the bottom: menus, the timeline and the readout. */
#ifndef APP_PANELS_BARS_H
#define APP_PANELS_BARS_H

#include "app/state.h"

void lay_out_top_bar(app *a, rect place);
void lay_out_timeline(app *a, rect place);
void lay_out_status(app *a, rect place);

#endif
