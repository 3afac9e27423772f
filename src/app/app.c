/* The sandbox's life: start, each frame, and end. */
#include "app.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

void frame_area(app *a, area shown) {
    a->framed = shown;
    a->followed = JO_NONE;
}

void zoom_about(app *a, jo_point pixel, double factor) {
    a->framed = NO_AREA;
    camera_pin(&a->camera, to_world(&a->camera, pixel), pixel, a->camera.zoom * factor);
}

static void begin_scene(app *a) {
    scene *s = &a->sim->scene;
    area view = opening_view(s);
    frame_area(a, view);
    if (a->screen.width) camera_frame(&a->camera, view);
    a->followed = vehicle_of(s);
    double size = fmax(view.max.y - view.min.y, (view.max.x - view.min.x) * 0.4) / 18,
           unit = pow(10, floor(log10(size)));
    a->tools.size = limit(round(size / unit) * unit, 0.01, 1000);
    a->tools.blast_radius = 5 * a->tools.size;
    a->sim->observing = true;
    a->playback.target = -1;
    a->playback.first_step = steps_done(s);
    a->probe.id = JO_NONE;
    a->edited = false;
    select_none(a);
    history_begin(&a->history, a->sim, HISTORY_BYTES);
    if (*s->warning.text)
        notify(a, "%s", s->warning.text);
    else if (s->fixtures.driven_count)
        notify(a, "Drive with the left and right arrow keys.");
    if (!scene_catch_up(s, &s->warning)) complain(a, &s->warning);
}

app *app_create(simulation *sim, const sandbox_plan *plan, sandbox_result *result, fault *why) {
    app *a = calloc(1, sizeof *a);
    if (!a) {
        fail_for_memory(why);
        return NULL;
    }
    a->sim = sim;
    a->plan = plan;
    a->result = result;
    a->ui = (widgets){.canvas = &a->screen, .pointer = {-1, -1}};
    a->ui_scale = plan->ui_scale;
    a->tools = (toolbox){.corners = 5, .rate = 5, .blast_speed = 15};
    a->playback = (playback){.paused = plan->paused, .speed = 1, .pace = 1};
    snprintf(a->save_path, sizeof a->save_path, "%s", plan->out ? plan->out : "");
    autosave_open(&a->autosaver);
    begin_scene(a);
    adopt_recording(a);
    if (!app_resize(a, plan->width, plan->height, 1, why)) {
        app_destroy(a);
        return NULL;
    }
    if (plan->ramp) start_ramp(a);
    return a;
}

void app_destroy(app *a) {
    fault why;
    cancel_stroke(a);
    settle(a);
    if (a->recording.on && a->sim->recorder.on &&
        !recorder_stop(&a->sim->recorder, world_of(a), &why))
        complain(a, &why);
    if (!autosave_close(&a->autosaver, a->plan->ramp ? NULL : &a->sim->scene, &why))
        complain(a, &why);
    a->result->steps = steps_done(&a->sim->scene) - a->playback.first_step;
    history_end(&a->history, a->sim);
    for (size_t i = 0; i < COUNT(a->dialog.thumbnails); i++) canvas_free(&a->dialog.thumbnails[i]);
    canvas_free(&a->screen);
    ui_free(&a->ui);
    style_free(&a->style);
    free(a->dialog.files.items);
    free(a->selection.items);
    free(a->probe.samples.items);
    free(a);
}

void replace_scene(app *a, scene *s) {
    fault why;
    cancel_stroke(a);
    settle(a);
    if (a->recording.on) toggle_recording(a);
    /* Work on the old scene stays in its autosave. */
    if (a->edited && !autosave_close(&a->autosaver, &a->sim->scene, &why)) complain(a, &why);
    if (a->edited) autosave_open(&a->autosaver);
    a->autosaver.changed = true;
    history_end(&a->history, a->sim);

    jo_settings machine = jo_world_settings(world_of(a)), settings = jo_world_settings(s->world);
    settings.threads = machine.threads;
    settings.simd = machine.simd;
    settings.broad_phase = machine.broad_phase;
    jo_world_configure(s->world, &settings);
    scene_destroy(&a->sim->scene);
    a->sim->scene = *s;
    a->sim->observer = (observer){0};
    a->sim->lost = 0;
    a->ramp.on = false;
    a->throttle = 0;
    a->result->edited = true;
    snprintf(a->save_path, sizeof a->save_path, "%s", a->plan->out ? a->plan->out : "");
    begin_scene(a);
}

