/* Worker threads. A job is cut into parts; each thread takes its own part and then any that nobody
 * has started, so the caller never waits for a thread that has no core to run on. */
#ifndef PHYSICS_BASE_POOL_H
#define PHYSICS_BASE_POOL_H

#include "memory.h"

typedef struct thread_pool thread_pool;
typedef void pool_job(void *context, int part, int parts);

/* Starts no more threads than there are cores. NULL when out of memory. */
thread_pool *jo_pool_create(memory_heap *heap, int threads);
void jo_pool_destroy(memory_heap *heap, thread_pool *pool);

/* Returns when all parts are done. With one part, `pool` may be NULL. */
void jo_pool_run(thread_pool *pool, pool_job *job, void *context, int parts);

typedef struct {
    uint32_t begin, end;
} range;

static inline range share_of(uint32_t count, int part, int parts) {
    if (parts == 1) return (range){0, count};
    return (range){(uint32_t)((uint64_t)count * (uint32_t)part / (uint32_t)parts),
                   (uint32_t)((uint64_t)count * (uint32_t)(part + 1) / (uint32_t)parts)};
}

#endif
