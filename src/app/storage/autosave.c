#include "autosave.h"

#include "base/clock.h"
#include "base/saving.h"
#include "listing.h"
#include "names.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KEPT_FILES = 20, KEPT_BYTES = 1 << 30 };

typedef struct {
    char text[PATH_SIZE + 300];
} long_path;

static long_path joined(const char *first, const char *second) {
    long_path path;
    snprintf(path.text, sizeof path.text, "%s%s", first, second);
    return path;
}

static bool find_folder(char folder[PATH_SIZE]) {
    char *found = SDL_GetPrefPath("", "jostle");
    snprintf(folder, PATH_SIZE, "%s", found ? found : "");
    SDL_free(found);
    return *folder;
}

typedef enum { CLOSED, IN_USE, CRASHED } owner_state;

/* A crash is told only once, as this clears its lock file. */
static owner_state owner_of(const char *path) {
    long_path lock = joined(path, ".lock");
    int file = open(lock.text, O_RDONLY);
    if (file < 0) return CLOSED;
    bool held = !hold_file(file);
    close(file);
    return held || remove(lock.text) != 0 ? IN_USE : CRASHED;
}

bool newest_autosave(char *path, size_t size, fault *why) {
    char folder[PATH_SIZE];
    listing files = {0};
    *path = 0;
    if (find_folder(folder)) list_folder(folder, true, &files, why);
    EACH (file, files) {
        long_path whole = joined(folder, file->name);
        if (!*path && !file->is_folder && owner_of(whole.text) != IN_USE)
            snprintf(path, size, "%s", whole.text);
    }
    free(files.items);
    return *path || fail(why, "there is no autosave to recover");
}

/* Finds a crash, and removes the oldest autosaves. */
static void review_folder(autosaver *a) {
    listing files = {0};
    int64_t count = 0, bytes = 0;
    list_folder(a->folder, true, &files, &(fault){0});
    EACH (file, files) {
        if (strncmp(file->name, "autosave-", strlen("autosave-")) != 0) continue;
        long_path path = joined(a->folder, file->name);
        owner_state owner = owner_of(path.text);
        if (owner == CRASHED && !*a->crashed)
            snprintf(a->crashed, sizeof a->crashed, "%s", path.text);
        bytes += file->bytes;
        if (++count > 1 && owner == CLOSED && (count > KEPT_FILES || bytes > KEPT_BYTES))
            remove(path.text);
    }
    free(files.items);
    /* A window that was killed before its first save leaves only its lock. */
    g_autoptr(GDir) entries = g_dir_open(a->folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        long_path path = joined(a->folder, name);
        if (!g_str_has_suffix(name, ".json.lock")) continue;
        *strrchr(path.text, '.') = 0;
        if (!file_exists(path.text)) owner_of(path.text);
    }
}

bool is_autosave(const autosaver *a, const char *path) {
    return same_file(path, path_in(a->folder, file_name_of(path).text).text);
}

void autosave_open(autosaver *a) {
    *a = (autosaver){.lock = -1, .changed = true, .saved_at = clock_seconds()};
    if (!find_folder(a->folder)) return;
    review_folder(a);
    for (int n = 0; !n || file_exists(a->path); n++)
        snprintf(a->path, sizeof a->path, "%sautosave-%s-%ld-%d.json", a->folder, stamp_now().text,
                 (long)getpid(), n);
}

static void take_lock(autosaver *a) {
    if (a->lock >= 0) return;
    a->lock = open(joined(a->path, ".lock").text, O_CREAT | O_WRONLY, 0600);
    if (a->lock >= 0) (void)hold_file(a->lock);
}

static int save_copy(void *context) {
    autosaver *a = context;
    scene whole = a->copy;
    double began = clock_seconds();
    whole.world = jo_world_create(NULL);
    a->failed =
        !(whole.world ? succeeded(whole.world, jo_world_restore(whole.world, a->snapshot), &a->why)
                      : fail_for_memory(&a->why)) ||
        !save_timeline(&whole, a->timeline, a->path, &a->why);
    jo_world_destroy(whole.world);
    a->cost = clock_seconds() - began;
    return a->failed;
}

/* The window only copies bytes. Making worlds and text of them is left to the job. */
static void start_saving(autosaver *a, const history *h, const simulation *sim) {
    const scene *s = &sim->scene;
    edit_list script = {0};
    a->saved_at = clock_seconds();
    a->copy = *s;
    a->copy.world = NULL;
    if (!LIST_RESERVE(script, s->script.count) || jo_world_snapshot(s->world, &a->snapshot)) {
        free(script.items);
        a->failed = !fail_for_memory(&a->why);
        return;
    }
    EACH (change, s->script) script.items[script.count++] = *change;
    a->copy.script = script;
    a->observer = sim->observer;
    a->timeline = (time_span){hold_first_frame(h), h->latest, &a->observer};
    take_lock(a);
    a->has_work |= a->edited;
    a->changed = a->edited = false;
    g_autofree jo_bytes *later = g_new(jo_bytes, h->frames.count);
    size_t count = 0;
    for (size_t i = 1; i < h->frames.count; i++) later[count++] = h->frames.items[i]->snapshot;
    a->running = start_job(&(file_job){save_copy, a, a->path, a->has_work, later, count});
}

static void await_save(autosaver *a, const simulation *sim) {
    if (!a->running) return;
    a->changed |= !end_job(a->running);
    a->running = NULL;
    jo_world_release(sim->scene.world, a->snapshot);
    free(a->copy.script.items);
    release_frame(a->timeline.first, sim->scene.world);
    a->timeline.first = NULL;
}

bool autosave_tick(autosaver *a, const history *h, const simulation *sim, fault *why) {
    if (a->running && !is_finished(a->running)) return true;
    await_save(a, sim);
    if (!*a->folder) a->failed = !fail(&a->why, "there is no folder for it");
    if (a->failed && !a->told) {
        a->told = true;
        return fail(why, "autosave failed: %.900s", a->why.text);
    }
    /* Saving takes at most a twentieth of one core. */
    double waited = clock_seconds() - a->saved_at;
    if (*a->folder && a->changed && waited > (a->edited ? 1 : 4) && waited > 20 * a->cost)
        start_saving(a, h, sim);
    return true;
}

bool autosave_close(autosaver *a, const history *h, const simulation *sim, fault *why) {
    await_save(a, sim);
    bool done = !h || !*a->folder || !(a->changed || a->failed) ||
                save_timeline(&sim->scene, timeline_of(h, sim), a->path, why);
    if (a->lock >= 0) close(a->lock);
    if (a->lock >= 0) remove(joined(a->path, ".lock").text);
    a->lock = -1;
    return done || fail_at(why, "autosave failed");
}
