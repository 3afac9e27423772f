/* Capsules, concave outlines, paths and compounds keep the laws that plain shapes do. */
#include "lab.h"

static const jo_vec2 cup[] = {{-2, 2},   {-2, 0},      {2, 0},        {2, 2},
                              {1.5F, 2}, {1.5F, 0.5F}, {-1.5F, 0.5F}, {-1.5F, 2}};

TEST(each_has_the_textbook_mass_centre_and_inertia) {
    jo_world *world = new_world(0, 1);
    jo_body_state pill = state_of(world, add(world, jo_capsule_def(2, 0.5F), 0, 0));
    double ends = PI / 4;
    WITHIN_SHARE(pill.mass, 2 + ends, 1e-5);
    WITHIN_SHARE(pill.inertia, 2 * 5 / 12.0 + ends * (0.125 + 1 + 2 * 4 * 0.5 / (3 * PI)), 1e-4);
    jo_body_state bowl = state_of(world, add(world, jo_polygon_def(cup, 8), 10, 0));
    WITHIN_SHARE(bowl.mass, 3.5, 1e-5);
    NEAR_TO(bowl.position.y, (2 * 0.25 + 1.5 * 1.25) / 3.5, 1e-5);
    jo_part weights[] = {{JO_CIRCLE, 1, .position = {-2, 0}},
                         {JO_CIRCLE, 1, .position = {2, 0}, .density = 3}};
    jo_body_state bell = state_of(world, add(world, jo_compound_def(weights, 2), 20, 0));
    WITHIN_SHARE(bell.mass, 4 * PI, 1e-5);
    NEAR_TO(bell.position.x, 21, 1e-5);
    WITHIN_SHARE(bell.inertia, PI * (9.5 + 3 * 1.5), 1e-5);
    jo_body_def weighed = jo_capsule_def(2, 0.5F);
    weighed.mass = 7;
    WITHIN_SHARE(state_of(world, add(world, weighed, 30, 0)).inertia, pill.inertia * 7 / pill.mass,
                 1e-5);
    jo_world_destroy(world);
}

TEST(their_elastic_impacts_keep_momentum_and_energy) {
    for (int trial = 0; trial < 64; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        float size = powf(10, uniform(-1, 1));
        jo_body_def first = moving(made(any_figure(trial, size), 0, 1), size * uniform(2, 10), 0);
        first.angular_velocity = uniform(-4, 4);
        add(world, first, -2 * size, 0);
        jo_body target =
            add(world,
                made(trial < 32 ? any_figure(trial / 4, size) : any_shape(trial / 4, size), 0, 1),
                0, 0);
        jo_stats before = jo_world_stats(world);
        run(world, 120);
        AT_LEAST(speed_of(world, target), 1e-3 * size);
        WITHIN_SHARE(jo_world_stats(world).kinetic_energy, before.kinetic_energy, 0.005);
        WITHIN_SHARE(jo_world_stats(world).momentum_x, before.momentum_x, 1e-4);
        jo_world_destroy(world);
    }
}

TEST(nothing_fast_leaves_a_closed_path) {
    jo_vec2 ring[24];
    for (int i = 0; i < 24; i++)
        ring[i] =
            (jo_vec2){(float)rotated(5, 0, i * PI / 12).x, (float)rotated(5, 0, i * PI / 12).y};
    for (int trial = 0; trial < 24; trial++) {
        jo_world *world = new_world(0, (uint64_t)trial);
        jo_body_def wall = fixed(jo_path_def(ring, 24, 0.01F));
        wall.closed = true;
        add(world, wall, 0, 0);
        jo_point way = rotated(uniform(50, 300), 0, uniform(-PI, PI));
        jo_body bullet = add(world,
                             moving(made((trial % 3 ? any_figure : any_shape)(trial, 0.3F), 0.3F,
                                         (float)(trial % 2)),
                                    way.x, way.y),
                             1, 0);
        run(world, 60);
        AT_MOST(hypot(state_of(world, bullet).position.x, state_of(world, bullet).position.y), 5);
        jo_world_destroy(world);
    }
}

TEST(seams_within_a_body_catch_nothing) {
    jo_part tiles[40];
    jo_vec2 points[41];
    for (int i = 0; i <= 40; i++) points[i] = (jo_vec2){(float)i - 2, -0.5F};
    for (int i = 0; i < 40; i++)
        tiles[i] = (jo_part){JO_BOX, .size = {1, 1}, .position = points[i]};
    for (int trial = 0; trial < 6; trial++) {
        jo_world *world = new_world(10, 1);
        add(world,
            made(fixed(trial % 2 ? jo_compound_def(tiles, 40) : jo_path_def(points, 41, 0.5F)), 0,
                 0),
            0, 0);
        jo_body_def defs[] = {jo_box_def(1, 1), jo_circle_def(0.5F), jo_capsule_def(1, 0.5F)};
        jo_body slider = add(world, moving(made(defs[trial / 2], 0, 0), 8, 0), 0, 0.5);
        run(world, 180);
        WITHIN_SHARE(speed_of(world, slider), 8, 0.005);
        jo_world_destroy(world);
    }
}

TEST(a_loose_cup_holds_its_grains_sleeps_and_passes_on_their_weight) {
    jo_world *world = new_world(10, 1);
    allow_sleep(world);
    add_floor(world, 0.6F);
    double weight = 10 * state_of(world, add(world, jo_polygon_def(cup, 8), 0, 0)).mass, borne = 0;
    for (int i = 0; i < 9; i++)
        weight += 10 * state_of(world, add(world, any_shape(1, 0.6F), 0.9 * (i % 3 - 1),
                                           1 + 0.9 * floor(i / 3.0)))
                           .mass;
    run(world, 600);
    EQUAL(jo_world_stats(world).awake, 0);
    jo_contact_list found;
    OK(jo_world_contacts_of(world, 0, &found));
    for (const jo_contact *c = found.items; c < found.items + found.count; c++)
        borne += c->body_b == 1 ? c->normal_force : INFINITY;
    WITHIN_SHARE(borne, weight, 0.005);
    jo_world_destroy(world);
}