/* The layout needs 800 by 600 units. */
static bool fit_ui_scale(app *a, fault *why) {
    double width = a->screen.width, height = a->screen.height;
    double wanted = a->ui_scale > 0
                        ? a->ui_scale * a->pixel_ratio
                        : fmax(a->pixel_ratio, floor(fmin(width / 1400, height / 840) * 4) / 4);
    a->style.scale = limit(fmin(wanted, floor(fmin(width / 800, height / 600) * 8) / 8), 0.5, 8);
    return ui_set_scale(&a->ui, a->style.scale, why);
}

bool app_resize(app *a, int width, int height, double pixel_ratio, fault *why) {
    if (!canvas_resize(&a->screen, width, height)) return fail_for_memory(why);
    a->pixel_ratio = pixel_ratio;
    if (!fit_ui_scale(a, why)) return false;
    lay_out(a, false);
    a->stale = true;
    return true;
}

static void follow(app *a, double elapsed) {
    jo_body_state body;
    if (a->followed == JO_NONE || jo_world_state(world_of(a), a->followed, &body)) return;
    jo_point *center = &a->camera.center,
             way = {body.position.x - center->x, body.position.y - center->y};
    double pixels = hypot(way.x, way.y) * a->camera.zoom, slack = a->camera.viewport.height / 4;
    if (pixels < 0.5) return;
    double share = fmax(1 - exp(-6 * elapsed), 1 - slack / pixels);
    *center = (jo_point){center->x + share * way.x, center->y + share * way.y};
    a->framed = NO_AREA;
    a->stale = true;
}

void app_update(app *a, double elapsed) {
    fault why;
    toolbox *t = &a->tools;
    flush_motion(a);
    t->to = to_world(&a->camera, a->ui.pointer);
    if (t->down && tools[t->kind].hold) tools[t->kind].hold(a);
    t->last = t->to;
    if (!a->dialog.kind) advance(a, elapsed);
    follow(a, elapsed);
    if (!fit_ui_scale(a, &why)) complain(a, &why);
    if (!a->ramp.on && !a->plan->ramp && a->playback.target < 0 &&
        !autosave_tick(&a->autosaver, &a->sim->scene, &why))
        complain(a, &why);
    if (*a->notice.text && clock_seconds() > a->notice.until) {
        *a->notice.text = 0;
        a->stale = true;
    }
    if (a->plan->ramp && a->ramp.finished_at > 0 && clock_seconds() > a->ramp.finished_at + 4)
        a->quit = true;
}

void app_draw(app *a) {
    a->stale = false;
    lay_out(a, true);
    if (a->wants_screenshot) save_screenshot(a);
    a->wants_screenshot = false;
}

double app_patience(const app *a) {
    const playback *p = &a->playback;
    if (a->stale || p->target >= 0 || (a->ramp.on && !p->paused && !a->dialog.kind)) return 0;
    if (a->dialog.kind || p->paused)
        return a->tools.down || a->followed != JO_NONE ? JO_STEP_SECONDS : 0.25;
    return limit((JO_STEP_SECONDS - p->owed) / p->speed, 0, JO_STEP_SECONDS);
}

void notify(app *a, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(a->notice.text, sizeof a->notice.text, format, values);
    va_end(values);
    a->notice.is_error = false;
    a->notice.until = clock_seconds() + 2.5 + (double)strlen(a->notice.text) / 25;
    a->stale = true;
}

void notify_of_file(app *a, const char *what, const char *path) {
    notify(a, "%s %s", what, path);
    fprintf(stderr, "jostle: %s\n", a->notice.text);
}

void complain(app *a, const fault *why) {
    if (strcmp(a->notice.text, why->text) != 0) fprintf(stderr, "jostle: %s\n", why->text);
    notify(a, "%s", why->text);
    a->notice.is_error = true;
    a->notice.until += 4;
}
