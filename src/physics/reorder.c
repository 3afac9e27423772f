#include "reorder.h"

#include <string.h>

enum { STEPS_BETWEEN = 40, WIDEST_COLUMN = 24 };

#define CHECK_WIDTH(type, name)                                                                    \
    _Static_assert(sizeof(type) <= WIDEST_COLUMN, #name " fits the spare column");
BODY_COLUMNS(CHECK_WIDTH)

static inline void permute(void *items, size_t size, const uint32_t *order, uint32_t kept,
                           uint32_t count, char *spare) {
    memcpy(spare, items, size * count);
    for (uint32_t i = 1; i < kept; i++)
        memcpy((char *)items + size * i, spare + size * order[i], size);
    memset((char *)items + size * kept, 0, size * (count - kept));
}

/* Leaves out the corners of removed bodies. */
static void pack_corners(jo_world *world) {
    body_store *bodies = &world->bodies;
    size_t bytes = bodies->corners.count * sizeof(outline_corner);
    outline_corner *old = bytes ? jo_scratch(&world->work, bytes) : NULL;
    if (!old) return;
    memcpy(old, bodies->corners.items, bytes);
    bodies->corners.count = JO_MAX_VERTICES;
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        body_outline *outline = &bodies->outline[slot];
        if (!outline->count || bodies->shape[slot] == MANY_PIECES) continue;
        memcpy(bodies->corners.items + bodies->corners.count, old + outline->first,
               JO_MAX_VERTICES * sizeof(outline_corner));
        outline->first = bodies->corners.count;
        bodies->corners.count += JO_MAX_VERTICES;
    }
}

static void renumber_lanes(uint32_t *a, uint32_t *b, const uint32_t *new_slot) {
    for (int i = 0; i < BLOCK; i++) {
        a[i] = new_slot[a[i]];
        b[i] = new_slot[b[i]];
    }
}

static void renumber(jo_world *world, const uint32_t *new_slot) {
    body_store *bodies = &world->bodies;
    uint32_t kept = 0;
    EACH (entry, bodies->by_id)
        if (entry->slot) bodies->by_id.items[kept++] = (id_entry){entry->id, new_slot[entry->slot]};
    bodies->by_id.count = kept;
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        bodies->island[slot] = new_slot[bodies->island[slot]];
        bodies->piece[slot].body = new_slot[bodies->piece[slot].body];
        if (bodies->shape[slot] == MANY_PIECES)
            bodies->outline[slot].first = new_slot[bodies->outline[slot].first];
    }
    for (int kind = 0; kind < KINDS; kind++)
        EACH (block, world->pairs.idle[kind].blocks) renumber_lanes(block->a, block->b, new_slot);
    for (int group = 0; group < GROUPS; group++)
        EACH (block, world->contacts.groups[group].blocks) {
            renumber_lanes(block->a, block->b, new_slot);
            renumber_lanes(block->piece_a, block->piece_b, new_slot);
        }
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        if (!(bodies->flags[slot] & SEAMED)) continue;
        uint32_t(*faces)[2] = world->seams.list.items[bodies->seams[slot] - 1].neighbour;
        for (int i = 0; i < 2 * JO_MAX_VERTICES; i++)
            faces[i / 2][i % 2] = new_slot[faces[i / 2][i % 2]];
    }
    EACH (joint, world->joints.list) {
        joint->a = new_slot[joint->a];
        joint->b = new_slot[joint->b];
        joint->carrier = new_slot[joint->carrier];
    }
}

/* Bodies first, so that they lie close together, and then the pieces of each in turn. Returns how
 * many slots are kept. */
static uint32_t choose_order(jo_world *world, uint32_t *order, uint32_t *new_slot) {
    const body_store *bodies = &world->bodies;
    uint32_t kept = 1;
    EACH (leaf, world->tree.leaves)
        EACH_BIT (lane, leaf->used)
            if ((bodies->flags[leaf->slot[lane]] & (PRESENT | PIECE)) == PRESENT)
                order[kept++] = leaf->slot[lane];
    for (uint32_t i = 1, end = kept; i < end && bodies->pieces; i++)
        if (bodies->shape[order[i]] == MANY_PIECES)
            EACH_PIECE (piece, bodies, order[i]) order[kept++] = piece;
    for (uint32_t i = 1; i < kept; i++) new_slot[order[i]] = i;
    EACH (leaf, world->tree.leaves)
        EACH_BIT (lane, leaf->used)
            if (!(leaf->slot[lane] = new_slot[leaf->slot[lane]]))
                leaf->used &= (uint16_t) ~(1U << lane);
    return kept;
}

static bool reorder_bodies(jo_world *world) {
    body_store *bodies = &world->bodies;
    uint32_t count = bodies->count;
    char *spare = jo_scratch(&world->work, count * (WIDEST_COLUMN + 2 * sizeof(uint32_t)));
    if (!spare) return false;
    uint32_t *order = (uint32_t *)(spare + (size_t)count * WIDEST_COLUMN),
             *new_slot = order + count;
    memset(new_slot, 0, count * sizeof *new_slot);
    uint32_t kept = choose_order(world, order, new_slot);
#define PERMUTE(type, name) permute(bodies->name, sizeof(type), order, kept, count, spare);
    MOTION_COLUMNS(PERMUTE)
    PIECE_COLUMNS(PERMUTE)
    if (bodies->has_forces) {
        FORCE_COLUMNS(PERMUTE)
    }
#undef PERMUTE
    bodies->count = world->tree.slots_filed = kept;
    renumber(world, new_slot);
    if (kept < count) pack_corners(world);
    world->bodies.stale |= STALE_MOVERS;
    jo_list_movers(&world->bodies);
    return true;
}

/* Disorder slows each step of the awake bodies a little. It is mended once that has cost about as
 * much as the mending, or sooner if there is a great deal of it. */
static bool is_worth_ordering(const jo_world *world) {
    double size = (double)world->bodies.count + world->contacts.table.count,
           churn = (double)(world->bodies.churn + world->contacts.churn);
    if (churn < 64) return false;
    if (world->steps_in_order < STEPS_BETWEEN)
        return !world->contacts.table.count && 2 * churn > size;
    return 8 * churn > size ||
           churn * world->steps_in_order * world->bodies.awake > size * world->bodies.present;
}

void jo_keep_in_order(jo_world *world) {
    world->steps_in_order += world->steps_in_order < UINT32_MAX;
    if (!is_worth_ordering(world)) return;
    if (!reorder_bodies(world)) return;
    world->bodies.churn = world->contacts.churn = world->steps_in_order = 0;
    jo_table_clear(&world->contacts.table);
    for (uint32_t group = 0; group < GROUPS; group++) {
        jo_sort_group(&world->contacts, group);
        jo_index_group(&world->contacts, group);
    }
    jo_index_joints(&world->joints);
}
