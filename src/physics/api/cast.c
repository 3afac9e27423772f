#include "cast.h"
#include "body_checks.h"
#include "physics/broad/filter.h"
#include "physics/contact/smoothing.h"
#include "physics/geometry/planar.h"
#include "probe.h"
#include "query.h"

#include <stdlib.h>

typedef struct {
    caster by;
    jo_hit *first; /* NULL if every hit is wanted, in the world's `hits` */
    jo_point from, way;
    double length, reach;
    jo_point middle; /* of the stretch that is being searched */
    bool short_of_memory;
} cast;

static jo_point along(const cast *c, double share) {
    return (jo_point){c->from.x + share * c->way.x, c->from.y + share * c->way.y};
}

static double closing_of(const cast *c, vvec normal) {
    return -(c->way.x * normal.x + c->way.y * normal.y);
}

/* Between convex pieces that don't turn, each normal is that of a plane that parts them. So a
 * stride to that plane is safe, and is a step of Newton's method. */
static bool advance(const cast *c, placed_piece mover, const placed_piece *target,
                    float outer_radius, jo_hit *hit) {
    enum { STRIDES = 40 };
    float near = c->length > 0 ? TOUCHING * least(target->inner, mover.inner) +
                                     ROUNDING * (outer_radius + (float)c->reach)
                               : 0;
    double share = 0;
    for (int i = 0; i < STRIDES && share <= (c->first ? c->first->share : 1); i++) {
        mover.position = along(c, share);
        vmanifold m = jo_collide_placed(target, &mover);
        double closing = closing_of(c, m.normal);
        if (c->length > 0 ? !(closing > SPEED_NOISE * c->length) : m.gap > 0) return false;
        if (m.gap > 0) share += m.gap / closing;
        if (m.gap > near) continue;
        vvec point = m.point[m.separation[1] < m.separation[0]];
        *hit = (jo_hit){.point = c->by.shape ? (jo_point){mover.position.x + point.x,
                                                          mover.position.y + point.y}
                                             : along(c, share),
                        .normal = {m.normal.x + 0, m.normal.y + 0},
                        .share = share,
                        .depth = share > 0 ? 0 : most(-m.gap, 0)};
        return share <= 1;
    }
    return false;
}

/* A ray enters a polygon where it has passed the last face that it comes toward (Cyrus and Beck,
 * 1978). */
static bool enter_polygon(const cast *c, const placed_piece *target, jo_hit *hit) {
    jo_vec2 rotation = {target->rotation.x, target->rotation.y};
    jo_point from = jo_world_to_local(target->position, rotation, c->from),
             way = jo_world_to_local((jo_point){0, 0}, rotation, c->way);
    const outline_corner *face = NULL;
    double enter = 0, leave = 1;
    for (const outline_corner *k = target->corners; k < target->corners + target->count; k++) {
        double height = (from.x - k->x) * k->normal_x + (from.y - k->y) * k->normal_y,
               closing = -(way.x * k->normal_x + way.y * k->normal_y);
        if (closing > 0 && height >= enter * closing) enter = height / closing, face = k;
        height -= TOUCHING * target->inner; /* so that none slips between two pieces */
        if (closing <= 0 && height > leave * closing) leave = closing < 0 ? height / closing : -1;
    }
    if (!face || enter > leave) return false;
    vvec normal = rotate(target->rotation, (vvec){face->normal_x, face->normal_y});
    *hit =
        (jo_hit){.point = along(c, enter), .normal = {normal.x + 0, normal.y + 0}, .share = enter};
    return true;
}

/* A hit on a side that a neighbour buries is one on the open face, or else none. */
static bool smooth_hit(const cast *c, uint32_t piece, const placed_piece *target, jo_hit *hit) {
    jo_point at = jo_world_to_local(target->position,
                                    (jo_vec2){target->rotation.x, target->rotation.y}, hit->point);
    vvec outward = unrotate(target->rotation, XY(hit->normal));
    jo_vec2 open = jo_open_normal(&c->by.world->seams, piece, (jo_vec2){(float)at.x, (float)at.y},
                                  (jo_vec2){outward.x, outward.y});
    if (open.x == outward.x && open.y == outward.y) return true;
    outward = rotate(target->rotation, XY(open));
    hit->normal = (jo_vec2){outward.x + 0, outward.y + 0};
    return c->length == 0 || closing_of(c, outward) > SPEED_NOISE * c->length;
}

