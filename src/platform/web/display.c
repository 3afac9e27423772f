/* SDL takes the page's events. Its renderer would copy every pixel of each frame three times, so
 * the tiles that have changed go straight to the page. */
#include "platform/display.h"

#include "page.h"

#include <SDL.h>
#include <glib.h>

bool open_display(display *d, int width, int height, bool waits) {
    (void)waits;
    d->window = SDL_CreateWindow("Jostle", 0, 0, width, height,
                                 SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return d->window;
}

void close_display(display *d) {
    repainter_free(&d->repainter);
    if (d->window) SDL_DestroyWindow(d->window);
}

bool waits_for_screen(const display *d) {
    (void)d;
    return false;
}

bool display_size(const display *d, int *width, int *height) {
    *width = page_width(), *height = page_height();
    return d->window;
}

bool display_resize(display *d, int width, int height) {
    forget_pixels(&d->repainter);
    g_free(d->own_pixels);
    d->own_pixels = g_new(uint32_t, (size_t)width * (size_t)height + 1);
    return true;
}

void begin_frame(display *d, canvas *c) { begin_repaint(&d->repainter, c); }

void end_frame(display *d, canvas *c) {
    (void)d;
    c->deferral = NULL;
}

void present_frame(display *d) {
    const canvas *c = &d->repainter.target;
    EACH (box, d->repainter.changed) {
        uint32_t *to = d->own_pixels;
        for (int y = box->top; y < box->bottom; y++) {
            const uint32_t *from = c->pixels + (size_t)y * (size_t)c->width;
            for (int x = box->left; x < box->right; x++)
                *to++ = 0xFF000000 | (from[x] & 0xFF00) | (from[x] >> 16 & 0xFF) |
                        (from[x] & 0xFF) << 16;
        }
        page_show(d->own_pixels, box->left, box->top, box->right - box->left,
                  box->bottom - box->top);
    }
}
