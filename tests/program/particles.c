/* What a file of LAMMPS, ASE or OVITO states is honoured, or refused by name. */
#include "base/numbers.h"
#include "bench.h"
#include "scene/survey.h"

#define DUMP(units, edges, box, atoms)                                                             \
    units "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS " edges "\n" box          \
          "ITEM: ATOMS " atoms
#define BOX "0 10\n0 6\n-0.5 0.5\n"
#define TWO_DISCS "id type x y radius\n1 1 1 1 0.5\n2 2 4 1 0.5\n"
#define DATA(title, box, rest) title "\n\n2 atoms\n2 atom types\n" box "\n" rest
#define DATA_BOX "0 10 xlo xhi\n0 6 ylo yhi\n-0.5 0.5 zlo zhi\n"
#define SPHERES "Atoms\n\n1 1 1 2 1 1 0\n2 2 1 2 4 1 0\n"
#define XYZ(keys, columns, first, second)                                                          \
    "2\n" keys " Properties=species:S:1:pos:R:3:radius:R:1" columns "\nA 1 1 0 0.5 " first         \
    "\nB 4 1 0 0.5 " second "\n"
#define CELL "Lattice=\"10 0 0 0 6 0 0 0 1\""

static scene opened(const char *text, load_options options) {
    scene s;
    put_file("given", text);
    WORKS(scene_load(&s, "./given", &options, &why));
    return s;
}

static jo_body_def body_of(const scene *s, jo_body id) {
    jo_body_def def;
    EQUAL(jo_world_get(s->world, id, &def), JO_OK);
    return def;
}

