/* What a game is made of: floors in pieces, one-way platforms, parts, filters, queries and a mover.
 */
#include "lab.h"

/* With its top at 0, from x = -3 to 36. By `kind`: boxes, paths, capsules, or those and boxes in
 * turn. */
static void lay_floor(jo_world *world, uint64_t kind, float width) {
    for (int i = 0; (float)i * width < 39; i++) {
        jo_vec2 points[] = {{-width / 2, 0}, {0, 0}, {width / 2, 0}};
        bool box = kind == 0 || (kind == 3 && i % 2);
        add(world,
            fixed(box         ? jo_box_def(width, 0.2F)
                  : kind == 1 ? jo_path_def(points, 3, 0.1F)
                              : jo_capsule_def(width, 0.1F)),
            -3 + (i + 0.5) * width, -0.1);
    }
}

TEST(a_box_glides_over_static_pieces_that_run_flush) {
    TRIALS (12) {
        jo_world *world = new_world(10, trial);
        float size = spread(0.3, 1.5), speed = uniform(2, 9);
        jo_body box = add(world, moving(made(jo_box_def(size, size), 0, 0), speed, 0), 0, size / 2);
        lay_floor(world, trial % 4, spread(0.5, 4));
        run(world, (int)(60 * 25 / speed));
        WITHIN_SHARE(state_of(world, box).velocity.x, speed, 0.005);
        NEAR_TO(state_of(world, box).angle, 0, 0.01);
        jo_world_destroy(world);
    }
}

TEST(casts_see_no_seam_in_such_a_floor) {
    TRIALS (8) {
        jo_world *world = new_world(10, trial);
        float width = spread(0.5, 4);
        lay_floor(world, trial % 4, width);
        jo_body_def shape = trial < 4 ? jo_box_def(1, 1) : jo_circle_def(0.5F);
        shape.position.y = 0.4995;
        jo_hit hit;
        OK(jo_world_cast_shape(world, &shape, (jo_point){30, 0.4995}, &hit));
        EQUAL(hit.body, JO_NONE);
        for (int seam = 1; seam < 8; seam++) {
            double x = -3 + seam * (double)width, slant = uniform(-3, 3);
            OK(jo_world_cast_ray(world, (jo_point){x - slant, 1}, (jo_point){x + slant, -1},
                                 JO_ALL_LAYERS, &hit));
            NEAR_TO(hit.share, 0.5, 1e-3);
            NEAR_TO(hit.normal.y, 1, 1e-3);
        }
        jo_world_destroy(world);
    }
}

TEST(a_disc_rolls_as_far_on_the_flat_side_of_a_path_as_on_a_box) {
    TRIALS (4) {
        jo_world *world = new_world(10, trial);
        float radius = spread(0.2, 1);
        jo_body_def disc = moving(jo_circle_def(radius), 3, 0);
        disc.angular_velocity = -3 / radius, disc.rolling_resistance = 0.1F;
        add(world, disc, 0, radius);
        lay_floor(world, trial, 13);
        run(world, 400);
        WITHIN_SHARE(state_of(world, 0).position.x, 6.75, 0.03);
        jo_world_destroy(world);
    }
}

static jo_body_def one_way(float width, float thickness) {
    jo_body_def def = fixed(jo_box_def(width, thickness));
    def.one_way = true;
    return def;
}

