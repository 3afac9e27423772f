/* The real window, driven by xdotool. It needs a display of 1280 by 720, which xvfb-run gives. */
#include "base/colors.h"
#include "base/files.h"
#include "base/numbers.h"
#include "bench.h"
#include "scene/palette.h"
#include "view/picture.h"

#include <jostle/jostle.h>
#include <png.h>

/* The scene's part of the window. */
#define VIEWPORT ((rect){112, 70, 1168, 594})

/* Opens the window, gives xdotool its commands, and ends with `last`. */
static void drive_until(const char *arguments, const char *input, const char *last) {
    SUCCEEDS("SDL_RENDER_DRIVER=software jostle %s --json >summary & "
             "timeout 60 xdotool search --sync --onlyvisible --name '^Jostle - ' && xdotool "
             "mousemove 1270 300 && { %s; } && %s",
             arguments, input, last);
}

static void drive(const char *arguments, const char *input) {
    drive_until(arguments, input, "xdotool key ctrl+q && wait $!");
}

#define CLICK(place) " mousemove " place " click 1 "
#define DRAG(from, to) " mousemove " from " mousedown 1 mousemove " to " sleep 0.1 mouseup 1 "
#define KEYS(keys) " key " keys "; xdotool "
#define STEPS(count) " key --repeat " #count " --delay 1 period; xdotool "
#define DONE "sleep 0"

static jo_body_def body_in(const char *path, jo_body id, size_t bodies) {
    scene s = loaded(path);
    jo_body_def def;
    EQUAL(jo_world_profile(s.world).all_bodies, bodies);
    EQUAL(jo_world_get(s.world, id, &def), JO_OK);
    scene_destroy(&s);
    return def;
}

