/* What the library's files call in each other. step.c shows how they fit together. */
#ifndef PHYSICS_INTERNAL_H
#define PHYSICS_INTERNAL_H

#include "kernels/kernels.h"
#include "world.h"

#include <math.h>

/* ---- world.c ---- */

__attribute__((format(printf, 3, 4))) jo_status jo_fail(jo_world *world, jo_status status,
                                                        const char *format, ...);
jo_status jo_out_of_memory(jo_world *world);
/* Unless `value` lies in [low, high], says so under `name` and returns false. */
bool jo_within(jo_world *world, const char *name, double value, double low, double high);
/* Runs a job on as many threads as `work` blocks are worth. */
void jo_run(jo_world *world, pool_job *job, void *context, uint32_t work);
/* Empties `sorted`, with room to push and sort `count` items. */
bool jo_begin_sort(jo_world *world, size_t count);
void jo_end_sort(jo_world *world);
/* Memory that lasts until the next call. */
void *jo_scratch(jo_world *world, size_t bytes);
/* Exchanges the state of two worlds. */
void jo_swap_state(jo_world *world, jo_world *other);

static inline float gravity_strength(const jo_world *world) {
    jo_vec2 g = world->settings.gravity;
    return sqrtf(g.x * g.x + g.y * g.y);
}

/* For the part of the step that has to finish: notes a failure, to be reported afterwards. */
#define ROOM_FOR(world, array, more)                                                               \
    (RESERVE_MORE(&(world)->heap, array, more) || ((world)->short_of_memory = true, false))

/* ---- shape.c ---- */

typedef struct {
    row form; /* only its half size is set */
    float inner, outer, area, inertia_per_mass;
    jo_vec2 centroid;
    uint32_t corner_count;
    row corners[JO_MAX_VERTICES];
} shape_facts;

/* NULL if a polygon's outline is convex, or else what is wrong with it. */
const char *jo_outline_fault(const jo_body_def *def);
shape_facts jo_shape_facts(const jo_body_def *def);

/* ---- bodies.c ---- */

/* 0 if there is no such body. */
uint32_t jo_slot_of(const jo_world *world, jo_body body);
jo_body_def jo_def_of(const jo_world *world, uint32_t slot);
void jo_remove_body(jo_world *world, uint32_t slot);
void jo_set_mover(jo_world *world, uint32_t slot, bool mover);
bool jo_reserve_bodies(jo_world *world, size_t count);

static inline uint64_t id_key(const jo_world *world, uint32_t a, uint32_t b) {
    uint64_t id_a = world->bodies.id[a], id_b = world->bodies.id[b];
    return id_a < id_b ? id_a << 32 | id_b : id_b << 32 | id_a;
}
static inline bool is_asleep(const body_store *bodies, uint32_t slot) {
    return (bodies->flags[slot] & (DYNAMIC | MOVER)) == DYNAMIC;
}

