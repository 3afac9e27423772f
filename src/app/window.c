#include "window.h"

#include "app.h"
#include "base/clock.h"
#include "documents.h"
#include "input.h"
#include "platform/display.h"
#include "platform/platform.h"
#include "platform/signals.h"
#include "view/png_file.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

#define SHORTEST_FRAME 0.007 /* s, so that a fast mouse doesn't draw more than a screen shows */

static bool fail_in_sdl(fault *why) {
    return fail(why, "cannot use the window: %s", SDL_GetError());
}

static bool match_size(sandbox_window *w, fault *why) {
    int width, height, units;
    const stage *shown = &w->app->stage;
    if (!display_size(&w->display, &width, &height)) return fail_in_sdl(why);
    SDL_GetWindowSize(w->display.window, &units, NULL);
    double ratio = (double)width / units;
    if (w->sized && width == shown->screen.width && height == shown->screen.height &&
        ratio == shown->pixel_ratio)
        return true;
    w->sized = display_resize(&w->display, width, height);
    return w->sized ? app_resize(w->app, width, height, ratio, why) : fail_in_sdl(why);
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
    want_keyboard(ui->focus);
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

static void take_events(sandbox_window *w, double patience) {
    app *a = w->app;
    SDL_Event event;
    for (bool got = await_event(&event, patience); got; got = !a->quit && SDL_PollEvent(&event)) {
        if (event.type == SDL_RENDER_DEVICE_RESET) w->sized = false;
        if (event.type == SDL_WINDOWEVENT) forget_pixels(&w->display.repainter);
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
    name_window(d, a);
    begin_frame(d, &a->stage.screen);
    app_draw(a);
    end_frame(d, &a->stage.screen);
    double before = clock_seconds();
    present_frame(d);
    return waits_for_screen(d) ? before : clock_seconds();
}

bool open_window(sandbox_window *w, simulation *sim, const sandbox_plan *plan,
                 sandbox_result *result, fault *why) {
    double scale = desktop_scale();
    *w = (sandbox_window){.interval = JO_STEP_SECONDS};
    if (!open_display(&w->display, (int)(scale * plan->width), (int)(scale * plan->height),
                      !plan->ramp))
        return fail_in_sdl(why);
    w->app = app_create(sim, plan, result, why);
    if (w->app) w->app->stage.desktop_scale = scale;
    w->updated = clock_seconds();
    return w->app;
}

bool turn_window(sandbox_window *w, bool may_wait, fault *why) {
    app *a = w->app;
    display *d = &w->display;
    double now = clock_seconds();
    follow_focus(a);
    take_events(w, !may_wait      ? 0
                   : is_hidden(d) ? 0.25
                                  : fmax(fmax(app_patience(a) - (now - w->updated),
                                              w->shown + SHORTEST_FRAME - now),
                                         0));
    if (!match_size(w, why)) return false;
    double began = clock_seconds();
    if (is_hidden(d)) w->updated = began;
    if (is_hidden(d) || began < w->shown + SHORTEST_FRAME - 0.001) return true;
    app_update(a, began - w->updated);
    w->updated = began;
    if (!a->stale) return true;

    double stepped = clock_seconds(), done = show_frame(d, a);
    w->frames++;
    a->result->frame_ms += (1000 * (done - began) - a->result->frame_ms) / w->frames;
    a->result->draw_ms += (1000 * (done - stepped) - a->result->draw_ms) / w->frames;
    if (!a->dialog.kind) time_ramp_frame(&a->ramp, 1000 * (done - began));
    if (w->shown > 0 && !a->playback.paused) w->interval += (began - w->shown - w->interval) * 0.08;
    a->playback.frame_rate = 1 / w->interval;
    w->shown = began;
    return true;
}

bool sandbox_run(simulation *sim, const sandbox_plan *plan, sandbox_result *result, fault *why) {
    sandbox_window w;
    bool done = open_window(&w, sim, plan, result, why);
    app *a = w.app;
    while (done && !a->quit && !interrupted()) done = turn_window(&w, true, why);
    if (done && a->wants_screenshot) app_draw(a);
    if (done && plan->screenshot) {
        settle(&a->playback);
        app_draw(a);
        done = save_png(&a->stage.screen, plan->screenshot, why);
    }
    close_display(&w.display);
    if (a) app_destroy(a);
    SDL_Quit();
    return done;
}
