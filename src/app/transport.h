/* The controls of time: playing, seeking, undo and redo, with what they do to the tools. */
#ifndef APP_TRANSPORT_H
#define APP_TRANSPORT_H

#include "state.h"

#include <stdint.h>

void advance(app *a, double elapsed);
/* Pauses, and starts going to a step of the timeline. */
void seek(app *a, int64_t step);
/* To the last edit before now, or else to the start. */
void rewind_to_edit(app *a);
void step_forward(app *a);
void undo(app *a);
void redo(app *a);
/* The edits that follow are undone together. */
void begin_gesture(app *a);

/* Runs the timeline again from its start, with the recorder on. */
void export_run(app *a);

#endif
