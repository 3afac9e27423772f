#include "notice.h"

#include "base/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void notify(notice *n, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(n->text, sizeof n->text, format, values);
    va_end(values);
    n->is_error = false;
    n->until = clock_seconds() + 2.5 + (double)strlen(n->text) / 25;
    *n->stale = true;
}

void notify_of_file(notice *n, const char *what, const char *path) {
    notify(n, "%s %s", what, path);
    fprintf(stderr, "jostle: %s\n", n->text);
}

void complain(notice *n, const fault *why) {
    if (strcmp(n->text, why->text) != 0) fprintf(stderr, "jostle: %s\n", why->text);
    notify(n, "%s", why->text);
    n->is_error = true;
    n->until += 4;
}
