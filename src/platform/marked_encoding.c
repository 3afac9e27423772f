/* Other encodings, by GLib, where there is no ICU. UTF-16 is known by its byte-order mark. */
#include "encoding.h"

#include <glib.h>
#include <string.h>

bool convert_to_utf8(text_buffer *text) {
    const char *from = text->count < 2                       ? "CP1252"
                       : !memcmp(text->items, "\xFF\xFE", 2) ? "UTF-16LE"
                       : !memcmp(text->items, "\xFE\xFF", 2) ? "UTF-16BE"
                                                             : "CP1252";
    gsize size = 1; /* What can't be converted becomes a 0, which is no text. */
    g_autofree char *made =
        g_convert(text->items, (gssize)text->count, "UTF-8", from, NULL, &size, NULL);
    if (!LIST_RESERVE(*text, size + 2)) return false;
    memcpy(text->items, made ? made : "", text->count = made ? size : 1);
    return true;
}
