/* Moving the selection, and all that is welded to it. */
#ifndef APP_TOOLS_MOVING_H
#define APP_TOOLS_MOVING_H

#include "app/tools/movement.h"
#include "toolbox.h"

/* Fills `carried`, and returns its area. */
area gather_carried(toolbox *t);
void move_selection(toolbox *t, movement m);
void mirror_selection(toolbox *t);
/* Lays one body on the surface below it, with a flat side down. */
void set_flush(toolbox *t);

#endif