TEST(a_compounds_contacts_name_their_parts) {
    jo_world *world = new_world(10, 1);
    jo_part parts[] = {{JO_BOX, .size = {4, 0.1F}},
                       {JO_CIRCLE, 0.5F, .position = {-2, 0}},
                       {JO_CIRCLE, 0.5F, .position = {2, 0}}};
    add_floor(world, 0.6F);
    float mass = state_of(world, add(world, jo_compound_def(parts, 3), 0, 0.5)).mass;
    run(world, 60);
    jo_contact_list open = open_contacts(world);
    EQUAL(open.count, 2);
    for (int i = 0; i < 2; i++) {
        EQUAL(open.items[i].part_b, i + 1);
        WITHIN_SHARE(open.items[i].normal_force, 5 * mass, 0.005);
    }
    jo_world_destroy(world);
}

TEST(an_unknown_shape_collides_with_nothing) {
    jo_body_def ball = jo_circle_def(1), odd = ball;
    odd.shape = (jo_shape)7;
    CHECK(!jo_collide(&ball, &odd, &(jo_manifold){0}) &&
          !jo_collide(&odd, &ball, &(jo_manifold){0}));
}

TEST(corners_that_are_in_line_to_within_rounding_make_no_more_contacts) {
    enum { ALONG = 12 };
    jo_vec2 outline[2 * ALONG];
    jo_world *world = new_world(10, 1);
    for (int i = 0; i < ALONG; i++) {
        outline[i] = (jo_vec2){(float)i / 4, uniform(-2e-7, 2e-7)};
        outline[2 * ALONG - 1 - i] = (jo_vec2){(float)i / 4, 1 + uniform(-2e-7, 2e-7)};
    }
    add_floor(world, 0.6F);
    add(world, jo_polygon_def(outline, 2 * ALONG), 0, 0.5);
    run(world, 60);
    EQUAL(open_contacts(world).count, 1);
    jo_world_destroy(world);
}

TEST(figures_that_are_spawned_through_each_other_do_not_burst_apart) {
    static const jo_vec2 corner[] = {{0, 0},         {1.8F, 0},     {1.8F, 0.45F},
                                     {0.45F, 0.45F}, {0.45F, 1.8F}, {0, 1.8F}};
    for (int trial = 0; trial < 20; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        add_floor(world, 0.6F);
        for (int i = 0; i < 6; i++)
            add(world, turned(jo_polygon_def(corner, 6), uniform(-PI, PI)), 0.1 * i, 2 + 0.3 * i);
        double start = energy_of(world), mass = 6.0 * state_of(world, 1).mass;
        for (int step = 0; step < 300; step++) {
            run(world, 1);
            AT_MOST((energy_of(world) - start) / mass,
                    10 * 1.5); /* the lift that would free them */
        }
        jo_world_destroy(world);
    }
}

TEST(a_table_that_lands_on_both_legs_bounces_straight_up) {
    TRIALS (6) {
        jo_world *world = new_world(0, trial);
        float span = uniform(0.5, 3), bounce = uniform(0.2, 1), speed = spread(1, 10);
        jo_part parts[] = {{JO_BOX, .size = {2 * span, 0.2F}, .position = {0, 0.5F}},
                           {JO_BOX, .size = {0.2F, 1}, .position = {-span / 2, 0}},
                           {JO_BOX, .size = {0.2F, 1}, .position = {span / 2, 0}}};
        jo_body_def table = made(moving(jo_box_def(1, 1), 0, -speed), 0.5F, bounce);
        table.shape = JO_COMPOUND, table.parts = parts, table.part_count = 3;
        add(world, table, 0, 1.2);
        add_floor(world, 0.5F);
        run(world, 60);
        NEAR_TO(state_of(world, 0).angular_velocity, 0, 1e-3);
        WITHIN_SHARE(state_of(world, 0).velocity.y, bounce * speed, 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_smooth_outline_holds_all_its_points_and_rolls_level) {
    TRIALS (6) {
        jo_world *world = new_world(10, trial);
        int count = (int)uniform(120, 250), way = trial % 2 ? 1 : -1;
        float radius = spread(0.2, 3), speed = sqrtf(10 * radius) / 4;
        jo_vec2 outline[250];
        for (int i = 0; i < count; i++) {
            jo_point at = rotated(radius, 0, way * 2 * PI * i / count);
            outline[i] = (jo_vec2){(float)at.x, (float)at.y};
        }
        jo_body_def def = moving(jo_polygon_def(outline, count), speed, 0);
        def.angular_velocity = -speed / radius;
        add(world, def, 0, radius);
        for (int i = 0; i < 200; i++) {
            jo_point at = rotated(radius * uniform(0, 0.99), 0, uniform(-PI, PI));
            jo_body_list found;
            OK(jo_world_query_point(world, (jo_point){at.x, at.y + radius}, &found));
            EQUAL(found.count, 1);
        }
        add_floor(world, 1);
        run(world, 30);
        /* See the limits in docs/physics.md. */
        WITHIN_SHARE(speed_of(world, 0), speed * exp(-0.5 * 10 * JO_STEP_SECONDS / (3 * radius)),
                     0.05);
        NEAR_TO(state_of(world, 0).position.y, radius, 0.002 * radius);
        jo_world_destroy(world);
    }
}
