/* Sums as people type them in a number field. */
#ifndef BASE_ARITHMETIC_H
#define BASE_ARITHMETIC_H

#include "fault.h"

#include <stdbool.h>
#include <stddef.h>

/* Numbers, + - * / ^, brackets, pi, sqrt, and sin, cos and tan of degrees. A decimal comma is as
 * good as a point, unless it could part thousands. All of the text must make a finite number. */
bool evaluate(const char *text, double *value, fault *why);

typedef struct {
    const char *name;
    double value;
} named_number;

/* Likewise, with some names for numbers. */
bool evaluate_with(const char *text, const named_number *names, size_t count, double *value,
                   fault *why);
/* Letters, digits and _, with no digit first. Returns how many bytes of the text those are. */
size_t length_of_name(const char *text);

#endif
