/* Sliders, ropes, gears and servos; forces, drag, belts and filters; rays and sensors. */
#include "lab.h"

static jo_joint_def at_centre(jo_world *world, jo_joint_type type, jo_body body) {
    jo_point at = state_of(world, body).position;
    return jo_world_joint_def(world, type, JO_NONE, body, at, at);
}

TEST(an_atwood_machine_has_the_textbook_acceleration_and_tension) {
    for (int trial = 0; trial < 6; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        float heavy = powf(10, uniform(0.05, 3));
        jo_point pulleys[] = {{-1, 20}, {1, 20}}, from = {-1, 0}, to = {1, 0};
        add(world, weighing(jo_circle_def(0.3F), 1), -1, 0);
        add(world, weighing(jo_circle_def(0.3F), heavy), 1, 0);
        jo_joint_def def = jo_world_joint_def(world, JO_ROPE, 0, 1, from, to);
        def.pulleys = pulleys, def.pulley_count = 2,
        def.length = (float)jo_rope_length(from, pulleys, 2, to);
        jo_joint rope = add_joint(world, def);
        run(world, 60);
        jo_joint_state state;
        OK(jo_world_joint(world, rope, &state));
        WITHIN_SHARE(state_of(world, 0).velocity.y, 10 * (heavy - 1) / (heavy + 1), 0.005);
        WITHIN_SHARE(state.force.y, 20 * heavy / (heavy + 1), 0.005);
        jo_world_destroy(world);
    }
}

TEST(a_slider_runs_down_its_rail_and_stops_at_its_limit) {
    jo_world *world = new_world(10, 1);
    jo_joint_def def = at_centre(world, JO_SLIDER, add(world, jo_box_def(1, 1), 0, 0));
    def.local_axis = (jo_vec2){0.8F, -0.6F};
    def.limited = true, def.upper_distance = 4;
    add_joint(world, def);
    run(world, 60);
    WITHIN_SHARE(speed_of(world, 0), 6, 0.002);
    run(world, 60);
    NEAR_TO(state_of(world, 0).position.x, 3.2, 0.005);
    NEAR_TO(state_of(world, 0).angle, 0, 1e-4);
    jo_world_destroy(world);
}

TEST(a_sprung_wheel_sags_by_its_load_and_turns_freely) {
    jo_world *world = new_world(10, 1);
    jo_body_def wheel = weighing(jo_circle_def(0.5F), 2);
    wheel.angular_velocity = 3;
    jo_joint_def def = at_centre(world, JO_SLIDER, add(world, wheel, 0, 0));
    def.local_axis = (jo_vec2){0, 1}, def.free_rotation = true, def.stiffness = 100,
    def.damping = 20;
    add_joint(world, def);
    run(world, 300);
    NEAR_TO(state_of(world, 0).position.y, -0.2, 0.002);
    WITHIN_SHARE(state_of(world, 0).angular_velocity, 3, 1e-4);
    jo_world_destroy(world);
}

TEST(gears_keep_their_ratio_and_share_their_inertia) {
    jo_world *world = new_world(0, 1);
    jo_body_def driver = jo_circle_def(1);
    driver.torque = 2;
    add_joint(world, at_centre(world, JO_HINGE, add(world, driver, 0, 0)));
    add_joint(world, at_centre(world, JO_HINGE, add(world, jo_circle_def(0.5F), 3, 0)));
    jo_joint_def gear =
        jo_world_joint_def(world, JO_GEAR, 0, 1, (jo_point){0, 0}, (jo_point){3, 0});
    gear.ratio = -3;
    add_joint(world, gear);
    run(world, 60);
    double spin = 2 / (state_of(world, 0).inertia + 9 * state_of(world, 1).inertia);
    WITHIN_SHARE(state_of(world, 0).angular_velocity, spin, 0.002);
    WITHIN_SHARE(state_of(world, 1).angular_velocity, -3 * spin, 0.002);
    jo_world_destroy(world);
}

TEST(a_servo_holds_its_angle_and_a_weld_breaks_by_torque) {
    for (int trial = 0; trial < 3; trial++) {
        jo_world *world = new_world(10, 1);
        jo_body arm = add(world, jo_box_def(2, 0.5F), 1, 0); /* 10 N·m holds it level */
        jo_joint_def def = jo_world_joint_def(world, trial ? JO_WELD : JO_HINGE, JO_NONE, arm,
                                              (jo_point){0, 0}, (jo_point){0, 0});
        if (trial)
            def.break_torque = trial == 1 ? 9 : 12;
        else
            def.servo = true, def.target_angle = 1, def.motor_torque = 50, def.motor_speed = 2;
        jo_joint joint = add_joint(world, def);
        run(world, 120);
        EQUAL(jo_world_joint(world, joint, &(jo_joint_state){0}),
              trial == 1 ? JO_ERROR_NOT_FOUND : JO_OK);
        if (!trial) NEAR_TO(state_of(world, arm).angle, 1, 0.005);
        jo_world_destroy(world);
    }
}

TEST(drag_gives_the_terminal_speed_and_a_belt_its_own) {
    jo_world *world = new_world(10, 1);
    jo_body_def falling = weighing(jo_circle_def(0.1F), 2), belt = fixed(jo_box_def(100, 1));
    falling.linear_drag = 8;
    add(world, falling, -100, 0);
    falling.linear_drag = 0, falling.quadratic_drag = 5;
    add(world, falling, -110, 0);
    belt.surface_speed = 1.5F;
    add(world, belt, 0, -0.5);
    jo_body parcel = add(world, jo_box_def(1, 1), 0, 0.5);
    run(world, 240);
    WITHIN_SHARE(speed_of(world, 0), 2.5, 0.005);
    WITHIN_SHARE(speed_of(world, 1), 2, 0.005);
    WITHIN_SHARE(state_of(world, parcel).velocity.x, 1.5, 0.001);
    jo_world_destroy(world);
}

