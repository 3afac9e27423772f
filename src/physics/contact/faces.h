/* A piece's faces and what it holds, in its body's frame. */
#ifndef PHYSICS_CONTACT_FACES_H
#define PHYSICS_CONTACT_FACES_H

#include "physics/body/body_lanes.h"

static inline vcorner corner_of(const body_store *bodies, uint32_t piece, uint32_t index) {
    body_outline outline = bodies->outline[piece];
    return load_corner(&bodies->corners.items[outline.first + (index < outline.count ? index : 0)]);
}

static inline vedge face_of(const body_store *bodies, uint32_t piece, uint32_t face) {
    vcorner corner = corner_of(bodies, piece, face);
    return (vedge){XY(corner), XY(corner_of(bodies, piece, face + 1)), edge_normal(corner), 0};
}

static inline vvec middle_of_piece(const body_store *bodies, uint32_t piece) {
    return bodies->flags[piece] & PIECE ? XY(bodies->place[piece]) : (vvec){0, 0};
}

static inline bool piece_holds(const body_store *bodies, uint32_t piece, vvec point) {
    vedge core = face_of(bodies, piece, 0);
    if (bodies->outline[piece].count <= 2)
        return length_of(away_from(core.from, core.to, point)) <= bodies->piece[piece].rounding;
    for (uint32_t i = 0; i < bodies->outline[piece].count; i++) {
        vcorner corner = corner_of(bodies, piece, i);
        if (dot(minus(point, XY(corner)), edge_normal(corner)) > 0) return false;
    }
    return true;
}

/* From the frame of a piece to that of its neighbour. One on another body is static, as that is. */
static inline vvec to_neighbour(const body_store *bodies, uint32_t piece, uint32_t next,
                                vvec point) {
    uint32_t own = body_of(bodies, piece), other = body_of(bodies, next);
    if (own == other) return point;
    vvec turn = ROTATION(bodies->form[other]), arm = rotate(ROTATION(bodies->form[own]), point);
    vvec offset = offset_leaning(bodies, &own, &other, minus(arm, middles_of(bodies, &next, turn)));
    return unrotate(turn, plus(arm, offset));
}

static inline bool neighbour_holds(const body_store *bodies, uint32_t piece, uint32_t next,
                                   vvec point) {
    return piece_holds(bodies, next, to_neighbour(bodies, piece, next, point));
}

/* With its rounding. */
static inline vedge surface_of(const body_store *bodies, uint32_t piece, uint32_t face) {
    vedge edge = face_of(bodies, piece, face);
    vvec out = times(edge.normal, bodies->piece[piece].rounding);
    return (vedge){plus(edge.from, out), plus(edge.to, out), edge.normal, 0};
}

/* How far from flush two faces may be. */
static inline float unevenness(const body_store *bodies, uint32_t piece) {
    uint32_t body = body_of(bodies, piece);
    return UNEVEN * bodies->velocity[body].inner_radius +
           ROUNDING * bodies->plan[body].outer_radius;
}

#endif
