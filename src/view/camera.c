#include "camera.h"

#include "scene/survey.h"

#include <math.h>

#define LEAST_ZOOM 1e-3
#define GREATEST_ZOOM 1e7

rect rect_on_screen(const camera *cam, area a) {
    jo_point corner = to_screen(cam, (jo_point){a.min.x, a.max.y});
    return (rect){corner.x, corner.y, (a.max.x - a.min.x) * cam->zoom,
                  (a.max.y - a.min.y) * cam->zoom};
}

void camera_frame(camera *cam, area shown) {
    double zoom = fmin(cam->viewport.width / (shown.max.x - shown.min.x),
                       cam->viewport.height / (shown.max.y - shown.min.y));
    cam->center = middle_of(shown);
    cam->zoom = limit(0.96 * zoom, LEAST_ZOOM, GREATEST_ZOOM);
}

void camera_pin(camera *cam, jo_point place, jo_point pixel, double zoom) {
    cam->zoom = limit(zoom, LEAST_ZOOM, GREATEST_ZOOM);
    jo_point there = to_world(cam, pixel);
    cam->center.x = limit(cam->center.x + place.x - there.x, -JO_RANGE, JO_RANGE);
    cam->center.y = limit(cam->center.y + place.y - there.y, -JO_RANGE, JO_RANGE);
}

double camera_grid(const camera *cam) {
    double wanted = cam->viewport.height / 40 / cam->zoom, power = pow(10, floor(log10(wanted)));
    return power * (wanted > 5 * power ? 10 : wanted > 2 * power ? 5 : 2);
}

jo_body vehicle_of(const scene *s) {
    jo_joint_state axle;
    return s->fixtures.driven_count && !jo_world_joint(s->world, s->fixtures.driven[0].joint, &axle)
               ? axle.def.body_a
               : JO_NONE;
}

area whole_scene(const scene *s) {
    area all = area_of_bodies(s->world, ALL_TYPES);
    for (joint_walk walk = {s->world}; next_joint(&walk);)
        if (walk.joint.def.type != JO_GEAR)
            all = area_union(all, area_union(area_around(walk.joint.anchor_a, 0, 0),
                                             area_around(walk.joint.anchor_b, 0, 0)));
    for (joint_walk walk = {s->world}; next_joint(&walk);)
        for (int i = 0; i < walk.joint.def.pulley_count; i++)
            all = area_union(all, area_around(walk.joint.def.pulleys[i], 0, 0));
    for (size_t i = 0; i < s->fixtures.emitter_count; i++) {
        const jo_body_def *made = &s->fixtures.emitters[i].body;
        all = area_union(
            all, area_around(made->position, 3 * outer_radius(made), 3 * outer_radius(made)));
    }
    for (size_t i = 0; i < s->fixtures.sink_count; i++)
        all = area_union(all, area_of_sink(&s->fixtures.sinks[i]));
    for (size_t i = 0; i < s->fixtures.label_count; i++) {
        jo_point at;
        double room = area_is_empty(all) ? 5 : (all.max.y - all.min.y) / 20;
        if (place_of_label(s->world, &s->fixtures.labels[i], &at))
            all = area_union(all, area_around(at, room, room));
    }
    jo_settings settings = jo_world_settings(s->world);
    for (int i = 0; i < settings.pool_count; i++)
        all = area_union(all, area_of_pool(&settings.pools[i]));
    jo_cell cell = settings.periodic;
    if (cell.max.x > cell.min.x) all.min.x = cell.min.x, all.max.x = cell.max.x;
    if (cell.max.y > cell.min.y) all.min.y = cell.min.y, all.max.y = cell.max.y;
    return area_is_empty(all) || all.min.y >= all.max.y ? (area){{-12, 0}, {12, 14}} : all;
}

area opening_view(const scene *s) {
    jo_body_state vehicle;
    if (s->view.height > 0)
        return area_around(s->view.center, s->view.height * 0.48, s->view.height * 0.48);
    return jo_world_state(s->world, vehicle_of(s), &vehicle) ? whole_scene(s)
                                                             : area_around(vehicle.position, 11, 6);
}

jo_point nearest_image(const jo_cell *cell, jo_point place, jo_point near) {
    jo_point size = {cell->max.x - cell->min.x, cell->max.y - cell->min.y};
    return (jo_point){size.x > 0 ? near.x + remainder(place.x - near.x, size.x) : place.x,
                      size.y > 0 ? near.y + remainder(place.y - near.y, size.y) : place.y};
}
