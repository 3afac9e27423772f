/* Joints at their extremes, at random sizes: breaking, stops, servos, stiff springs, fast spin,
 * winches and periodic edges. */
#include "lab.h"

static jo_joint_def link_to(jo_world *world, jo_joint_type type, jo_body a, jo_body b,
                            jo_point from) {
    return jo_world_joint_def(world, type, a, b, from, state_of(world, b).position);
}

TEST(a_joint_that_breaks_passes_no_more_than_its_rating) {
    TRIALS (12) {
        jo_world *world = new_world(0, trial);
        float size = spread(0.3, 3), mass = spread(30, 1000), speed = size * spread(2, 20),
              bounce = trial % 2 ? uniform(0, 1) : 0;
        jo_body gate = add(world, weighing(jo_box_def(0.2F * size, 2 * size), 1), 0, 0),
                ball =
                    add(world,
                        moving(made(weighing(jo_circle_def(size / 2), mass), 0, bounce), speed, 0),
                        -1.03 * size, 0);
        jo_joint_def def = pin(world, trial % 3 ? JO_WELD : JO_HINGE, JO_NONE, gate, 0, 0);
        def.break_force = 5 * speed, def.user = &def;
        add_joint(world, def);
        size_t broken = 0;
        for (int step = 0; step < 40; step++) {
            run(world, 1);
            jo_joint_list list = jo_world_joints_broken(world);
            broken += list.count;
            if (list.count)
                CHECK(list.items->def.user == &def &&
                      hypotf(list.items->force.x, list.items->force.y) >= def.break_force);
        }
        EQUAL(broken, 1);
        WITHIN_SHARE(mass * state_of(world, ball).velocity.x + state_of(world, gate).velocity.x,
                     mass * speed, 0.01);
        jo_world_destroy(world);
    }
}

TEST(no_motor_drives_through_a_stop) {
    TRIALS (12) {
        jo_world *world = new_world(10, trial);
        jo_joint_def def = pin(world, trial % 2 ? JO_SLIDER : JO_HINGE, JO_NONE,
                               add(world, jo_box_def(spread(0.2, 2), 0.3F), 0, 0), 0, 0);
        def.limited = true, def.upper_angle = def.upper_distance = uniform(0.3, 3);
        def.motor_speed = spread(1, 30), def.motor_torque = def.motor_force = spread(1e3, 1e12);
        add_joint(world, def);
        run(world, 300);
        WITHIN_SHARE(trial % 2 ? joint_of(world, 0).distance : joint_of(world, 0).angle,
                     def.upper_angle, 0.01);
        jo_world_destroy(world);
    }
}

/* Full torque and then full braking would take 2 √(angle I / torque). */
TEST(a_weak_servo_arrives_without_overshoot_whatever_it_carries) {
    TRIALS (8) {
        jo_world *world = new_world(0, trial);
        float mass = spread(10, 100), carried = trial % 2 ? spread(10, 100) : 0;
        jo_joint_def def =
            pin(world, JO_HINGE, JO_NONE, add(world, weighing(jo_circle_def(1), mass), 0, 0), 0, 0);
        def.servo = true, def.target_angle = uniform(0.5, 5), def.motor_torque = spread(50, 500);
        add_joint(world, def);
        if (carried > 0)
            add_joint(world, pin(world, JO_WELD, 0,
                                 add(world, weighing(jo_circle_def(0.1F), carried), 2, 0), 1, 0));
        double least = 2 * sqrtf(def.target_angle * (mass / 2 + 4 * carried) / def.motor_torque);
        for (int step = 0; step < 60 * (2 * least + 0.5); step++) {
            run(world, 1);
            AT_MOST(joint_of(world, 0).angle, 1.02 * def.target_angle);
        }
        WITHIN_SHARE(joint_of(world, 0).angle, def.target_angle, 0.02);
        jo_world_destroy(world);
    }
}

