/* What lies in a scene and is no body: emitters, sinks, pools, regions, labels and bodies' names.
 */
#ifndef VIEW_MARKS_H
#define VIEW_MARKS_H

#include "camera.h"
#include "style.h"
#include "tags.h"

void draw_fixtures(canvas *c, const camera *cam, scene *s, const picture_style *style);
void draw_pools(canvas *c, const camera *cam, const jo_world *world, const picture_style *style);
void draw_name(tag_board *tags, const camera *cam, const scene *s, const jo_body_state *body,
               const picture_style *style);
/* In pixels. A label whose body has gone has no width. */
rect label_on_screen(const camera *cam, jo_world *world, const scene_label *note, typeface *font);
double emitter_on_screen(const camera *cam, const emitter *source, double scale);

#endif
