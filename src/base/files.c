#include "files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

static bool too_large(fault *why) {
    return fail(why, "it is larger than the limit of %u GB", MAX_FILE_BYTES / 1000000000);
}

static bool read_stream(gzFile stream, size_t expected, text_buffer *bytes, fault *why) {
    enum { CHUNK = 1 << 16 };
    if (!LIST_RESERVE(*bytes, expected + CHUNK)) return fail_for_memory(why);
    for (size_t got = 1; got;) {
        if (!LIST_RESERVE(*bytes, bytes->count + CHUNK)) return fail_for_memory(why);
        got = gzfread(bytes->items + bytes->count, 1, CHUNK, stream);
        bytes->count += got;
        if (bytes->count > MAX_FILE_BYTES) return too_large(why);
        if (bytes->count >= 4 && !memcmp(bytes->items, "\0\0\0\0", 4))
            return fail(why, "it is not text");
    }
    int error;
    gzerror(stream, &error);
    return !error ||
           fail(why, "%s",
                error == Z_ERRNO ? strerror(errno) : "its gzip data is damaged or cut short");
}

bool read_file(const char *path, text_buffer *bytes, fault *why) {
    bool piped = !strcmp(path, "-");
    int64_t size = piped ? 0 : stamp_of(path).size;
    if (size > MAX_FILE_BYTES) return too_large(why);
    gzFile stream = piped ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rb");
    if (!stream) return fail(why, "%s", strerror(errno));
    bool done = read_stream(stream, (size_t)size, bytes, why);
    gzclose(stream);
    return done;
}

/* Takes over the text. */
static path_name by_value(char *path) {
    path_name name;
    g_strlcpy(name.text, path, sizeof name.text);
    g_free(path);
    return name;
}

path_name file_name_of(const char *path) { return by_value(g_path_get_basename(path)); }
path_name folder_of(const char *path) { return by_value(g_path_get_dirname(path)); }
path_name path_in(const char *folder, const char *name) {
    return by_value(g_build_filename(g_path_is_absolute(name) ? "" : folder, name, NULL));
}

path_name follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    path_name target = by_value(g_strdup(path));
    char *link;
    for (int depth = 0; depth < MOST_LINKS && (link = g_file_read_link(target.text, NULL)); depth++)
        target = path_in(folder_of(target.text).text, by_value(link).text);
    return target;
}

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

file_stamp stamp_of(const char *path) {
    GStatBuf status;
    return g_stat(path, &status)
               ? (file_stamp){0}
               : (file_stamp){(int64_t)status.st_ino, status.st_size, status.st_mtime};
}

bool same_file(const char *path, const char *other) {
    struct stat first, second;
    path_name a = follow_links(path), b = follow_links(other);
    if (stat(path, &first) == 0 && stat(other, &second) == 0) {
        if (!S_ISREG(first.st_mode)) return false;
    } else if (strcmp(file_name_of(a.text).text, file_name_of(b.text).text) != 0 ||
               stat(folder_of(a.text).text, &first) != 0 ||
               stat(folder_of(b.text).text, &second) != 0) {
        return false;
    }
    if (!first.st_ino) { /* Windows doesn't number its files, nor heed the case of their names. */
        g_autofree char *whole = g_canonicalize_filename(a.text, NULL),
                        *whole_other = g_canonicalize_filename(b.text, NULL);
        return !g_ascii_strcasecmp(whole, whole_other);
    }
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && !g_ascii_strcasecmp(path + length - tail, extension);
}
