#include "bench.h"
#include "app/lasting.h"

#include "base/files.h"
#include "base/numbers.h"
#include "base/saving.h"
#include "scene/load.h"

#include <ftw.h>
#include <jansson.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

fault why;
static phrase folder;
static text_buffer texts[4];

__attribute__((constructor)) static void enter_folder(void) {
    folder = say("%s/jostle-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(folder.text) || chdir(folder.text) != 0) abort();
    setenv("XDG_DATA_HOME", folder.text, true);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

__attribute__((destructor)) static void remove_folder(void) {
    nftw(folder.text, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void put_file(const char *path, const char *text) {
    WORKS(save_bytes(path, text, strlen(text), &why));
}

const char *text_of(const char *path) {
    static size_t calls;
    text_buffer *text = &texts[calls++ % COUNT(texts)];
    text->count = 0;
    if (!read_file(path, text, &why) || !LIST_ADD(*text, 0)) FAIL("%s: %s", path, why.text);
    return text->items;
}

size_t lines_in(const char *path) {
    size_t lines = 0;
    for (const char *at = text_of(path); *at; at++) lines += *at == '\n';
    return lines;
}

scene loaded(const char *source) {
    scene s;
    WORKS(scene_load(&s, source, &(load_options){.seed = 1, .kept = lasting()}, &why));
    return s;
}

void step_scene(scene *s, int steps) {
    while (steps-- > 0) WORKS(scene_step(s, &why));
}

phrase sample(const char *name) { return say("%s/%s", SAMPLES, name); }

int shell(const char *format, ...) {
    char line[2000], script[4000];
    va_list values;
    int status = -1;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    snprintf(script, sizeof script, "PATH='%s':$PATH; { %s\n} >stdout 2>stderr", PROGRAM_FOLDER,
             line);
    pid_t child = fork();
    if (!child) {
        signal(SIGHUP, SIG_DFL); /* Under nohup, the program would go on ignoring it. */
        _exit(execlp("sh", "sh", "-c", script, NULL));
    }
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static json_t *summary_in(const char *path, const char *key, json_t **value) {
    json_t *summary = json_load_file(path, 0, NULL);
    *value = json_object_get(summary, key);
    if (!*value) FAIL("expected \"%s\" in: %s", key, text_of(path));
    return summary;
}

double number_in(const char *path, const char *key) {
    json_t *value, *summary = summary_in(path, key, &value);
    double number = json_number_value(value);
    json_decref(summary);
    return number;
}

phrase hash_in(const char *path) {
    json_t *value, *summary = summary_in(path, "state_hash", &value);
    phrase hash = say("%s", json_string_value(value));
    json_decref(summary);
    return hash;
}

uint64_t hash_of(const char *path, load_options options) {
    scene s;
    WORKS(scene_load(&s, path, &options, &why));
    step_scene(&s, 20);
    uint64_t hash = jo_world_hash(s.world);
    scene_destroy(&s);
    return hash;
}
