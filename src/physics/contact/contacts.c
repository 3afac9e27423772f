#include "contacts.h"

#include "physics/base/invariant.h"
#include "physics/tuning.h"

#include <string.h>

bool jo_reserve_contacts(contact_store *contacts, uint32_t group, uint32_t more) {
    contact_group *g = &contacts->groups[group];
    size_t wanted = (size_t)g->births.count + more;
    return wanted < (1U << REF_SHIFT) - 1 && RESERVE(&contacts->work->heap, g->births, wanted) &&
           RESERVE(&contacts->work->heap, g->blocks, blocks_for((uint32_t)wanted));
}

static void note_change(contact_store *contacts, uint32_t group, size_t added) {
    if (color_of(group) == SERIAL_COLOR) contacts->serial_unsorted = true;
    if (group < AWAKE_GROUPS) contacts->awake += added;
    contacts->occupied[group / 64] &= ~((uint64_t)1 << group % 64);
    contacts->occupied[group / 64] |= (uint64_t)(contacts->groups[group].births.count > 0)
                                      << group % 64;
}

/* A lane that is not in use holds no impulses, and joins the ground to itself. */
static contact_ref take_lane(contact_store *contacts, uint32_t group) {
    contact_group *g = &contacts->groups[group];
    INVARIANT(g->births.count < g->births.capacity && "room was reserved");
    uint32_t index = g->births.count++;
    if (index % BLOCK == 0) memset(&PUSH(g->blocks), 0, sizeof(contact_block));
    g->blocks.items[index / BLOCK].used |= (uint16_t)(1U << index % BLOCK);
    note_change(contacts, group, 1);
    return ref_to(group, index);
}

static void copy_lane(contact to, contact from) {
    column *target = state_columns(to.block), *source = state_columns(from.block);
    to.block->a[to.lane] = from.block->a[from.lane];
    to.block->b[to.lane] = from.block->b[from.lane];
    to.block->piece_a[to.lane] = from.block->piece_a[from.lane];
    to.block->piece_b[to.lane] = from.block->piece_b[from.lane];
    for (int i = 0; i < STATE_COLUMNS; i++) target[i][to.lane] = source[i][from.lane];
}

static void copy_contact(contact_store *contacts, contact_ref to, contact_ref from) {
    contact source = contact_at(contacts, from);
    copy_lane(contact_at(contacts, to), source);
    *birth_at(contacts, to) = *birth_at(contacts, from);
    jo_table_put(&contacts->table, source.block->piece_a[source.lane],
                 source.block->piece_b[source.lane], to);
}

static void free_lane(contact_store *contacts, contact_ref ref) {
    uint32_t group = group_of(ref);
    contact_group *g = &contacts->groups[group];
    contact_ref last = ref_to(group, g->births.count - 1);
    if (last != ref) copy_contact(contacts, ref, last);
    contact c = contact_at(contacts, last);
    c.block->a[c.lane] = c.block->b[c.lane] = c.block->piece_a[c.lane] = c.block->piece_b[c.lane] =
        0;
    for (int i = 0; i < STATE_COLUMNS; i++) state_columns(c.block)[i][c.lane] = 0;
    c.block->used &= (uint16_t) ~(1U << c.lane);
    g->blocks.count = blocks_for(--g->births.count);
    note_change(contacts, group, (size_t)-1);
}

static uint64_t color_bit(uint32_t group) {
    return color_of(group) == SERIAL_COLOR ? 0 : (uint64_t)1 << color_of(group);
}

contact_ref jo_add_contact_to(contact_store *contacts, uint32_t group, uint32_t piece_a,
                              uint32_t piece_b) {
    body_store *bodies = contacts->bodies;
    uint32_t a = body_of(bodies, piece_a), b = body_of(bodies, piece_b);
    if (!jo_reserve_contacts(contacts, group, 1) ||
        !jo_table_reserve(&contacts->work->heap, &contacts->table,
                          (size_t)contacts->table.count + 1))
        return NO_CONTACT;
    INVARIANT(!((bodies->colors[a] | bodies->colors[b]) & color_bit(group)) &&
              "a body has one contact of a colour");
    contact_ref ref = take_lane(contacts, group);
    contact c = contact_at(contacts, ref);
    c.block->a[c.lane] = a;
    c.block->b[c.lane] = b;
    c.block->piece_a[c.lane] = piece_a;
    c.block->piece_b[c.lane] = piece_b;
    if (bodies->flags[a] & DYNAMIC) bodies->colors[a] |= color_bit(group);
    if (bodies->flags[b] & DYNAMIC) bodies->colors[b] |= color_bit(group);
    jo_table_put(&contacts->table, piece_a, piece_b, ref);
    contacts->churn++;
    return ref;
}

