#include "trails.h"

#include "base/plane.h"
#include "scene/palette.h"
#include "scene/survey.h"
#include "theme.h"

#include <stdlib.h>

void trail_to(trail_pen *pen, const jo_point *place) {
    if (place && pen->down) {
        if (distance_between(*place, pen->last) * pen->camera->zoom < 2) return;
        draw_line(pen->canvas, to_screen(pen->camera, nearest_image(&pen->cell, pen->last, *place)),
                  to_screen(pen->camera, *place), 1.5 * pen->scale, pen->color);
    }
    pen->down = place;
    if (place) pen->last = *place;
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
        trail_pen pen = {c, cam, jo_world_settings(s->world).periodic, scale,
                         legible(own_color(body.tag, body.id, (jo_body_type)body.type))};
        EACH (place, t->places[i]) trail_to(&pen, place);
    }
}

void free_trails(trails *t) {
    for (int i = 0; i < MOST_WATCHED; i++) free(t->places[i].items);
}
