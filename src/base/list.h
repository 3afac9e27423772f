/* Arrays that grow, and say so when memory runs out. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

bool list_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#define LIST_RESERVE(list, wanted)                                                                 \
    ((wanted) <= (list).capacity ||                                                                \
     list_grow(&(list).items, &(list).capacity, wanted, sizeof *(list).items))
/* False when out of memory. */
#define LIST_ADD(list, ...)                                                                        \
    (LIST_RESERVE(list, (list).count + 1) && ((list).items[(list).count++] = (__VA_ARGS__), true))
#define EACH(item, list)                                                                           \
    for (__typeof__ (&*(list).items)(item) = (list).items;                                         \
         (item) && (item) != (list).items + (list).count; (item)++)

typedef LIST(char) text_buffer;

#endif
