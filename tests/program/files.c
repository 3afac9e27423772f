/* Scene files, as they are saved and as people bring them. */
#include "base/numbers.h"
#include "bench.h"
#include "scene/builtin/catalog.h"
#include "scene/format/write_scene.h"
#include "scene/load.h"
#include "scene/table/table_header.h"

#include <jostle/jostle.h>

TEST(every_built_in_continues_from_its_file_to_the_bit) {
    for (const builtin *b = builtins; b < builtins + builtin_count; b++) {
        scene whole;
        WORKS(scene_load(&whole, b->name, &(load_options){.count = b->scales ? 300 : 0, .seed = 3},
                         &why));
        for (int steps = 0; steps < 150; steps = 2 * steps + 37) {
            step_scene(&whole, steps);
            WORKS(scene_save(&whole, "part.json", whole.applied < whole.script.count, &why));
            scene copy = loaded("part.json");
            assert_string_equal(copy.warning.text, "");
            step_scene(&whole, 25);
            step_scene(&copy, 25);
            WORKS(scene_save(&whole, "whole.json", false, &why) &&
                  scene_save(&copy, "copy.json", false, &why));
            if (strcmp(text_of("whole.json"), text_of("copy.json")) != 0)
                FAIL("%s differs after step %d", b->name, steps);
            scene_destroy(&copy);
        }
        scene_destroy(&whole);
    }
}

TEST(the_samples_of_format_1_open_whole) {
    scene s = loaded(sample("format1.json").text);
    jo_body_def def;
    jo_joint_state joint;
    assert_string_equal(s.warning.text, "");
    EQUAL(steps_done(&s), 30);
    AT_LEAST(jo_world_profile(s.world).contacts, 1);
    EQUAL(jo_world_profile(s.world).all_bodies, 7);
    CHECK(s.fixtures.emitter_count == 1 && s.fixtures.sink_count == 1 &&
          s.fixtures.driven_count == 1);
    CHECK(!jo_world_get(s.world, 2, &def) && def.vertex_count == 3 &&
          def.tag == (OWN_COLOR | 0xFF8800) && def.density == 2);
    for (jo_joint id = 0; id < 4; id++)
        CHECK(!jo_world_joint(s.world, id, &joint) && joint.def.type == (jo_joint_type)id);
    scene_destroy(&s);

    s = loaded(sample("format1-replay.json").text);
    EQUAL(s.script.count, EDIT_CLEAR + 1);
    step_scene(&s, (int)s.end_step);
    EQUAL(s.applied, EDIT_CLEAR + 1);
    scene_destroy(&s);
}

TEST(a_file_edited_by_hand_loads_whole_without_its_resume) {
    SUCCEEDS("jostle run cradle --steps 60 --out saved.json && sed 's/\"radius\": 0.5/\"radius\": "
             "0.4/' saved.json >edited.json");
    scene s = loaded("edited.json");
    CONTAINS(s.warning.text, "edited");
    EQUAL(jo_world_profile(s.world).bodies, 5);
    scene_destroy(&s);
}

#define BODY(keys) "{\"jostle\": 1,\n\"bodies\": [\n{\"shape\": \"circle\", " keys "}]}"

