/* Loaded stacks, deep beds and long machines, drawn at random: they hold, and come to rest.
 * FIRST_SEED and SCENES in the environment choose others than the usual ones. */
#include "lab.h"

#include <stdio.h>

/* Each scene is given a world, and returns how far it is from what is claimed: 1 is just too far.
 */
static void for_each_seed(double (*scene)(jo_world *), uint64_t one_in) {
    uint64_t first = from_environment("FIRST_SEED", 1),
             count = from_environment("SCENES", 100) / one_in, failed = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        jo_world *world = new_world(10, seed);
        double error = scene(world);
        if (!(error < 1))
            printf("seed %d: %.3g times what is allowed\n", (int)seed, error), failed++;
        jo_world_destroy(world);
    }
    EQUAL(failed, 0);
}

static double wall_under_a_slab(jo_world *world) {
    float size = spread(0.2, 1.6);
    int courses = (int)uniform(1, 13), across = (int)uniform(1, 8);
    add_floor(world, 0.6F);
    for (int row = 0; row < courses; row++) {
        for (int i = 0; i < across + row % 2; i++) {
            double from = fmax(i - 0.5 * (row % 2), 0), to = fmin(i + 1 - 0.5 * (row % 2), across);
            add(world, jo_box_def((float)(to - from) * size, size / 2), (from + to) / 2 * size,
                (row + 0.5) * size / 2);
        }
    }
    double height = courses * (double)size / 2, middle = across * (double)size / 2;
    jo_body load = add(
        world, dense(jo_box_def((float)across * size, size), spread(1, 1000) / 2 / (float)across),
        middle, height + size / 2);
    allow_sleep(world);
    run(world, 300);
    jo_point at = state_of(world, load).position;
    return hypot(at.x - middle, at.y - height - size / 2) / (0.03 * height) +
           (double)jo_world_stats(world).awake;
}

TEST(a_dry_wall_bears_up_to_a_thousand_bricks_weight_and_sleeps) {
    for_each_seed(wall_under_a_slab, 4);
}

/* No wall carries its weight. */
static double deep_bed(jo_world *world) {
    enum { ACROSS = 6 };
    int count = ACROSS * (int)spread(40, 250);
    jo_settings settings = jo_world_settings(world);
    settings.periodic.max.x = ACROSS * 0.6;
    OK(jo_world_configure(world, &settings));
    add(world, fixed(jo_box_def(ACROSS * 0.6F, 2)), ACROSS * 0.3, -1);
    for (int i = 0; i < count; i++) {
        int row = i / ACROSS;
        add(world, jo_circle_def(uniform(0.22, 0.28)), 0.6 * (i % ACROSS) + 0.3 * (row % 2),
            0.3 + 0.52 * row);
    }
    run(world, 3000);
    double squares = 0;
    for (int i = 1; i <= count; i++) squares += pow(speed_of(world, (jo_body)i), 2);
    return sqrt(squares / count) / (0.005 * sqrt(10 * 0.5));
}

TEST(a_bed_of_any_depth_comes_to_rest) { for_each_seed(deep_bed, 50); }

/* A tree of links that hangs from the world, on hinges or on hinges and welds, and swings. */
static double hanging_tree(jo_world *world) {
    int count = (int)spread(10, 1000);
    float length = spread(0.1, 1), densities = spread(1, 100), welds = uniform(-1, 1),
          branches = spread(0.001, 0.1);
    jo_point *tips = calloc((size_t)count, sizeof *tips);
    double mass = 0, reach = 0, worst = 0;
    for (int i = 0; i < count; i++) {
        int parent = uniform(0, 1) < branches ? (int)uniform(0, i) - 1 : i - 1;
        jo_point root = parent < 0 ? (jo_point){0, 0} : tips[parent];
        double angle = -PI / 2 + uniform(-0.6, 0.6);
        jo_point half = rotated(length / 2, 0, angle);
        jo_body_def def =
            dense(turned(jo_box_def(length, length / 5), angle), spread(1, densities));
        def.group = 1;
        jo_body link = add(world, def, root.x + half.x, root.y + half.y);
        add_joint(world, pin(world, uniform(0, 1) < welds ? JO_WELD : JO_HINGE,
                             parent < 0 ? JO_NONE : (jo_body)parent, link, root.x, root.y));
        tips[i] = (jo_point){root.x + 2 * half.x, root.y + 2 * half.y};
        mass += state_of(world, link).mass, reach = fmax(reach, -tips[i].y);
    }
    free(tips);
    double start = energy_of(world);
    run(world, 60);
    jo_joint_state j;
    for (size_t cursor = 0; jo_world_joints(world, &cursor, &j, 1);)
        worst += j.distance / (count * (double)length);
    return fmax(worst / 0.01, (energy_of(world) - start) / (0.01 * mass * 10 * reach));
}

