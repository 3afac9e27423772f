/* The panel that shows and edits the selected bodies, or a joint. */
#ifndef APP_PANELS_INSPECTOR_H
#define APP_PANELS_INSPECTOR_H

#include "app/state.h"

void draw_contact_forces(app *a);
void lay_out_inspector(app *a, rect *room);

#endif
