#include "history.h"
#include "app/lasting.h"
#include "base/numbers.h"

#include "record/observer_text.h"
#include "scene/format/write_scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FRAME_STEPS = 30, LARGE_FRAME_STEPS = 120, LARGE_FRAME_BYTES = 4 << 20, MOST_FRAMES = 400 };

static size_t size_of(const keyframe *frame) { return sizeof *frame + frame->snapshot.size; }

size_t history_bytes(const history *h) {
    return h->frame_bytes + h->written * sizeof(edit) + futures_bytes(&h->futures);
}

int64_t history_start(const history *h) {
    return h->frames.count ? h->frames.items[0]->step : h->latest;
}

keyframe *hold_first_frame(const history *h) {
    if (h->frames.count) h->frames.items[0]->holders++;
    return h->frames.count ? h->frames.items[0] : NULL;
}

void release_frame(keyframe *frame, jo_world *world) {
    if (!frame || --frame->holders) return;
    jo_world_release(world, frame->snapshot);
    free(frame);
}

static void drop_frame(history *h, const scene *s, size_t index) {
    keyframe **place = &h->frames.items[index];
    h->frame_bytes -= size_of(*place);
    release_frame(*place, s->world);
    memmove(place, place + 1, (--h->frames.count - index) * sizeof(keyframe *));
}

/* Edits from before the first keyframe can never be needed again. */
static void forget_old_edits(history *h, scene *s) {
    size_t old = h->frames.count ? h->frames.items[0]->applied : s->applied;
    if (!old) return;
    memmove(s->script.items, s->script.items + old, (h->written - old) * sizeof(edit));
    EACH (frame, h->frames) (*frame)->applied -= old;
    s->applied -= old;
    s->script.count -= old;
    h->written -= old;
    if (!futures_shift(&h->futures, old)) h->undos.count = 0;
}

/* The keyframe whose loss leaves the smallest gap for its age. The first goes last of all. */
static size_t least_needed(const history *h) {
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 1; i < h->frames.count; i++) {
        int64_t before = h->frames.items[i - 1]->step,
                after = i + 1 < h->frames.count ? h->frames.items[i + 1]->step : h->latest;
        double cost = (double)(after - before) / (double)(h->latest - before + 3600);
        if (h->frames.items[i]->from_file) cost += 1; /* more than any other's */
        if (cost >= least) continue;
        least = cost;
        best = i;
    }
    return best;
}

static void make_room(history *h, scene *s, size_t bytes) {
    while (h->frames.count &&
           (history_bytes(h) + bytes > h->budget || h->frames.count >= MOST_FRAMES)) {
        drop_frame(h, s, h->written * sizeof(edit) > h->budget / 2 ? 0 : least_needed(h));
        forget_old_edits(h, s);
    }
}

static int64_t steps_between_frames(const history *h) {
    return h->frames.count && size_of(h->frames.items[h->frames.count - 1]) > LARGE_FRAME_BYTES
               ? LARGE_FRAME_STEPS
               : FRAME_STEPS;
}

/* NULL if it would be too large. */
static keyframe *new_frame(const history *h, const simulation *sim) {
    const scene *s = &sim->scene;
    if (jo_world_profile(s->world).all_bodies * sizeof(jo_body_def) > h->budget / 2) return NULL;
    keyframe *frame = malloc(sizeof *frame);
    if (!frame) return NULL;
    *frame = (keyframe){.holders = 1,
                        .step = steps_done(s),
                        .lost = sim->lost,
                        .fixtures = s->fixtures,
                        .observer = sim->observer};
    if (!jo_world_snapshot(s->world, &frame->snapshot) && size_of(frame) <= h->budget / 2)
        return frame;
    release_frame(frame, s->world);
    return NULL;
}

static bool insert_frame(history *h, scene *s, keyframe *frame) {
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is a list of pointers. */
    if (!frame || !LIST_RESERVE(h->frames, h->frames.count + 1)) {
        release_frame(frame, s->world);
        return false;
    }
    size_t index = h->frames.count++;
    for (; index && h->frames.items[index - 1]->step > frame->step; index--)
        h->frames.items[index] = h->frames.items[index - 1];
    h->frames.items[index] = frame;
    frame->applied = s->applied;
    h->frame_bytes += size_of(frame);
    return true;
}

