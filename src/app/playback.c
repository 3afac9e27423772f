/* Simulated time: playing, seeking, and the edits made along the way. */
#include "app.h"

#include <math.h>

#define STEPPING_SECONDS 0.012 /* in one frame, after which input gets its turn */
#define EARLY_SECONDS 0.002    /* a step may come early, so that jitter doesn't double one up */

static void smooth(double *mean, double value) {
    *mean += (value - *mean) * (*mean > 0 ? 0.08 : 1);
}

static void changed(app *a) { a->stale = a->autosaver.changed = true; }

static bool catch_up(app *a) {
    fault why;
    if (scene_catch_up(&a->sim->scene, &why)) return true;
    complain(a, &why);
    return false;
}

static bool step_once(app *a) {
    fault why;
    playback *p = &a->playback;
    int64_t before = steps_done(&a->sim->scene);
    step_result result = simulation_step(a->sim, &why);
    if (result == STEP_UNRECORDED) {
        fail_at(&why, "recording stopped");
        a->recording.on = a->recording.exporting = false;
    }
    if (result != STEP_DONE) complain(a, &why);
    changed(a);
    if (steps_done(&a->sim->scene) > before) history_after_step(&a->history, a->sim);
    if (result == STEP_FAILED) {
        p->paused = true;
        return false;
    }
    jo_profile profile = jo_world_profile(world_of(a));
    smooth(&p->step_ms, profile.step_ms);
    for (int i = 0; i < JO_PHASE_COUNT; i++) smooth(&p->phase_ms[i], profile.phase_ms[i]);
    if (a->ramp.on) timing_add(&a->ramp.timing, &profile);
    if (jo_world_bodies_lost(world_of(a)).count && p->target < 0)
        notify(a, "Removed for going beyond 100 km: %s so far.", say_count(a->sim->lost).text);
    sample_probe(a);
    return true;
}

static void continue_seek(app *a, double until) {
    playback *p = &a->playback;
    while (steps_done(&a->sim->scene) < p->target && step_once(a))
        if (clock_seconds() > until) return;
    while (!catch_up(a)) continue;
    p->target = -1;
    p->owed = 0;
    if (a->recording.exporting) finish_export(a);
    prune_selection(a);
    changed(a);
}

void settle(app *a) {
    if (a->playback.target >= 0) continue_seek(a, INFINITY);
}

static bool reached_the_end(const app *a) {
    return a->plan->steps >= 0 &&
           steps_done(&a->sim->scene) - a->playback.first_step >= a->plan->steps;
}

static bool play_step(app *a) {
    scene *s = &a->sim->scene;
    ensure_take(a);
    if (a->ramp.on) pour(a);
    remember_poses(&a->style, a->playback.speed < 1 && !a->playback.paused ? s->world : NULL);
    bool done = step_once(a) && catch_up(a);
    if (steps_done(s) == s->end_step && a->plan->steps < 0) {
        a->playback.paused = true;
        notify(a, "The replay ends here. Press Space to play on.");
    }
    a->quit |= reached_the_end(a);
    return done && !a->quit && !a->playback.paused;
}

void advance(app *a, double elapsed) {
    playback *p = &a->playback;
    double until = clock_seconds() + STEPPING_SECONDS;
    fault why;
    a->style.lag = 0;
    a->quit |= reached_the_end(a);
    if (p->target >= 0) {
        continue_seek(a, until);
    } else if (p->paused || a->quit) {
        p->pace = 1;
        if (!a->sim->recorder.on || recorder_flush(&a->sim->recorder, &why)) return;
        a->recording.on = false;
        complain(a, &why);
    } else if (a->ramp.on) {
        play_step(a);
    } else {
        p->owed += elapsed * p->speed;
        while (p->owed > JO_STEP_SECONDS - EARLY_SECONDS * p->speed) {
            p->owed -= JO_STEP_SECONDS;
            if (!play_step(a) || clock_seconds() > until) break;
        }
        /* Time that it can't keep up with is dropped: the scene slows down. */
        double dropped = fmax(p->owed - 3 * JO_STEP_SECONDS, 0);
        p->owed = fmin(p->owed, 3 * JO_STEP_SECONDS);
        if (elapsed > 0)
            p->pace += (1 - dropped / (elapsed * p->speed) - p->pace) * fmin(elapsed, 0.25);
        if (p->speed < 1 && !p->paused) a->style.lag = limit(1 - p->owed / JO_STEP_SECONDS, 0, 1);
        a->stale |= a->style.lag > 0;
        prune_selection(a);
    }
}

