/* Counted, cache-aligned memory, and arrays that grow. Nothing here aborts: callers reserve what
 * they need first, and change the world only once they have it. */
#ifndef PHYSICS_BASE_MEMORY_H
#define PHYSICS_BASE_MEMORY_H

#include "exact.h"

#include <jostle/jostle.h>

typedef struct {
    jo_allocator allocator;
    size_t bytes, peak_bytes;
    struct allocation *newest; /* of a list of all that it has given out */
} memory_heap;

/* malloc and free, with huge pages where the system has them. */
jo_allocator jo_default_allocator(void);

void *jo_allocate(memory_heap *heap, size_t bytes);
void jo_release(memory_heap *heap, void *memory);
void jo_release_all(memory_heap *heap);

/* Moves the array that `*pointer` leads to into `bytes` of new memory, keeping `kept` bytes. */
bool jo_reallocate(memory_heap *heap, void *pointer, size_t kept, size_t bytes);

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

bool jo_grow(memory_heap *heap, void *items, uint32_t count, uint32_t *capacity, size_t wanted,
             size_t item_size);

/* Makes room for `wanted` items in all. */
#define RESERVE(heap, array, wanted)                                                               \
    ((size_t)(wanted) <= (array).capacity ||                                                       \
     jo_grow(heap, &(array).items, (array).count, &(array).capacity, wanted,                       \
             sizeof *(array).items))
#define RESERVE_MORE(heap, array, more) RESERVE(heap, array, (size_t)(array).count + (more))
#define PUSH(array) ((array).items[(array).count++])
#define EACH(item, array)                                                                          \
    for (__typeof__ (&*(array).items)(item) = (array).items;                                       \
         (item) && (item) != (array).items + (array).count; (item)++)

/* Over the items from `part.begin` up to `part.end`. */
#define EACH_IN(item, array, part)                                                                 \
    for (__typeof__ (&*(array).items)(item) =                                                      \
             (part).begin < (part).end ? (array).items + (part).begin : NULL;                      \
         (item) && (item) < (array).items + (part).end; (item)++)

typedef ARRAY(uint32_t) index_array;

#endif
