#include "survey.h"

#include <math.h>

area area_of_body(const jo_body_state *body) {
    bool round = body->shape == JO_CIRCLE;
    float c = round ? 1 : fabsf(body->rotation.x), s = round ? 0 : fabsf(body->rotation.y);
    return area_around(body->position, c * body->half_size.x + s * body->half_size.y,
                       s * body->half_size.x + c * body->half_size.y);
}

area area_of_bodies(const jo_world *world, unsigned types) {
    area all = NO_AREA;
    for (body_walk walk = {world}; next_body(&walk);)
        if (types >> walk.body->type & 1) all = area_union(all, area_of_body(walk.body));
    return all;
}

static double length_of(jo_vec2 v) { return sqrt((double)v.x * v.x + (double)v.y * v.y); }

double outer_radius(const jo_body_def *def) {
    if (def->shape == JO_CIRCLE) return def->radius;
    if (def->shape == JO_BOX) return length_of(def->size) / 2;
    double farthest = 0;
    for (int i = 0; i < def->vertex_count; i++)
        farthest = fmax(farthest, length_of(def->vertices[i]));
    return farthest;
}

void scale_body(jo_body_def *def, float factor) {
    def->radius *= factor;
    def->size = (jo_vec2){def->size.x * factor, def->size.y * factor};
    for (int i = 0; i < def->vertex_count; i++)
        def->vertices[i] = (jo_vec2){def->vertices[i].x * factor, def->vertices[i].y * factor};
}

bool is_free(jo_world *world, jo_point center, double radius) {
    area place = area_around(center, radius, radius);
    jo_body_list found;
    return fmax(fabs(center.x), fabs(center.y)) <= JO_RANGE &&
           jo_world_query_region(world, place.min, place.max, &found) == JO_OK && !found.count;
}
