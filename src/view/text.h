/* UTF-8 text in the embedded font, or else in the system's. */
#ifndef VIEW_TEXT_H
#define VIEW_TEXT_H

#include "base/fault.h"
#include "canvas.h"
#include "record/chart.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef struct typeface typeface;

/* `size` is in pixels. NULL on failure. */
typeface *typeface_open(int size, fault *why);
void typeface_close(typeface *face);

/* The same at another size. It lasts as long as `face`. */
typeface *typeface_sized(typeface *face, double factor);
double text_size(const typeface *face);
double text_width(typeface *face, const char *text);
/* How many bytes of the text fit in a width. */
size_t text_fitting(typeface *face, const char *text, double width);
/* The bytes of its first line, when it is wrapped. A space or a line feed may follow them. */
size_t first_line(typeface *face, const char *text, double width);

/* `at` is halfway up the capitals. */
void draw_text(canvas *c, typeface *face, jo_point at, alignment align, uint32_t color,
               const char *text);
/* On a ground of its own, to be read over anything. */
void draw_tag(canvas *c, typeface *face, jo_point at, alignment align, uint32_t color,
              const char *text);
rect tag_around(typeface *face, jo_point at, alignment align, const char *text);
chart_frame draw_chart(canvas *c, typeface *face, const chart *data, rect place);

#endif
