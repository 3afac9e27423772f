/* Joints against the textbook. */
#include "lab.h"

static jo_joint_def link(jo_world *world, jo_joint_type type, jo_body a, jo_body b, jo_point from) {
    bool pinned = type == JO_HINGE || type == JO_WELD;
    return jo_world_joint_def(world, type, a, b, from, pinned ? from : state_of(world, b).position);
}

/* From the times at which x falls through `middle`. Also gives the last period's amplitude. */
static double period_of(jo_world *world, jo_body body, double middle, int periods,
                        double *amplitude) {
    double first = 0, time = 0, last = state_of(world, body).position.x - middle, reach = 0;
    for (int passes = 0, step = 1; passes <= periods; step++) {
        run(world, 1);
        double x = state_of(world, body).position.x - middle;
        reach = fmax(reach, fabs(x));
        if (last > 0 && x <= 0) {
            time = (step - x / (x - last)) * JO_STEP_SECONDS;
            if (!passes++) first = time;
            *amplitude = reach;
            reach = 0;
        }
        last = x;
        CHECK(step < 10000);
    }
    return (time - first) / periods;
}

TEST(a_pendulum_has_its_period_on_a_rod_or_a_hinge) {
    for (int trial = 0; trial < 10; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        double length = uniform(0.5, 5), swing = uniform(0.05, 0.3), radius = 0.1, amplitude;
        jo_body bob =
            add(world, jo_circle_def((float)radius), length * sin(swing), -length * cos(swing));
        add_joint(world,
                  link(world, trial % 2 ? JO_ROD : JO_HINGE, JO_NONE, bob, (jo_point){0, 0}));
        double effective = length + (trial % 2 ? 0 : radius * radius / 2 / length);
        WITHIN_SHARE(period_of(world, bob, 0, 4, &amplitude),
                     2 * PI * sqrt(effective / 10) * (1 + swing * swing / 16), 0.005);
        jo_world_destroy(world);
    }
}

TEST(a_pendulum_from_horizontal_keeps_its_energy) {
    for (int trial = 0; trial < 8; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        double length = 0.5 * (1 << trial / 2);
        jo_body bob = add(world, jo_circle_def(0.1F), length, 0);
        add_joint(world,
                  link(world, trial % 2 ? JO_ROD : JO_HINGE, JO_NONE, bob, (jo_point){0, 0}));
        run(world, 600);
        NEAR_TO(energy_of(world) / (state_of(world, bob).mass * 10 * length), 0, 0.05);
        jo_world_destroy(world);
    }
}

TEST(a_spring_has_its_period_and_keeps_its_amplitude) {
    for (int trial = 0; trial < 10; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        jo_body load = add(world, jo_circle_def(uniform(0.1, 1)), 3.5, 0);
        double frequency = uniform(2, 20), amplitude = 0;
        jo_joint_def spring = link(world, JO_SPRING, JO_NONE, load, (jo_point){0, 0});
        spring.length = 3;
        spring.stiffness = (float)(frequency * frequency * state_of(world, load).mass);
        add_joint(world, spring);
        WITHIN_SHARE(period_of(world, load, 3, 10, &amplitude), 2 * PI / frequency, 0.01);
        WITHIN_SHARE(amplitude, 0.5, 0.05);
        jo_world_destroy(world);
    }
}

TEST(every_joint_bears_a_hanging_load_with_its_weight_awake_or_asleep) {
    for (jo_joint_type type = JO_HINGE; type <= JO_WELD; type++) {
        jo_world *world = new_world(10, type);
        allow_sleep(world);
        jo_body load = add(world, any_shape(1, 2), 0, -2);
        float mass = state_of(world, load).mass;
        jo_joint_def def = link(world, type, JO_NONE, load, (jo_point){0, 0});
        if (type == JO_SPRING) def.stiffness = 100 * mass, def.damping = 20 * mass;
        jo_joint joint = add_joint(world, def);
        for (int steps = 25; steps < 1000; steps *= 20) {
            run(world, type == JO_SPRING ? steps + 30 : steps);
            WITHIN_SHARE(joint_of(world, joint).force.y, 10 * mass, 0.01);
        }
        CHECK(!state_of(world, load).awake);
        OK(jo_world_remove_joint(world, joint));
        run(world, 30);
        NEAR_TO(speed_of(world, load), 5, 0.02);
        jo_world_destroy(world);
    }
}

TEST(a_chain_of_thirty_links_hardly_stretches) {
    for (int trial = 0; trial < 3; trial++) {
        jo_world *world = new_world(10, 1);
        float length = 0.25F * (float)(1 << trial);
        jo_body last = JO_NONE;
        for (int i = 0; i <= 30; i++) {
            jo_body_def def = jo_box_def(length / 4, length);
            def.density = i == 30 ? 20 : 1;
            jo_body next = add(world, def, 0, -(i + 0.5) * length);
            add_joint(world, link(world, JO_HINGE, last, next, (jo_point){0, -(double)i * length}));
            last = next;
        }
        run(world, 600);
        WITHIN_SHARE(state_of(world, last).position.y, -30.5 * length, 0.02);
        jo_world_destroy(world);
    }
}

