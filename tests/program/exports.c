/* Films, pictures and links. */
#include "app/panels/file_panel.h"
#include "hands.h"
#include "scene/link.h"

TEST(a_film_lasts_as_long_as_its_run_and_ends_on_its_last_picture) {
    SUCCEEDS("jostle run dominoes --seconds 2 --size 480x360 --video run.gif --screenshot end.png");
    SUCCEEDS("identify -format '%%T\\n' run.gif | awk '{sum += $1} END {exit !(NR == 61 && sum == "
             "203)}'");
    SUCCEEDS("convert run.gif -coalesce -delete 0--2 last.png; [ $(compare -metric AE -fuzz 12%% "
             "last.png end.png null: 2>&1) -lt 50 ]");
    EQUAL(shell("jostle run dominoes --video run.mp4"), 2);
    CONTAINS(text_of("stderr"), "F.gif");
}

TEST(the_window_films_a_stretch_of_its_past_and_saves_the_plot_alone) {
    app *a = open_app("spring", 800, 600);
    play(a, 120);
    uint64_t before = hash_now(a);
    a->filming.size = 0, a->filming.from = 0.5, a->filming.to = 1.5;
    start_filming(&a->filming, &a->history, &sim.scene, &a->stage, 1);
    CHECK(continue_filming(&a->filming, INFINITY));
    export_picture(a, true);
    EQUAL(hash_now(a), before);
    SUCCEEDS("[ $(identify jostle-*.gif | wc -l) = 31 ] && identify jostle-*-plot.png | grep -q "
             "640x360");
    close_app(a);
}

TEST(a_link_holds_a_scene_and_any_damage_to_it_is_told) {
    scene s = loaded("dolls"), copy;
    step_scene(&s, 40);
    g_autofree char *link = link_to(&s, "https://school.example/jostle/", &why);
    WORKS(link);
    copy = loaded(link);
    step_scene(&s, 40), step_scene(&copy, 40);
    EQUAL(jo_world_hash(copy.world), jo_world_hash(s.world));
    scene_destroy(&s), scene_destroy(&copy);
    for (size_t length = strlen(link) - 8; length > 40; length /= 2) {
        link[length] = 0;
        CHECK(!scene_load(&copy, link, &(load_options){0}, &why));
        CONTAINS(why.text, "damaged");
    }
}

static void picture_and_film(bool traces) {
    app *a = open_app("kepler", 800, 600);
    sim.scene.view.traces = traces;
    play(a, 60);
    a->filming.size = 0;
    start_filming(&a->filming, &a->history, &sim.scene, &a->stage, 1);
    CHECK(continue_filming(&a->filming, INFINITY));
    export_picture(a, false);
    SUCCEEDS("mv jostle-*.png still%d.png; convert jostle-*.gif -coalesce -delete 0--2 last%d.png; "
             "rm jostle-*.gif",
             traces, traces);
    close_app(a);
}

TEST(pictures_and_films_show_the_traces) {
    SUCCEEDS("rm -f jostle-*");
    picture_and_film(false);
    picture_and_film(true);
    SUCCEEDS("for kind in still last; do [ $(compare -metric AE -fuzz 12%% ${kind}0.png "
             "${kind}1.png null: 2>&1) -gt 100 ] || exit 1; done");
}
