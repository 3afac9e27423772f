/* Values that are kept, once each, for as long as their keeper lasts. So an edit or an emitter can
 * point to its shape, and still be copied by assignment. Threads may share a keeper. */
#ifndef BASE_KEEP_H
#define BASE_KEEP_H

#include <stddef.h>

typedef struct keeper keeper;

/* A new one if `shared` is NULL. It lasts until each who has taken it has let it go. */
keeper *take_keeper(keeper *shared);
void let_keeper_go(keeper *k);

/* The same pointer for the same bytes; NULL for none. */
const void *keep_bytes(keeper *k, const void *bytes, size_t size);
const char *keep_text(keeper *k, const char *text);

#endif
