/* Overrides, fills and sweeps. */
#include "base/numbers.h"
#include "bench.h"

static const char bed[] =
    "{\"jostle\": 2, \"bodies\": [{\"shape\": \"box\", \"size\": [8, 1], \"position\": [0, -0.5], "
    "\"type\": \"static\"}], "
    "\"periodic\": {\"x\": [-4, 4]}, \"regions\": [{\"position\": [0, 1], \"size\": [8, 2]}], "
    "\"fills\": [{\"position\": [0, 4], \"size\": [8, 8], \"count\": 120, \"size_spread\": 0.2, "
    "\"bodies\": [{\"shape\": \"circle\", \"radius\": 0.25}]}]}";

#define SWEEP "jostle sweep bed.json --vary friction=0,1 --steps 400 "

TEST(a_fill_follows_its_seed_and_starts_with_no_overlap) {
    put_file("bed.json", bed);
    SUCCEEDS("for s in 1 2; do jostle run bed.json --steps 0 --seed $s --json --network n.csv >$s; "
             "done; jostle run bed.json --steps 0 --seed 1 --json");
    NEAR_TO(number_in("1", "bodies"), 120, 0);
    EQUAL(lines_in("n.csv"), 1);
    assert_string_equal(hash_in("1").text, hash_in("stdout").text);
    CHECK(strcmp(hash_in("1").text, hash_in("2").text) != 0);
}

TEST(a_sweep_has_a_row_for_each_run_and_goes_on_where_it_stopped) {
    put_file("bed.json", bed);
    SUCCEEDS(SWEEP "--seeds 3 --csv whole.csv --report r.html");
    CHECK(!strncmp(text_of("whole.csv"), "friction,seed,region_packing_fraction,", 38));
    EQUAL(lines_in("whole.csv"), 7);
    CONTAINS(text_of("r.html"), "<svg");
    SUCCEEDS("awk -F, 'NR > 1 {sum[$1] += $3} END {exit !(sum[0] > sum[1] + 0.03)}' whole.csv");
    SUCCEEDS("head -n 4 whole.csv >part.csv; " SWEEP "--seeds 3 --csv part.csv");
    CONTAINS(text_of("stderr"), "3 of the 6");
    SUCCEEDS("sort whole.csv >sorted; sort part.csv | cmp sorted -");
    EQUAL(shell(SWEEP "--set restitution=0.5 --seeds 3 --csv part.csv"), 1);
    EQUAL(lines_in("part.csv"), 7);
}

TEST(a_slip_in_a_key_or_any_value_is_told_before_the_first_run) {
    EQUAL(shell("jostle run jam --set frictoin=1"), 1);
    CONTAINS(text_of("stderr"), "\"friction\"?");
    EQUAL(shell("jostle sweep incline --vary angle=10,20,200 --csv none.csv"), 1);
    CONTAINS(text_of("stderr"), "200");
    SUCCEEDS("[ ! -s none.csv ]");
}

TEST(two_sweeps_on_one_table_lose_no_row) {
    SUCCEEDS(
        "for v in 1,2,3,4 5,6,7,8; do jostle sweep gas --count 300 --steps 100 --vary density=$v "
        "--seeds 10 --csv both.csv & done; wait");
    EQUAL(lines_in("both.csv"), 81);
}

#define FILL(solid, count, radius)                                                                 \
    "{\"jostle\": 2, \"bodies\": [{\"shape\": \"box\", \"size\": " solid                           \
    ", \"type\": \"static\"}], \"fills\": [{\"position\": "                                        \
    "[0, 0], \"size\": [100, 100], \"count\": " count                                              \
    ", \"bodies\": [{\"shape\": \"circle\", \"radius\": " radius "}]}]}"

TEST(a_fill_is_refused_from_a_sample_only_if_it_has_no_room) {
    put_file("solid.json", FILL("[200, 200]", "100000", "0.001"));
    EQUAL(shell("jostle run solid.json"), 1);
    CONTAINS(text_of("stderr"), "room for only about 0");
    put_file("rim.json", FILL("[200, 97]", "2000", "0.001"));
    SUCCEEDS("jostle run rim.json --steps 0 --json");
    NEAR_TO(number_in("stdout", "bodies"), 2000, 0);
}

