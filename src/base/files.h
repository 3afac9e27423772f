/* Reading files, and saving without risk to what is there. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "fault.h"
#include "list.h"

#include <glib.h>
#include <stdio.h>

#define MAX_FILE_BYTES 4000000000U

/* Reads a file, or standard input for "-". The caller frees `bytes->items`. */
bool read_file(const char *path, text_buffer *bytes, fault *why);

#define STANDARD_OUTPUT "/dev/stdout"
/* By that name, or as the file or pipe to which it was redirected. */
bool is_standard_output(const char *path);
/* Empties a file; but standard output goes on from where it is. NULL on failure. */
FILE *open_output(const char *path);

/* Replaces the file all at once, or leaves it as it was. Devices and pipes are written in place. */
bool save_bytes(const char *path, const void *bytes, size_t size, fault *why);
/* Likewise, and frees the text. */
bool save_text(const char *path, GString *text, fault *why);
/* Whether `path` could be saved to. It changes nothing. */
bool check_writable(const char *path, fault *why);
/* Fails with the system's reason, from errno. */
bool fail_to_write(fault *why, const char *path);

bool file_exists(const char *path);
/* Whether two paths lead to one regular file, existing or not. */
bool same_file(const char *path, const char *other);
/* In any letter case. */
bool has_extension(const char *path, const char *extension);

enum { PATH_SIZE = 4096 };

/* A path by value, for use within one expression. */
typedef struct {
    char text[PATH_SIZE];
} path_name;

path_name file_name_of(const char *path);
path_name folder_of(const char *path);
/* `name` itself, if that is a whole path. */
path_name path_in(const char *folder, const char *name);

#endif