static inline bool is_awake(const body_store *bodies, uint32_t slot) {
    return (bodies->flags[slot] & (DYNAMIC | MOVER)) == (DYNAMIC | MOVER);
}
static inline uint32_t lanes_flagged(const body_store *bodies, uint32_t block, uint16_t flag) {
    static const uint16_t bit[BLOCK] = {1,   2,   4,    8,    16,   32,   64,    128,
                                        256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const uint16_t *flags = bodies->flags + (size_t)block * BLOCK;
    uint16_t lanes = 0;
    for (int i = 0; i < BLOCK; i++) lanes |= bit[i] & (uint16_t) - ((flags[i] & flag) != 0);
    return lanes;
}

static inline pair_kind kind_of_shapes(unsigned a, unsigned b) {
    static const uint8_t kinds[3][3] = {{CIRCLES, BOX_CIRCLE, POLYGON_CIRCLE},
                                        {BOX_CIRCLE, BOXES, POLYGONS},
                                        {POLYGON_CIRCLE, POLYGONS, POLYGONS}};
    return (pair_kind)kinds[a][b];
}

/* Puts a pair in its one order, with the circle or the smaller shape second. */
static inline pair_kind orient_pair(const body_store *bodies, uint32_t *a, uint32_t *b) {
    uint32_t first = *a, second = *b;
    float outer_a = bodies->plan[first].w, outer_b = bodies->plan[second].w;
    bool swap =
        (outer_a < outer_b) | ((outer_a == outer_b) & (bodies->id[second] < bodies->id[first]));
    uint32_t change = (first ^ second) & -(uint32_t)swap; /* a branch would be a coin toss */
    *a = first ^ change;
    *b = second ^ change;
    return kind_of_shapes(bodies->shape[first], bodies->shape[second]);
}

/* ---- edits.c ---- */

/* Brings contacts, joints and sleep up to date with what was added, edited and removed. */
bool jo_apply_edits(jo_world *world);
void jo_remove_outsiders(jo_world *world);

/* ---- motion.c ---- */

/* Plans each body's path through the next step, and files its box in the quadtree. */
bool jo_predict_motion(jo_world *world);
void jo_accelerate(jo_world *world, bool repeat_pushes);
/* Returns whether any body STRAYED. */
bool jo_move(jo_world *world);
/* Returns whether any body is OUTSIDE. */
bool jo_finish_motion(jo_world *world);
void jo_list_movers(jo_world *world);

/* ---- quadtree.c ---- */

bool jo_build_tree(jo_world *world);
/* Takes in the fat boxes of the REFILED bodies. */
bool jo_refit_tree(jo_world *world);
void jo_grow_in_tree(jo_world *world, uint32_t slot, row box);
/* Fills `hits` with the slots whose bounds meet the box. */
bool jo_search_tree(jo_world *world, row box);

/* ---- pairs.c ---- */

jo_status jo_find_pairs(jo_world *world);
/* Turns the idle pairs that have come near into contacts. */
bool jo_promote_pairs(jo_world *world);
void jo_add_idle_pair(jo_world *world, uint32_t a, uint32_t b);
void jo_refile(jo_world *world, uint32_t slot);

/* ---- pair_table.c ---- */

bool jo_table_reserve(memory_heap *heap, pair_table *table, size_t count);
void jo_table_clear(pair_table *table);
contact_ref jo_table_find(const pair_table *table, uint32_t a, uint32_t b);
/* Adds to reserved room, or replaces. */
void jo_table_put(pair_table *table, uint32_t a, uint32_t b, contact_ref ref);
void jo_table_remove(pair_table *table, uint32_t a, uint32_t b);
/* Keeps only the pairs that aren't in the table, and returns how many those are. */
uint32_t jo_table_sieve(const pair_table *table, slot_pair *pairs, uint32_t count);

/* ---- contacts.c ---- */

typedef struct {
    contact_block *block;
    uint32_t lane;
} contact;

static inline contact_ref ref_to(uint32_t group, uint32_t index) {
    return group << REF_SHIFT | index;
}
static inline uint32_t group_of(contact_ref ref) { return ref >> REF_SHIFT; }
static inline uint32_t index_of(contact_ref ref) { return ref & ((1U << REF_SHIFT) - 1); }
static inline pair_kind kind_of(uint32_t group) { return (pair_kind)(group % KINDS); }
static inline uint32_t color_of(uint32_t group) { return group / KINDS % COLORS; }
static inline contact contact_at(const jo_world *world, contact_ref ref) {
    return (contact){&world->groups[group_of(ref)].blocks.items[index_of(ref) / BLOCK],
                     index_of(ref) % BLOCK};
}
static inline contact_birth *birth_at(const jo_world *world, contact_ref ref) {
    return &world->groups[group_of(ref)].births.items[index_of(ref)];
}

/* These return NO_CONTACT when out of memory. The first chooses the group, and wakes. */
contact_ref jo_add_contact(jo_world *world, uint32_t a, uint32_t b);
contact_ref jo_add_contact_to(jo_world *world, uint32_t group, uint32_t a, uint32_t b);
/* The group's last contact takes its place. */
void jo_remove_contact(jo_world *world, contact_ref ref);
bool jo_reserve_contacts(jo_world *world, uint32_t group, uint32_t more);
/* Between the awake and sleeping groups, into reserved room. */
void jo_move_contact(jo_world *world, contact_ref ref);
/* By id if CROWDED, where order matters, or else by slot. The table is left to the caller. */
bool jo_sort_group(jo_world *world, uint32_t group);
void jo_index_group(jo_world *world, uint32_t group);
/* Calls `visit` for each awake block, in parallel. */
typedef void block_job(jo_world *world, contact_block *block, uint32_t group);
void jo_each_block(jo_world *world, block_job *visit);

/* ---- reorder.c ---- */

/* Now and then, puts bodies and contacts in the quadtree's order, so neighbours share caches. */
void jo_keep_in_order(jo_world *world);

/* ---- narrow.c, seams.c ---- */

bool jo_find_contacts(jo_world *world);
bool jo_find_seams(jo_world *world);

/* ---- solver.c ---- */

void jo_solve(jo_world *world, solver_pass pass);

/* ---- impacts.c ---- */

void jo_begin_impacts(jo_world *world);
void jo_resolve_impacts(jo_world *world, bool any_strayed);
void jo_end_impacts(jo_world *world);

/* ---- ledger.c ---- */

void jo_open_ledger(jo_world *world);
void jo_update_ledger(jo_world *world);
jo_contact jo_describe_contact(const jo_world *world, contact_ref ref);
void jo_set_open(jo_world *world, contact c, bool open);
/* Removes a contact between steps. If it was open, jo_report_endings() will say that it ended. */
bool jo_dissolve_contact(jo_world *world, contact_ref ref);
void jo_report_endings(jo_world *world);
/* Adds `steps` steps of a sleeping contact's load to its life. */
void jo_add_to_life(contact c, int64_t steps);

/* ---- stats.c ---- */

/* Fills `sorted` with the contacts' refs, in id order. */
bool jo_list_contacts(jo_world *world, bool only_open);
void jo_sort_contacts(jo_world *world, contact_array *list);

/* ---- sleep.c ---- */

void jo_request_wake(jo_world *world, uint32_t slot);
bool jo_wake_islands(jo_world *world);
/* Counts the steps that a block's bodies have been still for. */
void jo_watch_calm(jo_world *world, uint32_t block);
void jo_fall_asleep(jo_world *world, uint32_t slot, uint32_t island);
void jo_update_sleep(jo_world *world);

/* ---- joints.c, joint_blocks.c, grab.c ---- */

bool jo_refresh_joints(jo_world *world);
void jo_index_joints(jo_world *world);
void jo_remove_joint(jo_world *world, joint_record *joint);
bool jo_pack_joints(jo_world *world);
void jo_unpack_joints(jo_world *world);
float jo_joint_angle(const jo_world *world, const joint_record *joint);
void jo_solve_grab(jo_world *world, solver_pass pass);

#endif
