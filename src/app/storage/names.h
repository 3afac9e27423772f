/* Names for new files. */
#ifndef APP_STORAGE_NAMES_H
#define APP_STORAGE_NAMES_H

#include "base/files.h"
#include "base/phrase.h"

/* Such as 20261225-071500, in local time. */
phrase stamp_now(void);
/* A name in the working folder that no file has: jostle-DATE-TIME`ending`. */
void fresh_path(char path[PATH_SIZE], const char *ending);

#endif
