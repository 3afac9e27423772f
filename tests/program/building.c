/* Drawing, cutting, gluing, copying, mirroring and resizing, in the sandbox without a window. */
#include "hands.h"
#include "scene/palette.h"

static app *open_paused(const char *source) {
    app *a = open_app(source, 1280, 720);
    a->playback.paused = true;
    return a;
}

static jo_body newest(const app *a) { return jo_world_counters(world_of(a)).next_body - 1; }

static jo_body_state state_in(const app *a, jo_body id) {
    jo_body_state body;
    EQUAL(jo_world_state(world_of(a), id, &body), JO_OK);
    return body;
}

static void join(app *a, jo_joint_type type, jo_body first, jo_body second, jo_point at) {
    CHECK(make_edit(&a->playback,
                    (edit){EDIT_ADD_JOINT,
                           .joint = jo_world_joint_def(world_of(a), type, first, second, at, at)}));
}

TEST(an_outline_takes_any_number_of_corners_and_may_be_concave) {
    app *a = open_paused("empty");
    a->tools.by_corners = true;
    for (int i = 0; i <= 14; i++)
        click_with(
            a, TOOL_POLYGON,
            (jo_point){(i % 2 ? 2 : 4) * cos(i * PI / 7), 7 + (i % 2 ? 2 : 4) * sin(i * PI / 7)});
    EQUAL(def_in(a, 4).point_count, 14);
    WITHIN_SHARE(state_in(a, 4).area, 14 * 4 * sin(PI / 7), 0.02);
    close_app(a);
}

