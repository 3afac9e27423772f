/* The narrow phase: the normal, gap and points of two shapes, whether they overlap or not.
 *
 * Coordinates have the world's axes and their origin at the centre of b's body. b is the circle, or
 * the smaller shape, so precision doesn't depend on where in the world the pair is. */
#ifndef PHYSICS_GEOMETRY_COLLIDE_H
#define PHYSICS_GEOMETRY_COLLIDE_H

#include "physics/base/lanes.h"
#include "physics/tuning.h"
#include "shape.h"

ROW_IN_LANES(corner, outline_corner, x, y, normal_x, normal_y)

typedef struct {
    vvec center, rotation;
    vvec half;    /* a box's half size, or a circle's radius twice */
    vfloat inner; /* the radius of the largest circle about the centre that fits inside */
    const outline_corner *corners;
    uint32_t first_corner[LANES];
    uint32_t corner_count; /* the most in any lane */
    vfloat rounding;       /* only for PIECES */
} vshape;

typedef struct {
    vvec normal; /* from a to b */
    vfloat gap;  /* along the normal; never more than the true distance */
    vvec point[2];
    vfloat separation[2]; /* at each point; ABSENT where there is none */
} vmanifold;

/* A face of one shape, and the edge of the other that meets it. */
typedef struct {
    vvec normal;
    vfloat height, low,
        high; /* the face's place along its normal, and its ends along its tangent */
    vvec from, to;
    vfloat gap;
    vmask on_b;
} vfacing;

INLINE vmanifold touch_circle(vvec normal, vfloat gap, vfloat radius) {
    vvec point = times(normal, -(radius + 0.5F * gap));
    return (vmanifold){normal, gap, {point, point}, {gap, splat(ABSENT)}};
}

/* The direction and length of `offset`; `fallback` where it is too short to have a direction. */
INLINE vvec direction_of(vvec offset, vvec fallback, vfloat *length) {
    *length = length_of(offset);
    vfloat tiny = splat(1e-12F), divisor = most(*length, tiny);
    return choose_vec(less(tiny, *length), (vvec){offset.x / divisor, offset.y / divisor},
                      fallback);
}

INLINE vmanifold collide_circles(const vshape *a, const vshape *b) {
    vfloat distance;
    vvec normal = direction_of(opposite(a->center), (vvec){ZERO, splat(1)}, &distance);
    return touch_circle(normal, distance - (a->half.x + b->half.x), b->half.x);
}

INLINE vfloat sign_of(vfloat x) { return choose(less(x, ZERO), splat(-1), splat(1)); }

/* By the closest point, or by the nearest face when the centre is inside. */
INLINE vmanifold collide_box_circle(const vshape *a, const vshape *b) {
    vvec local = unrotate(a->rotation, opposite(a->center));
    vvec sign = {sign_of(local.x), sign_of(local.y)};
    vvec beyond = {magnitude(local.x) - a->half.x, magnitude(local.y) - a->half.y};
    vvec outside = {most(beyond.x, ZERO) * sign.x, most(beyond.y, ZERO) * sign.y};
    vvec face = choose_vec(less(beyond.y, beyond.x), (vvec){sign.x, ZERO}, (vvec){ZERO, sign.y});
    vfloat distance;
    vvec normal = direction_of(outside, face, &distance);
    distance += least(most(beyond.x, beyond.y), ZERO);
    return touch_circle(rotate(a->rotation, normal), distance - b->half.x, b->half.x);
}

/* A polygon's corners where they now lie. Past its last come copies of its first,
 * which can never be the better choice. */
typedef struct {
    vcorner corner[JO_MAX_VERTICES + 1];
    uint32_t count;
} voutline;

INLINE vvec edge_normal(vcorner corner) { return (vvec){corner.normal_x, corner.normal_y}; }

INLINE void place_outline(const vshape *shape, voutline *outline) {
    outline->count = shape->corner_count;
    uint32_t i = 0;
    do {
        vcorner local = gather_corner(shape->corners + i, shape->first_corner);
        vvec at = plus(shape->center, rotate(shape->rotation, XY(local)));
        vvec normal = rotate(shape->rotation, edge_normal(local));
        outline->corner[i] = (vcorner){at.x, at.y, normal.x, normal.y};
    } while (++i < outline->count);
    outline->corner[i] = outline->corner[0];
}

