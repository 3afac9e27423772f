#include "bodies.h"

#include "physics/tuning.h"

#include <string.h>

#define GROW(type, name)                                                                           \
    if (!jo_reallocate(&bodies->work->heap, &bodies->name, old * sizeof(type),                     \
                       capacity * sizeof(type)))                                                   \
        return false;                                                                              \
    memset(bodies->name + old, 0, (capacity - old) * sizeof(type));

bool jo_reserve_bodies(body_store *bodies, size_t count) {
    if (count <= bodies->capacity) return true;
    size_t old = bodies->capacity, capacity = (count + count / 4) / BLOCK * BLOCK + BLOCK;
    if (!RESERVE(&bodies->work->heap, bodies->moving, capacity / BLOCK) ||
        !RESERVE(&bodies->work->heap, bodies->edited, capacity / BLOCK))
        return false;
    MOTION_COLUMNS(GROW)
    PIECE_COLUMNS(GROW)
    if (bodies->has_forces) {
        FORCE_COLUMNS(GROW)
    }
    bodies->capacity = (uint32_t)capacity;
    return true;
}

bool jo_reserve_forces(body_store *bodies) {
    if (bodies->has_forces) return true;
    size_t old = 0, capacity = bodies->capacity;
    FORCE_COLUMNS(GROW)
    return bodies->has_forces = true;
}

id_entry *jo_entry_of(const body_store *bodies, jo_body body) {
    id_entry *entries = bodies->by_id.items;
    uint32_t low = 0, high = bodies->by_id.count;
    if (body < high && entries[body].id == body) return &entries[body];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (entries[middle].id == body) return &entries[middle];
        if (entries[middle].id < body)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

uint32_t jo_slot_of(const body_store *bodies, jo_body body) {
    const id_entry *entry = jo_entry_of(bodies, body);
    return entry ? entry->slot : 0;
}

void jo_clear_flags(body_store *bodies, uint16_t unwanted) {
    uint16_t *flags = bodies->flags;
    for (size_t slot = 0, end = (size_t)blocks_for(bodies->count) * BLOCK; slot < end; slot++)
        flags[slot] &= (uint16_t)~unwanted;
}

void jo_set_mover(body_store *bodies, uint32_t slot, bool mover) {
    uint16_t *flags = &bodies->flags[slot];
    if (mover == ((*flags & MOVER) != 0)) return;
    *flags ^= MOVER;
    if (*flags & DYNAMIC) bodies->awake = mover ? bodies->awake + 1 : bodies->awake - 1;
    bodies->stale |= STALE_MOVERS;
}

/* A float's exponent and first two bits sort radii into classes, four to an octave. */
enum { CLASS_SHIFT = 21, FIRST_CLASS = 110 * 4, SIZE_CLASSES = 36 * 4 };

void jo_list_movers(body_store *bodies) {
    if (!(bodies->stale & STALE_MOVERS)) return;
    bodies->stale &= ~(unsigned)STALE_MOVERS;
    bodies->moving.count = 0;
    bodies->movers_listed++;
    uint32_t in_class[SIZE_CLASSES] = {0}, word;
    for (uint32_t block = 0; block < blocks_for(bodies->count); block++) {
        uint32_t movers = lanes_flagged(bodies, block, MOVER);
        if (!movers) continue;
        PUSH(bodies->moving) = block;
        EACH_BIT (i, movers & lanes_flagged(bodies, block, DYNAMIC)) {
            memcpy(&word, &bodies->velocity[block * BLOCK + i].inner_radius, sizeof word);
            in_class[(word >> CLASS_SHIFT) - FIRST_CLASS]++;
        }
    }
    uint32_t size = 0;
    for (uint32_t smaller = 0; size < SIZE_CLASSES - 1; size++)
        if ((smaller += in_class[size]) > bodies->awake / SMALL_FEW) break;
    word = (size + FIRST_CLASS) << CLASS_SHIFT;
    memcpy(&bodies->small_radius, &word, sizeof word);
}

void jo_request_wake(body_store *bodies, uint32_t slot) {
    uint32_t island = bodies->island[slot];
    if (!island) return;
    bodies->flags[island] |= WAKING;
    bodies->stale |= STALE_ISLANDS;
}

void jo_request_wake_all(body_store *bodies) {
    for (uint32_t slot = 1; slot < bodies->count; slot++) jo_request_wake(bodies, slot);
}

void jo_refile(body_store *bodies, uint32_t slot) {
    bodies->flags[slot] |= REFILED;
    if (bodies->pieces)
        EACH_PIECE (piece, bodies, slot) bodies->flags[piece] |= REFILED;
    bodies->stale |= STALE_FILING | STALE_TREE;
}

static void list_as_edited(body_store *bodies, uint32_t slot) {
    index_array *edited = &bodies->edited;
    bodies->flags[slot] |= REFILED;
    bodies->stale |= STALE_FILING;
    if (edited->count == edited->capacity)
        bodies->stale |= STALE_ALL_BOUNDS | STALE_TREE;
    else if (!edited->count || edited->items[edited->count - 1] != slot / BLOCK)
        PUSH(*edited) = slot / BLOCK;
}

void jo_refile_edited(body_store *bodies, uint32_t slot) {
    list_as_edited(bodies, slot);
    EACH_PIECE (piece, bodies, slot) list_as_edited(bodies, piece);
}

void jo_displace(body_store *bodies, uint32_t slot, float x, float y, float turn) {
    body_shift *shift = &bodies->shift[slot];
    shift->x += x, shift->y += y, shift->turn += turn;
}
