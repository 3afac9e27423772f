/* The lines that watched bodies leave behind them. */
#ifndef VIEW_TRAILS_H
#define VIEW_TRAILS_H

#include "base/list.h"
#include "camera.h"
#include "canvas.h"
#include "scene/scene.h"

typedef struct {
    canvas *canvas;
    const camera *camera;
    jo_cell cell;
    double scale;
    uint32_t color;
    bool down;
    jo_point last;
} trail_pen;

/* With no place, the pen is lifted. */
void trail_to(trail_pen *nib, const jo_point *place);

/* Those of a picture or a film, which has no timeline to read them from. */
typedef struct {
    LIST(jo_point) places[MOST_WATCHED];
} trails;

/* Adds where the watched bodies are now, if the scene shows traces. False if out of memory. */
bool extend_trails(trails *t, const scene *s);
void draw_trails(canvas *c, const camera *cam, const trails *t, const scene *s, double scale);
void free_trails(trails *t);

#endif
