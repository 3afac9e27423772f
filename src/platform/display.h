/* Gets a canvas onto a window, through SDL's renderer, or onto a page. */
#ifndef PLATFORM_DISPLAY_H
#define PLATFORM_DISPLAY_H

#include "view/repaint.h"

#include <stdint.h>

typedef struct {
    struct SDL_Window *window;
    struct SDL_Renderer *renderer;
    struct SDL_Texture *texture; /* of the canvas's size */
    uint32_t *own_pixels;        /* the canvas's, while it has the window's */
    bool on_surface;             /* the last frame was drawn there */
    repainter repainter;
} display;

/* On failure SDL has the cause. With `waits`, presenting may wait for the screen. */
bool open_display(display *d, int width, int height, bool waits);
void close_display(display *d);
bool waits_for_screen(const display *d);
/* In pixels. */
bool display_size(const display *d, int *width, int *height);
/* Makes the texture anew. */
bool display_resize(display *d, int width, int height);
/* A whole frame is drawn between these two, and then presented. Outside them, the
 * canvas may not hold it. */
void begin_frame(display *d, canvas *c);
void end_frame(display *d, canvas *c);
void present_frame(display *d);

#endif
