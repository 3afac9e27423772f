/* What differs from one desktop to another. */
#ifndef APP_DESKTOP_H
#define APP_DESKTOP_H

#include "base/fault.h"

/* Fails if there is no display. */
bool sandbox_connect(fault *why);
/* How large the desktop wants things, where a window's units are pixels however small; else 1. */
double desktop_scale(void);
/* Whether to use SDL's software renderer. It is asked before the window is made. */
bool choose_software(void);

typedef struct {
    size_t
        room;  /* bytes; SDL sends a text in one request, and X11 ends a program that sends more */
    bool held; /* another program is known to have put something there */
} clipboard_state;

clipboard_state clipboard_facts(void);

#endif
