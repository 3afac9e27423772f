/* Anti-aliased drawing into pixels in memory. The window shows them as one streaming texture, so a
 * picture is the same with a GPU, without one, and with no display at all.
 *
 * Coordinates are pixels from the top left, and may lie any distance outside. A colour is
 * 0xTTRRGGBB, where TT is transparency, so a plain 0xRRGGBB is opaque. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "base/rect.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef struct {
    int left, top, right, bottom; /* right and bottom are just outside */
} pixel_box;

/* The inside, and a rim within the edge. */
typedef struct {
    uint32_t fill, rim;
    double rim_width;
} paint;

/* One drawing call, with no padding, so that its bytes tell it from any other. */
typedef struct {
    enum {
        STROKE_RECT,
        STROKE_DISC,
        STROKE_SPLAT,
        STROKE_POLYGON,
        STROKE_MASK,
        STROKE_PICTURE
    } kind;
    uint32_t size; /* in bytes, of its corners, coverage or pixels */
    pixel_box box; /* that it may touch */
    paint paint;
    jo_point place; /* a disc's centre, or a mask's or picture's corner */
    double extent;  /* its radius, or its width */
} stroke;

typedef struct {
    uint32_t *pixels;
    int width, height;
    pixel_box clip;
    struct deferral *deferral; /* may be NULL */
} canvas;

/* Takes strokes to draw them later. */
typedef struct deferral {
    bool (*take)(struct deferral *self, const stroke *s, const void *data); /* false: draw it now */
    void (*finish)(struct deferral *self);
} deferral;

/* Until then, the pixels may lack what was drawn. */
void canvas_finish(canvas *c);
void draw_stroke(canvas *c, const stroke *s, const void *data);

/* Also resets the clip. The pixels are undefined. */
bool canvas_resize(canvas *c, int width, int height);
void canvas_free(canvas *c);
/* Narrows the clip, and returns what it was. */
pixel_box canvas_clip(canvas *c, rect to);

#define CLEAR 0xFF000000U
static inline paint solid(uint32_t color) { return (paint){color, color, 0}; }
static inline paint outline(uint32_t color, double width) { return (paint){CLEAR, color, width}; }

/* On whole pixels. */
void draw_rect(canvas *c, rect r, uint32_t color);
void draw_frame(canvas *c, rect r, double width, uint32_t color);
void draw_rounded(canvas *c, rect r, double radius, uint32_t color);
void draw_disc(canvas *c, jo_point center, double radius, paint p);
/* The quick way to draw an opaque disc that is a few pixels wide. */
void draw_splat(canvas *c, jo_point center, float radius, uint32_t color);
/* Convex, in either winding, with at most JO_MAX_VERTICES corners. */
void draw_polygon(canvas *c, const jo_point *corners, size_t count, paint p);
/* A simple outline, and after it those of its holes. Each of `sizes` is the corners of one. */
void draw_outline(canvas *c, const jo_point *corners, const int *sizes, int rings, paint p);
/* A thick line with round ends and bends. A see-through one shows where its pieces overlap. */
void draw_path(canvas *c, const jo_point *points, size_t count, double radius, paint p);
void draw_line(canvas *c, jo_point from, jo_point to, double width, uint32_t color);
void draw_arrow(canvas *c, jo_point from, jo_point to, double width, uint32_t color);
/* `coverage` has a byte for each pixel. */
void draw_mask(canvas *c, pixel_box place, const uint8_t *coverage, uint32_t color);
void draw_picture(canvas *c, const canvas *picture, int left, int top);

#endif
