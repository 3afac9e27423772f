/* The overlap tests, the narrow phase, and what a world accepts. */
#include "lab.h"

TEST(rectangles_and_circles_touch_as_documented) {
    jo_aabb square = jo_aabb_from_rect(0, 0, 100, 100);
    CHECK(jo_aabbs_touch(square, jo_aabb_from_rect(50, 50, 100, 100)));
    CHECK(jo_aabb_touches_circle(jo_aabb_from_rect(50, 50, 100, 200), (jo_circle){{100, 100}, 30}));
    CHECK(jo_aabbs_touch(square, jo_aabb_from_rect(100, 0, 5, 5)));
    CHECK(jo_aabbs_touch(square, jo_aabb_from_rect(100, 100, 5, 5)));
    CHECK(!jo_aabbs_touch(square, jo_aabb_from_rect(100.01F, 0, 5, 5)));
    CHECK(jo_circles_touch((jo_circle){{0, 0}, 2}, (jo_circle){{3, 4}, 3}));
    CHECK(!jo_circles_touch((jo_circle){{0, 0}, 2}, (jo_circle){{3, 4}, 2.99F}));
    CHECK(jo_aabb_touches_circle(square, (jo_circle){{103, 104}, 5}));
    CHECK(!jo_aabb_touches_circle(square, (jo_circle){{104, 104}, 5}));
}

static void expect_manifold(jo_body_def a, jo_body_def b, jo_point at, jo_point normal,
                            double depth, int points) {
    jo_manifold m;
    b.position = at;
    CHECK(jo_collide(&a, &b, &m));
    NEAR_TO(m.normal.x, normal.x, 1e-4);
    NEAR_TO(m.normal.y, normal.y, 1e-4);
    NEAR_TO(m.depth, depth, 1e-4);
    EQUAL(m.point_count, points);
}

TEST(the_narrow_phase_gives_normal_depth_and_points) {
    jo_body_def box = jo_box_def(4, 2), ball = jo_circle_def(0.5F);
    expect_manifold(jo_circle_def(1), ball, (jo_point){0.6, 0.8}, (jo_point){0.6, 0.8}, 0.5, 1);
    expect_manifold(box, jo_box_def(1, 1), (jo_point){0.5, 1.4}, (jo_point){0, 1}, 0.1, 2);
    expect_manifold(box, ball, (jo_point){2.18, 1.24}, (jo_point){0.6, 0.8}, 0.2, 1);
    expect_manifold(box, ball, (jo_point){1.8, 0.1}, (jo_point){1, 0}, 0.7, 1);
    expect_manifold(ball, box, (jo_point){0, -1.3}, (jo_point){0, -1}, 0.2, 1);
    expect_manifold(box, turned(jo_box_def(1, 1), PI / 4), (jo_point){0, 1.6}, (jo_point){0, 1},
                    sqrt(0.5) - 0.6, 1);
    for (int i = 0; i < 20; i++) {
        double angle = uniform(-PI, PI);
        expect_manifold(turned(slab(4, 2), angle), turned(jo_box_def(1, 1), angle),
                        rotated(0.5, 1.4, angle), rotated(0, 1, angle), 0.1, 2);
    }
}

