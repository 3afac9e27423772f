#include "playback.h"

#include "base/clock.h"
#include "scene/timescale.h"

#include <math.h>

static void smooth(double *mean, double value) {
    *mean += (value - *mean) * (*mean > 0 ? 0.08 : 1);
}

void note_change(playback *p) { *p->stale = p->autosaver->changed = true; }

void note_edit(playback *p) {
    p->edited = p->unsaved = p->result->edited = p->autosaver->edited = true;
    note_change(p);
}

bool catch_up(playback *p) {
    fault why;
    size_t before = p->sim->scene.applied;
    bool done = scene_catch_up(&p->sim->scene, &why);
    if (!done) complain(p->notice, &why);
    if (p->sim->scene.applied > before) sample_probe(p->probe);
    return done;
}

bool step_once(playback *p) {
    fault why;
    if (!catch_up(p)) {
        p->paused = true;
        return false;
    }
    int64_t before = steps_done(&p->sim->scene);
    step_result result = simulation_step(p->sim, &why);
    if (result == STEP_UNRECORDED) {
        fail_at(&why, "recording stopped");
        p->recording->on = p->recording->exporting = false;
    }
    if (result != STEP_DONE) complain(p->notice, &why);
    note_change(p);
    if (steps_done(&p->sim->scene) > before && !history_after_step(p->history, p->sim))
        notify(p->notice, "The scene jumps to the moment that was saved. The file was changed, or "
                          "made with other physics, so its past leads elsewhere.");
    if (result == STEP_FAILED) {
        p->paused = true;
        return false;
    }
    step_cost cost = cost_of_step(&p->sim->scene);
    smooth(&p->step_ms, cost.total_ms);
    for (int i = 0; i < PHASES; i++) smooth(&p->phase_ms[i], cost.phase_ms[i]);

    if (jo_world_bodies_lost(p->sim->scene.world).count && p->target < 0)
        notify(p->notice, "Removed for going beyond 100 km: %s so far.",
               say_count(p->sim->lost).text);
    sample_probe(p->probe);
    return true;
}

static void finish_export(playback *p) {
    p->recording->exporting = false;
    p->paused = !p->recording->was_playing;
    stop_recorder(p->recording, "Exported, with the scene, to");
}

void continue_seek(playback *p, double until) {
    while (steps_done(&p->sim->scene) < p->target && step_once(p))
        if (clock_seconds() > until) return;
    while (!catch_up(p)) continue;
    p->target = -1;
    p->owed = 0;
    if (p->recording->exporting) finish_export(p);
    note_change(p);
}

void settle(playback *p) {
    if (p->target >= 0) continue_seek(p, INFINITY);
}

bool make_edit(playback *p, edit change) {
    fault why;
    keep_edit(p->sim->scene.kept,
              &change); /* It may point into a world that is about to be restored. */
    settle(p);
    /* What is built before anything has moved belongs to time 0. A record's time never goes back.
     */
    if (!p->recording->on && history_skip_idle_start(p->history, p->sim)) sample_probe(p->probe);
    bool drops_edits = p->sim->scene.applied < p->sim->scene.script.count;
    bool done = history_edit(p->history, p->sim, change, &why);
    if (!done) complain(p->notice, &why);
    if (done && drops_edits)
        notify(p->notice,
               "This starts a new future, without your later edits. Undo brings them back.");
    if (done) note_edit(p);
    return done;
}
