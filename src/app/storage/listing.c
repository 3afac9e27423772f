#include "listing.h"

#include "base/files.h"
#include "base/numbers.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sys/stat.h>

static int by_name(const void *first, const void *second) {
    const listed_file *a = first, *b = second;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder
                                        : g_ascii_strcasecmp(a->name, b->name);
}

static int by_age(const void *first, const void *second) {
    const listed_file *a = first, *b = second;
    return a->changed != b->changed ? a->changed < b->changed ? 1 : -1 : by_name(second, first);
}

static bool is_table_name(const char *name) {
    static const char *const endings[] = {".tsv",  ".xyz", ".dump",   ".lammpstrj",
                                          ".data", ".lmp", ".extxyz", ".gz"};
    for (size_t i = 0; i < COUNT(endings); i++)
        if (has_extension(name, endings[i])) return true;
    return g_str_has_prefix(name, "dump.") || g_str_has_prefix(name, "data.");
}

bool list_folder(const char *folder, bool newest_first, listing *files, fault *why) {
    GDir *entries = g_dir_open(folder, 0, NULL);
    bool done = true;
    files->count = 0;
    if (!entries) return fail(why, "%.600s: %s", folder, strerror(errno));
    for (const char *name; done && (name = g_dir_read_name(entries));) {
        struct stat status;
        if (*name == '.' || stat(path_in(folder, name).text, &status) != 0) continue;
        listed_file file = {"", S_ISDIR(status.st_mode), status.st_mtime, status.st_size};
        snprintf(file.name, sizeof file.name, "%s", name);
        bool is_record = !strncmp(file.name, "jostle-", strlen("jostle-"));
        if (file.is_folder || has_extension(name, ".json") ||
            (has_extension(name, ".csv") && !is_record) || is_table_name(name))
            done = LIST_ADD(*files, file) || fail_for_memory(why);
    }
    g_dir_close(entries);
    if (files->count)
        qsort(files->items, files->count, sizeof *files->items, newest_first ? by_age : by_name);
    return done;
}

phrase say_when(const listed_file *file) {
    g_autoptr(GDateTime) when = g_date_time_new_from_unix_local(file->changed);
    g_autofree char *text = when ? g_date_time_format(when, "%Y-%m-%d  %H:%M") : NULL;
    return say("%s", text ? text : "");
}
