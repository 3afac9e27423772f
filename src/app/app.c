#include "app.h"

#include "app/panels/layout.h"
#include "app/tools/tools.h"
#include "base/clock.h"
#include "base/numbers.h"
#include "documents.h"
#include "input.h"
#include "transport.h"
#include "view/picture.h"

#include <math.h>

#include <stdlib.h>

#define PROBING_SECONDS 0.006 /* in one frame */
#define FILMING_SECONDS 0.05

app *app_create(simulation *sim, const sandbox_plan *plan, sandbox_result *result, fault *why) {
    app *a = calloc(1, sizeof *a);
    if (!a) {
        fail_for_memory(why);
        return NULL;
    }
    *a = (app){.sim = sim, .plan = plan, .result = result};
    a->notice = (notice){&a->stale};
    a->stage = (stage){.ui = {.canvas = &a->stage.screen, .pointer = {-1, -1}},
                       .ui_scale = plan->ui_scale,
                       .style.arrow_size = 1};
    a->recording = (recording){sim, &a->notice};
    a->probe = (probe){sim, &a->history};
    a->playback = (playback){
        sim,    &a->history, &a->recording,          &a->probe,  &a->autosaver, &a->notice,
        result, &a->stale,   .paused = plan->paused, .speed = 1, .pace = 1};
    a->tools = (toolbox){
        sim,          &a->playback, &a->stage,         &a->notice,  .material = plan->material,
        .corners = 5, .rate = 5,    .spray_rate = 120, .liquid = 2, .thruster_key = KEY_UP,
        .pins = true};
    a->ramp = (ramp){sim, &a->playback, &a->tools, &a->stage, &a->notice, result, plan, &a->stale};
    a->dialog = (dialog){&a->tools, &a->stage, &a->notice, &a->autosaver};
    a->filming = (filming){&a->notice, .size = 1};
    autosave_open(&a->autosaver);
    use_theme(THEME_DARK);
    begin_scene(a, plan->source);
    if (plan->out) adopt_file(a, plan->out);
    adopt_recording(&a->recording, &plan->records);
    if (!app_resize(a, plan->width, plan->height, 1, why)) {
        app_destroy(a);
        return NULL;
    }
    if (plan->ramp) start_ramp(&a->ramp);
    return a;
}

void app_destroy(app *a) {
    fault why;
    cancel_stroke(&a->tools);
    settle(&a->playback);
    note_view(a);
    if (a->recording.on && a->sim->recorder.on &&
        !recorder_stop(&a->sim->recorder, world_of(a), &why))
        complain(&a->notice, &why);
    if (!autosave_close(&a->autosaver, a->plan->ramp ? NULL : &a->history, a->sim, &why))
        complain(&a->notice, &why);
    if (a->plan->out) leave_history_in_scene(a);
    a->result->steps = steps_done(&a->sim->scene) - a->playback.first_step;
    history_end(&a->history, a->sim);
    forget_previews(&a->dialog);
    stop_filming(&a->filming);
    canvas_free(&a->stage.screen);
    ui_free(&a->stage.ui);
    style_free(&a->stage.style);
    free(a->dialog.files.items);
    free(a->tools.selection.items);
    free(a->tools.stroke.items);
    free(a->tools.carried.items);
    clear_probe(&a->probe);
    free(a);
}

/* The layout needs 800 by 600 units. */
static bool fit_ui_scale(app *a, fault *why) {
    double width = a->stage.screen.width, height = a->stage.screen.height;
    double wanted = a->stage.ui_scale > 0 ? a->stage.ui_scale * a->stage.pixel_ratio
                                          : fmax(fmax(a->stage.pixel_ratio, a->stage.desktop_scale),
                                                 floor(fmin(width / 1400, height / 840) * 4) / 4);
    a->stage.style.scale =
        limit(fmin(wanted, floor(fmin(width / 800, height / 600) * 8) / 8), 0.5, 8);
    bool done = ui_set_scale(&a->stage.ui, a->stage.style.scale, why);
    a->stage.style.small_font = a->stage.ui.small_font;
    a->stage.style.large_font = a->stage.ui.large_font;
    return done;
}

bool app_resize(app *a, int width, int height, double pixel_ratio, fault *why) {
    if (!canvas_resize(&a->stage.screen, width, height)) return fail_for_memory(why);
    a->stage.pixel_ratio = pixel_ratio;
    if (!fit_ui_scale(a, why)) return false;
    lay_out(a, false);
    a->stale = true;
    return true;
}

static void follow(app *a, double elapsed) {
    jo_body_state body;
    if (a->stage.followed == JO_NONE || jo_world_state(world_of(a), a->stage.followed, &body))
        return;
    jo_point *center = &a->stage.camera.center,
             way = {body.position.x - center->x, body.position.y - center->y};
    double pixels = hypot(way.x, way.y) * a->stage.camera.zoom,
           slack = a->stage.camera.viewport.height / 4;
    if (pixels < 0.5) return;
    double share = fmax(1 - exp(-6 * elapsed), 1 - slack / pixels);
    *center = (jo_point){center->x + share * way.x, center->y + share * way.y};
    a->stage.framed = NO_AREA;
    a->stale = true;
}

void app_update(app *a, double elapsed) {
    fault why;
    toolbox *t = &a->tools;
    flush_motion(a);
    t->to = to_world(&a->stage.camera, a->stage.ui.pointer);
    t->elapsed = elapsed;
    if (t->down && tools[t->kind]->hold) tools[t->kind]->hold(&a->tools);
    t->last = t->to;
    sample_probe(&a->probe);
    if (!a->dialog.kind) advance(a, elapsed);
    follow(a, elapsed);
    a->stale |= fill_probe(&a->probe, clock_seconds() + PROBING_SECONDS);
    a->stale |= continue_filming(&a->filming, clock_seconds() + FILMING_SECONDS);
    note_view(a);
    if (!fit_ui_scale(a, &why)) complain(&a->notice, &why);
    if (!a->ramp.on && !a->plan->ramp && a->playback.target < 0 &&
        !autosave_tick(&a->autosaver, &a->history, a->sim, &why))
        complain(&a->notice, &why);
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
    canvas_finish(&a->stage.screen);
    if (a->wants_screenshot) save_screenshot(a);
    a->wants_screenshot = false;
}

double app_patience(const app *a) {
    const playback *p = &a->playback;
    if (a->stale || a->filming.shadow.world || p->target >= 0 ||
        (a->ramp.on && !p->paused && !a->dialog.kind))
        return 0;
    if (a->dialog.kind || p->paused)
        return a->tools.down || a->stage.followed != JO_NONE ? JO_STEP_SECONDS : 0.25;
    return limit((step_length(&a->sim->scene) - p->owed) / p->speed, 0, JO_STEP_SECONDS);
}
