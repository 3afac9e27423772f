#include "overlays.h"

#include "base/numbers.h"
#include "scene/palette.h"
#include "theme.h"

#include <math.h>

typedef struct {
    canvas *canvas;
    const camera *camera;
    double width;
} tree_painter;

static void draw_node(void *context, jo_aabb box, int depth, bool leaf) {
    const tree_painter *p = context;
    rect place = rect_on_screen(p->camera, (area){{box.min.x, box.min.y}, {box.max.x, box.max.y}});
    if (place.width < 3 || place.height < 3) return;
    draw_frame(p->canvas, place, p->width,
               leaf ? see_through(look->green, 0.9)
                    : see_through(look->ink, 0.25 + 0.4 / (1 + depth)));
}

/* From the contact to the centre of each dynamic body, and stronger for a greater force. */
static void draw_force_chains(canvas *c, const camera *cam, jo_world *world, jo_contact_list open,
                              picture_style *style) {
    double total = 0;
    jo_cell cell = jo_world_settings(world).periodic;
    EACH (contact, open) total += contact->normal_force;
    style->force_top = total > 0 ? exp2(round(log2(4 * total / (double)open.count))) : 1;
    EACH (contact, open) {
        jo_point at = to_screen(cam, contact->point);
        double share = fmin(contact->normal_force / style->force_top, 1);
        if (!(share > 0.01) || !rect_holds(inset(cam->viewport, -cam->viewport.height), at))
            continue;
        for (int end = 0; end < 2; end++) {
            jo_body_state body;
            if (jo_world_state(world, end ? contact->body_b : contact->body_a, &body) ||
                body.type != JO_DYNAMIC)
                continue;
            double widest = limit(0.6 * fminf(body.half_size.x, body.half_size.y) * cam->zoom, 1,
                                  6 * style->scale);
            draw_line(c, at, to_screen(cam, nearest_image(&cell, body.position, contact->point)),
                      fmax(widest * share, 0.6), force_color(share));
        }
    }
}

static void draw_contacts(canvas *c, const camera *cam, jo_contact_list open, double scale) {
    double size = limit(0.07 * cam->zoom, 0.8, 2.5 * scale);
    EACH (contact, open) {
        jo_point at = to_screen(cam, contact->point),
                 reach = {3 * size * contact->normal.x, -3 * size * contact->normal.y};
        if (size < 1.5) {
            draw_splat(c, at, (float)size, look->ink);
            continue;
        }
        draw_line(c, (jo_point){at.x - reach.x, at.y - reach.y},
                  (jo_point){at.x + reach.x, at.y + reach.y}, scale, look->ink);
        draw_disc(c, at, size + 1, (paint){look->ink, look->backdrop, 1});
    }
}

void draw_overlays(canvas *c, const camera *cam, scene *s, picture_style *style) {
    jo_contact_list open;
    if (style->quadtree)
        jo_world_visit_quadtree(s->world, draw_node,
                                &(tree_painter){c, cam, fmax(floor(style->scale), 1)});
    if (!(style->forces || style->contacts) || jo_world_contacts(s->world, &open)) return;
    if (style->forces) draw_force_chains(c, cam, s->world, open, style);
    if (style->contacts) draw_contacts(c, cam, open, style->scale);
}
