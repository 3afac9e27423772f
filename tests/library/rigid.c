/* Structures stand, joints hold, and a machine is struck as a whole. The figures are those of
 * statics and the law of impact. */
#include "lab.h"

/* It sleeps, and no body has moved by more than `allowed`. */
static void expect_to_stand(jo_world *world, double allowed) {
    jo_body count = jo_world_counters(world).next_body;
    jo_point *built = calloc(count, sizeof *built);
    for (jo_body id = 0; id < count; id++) built[id] = state_of(world, id).position;
    allow_sleep(world);
    run(world, 900);
    for (jo_body id = 0; id < count; id++) {
        jo_point at = state_of(world, id).position;
        AT_MOST(hypot(at.x - built[id].x, at.y - built[id].y), allowed);
    }
    EQUAL(jo_world_stats(world).awake, 0);
    free(built);
    jo_world_destroy(world);
}

TEST(a_dry_brick_wall_stands_at_any_size) {
    for (int trial = 0; trial < 6; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float length = powf(10, uniform(-0.8, 0.3)), height = length / 3,
              gap = 0.01F * length * (float)(trial % 3);
        add_floor(world, 0.6F);
        for (int row = 0; row < 22; row++) {
            for (int i = 0; i < 7 + row % 2; i++) {
                double from = fmax(i - 0.5 * (row % 2), 0), to = fmin(i + 1 - 0.5 * (row % 2), 7);
                add(world, jo_box_def((float)(to - from) * length - gap, height),
                    (from + to) / 2 * length, (row + 0.5) * height);
            }
        }
        expect_to_stand(world, 0.01 * 22 * height);
    }
}

TEST(a_column_of_forty_stands_at_any_size) {
    for (int trial = 0; trial < 6; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float size = powf(10, uniform(-1.3, 0.5));
        add_floor(world, 0.6F);
        for (int i = 0; i < 40; i++)
            add(world, (trial % 2 ? slab : jo_box_def)(size, size), 0.01 * size * (i % 2),
                (i + 0.5) * size);
        expect_to_stand(world, 0.1 * size);
    }
}

/* Returns a crate of `ratio` times the mass of each of three boards, `drop` sizes above them. */
static jo_body add_crate_on_boards(jo_world *world, double x, float size, float ratio,
                                   double drop) {
    for (int i = 0; i < 3; i++) add(world, jo_box_def(size, size / 4), x, (i + 0.5) * size / 4);
    return add(world, dense(jo_box_def(size, size), ratio / 4), x, (1.25 + drop) * size);
}

static void expect_boards_to_bear(jo_world *world, jo_body crate, float size, double give) {
    WITHIN_SHARE(state_of(world, crate).position.y - size / 2, 0.75 * size, give);
    AT_MOST(speed_of(world, crate), 1e-3);
}

TEST(contacts_bear_a_thousand_times_their_weight_and_hold_a_million) {
    for (int trial = 0; trial < 8; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float size = powf(10, uniform(-1, 0.5));
        add_floor(world, 0.6F);
        jo_body crate = add_crate_on_boards(world, 0, size, trial < 6 ? 1e3F : 1e6F, trial % 2);
        run(world, 300);
        expect_boards_to_bear(world, crate, size, 0.01);
        jo_world_destroy(world);
    }
}

TEST(small_piles_bear_their_loads_however_many_bodies_are_awake) {
    enum { PILES = 12 };
    for (int trial = 0; trial < 3; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float size = powf(10, uniform(-0.9, 0.3));
        jo_body crates[PILES];
        add(world, fixed(jo_box_def(1200 * size, size)), 500 * size, -0.5 * size);
        for (int i = 0; i < PILES; i++)
            crates[i] = add_crate_on_boards(world, -3.0 * size * (i + 1), size,
                                            powf(1000, (float)i / (PILES - 1)), 0.25);
        for (int i = 0; i < 250 << trial; i++)
            add(world, jo_circle_def(0.4F * size), i * (double)size, 0.4 * size);
        run(world, 300);
        for (int i = 0; i < PILES; i++) expect_boards_to_bear(world, crates[i], size, 0.03);
        jo_world_destroy(world);
    }
}

TEST(a_pile_on_a_lift_bears_its_load_however_many_bodies_are_awake) {
    for (int trial = 0; trial < 6; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float size = powf(10, uniform(-0.9, 0.3));
        jo_body_def def = moving(jo_box_def(2 * size, size), 0, uniform(-0.3, 0.3) * size);
        def.type = JO_KINEMATIC;
        jo_body lift = add(world, def, 0, -0.5 * size);
        jo_body crate = add_crate_on_boards(world, 0, size, trial % 2 ? 1000 : 100, 0.25);
        add(world, fixed(jo_box_def(1200 * size, size)), 605 * size, -0.5 * size);
        for (int i = 0; i < 550 * (trial / 2); i++)
            add(world, jo_circle_def(0.4F * size), (i + 6.0) * size, 0.4 * size);
        run(world, 300);
        double deck = state_of(world, lift).position.y + size / 2;
        WITHIN_SHARE(state_of(world, crate).position.y - size / 2 - deck, 0.75 * size, 0.03);
        jo_world_destroy(world);
    }
}

