/* Contacts and statistics against known values. */
#include "lab.h"

TEST(a_resting_contact_bears_the_weight_and_never_flickers_even_asleep) {
    for (int kind = 0; kind < 3; kind++) {
        jo_world *world = new_world(10, (uint64_t)kind);
        allow_sleep(world);
        add_floor(world, 0.6F);
        jo_body body =
            add(world, kind ? (kind == 1 ? jo_box_def : slab)(2, 1) : jo_circle_def(0.5F), 3, 1.5);
        size_t begun = 0, ended = 0;
        for (int step = 0; step < 600; step++) {
            run(world, 1);
            begun += jo_world_contacts_begun(world).count;
            ended += jo_world_contacts_ended(world).count;
        }
        double weight = 10 * state_of(world, body).mass;
        jo_contact c = open_contacts(world).items[0];
        CHECK(begun == 1 && ended == 0 && !state_of(world, body).awake);
        WITHIN_SHARE(c.normal_force, weight, 0.001);
        WITHIN_SHARE(c.normal_impulse, 10 * weight, 0.001);
        WITHIN_SHARE(c.approach_speed, sqrt(20), 0.03);
        NEAR_TO(c.normal.y, 1, 1e-5);
        NEAR_TO(c.point.x, 3, 0.01);
        jo_world_destroy(world);
    }
}

TEST(a_bounce_begins_and_ends_one_contact_with_the_momentum_exchanged) {
    for (int substeps = 1; substeps <= 16; substeps *= 4) {
        jo_world *world = new_world(0, 1);
        jo_settings settings = jo_world_settings(world);
        settings.substeps = substeps;
        OK(jo_world_configure(world, &settings));
        add_floor(world, 0);
        jo_body ball = add(world, moving(made(jo_circle_def(0.5F), 0, 0.5F), 1, -6), 0, 0.53);
        run(world, 1);
        jo_stats stats = jo_world_stats(world);
        CHECK(stats.begun == 1 && stats.ended == 1 && stats.bounces == 1 && stats.contacts == 0);
        jo_contact c = jo_world_contacts_ended(world).items[0];
        WITHIN_SHARE(c.normal_impulse, 9 * state_of(world, ball).mass, 1e-4);
        WITHIN_SHARE(c.peak_force, 60 * c.normal_impulse, 1e-4);
        WITHIN_SHARE(c.approach_speed, 6, 1e-4);
        jo_world_destroy(world);
    }
}

TEST(the_walls_carry_the_whole_weight_of_a_pile) {
    jo_world *world = new_world(10, 4);
    double weight = 0, carried = 0;
    add_room(world, 8, 40, 0.6F, 0);
    for (int i = 0; i < 150; i++) {
        int row = i / 6;
        weight +=
            10 *
            state_of(world, add(world, any_shape(i, 0.8F), 1 + 1.2 * (i % 6), 1 + 1.2 * row)).mass;
    }
    run(world, 900);
    jo_contact_list open = open_contacts(world);
    for (const jo_contact *c = open.items; c < open.items + open.count; c++)
        if (c->body_a < 4)
            carried += c->normal_force * c->normal.y + c->tangent_force * c->normal.x;
    WITHIN_SHARE(carried, weight, 0.005);
    jo_world_destroy(world);
}

TEST(the_books_balance_and_removal_ends_each_contact_once) {
    jo_world *world = new_world(10, 2);
    size_t open = 0;
    build_busy(world, 120);
    for (jo_body step = 0; step < 500; step++) {
        jo_body victim = step % 5 ? JO_NONE : 4 + step / 5;
        size_t had = victim == JO_NONE ? 0 : state_of(world, victim).contacts, ended = 0;
        if (victim != JO_NONE) OK(jo_world_remove(world, victim));
        run(world, 1);
        jo_contact_list list = jo_world_contacts_ended(world);
        for (size_t i = 0; i < list.count; i++)
            ended += list.items[i].body_a == victim || list.items[i].body_b == victim;
        EQUAL(ended, had);
        jo_stats stats = jo_world_stats(world);
        open += stats.begun - stats.ended;
        EQUAL(stats.contacts, open);
        EQUAL(open_contacts(world).count, open);
    }
    jo_world_destroy(world);
}

/* Six columns of five that don't touch each other, and one body in the air. */
TEST(columns_have_their_known_counts_fabric_and_pressure) {
    jo_world *world = new_world(10, 1);
    add_floor(world, 0.6F);
    for (int column = 0; column < 6; column++)
        for (int i = 0; i < 5; i++)
            add(world, column < 2 ? jo_circle_def(0.5F) : (column < 5 ? jo_box_def : slab)(1, 1),
                2 * column, i + 0.5);
    run(world, 300);
    jo_stats s = jo_world_stats(world);
    EQUAL(s.contacts, 30);
    EQUAL(s.contacts_by_shape[JO_CIRCLE][JO_CIRCLE], 8);
    EQUAL(s.contacts_by_shape[JO_BOX][JO_CIRCLE], 2);
    EQUAL(s.contacts_by_shape[JO_BOX][JO_BOX], 15);
    EQUAL(s.contacts_by_shape[JO_BOX][JO_POLYGON], 1);
    EQUAL(s.contacts_by_shape[JO_POLYGON][JO_POLYGON], 4);
    EQUAL(s.rattlers, 6);
    NEAR_TO(s.coordination, 9.0 / 5, 1e-9);
    NEAR_TO(s.coordination_without_rattlers, 2, 1e-9);
    NEAR_TO(s.sliding_share, 0, 0);
    NEAR_TO(s.fabric_anisotropy, 1, 1e-4);
    NEAR_TO(fabs(s.fabric_angle), PI / 2, 1e-3);
    /* A column's virial is its weight times the height of its centre. */
    WITHIN_SHARE(s.pressure, 10 * 5 * (2 * PI / 4 + 4) * 2.5 / (2 * 11 * 5), 0.01);
    jo_world_destroy(world);
}

TEST(square_and_triangular_lattices_are_isotropic_with_known_contacts) {
    for (int triangular = 0; triangular < 2; triangular++) {
        jo_world *world = new_world(0, 1);
        for (int row = 0; row < 10; row++)
            for (int i = 0; i < 10; i++)
                add(world, jo_circle_def(0.51F), i + (triangular ? row / 2.0 : 0),
                    row * (triangular ? sqrt(0.75) : 1));
        run(world, 1);
        jo_stats s = jo_world_stats(world);
        EQUAL(s.contacts, triangular ? 261 : 180);
        NEAR_TO(s.coordination, triangular ? 5.22 : 3.6, 1e-9);
        NEAR_TO(s.fabric_anisotropy, triangular ? 4.5 / 261 * 2 : 0, 0.002);
        NEAR_TO(s.overlap_mean, 0.02, 0.002);
        jo_world_destroy(world);
    }
}

TEST(the_sliding_share_counts_contacts_at_the_friction_limit) {
    jo_world *world = new_world(10, 1);
    add_floor(world, 0.6F);
    for (int i = 0; i < 4; i++)
        add(world, moving(jo_box_def(2, 1), i == 3 ? 10 : 0, 0), 4 * i, 0.5);
    run(world, 30);
    NEAR_TO(jo_world_stats(world).sliding_share, 0.25, 1e-9);
    jo_contact c = open_contacts(world).items[3];
    WITHIN_SHARE(c.tangent_force, 0.6 * 20, 0.01);
    jo_world_destroy(world);
}
