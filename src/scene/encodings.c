/* Text encodings, and base64. */
#include "files.h"

#include <stdlib.h>
#include <string.h>

static char *put_utf8(char *to, uint32_t code) {
    int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *to++ = (char)(more ? 0xFF80U >> more | code >> 6 * more : code);
    while (more-- > 0) *to++ = (char)(0x80 | (code >> 6 * more & 63));
    return to;
}

static bool is_utf8(const unsigned char *text, size_t size) {
    for (size_t i = 0; i < size;) {
        unsigned lead = text[i++];
        if (lead < 0x80) continue;
        if (lead < 0xC2 || lead > 0xF4) return false;
        for (int more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3; more > 0; more--)
            if (i == size || (text[i++] & 0xC0) != 0x80) return false;
    }
    return true;
}

static char *from_utf16(char *to, const unsigned char *text, size_t size, bool big_endian) {
    uint32_t high = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)text[i + !big_endian] << 8 | text[i + big_endian];
        if (unit >> 10 == 0x37)
            to = put_utf8(to, high ? 0x10000 + ((high & 1023) << 10) + (unit & 1023) : 0xFFFD);
        else if (unit >> 10 != 0x36)
            to = put_utf8(to, unit);
        high = unit >> 10 == 0x36 ? unit : 0;
    }
    return to;
}

static char *from_windows_1252(char *to, const unsigned char *text, size_t size) {
    static const uint16_t extras[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0xFFFD, 0x17D,  0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0xFFFD, 0x17E,  0x178};
    for (size_t i = 0; i < size; i++)
        to = put_utf8(to, text[i] >> 5 == 4 ? extras[text[i] & 31] : text[i]);
    return to;
}

static bool to_utf8(text_buffer *text) {
    const unsigned char *from = (const unsigned char *)text->items;
    size_t size = text->count;
    bool little = size >= 2 && ((from[0] == 0xFF && from[1] == 0xFE) || (from[0] && !from[1]));
    bool big = size >= 2 && ((from[0] == 0xFE && from[1] == 0xFF) || (!from[0] && from[1]));
    if (!little && !big && is_utf8(from, size)) return true;
    char *start = malloc(3 * size + 1);
    if (!start) return false;
    char *end =
        little || big ? from_utf16(start, from, size, big) : from_windows_1252(start, from, size);
    free(text->items);
    *text = (text_buffer){start, (size_t)(end - start), 3 * size + 1};
    return true;
}

bool decode_text(text_buffer *text, fault *why) {
    if (text->count >= 4 &&
        (!memcmp(text->items, "PK\3\4", 4) || !memcmp(text->items, "\xD0\xCF\x11\xE0", 4)))
        return fail(why, "it is a workbook or an archive, not text; save the sheet as CSV");
    if (!to_utf8(text) || !LIST_RESERVE(*text, text->count + 1)) return fail_for_memory(why);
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

#define BASE64_START "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

void write_base64(FILE *stream, const void *bytes, size_t size, bool url_safe) {
    const char *digits = url_safe ? BASE64_START "-_" : BASE64_START "+/";
    const unsigned char *from = bytes;
    char chunk[4096];
    size_t used = 0;
    for (size_t i = 0; i < size; i += 3) {
        uint32_t group = 0;
        for (size_t k = 0; k < 3; k++) group = group << 8 | (i + k < size ? from[i + k] : 0);
        for (size_t k = 0; k < 4; k++)
            chunk[used++] = (char)(i + k <= size ? digits[group >> (18 - 6 * k) & 63] : '=');
        if (used < sizeof chunk && i + 3 < size) continue;
        fwrite(chunk, 1, used, stream);
        used = 0;
    }
}

size_t read_base64(const char *text, size_t length, unsigned char *bytes) {
    unsigned char worth[256] = {0}; /* one more than each digit's value */
    for (int i = 0; i < 64; i++)
        worth[(unsigned char)(BASE64_START "-_")[i]] = (unsigned char)(i + 1);
    size_t size = 0;
    uint32_t held = 0, held_bits = 0;
    for (size_t i = 0; i < length; i++) {
        uint32_t digit = worth[(unsigned char)text[i]];
        if (!digit) continue;
        held = held << 6 | (digit - 1);
        held_bits += 6;
        if (held_bits < 8) continue;
        held_bits -= 8;
        bytes[size++] = (unsigned char)(held >> held_bits);
    }
    return size;
}
