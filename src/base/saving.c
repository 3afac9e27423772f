#include "saving.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

#ifdef _WIN32
/* There, a file that is open cannot be removed. */
bool hold_file(int file) { return file >= 0; }
bool await_file(int file) { return file >= 0; }
#else
#include <sys/file.h>
#define O_BINARY 0
bool hold_file(int file) { return flock(file, LOCK_EX | LOCK_NB) == 0; }
bool await_file(int file) { return flock(file, LOCK_EX) == 0; }
#endif

bool fail_to_write(fault *why, const char *path) {
    return fail(why, "cannot write %.600s: %s", path,
                errno == EWOULDBLOCK ? "another run is writing it" : strerror(errno));
}

bool leads_to(const char *path, int stream) {
    struct stat named, open;
    return stat(path, &named) == 0 && fstat(stream, &open) == 0 && !S_ISCHR(named.st_mode) &&
           named.st_ino && named.st_ino == open.st_ino && named.st_dev == open.st_dev;
}

bool is_standard_output(const char *path) {
    return !strcmp(path, STANDARD_OUTPUT) || leads_to(path, STDOUT_FILENO);
}

/* Its number, or -1. */
static int inherited_stream(const char *path) {
    if (is_standard_output(path)) return STDOUT_FILENO;
    if (!strcmp(path, "/dev/stderr") || leads_to(path, STDERR_FILENO)) return STDERR_FILENO;
    guint64 number = 0;
    return g_str_has_prefix(path, "/dev/fd/") &&
                   g_ascii_string_to_unsigned(path + strlen("/dev/fd/"), 10, 0, G_MAXINT, &number,
                                              NULL)
               ? (int)number
               : -1;
}

bool is_inherited(const char *path) { return inherited_stream(path) >= 0; }

/* A sticky folder refuses O_CREAT on another user's file, even on one that may be written. */
static int open_in_place(const char *path) {
    return is_inherited(path)
               ? dup(inherited_stream(path))
               : g_open(path, O_WRONLY | O_BINARY | (file_exists(path) ? 0 : O_CREAT), 0666);
}

/* Some network file systems have no locks. */
bool is_held_by_another(int file) { return !hold_file(file) && errno == EWOULDBLOCK; }

FILE *open_output(const char *path) {
    struct stat status;
    int file = open_in_place(path);
    if (file < 0) return NULL;
    bool regular = !is_inherited(path) && fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    if (!regular || (!is_held_by_another(file) && ftruncate(file, 0) == 0))
        return fdopen(file, "wb");
    int cause = errno;
    close(file);
    errno = cause;
    return NULL;
}

static bool write_all(int file, const char *bytes, size_t size) {
    for (ssize_t written; size; bytes += written, size -= (size_t)written)
        if ((written = write(file, bytes, (unsigned)MIN(size, 1U << 30))) < 0 &&
            (written = 0, errno != EINTR))
            return false;
    return true;
}

/* The part past the old end goes first, so that a full disk leaves the old contents whole. */
static bool overwrite(int file, const char *bytes, size_t size, size_t old_size) {
    if (size > old_size && (lseek(file, (off_t)old_size, SEEK_SET) < 0 ||
                            !write_all(file, bytes + old_size, size - old_size))) {
        int cause = errno;
        (void)!ftruncate(file, (off_t)old_size);
        errno = cause;
        return false;
    }
    return lseek(file, 0, SEEK_SET) == 0 && write_all(file, bytes, MIN(size, old_size)) &&
           ftruncate(file, (off_t)size) == 0 && g_fsync(file) == 0;
}

static bool write_in_place(const char *path, const void *bytes, size_t size, fault *why) {
    struct stat old;
    int file = open_in_place(path);
    if (file < 0) return fail_to_write(why, path);
    bool regular = !is_inherited(path) && fstat(file, &old) == 0 && S_ISREG(old.st_mode);
    bool done = (regular ? overwrite(file, bytes, size, (size_t)old.st_size)
                         : write_all(file, bytes, size)) ||
                fail_to_write(why, path);
    return (close(file) == 0 || fail_to_write(why, path)) && done;
}

/* A draft is a new file beside the old. It is locked before it is written, so one that nobody holds
 * was left by a kill. GLib's own drafts have names that can't be told from a user's files. */
#define DRAFT_PREFIX ".jostle-draft-"

static void remove_dead_drafts(const char *folder) {
    enum { SECONDS_TO_LOCK = 60 };
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, DRAFT_PREFIX)) continue;
        struct stat status;
        path_name path = path_in(folder, name);
        if (stat(path.text, &status) != 0 || !S_ISREG(status.st_mode) ||
            (!status.st_size && time(NULL) < status.st_mtime + SECONDS_TO_LOCK))
            continue;
        int file = g_open(path.text, O_RDONLY, 0);
        if (file < 0) continue;
        if (hold_file(file)) g_remove(path.text);
        close(file);
    }
}