typedef struct {
    vvec from, to, normal;
    vfloat score;
} vedge;

INLINE vedge edge_at(const voutline *outline, uint32_t i, vfloat score) {
    return (vedge){XY(outline->corner[i]), XY(outline->corner[i + 1]),
                   edge_normal(outline->corner[i]), score};
}

INLINE vedge choose_edge(vmask mask, vedge yes, vedge no) {
    return (vedge){choose_vec(mask, yes.from, no.from), choose_vec(mask, yes.to, no.to),
                   choose_vec(mask, yes.normal, no.normal), choose(mask, yes.score, no.score)};
}

INLINE vedge better_edge(vedge best, vedge next) {
    return choose_edge(less(best.score, next.score), next, best);
}

INLINE vmanifold collide_polygon_circle(const vshape *a, const vshape *b) {
    voutline outline;
    place_outline(a, &outline);
    vedge best = edge_at(&outline, 0, splat(-ABSENT));
    for (uint32_t i = 0; i < outline.count; i++) {
        vfloat height = -dot(XY(outline.corner[i]), edge_normal(outline.corner[i]));
        best = better_edge(best, edge_at(&outline, i, height));
    }
    vvec along = left_of(best.normal);
    vfloat past = clamp(ZERO, dot(best.from, along), dot(best.to, along));
    vmask outside = less(ZERO, best.score);
    vvec offset = minus(times(best.normal, best.score), times(along, past));
    vfloat distance;
    vvec normal =
        direction_of(choose_vec(outside, offset, (vvec){ZERO, ZERO}), best.normal, &distance);
    return touch_circle(normal, choose(outside, distance, best.score) - b->half.x, b->half.x);
}

/* Cuts the edge to the width of the face. The points are in order along the contact's tangent, so
 * each keeps its place, and its impulse, from step to step. Corners that only clip each other by
 * a sliver get no points: otherwise flush boxes would catch on each other. */
INLINE vmanifold clip_facing(vfacing f, vfloat inner) {
    vvec along = left_of(f.normal);
    vmask reversed = less(dot(f.to, along), dot(f.from, along));
    vvec first = choose_vec(reversed, f.to, f.from), last = choose_vec(reversed, f.from, f.to);
    vfloat start = dot(first, along), end = dot(last, along);
    vfloat start_gap = dot(first, f.normal) - f.height, end_gap = dot(last, f.normal) - f.height;
    vfloat slope = (end_gap - start_gap) / most(end - start, splat(1e-9F));
    vfloat low = clamp(f.low, start, end), high = clamp(f.high, start, end);
    vfloat low_gap = most(start_gap + slope * (low - start), f.gap);
    vfloat high_gap = most(end_gap + slope * (high - end), f.gap);
    vvec low_point = plus(times(along, low), times(f.normal, f.height + 0.5F * low_gap));
    vvec high_point = plus(times(along, high), times(f.normal, f.height + 0.5F * high_gap));
    vfloat sliver = SLIVER * inner;
    vmask met = less(sliver, least(end - f.low, f.high - start)) | less(f.gap, -2.0F * sliver);
    low_gap = choose(met, low_gap, splat(ABSENT));
    high_gap = choose(met, high_gap, splat(ABSENT));
    return (vmanifold){
        choose_vec(f.on_b, opposite(f.normal), f.normal),
        f.gap,
        {choose_vec(f.on_b, high_point, low_point), choose_vec(f.on_b, low_point, high_point)},
        {choose(f.on_b, high_gap, low_gap), choose(f.on_b, low_gap, high_gap)}};
}

/* b's face must be clearly the better one, so that the choice doesn't flutter. */
INLINE vmask prefer_b(vfloat gap_a, vfloat gap_b, vfloat inner) {
    return less(gap_a + 5e-4F * inner, gap_b);
}

