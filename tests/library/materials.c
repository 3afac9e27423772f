/* Stiffness and cohesion. */
#include "lab.h"

static jo_body_def soft(jo_body_def def, float mass, float stiffness) {
    def.stiffness = stiffness;
    return weighing(def, mass);
}

TEST(a_body_sags_by_its_weight_over_the_stiffness_of_the_pair) {
    TRIALS (8) {
        jo_world *world = new_world(10, trial);
        float mass = spread(0.1, 10), own = mass * spread(300, 1e5),
              other = trial % 4 < 2 ? own * spread(1, 10) : 0;
        jo_body_def def = soft(trial % 2 ? jo_circle_def(0.5F) : jo_box_def(1, 1), mass, own);
        add(world, made(def, 0.5F, 0.3F), 0, 0.5);
        add(world, fixed(soft(jo_box_def(9, 1), 0, other)), 0, -0.5);
        run(world, 200);
        WITHIN_SHARE(0.5 - state_of(world, 0).position.y,
                     10 * mass * (1 / own + (other > 0 ? 1 / other : 0)), 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_soft_collision_has_its_restitution) {
    TRIALS (10) {
        jo_world *world = new_world(0, trial);
        float restitution = trial ? uniform(0.1, 1) : 1, stiffness = spread(1e3, 1e4);
        set_step(world, 0.0005);
        add(world,
            moving(made(soft(jo_circle_def(0.5F), spread(0.5, 2), stiffness), 0, restitution), 1,
                   0),
            0, 0);
        add(world, made(soft(jo_circle_def(0.5F), 1, stiffness), 0, 0), 1.01, 0);
        run(world, 500);
        NEAR_TO(state_of(world, 1).velocity.x - state_of(world, 0).velocity.x, restitution, 0.015);
        jo_world_destroy(world);
    }
}

TEST(a_push_travels_one_disc_in_the_root_of_mass_over_stiffness) {
    jo_world *world = new_world(0, 1);
    set_step(world, 0.001);
    jo_body_def piston = moving(made(jo_box_def(1, 2), 0, 1), 0.1, 0);
    piston.type = JO_KINEMATIC;
    add(world, piston, -1, 0);
    for (int i = 0; i < 80; i++) add(world, made(soft(jo_circle_def(0.5F), 2, 1e5F), 0, 1), i, 0);
    while (state_of(world, 60).velocity.x < 0.05) run(world, 1);
    WITHIN_SHARE(jo_world_stats(world).time, 60 * sqrt(2 / 5e4), 0.03);
    jo_world_destroy(world);
}

TEST(a_material_that_is_too_stiff_for_the_step_is_doubted_and_the_step_named_fits) {
    jo_world *world = new_world(10, 1);
    add(world, soft(jo_circle_def(0.5F), 1, 1e8F), 0, 0.5);
    add_floor(world, 0.5F);
    run(world, 5);
    jo_doubt doubt;
    size_t count;
    OK(jo_world_doubts(world, &doubt, 1, &count));
    CHECK(count == 1 && doubt.cause == JO_DOUBT_STIFFNESS);
    set_step(world, doubt.time_step);
    run(world, 200);
    OK(jo_world_doubts(world, &doubt, 1, &count));
    EQUAL(count, 0);
    jo_world_destroy(world);
}

TEST(cohesion_holds_a_weight_up_to_the_lesser_of_the_two_and_shows_as_a_pull) {
    TRIALS (12) {
        jo_world *world = new_world(10, trial);
        float mass = spread(0.1, 10);
        jo_body_def roof = fixed(jo_box_def(4, 1)),
                    def = weighing(trial % 3 ? jo_circle_def(0.25F) : jo_box_def(0.5F, 0.5F), mass);
        roof.cohesion = 1e4F,
        def.cohesion = mass * (trial % 2 ? uniform(10.5, 50) : uniform(1, 9.5));
        add(world, roof, 0, 0.5);
        add(world, def, 0, -0.25);
        run(world, 60);
        EQUAL(open_contacts(world).count, trial % 2);
        if (trial % 2) WITHIN_SHARE(open_contacts(world).items->normal_force, -10 * mass, 0.01);
        jo_world_destroy(world);
    }
}

TEST(cohesion_adds_to_the_load_of_friction) {
    TRIALS (4) {
        jo_world *world = new_world(10, trial);
        jo_body_def floor = made(fixed(jo_box_def(40, 1)), 0.5F, 0),
                    block = moving(made(weighing(jo_box_def(1, 0.2F), 1), 0.5F, 0), 4, 0);
        floor.cohesion = block.cohesion = spread(1, 30);
        add(world, block, 0, 0.1);
        add(world, floor, 0, -0.5);
        run(world, 90);
        WITHIN_SHARE(state_of(world, 0).position.x, 16 / (10 + block.cohesion), 0.04);
        jo_world_destroy(world);
    }
}

TEST(the_torques_on_a_disc_that_rolling_resistance_holds_on_a_slope_balance) {
    jo_world *world = new_world(10, 1);
    jo_body_def disc = weighing(jo_circle_def(0.5F), 2);
    disc.rolling_resistance = 0.5F;
    jo_point at = rotated(0, 1, 0.2);
    add(world, turned(fixed(jo_box_def(9, 1)), 0.2), 0, 0);
    add(world, disc, at.x, at.y);
    run(world, 100);
    const jo_contact *c = open_contacts(world).items;
    WITHIN_SHARE(c->torque, -20 * sin(0.2) * 0.5, 0.01);
    NEAR_TO(c->torque - 0.5 * c->tangent_force, 0, 0.02);
    jo_world_destroy(world);
}

/* From so soft that they bottom out, to so stiff that a collision is over within a step. Up to a
 * tenth of the energy is in their springs at a time. */
TEST(an_elastic_gas_keeps_its_energy_at_any_stiffness) {
    TRIALS (16) {
        jo_world *world = new_world(0, trial);
        float stiffness = 100 * powf(2.6F, (float)(trial % 8));
        jo_body_def grain = trial < 8 ? jo_circle_def(0.25F) : jo_box_def(0.45F, 0.45F);
        add_room(world, 10, 10, 0, 1);
        for (int i = 0; i < 100; i++)
            add(world,
                moving(made(soft(grain, 0.2F, stiffness), 0, 1), uniform(-3, 3), uniform(-3, 3)),
                0.5 + i % 10, 0.5 + floor(i / 10.0));
        double start = energy_of(world);
        run(world, 300);
        WITHIN_SHARE(energy_of(world), start, 0.12);
        jo_world_destroy(world);
    }
}

TEST(a_cohesive_pair_that_is_elastic_parts_as_fast_as_it_met) {
    TRIALS (16) {
        jo_world *world = new_world(0, trial);
        set_step(world, 0.001);
        jo_body_def disc = made(soft(jo_circle_def(0.5F), 1, trial % 2 ? 2e4F : 0), 0, 1);
        float speed = uniform(0.2, 0.5);
        disc.cohesion = uniform(10, 50);
        add(world, moving(disc, speed, 0), 0, 0);
        add(world, disc, uniform(1.002, 1.003), 0);
        run(world, 200);
        WITHIN_SHARE(state_of(world, 1).velocity.x - state_of(world, 0).velocity.x, speed, 0.02);
        jo_world_destroy(world);
    }
}

TEST(a_pad_bottoms_out_under_a_steady_load_and_springs_back) {
    TRIALS (4) {
        jo_world *world = new_world(10, trial);
        add_floor(world, 0.5F);
        add(world, soft(jo_box_def(0.4F, 0.2F), 1, 1000), 0, 0.1);
        jo_body_def load = weighing(jo_box_def(1, 0.5F), uniform(8, 16));
        load.fixed_rotation = true;
        add(world, load, 0, 0.45);
        run(world, 300);
        NEAR_TO(state_of(world, 1).position.y, 0.06, 0.005);
        OK(jo_world_remove(world, 2));
        run(world, 200);
        NEAR_TO(state_of(world, 1).position.y, 0.09, 0.001);
        jo_world_destroy(world);
    }
}
