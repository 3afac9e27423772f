#include "workspace.h"

#include <stdarg.h>
#include <stdio.h>

jo_status jo_fail(workspace *work, jo_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(work->error, sizeof work->error, format, arguments);
    va_end(arguments);
    return status;
}

jo_status jo_out_of_memory(workspace *work) {
    return jo_fail(work, JO_ERROR_MEMORY, "out of memory, with %u MB in use",
                   (unsigned)(work->heap.bytes / 1000000));
}

bool jo_within(workspace *work, const char *name, double value, double low, double high) {
    if (value >= low && value <= high) return true;
    jo_fail(work, JO_ERROR_INVALID, "%s must be from %g to %g, not %g", name, low, high, value);
    return false;
}

/* Fewer blocks than this take less time than handing them to another thread. */
enum { BLOCKS_PER_PART = 12 };

void jo_run(workspace *work, pool_job *job, void *context, uint32_t blocks) {
    uint32_t worth = work->pool ? blocks / BLOCKS_PER_PART : 1;
    int parts = worth < (uint32_t)work->threads ? (int)worth : work->threads;
    jo_pool_run(work->pool, job, context, parts < 1 ? 1 : parts);
}

bool jo_begin_sort(workspace *work, size_t count) {
    work->sorted.count = 0;
    return RESERVE(&work->heap, work->sorted, count) && RESERVE(&work->heap, work->spare, count);
}

void jo_end_sort(workspace *work) {
    jo_sort(work->sorted.items, work->spare.items, work->sorted.count);
}

void jo_end_pair_sort(workspace *work) {
    jo_end_sort(work);
    keyed *items = work->sorted.items;
    for (uint32_t first = 0, end = 0; first < work->sorted.count; first = end) {
        uint64_t key = items[first].key;
        while (end < work->sorted.count && items[end].key == key) end++;
        if (end - first == 1) continue;
        for (uint32_t i = first; i < end; i++) items[i].key = items[i].value;
        jo_sort(items + first, work->spare.items, end - first);
        for (uint32_t i = first; i < end; i++) items[i].key = key;
    }
}

void *jo_scratch(workspace *work, size_t bytes) {
    return RESERVE(&work->heap, work->scratch, bytes + 1) ? work->scratch.items : NULL;
}

bool jo_use_threads(workspace *work, int threads) {
    if (threads > work->pool_threads && threads > 1) {
        thread_pool *larger = jo_pool_create(&work->heap, threads);
        if (!larger) return false;
        jo_pool_destroy(&work->heap, work->pool);
        work->pool = larger;
        work->pool_threads = threads;
    }
    work->threads = threads;
    return true;
}
