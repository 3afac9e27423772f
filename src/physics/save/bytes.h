/* Writing and reading plain bytes, and hashing them. */
#ifndef PHYSICS_SAVE_BYTES_H
#define PHYSICS_SAVE_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* With no `data`, a writer only measures. */
typedef struct {
    char *data;
    size_t size;
} writer;

typedef struct {
    const char *data;
    size_t left;
    bool overrun;
} reader;

static inline void put_bytes(writer *out, const void *bytes, size_t size) {
    if (out->data) memcpy(out->data + out->size, bytes, size);
    out->size += size;
}

/* Past the end, it gives zeros. */
static inline void take_bytes(reader *in, void *bytes, size_t size) {
    in->overrun |= size > in->left;
    if (in->overrun) {
        memset(bytes, 0, size);
        return;
    }
    memcpy(bytes, in->data, size);
    in->data += size;
    in->left -= size;
}

#define PUT(out, value) put_bytes(out, &(value), sizeof(value))
#define TAKE(in, value) take_bytes(in, &(value), sizeof(value))

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i += 8) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + i, size - i < 8 ? size - i : 8);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U + 1;
        hash ^= hash >> 29;
    }
    return hash;
}

#define HASH(hash, value) ((hash) = hash_bytes(hash, &(value), sizeof(value)))

#endif
