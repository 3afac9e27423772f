#include "documents.h"
#include "app/lasting.h"
#include "driving.h"

#include "app/storage/names.h"
#include "app/tools/selection.h"
#include "base/numbers.h"
#include "clipboard.h"
#include "scene/builtin/catalog.h"
#include "scene/link.h"
#include "scene/load.h"
#include "scene/timescale.h"
#include "transport.h"
#include "view/png_file.h"
#include "view/poses.h"

/* The timeline starts here. */
static void begin_timeline(app *a) {
    scene *s = &a->sim->scene;
    a->sim->observing = true;
    a->playback.target = -1;
    a->playback.first_step = steps_done(s);
    a->playback.speed = natural_speed(s);
    a->playback.owed = 0;
    remember_poses(&a->stage.style, NULL);
    clear_probe(&a->probe);
    history_begin(&a->history, a->sim, HISTORY_BYTES);
    if (!scene_catch_up(s, &s->warning)) complain(&a->notice, &s->warning);
    sample_probe(&a->probe);
}

void adopt_file(app *a, const char *path) {
    if (path != a->save_path) g_strlcpy(a->save_path, path, sizeof a->save_path);
    a->save_stamp = stamp_of(path);
}

void begin_scene(app *a, const char *source) {
    scene *s = &a->sim->scene;
    /* An autosave is no home for work, since the oldest are removed. */
    bool is_home = source && s->saved_by_jostle && !is_autosave(&a->autosaver, source);
    adopt_file(a, is_home ? source : a->plan->out ? a->plan->out : "");
    use_theme(a->stage.screen.width || !a->plan->theme ? s->view.theme : a->plan->theme);
    area view = opening_view(s);
    frame_area(&a->stage, view);
    if (a->stage.screen.width) camera_frame(&a->stage.camera, view);
    a->stage.followed = vehicle_of(s);
    a->stage.plot = (plot_state){0};
    a->stage.graphs |= s->fixtures.region_count && !s->experiment;
    fit_tools(&a->tools, view);
    g_strlcpy(a->source,
              !source           ? ""
              : is_link(source) ? "A shared scene"
                                : file_name_of(source).text,
              sizeof a->source);
    a->playback.edited = a->playback.unsaved = false;
    a->playback.paused |= s->view.paused && a->plan->steps < 0;
    select_none(&a->tools);
    if (*s->warning.text)
        notify(&a->notice, "%s", s->warning.text);
    else if (uses_keys(&s->fixtures, KEYS_LEFT_RIGHT))
        notify(&a->notice, "Drive with the left and right arrow keys.");
    else if (s->view.paused && a->playback.paused)
        notify(&a->notice, "Press Space to play.");
    begin_timeline(a);
}

void note_view(app *a) {
    viewing *view = &a->sim->scene.view;
    const camera *cam = &a->stage.camera;
    view->paused = a->playback.paused;
    view->theme = look->kind;
    if (!area_is_empty(a->stage.framed) || !(cam->zoom > 0)) return;
    view->center = cam->center;
    view->height = (float)(cam->viewport.height / cam->zoom);
}

bool has_own_title(const scene *s) { return *s->title && !find_builtin(s->title); }

phrase say_document(const app *a) {
    const scene *s = &a->sim->scene;
    return say("%s%s", has_own_title(s) || !*a->source ? s->title : a->source,
               a->playback.unsaved ? " •" : "");
}

static void swap_scene(app *a, scene *s) {
    fault why;
    cancel_stroke(&a->tools);
    settle(&a->playback);
    if (a->recording.on) toggle_recording(&a->recording);
    /* Work on the old scene stays in its autosave. */
    if (a->playback.edited && !autosave_close(&a->autosaver, &a->history, a->sim, &why))
        complain(&a->notice, &why);
    if (a->playback.edited) autosave_open(&a->autosaver);
    a->autosaver.changed = true;
    history_end(&a->history, a->sim);

    jo_settings machine = jo_world_settings(world_of(a)), settings = jo_world_settings(s->world);
    settings.threads = machine.threads;
    settings.simd = machine.simd;
    settings.broad_phase = machine.broad_phase;
    jo_world_configure(s->world, &settings);
    scene_destroy(&a->sim->scene);
    a->sim->scene = *s;
    a->sim->observer = (observer){0};
    a->sim->lost = 0;
    a->sim->trust = (trust){0};
    a->ramp.on = false;
    a->held_count = 0;
    a->result->edited = true;
}

