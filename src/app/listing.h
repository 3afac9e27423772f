/* The folders and scene files in a folder. */
#ifndef APP_LISTING_H
#define APP_LISTING_H

#include "scene/support.h"

typedef struct {
    char name[256];
    bool is_folder;
    int64_t changed, bytes;
} listed_file;

typedef LIST(listed_file) listing;

/* `folder` ends in a slash. Folders come first; files go by name, or else newest first. */
bool list_folder(const char *folder, bool newest_first, listing *files, fault *why);
bool is_folder(const char *path);

typedef struct {
    char text[32];
} time_stamp;

/* Such as 20261225-071500, in local time. */
time_stamp stamp_now(void);

#endif
