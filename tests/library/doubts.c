/* The library's warning is about one island, whatever else is in the world. */
#include "lab.h"

static size_t doubts_of(jo_world *world, jo_doubt *first) {
    size_t count;
    OK(jo_world_doubts(world, first, 1, &count));
    return count;
}

TEST(small_grains_are_in_doubt_among_any_number_of_large_ones) {
    jo_world *world = new_world(10, 1);
    jo_doubt doubt;
    add_floor(world, 0.6F);
    for (int i = 0; i < 150; i++) add(world, jo_circle_def(0.5F), i + 0.1 * i + 5, 0.5);
    run(world, 5);
    EQUAL(doubts_of(world, &doubt), 0);
    jo_body bead = add(world, jo_circle_def(0.001F), 0, 0.001);
    add(world, jo_circle_def(0.001F), 0, 0.003);
    run(world, 5);
    EQUAL(doubts_of(world, &doubt), 1);
    CHECK(doubt.cause == JO_DOUBT_FALL && doubt.body == bead && doubt.bodies == 2);
    WITHIN_SHARE(doubt.time_step, sqrt(0.002 / 0.5) / 240, 1e-6);
    jo_world_destroy(world);
}

TEST(a_pressed_row_is_in_doubt_and_one_that_was_spawned_tight_is_not) {
    for (int pressed = 0; pressed < 2; pressed++) {
        jo_world *world = new_world(0, 1);
        jo_doubt doubt;
        add(world, fixed(jo_box_def(1, 9)), -1, 0);
        for (int i = 0; i < 30; i++) {
            jo_body_def def = jo_circle_def(0.5F);
            def.force.x = pressed ? -400 : 0;
            add(world, def, i * (pressed ? 1 : 0.7), 0);
        }
        run(world, pressed ? 120 : 3);
        EQUAL(doubts_of(world, &doubt), (size_t)pressed);
        if (pressed)
            CHECK(doubt.cause == JO_DOUBT_OVERLAP && doubt.time_step < JO_STEP_SECONDS / 2);
        jo_world_destroy(world);
    }
}
