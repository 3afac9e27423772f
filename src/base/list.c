#include "list.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool list_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t roomy = wanted + wanted / 2 + 8;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = roomy < SIZE_MAX / item_size ? realloc(memory, roomy * item_size) : NULL;
    if (!memory) return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = roomy;
    return true;
}
