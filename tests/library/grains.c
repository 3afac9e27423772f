/* Any size, periodic cells, driven walls, rolling resistance and bulk measures. */
#include "lab.h"

static void set_step_and_cell(jo_world *world, double time_step, jo_cell cell) {
    jo_settings settings = jo_world_settings(world);
    settings.time_step = time_step;
    settings.periodic = cell;
    OK(jo_world_configure(world, &settings));
}

static jo_bulk bulk_of(jo_world *world, jo_point position, jo_vec2 size) {
    jo_bulk bulk;
    OK(jo_world_measure(world, &(jo_region){position, size, 1, 1}, &bulk));
    return bulk;
}

/* Contacts are counted at a quarter of the step, as the manual advises. */
static jo_world *bed_of_size(float k) {
    jo_world *world = new_world(10, 3);
    set_step_and_cell(world, JO_STEP_SECONDS * sqrt((double)k) / 4, (jo_cell){{0, 0}, {0, 0}});
    add_room(world, 16 * k, 50 * k, 0.5F, 0);
    for (int i = 0; i < 300; i++)
        add(world, made(jo_circle_def((i % 7 % 2 ? 0.5F : 0.7F) * k), 0.5F, 0.3F),
            k * (0.9F + 1.5F * (float)(i % 10) + uniform(0, 0.1)), k * (1 + 1.5 * floor(i / 10.0)));
    run(world, 3600);
    return world;
}

TEST(a_bed_packs_alike_at_every_size) {
    static const float sizes[] = {1, 2e-4F, 0.002F, 50};
    for (int i = 0; i < 4; i++) {
        float k = sizes[i];
        jo_world *world = bed_of_size(k);
        jo_bulk bulk = bulk_of(world, (jo_point){8 * k, 11 * k}, (jo_vec2){12 * k, 16 * k});
        NEAR_TO(bulk.packing_fraction, 0.8, 0.02);
        NEAR_TO(bulk.coordination_loaded, 3.35, 0.2);
        AT_MOST(jo_world_stats(world).overlap_max, 0.02 * k);
        jo_world_destroy(world);
    }
}

TEST(a_bead_leaves_another_where_theory_says_at_every_size) {
    for (int i = 0; i < 3; i++) {
        double k = 50 / pow(200, i);
        jo_world *world = new_world(10, 1);
        set_step_and_cell(world, JO_STEP_SECONDS * sqrt(k), (jo_cell){{0, 0}, {0, 0}});
        add(world, fixed(jo_circle_def((float)k / 2)), 0, 0);
        add(world, made(jo_circle_def((float)k / 2), 0, 0), k * sin(0.3), k * cos(0.3));
        run(world, 150);
        WITHIN_SHARE(state_of(world, 1).velocity.x / sqrt(10 * k), pow(2 * cos(0.3) / 3, 1.5),
                     0.03);
        jo_world_destroy(world);
    }
}

TEST(every_shape_meets_another_across_a_periodic_edge_as_it_would_inside) {
    for (int trial = 0; trial < 32; trial++) {
        jo_vec2 after[2];
        for (int wrapped = 0; wrapped < 2; wrapped++) {
            jo_world *world = new_world(0, (uint64_t)trial);
            set_step_and_cell(world, 0, (jo_cell){{0, 0}, {20, 16}});
            add(world, moving(made((trial % 8 < 4 ? any_shape : any_figure)(trial, 1), 0, 1), 3, 3),
                wrapped ? 19 : 9, wrapped ? 15 : 7);
            add(world, made(any_shape(trial / 8, 1), 0, 1), wrapped ? 0.25 : 10.25,
                wrapped ? 0.25 : 8.25);
            run(world, 40);
            after[wrapped] = state_of(world, 1).velocity;
            NEAR_TO(state_of(world, 0).position.x, 10, 10);
            jo_world_destroy(world);
        }
        AT_LEAST(hypotf(after[0].x, after[0].y), 0.1);
        AT_MOST(hypotf(after[1].x - after[0].x, after[1].y - after[0].y), 0.02);
    }
}

