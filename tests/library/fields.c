/* Pools, attraction and thrusters. */
#include "lab.h"

static jo_world *pool_world(uint64_t seed, float drag) {
    jo_world *world = new_world(10, seed);
    jo_settings settings = jo_world_settings(world);
    settings.pools[settings.pool_count++] = (jo_pool){{0, -50}, {100, 100}, 4, drag};
    OK(jo_world_configure(world, &settings));
    return world;
}

static jo_body_def any_body(uint64_t kind, float size) {
    return kind % 8 < 4 ? any_shape((int)kind % 4, size) : any_figure((int)kind % 4, size);
}

TEST(under_water_every_shape_is_lifted_by_the_weight_that_it_displaces) {
    TRIALS (16) {
        jo_world *world = pool_world(trial, 0);
        jo_body_def def = turned(any_body(trial, spread(0.2, 3)), uniform(-PI, PI));
        def.density = spread(1, 20);
        jo_body_state start = state_of(world, add(world, def, 0, -40));
        run(world, 60);
        NEAR_TO(state_of(world, 0).velocity.y, 10 * (4 * start.area / start.mass - 1), 0.02);
        jo_world_destroy(world);
    }
}

TEST(every_shape_floats_with_its_own_weight_of_liquid_under_the_surface) {
    TRIALS (16) {
        jo_world *world = pool_world(trial, 3);
        jo_body_def def = turned(any_body(trial, 1), uniform(-PI, PI));
        def.density = trial < 8 ? uniform(1, 3) : spread(0.001, 1);
        jo_body_state body = state_of(world, add(world, def, 0, 0));
        run(world, 1500);
        AT_MOST(speed_of(world, 0), 0.01);
        if (trial % 8 == 7 || trial % 8 == 6) { /* their parts overlap, which points can't show */
            jo_world_destroy(world);
            continue;
        }
        jo_point at = state_of(world, 0).position;
        double wet = 0;
        for (int i = 0; i < 300 * 150; i++) {
            int row = i / 300;
            jo_body_list found;
            OK(jo_world_query_point(
                world, (jo_point){at.x + (i % 300 - 149.5) / 150, -(row + 0.5) / 150}, &found));
            wet += (double)found.count / (150 * 150);
        }
        NEAR_TO(wet, body.mass / 4, 0.01 * body.area + 0.002);
        jo_world_destroy(world);
    }
}

TEST(a_square_floats_on_its_corner_at_half_the_density_and_flat_at_a_tenth) {
    TRIALS (2) {
        jo_world *world = pool_world(trial, 2);
        add(world, turned(dense(jo_box_def(1, 1), trial ? 2 : 0.4F), 0.1), 0, trial ? 0 : 0.4);
        run(world, 3000);
        NEAR_TO(fabs(remainder(state_of(world, 0).angle, PI / 2)), trial ? PI / 4 : 0, 0.02);
        jo_world_destroy(world);
    }
}

TEST(a_stone_sinks_at_the_speed_where_drag_takes_its_weight) {
    jo_world *world = pool_world(1, 5);
    add(world, dense(jo_circle_def(0.3F), 10), 0, -1);
    run(world, 400);
    WITHIN_SHARE(speed_of(world, 0), 10 * (10 - 4) / (5.0 * 4), 0.001);
    jo_world_destroy(world);
}

TEST(an_orbit_of_any_shape_closes_in_keplers_period_and_keeps_momentum) {
    TRIALS (8) {
        jo_world *world = new_world(0, trial);
        double axis = spread(8, 30), eccentricity = uniform(0, 0.6), share = uniform(0.01, 0.4),
               far = axis * (1 + eccentricity);
        double mu = 4 * PI * PI * axis * axis * axis / 25,
               speed = sqrt(mu / axis * (1 - eccentricity) / (1 + eccentricity));
        jo_settings settings = jo_world_settings(world);
        settings.gravitational_constant = mu;
        OK(jo_world_configure(world, &settings));
        jo_body_def sun = weighing(jo_circle_def(1), (float)(1 - share)),
                    planet = weighing(any_body(trial, 0.5F), (float)share);
        sun.attracts = true, planet.attracts = trial % 2;
        jo_point start = state_of(world, add(world, planet, far, 0)).position;
        OK(jo_world_set_velocity(world, 0, (jo_vec2){0, (float)((1 - share) * speed)}, 0));
        add(world, moving(sun, 0, -share * speed), start.x - far, start.y);
        run(world, 5 * 300);
        NEAR_TO(
            hypot(state_of(world, 0).position.x - start.x, state_of(world, 0).position.y - start.y),
            0, 0.015 * axis);
        NEAR_TO(jo_world_stats(world).momentum_y, 0, 1e-4 * speed);
        jo_world_destroy(world);
    }
}

