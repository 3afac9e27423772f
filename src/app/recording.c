/* Recording from the window. It never writes over a file that it didn't get from the command line.
 */
#include "app.h"

void adopt_recording(app *a) {
    recording *r = &a->recording;
    const record_plan *plan = &a->plan->records;
    *r = (recording){.on = a->sim->recorder.on,
                     .wanted = {true, true, true},
                     .every = (double)plan->every,
                     .take = 1};
    for (int i = 0; i < RECORD_KINDS; i++)
        snprintf(r->paths[i], PATH_SIZE, "%s", plan->paths[i] ? plan->paths[i] : "");
}

/* Later takes are numbered before the extension. False if one of the files exists. */
static bool name_take(const recording *r, char paths[RECORD_KINDS][PATH_SIZE], record_plan *plan) {
    bool fresh = true;
    *plan = (record_plan){.every = (int64_t)limit(r->every, 1, 1e15)};
    for (int i = 0; i < RECORD_KINDS; i++) {
        const char *first = r->paths[i], *dot = strrchr(file_name_of(first), '.');
        if (!*first) continue;
        snprintf(paths[i], PATH_SIZE, "%.*s%s%s", dot ? (int)(dot - first) : PATH_SIZE - 100, first,
                 r->take > 1 ? say("-take%d", r->take).text : "", dot ? dot : "");
        plan->paths[i] = paths[i];
        fresh &= !file_exists(paths[i]);
    }
    return fresh;
}

/* The first file's path, and the names of the others. */
static void tell_files(app *a, const char *what, const record_plan *plan) {
    char list[PATH_SIZE] = "";
    for (int i = 0; i < RECORD_KINDS; i++) {
        size_t used = strlen(list);
        if (plan->paths[i])
            snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "",
                     used ? file_name_of(plan->paths[i]) : plan->paths[i]);
    }
    notify_of_file(a, what, list);
}

static void tell_take(app *a, const char *what) {
    char paths[RECORD_KINDS][PATH_SIZE];
    record_plan plan;
    name_take(&a->recording, paths, &plan);
    tell_files(a, what, &plan);
}

static bool begin_take(app *a) {
    char paths[RECORD_KINDS][PATH_SIZE];
    record_plan plan;
    fault why;
    for (int tries = 0; tries < 100000; tries++) {
        a->recording.take++;
        if (!name_take(&a->recording, paths, &plan)) continue;
        if (recorder_start(&a->sim->recorder, &plan, &why)) return true;
        complain(a, &why);
        break;
    }
    return false;
}

void ensure_take(app *a) {
    if (!a->recording.on || a->sim->recorder.on) return;
    a->recording.on = begin_take(a);
    if (a->recording.on) tell_take(a, "Recording to");
}

static void stop_recorder(app *a, const char *what) {
    fault why;
    if (!a->sim->recorder.on) return;
    if (recorder_stop(&a->sim->recorder, world_of(a), &why))
        tell_take(a, what);
    else
        complain(a, &why);
}

void end_take(app *a) {
    stop_recorder(a, "Time has jumped, so recording will go on in new files. This take is in");
}

static bool choose_paths(app *a) {
    recording *r = &a->recording;
    char stem[PATH_SIZE];
    bool any = false, taken = true;
    fresh_path(stem, "");
    for (int n = 1; taken; n++) {
        taken = false;
        snprintf(r->stem, sizeof r->stem, "%.*s%s", PATH_SIZE - 150, stem,
                 n > 1 ? say("_%d", n).text : "");
        for (int i = 0; i < RECORD_KINDS; i++) {
            snprintf(r->paths[i], PATH_SIZE, "%s-%s.%s", r->stem, record_names[i],
                     i == RECORD_TRACE && r->xyz ? "xyz" : "csv");
            taken |= file_exists(r->paths[i]);
            any |= r->wanted[i];
            if (!r->wanted[i]) *r->paths[i] = 0;
        }
    }
    r->take = 0;
    if (!any) complain(a, &(fault){"Choose what to record in the Data panel."});
    return any;
}

void toggle_recording(app *a) {
    settle(a);
    stop_recorder(a, "Recorded to");
    a->recording.on = !a->recording.on && choose_paths(a);
    ensure_take(a);
}

/* The records name bodies by id, and the scene beside them says which is which. */
static void save_exported_scene(app *a) {
    char path[2 * PATH_SIZE];
    fault why;
    snprintf(path, sizeof path, "%s-scene.json", a->recording.stem);
    if (!file_exists(path) && !scene_save(&a->sim->scene, path, false, &why)) complain(a, &why);
}

void export_run(app *a) {
    settle(a);
    int64_t now = steps_done(&a->sim->scene), start = history_start(&a->history);
    if (a->recording.on || now == start) {
        notify(a, a->recording.on
                      ? "Stop the recording first."
                      : "There is nothing to export before this moment. Play the scene first.");
        return;
    }
    if (!choose_paths(a)) return;
    save_exported_scene(a);
    a->recording.was_playing = !a->playback.paused;
    seek(a, start);
    a->playback.target = now;
    a->recording.exporting = steps_done(&a->sim->scene) == start && begin_take(a);
}

void finish_export(app *a) {
    a->recording.exporting = false;
    a->playback.paused = !a->recording.was_playing;
    stop_recorder(a, "Exported, with the scene, to");
}
