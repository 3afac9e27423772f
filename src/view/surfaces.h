/* The marks by which wood, steel, rubber and ice look like themselves. */
#ifndef VIEW_SURFACES_H
#define VIEW_SURFACES_H

#include "camera.h"
#include "canvas.h"

/* Over a body's fill. It does nothing unless the body has a material's colour. */
void draw_surface(canvas *c, const camera *cam, const jo_body_state *body, const jo_body_def *def,
                  double scale);

#endif
