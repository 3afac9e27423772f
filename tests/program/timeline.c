/* Saves and autosaves keep the whole timeline. */
#include "hands.h"
#include "record/experiments.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t bodies_at(app *a, int64_t step) {
    seek(a, step);
    settle(&a->playback);
    return jo_world_profile(world_of(a)).bodies;
}

static path_name last_autosave(void) {
    path_name path;
    WORKS(newest_autosave(path.text, sizeof path.text, &why));
    return path;
}

TEST(what_is_built_before_anything_has_moved_belongs_to_time_0) {
    app *a = open_app("empty", 800, 600);
    play(a, 70);
    drag_with(a, TOOL_WALL, (jo_point){-3, 2}, (jo_point){3, 1});
    play(a, 45);
    for (int i = 0; i < 3; i++) place_body(a, jo_circle_def(0.3F), i, 5);
    play(a, 20);
    place_body(a, jo_circle_def(0.3F), -4, 5);
    EQUAL(bodies_at(a, 0), 3);
    EQUAL(jo_world_profile(world_of(a)).all_bodies, 8);
    EQUAL(bodies_at(a, 20), 4);
    close_app(a);
}

TEST(a_save_or_an_autosave_at_the_start_keeps_the_edits_that_lie_ahead) {
    app *a = open_app("empty", 800, 600);
    for (int i = 0; i < 3; i++, play(a, 400)) place_body(a, jo_circle_def(0.3F), i, 5);
    uint64_t end = hash_now(a);
    carry_out(a, DO_RESTART);
    CHECK(save_to(a, "saved.json", false));
    close_app(a);
    path_name autosave = last_autosave();
    for (int i = 0; i < 2; i++) {
        a = open_app(i ? autosave.text : "saved.json", 800, 600);
        EQUAL(steps_done(&sim.scene), 0);
        EQUAL(a->history.latest, 1200);
        EQUAL(bodies_at(a, 1200), 3);
        EQUAL(hash_now(a), end);
        close_app(a);
    }
    SUCCEEDS("jostle run saved.json --json");
    assert_string_equal(hash_in("stdout").text, say("%016llx", (unsigned long long)end).text);
    SUCCEEDS("jostle run saved.json --steps 500 --out saved.json >first && jostle run saved.json "
             "--json");
    assert_string_equal(hash_in("stdout").text, say("%016llx", (unsigned long long)end).text);
}

TEST(a_lesson_reopens_with_its_start_its_plot_and_its_findings) {
    app *a = open_app("carts", 800, 600);
    uint64_t start = hash_now(a);
    play(a, 240);
    double momentum = value_in(&a->probe.now, 100, 0, QUANTITY_MOMENTUM_X),
           measured = experiment_findings(&sim.observer, &sim.scene).items[1].measured;
    CHECK(save_to(a, "lesson.json", false));
    close_app(a);
    a = open_app("lesson.json", 800, 600);
    EQUAL(steps_done(&sim.scene), 240);
    EQUAL(sim.observer.steps, 240);
    fill_probe(&a->probe, INFINITY);
    EQUAL(a->probe.now.moments.count, 241);
    NEAR_TO(value_in(&a->probe.now, 100, 0, QUANTITY_MOMENTUM_X), momentum, 0);
    NEAR_TO(experiment_findings(&sim.observer, &sim.scene).items[1].measured, measured, 1e-9);
    carry_out(a, DO_RESTART);
    EQUAL(hash_now(a), start);
    close_app(a);
}

TEST(a_stroke_is_still_one_edit_after_reopening) {
    app *a = open_app("empty", 800, 600);
    place_body(a, jo_circle_def(0.3F), 5, 5);
    drag_with(a, TOOL_SPRAY, (jo_point){-4, 5}, (jo_point){0, 5});
    AT_LEAST(sim.scene.script.count, 4);
    CHECK(save_to(a, "sprayed.json", false) && open_source(a, "sprayed.json"));
    undo(a);
    settle(&a->playback);
    EQUAL(jo_world_profile(world_of(a)).bodies, 1);
    close_app(a);
}

