/* Short texts on the scene, which keep in view and clear of each other. */
#ifndef VIEW_TAGS_H
#define VIEW_TAGS_H

#include "text.h"

typedef struct {
    canvas *canvas;
    typeface *font; /* with none, nothing is drawn */
    rect view;
    rect taken[64]; /* the first that were drawn */
    size_t count;
} tag_board;

/* Of other text, which tags are to avoid. */
void keep_clear(tag_board *board, rect place);
/* Draws it at `at` or, if that is taken, a little way down (`way` 1) or up (-1). */
void pin_tag(tag_board *board, jo_point at, alignment align, int way, uint32_t color,
             const char *text);

#endif