static void prepare_to_jump(app *a) {
    cancel_stroke(a);
    drive(a, 0);
    a->recording.was_playing &= !a->recording.exporting;
    if (a->recording.exporting) settle(a);
    end_take(a);
    remember_poses(&a->style, NULL);
    a->ramp.on = false;
}

static void jump(app *a, bool approached, int64_t step, const fault *why) {
    if (approached)
        a->playback.target = step;
    else
        complain(a, why);
    sample_probe(a);
    changed(a);
}

void seek(app *a, int64_t step) {
    fault why;
    history *h = &a->history;
    step = (int64_t)limit((double)step, (double)history_start(h), (double)h->latest);
    a->playback.paused = true;
    if (step == (a->playback.target < 0 ? steps_done(&a->sim->scene) : a->playback.target)) return;
    prepare_to_jump(a);
    jump(a, history_approach(h, a->sim, step, &why), step, &why);
}

void rewind_to_edit(app *a) {
    const scene *s = &a->sim->scene;
    int64_t now = a->playback.target < 0 ? steps_done(s) : a->playback.target, step = 0;
    EACH (change, s->script) {
        if (change->step < now &&
            (change == s->script.items || change[-1].gesture != change->gesture))
            step = change->step;
    }
    seek(a, step);
}

void step_forward(app *a) {
    settle(a);
    a->playback.paused = true;
    play_step(a);
    prune_selection(a);
}

void undo(app *a) {
    fault why;
    int64_t step;
    settle(a);
    if (!history_can_undo(&a->history, &a->sim->scene)) {
        notify(a, a->history.frames.count ? "There is nothing to undo."
                                          : "This scene is too large to keep a history.");
        return;
    }
    prepare_to_jump(a);
    bool approached = history_undo(&a->history, a->sim, &step, &why);
    jump(a, approached, step, &why);
    if (approached && a->history.latest > step)
        notify(a, "The earlier future is back on the timeline.");
    a->autosaver.edited = true;
}

void redo(app *a) {
    fault why;
    int64_t step = 0;
    settle(a);
    if (history_can_redo(&a->history)) prepare_to_jump(a);
    if (!history_can_redo(&a->history)) {
        notify(a, "There is nothing to redo.");
        return;
    }
    bool approached = history_redo(&a->history, a->sim, &step, &why);
    /* It goes back to the moment of the undo, unless that is a long wait after the last edit. */
    const edit_list *script = &a->sim->scene.script;
    if (approached)
        step = (int64_t)fmin((double)step, (double)script->items[script->count - 1].step +
                                               3000 / (a->playback.step_ms + 0.01));
    jump(a, approached, step, &why);
    a->autosaver.edited = true;
}

/* What happens during a drive or a stroke belongs to it. */
void begin_gesture(app *a) {
    a->history.gesture += a->throttle == 0 && !a->tools.down && !a->ramp.on;
}

bool make_edit(app *a, edit change) {
    fault why;
    settle(a);
    bool drops_edits = a->sim->scene.applied < a->sim->scene.script.count;
    bool done = history_edit(&a->history, a->sim, change, &why);
    if (!done) complain(a, &why);
    if (done && drops_edits)
        notify(a, "This starts a new future, without your later edits. Undo brings them back.");
    a->edited = a->result->edited = a->autosaver.edited = true;
    sample_probe(a);
    changed(a);
    return done;
}

void drive(app *a, float throttle) {
    if (throttle == a->throttle || !a->sim->scene.fixtures.driven_count) return;
    begin_gesture(a);
    a->throttle = throttle;
    make_edit(a, (edit){.kind = EDIT_DRIVE, .throttle = throttle});
}
