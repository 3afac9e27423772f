/* Undo, rewind and replay, from two things: the scene's script, which logs every edit, and
 * keyframes of its state. Any moment is a keyframe and some steps, since steps repeat exactly. */
#ifndef APP_HISTORY_H
#define APP_HISTORY_H

#include "futures.h"
#include "record/simulation.h"

#include <jostle/jostle.h>
#include <stdint.h>

#define HISTORY_BYTES ((size_t)256 << 20)

/* Taken right after a step, and before the edits that follow it. It never changes. */
typedef struct {
    /* It is the moment that a file held, after its edits. Other physics, or a change to the file,
     * may make the past lead elsewhere, so playing through it takes it up again. */
    bool from_file;
    int holders;
    int64_t step;
    size_t applied, lost;
    jo_bytes snapshot;
    fixtures fixtures;
    observer observer;
} keyframe;

typedef struct {
    int64_t step, latest; /* when it was made, and where the timeline ended */
    uint32_t gesture;
    bool restored_future;
} undoing;

typedef struct {
    LIST(keyframe *) frames; /* none if the scene is too large for one */
    size_t budget, frame_bytes;
    int64_t began, latest; /* where the timeline first began, and its end */
    int64_t next_frame;    /* the step at which to take one */
    uint32_t gesture;      /* of the edits being made */
    size_t written; /* undone edits lie in the script's array, past its count and up to this */
    LIST(undoing) undos;
    future_list futures;
} history;

/* Takes over the history that the scene was loaded with. */
void history_begin(history *h, simulation *sim, size_t budget);
void history_end(history *h, simulation *sim);
/* False if it came to the moment that a file held, and had to jump to it. */
bool history_after_step(history *h, simulation *sim);
size_t history_bytes(const history *h);
int64_t history_start(const history *h);
/* At or before a step; else NULL. */
const keyframe *frame_before(const history *h, int64_t step);

/* The first keyframe, which lasts until it is released; NULL if there is none. */
keyframe *hold_first_frame(const history *h);
void release_frame(keyframe *frame, jo_world *world);
/* A scene like `s` in a new world, as the keyframe has it. It shares the script. */
bool scene_at_frame(scene *copy, const scene *s, const keyframe *frame, fault *why);

/* Turns the clock back to the start if nothing has moved since, and says whether it did. */
bool history_skip_idle_start(history *h, simulation *sim);
/* Applies and logs an edit. In the past, it replaces the future until it is undone. A refused one
 * changes nothing. */
bool history_edit(history *h, simulation *sim, edit change, fault *why);

/* Leaves the scene at or before `step`, for the caller to step it there and catch up. */
bool history_approach(history *h, simulation *sim, int64_t step, fault *why);

bool history_can_undo(const history *h, const scene *s);
bool history_can_redo(const history *h);
/* Each approaches the step to which the caller should then go. */
bool history_undo(history *h, simulation *sim, int64_t *step, fault *why);
bool history_redo(history *h, simulation *sim, int64_t *step, fault *why);

#endif
