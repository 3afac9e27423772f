/* Reading text as editors save it, and saving without risk to what is there. */
#ifndef SCENE_FILES_H
#define SCENE_FILES_H

#include "support.h"

#include <stdio.h>

#define MAX_FILE_BYTES 4000000000U

/* Reads a file, or standard input for "-". The caller frees `bytes->items`. */
bool read_file(const char *path, text_buffer *bytes, fault *why);

/* Turns UTF-8 or UTF-16, with or without a byte-order mark, or Windows-1252, into UTF-8 that has
 * \n for every line end and a 0 after it. */
bool decode_text(text_buffer *text, fault *why);

#define STANDARD_OUTPUT "/dev/stdout"
/* By that name, or as the file or pipe to which it was redirected. */
bool is_standard_output(const char *path);
/* Empties a file; but standard output goes on from where it is. NULL on failure. */
FILE *open_output(const char *path);

/* A file that replaces `path` all at once when committed. Devices and pipes are written in place.
 */
typedef struct {
    FILE *stream;
    char path[4096], temporary[4200];
} safe_file;

bool safe_open(safe_file *file, const char *path, fault *why);
bool safe_commit(safe_file *file, fault *why);
void safe_abandon(safe_file *file);
bool save_bytes(const char *path, const void *bytes, size_t size, fault *why);
/* Whether `path` could be saved to. It changes nothing. */
bool check_writable(const char *path, fault *why);
/* Fails with the system's reason, from errno. */
bool fail_to_write(fault *why, const char *path);

bool file_exists(const char *path);
/* Whether two paths lead to one regular file, existing or not. */
bool same_file(const char *path, const char *other);
/* In any letter case. */
bool has_extension(const char *path, const char *extension);
const char *file_name_of(const char *path);

/* With `url_safe`, only characters that no JSON writer escapes. */
void write_base64(FILE *stream, const void *bytes, size_t size, bool url_safe);
/* URL-safe only. Decodes into `bytes`, which is as long as the text; returns the size. */
size_t read_base64(const char *text, size_t length, unsigned char *bytes);

#endif
