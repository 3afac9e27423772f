/* The probe's path, its plot and their export. */
#ifndef APP_PANELS_PLOT_H
#define APP_PANELS_PLOT_H

#include "app/state.h"

void draw_probe_path(app *a);
void lay_out_probe(app *a, rect *room);

#endif
