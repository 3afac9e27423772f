/* Saving a timeline: as a scene with its history, or as a replay. */
#ifndef APP_TIMELINE_SAVED_H
#define APP_TIMELINE_SAVED_H

#include "history.h"

/* What a save needs beside the present scene. */
typedef struct {
    keyframe *first; /* NULL if the scene is too large to have one */
    int64_t latest;
    const observer *observer;
} time_span;

time_span timeline_of(const history *h, const simulation *sim);
/* Gives the scene a history, unless the present moment is all that there is. */
bool attach_history(scene *s, time_span t, fault *why);
bool save_timeline(const scene *s, time_span t, const char *path, fault *why);
/* From the start of the timeline to the present. */
bool save_replay(const scene *s, time_span t, const char *path, fault *why);
/* A sentence on what a save leaves out; empty if it holds all. */
phrase say_left_out(const history *h, const scene *s);

#endif