/* The ratios run across the strain at which the direct solver takes over. */
TEST(a_pile_sleeps_whatever_its_load) {
    for (int i = 0; i < 60; i++) {
        jo_world *world = new_world(10, 1);
        add_floor(world, 0.6F);
        add_crate_on_boards(world, 0, 0.4F, 3 + 0.04F * (float)i, 0.25);
        allow_sleep(world);
        run(world, 300);
        EQUAL(jo_world_stats(world).awake, 0);
        jo_world_destroy(world);
    }
}

TEST(a_dead_landing_stays_down_and_a_lifted_load_throws_nothing_up) {
    for (int trial = 0; trial < 4; trial++) {
        jo_world *world = new_world(10, 1);
        add_floor(world, 0.6F);
        jo_body lower = add(world, jo_box_def(1, 1), 0, 0.5);
        jo_body load = add(world, dense(jo_box_def(1, 1), powf(10, (float)trial)), 0, 2.5);
        for (int step = 0; step < 150; step++) {
            if (step == 120) OK(jo_world_remove(world, load));
            run(world, 1);
            AT_MOST(state_of(world, step < 120 ? load : lower).velocity.y,
                    0.02 * 4.5); /* of the landing */
        }
        jo_world_destroy(world);
    }
}

TEST(a_light_chain_swings_a_heavy_ball_without_stretching) {
    jo_world *world = new_world(10, 1);
    jo_body last = JO_NONE;
    for (int i = 0; i <= 20; i++) {
        jo_body_def def =
            i < 20 ? jo_box_def(0.05F, 0.25F) : moving(dense(jo_box_def(0.25F, 0.25F), 200), 3, 0);
        jo_body next = add(world, def, 0, -0.25 * (i + 0.5));
        add_joint(world, pin(world, JO_HINGE, last, next, 0, -0.25 * i));
        last = next;
    }
    double start = energy_of(world), swing = jo_world_stats(world).kinetic_energy;
    for (int step = 0; step < 600; step++) {
        run(world, 1);
        jo_point ball = state_of(world, last).position;
        WITHIN_SHARE(hypot(ball.x, ball.y), 5.125, 0.003);
    }
    NEAR_TO(energy_of(world), start, 0.05 * swing);
    jo_world_destroy(world);
}

TEST(a_welded_cantilever_stays_level) {
    jo_world *world = new_world(10, 1);
    for (jo_body i = 0; i < 20; i++) {
        add(world, dense(jo_box_def(0.5F, 0.1F), i < 19 ? 1 : 1000), 0.5 * (i + 0.5), 0);
        add_joint(world, pin(world, JO_WELD, i ? i - 1 : JO_NONE, i, 0.5 * i, 0));
    }
    expect_to_stand(world, 0.01);
}

TEST(a_braked_car_stays_on_a_hill) {
    jo_world *world = new_world(10, 1);
    jo_settings settings = jo_world_settings(world);
    settings.gravity = (jo_vec2){4.2F, -9.1F};
    OK(jo_world_configure(world, &settings));
    add_floor(world, 0.9F);
    jo_body chassis = add(world, dense(jo_box_def(3.6F, 0.5F), 700), 0, 0.7);
    for (int side = -1; side <= 1; side += 2) {
        jo_body wheel =
            add(world, made(dense(jo_circle_def(0.35F), 40), 0.9F, 0), 1.3 * side, 0.35);
        jo_joint_def axle = pin(world, JO_HINGE, chassis, wheel, 1.3 * side, 0.35);
        axle.motor_torque = 1e5F;
        add_joint(world, axle);
    }
    expect_to_stand(world, 0.005);
}

