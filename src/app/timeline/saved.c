#include "saved.h"

#include "record/observer_text.h"
#include "scene/format/write_scene.h"

time_span timeline_of(const history *h, const simulation *sim) {
    return (time_span){h->frames.count ? h->frames.items[0] : NULL, h->latest, &sim->observer};
}

bool attach_history(scene *s, time_span t, fault *why) {
    if (!t.first || (t.first->step == t.latest && !s->script.count)) return true;
    s->start = g_new(scene, 1);
    bool done = scene_at_frame(s->start, s, t.first, why);
    s->start->script = (edit_list){0};
    s->start->end_step = t.latest;
    s->measured = observer_text(t.observer);
    if (!done) drop_history(s);
    return done;
}

/* With no history, the edits that lie ahead make it a replay. */
bool save_timeline(const scene *s, time_span t, const char *path, fault *why) {
    scene whole = *s;
    bool done = attach_history(&whole, t, why) &&
                scene_save(&whole, path, !whole.start && s->applied < s->script.count, why);
    drop_history(&whole);
    return done;
}

bool save_replay(const scene *s, time_span t, const char *path, fault *why) {
    scene start;
    if (!t.first)
        return fail(why, "this scene is too large to keep a timeline, so it has no replay");
    if (!scene_at_frame(&start, s, t.first, why)) return false;
    start.script.count = s->applied;
    start.end_step = steps_done(s);
    bool done = scene_save(&start, path, true, why);
    jo_world_destroy(start.world);
    return done;
}

phrase say_left_out(const history *h, const scene *s) {
    if (!h->frames.count && (steps_done(s) > h->began || h->gesture > 1))
        return say("This scene is too large to rewind, so the file leaves out its start and its "
                   "earlier edits.");
    if (h->frames.count && history_start(h) > h->began)
        return say("The timeline was too large to keep whole, so the file leaves out all before "
                   "%.4g s.",
                   (double)history_start(h) * step_length(s));
    return say("%s", "");
}