TEST(hookes_law_holds_however_light_the_knot_between_two_springs) {
    TRIALS (8) {
        jo_world *world = new_world(10, trial);
        float stiffness = spread(1e4, 1e6), mass = spread(10, 100);
        jo_body_def load = weighing(jo_box_def(0.5F, 0.5F), mass);
        load.linear_drag = sqrtf(stiffness * mass);
        add(world, jo_circle_def(spread(0.01, 0.1)), 0, -1);
        add(world, load, 0, -2);
        for (jo_body i = 0; i < 2; i++) {
            jo_joint_def def = link_to(world, JO_SPRING, i - 1, i, (jo_point){0, -1.0 * i});
            def.stiffness = stiffness;
            add_joint(world, def);
        }
        run(world, 300);
        WITHIN_SHARE(-2 - state_of(world, 1).position.y, 20 * mass / stiffness, 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_stiff_spring_with_no_damping_keeps_its_amplitude) {
    TRIALS (8) {
        jo_world *world = new_world(0, trial);
        jo_joint_def def =
            link_to(world, JO_SPRING, JO_NONE,
                    add(world, weighing(jo_box_def(0.5F, 0.5F), 1), 1.1, 0), (jo_point){0, 0});
        def.length = 1, def.stiffness = spread(6e4, 3e6);
        add_joint(world, def);
        run(world, 300);
        double widest = 0;
        for (int step = 0; step < 300; step++)
            run(world, 1), widest = fmax(widest, fabs(state_of(world, 0).position.x - 1));
        WITHIN_SHARE(widest, 0.1, 0.02);
        jo_world_destroy(world);
    }
}

TEST(drag_on_a_light_canopy_has_its_full_effect) {
    TRIALS (8) {
        jo_world *world = new_world(10, trial);
        jo_body_def canopy = weighing(jo_circle_def(0.5F), spread(0.01, 10));
        *(trial % 2 ? &canopy.linear_drag : &canopy.quadratic_drag) = trial % 2 ? 200 : 30;
        add(world, canopy, 0, 3);
        jo_joint_def def =
            link_to(world, trial % 4 < 2 ? JO_ROPE : JO_SPRING, 0,
                    add(world, weighing(jo_box_def(0.5F, 1), 80), 0, 0), (jo_point){0, 3});
        def.stiffness = 2000, def.damping = 200;
        add_joint(world, def);
        run(world, 600);
        double weight = 10 * (80 + canopy.mass);
        WITHIN_SHARE(speed_of(world, 1), trial % 2 ? weight / 200 : sqrt(weight / 30), 0.02);
        jo_world_destroy(world);
    }
}

TEST(welded_bars_hinged_arms_and_balls_on_ropes_keep_their_spin) {
    TRIALS (12) {
        jo_world *world = new_world(0, trial);
        float spin = spread(10, 400), length = spread(0.3, 3);
        jo_body_def bar = jo_box_def(length, length / 10);
        bar.angular_velocity = spin;
        add(world, moving(bar, 0, spin * length / 2), length / 2, 0);
        if (trial % 3 == 0)
            add_joint(world,
                      pin(world, JO_WELD, 0,
                          add(world, moving(bar, 0, -spin * length / 2), -length / 2, 0), 0, 0));
        if (trial % 3 == 1) add_joint(world, pin(world, JO_HINGE, JO_NONE, 0, 0, 0));
        if (trial % 3 == 2) add_joint(world, link_to(world, JO_ROPE, JO_NONE, 0, (jo_point){0, 0}));
        run(world, 300);
        WITHIN_SHARE(speed_of(world, 0), spin * length / 2, 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_rope_ends_at_its_pulley) {
    TRIALS (6) {
        jo_world *world = new_world(10, trial);
        jo_point pulleys[] = {{-1, 5}, {1, 5}};
        double rise = uniform(1, 4), lowest = 0;
        add(world, weighing(jo_box_def(0.3F, 0.3F), 1), -1, 5 - rise);
        jo_joint_def def = link_to(
            world, JO_ROPE, 0, add(world, weighing(jo_circle_def(0.25F), spread(3, 1000)), 1, 0),
            (jo_point){-1, 5 - rise});
        def.pulleys = pulleys, def.pulley_count = 2, def.length = (float)rise + 7;
        add_joint(world, def);
        for (int step = 0; step < 240; step++)
            run(world, 1), lowest = fmin(lowest, state_of(world, 1).position.y);
        NEAR_TO(-lowest, rise, 0.04);
        jo_world_destroy(world);
    }
}

TEST(a_ball_that_is_reeled_in_by_a_winch_or_by_edits_keeps_its_angular_momentum) {
    TRIALS (6) {
        jo_world *world = new_world(0, trial);
        float radius = spread(1, 8), speed = radius * uniform(0.5, 2);
        jo_joint_def def = link_to(world, JO_ROPE, JO_NONE,
                                   add(world, moving(jo_circle_def(0.1F), speed, 0), 0, -radius),
                                   (jo_point){0, 0});
        if (trial % 2) def.motor_force = 1e6F, def.motor_speed = -radius / 4;
        add_joint(world, def);
        for (int step = 0; step < 120; step++) {
            def.length -= radius / 240;
            if (trial % 2 == 0) OK(jo_world_set_joint(world, 0, &def));
            run(world, 1);
        }
        jo_body_state ball = state_of(world, 0);
        WITHIN_SHARE(joint_of(world, 0).def.length, radius / 2, 1e-3);
        WITHIN_SHARE(ball.position.x * ball.velocity.y - ball.position.y * ball.velocity.x,
                     radius * speed, 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_winch_lifts_what_it_can_and_pays_out_under_more) {
    TRIALS (6) {
        jo_world *world = new_world(10, trial);
        float mass = spread(0.1, 100), share = trial % 2 ? uniform(1.5, 5) : uniform(0.5, 0.95);
        jo_joint_def def =
            link_to(world, JO_ROPE, JO_NONE, add(world, weighing(jo_box_def(1, 1), mass), 0, -10),
                    (jo_point){0, 0});
        def.motor_speed = -1, def.motor_force = 10 * mass * share;
        add_joint(world, def);
        run(world, 120);
        WITHIN_SHARE(state_of(world, 0).velocity.y, share > 1 ? 1 : 20 * (share - 1), 0.01);
        NEAR_TO(joint_of(world, 0).def.length, -state_of(world, 0).position.y, 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_spring_on_a_hinge_swings_at_its_own_frequency) {
    TRIALS (6) {
        jo_world *world = new_world(0, trial);
        jo_body_def disc = jo_circle_def(0.5F);
        disc.inertia = spread(0.1, 10), disc.angular_velocity = 1;
        jo_joint_def def = pin(world, JO_HINGE, JO_NONE, add(world, disc, 0, 0), 0, 0);
        double rate = uniform(1, 6);
        def.stiffness = (float)(disc.inertia * rate * rate);
        add_joint(world, def);
        run(world, 180);
        NEAR_TO(joint_of(world, 0).angle, sin(3 * rate) / rate, 0.005 / rate);
        jo_world_destroy(world);
    }
}

static jo_world *periodic_world(uint64_t seed) {
    jo_world *world = new_world(0, seed);
    jo_settings settings = jo_world_settings(world);
    settings.periodic.max.x = 10;
    OK(jo_world_configure(world, &settings));
    return world;
}

TEST(a_joint_keeps_its_image_as_its_ends_cross_a_periodic_edge) {
    TRIALS (6) {
        jo_world *world = periodic_world(trial);
        double length = uniform(5.5, 9), speed = uniform(-9, 9);
        for (int i = 0; i < 2; i++)
            add(world, moving(jo_circle_def(0.2F), speed, 0), 0.5 + i * length, 5);
        add_joint(world, link_to(world, JO_ROD, 0, 1, (jo_point){0.5, 5}));
        jo_joint_def rope =
            link_to(world, JO_ROPE, JO_NONE, add(world, moving(jo_circle_def(0.2F), 3, 0), 9, 0),
                    (jo_point){7, 0});
        rope.pulleys = &(jo_point){8, 0}, rope.pulley_count = 1, rope.length = (float)length;
        add_joint(world, rope);
        run(world, 200);
        jo_bytes copy;
        OK(jo_world_snapshot(world, &copy));
        OK(jo_world_restore(world, copy));
        jo_world_release(world, copy);
        run(world, 100);
        NEAR_TO(state_of(world, 0).velocity.x, speed, 1e-3);
        NEAR_TO(joint_of(world, 0).distance, length, 1e-3);
        NEAR_TO(state_of(world, 2).position.x, length - 3, 0.01);
        jo_world_destroy(world);
    }
}

TEST(bodies_that_would_pass_by_half_a_periodic_cell_in_a_step_are_refused) {
    jo_world *world = periodic_world(1);
    add(world, moving(jo_circle_def(0.2F), 400, 0), 1, 0);
    add(world, jo_circle_def(0.2F), 4, 0);
    EQUAL(jo_world_step(world), JO_ERROR_LIMIT);
    CONTAINS(jo_world_error(world), "half the periodic cell");
    set_step(world, 0.005);
    run(world, 2);
    WITHIN_SHARE(state_of(world, 1).velocity.x, 200, 0.01);
    jo_world_destroy(world);
}

TEST(a_plate_throws_a_disc_however_fast_it_shakes_or_else_is_doubted) {
    TRIALS (5) {
        jo_world *world = new_world(10, trial);
        jo_body_def plate = jo_box_def(4, 1);
        float frequency = trial < 4 ? 60.0F * (float)(trial + 1) : 3840, top_speed = 0.75F;
        plate.type = JO_KINEMATIC,
        plate.oscillation =
            (jo_oscillation){{0, top_speed / (2 * (float)PI * frequency)}, frequency};
        add(world, plate, 0, -0.5);
        add(world, jo_circle_def(0.2F), 0, 0.2);
        double highest = 0;
        for (int step = 0; step < 60; step++)
            run(world, 1), highest = fmax(highest, state_of(world, 1).position.y - 0.2);
        jo_doubt doubt;
        size_t count;
        OK(jo_world_doubts(world, &doubt, 1, &count));
        CHECK(trial < 4 ? highest > 0.9 * top_speed * top_speed / 20
                        : count && doubt.cause == JO_DOUBT_SHAKING);
        jo_world_destroy(world);
    }
}

static double fastest_in(jo_world *world, jo_body first, jo_body end, int steps) {
    double fastest = 0;
    for (int step = 0; step < steps; step++) {
        run(world, 1);
        for (jo_body id = first; id < end; id++) fastest = fmax(fastest, speed_of(world, id));
    }
    return fastest;
}

TEST(a_hinge_that_is_made_apart_closes_with_no_speed) {
    TRIALS (6) {
        jo_world *world = new_world(0, trial);
        float size = spread(0.2, 2);
        for (int i = 0; i < 2; i++) add(world, jo_box_def(size, size / 4), i * (double)size, 0);
        jo_joint_def def = pin(world, JO_HINGE, 0, 1, size / 2, 0);
        def.local_anchor_b.y = size * uniform(0.2, 0.5);
        add_joint(world, def);
        AT_MOST(fastest_in(world, 0, 2, 120), 0.05 * size);
        AT_MOST(joint_of(world, 0).distance, 0.01 * size);
        jo_world_destroy(world);
    }
}

/* A ring of links round a drum, with each link's anchors 1% too close. */
TEST(a_belt_that_is_too_short_lies_still) {
    TRIALS (6) {
        jo_world *world = new_world(0, trial);
        int count = (int)uniform(12, 60);
        double radius = spread(0.5, 3), half = radius * tan(PI / count), thickness = half / 2;
        for (int i = 0; i < count; i++) {
            jo_point at = rotated(0, radius, 2 * PI * i / count);
            add(world, turned(jo_box_def(1.8F * (float)half, (float)thickness), 2 * PI * i / count),
                at.x, at.y);
        }
        add(world, fixed(jo_circle_def((float)(radius - thickness / 2))), 0, 0);
        for (int i = 0; i < count; i++) {
            jo_joint_def def = pin(world, JO_HINGE, (jo_body)i, (jo_body)((i + 1) % count), 0, 0);
            def.local_anchor_a = (jo_point){-0.99 * half, 0},
            def.local_anchor_b = (jo_point){0.99 * half, 0};
            add_joint(world, def);
        }
        run(world, 120);
        AT_MOST(fastest_in(world, 0, (jo_body)count, 60), 0.05 * radius);
        for (int i = 0; i < count; i++) {
            jo_point at = state_of(world, (jo_body)i).position;
            NEAR_TO(hypot(at.x, at.y), radius, 0.02 * radius);
        }
        jo_world_destroy(world);
    }
}

/* A rope of many rods is no longer than its anchors allow, so no correction can mend it. */
TEST(a_chain_that_is_too_short_for_its_anchors_stays_straight) {
    TRIALS (6) {
        jo_world *world = new_world(10, trial);
        int count = (int)uniform(4, 30);
        float size = spread(0.2, 1), shortfall = spread(0.01, 0.2);
        for (int i = 0; i < count; i++)
            add(world, dense(jo_box_def(0.9F * size, size / 5), i % 2 ? 1 : 30), (i + 0.5) * size,
                0);
        for (int i = 0; i <= count; i++) {
            jo_joint_def def = pin(world, JO_HINGE, i ? (jo_body)i - 1 : JO_NONE,
                                   i < count ? (jo_body)i : JO_NONE, i * (double)size, 0);
            if (i) def.local_anchor_a.x *= 1 - shortfall;
            add_joint(world, def);
        }
        for (int step = 0; step < 120; step++) {
            run(world, 1);
            for (int i = 0; i < count; i++) NEAR_TO(state_of(world, (jo_body)i).angle, 0, 0.2);
        }
        jo_world_destroy(world);
    }
}

/* It whips, and has energy taken back. */
TEST(a_linkage_in_free_space_keeps_its_momentum) {
    TRIALS (12) {
        jo_world *world = new_world(0, trial);
        double start = 0, end = 0;
        for (jo_body i = 0; i < 6; i++) {
            jo_body_def def =
                moving(weighing(jo_box_def(1, 0.1F), i % 2 ? 1 : 100), 10, uniform(-30, 30));
            start += 10 * def.mass;
            add(world, def, i, 0);
            if (i) add_joint(world, pin(world, JO_HINGE, i - 1, i, i - 0.5, 0));
        }
        run(world, 300);
        for (jo_body i = 0; i < 6; i++)
            end += state_of(world, i).mass * state_of(world, i).velocity.x;
        WITHIN_SHARE(end, start, 1e-4);
        jo_world_destroy(world);
    }
}

/* Nothing can stop the press, so the welded pair has to give. */
TEST(a_kinematic_press_throws_nothing_that_it_crushes) {
    TRIALS (8) {
        jo_world *world = new_world(10, trial);
        jo_body_def press = moving(turned(jo_box_def(8, 1), uniform(-0.2, 0.2)), 0, -0.2);
        press.type = JO_KINEMATIC;
        for (int i = 0; i < 2; i++) add(world, jo_box_def(1, 1), i - 0.5, 0.5);
        add_joint(world, pin(world, JO_WELD, 0, 1, 0, 0.5));
        add_floor(world, 0.6F);
        add(world, press, 0, 1.75);
        AT_MOST(fastest_in(world, 0, 2, 180), 10 * 0.2);
        jo_world_destroy(world);
    }
}

TEST(a_winch_that_is_far_too_weak_lets_its_load_fall_freely) {
    TRIALS (6) {
        jo_world *world = new_world(10, trial);
        jo_joint_def def = link_to(world, JO_ROPE, JO_NONE,
                                   add(world, weighing(jo_circle_def(2), spread(1, 1000)), 0, -3),
                                   (jo_point){0, 0});
        def.motor_force = spread(1e-4, 1e-2);
        add_joint(world, def);
        run(world, 120);
        WITHIN_SHARE(state_of(world, 0).position.y, -3 - 10 * 2 * 2 / 2.0, 0.002);
        jo_world_destroy(world);
    }
}

TEST(a_weld_reports_its_moment_about_its_anchor_wherever_that_is) {
    TRIALS (8) {
        jo_world *world = new_world(10, trial);
        jo_point anchor = {uniform(-5, 5), uniform(-5, 5)};
        add(world, fixed(jo_box_def(1, 1)), -1, 0);
        add(world, jo_box_def(0.2F, 0.1F), 0, 0);
        add_joint(world, jo_world_joint_def(world, JO_WELD, 0, 1, anchor, anchor));
        run(world, 20);
        jo_joint_state weld;
        OK(jo_world_joint(world, 0, &weld));
        WITHIN_SHARE(weld.torque, -10 * state_of(world, 1).mass * anchor.x, 0.01);
        NEAR_TO(state_of(world, 1).position.y, 0, 1e-4);
        jo_world_destroy(world);
    }
}
