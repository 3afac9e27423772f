/* Each window keeps its scene in a file of its own, with a lock beside it while it is open. A lock
 * file that nobody holds is the sign of a crash. */
#ifndef APP_AUTOSAVE_H
#define APP_AUTOSAVE_H

#include "app/timeline/saved.h"
#include "base/files.h"
#include "platform/platform.h"

#include <SDL.h>

typedef struct {
    char folder[PATH_SIZE];  /* ends in a slash; empty if there is none to write to */
    char path[PATH_SIZE];    /* this window's file */
    char crashed[PATH_SIZE]; /* the newest file of a window that crashed; may be empty */
    int lock;
    bool changed, edited; /* since the last save */
    bool has_work;        /* it was ever edited */
    double saved_at, cost;

    /* The save that is running in the background. */
    background *running;
    scene copy;
    jo_bytes snapshot;
    time_span timeline;
    observer observer;
    bool failed, told;
    fault why;
} autosaver;

/* The newest autosave that no open window is writing. */
bool newest_autosave(char *path, size_t size, fault *why);

bool is_autosave(const autosaver *a, const char *path);

void autosave_open(autosaver *a);
/* Saves in the background when one is due. False, once, if saving fails. */
bool autosave_tick(autosaver *a, const history *h, const simulation *sim, fault *why);
/* Saves at once, if there is a history, and ends the use of this file. */
bool autosave_close(autosaver *a, const history *h, const simulation *sim, fault *why);

#endif