TEST(ten_to_a_thousand_jointed_bodies_stretch_by_under_a_hundredth_and_gain_nothing) {
    for_each_seed(hanging_tree, 10);
}

/* Planks that hang in a V. Returns the last. */
static jo_body add_bridge(jo_world *world, int half, float size) {
    jo_body last = JO_NONE;
    for (int i = -half; i < half; i++) {
        jo_body_def def = turned(jo_box_def(0.9F * size, 0.2F * size), i < 0 ? -0.29 : 0.29);
        jo_body plank = add(world, def, (i + 0.5) * size, 0.3 * size * fabs(i + 0.5));
        add_joint(world, pin(world, JO_HINGE, last, plank, i * (double)size, 0.3 * size * abs(i)));
        last = plank;
    }
    add_joint(world, pin(world, JO_HINGE, JO_NONE, last, half * (double)size, 0.3 * size * half));
    return last;
}

/* A crate is set or dropped on it. */
static double loaded_bridge(jo_world *world) {
    int half = (int)uniform(4, 16);
    float size = spread(0.3, 1.2), planks = spread(1, 1000), drop = fmaxf(uniform(-4, 4), 0);
    jo_body last = add_bridge(world, half, size);
    jo_body crate =
        add(world, weighing(jo_box_def(2 * size, 2 * size), planks * state_of(world, last).mass), 0,
            (1.5 + drop) * size);
    run(world, 480);
    double lasting = 0; /* It may still be bouncing. */
    for (int step = 0; step < 120; step++) {
        double worst = 0;
        jo_joint_state j;
        run(world, 1);
        for (size_t cursor = 0; jo_world_joints(world, &cursor, &j, 1);)
            worst = fmax(worst, j.distance);
        lasting += worst / 120;
    }
    return fmax(lasting / (0.01 * size), -state_of(world, crate).position.y / (0.1 * size * half));
}

TEST(a_bridge_stretches_by_under_a_hundredth_under_any_load) { for_each_seed(loaded_bridge, 4); }

static double pelted_bridge(jo_world *world) {
    float size = spread(0.3, 1.2), density = spread(1, 16);
    add_bridge(world, (int)uniform(5, 12), size);
    for (int i = 0; i < 15; i++)
        add(world, dense(any_shape(i, 0.8F * size), density * uniform(0.1, 1)),
            size * (1.3 * (i % 5) - 2.6 + uniform(0, 0.1)), size * (8 + 1.3 * floor(i / 5.0)));
    double worst = 0;
    for (int step = 0; step < 180; step++) {
        jo_joint_state j;
        run(world, 1);
        for (size_t cursor = 0; jo_world_joints(world, &cursor, &j, 1);)
            worst = fmax(worst, j.distance);
    }
    return worst / size;
}

TEST(no_blow_parts_a_bridges_hinge_by_a_planks_length) { for_each_seed(pelted_bridge, 4); }

/* They are still parting as they land. */
static double bridge_under_overlapping_grains(jo_world *world) {
    float size = spread(0.3, 1.2);
    add_bridge(world, (int)uniform(7, 12), size);
    for (int i = 0; i < 30; i++)
        add(world, dense(any_shape(i, 1.7F * size), uniform(0.5, 4)),
            size * (1.3 * (i % 6) - 3.3 + uniform(0, 0.1)), size * (3.5 + 1.3 * floor(i / 6.0)));
    run(world, 300);
    return jo_world_stats(world).overlap_max / (0.2 * size); /* a plank's thickness */
}
TEST(grains_that_are_spawned_overlapping_do_not_sink_into_a_bridge) {
    for_each_seed(bridge_under_overlapping_grains, 4);
}

TEST(a_tower_of_any_height_stands_from_its_first_step) {
    for (int count = 100; count <= 400; count += 150) {
        jo_world *world = new_world(10, 1);
        jo_body_def def = jo_box_def(0.5F, 0.5F);
        def.fixed_rotation = true;
        add_floor(world, 0.6F);
        for (int i = 0; i < count; i++) add(world, def, 0, 0.25 + 0.5 * i);
        run(world, 30);
        WITHIN_SHARE(state_of(world, (jo_body)count).position.y + 0.25, 0.5 * count, 0.001);
        jo_world_destroy(world);
    }
}

