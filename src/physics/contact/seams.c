#include "seams.h"

#include "physics/broad/pair_limit.h"

#include <string.h>

static vcorner corner_of(const body_store *bodies, uint32_t slot, uint32_t index) {
    body_outline outline = bodies->outline[slot];
    return load_corner(&bodies->corners.items[outline.first + index % outline.count]);
}

static vvec rotation_at_start(const body_store *bodies, uint32_t slot) {
    return ROTATION(bodies->form[slot]);
}

bool jo_holds_point(const body_store *bodies, uint32_t slot, vvec point) {
    if (bodies->shape[slot] == JO_CIRCLE) return length_of(point) <= bodies->form[slot].half_width;
    vvec local = unrotate(rotation_at_start(bodies, slot), point);
    for (uint32_t i = 0; i < bodies->outline[slot].count; i++) {
        vcorner corner = corner_of(bodies, slot, i);
        if (dot(minus(local, XY(corner)), edge_normal(corner)) > 0) return false;
    }
    return true;
}

/* `point` is relative to the centre of `slot`. */
static bool neighbour_holds(const body_store *bodies, uint32_t slot, uint32_t neighbour,
                            vvec point) {
    return jo_holds_point(bodies, neighbour,
                          plus(point, offset_between(bodies, &slot, &neighbour)));
}

/* How far from flush two faces may be. */
static float unevenness(const body_store *bodies, uint32_t slot) {
    return 4e-3F * bodies->velocity[slot].inner_radius + 4e-7F * bodies->plan[slot].outer_radius;
}

/* The face, relative to the body's centre and with the world's axes. */
static vedge face_of(const body_store *bodies, uint32_t slot, uint32_t face) {
    vvec rotation = rotation_at_start(bodies, slot);
    vcorner corner = corner_of(bodies, slot, face);
    return (vedge){rotate(rotation, XY(corner)),
                   rotate(rotation, XY(corner_of(bodies, slot, face + 1))),
                   rotate(rotation, edge_normal(corner)), 0};
}

static bool is_static_outline(const body_store *bodies, uint32_t slot) {
    return bodies->flags[slot] & PRESENT && bodies->details[slot].type == JO_STATIC &&
           bodies->outline[slot].count;
}

/* How far past a face's end a probe goes, in its unevenness. */
enum { PROBE_LENGTH = 20 };

static bounding_box box_around(vvec at, float reach) {
    reach += 0.02F; /* floats are coarse far from the origin */
    return (bounding_box){at.x - reach, at.y - reach, at.x + reach, at.y + reach};
}

void jo_disturb_seams(seam_store *seams, uint32_t slot) {
    body_store *bodies = seams->bodies;
    if (!is_static_outline(bodies, slot) || bodies->stale & STALE_SEAMS) return;
    if (seams->disturbed.count > bodies->count / BLOCK || seams->list.count > 2 * bodies->count ||
        !RESERVE_MORE(&seams->work->heap, seams->disturbed, 1))
        bodies->stale |= STALE_SEAMS;
    else
        PUSH(seams->disturbed) =
            box_around(XY(bodies->place[slot]), bodies->plan[slot].outer_radius + seams->reach);
}

/* Probes just past one end of a face, and just under its line. */
static bool probe_past(seam_store *seams, uint32_t slot, vedge face, int end, uint32_t *neighbour) {
    const body_store *bodies = seams->bodies;
    float depth = unevenness(bodies, slot), length = PROBE_LENGTH * depth;
    vvec point =
        plus(end ? face.to : face.from,
             minus(times(left_of(face.normal), end ? length : -length), times(face.normal, depth)));
    seams->reach = most(seams->reach, length + depth);
    if (!jo_search_tree(seams->tree, box_around(plus(point, XY(bodies->place[slot])), 0)))
        return false;
    EACH (hit, seams->tree->hits) {
        if (*hit == slot || !is_static_outline(bodies, *hit)) continue;
        seams->probed++;
        if (bodies->id[*hit] < bodies->id[*neighbour] && neighbour_holds(bodies, slot, *hit, point))
            *neighbour = *hit;
    }
    return true;
}

static jo_status probe_body(seam_store *seams, uint32_t slot) {
    body_store *bodies = seams->bodies;
    if (!is_static_outline(bodies, slot)) return JO_OK;
    body_seams found = {0};
    bool any = false;
    for (uint32_t face = 0; face < bodies->outline[slot].count; face++) {
        for (int end = 0; end < 2; end++) {
            if (!probe_past(seams, slot, face_of(bodies, slot, face), end,
                            &found.neighbour[face][end]))
                return jo_out_of_memory(seams->work);
            any |= found.neighbour[face][end] != 0;
        }
    }
    /* A pair of boxes is met by the eight probes of each. */
    if (seams->probed > 16 * pair_limit(bodies)) return too_many_pairs(bodies);
    bodies->flags[slot] &= (uint16_t)~SEAMED;
    if (!any) return JO_OK;
    if (!bodies->seams[slot]) {
        if (!RESERVE_MORE(&seams->work->heap, seams->list, 1)) return jo_out_of_memory(seams->work);
        bodies->seams[slot] = ++seams->list.count;
    }
    seams->list.items[bodies->seams[slot] - 1] = found;
    bodies->flags[slot] |= SEAMED;
    return JO_OK;
}