static uint32_t pixel_in(const char *path, jo_point at) {
    static uint8_t pixels[720][1280][3];
    png_image image = {.version = PNG_IMAGE_VERSION};
    CHECK(png_image_begin_read_from_file(&image, path) && image.width == 1280 &&
          image.height == 720);
    image.format = PNG_FORMAT_RGB;
    CHECK(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    const uint8_t *pixel = pixels[(int)at.y][(int)at.x];
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

TEST(each_tool_spawns_its_shape_where_the_mouse_is_and_it_is_on_the_screen) {
    static const jo_point places[] = {{300, 200}, {500, 200}, {700, 200},
                                      {900, 200}, {400, 400}, {800, 450}};
    static const jo_shape shapes[] = {JO_CIRCLE, JO_BOX, JO_BOX, JO_POLYGON, JO_BOX, JO_CIRCLE};
    drive("empty --paused --out scene.json",
          "xdotool" CLICK("300 200") KEYS("b") CLICK("500 200") KEYS("a") DRAG("660 180", "740 220")
              KEYS("p") CLICK("900 200") KEYS("w") DRAG("300 380", "500 420") KEYS("c") DRAG(
                  "800 450",
                  "876 450") "mousemove 1270 10 sleep 1; import -window root PNG24:screen.png");
    camera cam = {VIEWPORT};
    camera_frame(&cam, (area){{-15, -0.5}, {15, 14.5}});
    for (jo_body i = 0; i < COUNT(places); i++) {
        jo_body_def def = body_in("scene.json", 4 + i, 10);
        EQUAL(def.shape, shapes[i]);
        EQUAL(def.fixed_rotation, i == 2);
        EQUAL(def.type, i == 4 ? JO_STATIC : JO_DYNAMIC);
        NEAR_TO(to_screen(&cam, def.position).x, places[i].x, 0.01);
        NEAR_TO(to_screen(&cam, def.position).y, places[i].y, 0.01);
        if (i == 5) NEAR_TO(def.radius * cam.zoom, 76, 0.01);
        EQUAL(pixel_in("screen.png", (jo_point){places[i].x - 6, places[i].y - 4}),
              own_color(0, def.id, def.type));
    }
    EQUAL(pixel_in("screen.png", (jo_point){600, 300}), NIGHT);
    CHECK(number_in("summary", "frame_ms_mean") > 0);
}

/* Right click, the density's field, and a number. */
#define MAKE_DENSE                                                                                 \
    "mousemove 400 300 click 3" CLICK("1235 311") "; xdotool type 42; xdotool" KEYS("Return")

TEST(an_edit_in_the_inspector_is_undone_and_redone) {
    drive("empty --paused --out scene.json",
          "xdotool" CLICK("400 300") MAKE_DENSE KEYS("ctrl+z") DONE);
    NEAR_TO(body_in("scene.json", 4, 5).density, 1, 0);
    drive("empty --paused --out scene.json",
          "xdotool" CLICK("400 300") MAKE_DENSE KEYS("ctrl+z ctrl+z ctrl+y ctrl+shift+z") DONE);
    NEAR_TO(body_in("scene.json", 4, 5).density, 42, 0);
}

TEST(rewinding_repeats_the_past_and_an_edit_branches_from_it) {
    drive("welcome --paused",
          "xdotool" STEPS(70) DRAG("1100 681", "400 681") KEYS("0") STEPS(45) KEYS("comma") DONE);
    SUCCEEDS("jostle run welcome --steps 44 --json");
    assert_string_equal(hash_in("summary").text, hash_in("stdout").text);
    drive("empty --paused --out scene.json",
          "xdotool" CLICK("600 300") STEPS(40) CLICK("400 300") STEPS(5) CLICK("400 681") KEYS("b")
              CLICK("800 300") STEPS(60) DONE);
    EQUAL(body_in("scene.json", 5, 6).shape, JO_BOX);
}

TEST(a_saved_scene_reopens_in_the_window) {
    drive("welcome --paused", "xdotool" CLICK("700 200") STEPS(20)
                                  KEYS("ctrl+shift+s") "type mine; xdotool" KEYS("Return") DONE);
    phrase saved = hash_in("summary");
    drive("empty --paused", "xdotool" KEYS("ctrl+o") CLICK(
                                "335 63") "; xdotool type mine.json; xdotool" KEYS("Return") DONE);
    assert_string_equal(hash_in("summary").text, saved.text);
}

TEST(a_scene_comes_back_after_a_kill) {
    SUCCEEDS("rm -rf jostle");
    drive_until("empty --paused",
                "xdotool" CLICK("400 300") "; timeout 60 sh -c 'until grep -qs circle "
                                           "jostle/*.json; do sleep 0.1; done'",
                "kill -KILL $! && wait");
    drive("cradle --paused --out scene.json", "xdotool" CLICK("180 140"));
    EQUAL(body_in("scene.json", 4, 5).shape, JO_CIRCLE);
    NEAR_TO(body_in("scene.json", 4, 5).radius, 0.4, 1e-6);
}

TEST(play_with_the_mouse_replays_to_the_same_hash_and_records) {
    drive("welcome --contacts live.csv",
          "xdotool" CLICK("700 200") KEYS("d") DRAG("905 610", "700 300") KEYS("s")
              DRAG("600 200", "900 250") KEYS("x") CLICK("400 500") "sleep 0.5" KEYS(
                  "space ctrl+r") "type played; xdotool" KEYS("Return") DONE);
    CONTAINS(text_of("played.json"), "\"grab\"");
    SUCCEEDS("jostle run played.json --json --contacts replayed.csv && cmp live.csv replayed.csv");
    assert_string_equal(hash_in("summary").text, hash_in("stdout").text);
}

TEST(the_window_closes_after_its_steps_with_every_output_and_survives_a_full_disk) {
    SUCCEEDS("jostle cradle --steps 30 --json --screenshot last.png --report r.html --stats "
             "/dev/full >summary");
    CONTAINS(text_of("stderr"), "space");
    SUCCEEDS("jostle run cradle --steps 30 --json");
    assert_string_equal(hash_in("summary").text, hash_in("stdout").text);
    CHECK(pixel_in("last.png", (jo_point){640, 2}) != NIGHT && file_exists("r.html"));
}

TEST(recover_opens_the_newest_autosave_or_says_that_there_is_none) {
    EQUAL(shell("rm -rf jostle; jostle --recover"), 1);
    CONTAINS(text_of("stderr"), "no autosave");
    SUCCEEDS("jostle pi --steps 1 && sleep 1.1 && jostle cradle --steps 20 --json >closed");
    SUCCEEDS("jostle --recover --steps 0 --json");
    assert_string_equal(hash_in("stdout").text, hash_in("closed").text);
}

/* Right click, the name's field, and then the next two. The digits would otherwise rewind. */
TEST(tab_goes_to_the_next_field) {
    drive("empty --paused --out scene.json",
          "xdotool" KEYS("b") CLICK("400 300") STEPS(5) "mousemove 400 300 click 3" CLICK(
              "1150 171") "; xdotool type =A1; "
                          "xdotool" KEYS("Tab") "type 2/0.5; xdotool" KEYS("Tab") "type "
                                                                                  "0.2; "
                                                                                  "xdotoo"
                                                                                  "l" KEYS("Return")
                                                                                      DONE);
    jo_body_def def = body_in("scene.json", 4, 5);
    CHECK(def.mass == 4 && def.friction == 0.2F);
    NEAR_TO(number_in("summary", "steps"), 5, 0);
    CONTAINS(text_of("scene.json"), "\"name\": \"=A1\"");
}

TEST(a_label_is_typed_where_it_is_clicked) {
    drive("empty --paused --out scene.json",
          "xdotool" KEYS("t")
              CLICK("400 300") "sleep 0.3; xdotool type 'cab 0.5'; xdotool" KEYS("Return") DONE);
    CONTAINS(text_of("scene.json"), "\"text\": \"cab 0.5\"");
}

TEST(a_car_is_copied_to_another_window_and_mirrored) {
    drive_until("car --paused",
                "xdotool" KEYS("v") DRAG("560 250", "830 412") KEYS(
                    "ctrl+c") "sleep 0.3; first=$!; "
                              "SDL_RENDER_DRIVER=software jostle empty --paused --out scene.json & "
                              "timeout 60 xdotool search --sync --onlyvisible --name '^Jostle - "
                              "empty' && xdotool mousemove 500 300 sleep 0.3" KEYS(
                                  "ctrl+v") "sleep 0.5" KEYS("ctrl+m ctrl+q") DONE,
                "wait $! && kill $first && wait $first");
    scene car = loaded("car"), pasted = loaded("scene.json");
    jo_joint_state was[2], is[2];
    EQUAL(jo_world_profile(pasted.world).bodies, 3);
    EQUAL(pasted.fixtures.driven_count, 2);
    for (jo_joint id = 0; id < 2; id++)
        CHECK(!jo_world_joint(car.world, id, &was[id]) &&
              !jo_world_joint(pasted.world, id, &is[id]));
    NEAR_TO(is[1].anchor_b.x - is[0].anchor_b.x, was[0].anchor_b.x - was[1].anchor_b.x, 1e-5);
    scene_destroy(&car);
    scene_destroy(&pasted);
}

/* With every sink taken, and the hand on a body, the Sink tool's click is refused. */
TEST(a_refused_edit_keeps_the_future) {
    g_autoptr(GString) text =
        g_string_new("{\"jostle\": 2, \"end_step\": 30, \"bodies\": [{\"shape\": \"circle\", "
                     "\"radius\": 1}], \"edits\": ["
                     "{\"step\": 2, \"grab\": {\"body\": 0, \"target\": [3, 3], \"max_force\": "
                     "99}}, {\"step\": 20, \"grab\": {}}], \"sinks\": [");
    for (int i = 0; i < MAX_FIXTURES; i++)
        g_string_append_printf(text, "%s{\"position\": [9, 9], \"size\": [1, 1]}", i ? ", " : "");
    put_file("full.json", g_string_append(text, "]}")->str);
    drive("full.json --paused", "xdotool" STEPS(30) KEYS("0") STEPS(10) KEYS("n") CLICK("400 300")
                                    CLICK("1185 681") "sleep 0.3");
    SUCCEEDS("jostle run full.json --json");
    assert_string_equal(hash_in("summary").text, hash_in("stdout").text);
}

TEST(signals_close_the_window_with_its_outputs_whole) {
    drive_until("cradle --out end.json --report end.html", "true",
                "kill -TERM $! && kill -TERM $!; wait $!");
    CONTAINS(text_of("summary"), "\"interrupted\": true");
    CHECK(file_exists("end.json") && file_exists("end.html"));
}

TEST(an_empty_variable_is_an_unset_one) {
    SUCCEEDS("mkdir home; HOME=$PWD/home XDG_DATA_HOME= jostle pi --steps 1 && ls "
             "home/.local/share/jostle/autosave-*");
    EQUAL(shell("env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER= jostle pi --steps 1"), 1);
}

TEST(the_french_full_stop_steps) {
    SUCCEEDS("xvfb-run -a -s '-screen 0 800x600x24 -noreset' sh -c 'setxkbmap fr; "
             "SDL_RENDER_DRIVER=software jostle empty --paused --json & "
             "timeout 60 xdotool search --sync --onlyvisible --name \"^Jostle - \" >/dev/null; "
             "xdotool mousemove 400 300 key shift+59 shift+59; sleep 0.3; kill $!; wait $!'");
    NEAR_TO(number_in("stdout", "steps"), 2, 0);
}

/* The top bar is 36 units high. */
TEST(a_dense_screen_gets_large_text) {
    SUCCEEDS("xvfb-run -a -s '-screen 0 2560x1440x24 -dpi 192' jostle empty --steps 0 --screenshot "
             "dense.png >summary && convert dense.png -format '%%w ' -write info: -crop "
             "1x60+1800+4 -format %%k info:");
    assert_string_equal(text_of("stdout"), "2560 1");
}

TEST(a_copy_or_a_paste_that_x11_cannot_carry_is_refused_with_the_reason) {
    drive("pile --count 130000 --paused 2>told", "xdotool" KEYS("ctrl+a ctrl+c") DONE);
    CONTAINS(text_of("told"), "X11's clipboard holds");
    SUCCEEDS("jostle run pile --count 12000 --steps 0 --out large.json && xclip -selection "
             "clipboard large.json");
    drive("empty --paused 2>told", "xdotool" KEYS("ctrl+v") DONE);
    CHECK(number_in("summary", "bodies") == 12000 || strstr(text_of("told"), "in one piece"));
}