TEST(layers_groups_and_one_way_surfaces_choose_what_collides) {
    for (int trial = 0; trial < 5; trial++) {
        jo_world *world = new_world(0, 1);
        jo_body_def wall = fixed(jo_box_def(9, 0.2F)),
                    ball = moving(jo_circle_def(0.3F), 0, trial == 4 ? 5 : -5);
        if (trial < 2) wall.layers = 6, ball.layers = trial ? 1 : 5;
        if (trial == 2) wall.group = ball.group = 3;
        wall.one_way = trial >= 3;
        add(world, wall, 0, 0);
        add(world, ball, 0, trial == 4 ? -2 : 2);
        run(world, 60);
        NEAR_TO(speed_of(world, 1), trial % 3 ? 5 : 0, 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_force_or_an_impulse_at_a_point_also_turns_a_body) {
    jo_world *world = new_world(0, 1);
    jo_body_state disc = state_of(world, add(world, jo_circle_def(1), 0, 0));
    add(world, jo_circle_def(1), 10, 0);
    OK(jo_world_apply_impulse(world, 0, (jo_vec2){0, 2}, (jo_point){0.5, 0}));
    OK(jo_world_apply_force(world, 1, (jo_vec2){0, 120}, (jo_point){10.5, 0}));
    run(world, 5);
    for (jo_body id = 0; id < 2; id++) {
        WITHIN_SHARE(state_of(world, id).velocity.y, 2 / disc.mass, 1e-4);
        WITHIN_SHARE(state_of(world, id).angular_velocity, 1 / disc.inertia, 1e-4);
    }
    jo_world_destroy(world);
}

TEST(a_ray_and_a_cast_shape_stop_at_the_first_surface) {
    jo_world *world = new_world(0, 1);
    jo_body_def ghost = fixed(jo_box_def(1, 9)), ball = jo_circle_def(0.5F);
    jo_hit hit;
    ghost.sensor = true;
    add(world, ghost, 2, 0);
    add(world, jo_box_def(2, 9), 9, 0);
    jo_body near = add(world, jo_circle_def(1), 5, 0.6);
    OK(jo_world_cast_ray(world, (jo_point){0, 0}, (jo_point){10, 0}, JO_ALL_LAYERS, &hit));
    EQUAL(hit.body, near);
    NEAR_TO(hit.share, 0.42, 1e-4);
    NEAR_TO(hit.normal.y, -0.6, 1e-3);
    ball.position.y = -3;
    OK(jo_world_cast_shape(world, &ball, (jo_point){10, -3}, &hit));
    EQUAL(hit.body, 1);
    NEAR_TO(hit.share, 0.75, 1e-4);
    OK(jo_world_cast_ray(world, (jo_point){0, 0}, (jo_point){10, 0}, 2, &hit));
    EQUAL(hit.body, JO_NONE);
    jo_world_destroy(world);
}

TEST(a_sensor_times_a_passage_within_the_step_and_pushes_nothing) {
    for (int fast = 0; fast < 2; fast++) {
        jo_world *world = new_world(0, 1);
        jo_body_def gate = fixed(jo_box_def(0.5F, 9));
        double speed = fast ? 400 : 7;
        gate.sensor = true;
        add(world, gate, 3, 0);
        add(world, moving(jo_circle_def(0.25F), speed, 0), 0, 0);
        for (int step = 0; step < 60 && !jo_world_passages_ended(world).count; step++)
            run(world, 1);
        EQUAL(jo_world_passages_ended(world).count, 1);
        WITHIN_SHARE(jo_world_passages_ended(world).items[0].begin_time, 2.5 / speed, 0.002);
        WITHIN_SHARE(jo_world_passages_ended(world).items[0].end_time, 3.5 / speed, 0.002);
        NEAR_TO(speed_of(world, 1), speed, 0);
        jo_world_destroy(world);
    }
}

TEST(grains_that_fall_hard_on_a_light_bridge_are_not_left_wedged_in_it) {
    TRIALS (150) {
        jo_world *world = new_world(10, trial);
        int planks = (int)uniform(10, 23);
        jo_body last = JO_NONE;
        for (int i = 0; i <= planks; i++) {
            double from = 0.6 * (i - planks / 2.0), middle = from + 0.3;
            jo_body_def def =
                turned(jo_box_def(0.54F, 0.12F), atan(0.3) * ((middle > 0.1) - (middle < -0.1)));
            jo_body plank =
                i < planks ? add(world, def, middle, 0.3 * fmax(fabs(middle), 0.3)) : JO_NONE;
            add_joint(world, pin(world, JO_HINGE, last, plank, from, 0.3 * fabs(from)));
            last = plank;
        }
        for (int i = 0; i < 14; i++) {
            jo_body_def grain = i % 3 ? jo_box_def(uniform(0.3, 0.5), 0.4F) : jo_circle_def(0.25F);
            add(world, turned(dense(grain, spread(0.5, 8)), uniform(0, PI)), i % 7 * 0.8 - 2.4,
                i < 7 ? 4.5 : 5.3);
        }
        run(world, 300);
        jo_contact_list list = open_contacts(world);
        for (size_t i = 0; i < list.count; i++) AT_MOST(list.items[i].overlap, 0.03);
        jo_world_destroy(world);
    }
}