/* Here the file's own past is changed, as other physics would change it. */
TEST(the_start_and_the_present_open_whole_when_the_past_leads_elsewhere) {
    app *a = open_app("projectile", 800, 600);
    uint64_t start = hash_now(a);
    play(a, 50);
    uint64_t present = hash_now(a);
    CHECK(save_to(a, "thrown.json", false));
    SUCCEEDS("sed -i 's/^    \"gravity\": .*/\"gravity\": [0, -9],/; s/\"physics\": "
             "[0-9]*/\"physics\": 1/' thrown.json");
    CHECK(open_source(a, "thrown.json"));
    EQUAL(hash_now(a), present);
    carry_out(a, DO_RESTART);
    EQUAL(hash_now(a), start);
    play(a, 50);
    EQUAL(hash_now(a), present);
    CONTAINS(a->notice.text, "jumps to the moment that was saved");
    close_app(a);
}

TEST(a_file_changed_by_hand_at_its_start_keeps_that_change) {
    app *a = open_app("empty", 800, 600);
    jo_body ball = place_body(a, jo_circle_def(0.375F), 0, 5);
    CHECK(save_to(a, "ball.json", false));
    SUCCEEDS("sed -i '0,/0.375/s//0.5/' ball.json");
    CHECK(open_source(a, "ball.json"));
    play(a, 10);
    CHECK(save_to(a, "ball.json", false) && open_source(a, "ball.json"));
    bodies_at(a, 0);
    NEAR_TO(def_in(a, ball).radius, 0.5, 0);
    close_app(a);
}

TEST(a_world_too_large_to_rewind_says_what_its_save_leaves_out) {
    app *a = open_app("welcome", 800, 600);
    history_end(&a->history, &sim);
    history_begin(&a->history, &sim, 1000);
    play(a, 5);
    CHECK(save_to(a, "large.json", false));
    CONTAINS(a->notice.text, "leaves out its start");
    close_app(a);
}

static bool save_asks_for_a_name(app *a) {
    carry_out(a, DO_SAVE);
    bool asks = a->dialog.kind == DIALOG_SAVE;
    show_dialog(&a->dialog, NO_DIALOG);
    return asks;
}

TEST(save_writes_to_the_opened_file_only_if_jostle_saved_it) {
    put_file("typed.json", "{\"jostle\": 2, \"bodies\": [{\"shape\": \"circle\", \"radius\": 1}]}");
    SUCCEEDS("jostle run typed.json --steps 3 --out own.json && { echo // Mine; cat own.json; } "
             ">noted.json");
    const char *const others[] = {"typed.json", "noted.json", "empty"};
    app *a = open_app("own.json", 800, 600);
    play(a, 4);
    CHECK(!save_asks_for_a_name(a));
    CONTAINS(text_of("own.json"), "\"step\": 7");
    SUCCEEDS("jostle run typed.json --steps 1 --out own.json");
    CHECK(save_asks_for_a_name(a));
    CONTAINS(a->notice.text, "Another program");
    for (size_t i = 0; i < COUNT(others); i++)
        CHECK(open_source(a, others[i]) && save_asks_for_a_name(a));
    CHECK(open_source(a, sample("format1-replay.json").text) && !*a->save_path);
    close_app(a);
    a = open_app(last_autosave().text, 800, 600);
    CHECK(save_asks_for_a_name(a));
    close_app(a);
}

TEST(a_double_click_on_a_picture_opens_the_scene_and_adds_nothing) {
    app *a = open_app("empty", 1280, 720);
    carry_out(a, DO_OPEN);
    for (int i = 0; i < 4; i++) button(a, i % 2 == 0, SDL_BUTTON_LEFT, 560, 260);
    CHECK(!a->dialog.kind && strcmp(sim.scene.title, "empty") != 0);
    EQUAL(sim.scene.script.count, 0);
    close_app(a);
}

