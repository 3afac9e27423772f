/* The built-in experiments agree with their theories. */
#include "record/experiments.h"
#include "bench.h"
#include "record/simulation.h"

static findings after(const char *name, uint32_t count, int steps) {
    static simulation sim;
    sim = (simulation){.observing = true};
    WORKS(scene_load(&sim.scene, name, &(load_options){.count = count, .seed = 2}, &why));
    while (steps-- > 0) WORKS(simulation_step(&sim, &why) == STEP_DONE);
    findings found = experiment_findings(&sim.observer, &sim.scene);
    scene_destroy(&sim.scene);
    return found;
}

static void expect_agreement(findings found, double share) {
    CHECK(found.count);
    EACH (f, found) WITHIN_SHARE(f->measured, f->theory, share);
}

TEST(a_gas_has_maxwells_speed_enskogs_rate_and_its_pressure) {
    expect_agreement(after("gas", 3000, 600), 0.04);
}
TEST(an_inelastic_gas_cools_by_haffs_law) { expect_agreement(after("cooling", 2000, 900), 0.03); }
TEST(the_cradles_last_ball_rises_as_high_as_the_first) {
    expect_agreement(after("cradle", 0, 200), 0.01);
}
TEST(galtons_board_gives_the_binomial_mean_and_spread) {
    expect_agreement(after("galton", 400, 9000), 0.12);
}
TEST(the_hopper_flows_at_about_beverloos_rate) { expect_agreement(after("hopper", 0, 500), 0.15); }

TEST(the_pendulum_has_the_exact_period) {
    findings found = after("pendulum", 0, 600);
    NEAR_TO(found.items[0].theory, 2 * PI * sqrt(0.2) * 1.07318, 0.002);
    expect_agreement(found, 0.001);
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