TEST(what_cannot_be_honoured_is_refused_by_name) {
    static const char *const cases[][2] = {
        {DUMP("", "pp pp pp", BOX, "id xs ys zs radius\n1 0 0 0 .5\n2 0 0 .5 .5\n"), "different z"},
        {DUMP("", "pp pp pp", BOX, "id xu yu zu\n1 0 0 0\n2 0 0 2\n"), "different z"},
        {DUMP("", "pp pp pp", BOX, "x y radius vx vy vz\n1 1 .5 0 0 0\n4 1 .5 1 0 1\n"), "along z"},
        {DUMP("", "pp pp pp", BOX, "x y radius omegax omegay\n1 1 .5 0 0\n4 1 .5 1 0\n"),
         "about x or y"},
        {DUMP("", "pp pp pp", BOX, "x y shapex\n1 1 1\n4 1 1\n"), "shapex"},
        {DUMP("ITEM: UNITS\nmetal\n", "pp pp pp", BOX, TWO_DISCS), "\"metal\""},
        {DUMP("", "abc origin pp pp pp", "10 0 0 0\n3 6 0 0\n0 0 1 0\n", TWO_DISCS), "triclinic"},
        {DUMP("", "xy xz yz pp pp pp", "0 10 1\n0 6 0\n0 1 0\n", TWO_DISCS), "triclinic"},
        {DATA("", DATA_BOX, "Atoms\n\n1 0 1 0.0 1 1 0\n2 0 2 0.0 4 1 0\n"), "full"},
        {DATA("", DATA_BOX, "Atoms # full\n\n1 1 1 1 1 1 0\n2 1 2 1 4 1 0\n"), "\"full\""},
        {DATA("", DATA_BOX, "Masses\n\n1 1\n2 1\n\n" SPHERES), "Masses"},
        {DATA("", DATA_BOX, SPHERES "\nBonds\n\n1 1 1 2\n"), "Bonds"},
        {DATA("", "10 0 0 avec\n3 6 0 bvec\n0 0 1 cvec\n0 0 0 abc origin\n", SPHERES), "triclinic"},
        {XYZ("Lattice=\"10 0 0 3 6 0 0 0 1\"", "", "", ""), "tilted"},
        {XYZ(CELL " pbc=\"maybe T F\"", "", "", ""), "pbc"},
        {XYZ(CELL, ":momenta:R:3", "1 0 0", "1 0 0"), "no masses"},
        {XYZ(CELL, ":aspherical_shape:R:3", "1 2 1", "1 2 1"), "aspherical_shape"},
        {"step,time,body,x,y,angle,vx,vy,angular_velocity\n1,0.1,0,0,0,0,0,0,0\n", "trace in CSV"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        put_file("given", cases[i][0]);
        if (scene_load(&(scene){0}, "./given", &(load_options){.radius = 0.5}, &why))
            FAIL("case %zu opens", i);
        CONTAINS(why.text, cases[i][1]);
    }
}

TEST(every_way_to_state_a_cell_gives_it) {
    static const struct {
        const char *text;
        jo_cell cell;
    } cases[] = {
        {DUMP("", "abc origin pp pp pp", "10 0 0 -1\n0 6 0 -2\n0 0 1 0\n", TWO_DISCS),
         {{-1, -2}, {9, 4}}},
        {DATA("", "10 0 0 avec\n0 6 0 bvec\n0 0 1 cvec\n-1 -2 0 abc origin\n", SPHERES),
         {{-1, -2}, {9, 4}}},
        {"ITEM: BOX\xC2\xA0"
         "BOUNDS pp pp pp\n" BOX "ITEM: ATOMS " TWO_DISCS,
         {{0, 0}, {10, 6}}},
        {XYZ(CELL, "", "", ""), {{0, 0}, {10, 6}}},
        {XYZ(CELL, ":velo:R:2:color:S:1", "1 0 red", "1 0 blue"), {{0, 0}, {10, 6}}},
        {XYZ(CELL " pbc=\"1 1 0\"", "", "", ""), {{0, 0}, {10, 6}}},
        {XYZ("note=\"pbc=T\" " CELL " PBC = [false, True, False]", "", "", ""), {{0, 0}, {0, 6}}},
        {XYZ(CELL " Origin=\"-5 -3 0\" pbc=\"T F F\"", "", "", ""), {{-5, 0}, {5, 0}}},
        {XYZ("lattice=[[10, 0, 0], [0, 6, 0], [0, 0, 0]] pbc=F", "", "", ""), {{0, 0}, {0, 0}}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        scene s = opened(cases[i].text, (load_options){0});
        jo_cell cell = jo_world_settings(s.world).periodic;
        assert_memory_equal(&cell, &cases[i].cell, sizeof cell);
        scene_destroy(&s);
    }
}

TEST(units_are_turned_into_metres_and_kilograms_in_every_frame) {
#define FRAME(units)                                                                               \
    DUMP(units, "pp ff pp", BOX, "id x y radius mass vx vy\n1 1 1 .5 2 30 0\n2 4 1 .5 2 0 0\n")
    scene s = opened(FRAME("ITEM: UNITS\ncgs\n") FRAME(""),
                     (load_options){.frame_given = true, .frame = 1});
    WITHIN_SHARE(body_of(&s, 0).radius, 0.005, 1e-6);
    WITHIN_SHARE(body_of(&s, 0).mass, 0.002, 1e-6);
    WITHIN_SHARE(body_of(&s, 0).velocity.x, 0.3, 1e-6);
    WITHIN_SHARE(jo_world_settings(s.world).periodic.max.x, 0.1, 1e-9);
    scene_destroy(&s);
    s = opened(DATA("LAMMPS data file via write_data, units = cgs", DATA_BOX, SPHERES),
               (load_options){0});
    WITHIN_SHARE(body_of(&s, 0).mass, 2e-3 * PI / 6, 1e-6);
    scene_destroy(&s);
}

TEST(no_wall_goes_through_the_grains_at_a_shrink_wrapped_edge) {
    scene s = opened(DUMP("", "ss ss pp", "1 4\n1 3\n0 1\n", "x y radius\n1 1 .5\n4 3 .5\n"),
                     (load_options){0});
    jo_contact_list found;
    CHECK(!jo_world_overlaps(s.world, &found));
    EACH (c, found) AT_MOST(c->overlap, 1e-6);
    EQUAL(jo_world_profile(s.world).all_bodies, 6);
    scene_destroy(&s);
}

TEST(atom_types_can_be_fixed_in_each_format) {
    static const char *const cases[][2] = {{DUMP("", "pp ff pp", BOX, TWO_DISCS), "2"},
                                           {DATA("", DATA_BOX, SPHERES), "2"},
                                           {XYZ(CELL, "", "", ""), "B"},
                                           {XYZ(CELL, ":move_mask:L:1", "T", "F"), NULL}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        scene s = opened(cases[i][0], (load_options){.fixed_types = cases[i][1]});
        CHECK(body_of(&s, 0).type == JO_DYNAMIC && body_of(&s, 1).type == JO_STATIC);
        scene_destroy(&s);
    }
    EQUAL(shell("jostle run ./given --fixed-types A,C"), 1);
    CONTAINS(text_of("stderr"), "no atom of type \"C\"");
}

TEST(the_columns_of_ase_and_ovito_are_read_and_others_are_named) {
    scene s = opened(XYZ(CELL, ":mass:R:1:momenta:R:3:omega:R:3:charge:R:1", "2 6 0 0 0 0 5 1",
                         "2 0 0 0 0 0 0 1"),
                     (load_options){0});
    jo_body_def def = body_of(&s, 0);
    CHECK(def.mass == 2 && def.velocity.x == 3 && def.angular_velocity == 5);
    CONTAINS(s.warning.text, "not used: charge");
    scene_destroy(&s);
}

TEST(a_packed_file_opens_and_one_cut_short_is_refused) {
    SUCCEEDS("gzip <'%s' >d.dump.gz && head -c 150 d.dump.gz >cut.dump.gz",
             sample("discs.dump").text);
    EQUAL(hash_of("d.dump.gz", (load_options){0}),
          hash_of(sample("discs.dump").text, (load_options){0}));
    CHECK(!scene_load(&(scene){0}, "cut.dump.gz", &(load_options){0}, &why));
    CONTAINS(why.text, "cut short");
}

TEST(a_trace_reopens_with_its_sensors_and_materials_and_says_what_it_lacks) {
    put_file("gate.json",
             "{\"jostle\": 2, \"gravity\": [1, -3], \"time_step\": 0.01, \"bodies\": ["
             "{\"shape\": \"box\", \"size\": [2, 2], \"type\": \"static\", \"sensor\": true}, "
             "{\"shape\": \"box\", \"size\": [2, 0.1], \"position\": [5, 2], \"type\": \"static\", "
             "\"one_way\": true}, "
             "{\"shape\": \"circle\", \"radius\": 0.3, \"position\": [0, 5], \"friction\": 0.25, "
             "\"restitution\": 0.5}]}");
    for (int is_dump = 0; is_dump < 2; is_dump++) {
        const char *path = is_dump ? "t.dump" : "t.xyz";
        SUCCEEDS("jostle run gate.json --steps 2 --trace %s", path);
        CONTAINS(text_of(path),
                 is_dump ? "ITEM: ATOMS id type x y z" : "mass:R:1:omega:R:3:orientation:R:4");
        scene s = loaded(path);
        EQUAL(jo_world_profile(s.world).all_bodies, 3);
        CHECK(body_of(&s, 0).sensor && body_of(&s, 1).one_way && body_of(&s, 1).type == JO_STATIC);
        CHECK(body_of(&s, 2).friction == 0.25F && body_of(&s, 2).restitution == 0.5F);
        CONTAINS(s.warning.text, is_dump ? "gravity, the time step" : "lacks joints");
        if (!is_dump) CHECK(jo_world_settings(s.world).gravity.y == -3 && step_length(&s) == 0.01);
        scene_destroy(&s);
    }
    scene old = loaded(sample("discs.xyz").text);
    CONTAINS(old.warning.text, "materials, and which bodies are sensors");
    scene_destroy(&old);
}