TEST(an_experiment_ignores_a_stray_body_until_that_touches_it) {
    for (int touches = 0; touches < 2; touches++) {
        app *a = open_app("carts", 800, 600);
        place_body(a, jo_circle_def(0.2F), touches ? -2.5 : 5, 1);
        CHECK(save_to(a, "stray.json", false) && open_source(a, "stray.json"));
        play(a, 150);
        findings found = experiment_findings(&sim.observer, &sim.scene);
        if (touches) {
            CHECK(isnan(found.items[0].theory));
            CONTAINS(found.lapse, "no longer applies");
        } else {
            CHECK(!found.lapse);
            NEAR_TO(found.items[0].theory, 2, 1e-5);
            NEAR_TO(found.items[0].measured, 2, 1e-5);
        }
        close_app(a);
    }
}

/* What a save must give back. */
typedef struct {
    int64_t step, latest;
    size_t edits;
    uint64_t hash, end_hash;
    bool written; /* it is known to be on disk */
} promise;

static uint64_t hash_played_to(const app *a, int64_t step) {
    scene copy;
    WORKS(scene_at_frame(&copy, &sim.scene, a->history.frames.items[0], &why));
    step_scene(&copy, (int)(step - steps_done(&copy)));
    WORKS(scene_catch_up(&copy, &why));
    uint64_t hash = jo_world_hash(copy.world);
    jo_world_destroy(copy.world);
    return hash;
}

static promise promise_of(app *a) {
    uint64_t hash = hash_now(a);
    return (promise){steps_done(&sim.scene), a->history.latest, sim.scene.script.count, hash,
                     hash_played_to(a, a->history.latest)};
}

/* A drag that was under way gets the edit that ends it. */
static bool is_kept(const promise *p, const char *path) {
    app *a = open_app(path, 800, 600);
    promise found = promise_of(a);
    EQUAL(hash_played_to(a, found.step), found.hash);
    seek(a, found.latest);
    EQUAL(hash_now(a), found.end_hash);
    close_app(a);
    return found.step == p->step && found.latest == p->latest && found.edits - p->edits <= 1 &&
           found.hash == p->hash && found.end_hash == p->end_hash;
}

static app *open_at_random(random_source *random) {
    static const char *const scenes[] = {"welcome", "empty", "car", "carts", "clockwork"};
    return open_app(scenes[random_bits(random) % COUNT(scenes)], 800, 600);
}

static void work_a_while(app *a, random_source *random) {
    for (uint64_t i = 20 + random_bits(random) % 200; i-- > 0;) {
        act_at_random(a, random);
        if (jo_world_profile(world_of(a)).bodies > 500) open_source(a, "empty");
        a->autosaver.saved_at = INFINITY; /* The test chooses when. */
        if (i % 3 == 0) app_update(a, JO_STEP_SECONDS);
    }
    if (random_bits(random) % 2)
        seek(a, (int64_t)random_between(random, 0, (double)a->history.latest));
}

static uint64_t first_seed(void) {
    const char *text = getenv("SEED");
    return text ? strtoull(text, NULL, 10) : 0;
}

TEST(random_work_that_is_saved_or_left_reopens_with_its_whole_timeline) {
    for (uint64_t seed = first_seed(); seed < first_seed() + 24; seed++) {
        random_source random = {seed};
        SUCCEEDS("rm -rf jostle");
        app *a = open_at_random(&random);
        work_a_while(a, &random);
        promise saved = promise_of(a);
        CHECK(save_to(a, "work.json", false));
        *a->save_path = 0;
        work_a_while(a, &random);
        cancel_stroke(&a->tools);
        promise left = promise_of(a);
        path_name autosave;
        g_strlcpy(autosave.text, a->autosaver.path, sizeof autosave.text);
        close_app(a);
        if (!is_kept(&left, autosave.text) || !is_kept(&saved, "work.json"))
            FAIL("seed %d", (int)seed);
    }
}

