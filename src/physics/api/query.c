#include "query.h"

#include "physics/broad/filter.h"
#include "physics/broad/search.h"
#include "physics/contact/faces.h"
#include "physics/contact/sweep.h"
#include "probe.h"

#include <jostle/queries.h>

static vshape simple_shape(const figure *f, jo_point origin) {
    return (vshape){
        .center = {(float)(f->def.position.x - origin.x), (float)(f->def.position.y - origin.y)},
        .rotation = rotation_of(f->def.angle),
        .half = XY(f->facts.half_size),
        .inner = f->facts.inner_radius,
        .corners = f->facts.corners,
        .corner_count = f->facts.corner_count};
}

/* That of the deepest pair of pieces, about the small one's centre. */
static vmanifold collide_figures(const figure *large, const figure *small) {
    if (large->collides_as < ROUNDED_PIECE && small->collides_as < ROUNDED_PIECE) {
        vshape a = simple_shape(large, small->def.position),
               b = simple_shape(small, small->def.position);
        return jo_collide_shapes(kind_of_shapes(large->collides_as, small->collides_as), &a, &b);
    }
    vmanifold deepest = {.gap = ABSENT};
    for (uint32_t i = 0; i < jo_count_pieces(large); i++) {
        placed_piece a = jo_piece_of_figure(large, i);
        for (uint32_t j = 0; j < jo_count_pieces(small); j++) {
            placed_piece b = jo_piece_of_figure(small, j);
            vmanifold m = jo_collide_placed(&a, &b);
            if (m.gap < deepest.gap) deepest = m;
        }
    }
    return deepest;
}

