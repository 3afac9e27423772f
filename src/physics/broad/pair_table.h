/* From a pair of slots to its contact: open addressing with linear probing. */
#ifndef PHYSICS_BROAD_PAIR_TABLE_H
#define PHYSICS_BROAD_PAIR_TABLE_H

#include "quadtree.h"

/* Where a contact is kept, or one of these. */
typedef uint32_t contact_ref;
#define NO_CONTACT UINT32_MAX
#define JOINED (UINT32_MAX - 1) /* the pair never collides */

typedef struct {
    uint32_t low, high; /* slots; 0 in an empty entry */
    contact_ref ref;
} table_entry;

typedef struct {
    table_entry *entries;
    uint32_t count, capacity;
} pair_table;

bool jo_table_reserve(memory_heap *heap, pair_table *table, size_t count);
void jo_table_clear(pair_table *table);
contact_ref jo_table_find(const pair_table *table, uint32_t a, uint32_t b);
/* Adds to reserved room, or replaces. */
void jo_table_put(pair_table *table, uint32_t a, uint32_t b, contact_ref ref);
void jo_table_remove(pair_table *table, uint32_t a, uint32_t b);
/* Keeps only the pairs that aren't in the table, and returns how many those are. */
uint32_t jo_table_sieve(const pair_table *table, slot_pair *pairs, uint32_t count);

#endif
