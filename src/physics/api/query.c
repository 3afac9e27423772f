/* Questions about where bodies are. */
#include "body_calls.h"
#include "physics/contact/sweep.h"

static vshape shape_of(const jo_body_def *def, const shape_facts *facts) {
    vvec rotation = rotation_of(def->angle);
    return (vshape){.center = rotate(rotation, (vvec){facts->centroid.x, facts->centroid.y}),
                    .rotation = rotation,
                    .half = {facts->half_size.x, facts->half_size.y},
                    .inner = facts->inner_radius,
                    .corners = facts->corners,
                    .corner_count = facts->corner_count};
}

static bool is_convex(const jo_body_def *def) {
    return def->shape != JO_POLYGON ||
           (def->vertex_count >= 3 && def->vertex_count <= JO_MAX_VERTICES &&
            !jo_outline_fault(def));
}

bool jo_collide(const jo_body_def *a, const jo_body_def *b, jo_manifold *manifold) {
    *manifold = (jo_manifold){0};
    if (!is_convex(a) || !is_convex(b)) return false;
    shape_facts facts[2] = {jo_shape_facts(a), jo_shape_facts(b)};
    bool swap = facts[0].outer_radius < facts[1].outer_radius;
    const jo_body_def *first = swap ? b : a, *second = swap ? a : b;
    vshape large = shape_of(first, &facts[swap]), small = shape_of(second, &facts[!swap]);
    jo_point origin = {second->position.x + small.center.x, second->position.y + small.center.y};
    large.center.x += (float)(first->position.x - origin.x);
    large.center.y += (float)(first->position.y - origin.y);
    small.center = (vvec){0, 0};
    vmanifold m = jo_collide_shapes(kind_of_shapes(a->shape, b->shape), &large, &small);

    float sign = swap ? -1 : 1;
    *manifold = (jo_manifold){.normal = {sign * m.normal.x, sign * m.normal.y}, .depth = -m.gap};
    if (m.gap > 0) return false;
    /* Corners that only just meet have no point in the solver; here they get the nearest. */
    float reach = least(m.separation[0], m.separation[1]);
    for (int i = 0; i < (reach < ABSENT ? 2 : 1); i++)
        if (m.separation[i] <= most(reach, 0))
            manifold->points[manifold->point_count++] =
                (jo_point){origin.x + m.point[i].x, origin.y + m.point[i].y};
    return true;
}

static bool touches_region(const jo_world *world, uint32_t slot, jo_point min, jo_point max) {
    const body_store *bodies = &world->bodies;
    jo_point at = bodies->position[slot];
    if (min.x == max.x && min.y == max.y)
        return jo_holds_point(bodies, slot, (vvec){(float)(min.x - at.x), (float)(min.y - at.y)});
    if (at.x >= min.x && at.x <= max.x && at.y >= min.y && at.y <= max.y) return true;

    /* Only the part of the region near the body matters, and floats are exact enough for that. */
    double reach =
        2 * (double)most(bodies->plan[slot].outer_radius, bodies->velocity[slot].inner_radius);
    min = (jo_point){fmax(min.x, at.x - reach), fmax(min.y, at.y - reach)};
    max = (jo_point){fmin(max.x, at.x + reach), fmin(max.y, at.y + reach)};
    if (min.x > max.x || min.y > max.y) return false;
    jo_body_def region =
        jo_box_def(most((float)(max.x - min.x), 1e-9F), most((float)(max.y - min.y), 1e-9F));
    region.position = (jo_point){(min.x + max.x) / 2, (min.y + max.y) / 2};
    jo_body_def body = jo_def_of(world, slot);
    jo_manifold manifold;
    return jo_collide(&region, &body, &manifold);
}

static float within_floats(double x) { return (float)fmax(fmin(x, 1e9), -1e9); }

jo_status jo_world_query_region(jo_world *world, jo_point min, jo_point max, jo_body_list *found) {
    *found = (jo_body_list){NULL, 0};
    if (!(min.x <= max.x && min.y <= max.y))
        return jo_fail(&world->work, JO_ERROR_INVALID,
                       "a region's corners must be numbers, the least first");
    bounding_box box = {within_floats(min.x), within_floats(min.y), within_floats(max.x),
                        within_floats(max.y)};
    jo_predict_motion(&world->motion);
    if (!jo_refit_tree(&world->tree) || !jo_search_tree(&world->tree, box) ||
        !jo_begin_sort(&world->work, world->tree.hits.count))
        return jo_out_of_memory(&world->work);
    EACH (slot, world->tree.hits)
        if (touches_region(world, *slot, min, max))
            PUSH(world->work.sorted) = (keyed){world->bodies.id[*slot], 0};
    jo_end_sort(&world->work);
    world->tree.hits.count = 0;
    EACH (item, world->work.sorted) PUSH(world->tree.hits) = (jo_body)item->key;
    *found = (jo_body_list){world->tree.hits.items, world->tree.hits.count};
    return JO_OK;
}

jo_status jo_world_query_point(jo_world *world, jo_point point, jo_body_list *found) {
    return jo_world_query_region(world, point, point, found);
}

void jo_world_visit_quadtree(const jo_world *world, tree_visitor *visit, void *context) {
    jo_visit_tree(&world->tree, visit, context);
}