static int compare_hits(const void *first, const void *second) {
    const jo_hit *a = first, *b = second;
    if (a->share != b->share) return a->share < b->share ? -1 : 1;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    if (a->body != b->body) return a->body < b->body ? -1 : 1;
    double ties[][2] = {{a->part, b->part},
                        {a->normal.y, b->normal.y},
                        {a->normal.x, b->normal.x},
                        {a->point.x, b->point.x},
                        {a->point.y, b->point.y}};
    for (size_t i = 0; i < sizeof ties / sizeof *ties; i++)
        if (ties[i][0] != ties[i][1]) return ties[i][0] < ties[i][1] ? -1 : 1;
    return 0;
}

/* At the cast's start, all of what is cast lay on the open side of the surface that it has hit. */
static bool was_above(const cast *c, uint32_t piece, const placed_piece *target,
                      const placed_piece *mover, const jo_hit *hit) {
    const body_store *bodies = &c->by.world->bodies;
    body_velocity v = bodies->velocity[body_of(bodies, piece)];
    vvec arm = {(float)(hit->point.x - target->position.x),
                (float)(hit->point.y - target->position.y)};
    float risen =
        hit->body == c->by.carrier
            ? 0
            : c->by.lag * (dot(XY(v), XY(hit->normal)) + v.spin * cross(arm, XY(hit->normal)));
    double height = (c->from.x - target->position.x) * hit->normal.x +
                    (c->from.y - target->position.y) * hit->normal.y -
                    jo_extent_of(target, XY(hit->normal)) -
                    (mover ? jo_extent_of(mover, opposite(XY(hit->normal))) : 0);
    return dot(XY(hit->normal), left_of(target->rotation)) >= SAME_SIDE &&
           height + risen >= -PARTED * (mover ? mover : target)->inner;
}

/* A point has no `mover`. */
static void note_hit(cast *c, uint32_t piece, const placed_piece *target, const placed_piece *mover,
                     jo_hit hit) {
    jo_world *world = c->by.world;
    const body_store *bodies = &world->bodies;
    hit.body = bodies->id[piece], hit.part = bodies->piece[piece].part;
    if (bodies->flags[piece] & SEAMED && !smooth_hit(c, piece, target, &hit)) return;
    if (bodies->traits[piece] & ONE_WAY && c->length > 0 &&
        !was_above(c, piece, target, mover, &hit))
        return;
    if (c->first && compare_hits(&hit, c->first) < 0) *c->first = hit;
    if (c->first) return;
    c->short_of_memory |= !RESERVE_MORE(&world->work.heap, world->hits, 1);
    if (!c->short_of_memory) PUSH(world->hits) = hit;
}

static void try_with_point(cast *c, uint32_t piece, const placed_piece *target) {
    const body_store *bodies = &c->by.world->bodies;
    jo_hit hit;
    bool straight = target->count > 2 && c->length > 0;
    if (!(straight ? enter_polygon(c, target, &hit)
                   : advance(c, jo_point_piece(bodies, c->from), target,
                             bodies->plan[piece].outer_radius, &hit)))
        return;
    if (c->length > 0 && (!straight || bodies->flags[piece] & PIECE || hit.share == 0))
        EACH_PIECE (other, bodies, body_of(bodies, piece))
            if (jo_piece_holds(bodies, other, c->from)) return;
    note_hit(c, piece, target, NULL, hit);
}

static void try_piece(cast *c, uint32_t piece) {
    const body_store *bodies = &c->by.world->bodies;
    const figure *f = c->by.shape;
    collision_filter filter = filter_of(bodies, piece);
    if (bodies->id[piece] == c->by.ignored || !(filter.layers & c->by.layers) ||
        (!c->by.sensors && (bodies->traits[piece] & SENSOR || !filter.collides_with)) ||
        (c->by.through_one_ways && bodies->traits[piece] & ONE_WAY) ||
        (f && f->def.id == bodies->id[piece]))
        return;
    placed_piece target = jo_piece_in_world(bodies, piece, c->middle);
    if (!f) try_with_point(c, piece, &target);
    for (uint32_t i = 0; f && i < jo_count_pieces(f); i++) {
        uint32_t part = f->pieces.count ? f->pieces.items[i].part : 0;
        placed_piece mover = jo_piece_of_figure(f, i);
        jo_hit hit;
        if (is_sensor(&f->def, part) == f->def.sensor &&
            filters_agree(filter_in(&f->def, part), filter) &&
            advance(c, mover, &target, bodies->plan[piece].outer_radius, &hit))
            note_hit(c, piece, &target, &mover, hit);
    }
}

/* In stretches from near to far, so that a long slanting one doesn't search all that lies beside
 * it. */