TEST(only_so_many_bodies_may_attract) {
    jo_world *world = new_world(0, 1);
    jo_body_def def = jo_circle_def(0.1F);
    def.attracts = true;
    for (int i = 0; i < JO_MAX_ATTRACTORS; i++) add(world, def, i, 0);
    EQUAL(jo_world_add(world, &def, NULL), JO_ERROR_LIMIT);
    OK(jo_world_remove(world, 0));
    OK(jo_world_add(world, &def, NULL));
    jo_world_destroy(world);
}

/* Half a turn under a thrust F leaves a speed of 2 F / m ω. */
TEST(a_thruster_turns_with_a_body_of_any_shape) {
    TRIALS (8) {
        jo_world *world = new_world(0, trial);
        jo_body_def def;
        OK(jo_world_get(world, add(world, weighing(any_body(trial, 1), 2), 0, 0), &def));
        jo_thruster thrusters[] = {{{0, 0}, {6, 0}}, {{0, 1}, {9, 0}, .off = true}};
        def.thrusters = thrusters, def.thruster_count = 2, def.angular_velocity = (float)PI / 2,
        def.fixed_rotation = false;
        OK(jo_world_set(world, 0, &def));
        run(world, 120);
        WITHIN_SHARE(speed_of(world, 0), 12 / PI, 0.001);
        jo_world_destroy(world);
    }
}

TEST(gravity_is_scaled_for_each_body) {
    jo_world *world = new_world(10, 1);
    TRIALS (5) {
        jo_body_def def = jo_circle_def(0.5F);
        def.gravity_scale = (float)trial - 2;
        add(world, def, 2.0 * (double)trial, 0);
    }
    run(world, 60);
    TRIALS (5) NEAR_TO(state_of(world, (jo_body)trial).position.y, -5 * ((double)trial - 2), 1e-3);
    NEAR_TO(energy_of(world), 0, 0.01);
    jo_world_destroy(world);
}

/* By `kind`, its weight is of scaled gravity, of a steady force, or of a planet's attraction. */
static jo_world *ball_over_ground(uint64_t kind, float restitution) {
    jo_world *world = new_world(kind % 3 ? 0 : 10, kind);
    jo_settings settings = jo_world_settings(world);
    settings.gravitational_constant = 1;
    OK(jo_world_configure(world, &settings));
    float fall = spread(2, 80);
    jo_body_def ball = made(weighing(jo_circle_def(0.3F), 1), 0, restitution),
                ground = fixed(weighing(jo_circle_def(20), 400 * fall));
    if (kind % 3 == 0) ball.gravity_scale = fall / 10;
    if (kind % 3 == 1) ball.force.y = -fall;
    ground.attracts = kind % 3 == 2;
    add(world, ball, 0, 2.3);
    add(world, ground, 0, -20);
    return world;
}

TEST(under_any_weight_an_elastic_ball_keeps_its_height_and_another_comes_to_rest) {
    TRIALS (12) {
        jo_world *world = ball_over_ground(trial, 1);
        run(world, 1800);
        double highest = 0;
        for (int step = 0; step < 200; step++)
            run(world, 1), highest = fmax(highest, state_of(world, 0).position.y);
        NEAR_TO(highest, 2.3, 0.02);
        jo_world_destroy(world);

        world = ball_over_ground(trial, uniform(0.3, 0.85));
        run(world, 1500);
        for (int step = 0; step < 10; step++) run(world, 1), AT_MOST(speed_of(world, 0), 1e-3);
        jo_world_destroy(world);
    }
}

TEST(a_new_attractor_wakes_what_sleeps) {
    jo_world *world = new_world(10, 1);
    allow_sleep(world);
    add_floor(world, 0.5F);
    add(world, jo_box_def(1, 1), 0, 0.5);
    run(world, 100);
    CHECK(!state_of(world, 1).awake);
    jo_body_def magnet = fixed(weighing(jo_circle_def(1), 1e13F));
    magnet.attracts = true;
    add(world, magnet, 0, 5);
    run(world, 15);
    AT_MOST(1, state_of(world, 1).position.y);
    jo_world_destroy(world);
}
