/* Text that the embedded font can't show, shaped and drawn in the system's fonts. */
#ifndef VIEW_SYSTEM_TEXT_H
#define VIEW_SYSTEM_TEXT_H

#include <stdint.h>

typedef struct {
    char *text;
    int size, width, height, baseline;
    uint8_t *coverage; /* a byte for each pixel */
} text_picture;

/* `size` is in pixels. The picture lasts until the next call. */
const text_picture *system_text(const char *text, int size);

enum { WIDEST_TEXT = 16384 };
/* Each platform has its own. It fills in the rest from `text` and `size`, with coverage from
 * g_malloc(). */
void render_system_text(text_picture *p);

#endif
