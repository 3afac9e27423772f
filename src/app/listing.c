#include "listing.h"

#include "scene/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>

static int by_name(const void *first, const void *second) {
    const listed_file *a = first, *b = second;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder
                                        : strcasecmp(a->name, b->name);
}

static int by_age(const void *first, const void *second) {
    const listed_file *a = first, *b = second;
    return a->changed != b->changed ? a->changed < b->changed ? 1 : -1 : by_name(second, first);
}

bool list_folder(const char *folder, bool newest_first, listing *files, fault *why) {
    DIR *entries = opendir(folder);
    bool done = true;
    files->count = 0;
    if (!entries) return fail(why, "%.600s: %s", folder, strerror(errno));
    for (struct dirent *entry; done && (entry = readdir(entries));) {
        char path[4400];
        struct stat status;
        snprintf(path, sizeof path, "%s%s", folder, entry->d_name);
        if (*entry->d_name == '.' || stat(path, &status) != 0) continue;
        listed_file file = {"", S_ISDIR(status.st_mode), status.st_mtime, status.st_size};
        snprintf(file.name, sizeof file.name, "%s", entry->d_name);
        bool is_record = !strncmp(file.name, "jostle-", strlen("jostle-"));
        if (file.is_folder || has_extension(path, ".json") ||
            (has_extension(path, ".csv") && !is_record) || has_extension(path, ".tsv"))
            done = LIST_ADD(*files, file) || fail_for_memory(why);
    }
    closedir(entries);
    if (files->count)
        qsort(files->items, files->count, sizeof *files->items, newest_first ? by_age : by_name);
    return done;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

time_stamp stamp_now(void) {
    time_stamp stamp;
    time_t now = time(NULL);
    strftime(stamp.text, sizeof stamp.text, "%Y%m%d-%H%M%S", localtime(&now));
    return stamp;
}
