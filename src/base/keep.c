#include "keep.h"

#include <glib.h>
#include <string.h>

struct keeper {
    GHashTable *values;
    GMutex lock;
};

keeper *take_keeper(keeper *shared) {
    if (shared) return g_atomic_rc_box_acquire(shared);
    keeper *k = g_atomic_rc_box_new0(keeper);
    k->values =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_mutex_init(&k->lock);
    return k;
}

static void empty(void *box) {
    keeper *k = box;
    g_hash_table_unref(k->values);
    g_mutex_clear(&k->lock);
}

void let_keeper_go(keeper *k) {
    if (k) g_atomic_rc_box_release_full(k, empty);
}

const void *keep_bytes(keeper *k, const void *bytes, size_t size) {
    if (!size) return NULL;
    g_autoptr(GBytes) wanted = g_bytes_new_static(bytes, size);
    g_mutex_lock(&k->lock);
    GBytes *found = g_hash_table_lookup(k->values, wanted);
    if (!found) g_hash_table_add(k->values, found = g_bytes_new(bytes, size));
    g_mutex_unlock(&k->lock);
    return g_bytes_get_data(found, NULL);
}

const char *keep_text(keeper *k, const char *text) {
    return text ? keep_bytes(k, text, strlen(text) + 1) : NULL;
}
