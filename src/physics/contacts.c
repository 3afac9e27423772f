/* Where contacts are kept: packed in blocks, by colour and kind. A contact keeps its colour and its
 * lane from step to step, so a step that changes nothing does no bookkeeping. */
#include "internal.h"

#include <string.h>

bool jo_reserve_contacts(jo_world *world, uint32_t group, uint32_t more) {
    contact_group *g = &world->groups[group];
    size_t wanted = (size_t)g->births.count + more;
    return wanted < (1U << REF_SHIFT) - 1 && RESERVE(&world->heap, g->births, wanted) &&
           RESERVE(&world->heap, g->blocks, blocks_for((uint32_t)wanted));
}

static void note_change(jo_world *world, uint32_t group, size_t added) {
    if (color_of(group) == CROWDED) world->stale |= STALE_CROWD;
    if (group < AWAKE_GROUPS) world->awake_contacts += added;
}

/* A lane that is not in use holds no impulses, and joins the ground to itself. */
static contact_ref take_lane(jo_world *world, uint32_t group) {
    contact_group *g = &world->groups[group];
    uint32_t index = g->births.count++;
    if (index % BLOCK == 0) memset(&PUSH(g->blocks), 0, sizeof(contact_block));
    g->blocks.items[index / BLOCK].used |= (uint16_t)(1U << index % BLOCK);
    note_change(world, group, 1);
    return ref_to(group, index);
}

static void copy_lane(contact to, contact from) {
    column *target = state_columns(to.block), *source = state_columns(from.block);
    to.block->a[to.lane] = from.block->a[from.lane];
    to.block->b[to.lane] = from.block->b[from.lane];
    for (int i = 0; i < STATE_COLUMNS; i++) target[i][to.lane] = source[i][from.lane];
}

static void copy_contact(jo_world *world, contact_ref to, contact_ref from) {
    contact source = contact_at(world, from);
    copy_lane(contact_at(world, to), source);
    *birth_at(world, to) = *birth_at(world, from);
    jo_table_put(&world->table, source.block->a[source.lane], source.block->b[source.lane], to);
}

static void free_lane(jo_world *world, contact_ref ref) {
    uint32_t group = group_of(ref);
    contact_group *g = &world->groups[group];
    contact_ref last = ref_to(group, g->births.count - 1);
    if (last != ref) copy_contact(world, ref, last);
    contact c = contact_at(world, last);
    c.block->a[c.lane] = c.block->b[c.lane] = 0;
    for (int i = 0; i < STATE_COLUMNS; i++) state_columns(c.block)[i][c.lane] = 0;
    c.block->used &= (uint16_t) ~(1U << c.lane);
    g->blocks.count = blocks_for(--g->births.count);
    note_change(world, group, (size_t)-1);
}

static uint64_t color_bit(uint32_t group) {
    return color_of(group) == CROWDED ? 0 : (uint64_t)1 << color_of(group);
}

contact_ref jo_add_contact_to(jo_world *world, uint32_t group, uint32_t a, uint32_t b) {
    body_store *bodies = &world->bodies;
    if (!jo_reserve_contacts(world, group, 1) ||
        !jo_table_reserve(&world->heap, &world->table, (size_t)world->table.count + 1))
        return NO_CONTACT;
    contact_ref ref = take_lane(world, group);
    contact c = contact_at(world, ref);
    c.block->a[c.lane] = a;
    c.block->b[c.lane] = b;
    c.block->tangled[c.lane] = UNDECIDED;
    if (bodies->flags[a] & DYNAMIC) bodies->colors[a] |= color_bit(group);
    if (bodies->flags[b] & DYNAMIC) bodies->colors[b] |= color_bit(group);
    jo_table_put(&world->table, a, b, ref);
    world->churn++;
    return ref;
}

contact_ref jo_add_contact(jo_world *world, uint32_t a, uint32_t b) {
    body_store *bodies = &world->bodies;
    pair_kind kind = orient_pair(bodies, &a, &b);
    uint64_t early = ((uint64_t)1 << CROWDED) - 1, late = ~(uint64_t)0 << (CROWDED + 1);
    uint64_t allowed = bodies->flags[a] & bodies->flags[b] & DYNAMIC ? early : late;
    allowed &= ~(bodies->colors[a] | bodies->colors[b]);
    uint32_t color = allowed ? (uint32_t)__builtin_ctzll(allowed) : CROWDED;
    if (bodies->awake < bodies->dynamic) {
        jo_request_wake(world, a);
        jo_request_wake(world, b);
    }
    return jo_add_contact_to(world, color * KINDS + kind, a, b);
}