static bool describe_meeting(const figure *a, const figure *b, jo_manifold *manifold) {
    bool swap = a->facts.outer_radius < b->facts.outer_radius;
    jo_point origin = (swap ? a : b)->def.position;
    vmanifold m = swap ? collide_figures(b, a) : collide_figures(a, b);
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

bool jo_collide(const jo_body_def *a, const jo_body_def *b, jo_manifold *manifold) {
    workspace work = {.heap.allocator = jo_default_allocator()};
    figure first, second;
    bool touch = false;
    *manifold = (jo_manifold){0};
    if (jo_make_bare_figure(&work, a, &first)) return false;
    if (!jo_make_bare_figure(&work, b, &second)) {
        touch = describe_meeting(&first, &second, manifold);
        jo_free_figure(&work, &second);
    }
    jo_free_figure(&work, &first);
    return touch;
}

bool jo_piece_holds(const body_store *bodies, uint32_t piece, jo_point point) {
    uint32_t body = body_of(bodies, piece);
    jo_point at = jo_piece_in_world(bodies, piece, point).position;
    vvec offset = {(float)(point.x - at.x), (float)(point.y - at.y)};
    return piece_holds(bodies, piece,
                       bodies->shape[piece] == JO_CIRCLE
                           ? offset
                           : unrotate(ROTATION(bodies->form[body]), offset));
}

/* A region may be without end. */
static jo_point middle_between(jo_point min, jo_point max) {
    return (jo_point){(fmax(min.x, -1e9) + fmin(max.x, 1e9)) / 2,
                      (fmax(min.y, -1e9) + fmin(max.y, 1e9)) / 2};
}

static bool touches_region(const body_store *bodies, uint32_t piece, const void *context) {
    jo_point min = ((const jo_cell *)context)->min, max = ((const jo_cell *)context)->max;
    uint32_t body = body_of(bodies, piece);
    placed_piece own = jo_piece_in_world(bodies, piece, middle_between(min, max));
    jo_point at = own.position;
    if (min.x == max.x && min.y == max.y) return jo_piece_holds(bodies, piece, min);
    if (piece == body && at.x >= min.x && at.x <= max.x && at.y >= min.y && at.y <= max.y)
        return true;

    /* Only the part of the region near the body matters, and floats are exact enough for that. */
    double reach =
        2 * (double)most(bodies->plan[body].outer_radius, bodies->velocity[body].inner_radius);
    min = (jo_point){fmax(min.x, at.x - reach), fmax(min.y, at.y - reach)};
    max = (jo_point){fmin(max.x, at.x + reach), fmin(max.y, at.y + reach)};
    if (min.x > max.x || min.y > max.y) return false;
    float x = (float)(max.x - min.x) / 2, y = (float)(max.y - min.y) / 2;
    const outline_corner corners[] = {{-x, -y, 0, -1}, {x, -y, 1, 0}, {x, y, 0, 1}, {-x, y, -1, 0}};
    placed_piece region = {corners, 4, 0, ABSENT, middle_between(min, max), {1, 0}};
    return jo_collide_placed(&own, &region).gap <= 0;
}

static float within_floats(double x) { return (float)(x < -1e9 ? -1e9 : x > 1e9 ? 1e9 : x); }

static bool refresh_tree(jo_world *world) {
    if (world->tree.nodes.count && !world->bodies.edited.count &&
        !(world->bodies.stale & (STALE_BOUNDS | STALE_ALL_BOUNDS | STALE_TREE)))
        return true;
    jo_predict_motion(&world->motion);
    return jo_refit_tree(&world->tree);
}

jo_status jo_prepare_casts(jo_world *world) {
    return refresh_tree(world) ? jo_find_seams(&world->seams) : jo_out_of_memory(&world->work);
}

bool jo_search_region(jo_world *world, jo_point min, jo_point max) {
    jo_point middle = world->bodies.cell.on ? middle_between(min, max) : min,
             inside = image_inside(&world->bodies.cell, middle);
    if (world->bodies.cell.on) {
        min = (jo_point){min.x + (inside.x - middle.x), min.y + (inside.y - middle.y)};
        max = (jo_point){max.x + (inside.x - middle.x), max.y + (inside.y - middle.y)};
    }
    return refresh_tree(world) &&
           jo_search_tree(&world->tree, (bounding_box){within_floats(min.x), within_floats(min.y),
                                                       within_floats(max.x), within_floats(max.y)});
}

/* Turns the pieces that a search left in the tree's hits, and that `touches` accepts, into ids. */
static jo_status list_bodies(jo_world *world,
                             bool (*touches)(const body_store *, uint32_t, const void *),
                             const void *context, jo_body_list *found) {
    if (!jo_begin_sort(&world->work, world->tree.hits.count)) return jo_out_of_memory(&world->work);
    EACH (slot, world->tree.hits)
        if (touches(&world->bodies, *slot, context))
            PUSH(world->work.sorted) = (keyed){world->bodies.id[*slot], 0};
    jo_end_sort(&world->work);
    world->tree.hits.count = 0;
    EACH (item, world->work.sorted)
        if (item == world->work.sorted.items || item[-1].key != item->key)
            PUSH(world->tree.hits) = (jo_body)item->key;
    *found = (jo_body_list){world->tree.hits.items, world->tree.hits.count};
    return JO_OK;
}

jo_status jo_world_query_region(jo_world *world, jo_point min, jo_point max, jo_body_list *found) {
    *found = (jo_body_list){NULL, 0};
    if (!(min.x <= max.x && min.y <= max.y))
        return jo_fail(&world->work, JO_ERROR_INVALID,
                       "a region's corners must be numbers, the least first");
    if (!jo_search_region(world, min, max)) return jo_out_of_memory(&world->work);
    return list_bodies(world, touches_region, &(jo_cell){min, max}, found);
}

static bool touches_figure(const body_store *bodies, uint32_t piece, const void *context) {
    const figure *f = context;
    if (bodies->id[piece] == f->def.id) return false;
    placed_piece own = jo_piece_in_world(bodies, piece, f->def.position);
    for (uint32_t i = 0; i < jo_count_pieces(f); i++) {
        placed_piece other = jo_piece_of_figure(f, i);
        if (filters_agree(filter_of(bodies, piece),
                          filter_in(&f->def, f->pieces.count ? f->pieces.items[i].part : 0)) &&
            jo_collide_placed(&own, &other).gap <= 0)
            return true;
    }
    return false;
}

jo_status jo_world_query_shape(jo_world *world, const jo_body_def *shape, jo_body_list *found) {
    *found = (jo_body_list){NULL, 0};
    figure f;
    jo_status status = jo_make_bare_figure(&world->work, shape, &f);
    if (status) return status;
    jo_point at = f.def.position;
    double reach = most(f.facts.outer_radius, f.facts.inner_radius);
    status = jo_search_region(world, (jo_point){at.x - reach, at.y - reach},
                              (jo_point){at.x + reach, at.y + reach})
                 ? list_bodies(world, touches_figure, &f, found)
                 : jo_out_of_memory(&world->work);
    jo_free_figure(&world->work, &f);
    return status;
}

jo_status jo_world_query_point(jo_world *world, jo_point point, jo_body_list *found) {
    return jo_world_query_region(world, point, point, found);
}

void jo_world_visit_quadtree(const jo_world *world, tree_visitor *visit, void *context) {
    jo_visit_tree(&world->tree, visit, context);
}