/* The pyramid's bricks touch with no load, which an active set can't sort out. */
TEST(a_heavy_load_stands_where_it_touches_a_heap) {
    jo_world *world = new_world(10, 1);
    add_floor(world, 0.6F);
    add(world, jo_box_def(1, 1), -0.5, 0.5);
    jo_body load = add(world, dense(jo_box_def(1, 1), 1000), -0.5, 1.5);
    for (int row = 0; row < 14; row++)
        for (int i = 0; i < 14 - row; i++)
            add(world, jo_box_def(0.5F, 0.5F), 0.25 + 0.5 * i + 0.25 * row, 0.25 + 0.5 * row);
    run(world, 30);
    jo_body crate = add(world, dense(jo_box_def(0.5F, 0.5F), 1000), 3.5, 7.5);
    run(world, 120);
    NEAR_TO(state_of(world, load).position.y, 1.5, 0.01);
    NEAR_TO(state_of(world, crate).position.y, 7.25, 0.07);
    jo_world_destroy(world);
}

TEST(columns_that_land_side_by_side_fall_asleep) {
    for (int trial = 0; trial < 4; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        add_room(world, 2.3F, 12, 0.6F, 0);
        for (int i = 0; i < 128; i++) {
            int row = i / 8;
            float width = uniform(0.14, 0.2), height = uniform(0.14, 0.2);
            add(world, jo_box_def(width, height), 0.16 + 0.28 * (i % 8) + uniform(-0.01, 0.01),
                0.14 + 0.28 * row);
        }
        allow_sleep(world);
        run(world, 900);
        EQUAL(jo_world_stats(world).awake, 0);
        jo_world_destroy(world);
    }
}

TEST(two_hinges_that_disagree_report_forces_like_the_weight) {
    jo_world *world = new_world(10, 1);
    add_floor(world, 0.6F);
    jo_body a = add(world, jo_box_def(1, 0.3F), 0, 1), b = add(world, jo_box_def(1, 0.3F), 0.6, 1);
    add_joint(world, pin(world, JO_HINGE, a, b, 0.2, 1.05));
    jo_joint_def second = pin(world, JO_HINGE, a, b, 0.4, 0.95);
    second.local_anchor_b.x += 0.002;
    jo_joint joint = add_joint(world, second);
    run(world, 300);
    jo_joint_state state;
    OK(jo_world_joint(world, joint, &state));
    AT_MOST(hypotf(state.force.x, state.force.y), 20 * 10 * state_of(world, a).mass);
    jo_world_destroy(world);
}

TEST(a_braked_limb_holds_its_moment_through_a_light_hub) {
    jo_world *world = new_world(10, 1);
    jo_body hub = add(world, jo_circle_def(0.5F), 0, 0), spoke = 0;
    add_joint(world, pin(world, JO_HINGE, JO_NONE, hub, 0, 0));
    for (int way = -1; way <= 1; way += 2) {
        spoke = add(world, jo_box_def(3, 0.3F), way * 2.0, 0);
        jo_joint_def brake = pin(world, JO_HINGE, hub, spoke, way * 0.5, 0);
        brake.motor_torque = 1000;
        add_joint(world, brake);
    }
    for (int step = 0; step < 120; step++) {
        run(world, 1);
        NEAR_TO(state_of(world, spoke).position.y, 0, 0.001);
    }
    jo_world_destroy(world);
}

/* Posts and lintels. */
static double storeys(jo_world *world) {
    int levels = (int)uniform(2, 9), bays = (int)uniform(1, 5);
    float post = spread(0.4, 2), thick = post / 5;
    jo_body top = add_floor(world, 0.6F);
    for (int level = 0; level < levels; level++) {
        double y = level * (double)(post + thick);
        for (int i = 0; i <= bays; i++)
            add(world, jo_box_def(thick, post), i * (double)post, y + post / 2);
        top = add(world, jo_box_def((float)bays * post + 2 * thick, thick), bays * (double)post / 2,
                  y + post + thick / 2);
    }
    jo_point start = state_of(world, top).position;
    allow_sleep(world);
    run(world, 600);
    jo_point end = state_of(world, top).position;
    return hypot(end.x - start.x, end.y - start.y) / (0.03 * start.y) +
           (double)jo_world_stats(world).awake;
}

TEST(storeys_of_posts_stand_and_sleep) { for_each_seed(storeys, 4); }

TEST(a_strong_arm_does_not_press_through_a_box) {
    TRIALS (6) {
        jo_world *world = new_world(10, trial);
        add_floor(world, 0.6F);
        jo_body box = add(world, jo_box_def(1, 1), 3, 0.5),
                arm = add(world, dense(jo_box_def(3.4F, 0.4F), spread(0.3, 2)), 1.7, 1.2);
        jo_joint_def def = pin(world, JO_HINGE, JO_NONE, arm, 0, 1.2);
        def.motor_speed = -0.5F, def.motor_torque = spread(1e5, 1e6);
        add_joint(world, def);
        run(world, 120);
        NEAR_TO(state_of(world, box).position.y, 0.5, 0.01);
        NEAR_TO(state_of(world, arm).angle, 0, 0.01);
        jo_world_destroy(world);
    }
}
