#include "probe.h"

#include "base/clock.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MOMENTS = 36000 }; /* ten minutes of the usual step */

static void drop_shadow(probe *p) {
    jo_world_destroy(p->shadow.world);
    p->shadow.world = NULL;
}

static void start_over(probe *p, watch_list subjects) {
    const scene *s = &p->sim->scene;
    int64_t now = steps_done(s), start = p->history->frames.count ? history_start(p->history) : now;
    past *n = &p->now;
    n->subjects = subjects;
    n->of_joint = p->joint != JO_NONE;
    n->step_length = step_length(s);
    n->first = start > now ? now : now - start < MOST_MOMENTS / 2 ? start : now - MOST_MOMENTS / 2;
    n->moments.count = p->known = 0;
    drop_shadow(p);
}

static void forget_oldest(probe *p, size_t count) {
    past *n = &p->now;
    n->moments.count -= count;
    memmove(n->moments.items, n->moments.items + count, n->moments.count * sizeof(moment));
    n->first += (int64_t)count;
    p->known = p->known > count ? p->known - count : 0;
}

/* Going back in time forgets what came after. */
void sample_probe(probe *p) {
    const scene *s = &p->sim->scene;
    past *n = &p->now;
    int64_t now = steps_done(s);
    watch_list subjects = p->joint != JO_NONE ? (watch_list){{p->joint}, 1} : s->view.watched;
    if (subjects.count != n->subjects.count ||
        memcmp(subjects.items, n->subjects.items, subjects.count * sizeof(jo_body)) != 0 ||
        n->of_joint != (p->joint != JO_NONE) || now < n->first || now - n->first > MOST_MOMENTS)
        start_over(p, subjects);
    if (!subjects.count) return;
    if (n->moments.count == MOST_MOMENTS && now - n->first == MOST_MOMENTS)
        forget_oldest(p, MOST_MOMENTS / 10);
    size_t index = (size_t)(now - n->first);
    if (p->shadow.world && steps_done(&p->shadow) >= now) drop_shadow(p);
    if (!LIST_RESERVE(n->moments, index + 1)) return;
    while (n->moments.count < index) n->moments.items[n->moments.count++] = (moment){0};
    n->moments.items[index] = moment_of(s->world, n);
    n->moments.count = index + 1;
    if (p->known > index) p->known = index;
}

/* Takes the shadow a step nearer to `step`, with the edits of the step that it comes to. */
static bool approach(probe *p, int64_t step) {
    const keyframe *frame = frame_before(p->history, step);
    scene *copy = &p->shadow;
    fault why;
    if (!frame) return false;
    bool restarts = !copy->world || steps_done(copy) > step ||
                    steps_done(copy) < frame->step - !frame->from_file;
    if (!copy->world) copy->world = jo_world_create(NULL);
    if (!copy->world || (restarts && jo_world_restore(copy->world, frame->snapshot))) return false;
    copy->script = p->sim->scene.script;
    if (restarts) {
        copy->fixtures = frame->fixtures;
        copy->applied = frame->applied;
        return scene_catch_up(copy, &why);
    }
    /* The script may have lost its oldest edits meanwhile. */
    if (copy->applied > copy->script.count) copy->applied = copy->script.count;
    while (copy->applied && copy->script.items[copy->applied - 1].step > steps_done(copy))
        copy->applied--;
    return scene_step(copy, &why) && scene_catch_up(copy, &why);
}

bool fill_probe(probe *p, double until) {
    past *n = &p->now;
    for (bool worked = false;; worked = true) {
        while (p->known < n->moments.count && n->moments.items[p->known].taken) p->known++;
        if (p->known == n->moments.count) drop_shadow(p);
        if (p->known == n->moments.count || (worked && clock_seconds() > until)) return worked;
        int64_t step = n->first + (int64_t)p->known;
        if (!approach(p, step))
            n->moments.items[p->known].taken = true;
        else if (steps_done(&p->shadow) == step)
            n->moments.items[p->known] = moment_of(p->shadow.world, n);
    }
}

bool keep_past(probe *p) {
    past copy = p->now;
    copy.moments.items = NULL;
    copy.moments.capacity = 0;
    if (!copy.moments.count || !LIST_RESERVE(copy.moments, copy.moments.count)) return false;
    memcpy(copy.moments.items, p->now.moments.items, copy.moments.count * sizeof(moment));
    free(p->kept.moments.items);
    p->kept = copy;
    return true;
}

void clear_probe(probe *p) {
    drop_shadow(p);
    free(p->now.moments.items);
    free(p->kept.moments.items);
    p->now = p->kept = (past){0};
    p->known = 0;
    p->joint = JO_NONE;
}

bool is_watched(const viewing *view, jo_body id) {
    for (uint32_t i = 0; i < view->watched.count; i++)
        if (view->watched.items[i] == id) return true;
    return false;
}

void unwatch(viewing *view, jo_body id) {
    watch_list kept = {0};
    for (uint32_t i = 0; i < view->watched.count; i++)
        if (view->watched.items[i] != id) kept.items[kept.count++] = view->watched.items[i];
    view->watched = kept;
}

void watch(viewing *view, jo_body id) {
    if (is_watched(view, id)) return;
    if (view->watched.count == MOST_WATCHED) unwatch(view, view->watched.items[0]);
    view->watched.items[view->watched.count++] = id;
}