TEST(an_invalid_body_is_refused_and_changes_nothing) {
    jo_world *world = new_world(10, 1);
    jo_body good = add(world, jo_circle_def(1), 0, 0);
    uint64_t before = jo_world_hash(world);
    jo_body_def ball = jo_circle_def(1), heavy = ball, far = ball, lost = ball;
    heavy.density = 0;
    far.position.x = 100001;
    lost.position.y = NAN;
    const struct {
        jo_body_def def;
        const char *cause;
    } cases[] = {
        {jo_circle_def(0), "radius"},
        {jo_circle_def(NAN), "radius"},
        {jo_box_def(1, -1), "size"},
        {jo_box_def(INFINITY, 1), "size"},
        {heavy, "density"},
        {far, "position"},
        {lost, "position"},
        {moving(ball, INFINITY, 0), "velocity"},
        {turned(ball, NAN), "angle"},
        {made(ball, -1, 0), "friction"},
        {made(ball, 0, 1.5F), "restitution"},
        {jo_capsule_def(-1, 1), "length"},
        {jo_compound_def(NULL, 0), "part"},
        {jo_polygon_def((jo_vec2[]){{0, 0}, {1, 1}, {1, 0}, {0, 1}}, 4), "cross"},
        {jo_polygon_def((jo_vec2[]){{0, 0}, {1, 1}, {2, 2}}, 3), "flat"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        EQUAL(jo_world_add(world, &cases[i].def, NULL), JO_ERROR_INVALID);
        CONTAINS(jo_world_error(world), cases[i].cause);
        EQUAL(jo_world_set(world, good, &cases[i].def), JO_ERROR_INVALID);
        EQUAL(jo_world_hash(world), before);
    }
    EQUAL(jo_world_remove(world, 7), JO_ERROR_NOT_FOUND);
    OK(jo_world_remove(world, good));
    EQUAL(add(world, ball, 0, 0), good + 1);
    jo_world_destroy(world);
}

TEST(a_polygon_has_the_textbook_centre_mass_and_inertia_in_either_winding) {
    const jo_vec2 windings[2][3] = {{{0, 0}, {3, 0}, {0, 6}}, {{0, 0}, {0, 6}, {3, 0}}};
    jo_world *world = new_world(0, 1);
    for (int i = 0; i < 2; i++) {
        jo_body_state triangle =
            state_of(world, add(world, jo_polygon_def(windings[i], 3), 10, 20));
        NEAR_TO(triangle.position.x, 11, 1e-5);
        NEAR_TO(triangle.position.y, 22, 1e-5);
        NEAR_TO(triangle.mass, 9, 1e-4);
        NEAR_TO(triangle.inertia, 9 * (9 + 36) / 18.0, 1e-3);
    }
    jo_world_destroy(world);
}

TEST(queries_find_what_testing_every_body_finds) {
    jo_world *world = new_world(0, 2);
    for (int i = 0; i < 400; i++)
        add(world, moving(any_shape(i, uniform(0.2, 3)), 1, 0), uniform(-30, 30), uniform(-30, 30));
    for (jo_body round = 0; round < 60; round++) {
        if (round % 2) run(world, 1);
        OK(jo_world_remove(world, round));
        jo_body newest = add(world, jo_circle_def(1), uniform(-30, 30), uniform(-30, 30));
        jo_body_def region = jo_box_def(uniform(1, 20), uniform(1, 20)), def;
        jo_point at = region.position = state_of(world, newest).position;
        jo_body_list found;
        OK(jo_world_query_region(
            world, (jo_point){at.x - region.size.x / 2, at.y - region.size.y / 2},
            (jo_point){at.x + region.size.x / 2, at.y + region.size.y / 2}, &found));
        size_t next = 0;
        for (jo_body id = round + 1; id <= newest; id++) {
            OK(jo_world_get(world, id, &def));
            if (jo_collide(&region, &def, &(jo_manifold){0}))
                CHECK(next < found.count && found.items[next++] == id);
        }
        EQUAL(next, found.count);
        OK(jo_world_query_point(world, at, &found));
        CHECK(found.count && found.items[found.count - 1] == newest);
    }
    jo_world_destroy(world);
}

TEST(a_body_that_leaves_the_range_is_removed_and_counted) {
    jo_world *world = new_world(0, 1);
    jo_body stays = add(world, moving(jo_circle_def(1), 0.001, 0), 99000, 0),
            leaves = add(world, moving(jo_circle_def(1), 0, -600), 0, -99985);
    run(world, 2);
    EQUAL(jo_world_stats(world).lost, 1);
    EQUAL(jo_world_bodies_lost(world).items[0], leaves);
    allow_sleep(world);
    run(world, 598);
    EQUAL(jo_world_stats(world).bodies, 1);
    NEAR_TO(state_of(world, stays).position.x, 99000.01, 1e-6);
    jo_world_destroy(world);
}

TEST(a_query_by_shape_finds_what_touches_it_and_not_what_is_only_near) {
    jo_world *world = jo_world_create(NULL);
    jo_body_def cup = jo_polygon_def((jo_vec2[]){{-2, 0},
                                                 {2, 0},
                                                 {2, 3},
                                                 {1.5F, 3},
                                                 {1.5F, 0.5F},
                                                 {-1.5F, 0.5F},
                                                 {-1.5F, 3},
                                                 {-2, 3}},
                                     8),
                disc = jo_circle_def(1);
    jo_body_list found;
    CHECK(!jo_world_add(world, &cup, NULL));
    disc.position = (jo_point){0, 1.51};
    CHECK(!jo_world_query_shape(world, &disc, &found) && found.count == 0);
    disc.position = (jo_point){0.51, 1.49};
    CHECK(!jo_world_query_shape(world, &disc, &found) && found.count == 1);
    disc.layers = 2;
    CHECK(!jo_world_query_shape(world, &disc, &found) && found.count == 0);
    jo_world_destroy(world);
}