/* At the end of the keyframes. Short of memory, the timeline only has a longer gap. */
static void take_frame(history *h, simulation *sim, bool from_file) {
    scene *s = &sim->scene;
    forget_old_edits(h, s);
    keyframe *frame = new_frame(h, sim);
    if (frame) frame->from_file = from_file, make_room(h, s, size_of(frame));
    bool taken = insert_frame(h, s, frame);
    h->next_frame = steps_done(s) + (taken ? steps_between_frames(h) : 5L * LARGE_FRAME_STEPS);
    forget_old_edits(h, s);
}

/* A timeline from a file has no keyframes in its past, and gets them as that is played. */
static void fill_gap(history *h, simulation *sim, const keyframe *before) {
    if (steps_done(&sim->scene) - before->step == steps_between_frames(h) &&
        h->frames.count < MOST_FRAMES / 2 && history_bytes(h) + size_of(before) < h->budget / 2)
        insert_frame(h, &sim->scene, new_frame(h, sim));
}

bool scene_at_frame(scene *copy, const scene *s, const keyframe *frame, fault *why) {
    *copy = *s;
    copy->start = NULL, copy->measured = NULL;
    copy->fixtures = frame->fixtures;
    copy->applied = frame->applied;
    if (!(copy->world = jo_world_create(NULL))) return fail_for_memory(why);
    if (succeeded(copy->world, jo_world_restore(copy->world, frame->snapshot), why)) return true;
    g_clear_pointer(&copy->world, jo_world_destroy);
    return false;
}

/* Whether the scene is as it was at the start, after the edits made then. Only a file can have
 * changed it in ways that its hash doesn't show. */
static bool is_as_at_start(const history *h, const scene *s, bool from_file) {
    scene start;
    fault why;
    if (!h->frames.count ||
        (s->applied && s->script.items[s->applied - 1].step > history_start(h)) ||
        !scene_at_frame(&start, s, h->frames.items[0], &why))
        return false;
    bool same = scene_catch_up(&start, &why) &&
                (from_file ? same_contents(&start, s)
                           : jo_world_hash(start.world) == jo_world_hash(s->world));
    jo_world_destroy(start.world);
    return same;
}

static void take_first_frame(history *h, simulation *sim) {
    scene *s = &sim->scene, present = *s;
    s->world = present.start->world;
    s->fixtures = present.start->fixtures;
    s->applied = 0;
    take_frame(h, sim, false);
    *s = present;
    /* A file that was saved at its start, and then changed, has a new start. */
    if (h->frames.count && history_start(h) == steps_done(s) && !is_as_at_start(h, s, true))
        drop_frame(h, s, 0);
}

void history_begin(history *h, simulation *sim, size_t budget) {
    scene *s = &sim->scene;
    const scene *start = s->start ? s->start : s;
    *h = (history){.budget = budget,
                   .began = steps_done(start),
                   .latest = MAX(start->end_step, steps_done(s)),
                   .gesture = (uint32_t)s->script.count + 1,
                   .written = s->script.count};
    if (s->start) take_first_frame(h, sim);
    if (s->measured) sim->observer = observer_from_text(s->measured);
    if (!h->frames.count || history_start(h) < steps_done(s)) take_frame(h, sim, h->frames.count);
    drop_history(s);
}

void history_end(history *h, simulation *sim) {
    while (h->frames.count) drop_frame(h, &sim->scene, h->frames.count - 1);
    free(h->frames.items);
    free(h->undos.items);
    futures_free(&h->futures);
    *h = (history){0};
}

/* The timeline now ends at `step`. */
static void cut_at(history *h, scene *s, int64_t step) {
    while (h->frames.count && h->frames.items[h->frames.count - 1]->step > step)
        drop_frame(h, s, h->frames.count - 1);
    if (h->frames.count && h->next_frame > step + FRAME_STEPS) h->next_frame = step + FRAME_STEPS;
    h->latest = step;
    s->end_step = -1;
}

