/* Text by value, for use within one expression. */
#ifndef BASE_PHRASE_H
#define BASE_PHRASE_H

#include <stddef.h>

typedef struct {
    char text[256];
} phrase;

__attribute__((format(printf, 1, 2))) phrase say(const char *format, ...);
/* With commas between the thousands. */
phrase say_count(size_t count);

static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

#endif
