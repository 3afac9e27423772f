#include "memory.h"

#include <string.h>

enum { CACHE_LINE = 64 };

typedef struct {
    void *start;
    size_t bytes;
} header;

void *jo_allocate(memory_heap *heap, size_t bytes) {
    size_t padded = bytes + sizeof(header) + CACHE_LINE;
    char *start = padded < bytes ? NULL : heap->allocator.allocate(heap->allocator.context, padded);
    if (!start) return NULL;
    char *memory = start + sizeof(header);
    memory += -(uintptr_t)memory % CACHE_LINE;
    memcpy(memory - sizeof(header), &(header){start, padded}, sizeof(header));
    heap->bytes += padded;
    if (heap->bytes > heap->peak_bytes) heap->peak_bytes = heap->bytes;
    return memory;
}

void jo_release(memory_heap *heap, void *memory) {
    if (!memory) return;
    header found;
    memcpy(&found, (char *)memory - sizeof found, sizeof found);
    heap->bytes -= found.bytes < heap->bytes ? found.bytes : heap->bytes;
    heap->allocator.release(heap->allocator.context, found.start);
}

bool jo_reallocate(memory_heap *heap, void *pointer, size_t kept, size_t bytes) {
    void *old;
    void *fresh = jo_allocate(heap, bytes);
    if (!fresh) return false;
    memcpy(&old, pointer, sizeof old);
    if (kept) memcpy(fresh, old, kept);
    jo_release(heap, old);
    memcpy(pointer, &fresh, sizeof fresh);
    return true;
}

bool jo_grow(memory_heap *heap, void *items, uint32_t count, uint32_t *capacity, size_t wanted,
             size_t item_size) {
    size_t roomy = wanted + wanted / 4 + 512 / item_size;
    if (roomy > UINT32_MAX || roomy > SIZE_MAX / item_size) return false;
    if (!jo_reallocate(heap, items, count * item_size, roomy * item_size)) return false;
    *capacity = (uint32_t)roomy;
    return true;
}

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