TEST(an_error_names_the_file_the_place_and_the_cause) {
    static const char *const cases[][4] = {
        {"a.json", BODY("\"radus\": 1"), "line 3: body 0", "\"radius\"?"},
        {"a.json", BODY("\"radius\": -1"), "line 3: body 0", "radius"},
        {"a.json", BODY("\"radius\": \"big\""), "\"radius\"", "number"},
        {"a.json", BODY("\"radius\": 1, \"type\": \"statik\""), "\"type\"", "\"static\"?"},
        {"a.json", BODY("\"radius\": 1,,"), "line 3", ""},
        {"a.json", "{\"jostle\": 4, \"novelty\": 1}", "format 4", "newer"},
        {"a.json", "{\"jostle\": 1, \"gravty\": [0, 0]}", "line 1", "\"gravity\"?"},
        {"a.json",
         "{\"jostle\": 1, \"joints\": [{\"type\": \"hinge\", \"body_a\": 4, \"anchor\": [0, 0]}]}",
         "joint 0", "4"},
        {"a.json", "", "empty", ""},
        {"a.csv", "x,y,radius\n1,2,3\n4,five,6\n", "line 3", "five"},
        {"a.csv", "x,y,raduis\n1,2,3\n", "raduis", "\"radius\"?"},
        {"a.json", "{\"jostle\": 1,\n\"substeps\": 99}", "line 2", "substeps"},
        {"a.json", "{\"jostle\": 1, \"title\": \"C:\\Users\"}", "line 1", "escape"},
        {"a.json", "{\"jostle\": 1, \"title\": \"a\\u0000b\"}", "line 1", "can't hold"},
        {"a.csv", "x,y,radius\n#N/A,1,1\n2,1,1\n", "line 2", "#N/A"},
        {"a.csv", "x,y,r,mass,density\n0,0,1,5,1\n", "line 2", "disagree"},
        {"a.csv", "x,y,r\nm,m,mm\n1,2,3\n", "radius (mm)", "unit m"},
        {"a.csv", "1,2,3\n", "header", "give columns"},
        {"a.csv", "x,y,radius\n1,2\n", "line 2", ""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        put_file(cases[i][0], cases[i][1]);
        CHECK(!scene_load(&(scene){0}, cases[i][0], &(load_options){0}, &why));
        for (int part = 0; part < 4; part += 1 + !part) CONTAINS(why.text, cases[i][part]);
    }
}

TEST(deep_nesting_is_refused) {
    SUCCEEDS("{ printf '{\"jostle\": 1, \"bodies\": '; head -c 100000 /dev/zero | tr '\\0' '['; } "
             ">deep.json");
    CHECK(!scene_load(&(scene){0}, "deep.json", &(load_options){0}, &why));
    CONTAINS(why.text, "nest");
}

TEST(a_body_added_to_a_save_by_hand_gets_a_new_id) {
    SUCCEEDS(
        "jostle run cradle --steps 9 --out saved.json && "
        "sed 's/\"bodies\": \\[/&{\"shape\": \"circle\", \"radius\": 3},/' saved.json >more.json");
    scene s = loaded("more.json");
    jo_body_def def;
    CHECK(!jo_world_get(s.world, 0, &def) && def.radius == 0.5F);
    CHECK(!jo_world_get(s.world, 6, &def) && def.radius == 3);
    scene_destroy(&s);
}

TEST(a_polygon_drawn_far_from_its_position_or_thin_reads_back_exactly) {
    random_source random = {1};
    for (int i = 0; i < 200; i++) {
        scene s;
        float x = (float)random_between(&random, -300, 300),
              y = (float)random_between(&random, -300, 300),
              length = (float)pow(10, random_between(&random, -1, 3));
        jo_body_def def = jo_polygon_def(
            (jo_vec2[]){
                {x, y}, {x + length, y + length}, {x + length, y + length + 0.07F}, {x, y + 0.03F}},
            4);
        WORKS(scene_create(&s, &why) &&
              succeeded(s.world, jo_world_add(s.world, &def, NULL), &why));
        step_scene(&s, 1);
        WORKS(scene_save(&s, "far.json", false, &why));
        scene copy = loaded("far.json");
        assert_string_equal(copy.warning.text, "");
        scene_destroy(&copy);
        scene_destroy(&s);
    }
}

TEST(a_scene_file_reads_the_same_from_any_editor) {
    SUCCEEDS("cp '%s' s.json && iconv -t UTF-16 s.json >wide.json && { printf '\\357\\273\\277'; "
             "sed 's/$/\\r/' s.json; } >dos.json",
             sample("format1.json").text);
    EQUAL(hash_of("wide.json", (load_options){0}), hash_of("s.json", (load_options){0}));
    EQUAL(hash_of("dos.json", (load_options){0}), hash_of("s.json", (load_options){0}));
}

TEST(the_sample_of_format_2_opens_whole) {
    scene s = loaded(sample("format2.json").text);
    jo_joint_state joint;
    assert_string_equal(s.warning.text, "");
    EQUAL(steps_done(&s), 60);
    AT_LEAST(jo_world_profile(s.world).contacts, 1);
    for (jo_joint id = 0; id < 4; id++)
        CHECK(!jo_world_joint(s.world, id, &joint) && joint.def.type == (jo_joint_type)id);
    scene_destroy(&s);
}

/* The figures are those that the release which saved it printed. */
TEST(the_first_releases_resume_keeps_its_sleepers_contacts_and_forces) {
    scene s = loaded(sample("format1-resume.json").text);
    jo_contact_list open;
    jo_joint_state motor;
    assert_string_equal(s.warning.text, "");
    EQUAL(jo_world_hash(s.world), 0x2beaf35eb1895b63U);
    EQUAL(jo_world_profile(s.world).awake, 10);
    CHECK(!jo_world_contacts(s.world, &open) && open.count == 8);
    CHECK(open.items[0].body_a == 0 && open.items[0].body_b == 2 && open.items[0].begin_step == 1);
    NEAR_TO(open.items[0].normal_force, 33.00023, 1e-5);
    CHECK(!jo_world_joint(s.world, 4, &motor) && motor.force.y > 4);
    step_scene(&s, 60);
    jo_body_state top;
    CHECK(!jo_world_state(s.world, 4, &top) && !top.awake);
    scene_destroy(&s);
}

TEST(the_first_releases_replay_of_emitted_bodies_plays_to_its_end) {
    SUCCEEDS("jostle run '%s' --json", sample("format1-emitted.json").text);
    NEAR_TO(number_in("stdout", "steps"), 370, 0);
}

#define REPLAY(keys)                                                                               \
    "{\"jostle\": 1, " keys                                                                        \
    "\"end_step\": 9, \"edits\": [{\"step\": 2, \"remove_body\": {\"id\": 7}}, {\"step\": 3, "     \
    "\"add_body\": {\"shape\": \"circle\", \"radius\": 1}}]}"

TEST(an_edit_that_no_longer_applies_is_counted_under_other_physics_and_is_else_an_error) {
    put_file("other.json", REPLAY("\"physics\": 1000, "));
    SUCCEEDS("jostle run other.json --json");
    NEAR_TO(number_in("stdout", "steps"), 9, 0);
    NEAR_TO(number_in("stdout", "bodies"), 1, 0);
    CONTAINS(text_of("stderr"), "motion may differ");
    CONTAINS(text_of("stderr"), "1 of the replay's 2 edits");
    put_file("typed.json", REPLAY(""));
    EQUAL(shell("jostle run typed.json"), 1);
    CONTAINS(text_of("stderr"), "edit 0, at step 2");
}

TEST(a_title_keeps_its_letters_in_every_encoding) {
    static const char *const encodings[] = {"UTF-8", "WINDOWS-1252", "UTF-16", "UTF-16LE",
                                            "UTF-16BE"};
    put_file("plain.json", "{\"jostle\": 1, \"title\": \"Café at 30°, 5 €\"}");
    for (size_t i = 0; i < COUNT(encodings); i++) {
        SUCCEEDS("iconv -f UTF-8 -t %s plain.json >coded.json", encodings[i]);
        scene s = loaded("coded.json");
        assert_string_equal(s.title, "Café at 30°, 5 €");
        scene_destroy(&s);
    }
}

TEST(the_limits_of_a_scene_are_refused_by_name) {
    static const struct {
        const char *before, *item, *after;
        int count;
        const char *cause;
    } cases[] = {
        {"\"bodies\": [{\"shape\": \"compound\", \"parts\": [",
         "{\"shape\": \"circle\", \"radius\": 1}", "]}]", 1025, "1024"},
        {"\"bodies\": [{\"shape\": \"polygon\", \"vertices\": [", "[0, 1]", "]}]", 1026,
         "the limit is"},
        {"\"bodies\": [{\"shape\": \"path\", \"radius\": 1, \"points\": [", "[0, 1]", "]}]", 1026,
         "the limit is"},
        {"\"labels\": [", "{\"text\": \"a\", \"position\": [0, 0]}", "]", 257, "256 labels"},
        {"\"regions\": [", "{\"position\": [0, 0], \"size\": [1, 1]}", "]", 33, "32 regions"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        g_autoptr(GString) text = g_string_new("{\"jostle\": 2, ");
        for (int k = 0; k < cases[i].count; k++)
            g_string_append_printf(text, "%s%s", k ? ", " : cases[i].before, cases[i].item);
        g_string_append_printf(text, "%s}", cases[i].after);
        put_file("many.json", text->str);
        CHECK(!scene_load(&(scene){0}, "many.json", &(load_options){0}, &why));
        CONTAINS(why.text, cases[i].cause);
    }
}

TEST(the_sample_with_every_key_of_format_2_opens_whole) {
    scene s = loaded(sample("format2-full.json").text);
    const fixtures *f = &s.fixtures;
    jo_joint_state joint;
    CHECK(!strstr(s.warning.text, "set aside"));
    AT_LEAST(jo_world_profile(s.world).contacts, 3);
    CHECK(step_length(&s) == 0.01 && f->region_count == 1 && f->label_count == 2 &&
          s.view.plot == QUANTITY_SPEED);
    for (jo_body id = 0; id < 4; id++) {
        jo_body_def def;
        CHECK(!jo_world_get(s.world, id + 1, &def) && def.shape == (jo_shape)(JO_POLYGON + id));
    }
    for (jo_joint id = 0; id < 3; id++)
        CHECK(!jo_world_joint(s.world, id, &joint) &&
              joint.def.type == (jo_joint_type)(JO_SLIDER + id));
    step_scene(&s, (int)(s.end_step - steps_done(&s)));
    EQUAL(s.applied, s.script.count);
    assert_string_equal(f->labels[0].text, "moved");
    scene_destroy(&s);
}

TEST(a_typed_scene_may_have_comments_capitals_and_a_comma_too_many) {
    put_file("clean.json",
             "{\"jostle\": 2, \"bodies\": [{\"shape\": \"box\", \"size\": [1, 2], \"angle\": 1}]}");
    put_file(
        "typed.json",
        "// Mine\n{\"jostle\": 2, \"title\": \"a // b \\\" ,]\", /* one\nbox */ \"bodies\": [\n"
        "{\"shape\": \"Box \", \"size\":\xC2\xA0[1, 2,], \"angle\": 1, \"name\": null,}, // "
        "last\n],}");
    EQUAL(hash_of("typed.json", (load_options){0}), hash_of("clean.json", (load_options){0}));
    scene s = loaded("typed.json");
    assert_string_equal(s.title, "a // b \" ,]");
    scene_destroy(&s);
}

TEST(a_byte_order_mark_outweighs_a_bad_byte) {
    put_file("marked.json", "\xEF\xBB\xBF{\"jostle\": 1, \"title\": \"Café \xFF\"}");
    scene s = loaded("marked.json");
    assert_string_equal(s.title, "Café \xEF\xBF\xBD");
    scene_destroy(&s);
}

TEST(a_hinge_whose_servo_is_off_keeps_it_off) {
    put_file("off.json", "{\"jostle\": 2, \"bodies\": [{\"shape\": \"circle\", \"radius\": 1}], "
                         "\"joints\": [{\"type\": "
                         "\"hinge\", \"body_b\": 0, \"anchor\": [0, 0], \"target_angle\": 1, "
                         "\"servo\": false, \"motor_torque\": 9}]}");
    SUCCEEDS("jostle run off.json --steps 0 --out again.json");
    EQUAL(hash_of("again.json", (load_options){0}), hash_of("off.json", (load_options){0}));
}
