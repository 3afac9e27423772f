/* Bounces keep what they should, and nothing tunnels: at any angle, size and speed. */
#include "lab.h"

static jo_body_def ideal(jo_body_def def) { return made(def, 0, 1); }

TEST(free_fall_follows_the_parabola) {
    jo_world *world = new_world(10, 1);
    jo_body ball = add(world, moving(jo_circle_def(0.5F), 3, 4), 0, 0);
    run(world, 120);
    NEAR_TO(state_of(world, ball).position.x, 6, 1e-4);
    NEAR_TO(state_of(world, ball).position.y, 8 - 20, 1e-3);
    jo_world_destroy(world);
}

TEST(elastic_impacts_keep_momentum_and_energy_for_every_shape) {
    for (int trial = 0; trial < 160; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        float size = powf(10, uniform(-1.5, 1.5)), speed = size * powf(10, uniform(0, 1.3)),
              angle = uniform(-PI, PI), far = trial % 3 ? 0 : 9e4F;
        jo_point start = rotated(-2 * size, uniform(-0.3, 0.3) * size, angle),
                 way = rotated(speed, 0, angle);
        jo_body_def first = moving(ideal(any_shape(trial, size)), way.x, way.y),
                    second = ideal(any_shape(trial / 4, size));
        first.angular_velocity = uniform(-5, 5);
        second.density = powf(10, uniform(-1, 1));
        add(world, first, far + start.x, start.y);
        jo_body target = add(world, second, far, 0);
        jo_stats before = jo_world_stats(world);
        run(world, 180);
        jo_stats after = jo_world_stats(world);
        AT_LEAST(speed_of(world, target), 1e-3 * speed);
        WITHIN_SHARE(after.kinetic_energy, before.kinetic_energy, 1e-3);
        AT_MOST(hypot(after.momentum_x - before.momentum_x, after.momentum_y - before.momentum_y),
                1e-4 * hypot(before.momentum_x, before.momentum_y));
        jo_world_destroy(world);
    }
}

TEST(a_bounce_rises_to_the_square_of_the_restitution) {
    for (int trial = 0; trial < 30; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float restitution = uniform(0.4, 1), drop = uniform(1, 8), half = uniform(0.05, 1);
        add_floor(world, 0);
        jo_body_def def = trial % 3 == 0 ? jo_circle_def(half)
                                         : (trial % 3 == 1 ? jo_box_def : slab)(3 * half, 2 * half);
        jo_body body = add(world, made(def, 0, restitution), uniform(-50, 50), drop + half);
        while (state_of(world, body).velocity.y <= 0) run(world, 1);
        jo_body_state rising = state_of(world, body);
        WITHIN_SHARE(rising.position.y - half + rising.velocity.y * rising.velocity.y / 20,
                     drop * restitution * restitution, 0.005);
        NEAR_TO(rising.angular_velocity, 0, 0.01);
        jo_world_destroy(world);
    }
}

