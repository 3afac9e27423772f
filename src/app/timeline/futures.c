#include "futures.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FUTURES = 100 };

static void forget(future_list *futures, size_t index) {
    free(futures->items[index].edits.items);
    futures->count--;
    for (size_t i = index; i < futures->count; i++) futures->items[i] = futures->items[i + 1];
}

size_t futures_bytes(const future_list *futures) {
    size_t bytes = 0;
    EACH (f, *futures) bytes += f->edits.count * sizeof(edit);
    return bytes;
}

void futures_after_edit(future_list *futures, future *kept, size_t budget) {
    for (size_t i = futures->count; i-- > 0;)
        if (futures->items[i].restored) forget(futures, i);
    if (kept && !LIST_ADD(*futures, *kept)) free(kept->edits.items);
    while (futures->count > MOST_FUTURES || futures_bytes(futures) > budget) forget(futures, 0);
}

bool futures_shift(future_list *futures, size_t count) {
    bool whole = true;
    for (size_t i = futures->count; i-- > 0;) {
        future *f = &futures->items[i];
        if (f->fork >= count) {
            f->fork -= count;
        } else {
            whole &= !f->restored;
            forget(futures, i);
        }
    }
    return whole;
}

void futures_free(future_list *futures) {
    EACH (f, *futures) free(f->edits.items);
    free(futures->items);
}

future *future_of(const future_list *futures, uint32_t gesture, bool restored) {
    for (size_t i = futures->count; i-- > 0;)
        if (futures->items[i].gesture == gesture && futures->items[i].restored == restored)
            return &futures->items[i];
    return NULL;
}

bool future_fill(future *f, const edit_list *script, size_t end) {
    if (end == f->fork) return true;
    if (!LIST_RESERVE(f->edits, end - f->fork)) return false;
    f->edits.count = end - f->fork;
    memcpy(f->edits.items, script->items + f->fork, f->edits.count * sizeof(edit));
    return true;
}

bool future_swap(future *f, edit_list *script, size_t *end) {
    future other = {f->gesture, f->fork, .latest = f->latest, .restored = !f->restored};
    if (!LIST_RESERVE(*script, f->fork + f->edits.count) || !future_fill(&other, script, *end))
        return false;
    *end = f->fork;
    EACH (change, f->edits) script->items[(*end)++] = *change;
    free(f->edits.items);
    *f = other;
    return true;
}