/* Lists the bodies near a disturbance, each once. It stops short if that is a large share of all.
 */
static bool list_nearby(seam_store *seams) {
    size_t looked_at = 0;
    if (!jo_begin_sort(seams->work, seams->bodies->count / 4)) return false;
    EACH (box, seams->disturbed) {
        if (!jo_search_tree(seams->tree, *box)) return false;
        if ((looked_at += seams->tree->hits.count) > seams->bodies->count / 4) return false;
        EACH (hit, seams->tree->hits) PUSH(seams->work->sorted) = (keyed){*hit, 0};
    }
    jo_end_sort(seams->work);
    return true;
}

jo_status jo_find_seams(seam_store *seams) {
    body_store *bodies = seams->bodies;
    jo_status status = JO_OK;
    if (!(bodies->stale & STALE_SEAMS) && !seams->disturbed.count) return JO_OK;
    seams->probed = 0;
    if (!(bodies->stale & STALE_SEAMS) && list_nearby(seams)) {
        uint64_t last = 0;
        EACH (item, seams->work->sorted) {
            if (!status && item->key != last) status = probe_body(seams, (uint32_t)item->key);
            last = item->key;
        }
    } else {
        seams->list.count = 0;
        memset(bodies->seams, 0, bodies->count * sizeof *bodies->seams);
        for (uint32_t slot = 1; !status && slot < bodies->count; slot++)
            status = probe_body(seams, slot);
    }
    seams->disturbed.count = 0;
    bodies->stale = (bodies->stale & ~(unsigned)STALE_SEAMS) | (status ? STALE_SEAMS : 0);
    return status;
}

static vmanifold collide_with_face(const seam_store *seams, const pair_path *path, vedge face,
                                   bool on_b) {
    vshape other = on_b ? path->pair.a : path->pair.b;
    vvec along = left_of(face.normal);
    float low = dot(face.from, along), high = dot(face.to, along);
    vmanifold m;
    bool over_face;
    if (has_two_points(path->kind)) {
        body_outline corners = seams->bodies->outline[on_b ? path->a : path->b];
        other.first_corner[0] = corners.first;
        other.corner_count = corners.count;
        voutline outline;
        place_outline(&other, &outline);
        vedge edge = edge_facing(&outline, face.normal);
        face.score = least(dot(edge.from, face.normal), dot(edge.to, face.normal)) -
                     dot(face.from, face.normal);
        m = clip_facing(facing_of(face, edge, on_b), path->pair.inner);
        over_face = dot(edge.from, along) > low && dot(edge.to, along) < high;
    } else {
        float radius = other.half.x;
        m = touch_circle(face.normal, -dot(face.from, face.normal) - radius, radius);
        over_face = low < 0.1F * radius && high > -0.1F * radius;
    }
    if (!over_face) m.separation[0] = m.separation[1] = ABSENT;
    return m;
}

bool jo_smooth_seams(const seam_store *seams, const pair_path *path, vmanifold *manifold) {
    const body_store *bodies = seams->bodies;
    bool on_b = bodies->flags[path->b] & SEAMED;
    uint32_t slot = on_b ? path->b : path->a;
    if (!(bodies->flags[slot] & SEAMED) || manifold->separation[0] >= ABSENT) return false;
    vvec center = on_b ? (vvec){0, 0} : path->pair.a.center;
    vvec other = on_b ? path->pair.a.center : opposite(center);
    vvec outward = on_b ? opposite(manifold->normal) : manifold->normal;
    int deeper = manifold->separation[1] < manifold->separation[0];
    vvec surface = minus(minus(manifold->point[deeper], center),
                         times(outward, 0.5F * manifold->separation[deeper]));

    const body_seams *own = &seams->list.items[bodies->seams[slot] - 1];
    for (uint32_t i = 0; i < 2 * bodies->outline[slot].count; i++) {
        uint32_t neighbour = own->neighbour[i / 2][i % 2];
        if (!neighbour) continue;
        vedge face = face_of(bodies, slot, i / 2);
        vvec onward = times(left_of(face.normal), i % 2 ? 1 : -1);
        float height = dot(minus(other, face.from), face.normal);
        if (dot(outward, onward) < 1e-6F || height < -bodies->velocity[slot].inner_radius) continue;
        vvec buried = plus(surface, times(minus(onward, face.normal), unevenness(bodies, slot)));
        if (!neighbour_holds(bodies, slot, neighbour, buried)) continue;
        if (height < 0 && !jo_holds_point(bodies, slot, other) &&
            !neighbour_holds(bodies, slot, neighbour, other))
            continue;
        face.from = plus(face.from, center);
        face.to = plus(face.to, center);
        *manifold = collide_with_face(seams, path, face, on_b);
        return true;
    }
    return false;
}

void jo_free_seams(seam_store *seams) {
    jo_release(&seams->work->heap, seams->list.items);
    jo_release(&seams->work->heap, seams->disturbed.items);
}
