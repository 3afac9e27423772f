/* The sandbox without a window: its history, its layout, and random input. */
#include "app/app.h"
#include "app/commands.h"
#include "app/documents.h"
#include "app/input.h"
#include "app/tools/selection.h"
#include "app/tools/tools.h"
#include "app/transport.h"
#include "base/numbers.h"
#include "bench.h"
#include "scene/table/table_header.h"

#include <SDL.h>
#include <jostle/jostle.h>

static simulation sim;
static sandbox_plan plan;
static sandbox_result result;

static app *open_app(const char *source, int width, int height) {
    sim = (simulation){.scene = loaded(source)};
    plan = (sandbox_plan){
        .steps = -1, .records.every = 1, .width = width, .height = height, .budget_ms = 0.001};
    result = (sandbox_result){0};
    app *a = app_create(&sim, &plan, &result, &why);
    WORKS(a);
    return a;
}

static void close_app(app *a) {
    app_destroy(a);
    scene_destroy(&sim.scene);
    free(result.ramp.rows.items);
}

static void button(app *a, bool down, int which, double x, double y) {
    app_handle(a, &(SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .button = (Uint8)which,
                                          .x = (int)x,
                                          .y = (int)y}});
}

static void stroke(app *a, tool_kind kind, jo_point from, jo_point to) {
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

static uint64_t hash_now(app *a) {
    settle(&a->playback);
    return jo_world_hash(world_of(a));
}

static void play(app *a, int steps) {
    while (steps-- > 0) step_forward(a);
}

static void expect_replay_to_match(app *a) {
    CHECK(save_to(a, "replay.json", true));
    scene copy = loaded("replay.json");
    step_scene(&copy, (int)(copy.end_step - steps_done(&copy)));
    WORKS(scene_catch_up(&copy, &why));
    EQUAL(jo_world_hash(copy.world), hash_now(a));
    scene_destroy(&copy);
}

TEST(every_tool_makes_one_edit_that_undo_and_redo_take_back_and_repeat) {
    for (int kind = 0; kind < TOOL_KINDS; kind++) {
        app *a = open_app("welcome", 1280, 720);
        a->tools.joint_type = JO_SPRING;
        play(a, 40);
        uint64_t before = hash_now(a);
        a->playback.paused = kind == TOOL_SELECT || kind == TOOL_JOINT || kind < TOOL_SPRAY ||
                             kind == TOOL_SLING || kind >= TOOL_EMITTER;
        stroke(a, (tool_kind)kind, (jo_point){6.08, 3.15}, (jo_point){2, 6});
        CHECK(sim.scene.script.count);
        play(a, 50);
        uint64_t after = hash_now(a);
        undo(a);
        EQUAL(hash_now(a), before);
        EQUAL(sim.scene.script.count, 0);
        a->playback.step_ms = 0;
        redo(a);
        EQUAL(hash_now(a), after);
        expect_replay_to_match(a);
        close_app(a);
    }
}

TEST(the_past_repeats_to_the_bit_within_a_small_budget_until_an_edit_branches) {
    enum { STEPS = 900, BUDGET = 600000 };
    static uint64_t hashes[STEPS + 1];
    random_source random = {1};
    app *a = open_app("welcome", 800, 600);
    a->history.budget = BUDGET;
    for (int step = 0; step <= STEPS; step++) {
        if (step % 100 == 50)
            CHECK(make_edit(&a->playback,
                            (edit){.kind = EDIT_EXPLODE, .explosion = {{-9, 1}, 6, 9}}));
        hashes[step] = hash_now(a);
        AT_MOST(history_bytes(&a->history), BUDGET);
        play(a, step < STEPS);
    }
    for (int trial = 0; trial < 12; trial++) {
        int step = (int)random_between(&random, 0, STEPS - 60);
        seek(a, step);
        EQUAL(hash_now(a), hashes[step]);
        EQUAL(sim.observer.steps, step);
        play(a, 60);
        EQUAL(hash_now(a), hashes[step + 60]);
    }
    seek(a, 300);
    CHECK(make_edit(&a->playback, (edit){.kind = EDIT_REMOVE_BODY, .target = 20}));
    EQUAL(a->history.latest, 300);
    EQUAL(sim.scene.script.count, 4);
    close_app(a);
}

static void drop_ball(app *a, double x) {
    jo_body_def ball = jo_circle_def(0.3F);
    ball.position = (jo_point){x, 3};
    begin_gesture(a);
    CHECK(make_edit(&a->playback, (edit){.kind = EDIT_ADD_BODY, .body = ball}));
}

TEST(undoing_an_edit_in_the_past_brings_back_the_future_that_it_replaced) {
    app *a = open_app("empty", 800, 600);
    for (int i = 0; i < 3; i++, play(a, 40)) drop_ball(a, i);
    uint64_t first_try = hash_now(a);
    for (int edit_step = 80; edit_step >= 40; edit_step -= 40) {
        carry_out(a, DO_REWIND);
        settle(&a->playback);
        EQUAL(steps_done(&sim.scene), edit_step);
    }
    drop_ball(a, -2);
    play(a, 30);
    drop_ball(a, -3);
    uint64_t second_try = hash_now(a);
    for (int undos = 2; undos <= 4; undos++) {
        for (int i = 0; i < undos; i++) undo(a);
        for (int i = 2; i < undos; i++) redo(a);
        seek(a, 120);
        EQUAL(hash_now(a), first_try);
        for (int i = 0; i < 2; i++) redo(a);
        EQUAL(hash_now(a), second_try);
        expect_replay_to_match(a);
    }
    close_app(a);
}

TEST(any_mix_of_rewinds_edits_undos_and_redos_can_be_replayed) {
    random_source random = {1};
    app *a = open_app("empty", 800, 600);
    for (int i = 0; i < 3000; i++) {
        uint64_t pick = random_bits(&random) % 12;
        if (pick < 2) drop_ball(a, random_between(&random, -9, 9));
        if (pick == 2) stroke(a, TOOL_DRAG, (jo_point){0, 0.3}, (jo_point){2, 6});
        if (pick == 3 || pick == 4) play(a, 17);
        if (pick == 5) seek(a, (int64_t)random_between(&random, 0, (double)a->history.latest + 1));
        if (pick >= 6) (pick < 9 ? undo : redo)(a);
        if (i % 20 == 0) expect_replay_to_match(a);
    }
    close_app(a);
}

TEST(a_corner_that_would_make_the_outline_concave_is_left_out) {
    static const jo_point corners[] = {{0, 5}, {4, 5}, {4, 9}, {3, 6}, {0, 9}, {0, 5}};
    app *a = open_app("empty", 1280, 720);
    choose_tool(&a->tools, TOOL_POLYGON);
    a->tools.by_corners = true;
    for (size_t i = 0; i < 2 * COUNT(corners); i++) {
        jo_point at = to_screen(&a->stage.camera, corners[i / 2]);
        button(a, i % 2 == 0, SDL_BUTTON_LEFT, at.x, at.y);
    }
    EQUAL(sim.scene.script.count, 1);
    EQUAL(sim.scene.script.items[0].body.vertex_count, 4);
    close_app(a);
}

TEST(a_scene_that_follows_a_car_opens_at_its_own_zoom) {
    app *a = open_app("car", 800, 600);
    double zoom = a->stage.camera.zoom;
    CHECK(open_source(a, "pendulum"));
    app_draw(a);
    CHECK(open_source(a, "car"));
    app_update(a, JO_STEP_SECONDS);
    WITHIN_SHARE(a->stage.camera.zoom, zoom, 1e-9);
    close_app(a);
}

TEST(a_rewind_starts_a_new_take_and_an_export_equals_the_replays_records) {
    app *a = open_app("welcome", 800, 600);
    toggle_recording(&a->recording);
    play(a, 50);
    seek(a, 20);
    stroke(a, TOOL_SLING, (jo_point){0, 5}, (jo_point){-4, 5});
    play(a, 100);
    toggle_recording(&a->recording);
    SUCCEEDS("for f in *-stats.csv *-stats-take2.csv; do sed -n '2p;$p' $f | cut -d, -f1; done; rm "
             "jostle-*");
    assert_string_equal(text_of("stdout"), "1\n50\n21\n120\n");
    export_run(a);
    expect_replay_to_match(a);
    SUCCEEDS(
        "jostle run replay.json --contacts replayed.csv && cmp replayed.csv jostle-*-contacts.csv");
    close_app(a);
}

TEST(simulated_time_does_not_depend_on_the_frame_rate) {
    for (int rate = 30; rate <= 240; rate *= 2) {
        app *a = open_app("empty", 800, 600);
        for (int frame = 0; frame < 2 * rate; frame++) app_update(a, 1.0 / rate);
        for (int i = 0; i < 3; i++) app_update(a, 0);
        EQUAL(steps_done(&sim.scene), 120);
        app_update(a, 30);
        AT_MOST(a->playback.owed, 3 * JO_STEP_SECONDS);
        close_app(a);
    }
}

TEST(a_dropped_file_opens_and_a_bad_one_leaves_the_scene_alone) {
    app *a = open_app("cradle", 800, 600);
    uint64_t before = hash_now(a);
    put_file("bad.csv", "x,y,radius\n1,2,-3\n");
    put_file("good.csv", "x,y,radius\n1,2,3\n");
    app_handle(a, &(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = "bad.csv"}});
    EQUAL(hash_now(a), before);
    CONTAINS(a->notice.text, "bad.csv: line 2");
    app_handle(a, &(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = "good.csv"}});
    EQUAL(jo_world_profile(world_of(a)).bodies, 1);
    close_app(a);
}

