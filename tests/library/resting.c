/* Stacks, piles, friction, seams, spawns and sleep. */
#include "lab.h"

TEST(seams_between_static_bodies_are_as_smooth_as_one_slab) {
    for (int trial = 0; trial < 36; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float angle = trial < 6 ? 0 : uniform(-PI, PI), size = uniform(0.2, 2),
              tile = uniform(0.5, 2), speed = uniform(0.5, 15);
        jo_settings settings = jo_world_settings(world);
        jo_point down = rotated(0, -10, angle), start = rotated(0, size / 2, angle),
                 way = rotated(speed, 0, angle);
        settings.gravity = (jo_vec2){(float)down.x, (float)down.y};
        OK(jo_world_configure(world, &settings));
        for (int i = -4; i < 70; i++) {
            jo_point at = rotated((double)i * tile, -0.5, angle);
            add(world, turned(made(fixed((trial % 2 ? slab : jo_box_def)(tile, 1)), 0, 0), angle),
                at.x, at.y);
        }
        jo_body_def def = trial % 3 == 0 ? jo_circle_def(size / 2)
                                         : (trial % 3 == 1 ? jo_box_def : slab)(size, size);
        jo_body slider =
            add(world, moving(turned(made(def, 0, 0), angle), way.x, way.y), start.x, start.y);
        run(world, 120);
        WITHIN_SHARE(speed_of(world, slider), speed, 0.005);
        NEAR_TO(state_of(world, slider).angular_velocity, 0, 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_tower_stands_whether_of_boxes_or_of_polygons) {
    double tops[2];
    for (int trial = 0; trial < 2; trial++) {
        jo_world *world = new_world(10, 1);
        jo_body top = add_floor(world, 0.6F);
        for (int i = 0; i < 15; i++)
            top = add(world, (trial ? slab : jo_box_def)(1, 1), uniform(-0.02, 0.02), i + 0.5);
        run(world, 1800);
        tops[trial] = state_of(world, top).position.y;
        NEAR_TO(tops[trial], 14.5, 0.1);
        NEAR_TO(state_of(world, top).position.x, 0, 0.1);
        AT_MOST(speed_of(world, top), 0.002);
        jo_world_destroy(world);
    }
    NEAR_TO(tops[0], tops[1], 1e-3);
}

TEST(a_box_bears_one_a_hundred_times_heavier) {
    for (int trial = 0; trial < 6; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        jo_body_def def = (trial % 2 ? slab : jo_box_def)(1, 1);
        add_floor(world, 0.6F);
        add(world, def, 0, 0.5);
        def.density = 100;
        jo_body heavy = add(world, def, uniform(-0.05, 0.05), 1.5 + uniform(0, 1));
        run(world, 600);
        NEAR_TO(state_of(world, heavy).position.y, 1.5, 0.02 * 0.5); /* the strain allowed */
        jo_world_destroy(world);
    }
}

static void add_bed(jo_world *world, int count, int kind, float size, float restitution) {
    add_room(world, 11.5F * size, 60 * size, 0.6F, 0);
    for (int i = 0; i < count; i++) {
        int row = i / 8;
        add(world, made(any_shape(kind, size), 0.4F, restitution),
            (0.8 + 1.4 * (i % 8) + uniform(-0.05, 0.05)) * size, (0.7 + 1.4 * row) * size);
    }
}

static int count_faster(jo_world *world, double speed) {
    int count = 0;
    for (jo_body id = 4; id < jo_world_counters(world).next_body; id++)
        count += speed_of(world, id) > speed;
    return count;
}

TEST(piles_of_any_size_rest_with_little_overlap) {
    static const float sizes[] = {0.04F, 0.2F, 3, 100}; /* smaller ones are in doubt at this step */
    for (int trial = 0; trial < 16; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float size = sizes[trial / 4];
        add_bed(world, 130, trial, size, 0);
        allow_sleep(world);
        run(world, size > 10 ? 12000 : 3000);
        AT_MOST(jo_world_stats(world).overlap_mean,
                0.1 * 0.35 * size);                                    /* past it, it is in doubt */
        AT_MOST(count_faster(world, 0.002 * size), trial % 4 ? 0 : 2); /* loose discs roll on */
        EQUAL(count_faster(world, 0.02 * size), 0);
        jo_world_destroy(world);
    }
}

TEST(a_bouncy_pile_comes_to_rest) {
    for (int trial = 0; trial < 6; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        add_bed(world, 240, trial < 4 ? 0 : trial - 1, 0.22F, 0.8F);
        run(world, 1200);
        AT_MOST(count_faster(world, 0.001), 120);
        AT_MOST(count_faster(world, 0.05), 0);
        jo_world_destroy(world);
    }
}

TEST(a_ball_that_is_hemmed_in_stops_bouncing_as_a_free_one_does) {
    for (int trial = 0; trial < 8; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float radius = uniform(0.1, 0.5), restitution = uniform(0.8, 0.95);
        add_floor(world, 0.6F);
        for (int side = -1; side <= 1; side += 2)
            add(world, made(jo_box_def(4 * radius, 6 * radius), 0.6F, 0), side * 2.998 * radius,
                3 * radius);
        jo_body ball = add(world, made(jo_circle_def(radius), 0, restitution), 0, 3 * radius);
        double fall = sqrt(2 * 2 * radius / 10.0),
               lasts = fall * (1 + restitution) / (1 - restitution);
        run(world, (int)(1.2 * 60 * lasts));
        AT_MOST(speed_of(world, ball), 1e-3);
        jo_world_destroy(world);
    }
}

TEST(friction_holds_without_creep_and_slides_at_the_textbook_rate) {
    for (int trial = 0; trial < 20; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float slope = uniform(0.1, 0.6), size = uniform(0.2, 3),
              friction = tanf(slope) * (trial % 2 ? 1.1F : 0.7F);
        jo_point below = rotated(0, -1, slope), above = rotated(0, size / 4, slope);
        add(world, turned(made(fixed(jo_box_def(400, 2)), friction, 0), slope), below.x, below.y);
        jo_body block = add(
            world,
            turned(made((trial % 4 < 2 ? jo_box_def : slab)(size, size / 2), friction, 0), slope),
            above.x, above.y);
        run(world, trial % 2 ? 600 : 120);
        jo_point settled = state_of(world, block).position;
        if (trial % 2) {
            run(world, 3600);
            NEAR_TO(settled.x, above.x, 1e-3);
            NEAR_TO(state_of(world, block).position.x, settled.x, 1e-5);
        } else {
            WITHIN_SHARE(speed_of(world, block), 20 * (sinf(slope) - friction * cosf(slope)), 0.01);
        }
        jo_world_destroy(world);
    }
}

TEST(bodies_spawned_at_one_point_ease_apart) {
    for (int trial = 0; trial < 10; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        for (int i = 0; i < 20; i++)
            add(world, made(any_shape(trial < 8 ? trial : i, 1), 0.6F, trial / 4 % 2 ? 0.9F : 0), 7,
                7);
        run(world, 420);
        AT_MOST(jo_world_stats(world).overlap_max, 0.02);
        for (jo_body id = 0; id < 20; id++) AT_MOST(speed_of(world, id), 3);
        jo_world_destroy(world);
    }
}

TEST(a_lattice_spawned_too_tight_eases_apart_with_no_burst) {
    enum { SIDE = 9 };
    for (int trial = 0; trial < 8; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        float radius = uniform(0.5, 3), pitch = radius * uniform(1.3, 1.7);
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; column < SIDE; column++)
                add(world, trial % 2 ? jo_circle_def(radius) : jo_box_def(2 * radius, 2 * radius),
                    column * (double)pitch, row * (double)pitch);
        run(world, 600);
        AT_MOST(jo_world_stats(world).overlap_max, 0.02 * radius);
        for (jo_body id = 0; id < SIDE * SIDE; id++) AT_MOST(speed_of(world, id), radius);
        jo_world_destroy(world);
    }
}

/* No overlap is driven past 0.4 of an inner radius, which is at least 0.35 sizes here. */
TEST(a_deep_stirred_heap_of_unlike_masses_is_not_squeezed_together) {
    enum { TRIALS = 4, LOOKS = 20 };
    double deepest = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float size = uniform(1, 3);
        add_room(world, 24 * size, 100 * size, 0.05F, 0);
        jo_body_def paddle = jo_box_def(8 * size, size);
        paddle.type = JO_KINEMATIC;
        paddle.angular_velocity = 1.2F;
        add(world, paddle, 12 * size, 4.5 * size);
        for (int row = 0; row < 50; row++)
            for (int column = 0; column < 17; column++) {
                jo_body_def def = made(any_shape(trial % 2 * 3, size), 0.05F, 0);
                def.density = uniform(1, 30);
                add(world, def, (0.7 + 1.4 * column) * size, (10 + 1.4 * row) * size);
            }
        run(world, 400);
        for (int look = 0; look < LOOKS; look++) {
            run(world, 10);
            deepest += jo_world_stats(world).overlap_max / size;
        }
        jo_world_destroy(world);
    }
    AT_MOST(deepest / (TRIALS * LOOKS), 0.4 * 0.35);
}

