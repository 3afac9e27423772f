#include "seams.h"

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

/* Probes just past the face's end, and just under its line. */
static bool probe_past(seam_store *seams, seam probe) {
    body_store *bodies = seams->bodies;
    vedge face = face_of(bodies, probe.slot, probe.face);
    float depth = unevenness(bodies, probe.slot);
    vvec point = plus(probe.direction > 0 ? face.to : face.from,
                      minus(times(left_of(face.normal), 20 * depth * probe.direction),
                            times(face.normal, depth)));
    body_place place = bodies->place[probe.slot];
    vvec at = plus(point, (vvec){place.x, place.y});
    if (!jo_search_tree(seams->tree,
                        (bounding_box){at.x - 0.02F, at.y - 0.02F, at.x + 0.02F, at.y + 0.02F}))
        return false;
    EACH (hit, seams->tree->hits) {
        if (*hit != probe.slot && is_static_outline(bodies, *hit) &&
            bodies->id[*hit] < bodies->id[probe.neighbour] &&
            neighbour_holds(bodies, probe.slot, *hit, point))
            probe.neighbour = *hit;
    }
    if (!probe.neighbour) return true;
    if (!RESERVE_MORE(&seams->work->heap, seams->list, 1)) return false;
    PUSH(seams->list) = probe;
    bodies->flags[probe.slot] |= SEAMED;
    return true;
}

bool jo_find_seams(seam_store *seams) {
    body_store *bodies = seams->bodies;
    if (!(seams->bodies->stale & STALE_SEAMS)) return true;
    seams->list.count = 0;
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        bodies->flags[slot] &= (uint16_t)~SEAMED;
        if (!is_static_outline(bodies, slot)) continue;
        for (uint32_t face = 0; face < bodies->outline[slot].count; face++)
            if (!probe_past(seams, (seam){slot, 0, face, -1}) ||
                !probe_past(seams, (seam){slot, 0, face, 1}))
                return false;
    }
    seams->bodies->stale &= ~(unsigned)STALE_SEAMS;
    return true;
}

static const seam *first_seam(const seam_store *seams, uint32_t slot) {
    uint32_t low = 0, high = seams->list.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (seams->list.items[middle].slot < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return &seams->list.items[low];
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

    const seam *end = seams->list.items + seams->list.count;
    for (const seam *s = first_seam(seams, slot); s < end && s->slot == slot; s++) {
        vedge face = face_of(bodies, slot, s->face);
        vvec onward = times(left_of(face.normal), s->direction);
        float height = dot(minus(other, face.from), face.normal);
        if (dot(outward, onward) < 1e-6F || height < -bodies->velocity[slot].inner_radius) continue;
        vvec buried = plus(surface, times(minus(onward, face.normal), unevenness(bodies, slot)));
        if (!neighbour_holds(bodies, slot, s->neighbour, buried)) continue;
        if (height < 0 && !jo_holds_point(bodies, slot, other) &&
            !neighbour_holds(bodies, slot, s->neighbour, other))
            continue;
        face.from = plus(face.from, center);
        face.to = plus(face.to, center);
        *manifold = collide_with_face(seams, path, face, on_b);
        return true;
    }
    return false;
}

void jo_free_seams(seam_store *seams) { jo_release(&seams->work->heap, seams->list.items); }
