/* The column of tools with their icons, and the strip of their options. */
#ifndef APP_PANELS_TOOLBAR_H
#define APP_PANELS_TOOLBAR_H

#include "app/state.h"

/* Returns the place for the tool that shares a button with the chosen one; empty if none does. */
rect lay_out_toolbar(app *a, rect place);
void lay_out_flyout(app *a, rect place);
void lay_out_tool_options(app *a, rect place);

#endif
