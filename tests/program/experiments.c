/* The built-in experiments agree with their theories. */
#include "record/experiments.h"
#include "base/numbers.h"
#include "base/random.h"
#include "bench.h"
#include "record/simulation.h"
#include "scene/load.h"

static findings after(const char *name, uint32_t count, int steps) {
    static simulation sim;
    sim = (simulation){.observing = true};
    WORKS(scene_load(&sim.scene, name, &(load_options){.count = count, .seed = 2}, &why));
    while (steps-- > 0) WORKS(simulation_step(&sim, &why) == STEP_DONE);
    findings found = experiment_findings(&sim.observer, &sim.scene);
    scene_destroy(&sim.scene);
    return found;
}

/* For as long as it usually runs, with up to two overrides. */
static findings as_built(const char *name, uint32_t count, const char *first, const char *second) {
    static simulation sim;
    sim = (simulation){.observing = true};
    WORKS(scene_load(&sim.scene, name,
                     &(load_options){.count = count,
                                     .seed = 2,
                                     .overrides = {{first, second}, second ? 2 : first != NULL}},
                     &why));
    while (time_now(&sim.scene) <
           (sim.scene.usual_seconds > 0 ? sim.scene.usual_seconds : 600 * step_length(&sim.scene)))
        WORKS(simulation_step(&sim, &why) == STEP_DONE);
    assert_string_equal(sim.trust.warning.text, "");
    findings found = experiment_findings(&sim.observer, &sim.scene);
    scene_destroy(&sim.scene);
    return found;
}

/* The theory that the program prints and what it measures both meet a figure worked out here. */
static void expect_both(finding found, double expected, double theory_share,
                        double measured_share) {
    WITHIN_SHARE(found.theory, expected, theory_share);
    WITHIN_SHARE(found.measured, expected, measured_share);
}

/* Equal discs as they are built: 0.5 m wide, of 1 kg/m², in a room of four walls. */
typedef struct {
    double density, filled, crowding, heat, rate, restitution;
} disc_gas;

static const double disc_mass = PI / 16;

static disc_gas gas_after(const char *name, uint32_t count, int steps) {
    scene s;
    jo_body_def floor, side, disc;
    WORKS(scene_load(&s, name, &(load_options){.count = count, .seed = 2}, &why));
    CHECK(!jo_world_get(s.world, 0, &floor) && !jo_world_get(s.world, 2, &side) &&
          !jo_world_get(s.world, 4, &disc) && disc.radius == 0.25F);
    step_scene(&s, steps);
    disc_gas g = {count / (double)((floor.size.x - 2 * side.size.x) * side.size.y)};
    g.filled = g.density * PI / 16;
    g.crowding = (1 - 0.4375 * g.filled) / pow(1 - g.filled, 2);
    g.heat = jo_world_stats(s.world).kinetic_energy / count;
    g.rate = g.density * g.crowding * sqrt(PI * g.heat / disc_mass);
    g.restitution = disc.restitution;
    scene_destroy(&s);
    return g;
}

TEST(a_gas_has_maxwells_speed_enskogs_rate_and_its_pressure) {
    disc_gas g = gas_after("gas", 3000, 0);
    findings found = after("gas", 3000, 600);
    expect_both(found.items[0], sqrt(PI / 2 * g.heat / disc_mass), 0.001, 0.04);
    expect_both(found.items[1], g.rate, 0.005, 0.04);
    expect_both(found.items[2], g.density * g.heat * (1 + 2 * g.filled * g.crowding), 0.005, 0.04);
}

TEST(an_inelastic_gas_cools_by_haffs_law) {
    disc_gas g = gas_after("cooling", 2000, 120);
    double cooling_time = 4 / ((1 - g.restitution * g.restitution) * g.rate);
    expect_both(after("cooling", 2000, 900).items[0], 2000 * g.heat / pow(1 + 13 / cooling_time, 2),
                0.005, 0.03);
}

