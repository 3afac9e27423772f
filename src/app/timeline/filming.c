#include "filming.h"

#include "app/storage/names.h"
#include "base/clock.h"
#include "base/numbers.h"

#include <stdlib.h>

const struct export_size export_sizes[EXPORT_SIZES] = {
    {"640", 640, 360}, {"1280", 1280, 720}, {"1920", 1920, 1080}, {"3840", 3840, 2160}};

area area_in_view(const stage *view) {
    const camera *cam = &view->camera;
    return area_around(cam->center, 0.48 * cam->viewport.width / cam->zoom,
                       0.48 * cam->viewport.height / cam->zoom);
}

void style_like(shot *made, const stage *view) {
    picture_style *own = &made->style;
    const picture_style *shown = &view->style;
    own->coloring = shown->coloring, own->arrow_size = shown->arrow_size;
    own->quadtree = shown->quadtree, own->contacts = shown->contacts, own->forces = shown->forces;
}

void stop_filming(filming *f) {
    close_film(&f->film);
    jo_world_destroy(f->shadow.world);
    free(f->shadow.script.items);
    f->shadow = (scene){0};
}

/* With a script of its own, as the scene's may change meanwhile. */
static bool copy_scene(filming *f, const history *h, const scene *s, fault *why) {
    const keyframe *frame = frame_before(h, f->first);
    scene copy;
    if (!frame)
        return fail(why, "this scene is too large to keep a timeline. Use `jostle run --video`");
    if (!scene_at_frame(&copy, s, frame, why)) return false;
    f->shadow = copy;
    f->shadow.script = (edit_list){0};
    EACH (change, s->script)
        if (!LIST_ADD(f->shadow.script, *change)) return fail_for_memory(why);
    return true;
}

void start_filming(filming *f, const history *h, const scene *s, const stage *view, double speed) {
    fault why;
    const struct export_size *size = &export_sizes[f->size];
    f->first =
        llround(limit(f->from / step_length(s), (double)history_start(h), (double)h->latest));
    f->last = f->to > 0 ? llround(fmin(f->to / step_length(s), 1e12)) : h->latest;
    if (f->last <= f->first) {
        notify(f->notice,
               "There is nothing to film yet. Play the scene first, or set a later end.");
    } else if (copy_scene(f, h, s, &why) &&
               open_film(&f->film, s, size->width, size->height, area_in_view(view), speed, &why)) {
        style_like(&f->film.shot, view);
        f->film.followed = view->followed;
    } else {
        complain(f->notice, &why);
        stop_filming(f);
    }
}

bool continue_filming(filming *f, double until) {
    char path[PATH_SIZE];
    fault why;
    scene *s = &f->shadow;
    if (!s->world) return false;
    for (bool done = true; done; done = done && scene_step(s, &why)) {
        if (clock_seconds() > until) return true;
        done =
            scene_catch_up(s, &why) && (steps_done(s) < f->first || add_to_film(&f->film, s, &why));
        if (!done || steps_done(s) < f->last) continue;
        fresh_path(path, NULL, ".gif");
        if (!save_film(&f->film, path, &why)) break;
        notify_of_file(f->notice, "Saved the film as", path);
        stop_filming(f);
        return true;
    }
    complain(f->notice, &why);
    stop_filming(f);
    return true;
}
