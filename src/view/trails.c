#include "trails.h"

#include "base/plane.h"
#include "scene/palette.h"
#include "scene/survey.h"
#include "theme.h"

#include <stdlib.h>

void trail_to(trail_pen *nib, const jo_point *place) {
    if (place && nib->down) {
        if (distance_between(*place, nib->last) * nib->camera->zoom < 2) return;
        draw_line(nib->canvas, to_screen(nib->camera, nearest_image(&nib->cell, nib->last, *place)),
                  to_screen(nib->camera, *place), 1.5 * nib->scale, nib->color);
    }
    nib->down = place;
    if (place) nib->last = *place;
}

bool extend_trails(trails *t, const scene *s) {
    jo_body_state body;
    for (uint32_t i = 0; i < s->view.watched.count && s->view.traces; i++)
        if (!jo_world_state(s->world, s->view.watched.items[i], &body) &&
            !LIST_ADD(t->places[i], body.position))
            return false;
    return true;
}

void draw_trails(canvas *c, const camera *cam, const trails *t, const scene *s, double scale) {
    jo_body_state body;
    for (uint32_t i = 0; i < s->view.watched.count; i++) {
        if (jo_world_state(s->world, s->view.watched.items[i], &body)) continue;
        trail_pen nib = {c, cam, jo_world_settings(s->world).periodic, scale,
                         legible(own_color(body.tag, body.id, (jo_body_type)body.type))};
        EACH (place, t->places[i]) trail_to(&nib, place);
    }
}

void free_trails(trails *t) {
    for (int i = 0; i < MOST_WATCHED; i++) free(t->places[i].items);
}