enum { HIT, REMOVED, MOVED, RESIZED, GRAVITY, PUSHED, CAUSES };

static void disturb(jo_world *world, int cause, jo_body support) {
    jo_body_def def, pusher = moving(jo_box_def(1, 1), 30, 0);
    jo_settings settings = jo_world_settings(world);
    OK(jo_world_get(world, support, &def));
    def.position.y -= cause == MOVED;
    def.size.y /= cause == RESIZED ? 2 : 1;
    settings.gravity.x = 3;
    pusher.type = cause == PUSHED ? JO_KINEMATIC : JO_DYNAMIC;
    if (cause == HIT || cause == PUSHED) add(world, pusher, -1.4, 0.7);
    if (cause == REMOVED) OK(jo_world_remove(world, support));
    if (cause == MOVED || cause == RESIZED) OK(jo_world_set(world, support, &def));
    if (cause == GRAVITY) OK(jo_world_configure(world, &settings));
}

TEST(a_sleeping_group_wakes_whole_for_every_cause) {
    for (int cause = 0; cause < CAUSES; cause++) {
        jo_world *world = new_world(10, (uint64_t)cause);
        allow_sleep(world);
        add(world, fixed(jo_box_def(4, 2)), 50, -1);
        jo_body bystander = add(world, jo_box_def(1, 1), 50, 0.5),
                support = add(world, fixed(jo_box_def(4, 2)), 0, -1);
        for (int i = 0; i < 5; i++) add(world, jo_box_def(1, 1), uniform(-0.05, 0.05), i + 0.5);
        run(world, 300);
        EQUAL(jo_world_stats(world).awake, 0);
        uint64_t asleep = jo_world_hash(world);
        run(world, 60);
        EQUAL(jo_world_hash(world), asleep);
        disturb(world, cause, support);
        run(world, 3);
        for (jo_body id = support + 1; id <= support + 5; id++) CHECK(state_of(world, id).awake);
        EQUAL(state_of(world, bystander).awake, cause == GRAVITY);
        jo_world_destroy(world);
    }
}

TEST(a_slow_roll_in_weak_gravity_is_not_put_to_sleep) {
    jo_world *world = new_world(0.01F, 1);
    allow_sleep(world);
    add(world, turned(fixed(jo_box_def(40, 1)), -0.3), 0, 0);
    jo_point at = rotated(0, 1, -0.3);
    jo_body ball = add(world, jo_circle_def(0.5F), at.x, at.y);
    run(world, 600);
    WITHIN_SHARE(speed_of(world, ball), 2.0 / 3 * 0.01 * sin(0.3) * 10, 0.02);
    jo_world_destroy(world);
}