TEST(many_bodies_are_added_in_free_space_and_the_ramp_finds_a_limit) {
    app *a = open_app("empty", 800, 600);
    for (size_t count = 100; count <= 10000; count *= 10) add_in_free_space(&a->ramp, count);
    EQUAL(jo_world_profile(world_of(a)).bodies, 11100);
    play(a, 1);
    AT_MOST(jo_world_stats(world_of(a)).overlap_max, 0.003);
    carry_out(a, DO_CLEAR);
    start_ramp(&a->ramp);
    for (int frame = 0; a->ramp.on; frame++) {
        app_update(a, JO_STEP_SECONDS);
        time_ramp_frame(&a->ramp, frame < 90 ? 0 : 1);
    }
    EQUAL(result.ramp.rows.count, 5);
    EQUAL(result.ramp.capacity, result.ramp.rows.items[2].bodies);
    AT_LEAST(result.ramp.capacity, 500);
    close_app(a);
}

TEST(a_tiny_disc_covers_its_area_and_keeps_inside_the_clip) {
    random_source random = {1};
    canvas c = {0};
    for (int trial = 0; trial < 400; trial++) {
        jo_point at = {random_between(&random, -2, 25), random_between(&random, -2, 25)};
        double radius = random_between(&random, 1, 3), covered = 0;
        CHECK(canvas_resize(&c, 23, 23));
        draw_rect(&c, (rect){0, 0, 23, 23}, 0);
        canvas_clip(&c, (rect){1, 1, 21, 21});
        draw_splat(&c, at, (float)radius, 0xFF00FF);
        for (int y = 0; y < 23; y++) {
            for (int x = 0; x < 23; x++) {
                uint32_t pixel = c.pixels[23 * y + x];
                double depth = radius - hypot(x + 0.5 - at.x, y + 0.5 - at.y);
                if (x % 22 == 0 || y % 22 == 0 || depth < -0.5)
                    EQUAL(pixel, 0);
                else if (depth > 0.51)
                    EQUAL(pixel, 0xFF00FF);
                covered += (pixel & 0xFF) / 255.0;
            }
        }
        if (hypot(at.x - 11.5, at.y - 11.5) < 6)
            WITHIN_SHARE(covered, PI * (radius * radius + 0.25), 0.1);
    }
    canvas_free(&c);
}

