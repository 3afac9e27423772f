#include "display.h"

#include <SDL.h>

bool display_resize(display *d, int width, int height) {
    if (d->texture) SDL_DestroyTexture(d->texture);
    d->texture = SDL_CreateTexture(d->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                   width, height);
    return d->texture;
}

/* The software renderer presents the window's surface. Drawing straight into that saves two copies
 * of the frame, which take as long as drawing 20,000 bodies. */
void begin_frame(display *d, canvas *c) {
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(d->renderer, &info) || !(info.flags & SDL_RENDERER_SOFTWARE)) return;
    SDL_Surface *surface = SDL_GetWindowSurface(d->window);
    if (!surface || SDL_MUSTLOCK(surface) || surface->format->format != SDL_PIXELFORMAT_RGB888 ||
        surface->h != c->height || surface->pitch != c->width * (int)sizeof *c->pixels)
        return;
    d->own_pixels = c->pixels;
    c->pixels = surface->pixels;
}

void end_frame(display *d, canvas *c) {
    if (d->own_pixels) {
        c->pixels = d->own_pixels;
        d->own_pixels = NULL;
        return;
    }
    SDL_UpdateTexture(d->texture, NULL, c->pixels, c->width * (int)sizeof *c->pixels);
    SDL_RenderCopy(d->renderer, d->texture, NULL, NULL);
}
