#include "sort.h"

#include <string.h>

static void insertion_sort(keyed *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        keyed item = items[i];
        uint32_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--) items[at] = items[at - 1];
        items[at] = item;
    }
}

/* Radix sort, least byte first, over only the bytes in which the keys differ. */
void jo_sort(keyed *items, keyed *spare, uint32_t count) {
    if (count < 48) {
        insertion_sort(items, count);
        return;
    }
    uint64_t differing = 0;
    for (uint32_t i = 1; i < count; i++) differing |= items[i].key ^ items[0].key;
    keyed *from = items;
    keyed *to = spare;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(differing >> shift & 255)) continue;
        uint32_t start[257] = {0};
        for (uint32_t i = 0; i < count; i++) start[(from[i].key >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++) start[digit + 1] += start[digit];
        for (uint32_t i = 0; i < count; i++) to[start[from[i].key >> shift & 255]++] = from[i];
        keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items) memcpy(items, from, count * sizeof *items);
}