TEST(a_nearly_jammed_elastic_gas_keeps_most_of_its_energy) {
    enum { SIDE = 20 };
    const double pitch = 0.5 * sqrt(PI / sqrt(12) / 0.88), rise = pitch * sqrt(0.75);
    jo_world *world = new_world(0, 1);
    set_step_and_cell(world, JO_STEP_SECONDS, (jo_cell){{0, 0}, {SIDE * pitch, SIDE * rise}});
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        jo_point v = rotated(20, 0, uniform(0, 2 * PI));
        add(world, moving(made(jo_circle_def(0.25F), 0, 1), v.x, v.y),
            pitch * (i % SIDE + 0.5 * (row % 2)), rise * row);
    }
    double start = energy_of(world);
    run(world, 300);
    NEAR_TO(energy_of(world) / start, 0.9, 0.1);
    jo_world_destroy(world);
}

TEST(a_periodic_gas_keeps_its_energy_and_momentum_and_has_its_pressure) {
    jo_world *world = new_world(0, 2);
    set_step_and_cell(world, 0, (jo_cell){{0, 0}, {20, 20}});
    for (int i = 0; i < 400; i++) {
        float x = uniform(-3, 3), y = uniform(-3, 3);
        add(world, moving(made(jo_circle_def(0.3F), 0, 1), x, y), 0.5 + i % 20,
            0.5 + floor(i / 20.0));
    }
    jo_stats before = jo_world_stats(world);
    double pressure = 0, filled = PI * 0.09;
    run(world, 100);
    for (int step = 0; step < 600; step++) {
        run(world, 1);
        jo_bulk bulk = bulk_of(world, (jo_point){10, 10}, (jo_vec2){20, 20});
        pressure += (bulk.stress_xx + bulk.stress_yy) / 1200;
        NEAR_TO(bulk.packing_fraction, filled, 1e-4);
    }
    WITHIN_SHARE(jo_world_stats(world).kinetic_energy, before.kinetic_energy, 0.002);
    NEAR_TO(jo_world_stats(world).momentum_x, before.momentum_x, 1e-3);
    /* Henderson's equation of state for hard discs. */
    WITHIN_SHARE(pressure,
                 before.kinetic_energy / 400 * (1 + filled * filled / 8) / pow(1 - filled, 2),
                 0.03);
    jo_world_destroy(world);
}

TEST(a_shaken_plate_throws_a_grain_only_past_gravity) {
    for (int hard = 0; hard < 2; hard++) {
        jo_world *world = new_world(10, 1);
        jo_body_def plate = jo_box_def(9, 1), grain = jo_circle_def(0.5F);
        float rate = 2 * (float)PI, amplitude = (hard ? 13.0F : 9.0F) / (rate * rate);
        double gap = 0;
        plate.type = JO_KINEMATIC;
        plate.oscillation = (jo_oscillation){{0, amplitude}, 1};
        add(world, plate, 0, -0.5);
        add(world, moving(grain, 0, amplitude * rate), 0, 0.5);
        for (int step = 1; step <= 120; step++) {
            run(world, 1);
            NEAR_TO(state_of(world, 0).position.y + 0.5, amplitude * sin(2 * PI * step / 60), 1e-4);
            gap = fmax(gap, state_of(world, 1).position.y - state_of(world, 0).position.y - 1);
        }
        EQUAL(gap > 0.005, hard);
        jo_world_destroy(world);
    }
}

TEST(rolling_resistance_slows_a_disc_at_the_textbook_rate) {
    jo_world *world = new_world(10, 1);
    jo_body_def disc = moving(jo_circle_def(0.5F), 3, 0);
    disc.angular_velocity = -6, disc.rolling_resistance = 0.06F;
    add_floor(world, 0.6F);
    add(world, disc, 0, 0.5);
    run(world, 120);
    WITHIN_SHARE(speed_of(world, 1), 3 - 2 * 0.6 / 1.5, 0.01);
    run(world, 400);
    AT_MOST(speed_of(world, 1), 1e-3);
    jo_world_destroy(world);
}

