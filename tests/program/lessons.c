/* Pools, chains, thrusters, attraction and energy, as they are made in the window. */
#include "app/driving.h"
#include "app/tools/orbits.h"
#include "hands.h"
#include "record/energy.h"
#include "record/free_body.h"
#include "scene/builtin/builder.h"
#include "scene/survey.h"

static jo_body_state state_in(const app *a, jo_body id) {
    jo_body_state body;
    EQUAL(jo_world_state(world_of(a), id, &body), JO_OK);
    return body;
}

static jo_point force_named(const app *a, jo_body id, const char *name) {
    free_body all = forces_on(world_of(a), (jo_body_state[]){state_in(a, id)});
    for (size_t i = 0; i < all.count; i++)
        if (!strcmp(all.items[i].name, name)) return all.items[i].force;
    return (jo_point){0, 0};
}

TEST(every_shape_floats_in_a_drawn_pool_with_a_buoyancy_of_its_weight) {
    const jo_vec2 bend[] = {{-1, 0.5F}, {0, 0}, {1, 0.5F}};
    const jo_part parts[] = {{JO_CIRCLE, 0.4F, .position = {-0.5F, 0}},
                             {JO_BOX, .size = {0.8F, 0.5F}, .position = {0.5F, 0}}};
    const jo_body_def shapes[] = {jo_circle_def(0.5F),        jo_box_def(2, 0.5F),
                                  regular_polygon(5, 0.6F),   jo_capsule_def(1, 0.3F),
                                  jo_path_def(bend, 3, 0.2F), jo_compound_def(parts, 2)};
    app *a = open_app("empty", 1280, 720);
    drag_with(a, TOOL_POOL, (jo_point){-13, 0.5}, (jo_point){13, 6});
    for (size_t i = 0; i < COUNT(shapes); i++) place_body(a, shapes[i], 4.0 * (double)i - 10, 6);
    play(a, 600);
    for (jo_body id = 4; id < 4 + COUNT(shapes); id++)
        WITHIN_SHARE(force_named(a, id, "buoyancy").y, 10 * state_in(a, id).mass, 0.01);
    expect_replay_to_match(a);
    inspect_at(&a->tools, (jo_point){0, 2});
    carry_out(a, DO_DELETE);
    EQUAL(jo_world_settings(world_of(a)).pool_count, 0);
    close_app(a);
}

TEST(a_chain_is_one_edit_and_hangs_between_its_ends) {
    app *a = open_app("empty", 1280, 720);
    drag_with(a, TOOL_CHAIN, (jo_point){-6, 9}, (jo_point){6, 9});
    size_t links = jo_world_profile(world_of(a)).bodies;
    CHECK(links > 15);
    EQUAL(jo_world_counters(world_of(a)).next_joint, links + 1);
    play(a, 200);
    CHECK(state_in(a, (jo_body)(4 + links / 2)).position.y < 8.5);
    for (joint_walk walk = {world_of(a)}; next_joint(&walk);)
        NEAR_TO(distance_between(walk.joint.anchor_a, walk.joint.anchor_b), 0,
                0.02 * 12 / (double)links);
    expect_replay_to_match(a);
    undo(a);
    settle(&a->playback);
    EQUAL(jo_world_profile(world_of(a)).bodies, 0);
    close_app(a);
}

TEST(a_thruster_lifts_its_body_while_its_key_is_held) {
    app *a = open_app("empty", 1280, 720);
    jo_body id = place_body(a, jo_box_def(1, 2), 0, 1);
    a->tools.thruster_key = 'w';
    click_with(a, TOOL_THRUSTER, (jo_point){0.05, 0.3});
    play(a, 30);
    NEAR_TO(state_in(a, id).position.y, 1, 0.01);
    press(a, SDLK_w, 0);
    play(a, 30);
    EQUAL(a->tools.kind, TOOL_THRUSTER);
    NEAR_TO(force_named(a, id, "thrust").y, 40, 0.01);
    NEAR_TO(state_in(a, id).velocity.y, 5, 0.05);
    NEAR_TO(state_in(a, id).angle, 0, 0.001);
    stop_driving(a);
    play(a, 30);
    NEAR_TO(state_in(a, id).velocity.y, 0, 0.05);
    expect_replay_to_match(a);
    close_app(a);
}

