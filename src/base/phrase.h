/* Text by value, for use within one expression. */
#ifndef BASE_PHRASE_H
#define BASE_PHRASE_H

#include <stddef.h>

/* The compiler checks such a function's format. MinGW's "printf" would be Microsoft's. */
#if defined(__MINGW32__) && !defined(__clang__)
#define LIKE_PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define LIKE_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#endif

typedef struct {
    char text[256];
} phrase;

LIKE_PRINTF(1) phrase say(const char *format, ...);
/* With commas between the thousands. */
phrase say_count(size_t count);

static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

#endif