TEST(a_regions_stress_is_the_weight_above_and_ignores_strays_and_apparatus) {
    jo_world *world = new_world(10, 1);
    jo_body_def lid = jo_box_def(1, 1);
    lid.apparatus = true, lid.mass = 5;
    add_floor(world, 0.6F);
    for (int i = 0; i < 6; i++) add(world, jo_box_def(1, 1), 0, i + 0.5);
    add(world, lid, 0, 6.5);
    add(world, jo_circle_def(0.5F), 150, 0.5);
    run(world, 120);
    jo_bulk layers[7];
    OK(jo_world_measure(world, &(jo_region){{0, 3.5}, {1, 7}, 1, 7}, layers));
    for (int i = 0; i < 6; i++) WITHIN_SHARE(layers[i].stress_yy, 50 + 10 * (5.5 - i), 0.005);
    EQUAL(layers[6].bodies, 0);
    EQUAL(jo_world_stats(world).bodies, 7);
    jo_world_destroy(world);
}

TEST(every_overlap_is_found_before_any_step) {
    enum { COUNT = 300 };
    jo_world *world = new_world(0, 1);
    jo_body_def defs[COUNT];
    size_t expected = 0;
    for (int i = 0; i < COUNT; i++) {
        defs[i] = jo_circle_def(uniform(0.3, 0.6));
        defs[i].position.x = uniform(0, 15), defs[i].position.y = uniform(0, 15);
        add(world, defs[i], defs[i].position.x, defs[i].position.y);
        for (int j = 0; j < i; j++)
            expected +=
                hypot(defs[i].position.x - defs[j].position.x,
                      defs[i].position.y - defs[j].position.y) < defs[i].radius + defs[j].radius;
    }
    jo_contact_list found;
    OK(jo_world_overlaps(world, &found));
    EQUAL(found.count, expected);
    jo_world_destroy(world);
}

/* LAMMPS gives 0.245 m g d, with gran/hooke/history and a stiffness of 10⁵ m g / d. */
TEST(a_shaken_bed_is_as_warm_as_in_lammps) {
    enum { BEADS = 300, LOOKS = 100 };
    const double d = 0.002;
    jo_world *world = new_world(10, 1);
    jo_settings settings = jo_world_settings(world);
    jo_world_destroy(world);
    settings.time_step = 0.001;
    settings.periodic.max.x = 20 * d;
    world = jo_world_create(NULL);
    OK(jo_world_configure(world, &settings));
    jo_body_def plate = made(jo_box_def(0.04F, 0.01F), 0, 0.9F);
    plate.type = JO_KINEMATIC;
    plate.oscillation = (jo_oscillation){{0, 0.0005F}, 50};
    add(world, plate, 10 * d, -0.005);
    for (int i = 0; i < BEADS; i++) {
        int row = i / 16;
        float radius = uniform(0.0009, 0.0011);
        jo_body_def bead = dense(made(jo_circle_def(radius), 0, 0.9F), 1e-5F / (radius * radius));
        add(world, moving(bead, uniform(-0.08, 0.08), 0), (i % 16 + 0.5) * 1.25 * d,
            (row + 1) * 1.25 * d);
    }
    run(world, 1000);
    double sum = 0, squares = 0;
    for (int look = 0; look < LOOKS; look++) {
        run(world, 13);
        for (jo_body id = 1; id <= BEADS; id++) {
            double v = state_of(world, id).velocity.x;
            sum += v / (BEADS * LOOKS), squares += v * v / (BEADS * LOOKS);
        }
    }
    WITHIN_SHARE((squares - sum * sum) / (10 * d), 0.245, 0.2);
    jo_world_destroy(world);
}
