/* A canvas as a PNG file. */
#ifndef VIEW_PNG_FILE_H
#define VIEW_PNG_FILE_H

#include "base/fault.h"
#include "base/list.h"
#include "canvas.h"

/* The caller frees `png->items`. */
bool encode_png(const canvas *c, text_buffer *png, fault *why);
bool save_png(const canvas *c, const char *path, fault *why);

#endif
