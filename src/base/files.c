#include "files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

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

/* Where a path leads, also when that is a link to a file that is yet to be made. */
static path_name follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    path_name target = by_value(g_strdup(path));
    char *link;
    for (int depth = 0; depth < MOST_LINKS && (link = g_file_read_link(target.text, NULL)); depth++)
        target = path_in(folder_of(target.text).text, by_value(link).text);
    return target;
}

/* A device, a pipe, a folder or a deleted file: nothing can take its name. */
static bool is_irreplaceable(const char *path) {
    struct stat status;
    return is_standard_output(path) ||
           (stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || !status.st_nlink));
}

static bool write_in_place(const char *path, const void *bytes, size_t size, fault *why) {
    FILE *stream = open_output(path);
    if (!stream) return fail_to_write(why, path);
    bool written = fwrite(bytes, 1, size, stream) == size;
    return (fclose(stream) == 0 && written) || fail_to_write(why, path);
}

bool save_bytes(const char *path, const void *bytes, size_t size, fault *why) {
    if (is_irreplaceable(path)) return write_in_place(path, bytes, size, why);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno == ENAMETOOLONG) return fail_to_write(why, path);
    GError *error = NULL;
    if (g_file_set_contents_full(follow_links(path).text, bytes, (gssize)size,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                 exists ? (int)old.st_mode & 0777 : 0666, &error)) {
        if (exists) g_chmod(path, (int)old.st_mode & 0777); /* The umask has had its say. */
        return true;
    }
    /* GLib's message names its temporary file, and ends with the system's reason. */
    const char *colon = strrchr(error->message, ':');
    fail(why, "cannot write %.600s%s", path, colon ? colon : "");
    g_error_free(error);
    return false;
}

bool save_text(const char *path, GString *text, fault *why) {
    bool done = save_bytes(path, text->str, text->len, why);
    g_string_free(text, true);
    return done;
}

bool check_writable(const char *path, fault *why) {
    if (is_standard_output(path)) return true;
    errno = EISDIR;
    if (g_file_test(path, G_FILE_TEST_IS_DIR) || (access(path, W_OK) != 0 && errno != ENOENT))
        return fail_to_write(why, path);
    /* Opening a pipe and closing it again would tell its reader that all was written. */
    if (is_irreplaceable(path)) return true;
    g_autofree char *trial = g_strconcat(follow_links(path).text, ".XXXXXX", NULL);
    int file = g_mkstemp(trial);
    if (file < 0) return fail_to_write(why, path);
    close(file);
    remove(trial);
    return true;
}

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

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
    if (!first.st_ino)
        return !strcmp(a.text, b.text); /* The file system doesn't number its files. */
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && !g_ascii_strcasecmp(path + length - tail, extension);
}
