/* The inspector's fields for an emitter, a sink, a pool, a region or a label. */
#ifndef APP_PANELS_FIXTURE_FIELDS_H
#define APP_PANELS_FIXTURE_FIELDS_H

#include "app/state.h"

void edit_selected_fixture(app *a, rect *room);

#endif
