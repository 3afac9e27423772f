/* The sandbox without a window: its history, its layout, and random input. */
#include "app/shortcuts.h"
#include "hands.h"

#include <SDL.h>
#include <jostle/jostle.h>

TEST(every_tool_makes_one_edit_that_undo_and_redo_take_back_and_repeat) {
    for (int kind = 0; kind < TOOL_KINDS; kind++) {
        if (kind == TOOL_RULER) continue;
        app *a = open_app("empty", 1280, 720);
        a->tools.joint_type = JO_SPRING;
        place_body(a, jo_box_def(1, 1), 0, 0.5);
        start_from_here(a, JO_STEP_SECONDS);
        play(a, 40);
        uint64_t before = hash_now(a);
        a->playback.paused = kind != TOOL_SPRAY && kind != TOOL_DRAG;
        drag_with(a, (tool_kind)kind, kind == TOOL_KNIFE ? (jo_point){1, 0.1} : (jo_point){0, 0.5},
                  (jo_point){-4, 3});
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

static void drop_ball(app *a, double x) { place_body(a, jo_circle_def(0.3F), x, 3); }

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
        if (pick == 2) drag_with(a, TOOL_DRAG, (jo_point){0, 0.3}, (jo_point){2, 6});
        if (pick == 3 || pick == 4) play(a, 17);
        if (pick == 5) seek(a, (int64_t)random_between(&random, 0, (double)a->history.latest + 1));
        if (pick >= 6) (pick < 9 ? undo : redo)(a);
        if (i % 20 == 0) expect_replay_to_match(a);
    }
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
    drag_with(a, TOOL_SLING, (jo_point){0, 5}, (jo_point){-4, 5});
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
        AT_MOST(steps_done(&sim.scene), 126);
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
        time_ramp_frame(&a->ramp, frame < 120 ? 0 : 1);
    }
    EQUAL(result.ramp.rows.count, 6);
    EQUAL(result.ramp.capacity, result.ramp.rows.items[3].bodies);
    AT_LEAST(result.ramp.capacity, 500);
    size_t before = jo_world_profile(world_of(a)).bodies;
    for (start_ramp(&a->ramp); a->ramp.on; time_ramp_frame(&a->ramp, 1))
        app_update(a, JO_STEP_SECONDS);
    EQUAL(jo_world_profile(world_of(a)).bodies, before);
    CONTAINS(a->notice.text, "already");
    close_app(a);
}

TEST(thousands_of_random_events_cause_no_fault_and_can_be_replayed) {
    static const char *const scenes[] = {"welcome", "car",       "empty",
                                         "incline", "clockwork", "carts"};
    const char *chosen = getenv("SEED");
    uint64_t first = chosen ? strtoull(chosen, NULL, 10) : 0;
    for (uint64_t seed = first; seed < first + COUNT(scenes); seed++) {
        random_source random = {seed};
        app *a = open_app(scenes[seed % COUNT(scenes)], 800, 600);
        for (int i = 1; i <= 2000; i++) {
            act_at_random(a, &random);
            if (jo_world_profile(world_of(a)).bodies > 1500)
                open_source(a, scenes[seed % COUNT(scenes)]);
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

TEST(a_refused_edit_leaves_the_future_alone_even_in_the_middle_of_a_drag) {
    app *a = open_app("empty", 800, 600);
    drop_ball(a, 0);
    play(a, 60);
    a->playback.paused = false;
    drag_with(a, TOOL_DRAG, (jo_point){0, 0.3}, (jo_point){4, 6});
    play(a, 50);
    uint64_t end = hash_now(a);
    int64_t latest = a->history.latest;
    size_t edits = sim.scene.script.count;
    seek(a, 64);
    CHECK(!make_edit(&a->playback, (edit){.kind = EDIT_ADD_SINK}));
    EQUAL(a->history.latest, latest);
    EQUAL(sim.scene.script.count, edits);
    seek(a, latest);
    EQUAL(hash_now(a), end);
    seek(a, 64);
    drop_ball(a, 5);
    play(a, 200);
    AT_MOST(def_in(a, 4).position.y, 0.31); /* the hand has let go */
    expect_replay_to_match(a);
    close_app(a);
}

TEST(a_scene_of_small_grains_plays_in_slow_motion) {
    app *a = open_app("shaker", 800, 600);
    for (int frame = 0; frame < 30; frame++) app_update(a, JO_STEP_SECONDS);
    NEAR_TO(a->playback.speed, 0.02, 1e-9);
    NEAR_TO(time_now(&sim.scene), 0.006, 0.005);
    close_app(a);
}

TEST(a_killed_windows_lock_is_swept_up) {
    SUCCEEDS("mkdir -p jostle && touch jostle/autosave-0.json.lock");
    close_app(open_app("empty", 800, 600));
    CHECK(!file_exists("jostle/autosave-0.json.lock"));
}

static const char *keys_by_place[3]; /* at the US layout's Q, A and minus */

static SDL_Keycode layout(SDL_Scancode place) {
    return (SDL_Keycode)g_utf8_get_char(keys_by_place[place == SDL_SCANCODE_Q   ? 0
                                                      : place == SDL_SCANCODE_A ? 1
                                                                                : 2]);
}

TEST(shortcuts_work_on_other_layouts) {
    static const struct {
        const char *layout[3];
        SDL_Keysym pressed;
        SDL_Keycode means;
    } cases[] = {
        {{"a", "q", ")"}, {SDL_SCANCODE_COMMA, ';', KMOD_LSHIFT}, '.'},
        {{"a", "q", ")"}, {SDL_SCANCODE_6, '6'}, '-'},
        {{"a", "q", ")"}, {SDL_SCANCODE_M, ','}, ','},
        {{"q", "a", "'"}, {SDL_SCANCODE_1, '1', KMOD_LSHIFT}, '='},
        {{"q", "a", "="}, {SDL_SCANCODE_1, '1'}, '='},
        {{";", "α", "-"}, {SDL_SCANCODE_Q, ';'}, 'q'},
        {{"/", "ש", "-"}, {SDL_SCANCODE_Q, '/', KMOD_LCTRL}, 'q'},
        {{"'", "a", "["}, {SDL_SCANCODE_E, '.'}, '.'},
        {{"q", "a", "-"}, {SDL_SCANCODE_1, '1'}, '1'},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        memcpy(keys_by_place, cases[i].layout, sizeof keys_by_place);
        EQUAL(key_of(cases[i].pressed, layout), cases[i].means);
    }
}
