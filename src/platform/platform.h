/* What the window asks of the system that it runs on: a desktop, or a page in a browser. */
#ifndef PLATFORM_PLATFORM_H
#define PLATFORM_PLATFORM_H

#include "base/fault.h"

#include <jostle/jostle.h>

/* Fails if there is no display. */
bool sandbox_connect(fault *why);
/* How large the desktop wants things, where a window's units are pixels however small; else 1. */
double desktop_scale(void);

typedef struct {
    size_t
        room;  /* bytes; SDL sends a text in one request, and X11 ends a program that sends more */
    bool held; /* another program is known to have put something there */
} clipboard_state;

clipboard_state clipboard_facts(void);
bool set_clipboard(const char *text);

/* Of the page that it runs in; NULL on a desktop. */
const char *site_address(void);
/* Shows the system's own chooser, which drops the file on the window. False if it has none. */
bool ask_for_file(void);
/* While a field is being typed into. */
void want_keyboard(bool wanted);

/* A job that writes one file while the window goes on. It may run on a copy of the heap, so it
 * reads only blocks of that which stay as they are, and frees only what it allocates. */
typedef struct {
    int (*run)(void *context); /* 0 if it worked. What it changes in memory may not be seen. */
    void *context;
    const char *path;
    bool has_work;          /* the file holds something that the user made */
    const jo_bytes *unread; /* large blocks of memory that it has no need of */
    size_t unread_count;
} file_job;

typedef struct background background;

background *start_job(const file_job *job);
bool is_finished(background *running);
/* Waits for it, or else gives it up. False if it should be done again. */
bool end_job(background *running);

#endif