TEST(the_cradles_last_ball_rises_as_high_as_the_first) {
    expect_both(after("cradle", 0, 200).items[0], 4 * (1 - cos(0.7)), 0.001, 0.01);
}

TEST(galtons_board_gives_the_binomial_mean_and_spread) {
    findings found = after("galton", 400, 9000);
    expect_both(found.items[0], 6, 0, 0.12);
    expect_both(found.items[1], 1.7320508, 1e-6, 0.12);
}

TEST(the_pendulum_has_the_exact_period) {
    expect_both(after("pendulum", 0, 600).items[0], 2 * PI * sqrt(0.2) * 1.07318, 0.0006, 0.001);
}

TEST(two_blocks_count_out_pi) {
    static const int digits[] = {3, 31, 314, 3141};
    for (uint32_t i = 0; i < COUNT(digits); i++)
        NEAR_TO(after("pi", i + 1, i < 3 ? 600 : 1800).items[0].measured, digits[i], 0);
}

TEST(numbers_in_records_keep_their_digits) {
    random_source random = {1};
    for (int i = 0; i < 20000; i++) {
        char text[2 * LONGEST_NUMBER];
        double value = random_normal(&random) * pow(10, random_between(&random, -25, 25));
        put_number(text, value, i % 2 ? DIGITS_OF_VALUE : DIGITS_OF_PLACE, 0);
        WITHIN_SHARE(strtod(text, NULL), value, i % 2 ? 6e-7 : 6e-12);
    }
}

/* Beverloo's C n √g (D - d)^1.5, for grains packed to 0.8. Free fall from a half circle gives C =
 * 0.874. The claim is of the exponent, within a tenth. */
TEST(the_hopper_flows_by_beverloos_law_at_any_size) {
    findings narrow = as_built("hopper", 0, "opening=8", NULL),
             wide = as_built("hopper", 0, "opening=14", NULL),
             small = as_built("hopper", 0, "opening=14", "diameter=0.002");
    WITHIN_SHARE(narrow.items[1].theory, 0.874 * 0.8 * 4 / PI * pow(narrow.items[2].measured, 1.5),
                 0.001);
    NEAR_TO(log(wide.items[1].measured / narrow.items[1].measured) /
                log(wide.items[2].measured / narrow.items[2].measured),
            1.5, 0.1 * 1.5);
    WITHIN_SHARE(small.items[1].measured, wide.items[1].measured, 0.05);
}

TEST(discs_jam_where_silbert_found) {
    findings smooth = as_built("jam", 700, "friction=0", "rate=0.002"),
             rough = as_built("jam", 700, "friction=0.5", "rate=0.002");
    expect_both(smooth.items[0], 0.843, 0, 0.012);
    expect_both(smooth.items[1], 3.96, 0, 0.04);
    expect_both(rough.items[0], 0.801, 1e-9, 0.025);
    expect_both(rough.items[1], 3.15, 1e-9, 0.065);
}

/* docs/experiments.md claims a quarter for the friction, and 2% for the packing. */
TEST(a_sheared_layer_has_da_cruzs_friction_and_packing) {
    findings found = as_built("shear", 600, NULL, NULL);
    WITHIN_SHARE(found.items[0].measured, 0.22 + found.items[2].measured, 0.25);
    WITHIN_SHARE(found.items[1].measured, 0.81 - 0.3 * found.items[2].measured, 0.02);
}

TEST(a_silos_stress_saturates_at_janssens_length) {
    findings found = as_built("silo", 800, "width=12", NULL);
    expect_both(found.items[0], 0.024 / (2 * found.items[1].measured * found.items[2].measured),
                1e-4, 0.2);
}

TEST(an_intruder_rises_only_when_the_shaking_passes_gravity) {
    NEAR_TO(as_built("shaker", 250, "shaking=0.9", NULL).items[1].measured, 0, 0.05);
    AT_LEAST(as_built("shaker", 250, "shaking=2", NULL).items[1].measured, 0.4);
}

