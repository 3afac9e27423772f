/* Tables of bodies, and the files of other programs. */
#include "base/numbers.h"
#include "bench.h"

TEST(every_form_of_a_table_gives_the_same_scene) {
    static const char *const forms[] = {
        "x;y;radius;vx\r\n0,5;1,25;0,5;-1\r\n2;1;0,25;0\r\n",
        "\xEF\xBB\xBFVX\tRadius\tY\tX\n-1\t0.5\t1.25\t0.5\n\n0\t0.25\t1\t2\n\t\t\t\n",
        "Grains, second run\n\n  x    y     r    vx\n  0.5  1.25  0.5  -1\n  2    1     .25  0",
        "\"x\",\"y\",\"diameter\",\"vx\"\r\"0,5\",\"1,25\",\"1\",\"-1\"\r2,1,\"0,5\",0\r",
        "Table of x y radius\n# x y r of each\nx,y,r,vx\n0.5,1.25,0.5,-1\n2,1,0.25,nan\n",
        "x (m)  y (m)  r (m)  vx (m/s)\n0.5 1.25 0.5 -1\n2 1 0.25 0\n",
        "x;y;r;vx\n[m];[m];[m];[m/s]\n0,5;1,25;0,5;-1\n2;1;0,25;0\n",
        "x / m,y / m,radius / m,vx / m/s\n0.5,1.25,0.5,-1\n2,1,0.25,0\n",
        "name,x,y,r,vx,class,a,b,c,f,g,i,j,k,l\n#1,0.5,1.25,0.5,-1\n#2,2,1,0.25,0\n",
        "ITEM: TIME\n0\nITEM: ATOMS id type x y z r vx\n1 1 .5 1.25 0 .5 -1\n2 1 2 1 0 .25 0\n",
        "x, y, radius, vx\n5e-1, 1.25, 0.5, -1\n2, 1, 0.25,\n",
    };
    put_file("clean.csv", "x,y,radius,vx\n0.5,1.25,0.5,-1\n2,1,0.25,0\n");
    uint64_t clean = hash_of("clean.csv", (load_options){0});
    for (size_t i = 0; i < COUNT(forms); i++) {
        put_file("form.csv", forms[i]);
        EQUAL(hash_of("form.csv", (load_options){0}), clean);
    }
    SUCCEEDS("iconv -t UTF-16 clean.csv >wide.tsv && iconv -t UTF-16BE clean.csv >bare.csv && tail "
             "-n +2 clean.csv >headless.csv");
    EQUAL(hash_of("wide.tsv", (load_options){0}), clean);
    EQUAL(hash_of("bare.csv", (load_options){0}), clean);
    EQUAL(hash_of("headless.csv", (load_options){.columns = "x,y,r,vx"}), clean);
}

TEST(the_first_row_of_a_table_with_no_header_is_never_taken_for_a_title) {
    load_options named = {.columns = "x,y,radius,vx"};
    put_file("full.csv", "1,1,0.5,0\n3,1,0.5,2\n");
    put_file("short.csv", "Run 7\n1,1,0.5,\n3,1,0.5,2\n");
    put_file("slip.csv", "1.O,1,0.5,0\n3,1,0.5,2\n");
    EQUAL(hash_of("short.csv", named), hash_of("full.csv", named));
    CHECK(!scene_load(&(scene){0}, "slip.csv", &named, &why));
    CONTAINS(why.text, "line 1");
}

TEST(colour_codes_are_refused_and_never_hide_a_column) {
    static const char *const forms[] = {
        "Run 7\nx,y,r,\033[1mvx\033[0m\n1,1,0.5,2\n",
        "ITEM: BOX BOUNDS ff ff pp\nITEM: ATOMS id x y radius vx\033[0m\n1 1 1 0.5 2\n",
    };
    for (size_t i = 0; i < COUNT(forms); i++) {
        put_file("coloured.txt", forms[i]);
        CHECK(!scene_load(&(scene){0}, "coloured.txt", &(load_options){0}, &why));
        CONTAINS(why.text, "line 2: it has a terminal's colour codes");
    }
}