TEST(a_jump_lands_on_a_one_way_platform_only_if_all_of_the_body_clears_it) {
    static const jo_vec2 bell[] = {{-0.8F, 0},   {0.8F, 0},     {0.4F, 0.8F},
                                   {0.3F, 1.8F}, {-0.3F, 1.8F}, {-0.4F, 0.8F}};
    TRIALS (30) {
        jo_world *world = new_world(10, trial);
        float thickness = spread(0.05, 1),
              rise = trial % 5 ? 3 - spread(0.03, 1.5) : 3 + spread(0.03, 1);
        jo_body_def hero = trial % 3 == 0   ? jo_polygon_def(bell, 6)
                           : trial % 3 == 1 ? jo_box_def(0.6F, 1)
                                            : jo_circle_def(0.5F);
        hero.fixed_rotation = true;
        add(world, moving(hero, 0, sqrtf(20 * rise)), 0, trial % 3 ? 0.5 : 0);
        add_floor(world, 0.5F);
        add(world, one_way(6, thickness), 0, 3 - thickness / 2);
        double start = state_of(world, 0).position.y;
        run(world, 150);
        NEAR_TO(state_of(world, 0).position.y - start, rise > 3 ? 3 : 0, 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_sensor_sees_a_ball_that_rebounds_within_a_step) {
    TRIALS (20) {
        jo_world *world = new_world(0, trial);
        jo_body_def gate = fixed(jo_box_def(0.02F, 6));
        gate.sensor = true;
        add(world, gate, 0, 0);
        add(world, fixed(jo_box_def(1, 6)), 0.8, 0);
        add(world, moving(made(jo_circle_def(0.11F), 0, 1), spread(40, 400), 0), -uniform(1, 3), 0);
        size_t seen = 0;
        for (int step = 0; step < 10; step++)
            run(world, 1), seen += jo_world_passages_begun(world).count;
        AT_LEAST(seen, 1);
        jo_world_destroy(world);
    }
}

TEST(a_part_has_its_own_surface_filter_and_sensor) {
    jo_world *world = new_world(10, 1);
    jo_part floor[] = {{JO_BOX, .size = {4, 1}, .own = JO_OWN_RESTITUTION, .restitution = 1},
                       {JO_BOX, .size = {4, 1}, .position = {4, 0}, .own = JO_OWN_COLLIDES_WITH,
                        .collides_with = 2},
                       {JO_BOX, .size = {4, 1}, .position = {8, 0}}},
            hero[] = {
                {JO_BOX, .size = {1, 1}},
                {JO_CIRCLE, 0.2F, .position = {0, -0.5F}, .own = JO_OWN_SENSOR, .sensor = true}};
    add(world, fixed(jo_compound_def(floor, 3)), 0, -0.5);
    jo_body_def def = jo_compound_def(hero, 2);
    def.sees_static = true;
    jo_body bounces = add(world, jo_circle_def(0.5F), 0, 5.5),
            falls = add(world, jo_circle_def(0.5F), 4, 1), stands = add(world, def, 8, 1);
    run(world, 120);
    NEAR_TO(state_of(world, bounces).position.y, 5.5, 0.01);
    AT_MOST(state_of(world, falls).position.y, -10);
    NEAR_TO(state_of(world, stands).position.y, 0.5, 0.005);
    NEAR_TO(state_of(world, stands).mass, 1, 1e-6);
    jo_passage_list feet = jo_world_passages(world);
    CHECK(feet.count == 1 && feet.items->sensor == stands && feet.items->part == 1 &&
          feet.items->body == 0);
    jo_world_destroy(world);
}

TEST(holes_take_away_their_mass_and_are_empty) {
    TRIALS (30) {
        jo_world *world = new_world(0, trial);
        jo_vec2 outline[] = {{0, 0}, {8, 0}, {8, 8}, {0, 8}}, points[16 * 7];
        int sizes[16], count = 0, used = 0;
        double area = 64;
        jo_point middles[16];
        for (int cell = 0; cell < 16; cell++) {
            if (uniform(0, 1) < 0.5 && cell != 5) continue;
            int row = cell / 4, corners = sizes[count] = (int)uniform(3, 7.99);
            double radius = trial % 3 ? uniform(0.3, 0.9) : 0.5,
                   turn = trial % 3 ? uniform(0, 7) : 0, way = uniform(0, 1) < 0.5 ? 1 : -1;
            jo_point middle = middles[count++] = (jo_point){1 + 2 * (cell % 4), 1 + 2 * row};
            for (int i = 0; i < corners; i++) {
                jo_point at = rotated(radius, 0, turn + way * 2 * PI * i / corners);
                points[used++] = (jo_vec2){(float)(middle.x + at.x), (float)(middle.y + at.y)};
            }
            area -= corners * radius * radius * sin(2 * PI / corners) / 2;
        }
        jo_body_def def = jo_polygon_def(outline, 4);
        def.holes = (jo_holes){points, sizes, count};
        WITHIN_SHARE(state_of(world, add(world, def, 0, 0)).mass, area, 1e-5);
        NEAR_TO(state_of(world, 0).origin.x, 0, 1e-5);
        for (int i = 0; i < count; i++) {
            jo_body_list found;
            OK(jo_world_query_point(world, middles[i], &found));
            EQUAL(found.count, 0);
            OK(jo_world_query_point(
                world, (jo_point){middles[i].x + 0.95, middles[i].y + uniform(-0.9, 0.9)}, &found));
            EQUAL(found.count, 1);
        }
        points[0].x = -1;
        EQUAL(jo_world_add(world, &def, NULL), JO_ERROR_INVALID);
        CONTAINS(jo_world_error(world), "hole 0");
        jo_world_destroy(world);
    }
}

TEST(editing_the_parts_of_a_compound_leaves_its_hinge_where_it_was) {
    jo_world *world = new_world(0, 1);
    jo_part parts[] = {{JO_BOX, .size = {2, 1}}, {JO_CIRCLE, 0.5F, .position = {2, 0}}};
    add_joint(world, pin(world, JO_HINGE, JO_NONE,
                         add(world, turned(jo_compound_def(parts, 2), 0.7), 3, 4), 3, 4));
    jo_body_def def;
    OK(jo_world_get(world, 0, &def));
    memcpy(parts, def.parts, sizeof parts);
    parts[1].radius = 2, def.parts = parts;
    OK(jo_world_set(world, 0, &def));
    NEAR_TO(joint_of(world, 0).anchor_b.x, 3, 1e-5);
    NEAR_TO(joint_of(world, 0).anchor_b.y, 4, 1e-5);
    NEAR_TO(state_of(world, 0).origin.y, 4, 1e-5);
    jo_joint_list joints;
    OK(jo_world_joints_of(world, 0, &joints));
    EQUAL(joints.count, 1);
    jo_world_destroy(world);
}

TEST(a_query_gives_every_hit_in_order_and_heeds_its_filter) {
    jo_world *world = new_world(0, 1);
    for (int i = 0; i < 6; i++) {
        jo_body_def def = i % 3 ? jo_circle_def(0.5F) : jo_box_def(1, 1);
        def.layers = 1U << i % 2, def.sensor = i == 4;
        add(world, def, 12 - 2 * i, 0);
    }
    jo_hit_list hits;
    jo_query query = {.to = {20, 0}};
    OK(jo_world_query(world, &query, &hits));
    CHECK(hits.count == 5 && hits.items[0].body == 5 && hits.items[4].body == 0);
    NEAR_TO(hits.items[4].point.x, 11.5, 1e-3);
    query.layers = 1, query.sensors = true;
    OK(jo_world_query(world, &query, &hits));
    CHECK(hits.count == 3 && hits.items[0].body == 4);
    jo_body_def disc = jo_circle_def(1);
    OK(jo_world_query(world, &(jo_query){&disc, {13.25, 0}, {13.25, 0}}, &hits));
    CHECK(hits.count == 1 && hits.items->normal.x > 0.999);
    NEAR_TO(hits.items->depth, 0.25, 1e-5);
    jo_world_destroy(world);
}

TEST(a_disabled_body_waits_and_its_joints_with_it) {
    jo_world *world = new_world(10, 1);
    jo_body_def def = moving(jo_circle_def(0.5F), 2, 0);
    def.disabled = true, def.user = world;
    add(world, def, 0, 0);
    add_joint(world, pin(world, JO_HINGE, 0, add(world, jo_circle_def(0.5F), 0, 2), 0, 1));
    run(world, 60);
    NEAR_TO(state_of(world, 1).position.y, -3, 1e-3);
    OK(jo_world_remove(world, 1));
    OK(jo_world_get(world, 0, &def));
    def.disabled = false;
    OK(jo_world_set(world, 0, &def));
    run(world, 60);
    NEAR_TO(state_of(world, 0).position.x, 2, 1e-4);
    CHECK(state_of(world, 0).user == world);
    jo_world_destroy(world);
}

TEST(only_bodies_that_are_awake_are_listed_as_moved) {
    jo_world *world = new_world(10, 1);
    allow_sleep(world);
    add_floor(world, 0.5F);
    jo_body_def def = jo_box_def(1, 1);
    add(world, def, 0, 0.5);
    def.never_sleeps = true;
    add(world, def, 3, 0.5);
    run(world, 100);
    jo_body_list moved;
    OK(jo_world_bodies_moved(world, &moved));
    CHECK(moved.count == 1 && moved.items[0] == 2);
    OK(jo_world_wake(world, 1));
    CHECK(state_of(world, 1).awake);
    jo_world_destroy(world);
}

TEST(torques_and_steering_give_what_they_say) {
    jo_world *world = new_world(0, 1);
    jo_body_def def = jo_box_def(1, 1);
    def.inertia = 4;
    add(world, def, 0, 0);
    def.type = JO_KINEMATIC;
    add(world, def, 5, 0);
    OK(jo_world_apply_angular_impulse(world, 0, 8));
    OK(jo_world_apply_torque(world, 0, 240));
    OK(jo_world_steer(world, 1, (jo_point){6, 1}, 0.5F));
    run(world, 1);
    NEAR_TO(state_of(world, 0).angular_velocity, 3, 1e-5);
    NEAR_TO(state_of(world, 1).position.y, 1, 1e-5);
    NEAR_TO(state_of(world, 1).angle, 0.5, 1e-5);
    jo_world_destroy(world);
}

TEST(the_step_can_change_as_the_world_runs) {
    jo_world *world = new_world(10, 1);
    add_floor(world, 0.5F);
    for (int i = 0; i < 5; i++) add(world, jo_box_def(1, 1), 0, 0.5 + i);
    jo_body thrown = add(world, moving(jo_circle_def(0.2F), 1, 20), 5, 1);
    double time = 0;
    TRIALS (20) {
        double step = spread(0.001, 1.0 / 60);
        set_step(world, step);
        run(world, 10);
        time += 10 * step;
    }
    NEAR_TO(jo_world_stats(world).time, time, 1e-9);
    NEAR_TO(state_of(world, thrown).position.y, 1 + 20 * time - 5 * time * time, 1e-3);
    NEAR_TO(state_of(world, 5).position.y, 4.5, 0.01);
    jo_world_destroy(world);
}

static jo_mover hero_at(uint64_t kind, double x) {
    jo_mover hero = jo_mover_def(kind % 2 ? turned(jo_capsule_def(0.8F, 0.35F), PI / 2)
                                          : jo_box_def(0.7F, 1.5F));
    hero.shape.position = (jo_point){x, 0.76};
    hero.step_height = 0.3F;
    return hero;
}

static void walk(jo_world *world, jo_mover *hero, float speed, int steps) {
    while (steps-- > 0) {
        run(world, 1);
        hero->velocity = (jo_vec2){speed, hero->velocity.y - 10.0F / 60};
        OK(jo_world_move(world, hero));
    }
}

TEST(a_mover_climbs_low_steps_and_stops_at_high_ones) {
    TRIALS (24) {
        jo_world *world = new_world(10, trial);
        lay_floor(world, trial / 2 % 4, spread(0.5, 4));
        float height = trial < 12 ? uniform(0.05, 0.28) : uniform(0.33, 1), speed = spread(1, 8);
        add(world, fixed(jo_box_def(20, height)), 15, height / 2);
        jo_mover hero = hero_at(trial, 0);
        walk(world, &hero, speed, (int)(600 / speed));
        CHECK(hero.ground != JO_NONE);
        NEAR_TO(hero.shape.position.y, 0.75 + (trial < 12 ? height : 0), 0.01);
        NEAR_TO(hero.shape.position.x, trial < 12 ? 10 : 4.65, trial < 12 ? 0.5 : 0.02);
        jo_world_destroy(world);
    }
}

TEST(a_mover_walks_up_and_stands_on_gentle_slopes_only) {
    TRIALS (16) {
        jo_world *world = new_world(10, trial);
        add_floor(world, 0.5F);
        float slope = trial < 8 ? uniform(0.1, 0.75) : uniform(0.9, 1.4);
        add(world, fixed(jo_polygon_def((jo_vec2[]){{2, 0}, {22, 0}, {22, 20 * tanf(slope)}}, 3)),
            0, 0);
        jo_mover hero = hero_at(trial, 0);
        walk(world, &hero, 3, 120);
        jo_point reached = hero.shape.position;
        walk(world, &hero, 0, 60);
        NEAR_TO(reached.x, trial < 8 ? 6 : 1.8, trial < 8 ? 0.15 : 0.2);
        NEAR_TO(hero.shape.position.x, reached.x, 1e-3);
        for (int step = 0; step < 100; step++)
            walk(world, &hero, -3, 1), CHECK(hero.ground != JO_NONE);
        jo_world_destroy(world);
    }
}

TEST(a_mover_rides_a_platform_and_drops_through_it) {
    TRIALS (8) {
        jo_world *world = new_world(10, trial);
        add(world, fixed(jo_box_def(100, 1)), 0, -10.5);
        jo_body_def lift = moving(one_way(4, 0.4F), 0, uniform(-1, 4));
        lift.type = JO_KINEMATIC;
        add(world, lift, 0, -0.5);
        jo_mover hero = hero_at(trial, 0);
        walk(world, &hero, 0, 40);
        OK(jo_world_set_velocity(world, 1, (jo_vec2){uniform(-3, 3), uniform(-2, 2)}, 0));
        walk(world, &hero, 0, 60);
        NEAR_TO(hero.shape.position.x, state_of(world, 1).position.x, 1e-3);
        NEAR_TO(hero.shape.position.y - state_of(world, 1).position.y, 0.95, 0.01);
        hero.drop = true;
        walk(world, &hero, 0, 1);
        hero.drop = false;
        walk(world, &hero, 0, 150);
        EQUAL(hero.ground, 0);
        jo_world_destroy(world);
    }
}

TEST(a_mover_slides_down_a_wall_that_it_presses_on) {
    jo_world *world = new_world(10, 1);
    add(world, fixed(jo_box_def(1, 100)), 1, 0);
    jo_mover hero = hero_at(1, 0);
    walk(world, &hero, 5, 60);
    NEAR_TO(hero.shape.position.x, 0.15, 0.01);
    NEAR_TO(hero.velocity.y, -10, 1e-3);
    NEAR_TO(hero.shape.position.y, 0.76 - 5 - 10.0 / 120, 0.05);
    jo_world_destroy(world);
}

static jo_body add_kinematic(jo_world *world, jo_body_def def, double x, double y) {
    def.type = JO_KINEMATIC;
    return add(world, def, x, y);
}

static int steps_in_the_air(jo_world *world, jo_mover *hero, float speed) {
    int steps = 1;
    for (; hero->ground == JO_NONE && steps < 500; steps++) walk(world, hero, speed, 1);
    return steps;
}

TEST(a_mover_that_is_within_one_way_tiles_falls_as_through_air) {
    TRIALS (8) {
        jo_world *world = new_world(10, trial);
        add_floor(world, 0.5F);
        jo_body_def tile = fixed(jo_box_def(uniform(0.5, 2), 0.2F));
        tile.one_way = true;
        for (int i = -2; i < 20; i++) add(world, tile, (float)i * tile.size.x, 1.6);
        jo_mover hero = hero_at(trial, 0);
        walk(world, &hero, 0, 10);
        hero.velocity.y = 5;
        float speed = uniform(2, 5);
        walk(world, &hero, speed, 1);
        NEAR_TO(steps_in_the_air(world, &hero, speed), 59, 1);
        EQUAL(hero.ground, 0);
        jo_world_destroy(world);
    }
}

TEST(a_mover_that_hops_on_a_moving_platform_keeps_its_place) {
    TRIALS (4) {
        jo_world *world = new_world(10, trial);
        add_kinematic(world, moving(jo_box_def(20, 1), uniform(-5, 5), 0), 0, -0.5);
        jo_mover hero = hero_at(trial, 0);
        walk(world, &hero, 0, 10);
        double place = hero.shape.position.x - state_of(world, 0).position.x;
        for (int step = 0; step < 300; step++) {
            if (step % 100 == 0) hero.velocity.y = 5;
            walk(world, &hero, hero.velocity.x, 1);
        }
        NEAR_TO(hero.shape.position.x - state_of(world, 0).position.x, place, 1e-3);
        jo_world_destroy(world);
    }
}

TEST(a_mover_stays_put_on_a_seesaw) {
    TRIALS (4) {
        jo_world *world = new_world(10, trial);
        add_kinematic(world, jo_box_def(8, 0.2F), 0, -0.1);
        jo_mover hero = hero_at(trial, 1.5);
        hero.step_height = 0;
        walk(world, &hero, 0, 10);
        float swing = uniform(0.2, 0.5);
        for (int step = 1; step <= 600; step++) {
            OK(jo_world_steer(world, 0, (jo_point){0, -0.1}, swing * (float)sin(step * PI / 60)));
            walk(world, &hero, 0, 1);
            EQUAL(hero.ground, 0);
        }
        NEAR_TO(hero.shape.position.x, 1.5, 0.05);
        jo_world_destroy(world);
    }
}

TEST(a_mover_runs_up_stairs_at_any_speed_and_stands_in_a_notch) {
    TRIALS (8) {
        jo_world *world = new_world(10, trial);
        add_floor(world, 0.5F);
        for (int i = 0; i < 20; i++)
            add(world, fixed(jo_box_def(20, 0.18F)), 11 + i * 0.25, 0.09 + i * 0.18);
        add(world, fixed(jo_path_def((jo_vec2[]){{-3, 6}, {0, 0}, {3, 6}}, 3, 0.05F)), -10, 1);
        jo_mover hero = hero_at(trial, 0);
        hero.step_height = 0.2F;
        walk(world, &hero, 0, 10);
        float speed = uniform(8, 20);
        walk(world, &hero, speed, 60);
        NEAR_TO(hero.shape.position.x, speed, 0.2);
        hero.shape.position = (jo_point){-10 + uniform(-0.5, 0.5), 6};
        walk(world, &hero, 0, 120);
        EQUAL(hero.ground, 21);
        jo_world_destroy(world);
    }
}

TEST(nothing_presses_a_mover_through_a_one_way_floor) {
    TRIALS (6) {
        jo_world *world = new_world(10, trial);
        jo_body_def floor = fixed(jo_box_def(100, 0.2F));
        floor.one_way = true;
        add(world, floor, 0, -0.1);
        add(world, jo_circle_def(uniform(0.05, 0.3)), uniform(-0.05, 0.05), 3);
        jo_mover hero = hero_at(trial, 0);
        walk(world, &hero, 0, 120);
        AT_MOST(0.74, hero.shape.position.y);
        jo_world_destroy(world);
    }
}

TEST(a_movers_body_is_put_down_with_it_and_is_listed_as_moved_when_it_stops) {
    jo_world *world = new_world(10, 1);
    allow_sleep(world);
    add_floor(world, 0.5F);
    jo_body crate = add(world, jo_box_def(1, 1), 15, 0.5);
    jo_mover hero = hero_at(1, 0);
    hero.shape.id = add_kinematic(world, hero.shape, 0, 0.76);
    walk(world, &hero, 0, 100);
    hero.shape.position.x = 30;
    walk(world, &hero, 4, 5);
    walk(world, &hero, 0, 1);
    NEAR_TO(state_of(world, crate).position.x, 15, 1e-6);
    NEAR_TO(state_of(world, hero.shape.id).position.x, hero.shape.position.x, 1e-4);
    jo_body_list moved;
    OK(jo_world_bodies_moved(world, &moved));
    CHECK(moved.count == 1 && moved.items[0] == hero.shape.id);
    jo_world_destroy(world);
}

TEST(whatever_falls_on_a_one_way_shelf_stays_on_it) {
    TRIALS (64) {
        jo_world *world = new_world(10, trial);
        jo_body_def shelf = one_way(40, spread(0.04, 1));
        if (trial % 16 >= 8)
            shelf.type = JO_KINEMATIC,
            shelf.oscillation = (jo_oscillation){{0, 0.005F}, uniform(5, 40)};
        add(world, shelf, 0, -shelf.size.y / 2);
        float size = spread(0.3, 1.2);
        jo_body_def def =
            trial % 8 < 4 ? any_shape((int)trial % 4, size) : any_figure((int)trial % 4, size);
        add(world,
            turned(made(def, 0.6F, trial % 3 ? 0 : 0.4F),
                   def.fixed_rotation ? 0 : uniform(-PI, PI)),
            0, size + uniform(0.3, 3));
        run(world, 120);
        AT_MOST(0, state_of(world, 1).position.y);
        jo_world_destroy(world);
    }
}