TEST(the_lessons_measure_what_the_textbook_says) {
    expect_both(as_built("incline", 0, "angle=40", "friction=0.3").items[0],
                10 * (sin(2 * PI / 9) - 0.3 * cos(2 * PI / 9)), 1e-4, 0.002);
    expect_both(as_built("carts", 0, "mass_b=3", "restitution=1").items[1], -1, 1e-4, 0.005);
    expect_both(as_built("projectile", 0, "angle=45", NULL).items[0], 22.5, 0.001, 0.001);
    expect_both(as_built("atwood", 0, "mass_b=3", NULL).items[0], 2, 1e-4, 0.002);
    expect_both(as_built("spring", 0, "stiffness=50", NULL).items[0], 2 * PI / 5, 1e-4, 0.002);
}

static void expect_agreement(findings found, size_t count, double share) {
    CHECK(found.count >= count && !found.lapse);
    for (size_t i = 0; i < count; i++)
        WITHIN_SHARE(found.items[i].measured, found.items[i].theory, share);
}

TEST(a_lever_balances_and_blocks_float_by_their_densities) {
    findings lever = as_built("lever", 0, "mass_a=3", "arm_a=1"),
             floating = as_built("floating", 0, "liquid_density=1.5", NULL);
    expect_both(lever.items[0], 30, 0.001, 0.001);
    expect_both(lever.items[1], 30, 0.001, 0.001);
    findings tipped = as_built("lever", 0, "mass_b=4", NULL);
    CHECK(tipped.lapse && isnan(tipped.items[1].theory));
    expect_both(floating.items[0], 0.4, 0.001, 0.005);
    expect_both(floating.items[1], 0.6, 0.001, 0.005);
    expect_both(floating.items[2], (7.8 - 1.5) * 4, 0.001, 0.001);
}

TEST(a_rocket_climbs_by_its_thrust_less_its_weight) {
    expect_both(as_built("rocket", 0, "thrust=51", "mass=3").items[0], 7, 0.001, 0.001);
}

TEST(springs_resonate_and_a_pulse_runs_at_the_speed_of_its_string) {
    findings shaken = as_built("resonance", 0, NULL, NULL);
    expect_agreement(shaken, 3, 0.02);
    expect_both(shaken.items[1], 0.15 * hypot(1, 1.6 * PI / 0.6), 0.001, 0.01);
    expect_both(as_built("waves", 0, "tension=3", "mass_per_length=0.75").items[0], 2, 0.002, 0.02);
}

TEST(planets_keep_keplers_second_and_third_laws) {
    findings found = as_built("kepler", 0, "eccentricity=0.4", NULL);
    expect_agreement(found, 3, 0.001);
    WITHIN_SHARE(found.items[1].measured, 4 * PI * PI / 120, 0.001);
}

TEST(a_gas_under_a_piston_follows_its_adiabat) {
    findings start = after("piston", 200, 1), squeezed = after("piston", 200, 900);
    WITHIN_SHARE(squeezed.items[0].measured, squeezed.items[0].theory, 0.04);
    WITHIN_SHARE(squeezed.items[1].measured, squeezed.items[1].theory, 0.15);
    CHECK(squeezed.items[0].measured / start.items[0].measured >
          start.items[2].measured / squeezed.items[2].measured);
}

TEST(sound_runs_at_the_speed_that_the_grains_stiffness_gives) {
    expect_both(as_built("sound", 120, "stiffness=5000", NULL).items[0],
                0.00198 * sqrt(2500 / (2500 * PI / 4 * 8e-9)), 0.002, 0.01);
}

TEST(dense_grains_pass_a_peak_of_strength_and_a_heap_keeps_a_slope) {
    findings squeezed = as_built("biaxial", 700, NULL, NULL);
    WITHIN_SHARE(squeezed.items[1].measured, 0.28, 0.25);
    CHECK(squeezed.items[0].measured > squeezed.items[1].measured + 0.04);
    CHECK(as_built("repose", 300, NULL, NULL).items[0].measured > 15);
}
