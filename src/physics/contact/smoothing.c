#include "smoothing.h"

#include "faces.h"

/* One side of a pair, with the contact in its body's frame. */
typedef struct {
    const pair_path *path;
    bool on_b;
    uint32_t piece;
    const vshape *shape;
    vvec outward;
} contact_side;

static bool drop_points(vmanifold *m) {
    m->separation[0] = m->separation[1] = ABSENT;
    return true;
}

static vvec to_local(const contact_side *s, vvec point) {
    return unrotate(s->shape->rotation, minus(point, s->shape->center));
}
static vvec from_local(const vshape *shape, vvec point) {
    return plus(shape->center, rotate(shape->rotation, point));
}

static vmanifold collide_with_face(const body_store *bodies, const contact_side *s, vedge face) {
    const pair_path *path = s->path;
    vshape other = s->on_b ? path->pair.a : path->pair.b;
    face = (vedge){from_local(s->shape, face.from), from_local(s->shape, face.to),
                   rotate(s->shape->rotation, face.normal), 0};
    vvec along = left_of(face.normal);
    float radius = has_two_points(path->kind) ? other.rounding : other.half.x;
    float low = dot(face.from, along) - 0.1F * radius, high = dot(face.to, along) + 0.1F * radius;
    vmanifold m;
    bool over_face;
    if (has_two_points(path->kind)) {
        body_outline corners = bodies->outline[s->on_b ? path->a : path->b];
        other.first_corner[0] = corners.first;
        other.corner_count = corners.count > 2 ? corners.count : 2;
        voutline outline;
        place_outline(&other, &outline);
        vedge edge = edge_facing(&outline, face.normal);
        face.score = least(dot(edge.from, face.normal), dot(edge.to, face.normal)) -
                     dot(face.from, face.normal);
        vfacing facing = round_facing(facing_of(face, edge, s->on_b), 0, radius);
        facing.low = low;
        facing.high = high;
        m = clip_facing(facing, path->pair.inner);
        over_face = dot(edge.from, along) > low && dot(edge.to, along) < high;
    } else {
        m = touch_circle(face.normal, -dot(face.from, face.normal) - radius, radius);
        over_face = low < 0 && high > 0;
    }
    if (!over_face) drop_points(&m);
    return m;
}

static bool smooth_faces(const body_store *bodies, const body_seams *own, const contact_side *s,
                         vmanifold *m) {
    const vpair *pair = &s->path->pair;
    uint32_t piece = s->piece;
    vvec other =
        to_local(s, from_local(s->on_b ? &pair->a : &pair->b,
                               middle_of_piece(bodies, s->on_b ? s->path->a : s->path->b)));
    int deeper = m->separation[1] < m->separation[0];
    vvec surface =
        minus(to_local(s, m->point[deeper]), times(s->outward, 0.5F * m->separation[deeper]));
    for (uint32_t i = 0; i < 2 * bodies->outline[piece].count; i++) {
        uint32_t neighbour = own->neighbour[i / 2][i % 2];
        if (!neighbour) continue;
        vedge face = face_of(bodies, piece, i / 2);
        vvec onward = times(left_of(face.normal), i % 2 ? 1 : -1);
        float height = dot(minus(other, face.from), face.normal);
        if (dot(s->outward, onward) < 1e-6F ||
            height < -bodies->velocity[body_of(bodies, piece)].inner_radius)
            continue;
        vvec buried = plus(surface, times(minus(onward, face.normal), unevenness(bodies, piece)));
        if (!neighbour_holds(bodies, piece, neighbour, buried)) continue;
        if (height < 0 && !piece_holds(bodies, piece, other) &&
            !neighbour_holds(bodies, piece, neighbour, other))
            continue;
        *m = collide_with_face(bodies, s, face);
        return true;
    }
    return false;
}

/* A capsule's round end is buried on the side to which the next one runs. */
static bool smooth_ends(const body_store *bodies, const body_seams *own, const contact_side *s,
                        vmanifold *m) {
    const float slant = 1e-5F;
    for (uint32_t i = 0; i < 4 && m->separation[1] >= ABSENT; i++) {
        uint32_t neighbour = own->neighbour[i % 2][i / 2];
        if (!neighbour) continue;
        vvec back = left_of(edge_normal(corner_of(bodies, s->piece, i / 2))),
             onward = left_of(edge_normal(corner_of(bodies, neighbour, i % 2)));
        if (dot(s->outward, back) < -slant && dot(s->outward, onward) > slant)
            return drop_points(m);
    }
    return false;
}

bool jo_nears_seam(const seam_store *seams, uint32_t piece, uint32_t other) {
    const body_store *bodies = seams->bodies;
    if (bodies->cell.on) return true;
    const body_seams *own = &seams->list.items[bodies->seams[piece] - 1];
    vbox box = load_box(&bodies->bounds[other]);
    box = stretch_box(box, (vvec){0, 0}, (vvec){half_perimeter(box), half_perimeter(box)});
    for (uint32_t i = 0; i < 4 || i < 2 * bodies->outline[piece].count; i++) {
        uint32_t neighbour = own->neighbour[i / 2][i % 2];
        if (neighbour && boxes_meet_in_lanes(box, load_box(&bodies->bounds[neighbour])))
            return true;
    }
    return false;
}

bool jo_smooth_seams(const seam_store *seams, const pair_path *path, vmanifold *manifold) {
    const body_store *bodies = seams->bodies;
    bool changed = false;
    for (int on_b = 1; on_b >= 0 && manifold->separation[0] < ABSENT; on_b--) {
        contact_side s = {path, on_b, on_b ? path->b : path->a,
                          on_b ? &path->pair.b : &path->pair.a};
        if (!(bodies->flags[s.piece] & SEAMED) && !traits_in(bodies, s.piece, s.piece, ONE_WAY))
            continue;
        s.outward =
            unrotate(s.shape->rotation, on_b ? opposite(manifold->normal) : manifold->normal);
        if (bodies->flags[s.piece] & SEAMED && !changed)
            changed = (bodies->outline[s.piece].count > 2 ? smooth_faces : smooth_ends)(
                bodies, &seams->list.items[bodies->seams[s.piece] - 1], &s, manifold);
        float upward = dot(manifold->normal, left_of(s.shape->rotation)) * (on_b ? -1.0F : 1.0F);
        if (bodies->traits[s.piece] & ONE_WAY &&
            (upward < SAME_SIDE || manifold->gap < -2 * DEEP * path->pair.inner))
            changed = drop_points(manifold);
    }
    return changed;
}