void replace_scene(app *a, scene *s, const char *source) {
    swap_scene(a, s);
    if (a->stage.panel == PANEL_FILE) show_panel(&a->stage, NO_PANEL);
    begin_scene(a, source);
}

void start_from_here(app *a, double time_step) {
    fault why;
    cancel_stroke(&a->tools);
    stop_driving(a);
    settle(&a->playback);
    const scene *old = &a->sim->scene;
    scene s = {rebuilt_world(old->world, time_step, 0, &why),
               .spell = old->spell,
               .fixtures = old->fixtures,
               .experiment = old->experiment,
               .experiment_bodies = old->experiment_bodies,
               .view = old->view,
               .end_step = -1,
               .physics = JO_PHYSICS};
    if (!s.world) {
        complain(&a->notice, &why);
        return;
    }
    s.kept = take_keeper(old->kept);
    set_title(&s, old->title);
    /* Saving over the file would lose the timeline that it has. */
    if (old->script.count || a->history.latest > a->history.began) adopt_file(a, "");
    swap_scene(a, &s);
    begin_timeline(a);
    note_edit(&a->playback);
    notify(&a->notice, "This is now time 0.");
}

bool open_source(app *a, const char *source) {
    scene s;
    fault why;
    if (!scene_load(&s, source, &(load_options){.seed = 1, .kept = lasting()}, &why)) {
        complain(&a->notice, &why);
        return false;
    }
    *a->notice.text = 0;
    replace_scene(a, &s, source);
    show_dialog(&a->dialog, NO_DIALOG);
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
    settle(&a->playback);
    note_view(a);
    if (!is_free_for_a_scene(a, path, &why) ||
        !(as_replay ? save_replay : save_timeline)(s, timeline_of(&a->history, a->sim), path,
                                                   &why)) {
        complain(&a->notice, &why);
        return false;
    }
    notify_of_file(&a->notice, as_replay ? "Saved the replay as" : "Saved", path);
    phrase left_out = say_left_out(&a->history, s);
    if (*left_out.text)
        notify(&a->notice, "Saved %.200s. %s", file_name_of(path).text, left_out.text);
    if (as_replay) return true;
    adopt_file(a, path);
    g_strlcpy(a->source, file_name_of(path).text, sizeof a->source);
    a->playback.unsaved = false;
    return true;
}

void save_quickly(app *a) {
    file_stamp now = stamp_of(a->save_path);
    bool changed_by_another = now.size && memcmp(&now, &a->save_stamp, sizeof now) != 0;
    if (*a->save_path && !changed_by_another) {
        save_to(a, a->save_path, false);
        return;
    }
    show_dialog(&a->dialog, DIALOG_SAVE);
    if (changed_by_another)
        notify(&a->notice, "Another program has changed %.200s. Choose a name to save under.",
               file_name_of(a->save_path).text);
}

void leave_history_in_scene(app *a) {
    fault why;
    phrase left_out = say_left_out(&a->history, &a->sim->scene);
    if (*left_out.text) fprintf(stderr, "jostle: %s\n", left_out.text);
    if (!attach_history(&a->sim->scene, timeline_of(&a->history, a->sim), &why))
        complain(&a->notice, &why);
}

void share_scene(app *a) {
    fault why;
    if (!site_address()) {
        notify(&a->notice,
               "Links are made by Jostle in a browser. Save the scene, and open it there.");
        return;
    }
    settle(&a->playback);
    note_view(a);
    scene present = a->sim->scene;
    present.start = NULL;
    g_autofree char *link = link_to(&present, site_address(), &why);
    if (link && put_on_clipboard(link, &why))
        notify(&a->notice, "Copied a link that holds the scene as it is now.");
    else
        complain(&a->notice, &why);
}

bool open_pasted_link(app *a) {
    char *pasted = SDL_GetClipboardText();
    bool linked = pasted && is_link(g_strstrip(pasted));
    if (linked) open_source(a, pasted);
    SDL_free(pasted);
    return linked;
}

/* Of the frame just drawn. */
void save_screenshot(app *a) {
    char path[PATH_SIZE];
    fault why;
    fresh_path(path, NULL, ".png");
    if (save_png(&a->stage.screen, path, &why))
        notify_of_file(&a->notice, "Saved", path);
    else
        complain(&a->notice, &why);
}