TEST(the_energy_bars_add_up_in_an_orbit_and_on_a_spring) {
    static const char *const names[] = {"kepler", "spring"};
    for (size_t i = 0; i < COUNT(names); i++) {
        app *a = open_app(names[i], 1280, 720);
        for (int turn = 0; turn < 10; turn++) {
            play(a, 23);
            energy_account e = account_energy(world_of(a));
            CHECK(e.kinetic > 0);
            WITHIN_SHARE(total_of(e), sim.observer.first_energy, 0.002);
        }
        close_app(a);
    }
}

TEST(a_lesson_offers_only_its_own_tools) {
    put_file("few.json",
             "{\"jostle\": 3, \"bodies\": [], \"view\": {\"tools\": [\"pool\", \"ruler\"]}}");
    app *a = open_app("few.json", 800, 600);
    EQUAL(a->tools.kind, TOOL_POOL);
    press(a, SDLK_c, 0);
    EQUAL(a->tools.kind, TOOL_POOL);
    press(a, SDLK_h, 0);
    EQUAL(a->tools.kind, TOOL_RULER);
    close_app(a);
}

TEST(typing_the_friction_of_a_contact_gives_the_pair_that_value) {
    enum { SIZE_OF_TOOL = 1, NAME, MASS, FRICTION, PAIR };
    app *a = open_app("empty", 1280, 720);
    jo_body id = place_body(a, jo_box_def(1, 1), 0, 0.5);
    play(a, 5);
    inspect_at(&a->tools, (jo_point){0, 0.5});
    app_draw(a);
    a->stage.ui.wanted_field = PAIR;
    app_draw(a);
    type_text(a, "0.2");
    press(a, SDLK_RETURN, 0);
    NEAR_TO(pairing_of(world_of(a), 0, id).friction, 0.2, 1e-6);
    close_app(a);
}

TEST(a_thruster_stays_with_its_piece_when_a_body_is_cut) {
    app *a = open_app("rocket", 1280, 720);
    drag_with(a, TOOL_KNIFE, (jo_point){-6, 1.2}, (jo_point){-2, 1.2});
    int thrusters = 0;
    for (body_walk walk = {world_of(a)}; next_body(&walk);)
        thrusters += def_in(a, walk.body->id).thruster_count;
    EQUAL(jo_world_profile(world_of(a)).bodies, 2);
    EQUAL(thrusters, 3);
    close_app(a);
}

TEST(an_edit_of_a_named_outline_outlasts_the_clock_being_turned_back) {
    put_file("still.json",
             "{\"jostle\": 3, \"bodies\": [{\"shape\": \"path\", \"radius\": 0.1, \"points\": [[0, "
             "0], [1, 0], [2, 1]], \"type\": \"static\", \"name\": \"ramp\"}]}");
    app *a = open_app("still.json", 800, 600);
    play(a, 20);
    CHECK(make_edit(&a->playback, (edit){EDIT_SET_BODY, .body = def_in(a, 0)}));
    EQUAL(steps_done(&sim.scene), 0);
    assert_string_equal(def_in(a, 0).name, "ramp");
    close_app(a);
}

TEST(a_moon_that_is_put_in_orbit_keeps_its_distance_and_the_pair_its_place) {
    app *a = open_app("empty", 1280, 720);
    jo_body_def planet = jo_circle_def(1.5F);
    planet.attracts = true;
    jo_body center = place_body(a, planet, 0, 7),
            moon = place_body(a, jo_box_def(0.8F, 0.8F), 4, 7);
    strengthen_attraction(&a->tools, (jo_body_def[]){def_in(a, center)});
    put_in_orbit(&a->tools, moon);
    for (int turn = 0; turn < 10; turn++) {
        play(a, 70);
        NEAR_TO(distance_between(state_in(a, center).position, state_in(a, moon).position), 4,
                0.01);
        CHECK(distance_between(state_in(a, center).position, (jo_point){0, 7}) < 0.7);
    }
    expect_replay_to_match(a);
    close_app(a);
}
