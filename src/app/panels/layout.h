/* Where everything is on the screen. */
#ifndef APP_PANELS_LAYOUT_H
#define APP_PANELS_LAYOUT_H

#include "app/state.h"

/* One pass over everything on the screen. */
void lay_out(app *a, bool drawing);

#endif
