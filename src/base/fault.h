/* Errors, in words for the user. */
#ifndef BASE_FAULT_H
#define BASE_FAULT_H

#include "phrase.h"

#include <jostle/jostle.h>

typedef struct {
    char text[1024];
} fault;

/* These return false, so that a failing function can end with one. */
LIKE_PRINTF(2) bool fail(fault *why, const char *format, ...);
/* Puts a place, and a colon, before the text. */
LIKE_PRINTF(2) bool fail_at(fault *why, const char *format, ...);
bool fail_for_memory(fault *why);
/* True for JO_OK; else fails with the world's error. */
bool succeeded(const jo_world *world, jo_status status, fault *why);

#endif
