/* Writing files without risk to what is there. */
#ifndef BASE_SAVING_H
#define BASE_SAVING_H

#include "base/files.h"

#include <glib.h>
#include <stdio.h>

#define STANDARD_OUTPUT "/dev/stdout"

/* By that name, or as the file or pipe to which it was redirected. */
bool is_standard_output(const char *path);
/* Likewise, or another stream that the program was started with. Such a one is only ever added to.
 */
bool is_inherited(const char *path);
/* Empties and locks a file, unless it is inherited. NULL on failure, or if another holds it. */
FILE *open_output(const char *path);
/* Replaces the file all at once, or leaves it as it was. Its owner, permissions, attributes and
 * links stay. Where a new file can't have those or its name, it is written in place, as a device or
 * a pipe is. */
bool save_bytes(const char *path, const void *bytes, size_t size, fault *why);
/* Likewise, and frees the text. */
bool save_text(const char *path, GString *text, fault *why);
/* Whether `path` could be saved to. It changes nothing. */
bool check_writable(const char *path, fault *why);
/* Fails with the system's reason, from errno. */
bool fail_to_write(fault *why, const char *path);

/* Locks an open file for as long as it stays open. False if another holds it. */
bool hold_file(int file);
/* Likewise, but true only if that is why it failed. */
bool is_held_by_another(int file);
/* Waits for the lock. */
bool await_file(int file);
/* Whether the path names that open file. */
bool leads_to(const char *path, int file);

#endif
