#include "pair_table.h"

#include <string.h>

static uint32_t home_of(const pair_table *table, uint32_t low, uint32_t high) {
    uint64_t mixed = ((uint64_t)low << 32 | high) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U;
    return (uint32_t)((mixed >> 32) * table->capacity >> 32);
}

static uint32_t after(const pair_table *table, uint32_t index) {
    return index + 1 == table->capacity ? 0 : index + 1;
}

static table_entry entry_for(uint32_t a, uint32_t b, contact_ref ref) {
    return (table_entry){a < b ? a : b, a < b ? b : a, ref};
}

/* The pair's entry, or the empty one where it would go. */
static table_entry *probe(const pair_table *table, table_entry key) {
    for (uint32_t i = home_of(table, key.low, key.high);; i = after(table, i)) {
        table_entry *entry = &table->entries[i];
        if ((entry->high == 0) | ((entry->low == key.low) & (entry->high == key.high)))
            return entry;
    }
}

bool jo_table_reserve(memory_heap *heap, pair_table *table, size_t count) {
    if (5 * count < 2 * (size_t)table->capacity) return true;
    pair_table larger = {.count = table->count, .capacity = (uint32_t)(7 * count / 2 + 64)};
    larger.entries = jo_allocate(heap, larger.capacity * sizeof(table_entry));
    if (!larger.entries) return false;
    memset(larger.entries, 0, larger.capacity * sizeof(table_entry));
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].high) *probe(&larger, table->entries[i]) = table->entries[i];
    jo_release(heap, table->entries);
    *table = larger;
    return true;
}

void jo_table_clear(pair_table *table) {
    if (table->count) memset(table->entries, 0, table->capacity * sizeof(table_entry));
    table->count = 0;
}

contact_ref jo_table_find(const pair_table *table, uint32_t a, uint32_t b) {
    if (!table->count) return NO_CONTACT;
    const table_entry *entry = probe(table, entry_for(a, b, 0));
    return entry->high ? entry->ref : NO_CONTACT;
}

void jo_table_put(pair_table *table, uint32_t a, uint32_t b, contact_ref ref) {
    table_entry key = entry_for(a, b, ref), *entry = probe(table, key);
    table->count += !entry->high;
    *entry = key;
}

void jo_table_remove(pair_table *table, uint32_t a, uint32_t b) {
    table_entry *entries = table->entries;
    uint32_t hole = (uint32_t)(probe(table, entry_for(a, b, 0)) - entries);
    if (!entries[hole].high) return;
    /* Later entries move back into the hole, unless that would put them before their home. */
    for (uint32_t i = after(table, hole); entries[i].high; i = after(table, i)) {
        uint32_t home = home_of(table, entries[i].low, entries[i].high);
        if (hole < i ? hole < home && home <= i : hole < home || home <= i) continue;
        entries[hole] = entries[i];
        hole = i;
    }
    entries[hole] = (table_entry){0};
    table->count--;
}

uint32_t jo_table_sieve(const pair_table *table, slot_pair *pairs, uint32_t count) {
    enum { LOOK_AHEAD = 12 };
    if (!table->count) return count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count) {
            table_entry soon = entry_for(pairs[i + LOOK_AHEAD].a, pairs[i + LOOK_AHEAD].b, 0);
            __builtin_prefetch(&table->entries[home_of(table, soon.low, soon.high)]);
        }
        slot_pair pair = pairs[kept] = pairs[i];
        kept += !probe(table, entry_for(pair.a, pair.b, 0))->high;
    }
    return kept;
}