void jo_remove_contact(jo_world *world, contact_ref ref) {
    contact c = contact_at(world, ref);
    uint32_t a = c.block->a[c.lane], b = c.block->b[c.lane];
    world->bodies.colors[a] &= ~color_bit(group_of(ref));
    world->bodies.colors[b] &= ~color_bit(group_of(ref));
    jo_table_remove(&world->table, a, b);
    free_lane(world, ref);
}

void jo_move_contact(jo_world *world, contact_ref ref) {
    copy_contact(world, take_lane(world, (group_of(ref) + AWAKE_GROUPS) % GROUPS), ref);
    free_lane(world, ref);
}

/* Puts one column of a group's blocks, `offset` bytes into each, in the order of `sorted`. */
static void permute_column(jo_world *world, contact_group *g, size_t offset, uint32_t *spare) {
    char *first = (char *)g->blocks.items + offset;
    uint32_t count = g->births.count;
    for (uint32_t i = 0; i < g->blocks.count; i++)
        memcpy(spare + (size_t)i * BLOCK, first + i * sizeof(contact_block), sizeof(column));
    const keyed *order = world->sorted.items;
    for (uint32_t i = 0; i < count; i++)
        memcpy(first + i / BLOCK * sizeof(contact_block) + i % BLOCK * sizeof *spare,
               &spare[order[i].value], sizeof *spare);
}

bool jo_sort_group(jo_world *world, uint32_t group) {
    contact_group *g = &world->groups[group];
    uint32_t count = g->births.count;
    if (count < 2) return true;
    void *spare = jo_scratch(world, (count + BLOCK) * sizeof(contact_birth));
    if (!spare || !jo_begin_sort(world, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        contact c = contact_at(world, ref_to(group, i));
        uint32_t a = c.block->a[c.lane], b = c.block->b[c.lane];
        PUSH(world->sorted) = (keyed){color_of(group) == CROWDED ? id_key(world, a, b) : b, i};
    }
    jo_end_sort(world);
    for (size_t i = 0; i < 2 + STATE_COLUMNS; i++)
        permute_column(world, g, offsetof(contact_block, a) + i * sizeof(column), spare);
    contact_birth *births = memcpy(spare, g->births.items, count * sizeof *births);
    for (uint32_t i = 0; i < count; i++) g->births.items[i] = births[world->sorted.items[i].value];
    return true;
}

void jo_index_group(jo_world *world, uint32_t group) {
    for (uint32_t i = 0; i < world->groups[group].births.count; i++) {
        contact c = contact_at(world, ref_to(group, i));
        jo_table_put(&world->table, c.block->a[c.lane], c.block->b[c.lane], ref_to(group, i));
    }
}

typedef struct {
    jo_world *world;
    block_job *visit;
} each_block_job;

/* Each group runs through space in the same order. Taking a slice of each in turn finds the bodies
 * still in the cache. */
static void visit_share(void *context, int part, int parts) {
    enum { CONTACTS_IN_SLICE = 4096 };
    const each_block_job *job = context;
    int slices = (int)(job->world->awake_contacts / CONTACTS_IN_SLICE) / parts + 1;
    for (int slice = part * slices; slice < (part + 1) * slices; slice++) {
        for (uint32_t group = 0; group < AWAKE_GROUPS; group++) {
            contact_group *g = &job->world->groups[group];
            if (!g->blocks.count) continue;
            range share = share_of(g->blocks.count, slice, parts * slices);
            for (uint32_t i = share.begin; i < share.end; i++)
                job->visit(job->world, &g->blocks.items[i], group);
        }
    }
}

void jo_each_block(jo_world *world, block_job *visit) {
    jo_run(world, visit_share, &(each_block_job){world, visit},
           (uint32_t)(world->awake_contacts / BLOCK));
}
