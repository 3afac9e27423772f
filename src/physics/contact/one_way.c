#include "one_way.h"

static bool is_from_above(const pair_path *path, const vmanifold *m, bool on_b) {
    vvec up = left_of((on_b ? &path->pair.b : &path->pair.a)->rotation);
    return dot(m->normal, up) * (on_b ? -1.0F : 1.0F) >= SAME_SIDE;
}

/* Whether another of the body's pieces is part of the way through. */
static bool is_caught_inside(const body_store *bodies, const pair_path *path, bool on_b) {
    uint32_t own = on_b ? path->a : path->b, surface = on_b ? path->b : path->a;
    vpair pair = path->pair;
    vshape *shape = on_b ? &pair.a : &pair.b;
    EACH_PIECE (piece, bodies, body_of(bodies, own)) {
        if (piece == own || bodies->traits[piece] & SENSOR ||
            (!bodies->cell.on && !boxes_meet(bodies->bounds[piece], bodies->bounds[surface])))
            continue;
        shape->first_corner[0] = bodies->outline[piece].first;
        shape->corner_count = bodies->outline[piece].count;
        shape->rounding = bodies->piece[piece].rounding;
        vmanifold m = collide_pieces(&pair.a, &pair.b, pair.inner);
        if (m.gap < -(is_from_above(path, &m, on_b) ? 2 * DEEP : TRESPASS) * pair.inner)
            return true;
    }
    return false;
}

/* A body that stands on something may have sunk into that, and so into the next tile too. */
bool jo_passes_through(const body_store *bodies, const pair_path *path, const vmanifold *manifold,
                       bool on_b, meeting_kind meeting) {
    uint32_t piece = on_b ? path->a : path->b;
    float own = (on_b ? &path->pair.a : &path->pair.b)->inner, held = 2 * DEEP * path->pair.inner,
          allowed = meeting >= LANDING ? 2 * DEEP * own
                    : meeting == STRIKING
                        ? TRESPASS * path->pair.inner
                        : least((bodies->touches[body_of(bodies, piece)] ? TRESPASS : PARTED) * own,
                                held);
    return !is_from_above(path, manifold, on_b) || manifold->gap < -allowed ||
           (meeting != HELD && bodies->flags[piece] & PIECE &&
            is_caught_inside(bodies, path, on_b));
}
