#include "platform/display.h"

#include "base/colors.h"
#include "scene/palette.h"
#include <SDL.h>
#include <glib.h>

static bool is_on(const char *driver) { return !strcmp(SDL_GetCurrentVideoDriver(), driver); }

/* OpenGL that is itself drawn by the processor is slower than SDL's plain copy. */
static bool opengl_is_emulated(void) {
    enum { GL_RENDERER_NAME = 0x1F01 };
    if (!is_on("x11")) return false;
    SDL_Window *trial = SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    SDL_GLContext context = trial ? SDL_GL_CreateContext(trial) : NULL;
    const char *(*get_string)(unsigned) = NULL;
    if (context) *(void **)&get_string = SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    bool emulated = !name || strstr(name, "llvmpipe") || strstr(name, "softpipe");
    if (context) SDL_GL_DeleteContext(context);
    if (trial) SDL_DestroyWindow(trial);
    return emulated;
}

static bool choose_software(void) {
    const char *chosen = SDL_GetHint(SDL_HINT_RENDER_DRIVER);
    bool software = chosen ? !strcmp(chosen, "software") : opengl_is_emulated();
    /* Wayland has no plain frame buffer. */
    if (software && !is_on("wayland")) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return software;
}

static void set_icon(SDL_Window *window) {
    enum { SIDE = 64 };
    uint32_t pixels[SIDE * SIDE];
    canvas badge = {pixels, SIDE, SIDE, {0, 0, SIDE, SIDE}};
    draw_rect(&badge, (rect){0, 0, SIDE, SIDE}, NIGHT);
    draw_disc(&badge, (jo_point){19, 44}, 13, solid(body_palette[0]));
    draw_rect(&badge, (rect){34, 34, 23, 23}, body_palette[1]);
    draw_disc(&badge, (jo_point){33, 21}, 13, solid(body_palette[3]));
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(pixels, SIDE, SIDE, 32, 4 * SIDE,
                                                              SDL_PIXELFORMAT_RGB888);
    if (surface) SDL_SetWindowIcon(window, surface);
    SDL_FreeSurface(surface);
}

bool open_display(display *d, int width, int height, bool waits) {
    bool software = choose_software();
    SDL_Rect usable = {0, 0, width, height};
    SDL_GetDisplayUsableBounds(0, &usable);
    d->window = SDL_CreateWindow("Jostle", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 SDL_min(width, usable.w), SDL_min(height, usable.h),
                                 SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!d->window) return false;
    SDL_SetWindowMinimumSize(d->window, 600, 450);
    set_icon(d->window);
    d->renderer = SDL_CreateRenderer(d->window, -1,
                                     software ? SDL_RENDERER_SOFTWARE
                                     : waits  ? SDL_RENDERER_PRESENTVSYNC
                                              : 0);
    return d->renderer;
}

void close_display(display *d) {
    repainter_free(&d->repainter);
    if (d->renderer) SDL_DestroyRenderer(d->renderer);
    if (d->window) SDL_DestroyWindow(d->window);
}

bool display_size(const display *d, int *width, int *height) {
    return !SDL_GetRendererOutputSize(d->renderer, width, height);
}

bool waits_for_screen(const display *d) {
    SDL_RendererInfo info;
    return !SDL_GetRendererInfo(d->renderer, &info) && !(info.flags & SDL_RENDERER_SOFTWARE) &&
           info.flags & SDL_RENDERER_PRESENTVSYNC;
}

bool display_resize(display *d, int width, int height) {
    if (d->texture) SDL_DestroyTexture(d->texture);
    forget_pixels(&d->repainter);
    d->texture = SDL_CreateTexture(d->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                   width, height);
    return d->texture;
}

/* The software renderer presents the window's surface. Drawing straight into that saves two copies
 * of the frame, which take as long as drawing 20,000 bodies. */
static void borrow_surface(display *d, canvas *c) {
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(d->renderer, &info) || !(info.flags & SDL_RENDERER_SOFTWARE)) return;
    SDL_Surface *surface = SDL_GetWindowSurface(d->window);
    if (!surface || SDL_MUSTLOCK(surface) || surface->format->format != SDL_PIXELFORMAT_RGB888 ||
        surface->h != c->height || surface->pitch != c->width * (int)sizeof *c->pixels)
        return;
    d->own_pixels = c->pixels;
    c->pixels = surface->pixels;
}

void begin_frame(display *d, canvas *c) {
    borrow_surface(d, c);
    begin_repaint(&d->repainter, c);
}

static SDL_Rect rect_of(pixel_box box) {
    return (SDL_Rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
}

void end_frame(display *d, canvas *c) {
    c->deferral = NULL;
    d->on_surface = d->own_pixels;
    if (d->on_surface) {
        c->pixels = d->own_pixels;
        d->own_pixels = NULL;
        return;
    }
    EACH (box, d->repainter.changed) {
        SDL_Rect part = rect_of(*box);
        SDL_UpdateTexture(d->texture, &part, c->pixels + (size_t)part.y * (size_t)c->width + part.x,
                          c->width * (int)sizeof *c->pixels);
    }
    SDL_RenderCopy(d->renderer, d->texture, NULL, NULL);
}

void present_frame(display *d) {
    size_t count = d->repainter.changed.count;
    if (!d->on_surface) SDL_RenderPresent(d->renderer);
    if (!d->on_surface || !count) return;
    SDL_Rect *parts = g_new(SDL_Rect, count);
    for (size_t i = 0; i < count; i++) parts[i] = rect_of(d->repainter.changed.items[i]);
    SDL_UpdateWindowSurfaceRects(d->window, parts, (int)count);
    g_free(parts);
}