static bool append(history *h, scene *s, edit change, uint32_t gesture, fault *why) {
    keep_edit(lasting(), &change);
    change.step = steps_done(s);
    change.gesture = gesture;
    if (!LIST_RESERVE(s->script, s->applied + 1)) return fail_for_memory(why);
    note_if_cosmetic(s, &change);
    if (!scene_apply(s, &change, why)) return false;
    s->script.items[s->applied++] = change;
    h->written = s->script.count = s->applied;
    h->undos.count = 0;
    cut_at(h, s, change.step);
    return true;
}

/* A branch in the middle of a drag or a drive loses the edit that would have ended it. The edit
 * that made the branch may have taken over. */
static bool is_same_hold(const edit *a, const edit *b) {
    return a->kind == b->kind && (a->kind == EDIT_DRIVE  ? same_keys(a->press.keys, b->press.keys)
                                  : a->kind == EDIT_FIRE ? a->firing.key == b->firing.key
                                                         : a->kind == EDIT_GRAB);
}

static void let_go(history *h, scene *s, size_t branch) {
    edit seen[2 * MAX_DRIVEN];
    size_t count = 0;
    for (size_t i = branch + 1; i-- > 0 && count < COUNT(seen);) {
        edit last = s->script.items[i];
        bool ended = !is_same_hold(&last, &last);
        for (size_t k = 0; k < count; k++) ended |= is_same_hold(&last, &seen[k]);
        if (ended) continue;
        seen[count++] = last;
        bool held = last.kind == EDIT_GRAB    ? last.grab.body != JO_NONE
                    : last.kind == EDIT_DRIVE ? last.press.throttle != 0
                                              : last.firing.on;
        if (last.kind == EDIT_GRAB) last.grab = (jo_grab){.body = JO_NONE};
        if (last.kind == EDIT_DRIVE) last.press.throttle = 0;
        if (last.kind == EDIT_FIRE) last.firing.on = false;
        if (held && i < branch) append(h, s, last, h->gesture, &(fault){0});
    }
}

bool history_edit(history *h, simulation *sim, edit change, fault *why) {
    scene *s = &sim->scene;
    bool forks = h->frames.count && steps_done(s) < h->latest;
    future old = {h->gesture, s->applied, .latest = h->latest};
    if (forks && !future_fill(&old, &s->script, s->script.count)) return fail_for_memory(why);
    bool branches = s->applied < h->written;
    if (!append(h, s, change, h->gesture, why)) {
        free(old.edits.items);
        return false;
    }
    if (branches) let_go(h, s, old.fork);
    futures_after_edit(&h->futures, forks ? &old : NULL, h->budget / 8);
    while (h->frames.count > 1 && history_bytes(h) > h->budget && least_needed(h))
        drop_frame(h, s, least_needed(h));
    return true;
}

const keyframe *frame_before(const history *h, int64_t step) {
    for (size_t i = h->frames.count; i-- > 0;)
        if (h->frames.items[i]->step <= step) return h->frames.items[i];
    return NULL;
}

static bool restore(const keyframe *frame, simulation *sim, fault *why) {
    scene *s = &sim->scene;
    if (!frame) return fail(why, "that is before the start of the timeline");
    if (!succeeded(s->world, jo_world_restore(s->world, frame->snapshot), why)) return false;
    s->fixtures = frame->fixtures;
    s->applied = frame->applied;
    sim->observer = frame->observer;
    sim->lost = frame->lost;
    return true;
}

static bool take_up(const keyframe *frame, simulation *sim) {
    fault why;
    observer seen = sim->observer;
    while (!scene_catch_up(&sim->scene, &why)) continue;
    uint64_t played = jo_world_hash(sim->scene.world);
    restore(frame, sim, &why);
    if (!frame->observer.steps) sim->observer = seen;
    return jo_world_hash(sim->scene.world) == played;
}

