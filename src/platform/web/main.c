/* The program as its page calls it. The page runs the loop. */
#include "app/documents.h"
#include "app/lasting.h"
#include "app/window.h"
#include "page.h"
#include "scene/load.h"

#include <jansson.h>

static simulation sim;
static sandbox_result result;
static sandbox_window window;
static fault why;

/* A scene that can't be opened leaves the welcome scene, and a message. */
const char *page_start(const char *address, const char *source) {
    static sandbox_plan plan = {.steps = -1,
                                .records.every = 1,
                                .width = 1280,
                                .height = 720,
                                .budget_ms = USUAL_BUDGET_MS};
    const load_options options = {.seed = 1, .kept = lasting()};
    fault refusal;
    set_site_address(address);
    bool opened = scene_load(&sim.scene, source, &options, &refusal);
    plan.source = g_intern_string(opened ? source : "welcome");
    if (!(opened || scene_load(&sim.scene, plan.source, &options, &why)) ||
        !sandbox_connect(&why) || !open_window(&window, &sim, &plan, &result, &why))
        return why.text;
    if (!opened) complain(&window.app->notice, &refusal);
    return NULL;
}

const char *page_turn(void) { return turn_window(&window, false, &why) ? NULL : why.text; }

void page_open(const char *source) { open_source(window.app, source); }

void page_key(int key, bool ctrl, bool shift) {
    Uint16 modifiers = (ctrl ? KMOD_LCTRL : 0) | (shift ? KMOD_LSHIFT : 0);
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = {.sym = key}}});
}

void page_paste(const char *text) {
    SDL_SetClipboardText(text);
    page_key(SDLK_v, true, false);
}

void page_type(const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        SDL_Event event = {.text.type = SDL_TEXTINPUT};
        g_utf8_strncpy(event.text.text, text, 1);
        SDL_PushEvent(&event);
    }
}

void page_notify(const char *text) {
    fail(&why, "%s", text);
    complain(&window.app->notice, &why);
}

bool page_is_over_panel(void) { return window.app->stage.ui.over; }

const char *page_summary(void) {
    static char *text;
    const app *a = window.app;
    json_t *summary =
        json_pack("{ss sI sI sb sf sf sf sf sf ss ss}", "state_hash",
                  say("%016llx", (unsigned long long)jo_world_hash(world_of(a))).text, "steps",
                  (json_int_t)steps_done(&sim.scene), "bodies",
                  (json_int_t)jo_world_profile(world_of(a)).bodies, "paused", a->playback.paused,
                  "step_ms_mean", timing_mean(&sim.timing, sim.timing.total_ms), "frame_ms",
                  result.frame_ms, "draw_ms", result.draw_ms, "frames", window.frames, "zoom",
                  a->stage.camera.zoom, "title", sim.scene.title, "notice", a->notice.text);
    free(text);
    text = json_dumps(summary, 0);
    json_decref(summary);
    return text;
}