TEST(a_motor_reaches_its_speed_and_stalls_at_its_torque) {
    for (int strong = 0; strong < 2; strong++) {
        jo_world *world = new_world(10, 1);
        jo_body arm = add(world, jo_box_def(2, 0.5F), 1, 0); /* 1 kg, so 10 N·m to hold it level */
        jo_joint_def def = link(world, JO_HINGE, JO_NONE, arm, (jo_point){0, 0});
        def.motor_speed = 0.5F;
        def.motor_torque = strong ? 12 : 9.9F;
        jo_joint motor = add_joint(world, def);
        run(world, 30);
        if (strong) WITHIN_SHARE(state_of(world, arm).angular_velocity, 0.5, 0.01);
        if (!strong) WITHIN_SHARE(joint_of(world, motor).torque, 9.9, 0.001);
        if (!strong) AT_MOST(state_of(world, arm).angular_velocity, 0);
        jo_world_destroy(world);
    }
}

TEST(limits_and_welds_hold_an_angle) {
    for (int welded = 0; welded < 2; welded++) {
        jo_world *world = new_world(10, 1);
        jo_body arm = add(world, jo_box_def(2, 0.5F), 1, 0);
        jo_joint_def def = link(world, welded ? JO_WELD : JO_HINGE, JO_NONE, arm, (jo_point){0, 0});
        if (!welded) def.limited = true, def.lower_angle = -0.4F, def.upper_angle = 0.1F;
        add_joint(world, def);
        run(world, 200);
        NEAR_TO(state_of(world, arm).angle, welded ? 0 : -0.4, 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_joint_breaks_only_past_its_force) {
    for (int weak = 0; weak < 2; weak++) {
        jo_world *world = new_world(10, 1);
        jo_joint_def def =
            link(world, JO_ROD, JO_NONE, add(world, jo_box_def(1, 1), 0, -2), (jo_point){0, 0});
        def.break_force = weak ? 9 : 12;
        jo_joint rod = add_joint(world, def);
        run(world, 60);
        EQUAL(jo_world_joint(world, rod, &(jo_joint_state){0}), weak ? JO_ERROR_NOT_FOUND : JO_OK);
        jo_world_destroy(world);
    }
}

TEST(hinged_bodies_do_not_collide_and_lose_the_joint_with_a_body) {
    jo_world *world = new_world(0, 1);
    jo_body a = add(world, jo_box_def(2, 1), 0, 0), b = add(world, jo_box_def(2, 1), 1, 0);
    jo_joint_def def = link(world, JO_HINGE, a, b, (jo_point){0.5, 0});
    jo_joint hinge = add_joint(world, def);
    run(world, 10);
    EQUAL(jo_world_stats(world).contacts, 0);
    def.collide = true;
    OK(jo_world_set_joint(world, hinge, &def));
    run(world, 1);
    EQUAL(jo_world_stats(world).contacts, 1);
    OK(jo_world_remove(world, a));
    EQUAL(jo_world_joint(world, hinge, &(jo_joint_state){0}), JO_ERROR_NOT_FOUND);
    CHECK(jo_world_add_joint(world, &def, NULL) != JO_OK);
    jo_world_destroy(world);
}

TEST(a_free_rotor_keeps_its_spin_and_never_gains) {
    for (int trial = 0; trial < 8; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        float arm = uniform(0.2, 3), spin = uniform(2, 12);
        jo_body_def def = moving(jo_box_def(2 * arm, arm / 5), 0, spin * arm);
        def.angular_velocity = trial % 2 ? 0 : spin;
        jo_body bar = add(world, def, arm, 0);
        add_joint(world,
                  link(world, trial % 2 ? JO_ROD : JO_HINGE, JO_NONE, bar, (jo_point){0, 0}));
        run(world, 600);
        NEAR_TO(speed_of(world, bar) / (spin * arm), 0.992, 0.008);
        jo_world_destroy(world);
    }
}

TEST(a_speck_on_a_long_arm_stops_at_its_limit) {
    for (int trial = 0; trial < 8; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        jo_body bob = add(world, jo_circle_def(uniform(0.002, 0.02)), 1, 0);
        jo_joint_def hinge = link(world, JO_HINGE, JO_NONE, bob, (jo_point){0, 0});
        hinge.limited = true;
        hinge.lower_angle = -uniform(0.3, 1.3);
        add_joint(world, hinge);
        run(world, 300);
        NEAR_TO(state_of(world, bob).position.y, sinf(hinge.lower_angle), 0.02);
        AT_MOST(speed_of(world, bob), 0.01);
        jo_world_destroy(world);
    }
}

TEST(springs_of_any_number_and_stiffness_never_blow_up) {
    for (int trial = 0; trial < 16; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        jo_body row[8] = {JO_NONE};
        float stiffness = powf(10, uniform(3, 9));
        for (int i = 1; i < 8; i++) {
            jo_body_def def = jo_circle_def(0.2F);
            def.density = 8; /* 1 kg */
            row[i] = add(world, def, 0, -i);
            jo_joint_def spring = link(world, JO_SPRING, row[i - 1], row[i], (jo_point){0, 1 - i});
            spring.stiffness = stiffness;
            spring.damping = stiffness * (float)(trial % 3) / 100;
            for (int copies = 1 + 2 * trial; copies > 0; copies--) add_joint(world, spring);
        }
        double start = energy_of(world);
        for (int step = 0; step < 600; step++) {
            run(world, 1);
            AT_MOST(energy_of(world), start + 1);
        }
        jo_world_destroy(world);
    }
}
