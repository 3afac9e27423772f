/* Sorting by whole numbers. */
#ifndef PHYSICS_BASE_SORT_H
#define PHYSICS_BASE_SORT_H

#include "memory.h"

/* A value with the key that orders it. */
typedef struct {
    uint64_t key, value;
} keyed;
typedef ARRAY(keyed) keyed_array;

/* A stable sort by key. `spare` is as long as `items`. */
void jo_sort(keyed *items, keyed *spare, uint32_t count);

#endif
