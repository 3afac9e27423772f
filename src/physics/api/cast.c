/* Moving a ray or a shape until it meets something. */
#include "body_checks.h"
#include "physics/broad/filter.h"
#include "probe.h"
#include "query.h"

#include <jostle/queries.h>

typedef struct {
    jo_world *world;
    const figure *shape; /* NULL for a ray */
    jo_point from, way;
    double length, reach;
    uint32_t layers, group;
    jo_body own;
    jo_hit *hit;
    jo_point middle; /* of the stretch that is being searched */
} cast;

static jo_point along(const cast *c, jo_point from, double share) {
    return (jo_point){from.x + share * c->way.x, from.y + share * c->way.y};
}

/* Between convex pieces that don't turn, each normal is that of a plane that parts them. So a
 * stride to that plane is safe, and is a step of Newton's method. */
static void advance(const cast *c, placed_piece mover, uint32_t piece) {
    enum { STRIDES = 40 };
    const body_store *bodies = &c->world->bodies;
    placed_piece target = jo_piece_in_world(bodies, piece, c->middle);
    jo_point start = mover.position;
    float near = TOUCHING * least(target.inner, mover.inner) +
                 ROUNDING * (bodies->plan[piece].outer_radius + (float)c->reach);
    double share = 0;
    for (int i = 0; i < STRIDES && share <= c->hit->share; i++) {
        mover.position = along(c, start, share);
        vmanifold m = jo_collide_placed(&target, &mover);
        double closing = -(c->way.x * m.normal.x + c->way.y * m.normal.y);
        if (!(closing > SPEED_NOISE * c->length)) return;
        share += fmax(m.gap, 0) / closing;
        if (m.gap > near) continue;

        bool from_behind = bodies->traits[piece] & ONE_WAY &&
                           (dot(m.normal, left_of(target.rotation)) < SAME_SIDE ||
                            m.gap < -2 * DEEP * least(target.inner, mover.inner));
        uint64_t order = (uint64_t)bodies->id[piece] << 32 | bodies->piece[piece].part,
                 best = (uint64_t)c->hit->body << 32 | (uint32_t)c->hit->part;
        if (from_behind || share > c->hit->share || (share == c->hit->share && order >= best))
            return;
        vvec point = m.point[m.separation[1] < m.separation[0]];
        jo_point at = c->shape ? (jo_point){mover.position.x + point.x, mover.position.y + point.y}
                               : along(c, start, share);
        *c->hit = (jo_hit){bodies->id[piece],
                           bodies->piece[piece].part,
                           at,
                           {m.normal.x + 0, m.normal.y + 0},
                           share};
        return;
    }
}

static void try_piece(const cast *c, uint32_t piece) {
    const body_store *bodies = &c->world->bodies;
    uint32_t body = body_of(bodies, piece);
    if (bodies->id[body] == c->own || bodies->traits[body] & SENSOR ||
        !passes_filter(bodies, body, c->layers, c->group))
        return;
    if (c->shape) {
        for (uint32_t i = 0; i < jo_count_pieces(c->shape); i++)
            advance(c, jo_piece_of_figure(c->shape, i), piece);
        return;
    }
    jo_hit before = *c->hit;
    advance(c, jo_point_piece(bodies, c->from), piece);
    if (c->hit->body == bodies->id[body])
        EACH_PIECE (other, bodies, body)
            if (jo_piece_holds(bodies, other, c->from)) *c->hit = before;
}

/* In stretches from near to far, so that a long slanting one doesn't search all that lies beside
 * it. */
static jo_status follow(cast *c, jo_point to) {
    enum { STRETCHES = 16 };
    workspace *work = &c->world->work;
    if (!jo_check_pose(work, c->from, 0) || !jo_check_pose(work, to, 0)) return JO_ERROR_INVALID;
    c->way = (jo_point){to.x - c->from.x, to.y - c->from.y};
    c->length = sqrt(c->way.x * c->way.x + c->way.y * c->way.y);
    int stretches = c->reach * STRETCHES > c->length ? 1 : STRETCHES;
    for (int i = 0; i < stretches && c->hit->share * stretches >= i; i++) {
        jo_point a = along(c, c->from, (double)i / stretches),
                 b = along(c, c->from, (i + 1.0) / stretches);
        if (!jo_search_region(c->world,
                              (jo_point){fmin(a.x, b.x) - c->reach, fmin(a.y, b.y) - c->reach},
                              (jo_point){fmax(a.x, b.x) + c->reach, fmax(a.y, b.y) + c->reach}))
            return jo_out_of_memory(work);
        c->middle = along(c, c->from, (i + 0.5) / stretches);
        EACH (piece, c->world->tree.hits) try_piece(c, *piece);
    }
    return JO_OK;
}

jo_status jo_world_cast_ray(jo_world *world, jo_point from, jo_point to, uint32_t layers,
                            jo_hit *hit) {
    *hit = (jo_hit){.body = JO_NONE, .point = to, .share = 1};
    return follow(&(cast){world, NULL, from, .layers = layers, .own = JO_NONE, .hit = hit}, to);
}

jo_status jo_world_cast_shape(jo_world *world, const jo_body_def *shape, jo_point to, jo_hit *hit) {
    *hit = (jo_hit){.body = JO_NONE, .point = to, .share = 1};
    figure f;
    jo_status status = jo_make_bare_figure(&world->work, shape, &f);
    if (status) return status;
    jo_point from = f.def.position; /* its centre, which need not be its position */
    cast c = {world,        &f,
              from,         .reach = most(f.facts.outer_radius, f.facts.inner_radius),
              f.def.layers, f.def.group,
              f.def.id,     hit};
    status = follow(
        &c, (jo_point){to.x + (from.x - shape->position.x), to.y + (from.y - shape->position.y)});
    jo_free_figure(&world->work, &f);
    return status;
}
