/* The probe's pasts as they are drawn: traces in the scene, and the plot's chart with its readings.
 */
#ifndef APP_PANELS_CURVES_H
#define APP_PANELS_CURVES_H

#include "app/state.h"

uint32_t color_of_line(const app *a, const past *p, uint32_t subject);
void draw_traces(app *a);
/* With a title and a legend, it can stand alone. */
chart_frame draw_curves(const app *a, canvas *on, typeface *font, rect place, bool titled);
/* Hovering reads a value, dragging gives a slope, and the wheel shows more or less of the past. */
void lay_out_curves(app *a, rect place);

#endif
