#include "fault.h"

#include <stdarg.h>
#include <stdio.h>

bool fail(fault *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    /* What is quoted from a file must not break the line, or steer the terminal. */
    for (char *c = why->text; *c; c++)
        if ((unsigned char)*c < ' ') *c = ' ';
    return false;
}

bool fail_at(fault *why, const char *format, ...) {
    fault place, cause = *why;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place.text, sizeof place.text, format, arguments);
    va_end(arguments);
    return fail(why, "%.600s: %s", place.text, cause.text);
}

bool fail_for_memory(fault *why) { return fail(why, "out of memory"); }

bool succeeded(const jo_world *world, jo_status status, fault *why) {
    return status == JO_OK || fail(why, "%s", jo_world_error(world));
}
