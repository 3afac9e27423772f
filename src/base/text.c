#include "text.h"

#include "platform/encoding.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

bool decode_text(text_buffer *text, fault *why) {
    if (text->count >= 4 &&
        (!memcmp(text->items, "PK\3\4", 4) || !memcmp(text->items, "\xD0\xCF\x11\xE0", 4)))
        return fail(why, "it is a workbook or an archive, not text; save the sheet as CSV");
    if (!(g_utf8_validate_len(text->items, text->count, NULL) ? LIST_RESERVE(*text, text->count + 1)
                                                              : convert_to_utf8(text)))
        return fail_for_memory(why);
    char *from = text->items, *to = from, *end = from + text->count;
    if (memchr(from, 0, text->count))
        return fail(why, "it is not text in UTF-8, UTF-16 or Windows-1252");
    *end = 0;
    while (!strncmp(from, "\xEF\xBB\xBF", 3)) from += 3;
    if (end > from && end[-1] == 0x1A) end--; /* DOS's mark for the end of a file */
    for (; from < end; from++)
        if (*from != '\r' || from[1] != '\n') *to++ = (char)(*from == '\r' ? '\n' : *from);
    *to = 0;
    text->count = (size_t)(to - text->items);
    return true;
}
