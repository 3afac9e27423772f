/* Files that a release saved open whole: saved again, they hold all that they held. */
#include "base/numbers.h"
#include "bench.h"
#include "scene/format/schema.h"
#include "scene/format/write_scene.h"

/* NOLINTNEXTLINE(misc-no-recursion): a scene is only a few levels deep. */
static void expect_within(json_t *old, json_t *again, const char *key) {
    const char *name;
    json_t *value;
    if (json_is_object(old)) {
        json_object_foreach (old, name, value)
            if (strcmp(name, "jostle") != 0 && strcmp(name, "resume") != 0)
                expect_within(value, json_object_get(again, name), name);
    } else if (json_is_array(old) && json_array_size(old) == json_array_size(again)) {
        for (size_t i = 0; i < json_array_size(old); i++)
            expect_within(json_array_get(old, i), json_array_get(again, i), key);
    } else if (!json_equal(old, again)) {
        FAIL("\"%s\" has changed", key);
    }
}

/* The figures are those that the release which saved each printed. */
TEST(the_samples_keep_every_value_their_state_and_their_contacts) {
    static const struct {
        const char *name;
        uint64_t hash;
        size_t awake, contacts;
    } samples[] = {{"format2-every-key.json", 0xa7c977853d18e3e5, 19, 9},
                   {"format2-every-edit.json", 0xa7c977853d18e3e5, 19, 9},
                   {"format2-asleep.json", 0xe74f711e2877d370, 1, 2}};
    for (size_t i = 0; i < COUNT(samples); i++) {
        scene s = loaded(sample(samples[i].name).text);
        CHECK(!strstr(s.warning.text, "set aside"));
        EQUAL(jo_world_hash(s.world), samples[i].hash);
        EQUAL(jo_world_profile(s.world).awake, samples[i].awake);
        EQUAL(jo_world_profile(s.world).contacts, samples[i].contacts);
        WORKS(scene_save(&s, "again.json", s.end_step >= 0, &why));
        json_t *old = json_load_file(sample(samples[i].name).text, 0, NULL),
               *again = json_load_file("again.json", 0, NULL);
        CHECK(old && again);
        expect_within(old, again, "");
        step_scene(&s, 60);
        EQUAL(s.applied, s.script.count);
        EQUAL(s.skipped, 0);
        json_decref(old), json_decref(again);
        scene_destroy(&s);
    }
}

/* A smooth oval, and a bar with corners in line, whose four pieces on the floor are now one. */
TEST(a_sample_of_outlines_that_are_now_cut_otherwise_keeps_what_its_contacts_bore) {
    scene s = loaded(sample("format2-outlines.json").text);
    CHECK(!strstr(s.warning.text, "set aside"));
    EQUAL(jo_world_hash(s.world), 0x265e25f28753d053);
    jo_contact_list open;
    jo_body_state oval, bar, ball;
    CHECK(!jo_world_contacts(s.world, &open) && !jo_world_state(s.world, 1, &oval) &&
          !jo_world_state(s.world, 2, &bar) && !jo_world_state(s.world, 3, &ball));
    double on_floor = 0;
    EACH (c, open) on_floor += c->body_a == 0 ? c->normal_force : 0;
    WITHIN_SHARE(on_floor, 10 * (oval.mass + bar.mass + ball.mass), 0.01);
    scene_destroy(&s);
}

TEST(the_sample_replay_of_format_2_has_every_kind_of_edit) {
    scene s = loaded(sample("format2-every-edit.json").text);
    uint32_t kinds = 0;
    EACH (change, s.script) kinds |= 1U << change->kind;
    EQUAL(kinds, (2U << EDIT_AIR) - 1);
    scene_destroy(&s);
}