/* One pass of the solver errs toward the contacts that it takes last. If every brick of a wall had
 * its contacts in the same order, those errors would add up to a force that feeds the wall's
 * swaying. So the first few colours are dealt out by a hash of where the pair lies, which
 * unlike its ids is the same in any company. */
static uint32_t pick_color(uint64_t allowed, body_place a, body_place b) {
    uint64_t key;
    memcpy(&key, (float[]){a.x + 2 * b.x, a.y + 2 * b.y}, sizeof key);
    uint32_t dealt = (uint32_t)allowed & ((1U << COLORS_DEALT) - 1), count = 0;
    if (!dealt) return allowed ? (uint32_t)__builtin_ctzll(allowed) : SERIAL_COLOR;
    uint32_t choices[COLORS_DEALT];
    EACH_BIT (color, dealt) choices[count++] = color;
    key *= 0x9E3779B97F4A7C15U;
    key = (key ^ key >> 32) * 0x9E3779B97F4A7C15U;
    return choices[(key >> 32) * count >> 32];
}

contact_ref jo_add_contact(contact_store *contacts, uint32_t piece_a, uint32_t piece_b) {
    body_store *bodies = contacts->bodies;
    pair_kind kind = orient_pair(bodies, &piece_a, &piece_b);
    uint32_t a = body_of(bodies, piece_a), b = body_of(bodies, piece_b);
    uint64_t early = ((uint64_t)1 << SERIAL_COLOR) - 1, late = ~(uint64_t)0 << (SERIAL_COLOR + 1);
    uint64_t allowed = bodies->flags[a] & bodies->flags[b] & DYNAMIC ? early : late;
    allowed &= ~(bodies->colors[a] | bodies->colors[b]);
    uint32_t color = pick_color(allowed, bodies->place[a], bodies->place[b]);
    if (bodies->awake < bodies->dynamic) {
        jo_request_wake(contacts->bodies, a);
        jo_request_wake(contacts->bodies, b);
    }
    return jo_add_contact_to(contacts, color * KINDS + kind, piece_a, piece_b);
}

void jo_remove_contact(contact_store *contacts, contact_ref ref) {
    contact c = contact_at(contacts, ref);
    uint32_t a = c.block->a[c.lane], b = c.block->b[c.lane];
    contacts->bodies->colors[a] &= ~color_bit(group_of(ref));
    contacts->bodies->colors[b] &= ~color_bit(group_of(ref));
    jo_table_remove(&contacts->table, c.block->piece_a[c.lane], c.block->piece_b[c.lane]);
    free_lane(contacts, ref);
}

void jo_move_contact(contact_store *contacts, contact_ref ref) {
    copy_contact(contacts, take_lane(contacts, (group_of(ref) + AWAKE_GROUPS) % GROUPS), ref);
    free_lane(contacts, ref);
}

/* Puts one column of a group's blocks, `offset` bytes into each, in the order of `sorted`. */
static void permute_column(contact_store *contacts, contact_group *g, size_t offset,
                           uint32_t *spare) {
    char *first = (char *)g->blocks.items + offset;
    uint32_t count = g->births.count;
    for (uint32_t i = 0; i < g->blocks.count; i++)
        memcpy(spare + (size_t)i * BLOCK, first + i * sizeof(contact_block), sizeof(column));
    const keyed *order = contacts->work->sorted.items;
    for (uint32_t i = 0; i < count; i++)
        memcpy(first + i / BLOCK * sizeof(contact_block) + i % BLOCK * sizeof *spare,
               &spare[(uint32_t)order[i].value], sizeof *spare);
}