TEST(shards_join_into_the_whole_sweep_and_each_run_can_keep_its_records) {
    put_file("bed.json", bed);
    SUCCEEDS(SWEEP "--seeds 2 --csv all.csv");
    SUCCEEDS("for i in 0 1 2; do " SWEEP
             "--seeds 2 --shard $i/3 --csv shard$i.csv --stats raw.csv; done");
    EQUAL(lines_in("shard0.csv"), 3);
    SUCCEEDS("cat shard?.csv >joined.csv; " SWEEP
             "--seeds 2 --csv joined.csv --report joined.html");
    SUCCEEDS("sort all.csv >sorted; sort -u joined.csv | cmp sorted - && [ $(cat raw?*.csv | wc "
             "-l) = 1604 ]");
    CONTAINS(text_of("joined.html"), "<svg");
    SUCCEEDS(SWEEP "--seeds 2 --csv all.csv --stats later.csv; sort all.csv | cmp sorted - && "
                   "[ $(cat later?*.csv | wc -l) = 1604 ]");
}

TEST(a_parameter_and_a_stage_change_the_run) {
    put_file(
        "staged.json",
        "{\"jostle\": 3, \"gravity\": [0, 0], \"parameters\": {\"twice\": \"2 * v\", \"v\": 1}, "
        "\"bodies\": [{\"shape\": \"circle\", "
        "\"radius\": 1, \"name\": \"a\"}], \"stages\": [{\"time\": 1, "
        "\"body\": \"a\", \"set\": {\"velocity\": [\"2 * v\", 0]}}]}");
    SUCCEEDS("jostle run staged.json --set v=3 --seconds 1.5 --out moved.json");
    scene s = loaded("moved.json");
    jo_body_state body;
    CHECK(!jo_world_state(s.world, 0, &body));
    NEAR_TO(body.position.x, 3, 1e-4);
    scene_destroy(&s);
}

TEST(checking_the_step_tells_a_result_that_depends_on_it_from_one_that_does_not) {
    SUCCEEDS("jostle run spring --check-step --json");
    CHECK(!strstr(text_of("stdout"), "\"moved\": true") &&
          strstr(text_of("stdout"), "\"moved\": false"));
    SUCCEEDS("jostle run pile --count 300 --set sleep=false --time-step 0.05 --seconds 8 "
             "--check-step --json");
    CONTAINS(text_of("stdout"), "\"moved\": true");
}

TEST(a_sum_that_is_mistyped_is_refused_with_its_cause) {
    static const char *const cases[][2] = {{"1,500", "ambiguous"},
                                           {"2*", "at its end"},
                                           {"2 r", "at \"r\""},
                                           {"1/0", "no finite number"},
                                           {"2*rr", "\"r\""}};
    put_file(
        "sums.json",
        "{\"jostle\": 3, \"parameters\": {\"pressure\": 1, \"r\": 0.5}, \"bodies\": [{\"shape\": "
        "\"circle\", \"radius\": \"pressure\", \"layers\": [\"2 * r\"]}]}");
    for (size_t i = 0; i < COUNT(cases); i++) {
        CHECK(shell("jostle run sums.json --set 'pressure=%s'", cases[i][0]));
        CONTAINS(text_of("stderr"), cases[i][1]);
    }
    SUCCEEDS("jostle run sums.json --set 'pressure=0,125 + 6*r' --steps 0 --out sum.json");
    CONTAINS(text_of("sum.json"), "\"radius\": 3.125");
    SUCCEEDS("jostle sweep sums.json --vary pressure=1,2 --steps 1 --csv named.csv");
    CONTAINS(text_of("named.csv"), ",pressure_result,");
    SUCCEEDS("jostle run 'https://school.example/jostle/?scene=floating' --steps 1");
}
