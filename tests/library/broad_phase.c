/* The quadtree against testing every pair. This looks inside the world, to see the pairs. */
#include "lab.h"
#include "physics/api/edits.h"

static void count_pair(uint8_t *seen, uint32_t slots, uint32_t a, uint32_t b) {
    seen[(size_t)(a < b ? a : b) * slots + (a < b ? b : a)]++;
}

static void expect_brute_force_pairs(jo_world *world) {
    CHECK(jo_apply_edits(world));
    jo_predict_motion(&world->motion);
    CHECK(jo_refit_tree(&world->tree));
    OK(jo_find_pairs(&world->pairs));
    const body_store *bodies = &world->bodies;
    uint32_t slots = bodies->count;
    uint8_t *idle = calloc((size_t)slots * slots + 1, 1);
    for (int kind = 0; kind < KINDS; kind++)
        for (uint32_t i = 0; i < world->pairs.idle[kind].count; i++)
            count_pair(idle, slots, world->pairs.idle[kind].blocks.items[i / BLOCK].a[i % BLOCK],
                       world->pairs.idle[kind].blocks.items[i / BLOCK].b[i % BLOCK]);
    for (uint32_t a = 1; a < slots; a++) {
        for (uint32_t b = a + 1; b < slots; b++) {
            bounding_box x = bodies->fat[a], y = bodies->fat[b];
            bool meet = x.min_x <= y.max_x && y.min_x <= x.max_x && x.min_y <= y.max_y &&
                        y.min_y <= x.max_y;
            bool wanted = meet && bodies->flags[a] & bodies->flags[b] & PRESENT &&
                          (bodies->flags[a] | bodies->flags[b]) & DYNAMIC;
            bool is_contact = jo_table_find(&world->contacts.table, a, b) != NO_CONTACT;
            if (idle[(size_t)a * slots + b] != (wanted && !is_contact))
                FAIL("slots %u and %u are listed %d times", a, b, idle[(size_t)a * slots + b]);
        }
    }
    free(idle);
}

enum { SCATTERED, COINCIDENT, ON_SPLIT_LINES, HUGE_AND_TINY, FAR_OUTLIERS, IN_A_LINE, LAYOUTS };

static void add_in_layout(jo_world *world, int layout, int i) {
    float size = layout != HUGE_AND_TINY ? 1
                 : i % 50                ? 0.02F
                                         : 300,
          x = uniform(-12, 12), y = uniform(-12, 12);
    if (layout == COINCIDENT) x = y = (float)(i % 7);
    if (layout == ON_SPLIT_LINES) x = roundf(x), y = 4 * roundf(y / 4);
    if (layout == FAR_OUTLIERS && i % 40 == 1) x *= 8000, y *= 8000;
    if (layout == IN_A_LINE) x *= 10, y = 0;
    jo_body_def def = moving(any_shape(i, size), uniform(-9, 9), 0);
    add(world, i % 11 == 5 ? fixed(def) : def, x, y);
}

TEST(the_quadtree_gives_exactly_the_brute_force_pairs_each_once) {
    static const int counts[] = {0, 1, 2, 17, 300};
    for (int trial = 0; trial < 2 * 5 * LAYOUTS; trial++) {
        jo_world *world = new_world(10, (uint64_t)trial);
        int count = counts[trial % 5], layout = trial / 5 % LAYOUTS;
        for (int i = 0; i < count; i++) add_in_layout(world, layout, i);
        for (int step = 0; step < 8; step++) {
            expect_brute_force_pairs(world);
            run(world, 1);
            if (step < count / 2) OK(jo_world_remove(world, (jo_body)(2 * step)));
            if (count > 2) add_in_layout(world, layout, step);
        }
        jo_world_destroy(world);
    }
}

typedef struct {
    int count;
    float widest;
} near_leaves;

static void note_leaf(void *context, jo_aabb box, int depth, bool leaf) {
    near_leaves *seen = context;
    (void)depth;
    if (!leaf || box.max.x > 1000) return;
    seen->count++;
    seen->widest = fmaxf(seen->widest, box.max.x - box.min.x);
}

TEST(a_far_body_does_not_coarsen_the_tree) {
    jo_world *world = new_world(0, 1);
    near_leaves seen = {0};
    for (int i = 0; i < 2000; i++) add(world, jo_circle_def(0.001F), uniform(0, 1), uniform(0, 1));
    add(world, jo_circle_def(1), 99000, 99000);
    run(world, 1);
    jo_world_visit_quadtree(world, note_leaf, &seen);
    AT_LEAST(seen.count, 2000.0 / BLOCK);
    NEAR_TO(seen.widest, 0.16, 0.14);
    jo_world_destroy(world);
}

TEST(an_edit_of_one_body_leaves_all_the_pieces_of_another_in_the_tree) {
    TRIALS (6) {
        jo_world *world = new_world(10, trial);
        add_floor(world, 0.5F);
        jo_body other = add(world, jo_box_def(1, 1), 30, 0.5);
        jo_part parts[24];
        for (int i = 0; i < 24; i++)
            parts[i] =
                (jo_part){.shape = JO_BOX, .size = {0.5F, 0.5F}, .position = {0, -0.5F * (float)i}};
        jo_body_def pole = jo_compound_def(parts, 24);
        pole.fixed_rotation = true;
        jo_body body = add(world, pole, 0, uniform(14, 24));
        for (int step = 0; step < 150; step++) {
            OK(jo_world_set_velocity(world, other, (jo_vec2){0, 0}, 0));
            run(world, 1);
        }
        NEAR_TO(state_of(world, body).position.y, 6, 0.01);
        jo_world_destroy(world);
    }
}