/* A bar of mass m on a hinge at its end has the mass m l² / 3 d² at a distance d along it. */
TEST(a_hinged_bar_is_struck_with_the_mass_it_has_at_that_point) {
    for (int trial = 0; trial < 12; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        float distance = uniform(0.4, 1.9), restitution = uniform(0.3, 1);
        jo_body bar = add(world, made(dense(jo_box_def(2, 0.02F), 25), 0, restitution), 1, 0);
        jo_body ball =
            add(world, moving(made(dense(jo_circle_def(0.05F), 100), 0, 0), 0, -2), distance, 0.1);
        jo_joint_def hinge = pin(world, trial % 3 == 2 ? JO_WELD : JO_HINGE, JO_NONE, bar, 0, 0);
        hinge.limited = trial % 3 == 1;
        hinge.upper_angle = 1;
        add_joint(world, hinge);
        run(world, 2);
        double give = trial % 3 ? 0 : state_of(world, ball).mass * 3 * distance * distance / 4;
        NEAR_TO(state_of(world, ball).velocity.y, -2 + 2 * (1 + restitution) / (1 + give), 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_welded_plank_lands_flat_and_bounces_as_one_body) {
    jo_world *world = new_world(10, 1);
    add_floor(world, 0.6F);
    for (jo_body i = 1; i <= 3; i++) {
        add(world, made(jo_box_def(1, 0.5F), 0.6F, 0.5F), i, 2.25);
        if (i > 1) add_joint(world, pin(world, JO_WELD, i - 1, i, i - 0.5, 2.25));
    }
    run(world, 45);
    jo_body_state middle = state_of(world, 2);
    NEAR_TO(middle.position.y - 0.25 + middle.velocity.y * middle.velocity.y / 20, 0.5, 0.01);
    NEAR_TO(middle.angular_velocity, 0, 0.01);
    jo_world_destroy(world);
}

TEST(carts_on_a_level_track_bounce_however_slowly_they_meet) {
    for (int trial = 0; trial < 4; trial++) {
        jo_world *world = new_world(10, 1);
        double speed = 0.5 / pow(4, trial);
        add_floor(world, 0);
        jo_body light = add(world, moving(made(jo_box_def(0.4F, 0.2F), 0, 1), speed, 0), 0, 0.1);
        add(world, made(dense(jo_box_def(0.4F, 0.2F), 3), 0, 1), 0.4 + speed, 0.1);
        run(world, 120);
        WITHIN_SHARE(state_of(world, light).velocity.x, -speed / 2, 0.02);
        jo_world_destroy(world);
    }
}

TEST(a_hinge_counts_its_turns_and_stops_at_a_limit_past_them) {
    static const float limits[] = {3.14F, -3.15F, 7, -40};
    for (int trial = 0; trial < 4; trial++) {
        jo_world *world = new_world(0, 1);
        jo_joint_def def =
            pin(world, JO_HINGE, JO_NONE, add(world, jo_box_def(1.2F, 0.1F), 0.6, 0), 0, 0);
        def.limited = true;
        def.lower_angle = -(def.upper_angle = fabsf(limits[trial]));
        def.motor_speed = limits[trial];
        def.motor_torque = 20;
        jo_joint hinge = add_joint(world, def);
        run(world, 180);
        jo_joint_state state;
        OK(jo_world_joint(world, hinge, &state));
        NEAR_TO(state.angle, limits[trial], 0.005);
        NEAR_TO(remainder(state_of(world, 0).angle - limits[trial], 2 * PI), 0, 0.005);
        jo_world_destroy(world);
    }
}

TEST(a_boulder_or_a_hand_presses_no_pebble_through_a_thin_wall) {
    for (int trial = 0; trial < 120; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        float speed = powf(10, uniform(1, 2.5)), size = uniform(0.05, 0.3);
        jo_point way = rotated(0, -speed, uniform(-0.6, 0.6));
        add(world, fixed(jo_box_def(4000, 0.02F)), 0, -0.01);
        jo_body pebble =
            add(world, made(any_shape(trial, size), 0.6F, trial % 8 < 4 ? 0 : 0.5F), 0, size);
        jo_body boulder = add(world, moving(dense(jo_circle_def(0.9F), 6), way.x, way.y),
                              0.8 * way.x / way.y, 1.7);
        if (trial % 3 == 0) OK(jo_world_grab(world, (jo_grab){boulder, {0, 0}, {0, -9}, 6000}));
        run(world, 30);
        AT_LEAST(state_of(world, pebble).position.y, -0.01);
        AT_LEAST(state_of(world, boulder).position.y, 0.8);
        jo_world_destroy(world);
    }
}

TEST(a_few_small_grains_do_not_multiply_the_substeps_of_all) {
    jo_world *world = new_world(10, 1);
    add(world, jo_circle_def(0.004F), -5, 0);
    run(world, 1);
    AT_LEAST(jo_world_profile(world).substeps, 12);
    for (int i = 0; i < 8; i++) add(world, jo_circle_def(0.5F), 2 * i, 0);
    run(world, 1);
    EQUAL(jo_world_profile(world).substeps, 4);
    jo_world_destroy(world);
}

/* Chains of like links are iterated when there are so many. The one with a heavy end is not. */
TEST(a_throng_of_chains_holds_together_and_so_does_a_loaded_one_among_them) {
    jo_world *world = new_world(10, 1);
    for (jo_body i = 0; i < 500; i++) {
        double x = 2 * floor(i / 5.0), y = -0.5 * (i % 5);
        add(world,
            moving(dense(turned(jo_capsule_def(0.4F, 0.05F), PI / 2), i == 4 ? 1000 : 1), 1, 0), x,
            y - 0.25);
        add_joint(world, pin(world, JO_HINGE, i % 5 ? i - 1 : JO_NONE, i, x, y));
    }
    run(world, 200);
    jo_joint_state j;
    for (size_t cursor = 0; jo_world_joints(world, &cursor, &j, 1);)
        AT_MOST(hypot(j.anchor_b.x - j.anchor_a.x, j.anchor_b.y - j.anchor_a.y), 0.002);
    jo_world_destroy(world);
}
