/* The inspector's fields for a body's thrusters. */
#ifndef APP_PANELS_THRUSTER_FIELDS_H
#define APP_PANELS_THRUSTER_FIELDS_H

#include "app/state.h"

/* Returns whether it changed those of `def`. */
bool edit_thrusters(app *a, rect *room, jo_body_def *def);

#endif
