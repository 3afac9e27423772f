/* What to try, and the controls, from the tables of tools and commands. */
#ifndef APP_PANELS_HELP_H
#define APP_PANELS_HELP_H

#include "app/state.h"

void lay_out_help(app *a, rect *room);

#endif