typedef struct {
    promise promise;
    char path[300];
} report;

/* It tells of each autosave as that begins, and again when it is on disk. It does no more after the
 * last, since a window that goes on to another scene saves all that it has, untold. */
static void work_until_killed(random_source *random, uint64_t saves, int pipe) {
    for (app *a = open_at_random(random); saves-- > 0;) {
        work_a_while(a, random);
        report r = {promise_of(a)};
        g_strlcpy(r.path, a->autosaver.path, sizeof r.path);
        a->autosaver.saved_at = 0, a->autosaver.changed = true;
        for (int i = 0; i < 2; i++, r.promise.written = true) {
            if (write(pipe, &r, sizeof r) != sizeof r) _exit(1);
            if (!i) WORKS(autosave_tick(&a->autosaver, &a->history, &sim, &why));
            while (a->autosaver.running && !is_finished(a->autosaver.running)) SDL_Delay(1);
        }
    }
    for (;;) pause();
}

TEST(random_work_that_is_killed_reopens_at_its_last_autosave) {
    for (uint64_t seed = first_seed(); seed < first_seed() + 12; seed++) {
        random_source random = {seed};
        report r, done = {0}, begun = {0};
        int ends[2];
        SUCCEEDS("rm -rf jostle");
        CHECK(!pipe(ends));
        uint64_t saves = 2 + random_bits(&random) % 4;
        pid_t child = fork();
        if (!child) work_until_killed(&random, saves, ends[1]);
        close(ends[1]);
        while (read(ends[0], &r, sizeof r) > 0) {
            *(r.promise.written ? &done : &begun) = r;
            if (!r.promise.written && !--saves)
                g_usleep(random_bits(&random) % 3000), kill(child, SIGKILL);
        }
        int status;
        waitpid(child, &status, 0);
        close(ends[0]);
        CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        bool is_first = strcmp(begun.path, done.path) != 0;
        if (is_first && !file_exists(begun.path)) continue;
        if (!is_kept(&begun.promise, begun.path) &&
            (is_first || !is_kept(&done.promise, done.path)))
            FAIL("seed %d", (int)seed);
    }
}

TEST(an_experiment_says_when_an_edit_has_spoilt_its_theory_but_not_for_a_new_colour) {
    app *a = open_app("projectile", 800, 600);
    for (int moves = 0; moves < 2; moves++) {
        play(a, 10);
        edit change = {EDIT_SET_BODY, .body = def_in(a, 2)};
        if (moves) change.body.velocity.x = 0;
        change.body.tag = OWN_COLOR;
        CHECK(make_edit(&a->playback, change));
        play(a, 1);
        EQUAL(*sim.observer.lapse.text != 0, moves);
    }
    CHECK(save_to(a, "spoilt.json", false));
    SUCCEEDS("jostle run spoilt.json --steps 5 --out spoilt.json >first && jostle run spoilt.json "
             "--json");
    CONTAINS(text_of("stdout"), "no longer applies");
    close_app(a);
}

TEST(save_asks_for_a_name_where_it_would_lose_part_of_the_file) {
    app *a = open_app("carts", 800, 600);
    play(a, 20);
    CHECK(save_to(a, "carts.json", false));
    carry_out(a, DO_START_HERE);
    CHECK(save_asks_for_a_name(a));
    SUCCEEDS("sed -i '0,/-10\\]/s//-5]/' carts.json");
    CHECK(open_source(a, "carts.json") && save_asks_for_a_name(a));
    close_app(a);
}

/* Its past is replayed only by the physics that made it, but its present opens in any release. */
TEST(the_sample_of_format_3_opens_with_its_state_and_its_history) {
    app *a = open_app(sample("format3.json").text, 800, 600);
    EQUAL(hash_now(a), 0x9bb7efe93419c3d9);
    EQUAL(steps_done(&sim.scene), 260);
    EQUAL(bodies_at(a, 0), 4);
    EQUAL(bodies_at(a, 260), 6);
    close_app(a);
}