TEST(an_elastic_ball_neither_dies_nor_climbs_even_on_a_resting_body) {
    for (int trial = 0; trial < 6; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        add_floor(world, 0);
        if (trial % 2) add(world, ideal(jo_box_def(2, 1)), 0, 0.5);
        run(world, 60);
        double resting = energy_of(world);
        add(world, ideal(jo_circle_def(uniform(0.3, 0.8))), 0, uniform(4, 8));
        double before = energy_of(world) - resting;
        run(world, trial % 2 ? 120 : 3600);
        WITHIN_SHARE(energy_of(world) - resting, before, 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_row_of_touching_bodies_passes_a_blow_to_the_last) {
    for (int trial = 0; trial < 24; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        float size = powf(10, uniform(-1, 1)), speed = size * uniform(1, 30),
              angle = uniform(-PI, PI);
        jo_body_def def =
            turned(ideal(trial % 3 == 0 ? jo_circle_def(size / 2)
                                        : (trial % 3 == 1 ? jo_box_def : slab)(size, size)),
                   angle);
        jo_body last = 4 + (jo_body)trial % 4;
        for (jo_body i = 0; i <= last; i++) {
            jo_point at = rotated(i ? (double)i * size : -0.3 * size, 0, angle),
                     way = rotated(i ? 0 : speed, 0, angle);
            add(world, moving(def, way.x, way.y), at.x, at.y);
        }
        run(world, 40);
        WITHIN_SHARE(speed_of(world, last), speed, 0.005);
        for (jo_body i = 0; i < last; i++) AT_MOST(speed_of(world, i), 0.005 * speed);
        jo_world_destroy(world);
    }
}

TEST(a_tumbling_gas_keeps_its_energy) {
    jo_world *world = new_world(0, 3);
    add_room(world, 12, 12, 0, 1);
    for (int i = 0; i < 64; i++) {
        int row = i / 8;
        jo_body_def def = ideal(any_shape(i, 0.8F));
        add(world, moving(def, uniform(-4, 4), 2), 1 + 1.4 * (i % 8), 1 + 1.4 * row);
    }
    double before = energy_of(world);
    run(world, 900);
    WITHIN_SHARE(energy_of(world), before, 0.005);
    jo_world_destroy(world);
}

TEST(a_dense_inelastic_cluster_takes_bounded_work_and_gains_no_energy) {
    jo_world *world = new_world(0, 1);
    for (int i = 0; i < 900; i++) {
        int row = i / 30;
        add(world, moving(made(jo_circle_def(0.5F), 0, 0.8F), i % 30 ? 0 : 40, 0),
            i % 30 + 0.5 * (row % 2), 0.86603 * row);
    }
    double before = energy_of(world);
    for (int step = 0; step < 30; step++) {
        run(world, 1);
        AT_MOST(jo_world_stats(world).bounces, 4 * 24 * 900);
        AT_MOST(energy_of(world), before);
    }
    jo_world_destroy(world);
}

TEST(nothing_passes_through_a_thin_wall_of_any_type) {
    for (int trial = 0; trial < 288; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        float angle = uniform(-PI, PI), speed = uniform(20, 400), size = powf(10, uniform(-1.5, 0));
        jo_body_def wall = turned(jo_box_def(0.02F, 60), angle),
                    def = made(any_shape(trial / 3, size), uniform(0, 1), (float)(trial / 12 % 2));
        jo_point start = rotated(-uniform(3, 9), 0, angle),
                 way = rotated(speed, speed * uniform(-0.4, 0.4), angle),
                 toward = rotated(-5, 0, angle);
        wall.type = (jo_body_type)(trial % 3);
        wall.density = 1000;
        def.angular_velocity = uniform(-30, 30);
        add(world, moving(wall, toward.x, toward.y), 0, 0);
        if (trial >= 144) {
            /* The bullet lies still until a heavy ball strikes it. */
            jo_body_def hammer = made(jo_circle_def(size), 0, 0.9F);
            add(world, def, start.x, start.y);
            add(world, moving(hammer, way.x / 2, way.y / 2), start.x - 2 * size * way.x / speed,
                start.y - 2 * size * way.y / speed);
        } else {
            add(world, moving(def, way.x, way.y), start.x, start.y);
        }
        for (int step = 0; step < 40; step++) {
            run(world, 1);
            jo_body_state at = state_of(world, 0), bullet = state_of(world, 1);
            jo_point local = rotated(bullet.position.x - at.position.x,
                                     bullet.position.y - at.position.y, -at.angle);
            if (fabs(local.y) > 26) break;
            if (local.x > 0) FAIL("trial %d went through in step %d", trial, step);
        }
        jo_world_destroy(world);
    }
}

TEST(a_near_miss_changes_nothing) {
    for (int trial = 0; trial < 60; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        float angle = uniform(-PI, PI), speed = uniform(5, 400), size = uniform(0.2, 2);
        jo_body_def def =
            turned(made(trial % 3 == 0 ? jo_circle_def(size / 2)
                                       : (trial % 3 == 1 ? jo_box_def : slab)(size, size),
                        0.6F, (float)(trial % 2)),
                   angle);
        jo_point start = rotated(-uniform(3, 6), 1.01 * size, angle),
                 way = rotated(speed, 0, angle);
        jo_body still = add(world, def, 0, 0),
                passing = add(world, moving(def, way.x, way.y), start.x, start.y);
        for (int step = 0; step < 120; step++) {
            run(world, 1);
            EQUAL(jo_world_stats(world).begun, 0);
        }
        NEAR_TO(speed_of(world, still), 0, 0);
        NEAR_TO(state_of(world, passing).velocity.x, (float)way.x, 0);
        jo_world_destroy(world);
    }
}

TEST(a_hand_cannot_pull_a_body_through_a_wall) {
    for (int kind = 0; kind < 8; kind++) {
        jo_world *world = new_world(10, (uint64_t)kind);
        add(world, fixed(jo_box_def(0.05F, 100)), 0, 0);
        jo_body body = add(world, any_shape(kind, kind < 4 ? 1 : 0.2F), -4, 0);
        OK(jo_world_grab(world,
                         (jo_grab){body, {0, 0}, {30, 0}, 400 * state_of(world, body).mass}));
        run(world, 240);
        NEAR_TO(state_of(world, body).position.x, -0.4, 0.39);
        jo_world_destroy(world);
    }
}

TEST(a_dead_collision_leaves_no_rebound_at_any_moment_of_a_step) {
    for (int trial = 0; trial < 32; trial++) {
        jo_world *world = new_world(0, 1);
        jo_body first = add(world, moving(jo_circle_def(0.5F), 2, 0), 0, 0);
        add(world, jo_circle_def(0.5F), 1.2 + trial / 960.0, 0);
        run(world, 20);
        NEAR_TO(state_of(world, first).velocity.x, 1, 1e-3);
        jo_world_destroy(world);
    }
}

TEST(a_hot_dense_gas_keeps_its_energy_with_or_without_gravity) {
    enum { SIDE = 16 };
    for (int trial = 0; trial < 4; trial++) {
        jo_world *world = new_world(trial % 2 ? 10 : 0, (uint64_t)trial);
        add_room(world, SIDE * 0.6F, SIDE * 0.6F, 0, 1);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int row = i / SIDE;
            jo_point v = rotated(20, 0, uniform(0, 2 * PI));
            add(world, moving(made(jo_circle_def(0.25F), 0, 1), v.x, v.y), 0.3 + 0.6 * (i % SIDE),
                0.3 + 0.6 * row);
        }
        double start = energy_of(world);
        run(world, 120);
        WITHIN_SHARE(energy_of(world), start, 0.01);
        jo_world_destroy(world);
    }
}
