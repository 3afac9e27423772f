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

/* The piece that buries a point of the surface past one end of a face, or 0. */
static uint32_t burying(const body_store *bodies, uint32_t piece, const body_seams *own,
                        uint32_t face_end, vvec surface, vvec outward) {
    uint32_t neighbour =
        own->neighbour[face_end / 2 + (bodies->outline[piece].count > 2 ? 0 : SIDE_ROW)]
                      [face_end % 2];
    if (!neighbour) return 0;
    vvec normal = face_of(bodies, piece, face_end / 2).normal,
         onward = times(left_of(normal), face_end % 2 ? 1 : -1);
    vvec buried = plus(surface, times(minus(onward, normal), unevenness(bodies, piece)));
    return dot(outward, onward) >= 1e-6F && neighbour_holds(bodies, piece, neighbour, buried)
               ? neighbour
               : 0;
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
    EACH_BIT (i, own->present >> (bodies->outline[piece].count > 2 ? 0 : 2 * SIDE_ROW)) {
        uint32_t neighbour = burying(bodies, piece, own, i, surface, s->outward);
        if (!neighbour) continue;
        vedge face = surface_of(bodies, piece, i / 2);
        float height = dot(minus(other, face.from), face.normal);
        if (height < -bodies->velocity[body_of(bodies, piece)].inner_radius ||
            (height < 0 && !piece_holds(bodies, piece, other) &&
             !neighbour_holds(bodies, piece, neighbour, other)))
            continue;
        *m = collide_with_face(bodies, s, face);
        return true;
    }
    return false;
}

/* A capsule's round end is buried on the side to which the next one runs. */
static bool is_buried_end(const body_store *bodies, uint32_t piece, const body_seams *own,
                          vvec outward) {
    const float slant = 1e-5F;
    for (uint32_t i = 0; i < 4 && bodies->outline[piece].count == 2; i++) {
        uint32_t neighbour = own->neighbour[i % 2][i / 2];
        if (!neighbour) continue;
        uint32_t body = body_of(bodies, piece), other = body_of(bodies, neighbour);
        vvec back = left_of(edge_normal(corner_of(bodies, piece, i / 2))),
             onward = left_of(edge_normal(corner_of(bodies, neighbour, i % 2)));
        if (other != body)
            onward = unrotate(ROTATION(bodies->form[body]),
                              rotate(ROTATION(bodies->form[other]), onward));
        if (dot(outward, back) < -slant && dot(outward, onward) > slant) return true;
    }
    return false;
}

jo_vec2 jo_open_normal(const seam_store *seams, uint32_t piece, jo_vec2 surface, jo_vec2 outward) {
    const body_store *bodies = seams->bodies;
    const body_seams *own = &seams->list.items[bodies->seams[piece] - 1];
    bool on_end = is_buried_end(bodies, piece, own, XY(outward));
    for (uint32_t i = 0; i < 2 * bodies->outline[piece].count; i++) {
        vedge face = surface_of(bodies, piece, i / 2);
        bool near = dot(minus(XY(surface), face.from), face.normal) >
                    -DEEP * bodies->velocity[body_of(bodies, piece)].inner_radius;
        if (on_end ? dot(XY(outward), face.normal) >= 0
                   : near && burying(bodies, piece, own, i, XY(surface), XY(outward)))
            return (jo_vec2){face.normal.x, face.normal.y};
    }
    return outward;
}

/* Whether all of a box is too far behind a face of a static body for smooth_faces() to heed it. */
static bool is_far_behind(const body_store *bodies, uint32_t slot, uint32_t face, vbox box) {
    if (bodies->flags[slot] & PIECE || bodies->outline[slot].count <= 2) return false;
    vedge edge = face_of(bodies, slot, face);
    vvec out = rotate(ROTATION(bodies->form[slot]), edge.normal),
         nearest = {out.x < 0 ? box.min_x : box.max_x, out.y < 0 ? box.min_y : box.max_y};
    return dot(minus(nearest, XY(bodies->place[slot])), out) - dot(edge.from, edge.normal) <
           -bodies->velocity[slot].inner_radius;
}

bool jo_nears_seam(const seam_store *seams, uint32_t piece, uint32_t other) {
    const body_store *bodies = seams->bodies;
    if (bodies->cell.on) return true;
    const body_seams *own = &seams->list.items[bodies->seams[piece] - 1];
    vbox path = load_box(&bodies->bounds[other]),
         near = stretch_box(path, (vvec){0, 0}, (vvec){half_perimeter(path), half_perimeter(path)});
    EACH_BIT (i, own->present)
        if (boxes_meet_in_lanes(near, load_box(&bodies->bounds[own->neighbour[i / 2][i % 2]])) &&
            !is_far_behind(bodies, piece, i / 2, path))
            return true;
    return false;
}

/* Within a step, a surface is solid for all but the bodies that were passing through at its start.
 */
static meeting_kind settle_meeting(const seam_store *seams, const pair_path *path,
                                   meeting_kind meeting) {
    if (meeting != STRIKING) return meeting;
    contact_ref ref = jo_table_find(&seams->contacts->table, path->a, path->b);
    return group_of(ref) < GROUPS && is_passed_through(contact_at(seams->contacts, ref)) ? STRIKING
                                                                                         : LANDING;
}

bool jo_smooth_seams(const seam_store *seams, const pair_path *path, vmanifold *manifold,
                     meeting_kind meeting) {
    const body_store *bodies = seams->bodies;
    bool changed = false;
    for (int on_b = 1; on_b >= 0 && manifold->separation[0] < ABSENT; on_b--) {
        contact_side s = {path, on_b, on_b ? path->b : path->a,
                          on_b ? &path->pair.b : &path->pair.a};
        if (!(bodies->flags[s.piece] & SEAMED) && !traits_in(bodies, s.piece, s.piece, ONE_WAY))
            continue;
        s.outward =
            unrotate(s.shape->rotation, on_b ? opposite(manifold->normal) : manifold->normal);
        if (bodies->flags[s.piece] & SEAMED && !changed) {
            const body_seams *own = &seams->list.items[bodies->seams[s.piece] - 1];
            changed =
                manifold->separation[1] >= ABSENT && is_buried_end(bodies, s.piece, own, s.outward)
                    ? drop_points(manifold)
                    : smooth_faces(bodies, own, &s, manifold);
        }
        if (bodies->traits[s.piece] & ONE_WAY &&
            jo_passes_through(bodies, path, manifold, on_b, settle_meeting(seams, path, meeting)))
            changed = drop_points(manifold);
    }
    return changed;
}