TEST(a_table_gets_a_room_unless_it_has_a_wall_or_is_told_not_to) {
    put_file("loose.csv", "x,y,radius\n0,0,1\n");
    put_file("walled.csv", "x,y,width,height,type\n0,0,1,1,\n0,-2,9,1,static\n");
    for (size_t i = 0; i < 3; i++) {
        scene s;
        WORKS(scene_load(&s, i == 1 ? "walled.csv" : "loose.csv", &(load_options){.no_room = !i},
                         &why));
        EQUAL(jo_world_profile(s.world).all_bodies, i * i + 1);
        scene_destroy(&s);
    }
}

static jo_body_def first_body(const char *path, load_options options, size_t bodies,
                              const char *warning) {
    scene s;
    jo_body_def def;
    WORKS(scene_load(&s, path, &options, &why));
    EQUAL(jo_world_profile(s.world).bodies, bodies);
    CONTAINS(s.warning.text, warning);
    CHECK(!jo_world_get(s.world, 0, &def));
    scene_destroy(&s);
    return def;
}

TEST(tracking_output_takes_a_frame_a_scale_and_a_radius) {
    put_file("tracks.csv", "y,x,mass,size,ecc,signal,raw_mass,ep,frame,particle\n10,20,900,2,0,9,9,"
                           "0,4,0\n10,40,800,2,0,9,9,0,4,1\n11,21,900,2,0,9,9,0,5,0\n");
    load_options options = {.scale = 1e-4, .radius = 8};
    jo_body_def def = first_body("tracks.csv", options, 2, "frame chooses");
    NEAR_TO(def.position.x, 0.002, 1e-12);
    NEAR_TO(def.radius, 0.0008, 1e-9);
    NEAR_TO(def.mass, 0, 0);
    options.frame_given = true, options.frame = 5;
    NEAR_TO(first_body("tracks.csv", options, 1, "mass").position.x, 0.0021, 1e-12);
    SUCCEEDS("jostle run tracks.csv --scale 1e-4 --radius 8 --json");
    AT_MOST(number_in("stdout", "time_step"), 0.001);
    CONTAINS(text_of("stdout"), "\"warnings\": []");
    EQUAL(shell("jostle run tracks.csv"), 1);
    CONTAINS(text_of("stderr"), "--radius");
}

/* LAMMPS wrote these, from samples/discs.lmp: four discs at the start and after 100 steps. */
TEST(lammps_dumps_and_data_files_open_with_their_box) {
    jo_body_def dumped = first_body(sample("discs.dump").text,
                                    (load_options){.frame_given = true, .frame = 1}, 4, ""),
                saved = first_body(sample("discs.data").text, (load_options){0}, 4, "");
    NEAR_TO(saved.position.x, 1.2, 1e-6);
    NEAR_TO(dumped.position.x, 1.2, 1e-6);
    CHECK(saved.radius == 0.5F && dumped.radius == 0.5F && saved.velocity.x == 2 &&
          dumped.velocity.x == 2);
    scene s = loaded(sample("discs.dump").text);
    jo_cell cell = jo_world_settings(s.world).periodic;
    CHECK(cell.min.x == 0 && cell.max.x == 10 && cell.max.y == cell.min.y);
    scene_destroy(&s);
}

TEST(a_trace_in_xyz_opens_as_the_scene_that_it_recorded) {
    SUCCEEDS("jostle run gas --count 200 --steps 40 --every 20 --trace t.xyz --out end.json");
    scene end = loaded("end.json"), read;
    WORKS(scene_load(&read, "t.xyz", &(load_options){.frame_given = true, .frame = 1}, &why));
    EQUAL(jo_world_profile(read.world).bodies, 200);
    EQUAL(jo_world_profile(read.world).all_bodies, 204);
    WITHIN_SHARE(jo_world_stats(read.world).kinetic_energy,
                 jo_world_stats(end.world).kinetic_energy, 1e-5);
    jo_body_def a, b;
    CHECK(!jo_world_get(end.world, 99, &a) && !jo_world_get(read.world, 99, &b));
    NEAR_TO(b.position.x, a.position.x, 1e-8);
    scene_destroy(&end);
    scene_destroy(&read);
}
