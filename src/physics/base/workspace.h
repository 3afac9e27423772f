/* What every part of the library works with: memory, threads, a sort, and the last error. */
#ifndef PHYSICS_BASE_WORKSPACE_H
#define PHYSICS_BASE_WORKSPACE_H

#include "pool.h"
#include "sort.h"

typedef struct {
    memory_heap heap;
    thread_pool *pool;
    int cores; /* 0 until they are first wanted */
    int pool_threads;
    int threads;          /* the most parts that a job is cut into */
    bool short_of_memory; /* in this step */
    keyed_array sorted, spare;
    ARRAY(char) scratch;
    char error[200];
} workspace;

__attribute__((format(printf, 3, 4))) jo_status jo_fail(workspace *work, jo_status status,
                                                        const char *format, ...);
jo_status jo_out_of_memory(workspace *work);
/* Unless `value` lies in [low, high], says so under `name` and returns false. */
bool jo_within(workspace *work, const char *name, double value, double low, double high);

bool jo_use_threads(workspace *work, int threads);
/* Runs a job on as many threads as so many blocks are worth. */
void jo_run(workspace *work, pool_job *job, void *context, uint32_t blocks);

/* Empties `sorted`, with room to push and sort `count` items. */
bool jo_begin_sort(workspace *work, size_t count);
void jo_end_sort(workspace *work);
/* Likewise, and those with the same key go by value. */
void jo_end_pair_sort(workspace *work);
/* Memory that lasts until the next call. */
void *jo_scratch(workspace *work, size_t bytes);

/* For the part of the step that has to finish: notes a failure, to be reported afterwards. */
#define ROOM_FOR(work, array, more)                                                                \
    (RESERVE_MORE(&(work)->heap, array, more) || ((work)->short_of_memory = true, false))

#endif
