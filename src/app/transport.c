#include "transport.h"
#include "driving.h"

#include "app/tools/selection.h"
#include "base/clock.h"
#include "base/numbers.h"
#include "view/poses.h"

#include <math.h>

#define STEPPING_SECONDS 0.012 /* in one frame, after which input gets its turn */
#define EARLY_SECONDS 0.002    /* a step may come early, so that jitter doesn't double one up */

static bool reached_the_end(const app *a) {
    return a->plan->steps >= 0 &&
           steps_done(&a->sim->scene) - a->playback.first_step >= a->plan->steps;
}

/* Whether a step lasts longer than a frame. */
static bool is_between_steps(const app *a) {
    return !a->playback.paused &&
           a->playback.speed * JO_STEP_SECONDS < 0.99 * step_length(&a->sim->scene);
}

static bool play_step(app *a) {
    scene *s = &a->sim->scene;
    ensure_take(&a->recording);
    if (a->ramp.on) pour(&a->ramp);
    remember_poses(&a->stage.style, is_between_steps(a) ? s->world : NULL);
    bool done = step_once(&a->playback);

    if (done && a->ramp.on) timing_add(&a->ramp.timing, cost_of_step(s));
    done = done && catch_up(&a->playback);
    if (steps_done(s) == s->end_step && a->plan->steps < 0) {
        a->playback.paused = true;
        notify(&a->notice, "The replay ends here. Press Space to play on.%s",
               s->skipped ? say(" %s.", say_skipped(s).text).text : "");
    }
    a->quit |= reached_the_end(a);
    return done && !a->quit && !a->playback.paused;
}

static void play_for(app *a, double elapsed, double until) {
    playback *p = &a->playback;
    double step = step_length(&a->sim->scene), due = p->owed + elapsed * p->speed,
           most = fmax(3 * step, 3 * JO_STEP_SECONDS * p->speed);
    /* Time that it can't keep up with is dropped, after a stall too: the scene slows down. */
    p->owed = fmin(due, 2 * most);
    while (p->owed > step - EARLY_SECONDS * p->speed) {
        p->owed -= step, due -= step;
        if (!play_step(a) || clock_seconds() > until) break;
    }
    p->owed = fmin(p->owed, most);
    if (elapsed > 0)
        p->pace += (1 - (due - p->owed) / (elapsed * p->speed) - p->pace) * fmin(elapsed, 0.25);
    if (is_between_steps(a)) a->stage.style.lag = limit(1 - p->owed / step, 0, 1);
    a->stale |= a->stage.style.lag > 0;
    prune_selection(&a->tools);
}

void advance(app *a, double elapsed) {
    playback *p = &a->playback;
    double until = clock_seconds() + STEPPING_SECONDS;
    fault why;
    a->stage.style.lag = 0;
    a->quit |= reached_the_end(a);
    if (p->target >= 0) {
        continue_seek(&a->playback, until);
        prune_selection(&a->tools);
    } else if (p->paused || a->quit) {
        p->pace = 1;
        if (!a->sim->recorder.on || recorder_flush(&a->sim->recorder, &why)) return;
        a->recording.on = false;
        complain(&a->notice, &why);
    } else if (a->ramp.on) {
        play_step(a);
    } else {
        play_for(a, elapsed, until);
    }
}

static void prepare_to_jump(app *a) {
    cancel_stroke(&a->tools);
    stop_driving(a);
    a->recording.was_playing &= !a->recording.exporting;
    if (a->recording.exporting) settle(&a->playback);
    end_take(&a->recording);
    remember_poses(&a->stage.style, NULL);
    a->ramp.on = false;
}

static void jump(app *a, bool approached, int64_t step, const fault *why) {
    if (approached)
        a->playback.target = step;
    else
        complain(&a->notice, why);
    sample_probe(&a->probe);
    note_change(&a->playback);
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
    settle(&a->playback);
    a->playback.paused = true;
    play_step(a);
    prune_selection(&a->tools);
}

void undo(app *a) {
    fault why;
    int64_t step;
    settle(&a->playback);
    if (!history_can_undo(&a->history, &a->sim->scene)) {
        notify(&a->notice, a->history.frames.count ? "There is nothing to undo."
                                                   : "This scene is too large to keep a history.");
        return;
    }
    prepare_to_jump(a);
    bool approached = history_undo(&a->history, a->sim, &step, &why);
    jump(a, approached, step, &why);
    if (approached && a->history.latest > step)
        notify(&a->notice, "The earlier future is back on the timeline.");
    note_edit(&a->playback);
}

void redo(app *a) {
    fault why;
    int64_t step = 0;
    settle(&a->playback);
    if (history_can_redo(&a->history)) prepare_to_jump(a);
    if (!history_can_redo(&a->history)) {
        notify(&a->notice, "There is nothing to redo.");
        return;
    }
    bool approached = history_redo(&a->history, a->sim, &step, &why);
    /* It goes back to the moment of the undo, unless that is a long wait after the last edit. */
    const edit_list *script = &a->sim->scene.script;
    if (approached)
        step = (int64_t)fmin((double)step, (double)script->items[script->count - 1].step +
                                               3000 / (a->playback.step_ms + 0.01));
    jump(a, approached, step, &why);
    note_edit(&a->playback);
}

/* What happens during a drive or a stroke belongs to it. */
void begin_gesture(app *a) {
    a->history.gesture += !a->held_count && !a->tools.down && !a->ramp.on;
}

void export_run(app *a) {
    settle(&a->playback);
    int64_t now = steps_done(&a->sim->scene), start = history_start(&a->history);
    if (a->recording.on || now == start) {
        notify(&a->notice,
               a->recording.on
                   ? "Stop the recording first."
                   : "There is nothing to export before this moment. Play the scene first.");
        return;
    }
    if (!choose_paths(&a->recording)) return;
    save_exported_scene(&a->recording);
    a->recording.was_playing = !a->playback.paused;
    seek(a, start);
    a->playback.target = now;
    a->recording.exporting = steps_done(&a->sim->scene) == start && begin_take(&a->recording);
}
