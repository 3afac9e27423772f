/* Opening and saving. */
#include "app.h"

#include <unistd.h>

void fresh_path(char path[PATH_SIZE], const char *ending) {
    char folder[PATH_SIZE - 200];
    const char *home = SDL_getenv("HOME");
    if (!getcwd(folder, sizeof folder) || access(folder, W_OK) != 0)
        snprintf(folder, sizeof folder, "%s", home ? home : ".");
    for (int n = 1; n == 1 || file_exists(path); n++)
        snprintf(path, PATH_SIZE, "%s/jostle-%s%s%s", folder, stamp_now().text,
                 n > 1 ? say("_%d", n).text : "", ending);
}

bool open_source(app *a, const char *source) {
    scene s;
    fault why;
    if (!scene_load(&s, source, &(load_options){.seed = 1}, &why)) {
        complain(a, &why);
        return false;
    }
    *a->notice.text = 0;
    show_dialog(a, NO_DIALOG);
    replace_scene(a, &s);
    return true;
}

static bool is_free_for_a_scene(const app *a, const char *path, fault *why) {
    for (int i = 0; i < RECORD_KINDS; i++)
        if (a->sim->recorder.files[i].stream && same_file(path, a->sim->recorder.files[i].path))
            return fail(why, "%.600s is being recorded to", path);
    return true;
}

bool save_to(app *a, const char *path, bool as_replay) {
    fault why;
    scene *s = &a->sim->scene;
    settle(a);
    if (!is_free_for_a_scene(a, path, &why) ||
        !(as_replay ? history_save_replay(&a->history, s, path, &why)
                    : scene_save(s, path, false, &why))) {
        complain(a, &why);
        return false;
    }
    notify_of_file(a, as_replay ? "Saved the replay as" : "Saved", path);
    if (!as_replay && path != a->save_path) snprintf(a->save_path, sizeof a->save_path, "%s", path);
    return true;
}

void save_quickly(app *a) {
    if (!*a->save_path) fresh_path(a->save_path, ".json");
    save_to(a, a->save_path, false);
}

/* Of the frame just drawn. */
void save_screenshot(app *a) {
    char path[PATH_SIZE];
    fault why;
    fresh_path(path, ".png");
    if (save_png(&a->screen, path, &why))
        notify_of_file(a, "Saved", path);
    else
        complain(a, &why);
}
