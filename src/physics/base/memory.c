#include "memory.h"

#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum { CACHE_LINE = 64 };

/* It lies just before the memory that it stands for. */
typedef struct allocation {
    void *start;
    size_t bytes;
    struct allocation *newer, *older;
} allocation;

static void *allocate_with_malloc(void *context, size_t bytes) {
    (void)context;
#ifdef MADV_HUGEPAGE
    /* A step streams through its large arrays, and small pages would cost it much of its time. */
    enum { HUGE_PAGE = 2 << 20 };
    if (bytes >= HUGE_PAGE) {
        void *memory = NULL;
        if (posix_memalign(&memory, HUGE_PAGE, bytes)) return NULL;
        madvise(memory, bytes - bytes % HUGE_PAGE, MADV_HUGEPAGE);
        return memory;
    }
#endif
    return malloc(bytes);
}

static void release_with_free(void *context, void *memory) {
    (void)context;
    free(memory);
}

jo_allocator jo_default_allocator(void) {
    return (jo_allocator){allocate_with_malloc, release_with_free, NULL};
}

void *jo_allocate(memory_heap *heap, size_t bytes) {
    size_t padded = bytes + sizeof(allocation) + CACHE_LINE;
    char *start = padded < bytes ? NULL : heap->allocator.allocate(heap->allocator.context, padded);
    if (!start) return NULL;
    char *memory = start + sizeof(allocation);
    allocation *made = (allocation *)(memory + -(uintptr_t)memory % CACHE_LINE) - 1;
    *made = (allocation){start, padded, NULL, heap->newest};
    if (heap->newest) heap->newest->newer = made;
    heap->newest = made;
    heap->bytes += padded;
    if (heap->bytes > heap->peak_bytes) heap->peak_bytes = heap->bytes;
    return made + 1;
}

void jo_release(memory_heap *heap, void *memory) {
    if (!memory) return;
    allocation found = ((allocation *)memory)[-1];
    *(found.newer ? &found.newer->older : &heap->newest) = found.older;
    if (found.older) found.older->newer = found.newer;
    heap->bytes -= found.bytes;
    heap->allocator.release(heap->allocator.context, found.start);
}

void jo_release_all(memory_heap *heap) {
    while (heap->newest) jo_release(heap, heap->newest + 1);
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
