/* Other encodings, by ICU. */
#include "platform/encoding.h"

#include "base/numbers.h"

#include <glib.h>
#include <stdlib.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

enum { CHUNK = 1 << 20 };

/* A byte-order mark decides, or else ICU's best guess. Its guesses among the older encodings need
 * prose to go by, and a table has none, so all of those are read as Windows-1252. */
static const char *encoding_of(const text_buffer *bytes) {
    enum { NO_EVIDENCE = 10 }; /* ICU's confidence in a form that is merely possible */
    UErrorCode error = U_ZERO_ERROR;
    int32_t size = (int32_t)MIN(bytes->count, INT32_MAX);
    const char *name = ucnv_detectUnicodeSignature(bytes->items, size, NULL, &error);
    UCharsetDetector *detector = ucsdet_open(&error);
    ucsdet_setText(detector, bytes->items, size, &error);
    const UCharsetMatch *best = name ? NULL : ucsdet_detect(detector, &error);
    if (best && ucsdet_getConfidence(best, &error) > NO_EVIDENCE)
        name = ucsdet_getName(best, &error);
    ucsdet_close(detector);
    return name && g_str_has_prefix(name, "UTF-") ? name : "windows-1252";
}

/* In chunks, since ICU takes at most 2 GB at a time. */
bool convert_to_utf8(text_buffer *text) {
    UErrorCode error = U_ZERO_ERROR;
    UConverter *from = ucnv_open(encoding_of(text), &error), *to = ucnv_open("UTF-8", &error);
    text_buffer made = {0};
    UChar pivot[1024], *read = pivot, *written = pivot;
    bool done = LIST_RESERVE(made, text->count + 1);
    for (const char *at = text->items, *end = at + text->count; done && at < end;) {
        size_t size = MIN((size_t)(end - at), CHUNK), room = 3 * size + 16;
        if (!(done = U_SUCCESS(error) && LIST_RESERVE(made, made.count + room + 1))) break;
        char *target = made.items + made.count;
        ucnv_convertEx(to, from, &target, target + room, &at, at + size, pivot, &read, &written,
                       pivot + COUNT(pivot), false, at + size == end, &error);
        made.count = (size_t)(target - made.items);
    }
    ucnv_close(from);
    ucnv_close(to);
    free(text->items);
    *text = made;
    return done;
}