static int open_draft(const char *target, path_name *draft) {
    *draft = path_in(folder_of(target).text, DRAFT_PREFIX "XXXXXX");
    int file = g_mkstemp_full(draft->text, O_WRONLY | O_BINARY, 0666);
    if (file >= 0) hold_file(file);
    return file;
}

static void sync_folder(const char *folder) {
    int file = g_open(folder, O_RDONLY, 0);
    if (file < 0) return;
    g_fsync(file);
    close(file);
}

/* Extended attributes include access lists. */
static bool copy_attributes(const char *path, int draft) {
#ifdef __linux__
    enum { LONGEST = 65536 }; /* Linux's limit on the list of names, and on a value */
    bool copied = true;
    char *names = g_malloc(LONGEST), *value = g_malloc(LONGEST);
    fremovexattr(draft, "system.posix_acl_access"); /* which the folder may have given it */
    ssize_t length = listxattr(path, names, LONGEST);
    for (const char *name = names; copied && name - names < length; name += strlen(name) + 1) {
        ssize_t size = getxattr(path, name, value, LONGEST);
        copied = size >= 0 && fsetxattr(draft, name, value, (size_t)size, 0) == 0;
    }
    g_free(names), g_free(value);
    if (!copied) return false;
#endif
    return path && draft >= 0;
}

/* Whether the draft can stand for the old file in everything but its contents. */
static bool make_alike(int draft, const char *path, const struct stat *old) {
#ifndef _WIN32
    bool owned = fchown(draft, old->st_uid, old->st_gid) == 0;
    if (fchmod(draft, old->st_mode & (owned ? 07777 : 0700)) != 0 || !owned) return false;
#endif
    return old->st_nlink == 1 && copy_attributes(path, draft);
}

/* For as long as the old file is being written over, the new contents lie whole beside it, under a
 * name that no later save removes. */
static int overwrite_beside(const char *target, path_name *draft, const void *bytes, size_t size) {
    g_autofree char *spare = g_strconcat(target, ".saved-", strrchr(draft->text, '-') + 1, NULL);
    if (g_rename(draft->text, spare) == 0) g_strlcpy(draft->text, spare, sizeof draft->text);
    if (write_in_place(target, bytes, size, &(fault){0})) return 0;
    *draft->text = 0; /* It may now be the only whole copy. */
    return errno;
}

/* Returns an errno. `old` may be NULL. */
static int replace_file(const char *target, const struct stat *old, const void *bytes,
                        size_t size) {
    path_name draft;
    remove_dead_drafts(folder_of(target).text);
    int file = open_draft(target, &draft);
    if (file < 0) return errno;
    bool alike = !old || make_alike(file, target, old);
    int error = write_all(file, bytes, size) && g_fsync(file) == 0 ? 0 : errno;
#ifdef _WIN32
    close(file), file = -1; /* An open file can't be renamed there. */
#endif
    if (!error && !alike) error = overwrite_beside(target, &draft, bytes, size);
    if (!error && alike && g_rename(draft.text, target) != 0) error = errno;
    if (error || !alike)
        g_remove(draft.text);
    else
        sync_folder(folder_of(target).text);
    if (file >= 0) close(file);
    return error;
}

bool save_bytes(const char *path, const void *bytes, size_t size, fault *why) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (is_inherited(path) || (exists && (!S_ISREG(old.st_mode) || !old.st_nlink)))
        return write_in_place(path, bytes, size, why);
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) return fail_to_write(why, path);
    int error = replace_file(follow_links(path).text, exists ? &old : NULL, bytes, size);
    /* A bind mount, a sticky folder or one that is read-only. */
    if (exists &&
        (error == EBUSY || error == EXDEV || error == EPERM || error == EACCES || error == EROFS))
        return write_in_place(path, bytes, size, why);
    errno = error;
    return !error || fail_to_write(why, path);
}

bool save_text(const char *path, GString *text, fault *why) {
    bool done = save_bytes(path, text->str, text->len, why);
    g_string_free(text, true);
    return done;
}

/* Opening a pipe and closing it again would tell its reader that all was written. */
bool check_writable(const char *path, fault *why) {
    struct stat status;
    path_name draft = {""};
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) errno = EISDIR;
    if (!is_inherited(path) && (exists ? S_ISDIR(status.st_mode) : errno != ENOENT))
        return fail_to_write(why, path);
    if (!is_inherited(path) && exists && !S_ISREG(status.st_mode))
        return access(path, W_OK) == 0 || fail_to_write(why, path);
    int file = exists || is_inherited(path) ? open_in_place(path)
                                            : open_draft(follow_links(path).text, &draft);
    if (file < 0) return fail_to_write(why, path);
    close(file);
    if (*draft.text) g_remove(draft.text);
    return true;
}
