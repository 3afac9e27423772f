/* Reading files, and their paths. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "fault.h"
#include "list.h"

#include <glib.h>
#include <stdint.h>
#include <stdio.h>

#define MAX_FILE_BYTES 4000000000U

/* Reads a file, or standard input for "-", and unpacks it if gzip has packed it. The caller frees
 * `bytes->items`. */
bool read_file(const char *path, text_buffer *bytes, fault *why);

bool file_exists(const char *path);
/* Whether two paths lead to one regular file, existing or not. */
bool same_file(const char *path, const char *other);
/* In any letter case. */
bool has_extension(const char *path, const char *extension);

/* It changes when the file is written or replaced. Zeros if there is no file. */
typedef struct {
    int64_t number, size, changed;
} file_stamp;

file_stamp stamp_of(const char *path);

enum { PATH_SIZE = 4096 };

/* A path by value, for use within one expression. */
typedef struct {
    char text[PATH_SIZE];
} path_name;

path_name file_name_of(const char *path);
path_name folder_of(const char *path);
/* Where a path leads, also when that is a link to a file that is yet to be made. */
path_name follow_links(const char *path);
/* `name` itself, if that is a whole path. */
path_name path_in(const char *folder, const char *name);

#endif