/* The separating-axis test on the four axes of two boxes. */
INLINE vfacing face_boxes(const vshape *a, const vshape *b, vfloat inner) {
    vvec turn = unrotate(a->rotation, b->rotation);
    vfloat c = magnitude(turn.x), s = magnitude(turn.y);
    vvec from_a = unrotate(a->rotation, opposite(a->center));
    vvec from_b = unrotate(b->rotation, a->center);
    vvec gap_a = {magnitude(from_a.x) - a->half.x - (c * b->half.x + s * b->half.y),
                  magnitude(from_a.y) - a->half.y - (s * b->half.x + c * b->half.y)};
    vvec gap_b = {magnitude(from_b.x) - b->half.x - (c * a->half.x + s * a->half.y),
                  magnitude(from_b.y) - b->half.y - (s * a->half.x + c * a->half.y)};
    vmask on_b = prefer_b(most(gap_a.x, gap_a.y), most(gap_b.x, gap_b.y), inner);

    vvec gap = choose_vec(on_b, gap_b, gap_a), toward = choose_vec(on_b, from_b, from_a);
    vvec half = choose_vec(on_b, b->half, a->half);
    vvec axis = choose_vec(on_b, b->rotation, a->rotation);
    vvec center = choose_vec(on_b, b->center, a->center);
    vmask side = less(gap.y, gap.x);
    vvec normal =
        times(choose_vec(side, axis, left_of(axis)), sign_of(choose(side, toward.x, toward.y)));
    vfloat middle = dot(center, left_of(normal)), width = choose(side, half.y, half.x);

    vvec other_half = choose_vec(on_b, a->half, b->half);
    vvec other_axis = choose_vec(on_b, a->rotation, b->rotation);
    vvec local = unrotate(other_axis, normal);
    vmask other_side = less(magnitude(local.y), magnitude(local.x));
    vvec inward = times(choose_vec(other_side, other_axis, left_of(other_axis)),
                        sign_of(choose(other_side, local.x, local.y)));
    vvec edge_middle = minus(choose_vec(on_b, a->center, b->center),
                             times(inward, choose(other_side, other_half.x, other_half.y)));
    vvec to_end = times(left_of(inward), choose(other_side, other_half.y, other_half.x));
    return (vfacing){normal,
                     dot(center, normal) + choose(side, half.x, half.y),
                     middle - width,
                     middle + width,
                     minus(edge_middle, to_end),
                     plus(edge_middle, to_end),
                     most(gap.x, gap.y),
                     on_b};
}

/* How far `other` lies beyond one edge. */
INLINE vedge edge_against(const voutline *own, uint32_t i, const voutline *other) {
    vvec normal = edge_normal(own->corner[i]);
    vfloat nearest = dot(XY(other->corner[0]), normal);
    for (uint32_t j = 1; j < other->count; j++)
        nearest = least(dot(XY(other->corner[j]), normal), nearest);
    return edge_at(own, i, nearest - dot(XY(own->corner[i]), normal));
}

INLINE vedge clearest_edge(const voutline *own, const voutline *other) {
    vedge best = edge_against(own, 0, other);
    for (uint32_t i = 1; i < own->count; i++) best = better_edge(best, edge_against(own, i, other));
    return best;
}

INLINE vedge edge_facing(const voutline *outline, vvec normal) {
    vedge best = edge_at(outline, 0, splat(-ABSENT));
    for (uint32_t i = 0; i < outline->count; i++)
        best =
            better_edge(best, edge_at(outline, i, -dot(edge_normal(outline->corner[i]), normal)));
    return best;
}

INLINE vfacing facing_of(vedge face, vedge edge, vmask on_b) {
    vvec along = left_of(face.normal);
    return (vfacing){face.normal,
                     dot(face.from, face.normal),
                     dot(face.from, along),
                     dot(face.to, along),
                     edge.from,
                     edge.to,
                     face.score,
                     on_b};
}

/* The separating-axis test on every edge of two polygons. */
INLINE vfacing face_polygons(const vshape *a, const vshape *b, vfloat inner) {
    voutline outline_a, outline_b;
    place_outline(a, &outline_a);
    place_outline(b, &outline_b);
    vedge of_a = clearest_edge(&outline_a, &outline_b),
          of_b = clearest_edge(&outline_b, &outline_a);
    vmask on_b = prefer_b(of_a.score, of_b.score, inner);
    vedge edge = choose_edge(on_b, edge_facing(&outline_a, of_b.normal),
                             edge_facing(&outline_b, of_a.normal));
    return facing_of(choose_edge(on_b, of_b, of_a), edge, on_b);
}