bool history_after_step(history *h, simulation *sim) {
    int64_t now = steps_done(&sim->scene);
    const keyframe *before = frame_before(h, now);
    if (now > h->latest) h->latest = now;
    if (before && before->step == now) return !before->from_file || take_up(before, sim);
    if (before && before != h->frames.items[h->frames.count - 1])
        fill_gap(h, sim, before);
    else if (now >= h->next_frame)
        take_frame(h, sim, false);
    return true;
}

bool history_skip_idle_start(history *h, simulation *sim) {
    scene *s = &sim->scene;
    fault why;
    bool from_file = false;
    EACH (frame, h->frames) from_file |= (*frame)->from_file;
    if (steps_done(s) == history_start(h) || s->applied < s->script.count ||
        !is_as_at_start(h, s, from_file) || !restore(h->frames.items[0], sim, &why))
        return false;
    scene_catch_up(s, &why);
    cut_at(h, s, history_start(h));
    return true;
}

bool history_approach(history *h, simulation *sim, int64_t step, fault *why) {
    const keyframe *frame = frame_before(h, step);
    int64_t now = steps_done(&sim->scene);
    return (now <= step && (!frame || frame->step <= now)) || restore(frame, sim, why);
}

bool history_can_undo(const history *h, const scene *s) {
    return h->frames.count && s->applied > 0;
}

bool history_can_redo(const history *h) { return h->undos.count; }

bool history_undo(history *h, simulation *sim, int64_t *step, fault *why) {
    scene *s = &sim->scene;
    size_t first = s->applied - 1;
    while (first && s->script.items[first - 1].gesture == s->script.items[first].gesture) first--;
    int64_t from = steps_done(s), latest = h->latest;
    *step = s->script.items[first].step;
    if (!LIST_RESERVE(h->undos, h->undos.count + 1)) return fail_for_memory(why);
    while (h->frames.items[h->frames.count - 1]->applied > first)
        drop_frame(h, s, h->frames.count - 1);
    if (!restore(frame_before(h, *step), sim, why)) return false;
    s->script.count = first;
    cut_at(h, s, *step);
    uint32_t gesture = s->script.items[first].gesture;
    future *old = future_of(&h->futures, gesture, false);
    bool restores = old && old->fork <= first && s->script.items[old->fork].step == *step &&
                    future_swap(old, &s->script, &h->written);
    if (restores) {
        s->script.count = h->written;
        h->latest = old->latest;
    }
    h->undos.items[h->undos.count++] = (undoing){from, latest, gesture, restores};
    return true;
}

/* Puts the undone edits back in place of the future that their undoing restored. */
static bool fork_again(history *h, simulation *sim, uint32_t gesture, fault *why) {
    scene *s = &sim->scene;
    future *branch = future_of(&h->futures, gesture, true);
    if (!history_approach(h, sim, branch->edits.items[0].step, why)) return false;
    if (!future_swap(branch, &s->script, &h->written)) return fail_for_memory(why);
    s->script.count = branch->fork;
    while (s->script.items[s->script.count].gesture != gesture) s->script.count++;
    return true;
}

/* The last redo on a timeline brings back all that is left of it: more than one gesture, if its
 * first undo was made in the past. */
bool history_redo(history *h, simulation *sim, int64_t *step, fault *why) {
    scene *s = &sim->scene;
    const undoing *undone = &h->undos.items[h->undos.count - 1];
    if (undone->restored_future && !fork_again(h, sim, undone->gesture, why)) return false;
    bool last = h->undos.count == 1 || undone[-1].restored_future;
    const edit *first = &s->script.items[s->script.count];
    size_t end = s->script.count;
    while (end < h->written && (last || s->script.items[end].gesture == first->gesture)) end++;
    if (!history_approach(h, sim, first->step, why)) return false;
    cut_at(h, s, first->step);
    s->script.count = end;
    *step = h->undos.items[--h->undos.count].step;
    if (!last && *step < s->script.items[end - 1].step) *step = s->script.items[end - 1].step;
    h->latest = last ? undone->latest : *step;
    return true;
}