static void expect_no_cut_text(app *a, const char *what, int which) {
    for (int pass = 0; pass < 2; pass++) app_draw(a);
    if (a->stage.ui.cut_texts)
        FAIL("%s %d has cut text at %dx%d", what, which, a->stage.screen.width,
             a->stage.screen.height);
}

TEST(no_text_is_cut_at_any_size_and_no_click_on_a_panel_spawns) {
    static const int sizes[][2] = {{800, 600}, {1920, 1080}, {3840, 2160}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        app *a = open_app("hopper", sizes[i][0], sizes[i][1]);
        play(a, 3);
        a->stage.style.coloring = BY_SPEED;
        for (int kind = TOOL_KINDS; kind-- > 0; expect_no_cut_text(a, "tool", kind))
            choose_tool(&a->tools, (tool_kind)kind);
        for (int kind = DIALOG_KINDS; kind-- > 0; expect_no_cut_text(a, "dialog", kind))
            show_dialog(&a->dialog, (dialog_kind)kind);
        inspect_at(&a->tools, (jo_point){3, -0.1});
        a->stage.graphs = true;
        for (int kind = PANEL_WORLD; kind < PANEL_KINDS; kind++) {
            show_panel(&a->stage, (panel_kind)kind);
            expect_no_cut_text(a, "panel", kind);
            for (int down = 1; down >= 0; down--)
                button(a, down, SDL_BUTTON_LEFT, a->stage.panel_scroll.window.x + 4,
                       a->stage.panel_scroll.window.y - 15);
            EQUAL(sim.scene.script.count, 0);
        }
        close_app(a);
    }
}

static SDL_Event random_event(const app *a, random_source *random) {
    static const SDL_Keycode others[] = {SDLK_ESCAPE,    SDLK_ESCAPE, SDLK_ESCAPE, SDLK_RETURN,
                                         SDLK_BACKSPACE, SDLK_LEFT,   SDLK_RIGHT};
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

TEST(thousands_of_random_events_cause_no_fault_and_can_be_replayed) {
    static const char *const scenes[] = {"welcome", "car", "empty", "bridge"};
    const char *chosen = getenv("SEED");
    uint64_t first = chosen ? strtoull(chosen, NULL, 10) : 0;
    for (uint64_t seed = first; seed < first + 4; seed++) {
        random_source random = {seed};
        app *a = open_app(scenes[seed % 4], 800, 600);
        for (int i = 1; i <= 2500; i++) {
            SDL_Event event = random_event(a, &random);
            app_handle(a, &event);
            /* The file dialogs stay in the test's folder, and the scenes stay small. */
            *a->dialog.folder = 0;
            if (a->dialog.kind) SDL_strlcpy(a->dialog.folder, "./", sizeof a->dialog.folder);
            if (jo_world_profile(world_of(a)).bodies > 1500) open_source(a, scenes[seed % 4]);
            if (i % 3 == 0) app_update(a, JO_STEP_SECONDS);
            if (i % 20 == 0) app_draw(a);
            if (i % 400 == 0)
                WORKS(app_resize(a, (int)random_between(&random, 300, 1400),
                                 (int)random_between(&random, 300, 900), 1, &why));
            if (i % 500 == 0) expect_replay_to_match(a);
        }
        close_app(a);
    }
}
