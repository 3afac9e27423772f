#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define rename(from, to) (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : -1)
#define fsync _commit
#endif

static bool too_large(fault *why) {
    return fail(why, "it is larger than the limit of %u GB", MAX_FILE_BYTES / 1000000000);
}

static bool read_stream(FILE *stream, text_buffer *bytes, fault *why) {
    struct stat status;
    size_t expected =
        fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (expected > MAX_FILE_BYTES) return too_large(why);
    for (size_t got = 1; got;) {
        size_t wanted = (bytes->count > expected ? bytes->count : expected) + 65536;
        if (!LIST_RESERVE(*bytes, wanted)) return fail_for_memory(why);
        got = fread(bytes->items + bytes->count, 1, wanted - bytes->count, stream);
        bytes->count += got;
        if (bytes->count > MAX_FILE_BYTES) return too_large(why);
        if (bytes->count >= 4 && !memcmp(bytes->items, "\0\0\0\0", 4))
            return fail(why, "it is not text");
    }
    return !ferror(stream) || fail(why, "%s", strerror(errno));
}

bool read_file(const char *path, text_buffer *bytes, fault *why) {
    bool piped = !strcmp(path, "-");
    FILE *stream = piped ? stdin : fopen(path, "rb");
    if (!stream) return fail(why, "%s", strerror(errno));
    bool done = read_stream(stream, bytes, why);
    if (!piped) fclose(stream);
    return done;
}

bool fail_to_write(fault *why, const char *path) {
    return fail(why, "cannot write %.600s: %s", path, strerror(errno));
}

bool is_standard_output(const char *path) {
    struct stat named, output;
    return !strcmp(path, STANDARD_OUTPUT) ||
           (stat(path, &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
            !S_ISCHR(named.st_mode) && named.st_ino && named.st_ino == output.st_ino &&
            named.st_dev == output.st_dev);
}

FILE *open_output(const char *path) {
    return is_standard_output(path) ? fdopen(dup(STDOUT_FILENO), "wb") : fopen(path, "wb");
}

/* Where a path leads, also when that is a link to a file that is yet to be made. */
static void follow_links(const char *path, char target[4096]) {
    snprintf(target, 4096, "%s", path);
#ifndef _WIN32
    char link[4096];
    ssize_t length;
    for (int depth = 0; depth < 40 && (length = readlink(target, link, sizeof link)) > 0; depth++) {
        size_t folder = *link == '/' ? 0 : (size_t)(file_name_of(target) - target);
        snprintf(target + folder, 4096 - folder, "%.*s", (int)length, link);
    }
#endif
}

bool safe_open(safe_file *file, const char *path, fault *why) {
    struct stat status;
    bool exists = !is_standard_output(path) && stat(path, &status) == 0;
    bool in_place =
        exists ? !S_ISREG(status.st_mode) || !status.st_nlink : is_standard_output(path);
    *file = (safe_file){0};
    errno = ENAMETOOLONG;
    if (strlen(path) >= sizeof file->path) return fail_to_write(why, path);
    if (exists && access(path, W_OK) != 0) return fail_to_write(why, path);
    if (in_place) {
        snprintf(file->path, sizeof file->path, "%s", path);
    } else {
        follow_links(path, file->path);
        snprintf(file->temporary, sizeof file->temporary, "%.*s.jostle-%ld.part",
                 (int)(file_name_of(file->path) - file->path), file->path, (long)getpid());
    }
    file->stream = open_output(in_place ? path : file->temporary);
    if (!file->stream) return fail_to_write(why, path);
    if (exists && !in_place) chmod(file->temporary, status.st_mode & 0777);
    return true;
}

void safe_abandon(safe_file *file) {
    if (file->stream) fclose(file->stream);
    file->stream = NULL;
    if (*file->temporary) remove(file->temporary);
}

bool safe_commit(safe_file *file, fault *why) {
    bool replacing = *file->temporary;
    bool written = fflush(file->stream) == 0 && !ferror(file->stream) &&
                   (!replacing || fsync(fileno(file->stream)) == 0);
    if (written) {
        written =
            fclose(file->stream) == 0 && (!replacing || rename(file->temporary, file->path) == 0);
        file->stream = NULL;
    }
    if (written) return true;
    fail_to_write(why, file->path);
    safe_abandon(file);
    return false;
}

bool save_bytes(const char *path, const void *bytes, size_t size, fault *why) {
    safe_file file;
    if (!safe_open(&file, path, why)) return false;
    fwrite(bytes, 1, size, file.stream);
    return safe_commit(&file, why);
}

bool check_writable(const char *path, fault *why) {
    if (is_standard_output(path)) return true;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && errno == ENAMETOOLONG) return fail_to_write(why, path);
    /* Opening a pipe and closing it again would tell its reader that all was written. */
    if (exists && !S_ISDIR(status.st_mode) && (!S_ISREG(status.st_mode) || !status.st_nlink))
        return access(path, W_OK) == 0 || fail_to_write(why, path);
    safe_file file;
    if (!safe_open(&file, path, why)) return false;
    safe_abandon(&file);
    return true;
}

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool stat_folder(const char *path, struct stat *status) {
    char folder[4096];
    snprintf(folder, sizeof folder, "%.*s.", (int)(file_name_of(path) - path), path);
    return stat(folder, status) == 0;
}

bool same_file(const char *path, const char *other) {
    struct stat first, second;
    char a[4096], b[4096];
    follow_links(path, a);
    follow_links(other, b);
    if (stat(path, &first) == 0 && stat(other, &second) == 0) {
        if (!S_ISREG(first.st_mode)) return false;
    } else if (strcmp(file_name_of(a), file_name_of(b)) != 0 || !stat_folder(a, &first) ||
               !stat_folder(b, &second)) {
        return false;
    }
    if (!first.st_ino) return !strcmp(a, b); /* The file system doesn't number its files. */
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && !strcasecmp(path + length - tail, extension);
}