bool jo_sort_group(contact_store *contacts, uint32_t group) {
    contact_group *g = &contacts->groups[group];
    uint32_t count = g->births.count;
    if (count < 2) return true;
    void *spare = jo_scratch(contacts->work, (count + BLOCK) * sizeof(contact_birth));
    if (!spare || !jo_begin_sort(contacts->work, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        contact c = contact_at(contacts, ref_to(group, i));
        PUSH(contacts->work->sorted) = color_of(group) == SERIAL_COLOR
                                           ? keyed_pair(contacts->bodies, c.block->piece_a[c.lane],
                                                        c.block->piece_b[c.lane], i)
                                           : (keyed){c.block->b[c.lane], i};
    }
    jo_end_pair_sort(contacts->work);
    for (size_t i = 0; i < SLOT_COLUMNS + STATE_COLUMNS; i++)
        permute_column(contacts, g, offsetof(contact_block, a) + i * sizeof(column), spare);
    contact_birth *births = memcpy(spare, g->births.items, count * sizeof *births);
    for (uint32_t i = 0; i < count; i++)
        g->births.items[i] = births[(uint32_t)contacts->work->sorted.items[i].value];
    return true;
}

void jo_index_group(contact_store *contacts, uint32_t group) {
    for (uint32_t i = 0; i < contacts->groups[group].births.count; i++) {
        contact c = contact_at(contacts, ref_to(group, i));
        jo_table_put(&contacts->table, c.block->piece_a[c.lane], c.block->piece_b[c.lane],
                     ref_to(group, i));
    }
}

typedef struct {
    contact_store *contacts;
    block_job *visit;
    void *context;
} each_block_job;

/* Each group runs through space in the same order. Taking a slice of each in turn finds the bodies
 * still in the cache. */
static void visit_share(void *context, int part, int parts) {
    enum { CONTACTS_IN_SLICE = 4096 };
    const each_block_job *job = context;
    int slices = (int)(job->contacts->awake / CONTACTS_IN_SLICE) / parts + 1;
    for (int slice = part * slices; slice < (part + 1) * slices; slice++) {
        EACH_AWAKE_GROUP (group, job->contacts) {
            contact_group *g = &job->contacts->groups[group];
            range share = share_of(g->blocks.count, slice, parts * slices);
            for (uint32_t i = share.begin; i < share.end; i++)
                job->visit(job->context, &g->blocks.items[i], group);
        }
    }
}

void jo_each_block(contact_store *contacts, block_job *visit, void *context) {
    jo_run(contacts->work, visit_share, &(each_block_job){contacts, visit, context},
           (uint32_t)(contacts->awake / BLOCK));
}

static int counted_as(const body_store *bodies, uint32_t slot) {
    return bodies->shape[slot] < JO_POLYGON ? bodies->shape[slot] : JO_POLYGON;
}

void jo_set_open(contact_store *contacts, contact c, bool open) {
    c.block->open[c.lane] = open;
    contacts->bodies->touches[c.block->a[c.lane]] += open ? 1 : UINT32_MAX;
    contacts->bodies->touches[c.block->b[c.lane]] += open ? 1 : UINT32_MAX;
    contacts->open += open ? 1 : SIZE_MAX;
    contacts->open_by_shape[counted_as(contacts->bodies, c.block->a[c.lane])]
                           [counted_as(contacts->bodies, c.block->b[c.lane])] +=
        open ? 1 : SIZE_MAX;
}

bool jo_list_contacts(contact_store *contacts, bool only_open) {
    if (!jo_begin_sort(contacts->work, only_open ? contacts->open : contacts->table.count))
        return false;
    for (uint32_t group = 0; group < GROUPS; group++) {
        for (uint32_t i = 0; i < contacts->groups[group].births.count; i++) {
            contact c = contact_at(contacts, ref_to(group, i));
            if (only_open && c.block->open[c.lane] == 0) continue;
            PUSH(contacts->work->sorted) = keyed_pair(contacts->bodies, c.block->piece_a[c.lane],
                                                      c.block->piece_b[c.lane], ref_to(group, i));
        }
    }
    jo_end_pair_sort(contacts->work);
    return true;
}
