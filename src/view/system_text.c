#include "system_text.h"

#include "base/numbers.h"

#include <glib.h>
#include <string.h>

const text_picture *system_text(const char *text, int size) {
    static text_picture cache[509];
    text_picture *p = &cache[(g_str_hash(text) + (unsigned)size) % COUNT(cache)];
    if (p->text && p->size == size && !strcmp(p->text, text)) return p;
    g_free(p->text);
    g_free(p->coverage);
    *p = (text_picture){g_strdup(text), size};
    render_system_text(p);
    return p;
}
