/* The futures that edits in the past have replaced, kept so that undo can bring them back. */
#ifndef APP_FUTURES_H
#define APP_FUTURES_H

#include "scene/edit.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef struct {
    uint32_t gesture; /* the one that replaced it */
    size_t fork;      /* where in the script the two futures part */
    edit_list edits;  /* of whichever is not in the script now */
    int64_t latest;   /* the end of the replaced timeline */
    bool restored;
} future;

typedef LIST(future) future_list;

/* Takes over `kept`, and forgets the oldest past `budget` bytes. Restored ones are forgotten too,
 * since an edit ends all redoing. `kept` may be NULL. */
void futures_after_edit(future_list *futures, future *kept, size_t budget);
/* The script has lost its first `count` edits. False if that took a restored future with it. */
bool futures_shift(future_list *futures, size_t count);
void futures_free(future_list *futures);
size_t futures_bytes(const future_list *futures);
future *future_of(const future_list *futures, uint32_t gesture, bool restored);

/* Copies the script from the fork up to `end` into an empty future. */
bool future_fill(future *f, const edit_list *script, size_t end);
/* Exchanges its edits with the script's from the fork up to `*end`. */
bool future_swap(future *f, edit_list *script, size_t *end);

#endif
