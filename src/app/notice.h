/* The message that lies over the scene for a while. */
#ifndef APP_NOTICE_H
#define APP_NOTICE_H

#include "base/fault.h"

typedef struct {
    bool *stale; /* set when it changes */
    char text[1100];
    bool is_error;
    double until;
} notice;

LIKE_PRINTF(2) void notify(notice *n, const char *format, ...);
/* These also go to standard error. */
void notify_of_file(notice *n, const char *what, const char *path);
void complain(notice *n, const fault *why);

#endif