/* From the nearest point of a segment to `point`. */
INLINE vvec away_from(vvec from, vvec to, vvec point) {
    vvec along = minus(to, from), offset = minus(point, from);
    vfloat share =
        clamp(dot(offset, along) / most(dot(along, along), splat(1e-30F)), ZERO, splat(1));
    return minus(offset, times(along, share));
}

/* The shortest way from a face to an edge, and where it starts. */
typedef struct {
    vvec start, way;
} vbridge;

INLINE vbridge shorter_bridge(vbridge best, vvec start, vvec way) {
    vmask shorter = less(dot(way, way), dot(best.way, best.way));
    return (vbridge){choose_vec(shorter, start, best.start), choose_vec(shorter, way, best.way)};
}

INLINE vbridge bridge_of(vfacing f) {
    vvec along = left_of(f.normal), foot = times(f.normal, f.height);
    vvec ends[2] = {plus(foot, times(along, f.low)), plus(foot, times(along, f.high))};
    vbridge best = {foot, {splat(ABSENT), ZERO}};
    for (int i = 0; i < 2; i++) {
        /* In the face's own axes, so that a way from its middle is exactly along its normal. */
        vvec end = i ? f.to : f.from;
        vfloat across = dot(end, along), past = across - clamp(across, f.low, f.high);
        vvec way = plus(times(f.normal, dot(end, f.normal) - f.height), times(along, past));
        best = shorter_bridge(best, minus(end, way), way);
    }
    for (int i = 0; i < 2; i++)
        best = shorter_bridge(best, ends[i], opposite(away_from(f.from, f.to, ends[i])));
    return best;
}

/* Moves the face and the edge out by their roundings. */
INLINE vfacing round_facing(vfacing f, vfloat of_face, vfloat of_edge) {
    f.height += of_face;
    f.from = minus(f.from, times(f.normal, of_edge));
    f.to = minus(f.to, times(f.normal, of_edge));
    f.gap -= of_face + of_edge;
    return f;
}

/* Rounded polygons, of which capsules and circles are the thinnest. Where their cores face each
 * other they meet as polygons do, and elsewhere at one point, on the shortest way between them. */
INLINE vmanifold collide_pieces(const vshape *a, const vshape *b, vfloat inner) {
    vfacing f = face_polygons(a, b, inner);
    vfloat of_face = choose(f.on_b, b->rounding, a->rounding), both = a->rounding + b->rounding;
    vmanifold m =
        clip_facing(round_facing(f, of_face, choose(f.on_b, a->rounding, b->rounding)), inner);
    vmask apart = less(ZERO, both) & less(-FINE * inner, f.gap);
    if (!bits(apart)) return m;

    vbridge bridge = bridge_of(f);
    vfloat distance, from = dot(f.from, left_of(f.normal)), to = dot(f.to, left_of(f.normal));
    vvec normal = direction_of(bridge.way, f.normal, &distance);
    vfloat shared = least(most(from, to), f.high) - most(least(from, to), f.low),
           gap = distance - both;
    vmask single = apart & less(2.0F * FINE * inner, distance) &
                   (at_most(shared, SLIVER * inner) | less(f.gap + FINE * inner, distance));
    vvec point = plus(bridge.start, times(normal, of_face + 0.5F * gap));
    return (vmanifold){
        choose_vec(single, choose_vec(f.on_b, opposite(normal), normal), m.normal),
        choose(single, gap, m.gap),
        {choose_vec(single, point, m.point[0]), choose_vec(single, point, m.point[1])},
        {choose(single, gap, m.separation[0]), choose(single, splat(ABSENT), m.separation[1])}};
}

INLINE vmanifold collide(pair_kind kind, const vshape *a, const vshape *b) {
    vfloat inner = least(a->inner, b->inner);
    switch (kind) {
    case CIRCLES: return collide_circles(a, b);
    case BOX_CIRCLE: return collide_box_circle(a, b);
    case POLYGON_CIRCLE: return collide_polygon_circle(a, b);
    case BOXES: return clip_facing(face_boxes(a, b, inner), inner);
    case POLYGONS: return clip_facing(face_polygons(a, b, inner), inner);
    default: return collide_pieces(a, b, inner);
    }
}

#endif