static jo_status follow(cast *c, jo_point to) {
    enum { STRETCHES = 16 };
    jo_world *world = c->by.world;
    if (!jo_check_pose(&world->work, c->from, 0) || !jo_check_pose(&world->work, to, 0))
        return JO_ERROR_INVALID;
    jo_status status = jo_prepare_casts(world);
    if (status) return status;
    c->way = (jo_point){to.x - c->from.x, to.y - c->from.y};
    c->length = length_in_doubles(c->way);
    c->reach =
        c->by.shape ? most(c->by.shape->facts.outer_radius, c->by.shape->facts.inner_radius) : 0;
    double wanted = c->length / (STRETCHES * c->reach + jo_leaf_width(&world->tree));
    int stretches = wanted < STRETCHES ? 1 + (int)wanted : STRETCHES;
    for (int i = 0; i < stretches && (!c->first || c->first->share * stretches >= i); i++) {
        jo_point a = along(c, (double)i / stretches), b = along(c, (i + 1.0) / stretches), low = a,
                 high = b;
        if (b.x < a.x) low.x = b.x, high.x = a.x;
        if (b.y < a.y) low.y = b.y, high.y = a.y;
        if (!jo_search_region(world, (jo_point){low.x - c->reach, low.y - c->reach},
                              (jo_point){high.x + c->reach, high.y + c->reach}))
            return jo_out_of_memory(&world->work);
        c->middle = along(c, (i + 0.5) / stretches);
        EACH (piece, world->tree.hits) try_piece(c, *piece);
    }
    return c->short_of_memory ? jo_out_of_memory(&world->work) : JO_OK;
}

jo_status jo_cast_first(const caster *c, jo_point from, jo_point to, jo_hit *hit) {
    *hit = (jo_hit){.body = JO_NONE, .point = to, .share = 1};
    return follow(&(cast){*c, hit, from}, to);
}

static int compare_parts(const void *first, const void *second) {
    const jo_hit *a = first, *b = second;
    return a->body != b->body   ? (a->body < b->body ? -1 : 1)
           : a->part != b->part ? a->part - b->part
                                : compare_hits(a, b);
}

static jo_hit_list one_for_each_part(jo_world *world) {
    jo_hit *hits = world->hits.items;
    size_t kept = 0;
    if (!world->hits.count) return (jo_hit_list){NULL, 0};
    qsort(hits, world->hits.count, sizeof *hits, compare_parts);
    EACH (hit, world->hits)
        if (!kept || hit->body != hits[kept - 1].body || hit->part != hits[kept - 1].part)
            hits[kept++] = *hit;
    qsort(hits, kept, sizeof *hits, compare_hits);
    return (jo_hit_list){hits, kept};
}

/* A shape's centre need not be its position. */
static jo_status run_query(jo_world *world, const jo_query *q, jo_hit *first) {
    figure f;
    jo_status status = q->shape ? jo_make_bare_figure(&world->work, q->shape, &f) : JO_OK;
    if (status) return status;
    jo_point off = q->shape ? (jo_point){f.def.position.x - q->shape->position.x,
                                         f.def.position.y - q->shape->position.y}
                            : (jo_point){0, 0};
    cast c = {
        {world, q->shape ? &f : NULL, q->layers ? q->layers : JO_ALL_LAYERS, JO_NONE, q->sensors},
        first,
        {q->from.x + off.x, q->from.y + off.y}};
    status = follow(&c, (jo_point){q->to.x + off.x, q->to.y + off.y});
    if (q->shape) jo_free_figure(&world->work, &f);
    return status;
}

jo_status jo_world_query(jo_world *world, const jo_query *query, jo_hit_list *hits) {
    world->hits.count = 0;
    jo_status status = run_query(world, query, NULL);
    *hits = status ? (jo_hit_list){NULL, 0} : one_for_each_part(world);
    return status;
}

static bool is_nowhere(jo_point from, jo_point to) { return from.x == to.x && from.y == to.y; }

jo_status jo_world_cast_ray(jo_world *world, jo_point from, jo_point to, uint32_t layers,
                            jo_hit *hit) {
    return jo_cast_first(&(caster){world, NULL, is_nowhere(from, to) ? 0 : layers, JO_NONE}, from,
                         to, hit);
}

jo_status jo_world_cast_shape(jo_world *world, const jo_body_def *shape, jo_point to, jo_hit *hit) {
    jo_hit none = *hit = (jo_hit){.body = JO_NONE, .point = to, .share = 1};
    return run_query(world, &(jo_query){shape, shape->position, to},
                     is_nowhere(shape->position, to) ? &none : hit);
}
