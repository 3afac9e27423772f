/* Walks the outer levels of a JSON text without building them. A jansson tree takes 1.4 KB for
 * each body, so a scene is handed to jansson one body at a time. */
#ifndef SCENE_JSON_SCAN_H
#define SCENE_JSON_SCAN_H

#include "base/fault.h"

#include <jansson.h>

enum { MAX_NESTING = 32, MAX_VALUE_BYTES = 4000000 };

/* A place in a text that ends with a 0. */
typedef struct {
    const char *at;
    size_t line;
} scanner;

/* Skips white space, and says what is next. */
char scan_peek(scanner *s);
/* Steps over `wanted`, or fails and names what stands there instead. */
bool scan_expect(scanner *s, char wanted, const char *purpose, fault *why);
/* Steps over one value, checking only its brackets and quotes. */
bool scan_skip(scanner *s, fault *why);
/* Parses one value; NULL on failure. */
json_t *scan_value(scanner *s, fault *why);
/* After an opening bracket, or an item: sets `*more` to whether another item follows. */
bool scan_next(scanner *s, char closing, bool first, bool *more, fault *why);

/* People type comments, and a comma after the last item. These become spaces, so lines keep their
 * numbers. Returns whether there was a comment. */
bool blank_asides(char *text);

#endif
