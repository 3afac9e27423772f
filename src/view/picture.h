/* A scene as a picture: bodies, joints, fixtures and overlays. */
#ifndef VIEW_PICTURE_H
#define VIEW_PICTURE_H

#include "camera.h"
#include "canvas.h"
#include "figures.h"
#include "style.h"
#include "trails.h"

#include <jostle/jostle.h>
#include <stdint.h>

void style_free(picture_style *style);

/* A scene is its things, and over them its captions, arrows and names. */
void draw_things(canvas *c, const camera *cam, scene *s, picture_style *style);
void draw_notes(canvas *c, const camera *cam, scene *s, const picture_style *style);

/* A picture apart from the window, which can be taken again and again. */
typedef struct {
    canvas picture;
    camera camera;
    picture_style style;
    trails trails;
} shot;

bool open_shot(shot *made, int width, int height, area shown, fault *why);
void take_shot(shot *made, scene *s);
void close_shot(shot *made);
/* All that opening_view() shows, on a canvas of this size. */
bool draw_whole_scene(canvas *c, int width, int height, scene *s, fault *why);

#endif
