/* The File panel: opening, saving and sharing, pictures and films. */
#ifndef APP_PANELS_FILE_PANEL_H
#define APP_PANELS_FILE_PANEL_H

#include "app/state.h"

void lay_out_file(app *a, rect *room);
/* Of the scene alone, or the plot, at the chosen size. */
void export_picture(app *a, bool of_plot);

#endif