TEST(a_wall_follows_low_hills_but_not_the_shake_of_a_hand) {
    app *a = open_paused("empty");
    choose_tool(&a->tools, TOOL_WALL);
    for (int height = 5; height <= 25; height += 20) {
        button(a, true, SDL_BUTTON_LEFT, 200, 400);
        for (int x = 200; x <= 1200; x += 20) {
            int y = 400 + (int)(height * sin(x * PI / 200));
            app_handle(a, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
            app_update(a, JO_STEP_SECONDS);
        }
        button(a, false, SDL_BUTTON_LEFT, 1200, 400);
        EQUAL(def_in(a, newest(a)).shape, height > 5 ? JO_PATH : JO_BOX);
    }
    close_app(a);
}

TEST(cutting_gluing_and_ungluing_keep_the_mass) {
    app *a = open_paused("empty");
    place_body(a, jo_box_def(4, 2), 0, 5);
    drag_with(a, TOOL_KNIFE, (jo_point){-1, 7}, (jo_point){0, 3});
    EQUAL(jo_world_profile(world_of(a)).bodies, 2);
    WITHIN_SHARE(state_in(a, 5).mass + state_in(a, 6).mass, 8, 1e-4);
    press(a, SDLK_a, KMOD_LCTRL);
    press(a, SDLK_g, KMOD_LCTRL);
    WITHIN_SHARE(state_in(a, newest(a)).inertia, 8 * 20 / 12.0, 1e-4);
    press(a, SDLK_g, KMOD_LCTRL | KMOD_LSHIFT);
    EQUAL(jo_world_profile(world_of(a)).bodies, 2);
    expect_replay_to_match(a);
    close_app(a);
}

/* With a motor, a limit, a slider and a pulley, each of which has a hand. */
static const char machine[] =
    "{\"jostle\": 2, \"bodies\": ["
    "{\"shape\": \"polygon\", \"vertices\": [[0, 0], [3, 0], [0, 1]], \"angle\": 0.3},"
    "{\"shape\": \"box\", \"size\": [1, 0.4], \"position\": [5, -1], \"velocity\": [1, 0]},"
    "{\"shape\": \"circle\", \"radius\": 0.3, \"position\": [8, 0]}], \"joints\": ["
    "{\"type\": \"hinge\", \"body_b\": 0, \"anchor\": [0, 0], \"motor_speed\": 1, "
    "\"motor_torque\": 99, \"limited\": true, \"lower_angle\": -0.1, \"upper_angle\": 0.6},"
    "{\"type\": \"slider\", \"body_b\": 1, \"anchor\": [5, -1], \"axis\": [2, 1]},"
    "{\"type\": \"rope\", \"body_a\": 1, \"body_b\": 2, \"anchor_a\": [5, -1], \"anchor_b\": [8, "
    "0], \"pulleys\": [[7, 4]]}]}";

TEST(a_machine_that_is_pasted_and_mirrored_moves_as_its_mirror_image) {
    put_file("machine.json", machine);
    app *a = open_paused("machine.json");
    press(a, SDLK_a, KMOD_LCTRL);
    press(a, SDLK_c, KMOD_LCTRL);
    a->stage.framed = NO_AREA;
    a->stage.camera.center.x = -30;
    press(a, SDLK_v, KMOD_LCTRL);
    press(a, SDLK_m, KMOD_LCTRL);
    EQUAL(jo_world_counters(world_of(a)).next_joint, 6);
    jo_point from = state_in(a, 0).position, to = state_in(a, 3).position;
    play(a, 50);
    for (jo_body id = 0; id < 3; id++) {
        NEAR_TO(state_in(a, id + 3).position.x - to.x, from.x - state_in(a, id).position.x, 2e-3);
        NEAR_TO(state_in(a, id + 3).position.y - to.y, state_in(a, id).position.y - from.y, 2e-3);
        EQUAL(own_color(state_in(a, id + 3).tag, id + 3, JO_DYNAMIC), own_color(0, id, JO_DYNAMIC));
    }
    NEAR_TO(state_in(a, 3).angle, -0.9, 0.01);
    expect_replay_to_match(a);
    SDL_SetClipboardText("{\"jostle\": 2, \"bodys\": []}");
    press(a, SDLK_v, KMOD_LCTRL);
    CONTAINS(a->notice.text, "the clipboard: line 1");
    close_app(a);
}

TEST(a_handle_resizes_a_whole_machine_and_stretches_a_lone_box) {
    app *a = open_paused("empty");
    double off = 7 / a->stage.camera.zoom;
    place_body(a, jo_box_def(2, 2), -9, 3);
    click_with(a, TOOL_SELECT, (jo_point){-9, 3});
    drag_with(a, TOOL_SELECT, (jo_point){-8 + off, 4 + off}, (jo_point){-6 + off, 3 + off});
    NEAR_TO(def_in(a, 4).size.x, 4, 0.05);
    NEAR_TO(def_in(a, 4).size.y, 1, 0.05);
    join(a, JO_HINGE, 4, place_body(a, jo_circle_def(0.5F), -6.5, 2.5), (jo_point){-6.5, 2.5});
    press(a, SDLK_a, KMOD_LCTRL);
    drag_with(a, TOOL_SELECT, (jo_point){-6 + off, 3 + off}, (jo_point){-2 + off, 4 + off});
    NEAR_TO(def_in(a, 5).radius, 1, 0.03);
    jo_joint_state hinge;
    CHECK(!jo_world_joint(world_of(a), 0, &hinge));
    NEAR_TO(hinge.anchor_a.x, hinge.anchor_b.x, 1e-5);
    close_app(a);
}

TEST(moving_a_welded_part_moves_the_whole) {
    app *a = open_paused("empty");
    for (jo_body i = 0; i < 3; i++) place_body(a, jo_box_def(1.2F, 1), i, 5);
    join(a, JO_WELD, 5, 6, (jo_point){1.5, 5});
    join(a, JO_WELD, 4, 5, (jo_point){0.5, 5});
    drag_with(a, TOOL_SELECT, (jo_point){-0.2, 5}, (jo_point){-0.2, 9});
    NEAR_TO(def_in(a, 6).position.y, 9, 0.05);
    close_app(a);
}

TEST(a_body_is_set_flush_on_a_slope_from_above_or_within) {
    for (int trial = 0; trial < 4; trial++) {
        app *a = open_paused("empty");
        jo_body_def slope = jo_box_def(12, 2), block = jo_box_def(1, 0.6F);
        slope.type = JO_STATIC, slope.angle = trial % 2 ? 0.4F : -0.4F;
        place_body(a, slope, 0, 5);
        inspect_at(&a->tools, def_in(a, place_body(a, block, 0, trial < 2 ? 9 : 5.9)).position);
        press(a, SDLK_f, KMOD_LCTRL);
        block = def_in(a, 5);
        NEAR_TO(block.angle, slope.angle, 1e-3);
        NEAR_TO((block.position.y - 5) * cosf(slope.angle) - block.position.x * sinf(slope.angle),
                1.3, 0.002);
        close_app(a);
    }
}

TEST(an_emitter_makes_the_size_shown_and_can_be_moved_edited_and_deleted) {
    app *a = open_paused("empty");
    const emitter *emitters = sim.scene.fixtures.emitters;
    click_with(a, TOOL_EMITTER, (jo_point){-8, 9});
    click_with(a, TOOL_EMITTER, (jo_point){-4, 9});
    NEAR_TO(2 * emitters[0].body.radius, a->tools.grain_size, 1e-6);
    drag_with(a, TOOL_SELECT, (jo_point){-8, 9}, (jo_point){-10, 6});
    NEAR_TO(emitters[0].body.position.y, 6, 0.05);
    a->stage.ui.wanted_field = 1;
    app_draw(a);
    type_text(a, "120/4");
    press(a, SDLK_RETURN, 0);
    NEAR_TO(emitters[0].rate, 30, 0);
    play(a, 3);
    CHECK(emitters[0].blocked);
    expect_replay_to_match(a);
    press(a, SDLK_DELETE, 0);
    EQUAL(sim.scene.fixtures.emitter_count, 1);
    NEAR_TO(emitters[0].body.position.x, -4, 0.05);
    close_app(a);
}

TEST(spray_keeps_its_rate) {
    app *a = open_paused("empty");
    a->tools.spray_rate = 60;
    drag_with(a, TOOL_SPRAY, (jo_point){-12, 7}, (jo_point){12, 7});
    NEAR_TO(jo_world_profile(world_of(a)).bodies, 11, 1);
    close_app(a);
}
