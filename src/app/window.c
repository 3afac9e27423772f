#include "window.h"

#include "app.h"
#include "app/signals.h"
#include "base/clock.h"
#include "base/colors.h"
#include "desktop.h"
#include "documents.h"
#include "input.h"
#include "scene/palette.h"
#include "view/display.h"
#include "view/png_file.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

#define SHORTEST_FRAME 0.007 /* s, so that a fast mouse doesn't draw more than a screen shows */

static bool fail_in_sdl(fault *why) {
    return fail(why, "cannot use the window: %s", SDL_GetError());
}

static void set_icon(SDL_Window *window) {
    enum { SIDE = 64 };
    uint32_t pixels[SIDE * SIDE];
    canvas badge = {pixels, SIDE, SIDE, {0, 0, SIDE, SIDE}};
    draw_rect(&badge, (rect){0, 0, SIDE, SIDE}, BACKDROP);
    draw_disc(&badge, (jo_point){19, 44}, 13, solid(body_palette[0]));
    draw_rect(&badge, (rect){34, 34, 23, 23}, body_palette[1]);
    draw_disc(&badge, (jo_point){33, 21}, 13, solid(body_palette[3]));
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(pixels, SIDE, SIDE, 32, 4 * SIDE,
                                                              SDL_PIXELFORMAT_RGB888);
    if (surface) SDL_SetWindowIcon(window, surface);
    SDL_FreeSurface(surface);
}

static bool open_display(display *d, const sandbox_plan *plan, double scale, fault *why) {
    bool software = choose_software();
    int width = (int)(scale * plan->width), height = (int)(scale * plan->height);
    SDL_Rect usable = {0, 0, width, height};
    SDL_GetDisplayUsableBounds(0, &usable);
    d->window = SDL_CreateWindow("Jostle", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 SDL_min(width, usable.w), SDL_min(height, usable.h),
                                 SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!d->window) return fail_in_sdl(why);
    SDL_SetWindowMinimumSize(d->window, 600, 450);
    set_icon(d->window);
    d->renderer = SDL_CreateRenderer(d->window, -1,
                                     software     ? SDL_RENDERER_SOFTWARE
                                     : plan->ramp ? 0
                                                  : SDL_RENDERER_PRESENTVSYNC);
    return d->renderer || fail_in_sdl(why);
}

static bool match_size(display *d, app *a, fault *why) {
    int width, height, units;
    if (SDL_GetRendererOutputSize(d->renderer, &width, &height)) return fail_in_sdl(why);
    if (d->texture && width == a->stage.screen.width && height == a->stage.screen.height)
        return true;
    SDL_GetWindowSize(d->window, &units, NULL);

    return display_resize(d, width, height)
               ? app_resize(a, width, height, (double)width / units, why)
               : fail_in_sdl(why);
}

static bool is_hidden(const display *d) {
    return SDL_GetWindowFlags(d->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

/* An input method would otherwise take the letters that are shortcuts. */
static void follow_focus(const app *a) {
    const widgets *ui = &a->stage.ui;
    double ratio = a->stage.pixel_ratio;
    rect r = ui->focused_place;
    if (!ui->focus == !SDL_IsTextInputActive()) return;
    SDL_SetTextInputRect(&(SDL_Rect){(int)(r.x / ratio), (int)(r.y / ratio), (int)(r.width / ratio),
                                     (int)(r.height / ratio)});
    (ui->focus ? SDL_StartTextInput : SDL_StopTextInput)();
}

/* SDL_WaitEventTimeout() wakes itself through a second connection to X11. A busy server may read
 * that only once the window is gone, and Xlib then ends the program before its outputs are saved.
 */
static bool await_event(SDL_Event *event, double patience) {
    const double nap = 0.004;
    double end = clock_seconds() + patience;
    while (!SDL_PollEvent(event)) {
        Uint32 milliseconds = (Uint32)(1000 * limit(end - clock_seconds(), 0, nap));
        if (!milliseconds) return false;
        SDL_Delay(milliseconds);
    }
    return true;
}

static void take_events(display *d, app *a, double patience) {
    SDL_Event event;
    for (bool got = await_event(&event, patience); got; got = !a->quit && SDL_PollEvent(&event)) {
        if (event.type == SDL_RENDER_DEVICE_RESET && d->texture) {
            SDL_DestroyTexture(d->texture);
            d->texture = NULL;
        }
        if (event.type == SDL_WINDOWEVENT) forget_pixels(&d->repainter);
        app_handle(a, &event);
        follow_focus(a);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
    }
}

static void name_window(const display *d, const app *a) {
    phrase name = say_document(a),
           title = *name.text ? say("Jostle - %s", name.text) : say("Jostle");
    if (strcmp(SDL_GetWindowTitle(d->window), title.text) != 0)
        SDL_SetWindowTitle(d->window, title.text);
}

/* Returns when the work was done: with a real vertical sync, presenting is mostly waiting. */
static double show_frame(display *d, app *a) {
    SDL_RendererInfo info;
    name_window(d, a);
    begin_frame(d, &a->stage.screen);
    app_draw(a);
    end_frame(d, &a->stage.screen);
    double before = clock_seconds();
    present_frame(d);
    return !SDL_GetRendererInfo(d->renderer, &info) && !(info.flags & SDL_RENDERER_SOFTWARE) &&
                   info.flags & SDL_RENDERER_PRESENTVSYNC
               ? before
               : clock_seconds();
}

static bool run_loop(display *d, app *a, fault *why) {
    sandbox_result *result = a->result;
    double updated = clock_seconds(), shown = 0, frames = 0, interval = JO_STEP_SECONDS;
    while (!a->quit && !interrupted()) {
        double now = clock_seconds();
        follow_focus(a);
        take_events(
            d, a,
            is_hidden(d)
                ? 0.25
                : fmax(fmax(app_patience(a) - (now - updated), shown + SHORTEST_FRAME - now), 0));
        if (!match_size(d, a, why)) return false;
        double began = clock_seconds();
        if (is_hidden(d)) updated = began;
        if (is_hidden(d) || began < shown + SHORTEST_FRAME - 0.001) continue;
        app_update(a, began - updated);
        updated = began;
        if (!a->stale) continue;
        double stepped = clock_seconds(), done = show_frame(d, a);
        frames++;
        result->frame_ms += (1000 * (done - began) - result->frame_ms) / frames;
        result->draw_ms += (1000 * (done - stepped) - result->draw_ms) / frames;
        if (!a->dialog.kind) time_ramp_frame(&a->ramp, 1000 * (done - began));
        if (shown > 0 && !a->playback.paused) interval += (began - shown - interval) * 0.08;
        a->playback.frame_rate = 1 / interval;
        shown = began;
    }
    return true;
}

bool sandbox_run(simulation *sim, const sandbox_plan *plan, sandbox_result *result, fault *why) {
    display d = {0};
    double scale = desktop_scale();
    app *a = open_display(&d, plan, scale, why) ? app_create(sim, plan, result, why) : NULL;
    if (a) a->stage.desktop_scale = scale;
    bool done = a && run_loop(&d, a, why);
    if (done && a->wants_screenshot) app_draw(a);
    if (done && plan->screenshot) {
        settle(&a->playback);
        app_draw(a);
        done = save_png(&a->stage.screen, plan->screenshot, why);
    }
    repainter_free(&d.repainter);
    if (d.renderer) SDL_DestroyRenderer(d.renderer);
    if (d.window) SDL_DestroyWindow(d.window);
    if (a) app_destroy(a);
    SDL_Quit();
    return done;
}
