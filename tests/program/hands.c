#include "hands.h"

simulation sim;
sandbox_result result;
static sandbox_plan plan;

app *open_app(const char *source, int width, int height) {
    /* The clipboard needs a video driver. */
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    CHECK(!SDL_Init(SDL_INIT_VIDEO));
    sim = (simulation){.scene = loaded(source)};
    plan = (sandbox_plan){.steps = -1,
                          .source = source,
                          .records.every = 1,
                          .width = width,
                          .height = height,
                          .budget_ms = 0.001};
    result = (sandbox_result){0};
    app *a = app_create(&sim, &plan, &result, &why);
    WORKS(a);
    return a;
}

void close_app(app *a) {
    app_destroy(a);
    scene_destroy(&sim.scene);
    free(result.ramp.rows.items);
    SDL_Quit();
}

void button(app *a, bool down, int which, double x, double y) {
    app_handle(a, &(SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .button = (Uint8)which,
                                          .x = (int)x,
                                          .y = (int)y}});
}

void drag_with(app *a, tool_kind kind, jo_point from, jo_point to) {
    choose_tool(&a->tools, kind);
    from = to_screen(&a->stage.camera, from);
    to = to_screen(&a->stage.camera, to);
    button(a, true, SDL_BUTTON_LEFT, from.x, from.y);
    for (int i = 1; i <= 10; i++) {
        app_handle(a, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION,
                                              .x = (int)(from.x + (to.x - from.x) * i / 10),
                                              .y = (int)(from.y + (to.y - from.y) * i / 10)}});
        app_update(a, JO_STEP_SECONDS);
    }
    button(a, false, SDL_BUTTON_LEFT, to.x, to.y);
}

uint64_t hash_now(app *a) {
    settle(&a->playback);
    return jo_world_hash(world_of(a));
}

void play(app *a, int steps) {
    while (steps-- > 0) step_forward(a);
}

void expect_replay_to_match(app *a) {
    CHECK(save_to(a, "replay.json", true));
    scene copy = loaded("replay.json");
    step_scene(&copy, (int)(copy.end_step - steps_done(&copy)));
    WORKS(scene_catch_up(&copy, &why));
    EQUAL(jo_world_hash(copy.world), hash_now(a));
    scene_destroy(&copy);
}

void click_with(app *a, tool_kind kind, jo_point place) {
    jo_point at = to_screen(&a->stage.camera, place);
    if (a->tools.kind != kind) choose_tool(&a->tools, kind);
    for (int down = 1; down >= 0; down--) button(a, down, SDL_BUTTON_LEFT, at.x, at.y);
}

void press(app *a, SDL_Keycode key, Uint16 modifiers) {
    app_handle(
        a, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
}

void type_text(app *a, const char *text) {
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    app_handle(a, &event);
}

jo_body place_body(app *a, jo_body_def def, double x, double y) {
    def.position = (jo_point){x, y};
    begin_gesture(a);
    CHECK(make_edit(&a->playback, (edit){.kind = EDIT_ADD_BODY, .body = def}));
    return jo_world_counters(world_of(a)).next_body - 1;
}

jo_body_def def_in(const app *a, jo_body id) {
    jo_body_def def;
    EQUAL(jo_world_get(world_of(a), id, &def), JO_OK);
    return def;
}

static SDL_Event random_event(const app *a, random_source *random) {
    static const SDL_Keycode others[] = {SDLK_ESCAPE, SDLK_ESCAPE,    SDLK_ESCAPE, SDLK_RETURN,
                                         SDLK_TAB,    SDLK_BACKSPACE, SDLK_LEFT,   SDLK_RIGHT};
    static const char *const typed[] = {"0", "-", "1e30", "7", ",5", "nan", "é", "1e-9"};
    uint64_t kind = random_bits(random) % 100, pick = random_bits(random) >> 8;
    int x = (int)random_between(random, -20, a->stage.screen.width + 20),
        y = (int)random_between(random, -20, a->stage.screen.height + 20);
    SDL_Event event = {.key = {.type = kind % 8 ? SDL_KEYDOWN : SDL_KEYUP,
                               .keysym.sym = others[pick % COUNT(others)]}};
    if (pick % 2) x = (int)a->stage.ui.pointer.x, y = (int)a->stage.ui.pointer.y;
    if (kind < 20) return (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}};
    if (kind < 68)
        return (SDL_Event){.button = {.type = a->stage.ui.held || a->tools.panning
                                                  ? SDL_MOUSEBUTTONUP
                                                  : SDL_MOUSEBUTTONDOWN,
                                      .button = kind < 58   ? 1
                                                : kind < 66 ? 3
                                                            : 2,
                                      .x = x,
                                      .y = y}};
    if (kind < 70)
        return (SDL_Event){
            .wheel = {.type = SDL_MOUSEWHEEL, .preciseY = (float)random_between(random, -6, 6)}};
    if (kind < 71)
        return (SDL_Event){
            .window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}};
    if (kind < 77) event.key.keysym.sym = SDL_tolower(tools[pick % TOOL_KINDS]->key);
    if (kind >= 77 && kind < 89) {
        const command *c = &commands[pick % DO_SCREENSHOT];
        event.key.keysym = (SDL_Keysym){.sym = c->key,
                                        .mod = c->modifiers == ALONE  ? 0
                                               : c->modifiers == CTRL ? KMOD_LCTRL
                                                                      : KMOD_LCTRL | KMOD_LSHIFT};
    }
    if (kind < 96) return event;
    event.text = (SDL_TextInputEvent){.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, typed[pick % COUNT(typed)], sizeof event.text.text);
    return event;
}

void act_at_random(app *a, random_source *random) {
    SDL_Event event = random_event(a, random);
    app_handle(a, &event);
    /* The file dialogs stay in the test's folder. */
    *a->dialog.folder = *a->recording.name = 0;
    if (a->dialog.kind) SDL_strlcpy(a->dialog.folder, "./", sizeof a->dialog.folder);
}
