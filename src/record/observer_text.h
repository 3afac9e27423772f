/* What an observer has gathered, as JSON, so that a saved scene reopens with its graphs. */
#ifndef RECORD_OBSERVER_TEXT_H
#define RECORD_OBSERVER_TEXT_H

#include "observer.h"

/* On one line; free it with g_free(). NULL if it has seen no step. */
char *observer_text(const observer *o);
/* If the text is not such, the observer starts afresh. */
observer observer_from_text(const char *text);

#endif
