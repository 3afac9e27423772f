/* Simulated time: each step, the seek that is under way, and the edits made along the way. */
#ifndef APP_TIMELINE_PLAYBACK_H
#define APP_TIMELINE_PLAYBACK_H

#include "app/sandbox.h"
#include "app/storage/autosave.h"
#include "history.h"
#include "probe.h"
#include "recording.h"
#include "scene/timescale.h"

#include <stdint.h>

typedef struct {
    simulation *sim;
    history *history;
    recording *recording;
    probe *probe;
    autosaver *autosaver;
    notice *notice;
    sandbox_result *result;
    bool *stale;

    bool edited, unsaved; /* since the scene was opened; since it was saved */
    bool paused;
    double speed;   /* simulated seconds for each real one */
    double owed;    /* simulated seconds that are due */
    int64_t target; /* the step that a seek is going to; negative: none */
    int64_t first_step;
    double pace; /* the share of `speed` that is achieved, smoothed */
    double step_ms, phase_ms[PHASES], frame_rate; /* smoothed */
} playback;

/* These complain of what fails. */
bool step_once(playback *p);
bool catch_up(playback *p);
bool make_edit(playback *p, edit change);
/* Steps toward the target until it is reached, or the clock passes `until`. */
void continue_seek(playback *p, double until);
/* Finishes a seek at once. */
void settle(playback *p);
/* The scene is to be drawn and autosaved again. */
void note_change(playback *p);
/* And the user changed it. */
void note_edit(playback *p);

#endif
