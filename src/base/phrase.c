#include "phrase.h"

#include <stdarg.h>
#include <stdio.h>

phrase say(const char *format, ...) {
    phrase said;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(said.text, sizeof said.text, format, arguments);
    va_end(arguments);
    return said;
}

phrase say_count(size_t count) {
    phrase digits = say("%zu", count), said = {""};
    int length = snprintf(NULL, 0, "%zu", count);
    for (int i = 0, at = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0) said.text[at++] = ',';
        said.text[at++] = digits.text[i];
    }
    return said;
}
