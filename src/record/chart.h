/* A chart as plain data, and its drawing with any pen: the window's, or the report's SVG. */
#ifndef RECORD_CHART_H
#define RECORD_CHART_H

#include "base/rect.h"

#include <jostle/jostle.h>
#include <stdint.h>

enum { MAX_SERIES = 12, SERIES_COLORS = 6, MAX_POINTS = 480 };
extern const uint32_t series_colors[SERIES_COLORS];

typedef enum { AS_LINE, AS_BARS, AS_MARKED_LINE, AS_ROSE, AS_ERROR_BARS } series_style;

/* Bars are centred on evenly spaced x. A rose has angles in x. Error bars join the points two by
 * two. */
typedef struct {
    const char *name; /* NULL: not in the legend */
    series_style style;
    uint32_t color;
    size_t count;
    double x[MAX_POINTS], y[MAX_POINTS];
} series;

typedef struct {
    const char *title, *x_label, *y_label;
    bool zoomed;       /* the vertical axis need not reach 0 */
    double usual_span; /* of that axis; under a thousandth of it is rounding, and is drawn flat */
    size_t count;
    series series[MAX_SERIES];
} chart;

void chart_begin(chart *c, const char *title, const char *x_label, const char *y_label);
series *chart_add(chart *c, const char *name, series_style style);
/* Points that aren't finite, or don't fit, are left out. */
void series_add(series *s, double x, double y);

typedef struct {
    void *context;
    double em; /* the size of its text */
    void (*line)(void *context, const jo_point *points, size_t count, double width, uint32_t color);
    void (*fill)(void *context, const jo_point *corners, size_t count, uint32_t color); /* convex */
    /* `at` is halfway up the text. */
    void (*text)(void *context, jo_point at, alignment align, uint32_t color, const char *text);
    double (*measure)(void *context, const char *text);
} pen;

typedef struct {
    double low, high, tick;
} chart_axis;

/* Where the points went. */
typedef struct {
    const pen *pen;
    rect plot;
    chart_axis x, y;
} chart_frame;

chart_frame chart_draw(const chart *c, const pen *p, rect place);
jo_point place_on(const chart_frame *f, double x, double y);

#endif
