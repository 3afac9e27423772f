/* One scene has one result: on any instruction set, thread count, compiler and copy. */
#include "lab.h"

/* NULL if this processor lacks the instruction set. */
static jo_world *busy_world(jo_simd simd, int threads, jo_broad_phase broad_phase, int count) {
    jo_world *world = new_world(10, 1);
    jo_settings settings = jo_world_settings(world);
    settings.simd = simd;
    settings.threads = threads;
    settings.broad_phase = broad_phase;
    if (jo_world_configure(world, &settings) != JO_OK) {
        jo_world_destroy(world);
        return NULL;
    }
    build_busy(world, count);
    run(world, 100);
    return world;
}

/* A large world has enough work for several threads. */
enum { SMALL = 400, LARGE = 2400 };

static uint64_t hash_of(jo_world *world) {
    return jo_world_hash(world) ^ open_contacts(world).count;
}

static uint64_t hash_with(jo_simd simd, int threads, jo_broad_phase broad_phase, int count) {
    jo_world *world = busy_world(simd, threads, broad_phase, count);
    if (!world) return 0;
    uint64_t hash = hash_of(world);
    jo_world_destroy(world);
    return hash;
}

TEST(every_instruction_set_gives_the_same_bits) {
    uint64_t expected = hash_with(JO_SIMD_SCALAR, 1, JO_BROAD_PHASE_QUADTREE, SMALL);
    for (jo_simd simd = JO_SIMD_SSE2; simd <= JO_SIMD_NEON; simd++) {
        uint64_t hash = hash_with(simd, 1, JO_BROAD_PHASE_QUADTREE, SMALL);
        if (hash) EQUAL(hash, expected);
    }
}

TEST(brute_force_gives_the_same_bits) {
    EQUAL(hash_with(JO_SIMD_AUTO, 1, JO_BROAD_PHASE_BRUTE, SMALL),
          hash_with(JO_SIMD_AUTO, 1, JO_BROAD_PHASE_QUADTREE, SMALL));
}

/* A large world is summed in several slices. */
TEST(any_threads_give_the_same_bits_and_count_everything_once) {
    jo_world *worlds[2] = {busy_world(JO_SIMD_SCALAR, 1, JO_BROAD_PHASE_QUADTREE, LARGE),
                           busy_world(JO_SIMD_AUTO, 5, JO_BROAD_PHASE_QUADTREE, LARGE)};
    EQUAL(hash_of(worlds[1]), hash_of(worlds[0]));
    EQUAL(hash_with(JO_SIMD_AUTO, 2, JO_BROAD_PHASE_QUADTREE, LARGE), hash_of(worlds[0]));
    jo_stats one = jo_world_stats(worlds[0]), many = jo_world_stats(worlds[1]);
    NEAR_TO(many.kinetic_energy, one.kinetic_energy, 0);
    NEAR_TO(many.pressure, one.pressure, 0);
    NEAR_TO(many.fabric_angle, one.fabric_angle, 0);

    double energy = 0, overlap = 0;
    jo_body_state body;
    for (size_t cursor = 0; jo_world_bodies(worlds[1], &cursor, &body, 1);) {
        jo_body_def def;
        OK(jo_world_get(worlds[1], body.id, &def));
        energy += body.mass * 10.0 * def.gravity_scale * body.position.y;
    }
    jo_contact_list open = open_contacts(worlds[1]);
    for (size_t i = 0; i < open.count; i++) overlap += open.items[i].overlap;
    AT_LEAST(open.count, 1000);
    WITHIN_SHARE(many.potential_energy, energy, 1e-6);
    WITHIN_SHARE(many.overlap_mean, overlap / (double)open.count, 1e-6);
    for (int i = 0; i < 2; i++) jo_world_destroy(worlds[i]);
}

/* This ties compilers and processors together. A change to the physics changes it. */
TEST(every_build_gives_the_same_bits) {
    EQUAL(hash_with(JO_SIMD_SCALAR, 1, JO_BROAD_PHASE_QUADTREE, SMALL), 0x2234ac7c55b76ba1U);
}

static void edit_both(jo_world *worlds[2], int round) {
    jo_body target = (jo_body)uniform(4, 150);
    jo_body_def def = any_shape(round, 0.8F), old;
    def.position = (jo_point){uniform(1, 15), uniform(1, 12)};
    for (int i = 0; i < 2; i++) {
        if (round % 3 == 0) jo_world_remove(worlds[i], target);
        if (round % 3 == 1) OK(jo_world_add(worlds[i], &def, NULL));
        if (round % 3 == 2 && !jo_world_get(worlds[i], target, &old))
            OK(jo_world_set(worlds[i], target, round % 2 ? &def : (old.density *= 2, &old)));
    }
}

TEST(a_copy_steps_on_exactly_as_the_original) {
    for (int trial = 0; trial < 6; trial++) {
        jo_world *worlds[2] = {new_world(0, 0), new_world(10, (uint64_t)trial)};
        build_busy(worlds[1], 150);
        for (int round = 0; round < 60; round++) {
            jo_bytes snapshot;
            OK(jo_world_snapshot(worlds[1], &snapshot));
            OK(jo_world_restore(worlds[0], snapshot));
            jo_world_release(worlds[1], snapshot);
            if (round % 2) edit_both(worlds, round);
            for (int i = 0; i < 2; i++) run(worlds[i], 1 + round % 13);
            EQUAL(jo_world_hash(worlds[0]), jo_world_hash(worlds[1]));
            jo_stats copy = jo_world_stats(worlds[0]), original = jo_world_stats(worlds[1]);
            EQUAL(copy.begun, original.begun);
            EQUAL(copy.ended, original.ended);
            EQUAL(copy.awake, original.awake);
            EQUAL(copy.candidate_pairs, original.candidate_pairs);
            edit_both(worlds, round);
        }
        for (int i = 0; i < 2; i++) jo_world_destroy(worlds[i]);
    }
}

TEST(looking_at_a_world_does_not_change_it) {
    uint64_t hashes[2];
    for (int looking = 0; looking < 2; looking++) {
        jo_world *world = new_world(10, 5);
        build_busy(world, 150);
        for (jo_body step = 0; step < 300; step++) {
            for (jo_body edit = 0; edit < 2; edit++) {
                jo_bytes bytes;
                if (step % 9 == 0) jo_world_remove(world, step / 3 + edit + 8);
                if (step % 7 == 0) add(world, any_shape((int)step, 1), 3 + edit, 2);
                if (!looking) continue;
                OK(jo_world_query_region(world, (jo_point){0, 0}, (jo_point){5, 5},
                                         &(jo_body_list){0}));
                OK(jo_world_snapshot(world, &bytes));
                jo_world_release(world, bytes);
                jo_world_stats(world);
                open_contacts(world);
            }
            run(world, 1);
        }
        hashes[looking] = jo_world_hash(world);
        jo_world_destroy(world);
    }
    EQUAL(hashes[0], hashes[1]);
}
