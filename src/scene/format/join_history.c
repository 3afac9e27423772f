#include "join_history.h"

/* The last grab among the first `count` edits, if it holds a body; else NULL. */
static const edit *grab_in_force(const edit_list *script, size_t count) {
    while (count && script->items[count - 1].kind != EDIT_GRAB) count--;
    return count && script->items[count - 1].grab.body != JO_NONE ? &script->items[count - 1]
                                                                  : NULL;
}

/* A timeline that was saved in the middle of a drag lacks the edit that ends it. */
static bool end_last_drag(scene *start) {
    const edit *held = grab_in_force(&start->script, start->script.count);
    if (!held) return true;
    edit release = {EDIT_GRAB, held->gesture, start->end_step, .grab.body = JO_NONE};
    return LIST_ADD(start->script, release);
}

bool join_history(scene *s, fault *why) {
    scene *start = s->start;
    int64_t now = steps_done(s);
    if (steps_done(start) > now || step_length(start) != step_length(s)) {
        scene_warn(s,
                   "\"history\" is set aside, as the scene's step or time_step has been changed");
        s->saved_by_jostle = false;
        drop_history(s);
        return true;
    }
    if (start->end_step < now) start->end_step = now;
    EACH (change, start->script)
        if (start->end_step < change->step) start->end_step = change->step;
    if (!end_last_drag(start)) return fail_for_memory(why);
    s->script = start->script;
    start->script = (edit_list){0};
    s->physics = start->physics;
    while (s->applied < s->script.count && s->script.items[s->applied].step <= now) s->applied++;
    if (s->physics != JO_PHYSICS && s->applied < s->script.count)
        scene_warn(s, "the edits ahead were made with other physics, so the motion may differ");
    /* The hand is in no file. Its body may have gone since it took hold. */
    const edit *held = grab_in_force(&s->script, s->applied);
    if (held) scene_apply(s, held, why);
    return true;
}
