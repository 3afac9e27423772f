/* Finding the known name that is nearest to a mistyped one. */
#ifndef BASE_SUGGESTION_H
#define BASE_SUGGESTION_H

#include "fault.h"

#include <jostle/jostle.h>

typedef struct {
    const char *typed, *nearest;
    size_t distance;
} suggestion;

void consider(suggestion *s, const char *known);
/* Fails with `unknown <what> "<typed>"`, and the nearest name or else `otherwise`. */
bool fail_unknown(fault *why, const char *what, const suggestion *s, const char *otherwise);
/* The place of a word in a list that ends with NULL; or fails, naming the choices. */
bool choose_word(const char *const *words, const char *typed, const char *what, int *index,
                 fault *why);

#endif
