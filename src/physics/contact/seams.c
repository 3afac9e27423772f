#include "seams.h"

#include "faces.h"

#include "physics/broad/filter.h"
#include "physics/broad/pair_limit.h"
#include "physics/broad/search.h"
#include "physics/tuning.h"

#include <string.h>

static bool is_static(const body_store *bodies, uint32_t slot) {
    return bodies->flags[slot] & PRESENT &&
           bodies->details[body_of(bodies, slot)].type == JO_STATIC;
}

static bool has_faces(const body_store *bodies, uint32_t slot) {
    return bodies->shape[slot] != MANY_PIECES && bodies->outline[slot].count > 2;
}

static bool is_static_outline(const body_store *bodies, uint32_t slot) {
    return is_static(bodies, slot) && bodies->shape[slot] != MANY_PIECES &&
           bodies->outline[slot].count && !(bodies->traits[slot] & (SENSOR | DISABLED));
}

static bounding_box box_around(vvec at, float reach) {
    reach += 2 * ROUNDING *
             (fabsf(at.x) + fabsf(at.y) + reach); /* floats are coarse far from the origin */
    return (bounding_box){at.x - reach, at.y - reach, at.x + reach, at.y + reach};
}

void jo_disturb_seams(seam_store *seams, uint32_t slot) {
    body_store *bodies = seams->bodies;
    if (!is_static(bodies, slot) || !bodies->outline[slot].count || bodies->stale & STALE_SEAMS)
        return;
    if (seams->disturbed.count > bodies->count / BLOCK || seams->list.count > 2 * bodies->count ||
        !RESERVE_MORE(&seams->work->heap, seams->disturbed, 1))
        bodies->stale |= STALE_SEAMS;
    else
        PUSH(seams->disturbed) =
            box_around(XY(bodies->place[slot]), bodies->plan[slot].outer_radius + seams->reach);
}

void jo_reshape_seams(seam_store *seams, uint32_t slot) {
    if (seams->list.count > 2 * seams->bodies->count ||
        !RESERVE_MORE(&seams->work->heap, seams->reshaped, 1))
        seams->bodies->stale |= STALE_SEAMS;
    else
        PUSH(seams->reshaped) = slot;
}

/* So many times the unevenness past one end of a face, and above its line. */
static vvec near_end(const body_store *bodies, uint32_t slot, uint32_t face, int end, float past,
                     float above) {
    vedge edge = surface_of(bodies, slot, face);
    vvec way = plus(times(left_of(edge.normal), end ? past : -past), times(edge.normal, above));
    return plus(end ? edge.to : edge.from, times(way, unevenness(bodies, slot)));
}

/* One with other layers or groups may let through what this one stops. */
static bool is_filtered_alike(const body_store *bodies, uint32_t a, uint32_t b) {
    collision_filter first = filter_of(bodies, a), second = filter_of(bodies, b);
    return !((bodies->traits[a] ^ bodies->traits[b]) & (ONE_WAY | SENSOR)) &&
           first.layers == second.layers && first.collides_with == second.collides_with &&
           first.group == second.group;
}

/* Leaves in the tree's hits the other static pieces at a point that could continue this one. */
static bool find_statics(seam_store *seams, uint32_t slot, vvec point) {
    const body_store *bodies = seams->bodies;
    uint32_t body = body_of(bodies, slot), kept = 0;
    seams->reach = most(seams->reach, (PROBE_LENGTH + 1) * unevenness(bodies, slot));
    if (!jo_search_tree(seams->tree, box_around(plus(rotate(ROTATION(bodies->form[body]), point),
                                                     XY(bodies->place[body])),
                                                0)))
        return false;
    EACH (hit, seams->tree->hits) {
        if (*hit == slot || !is_static_outline(bodies, *hit)) continue;
        seams->probed++;
        if (is_filtered_alike(bodies, slot, *hit)) seams->tree->hits.items[kept++] = *hit;
    }
    seams->tree->hits.count = kept;
    return true;
}

static bool comes_before(const body_store *bodies, uint32_t piece, uint32_t other) {
    return bodies->id[piece] == bodies->id[other] ? piece < other
                                                  : bodies->id[piece] < bodies->id[other];
}

/* Probes for a static piece just past one end of a face, and just under its line. */
static bool probe_past(seam_store *seams, uint32_t slot, uint32_t face, int end,
                       uint32_t *neighbour) {
    const body_store *bodies = seams->bodies;
    vvec point = near_end(bodies, slot, face, end, PROBE_LENGTH, -1);
    if (!find_statics(seams, slot, point)) return false;
    EACH (hit, seams->tree->hits)
        if ((bodies->id[*hit] != bodies->id[slot] || !has_faces(bodies, slot)) &&
            comes_before(bodies, *hit, *neighbour) && neighbour_holds(bodies, slot, *hit, point))
            *neighbour = *hit;
    return true;
}

static bounding_box local_box(const body_store *bodies, uint32_t piece, float margin) {
    bounding_box box = EMPTY_BOX;
    margin += bodies->piece[piece].rounding;
    for (uint32_t i = 0; i < bodies->outline[piece].count; i++) {
        vcorner c = corner_of(bodies, piece, i);
        box =
            box_union(box, (bounding_box){c.x - margin, c.y - margin, c.x + margin, c.y + margin});
    }
    return box;
}

/* A face has a seam with another piece of its own body if it lies open, and runs on into that piece
 * with no steep rise. */
static void probe_siblings(const body_store *bodies, uint32_t slot, body_seams *found) {
    bounding_box near = local_box(bodies, slot, 2 * PROBE_LENGTH * unevenness(bodies, slot));
    uint32_t covered = 0, probes = 2 * bodies->outline[slot].count;
    EACH_PIECE (other, bodies, body_of(bodies, slot)) {
        if (other == slot || !boxes_meet(near, local_box(bodies, other, 0)) ||
            !is_filtered_alike(bodies, slot, other))
            continue;
        for (uint32_t i = 0; i < probes; i++) {
            int end = (int)i % 2;
            if (piece_holds(bodies, other, near_end(bodies, slot, i / 2, end, -PROBE_LENGTH, 1)) ||
                piece_holds(bodies, other,
                            near_end(bodies, slot, i / 2, end, PROBE_LENGTH, 0.6F * PROBE_LENGTH)))
                covered |= 1U << i;
            if (!found->neighbour[i / 2][end] &&
                piece_holds(bodies, other, near_end(bodies, slot, i / 2, end, PROBE_LENGTH, -1)))
                found->neighbour[i / 2][end] = other;
        }
    }
    EACH_BIT (i, covered) found->neighbour[i / 2][i % 2] = 0;
}

/* A capsule has a seam with another that starts where it ends. */
static void link_capsules(const body_store *bodies, uint32_t slot, uint32_t other, uint32_t end,
                          body_seams *found) {
    if (other == slot || bodies->outline[other].count != 2 ||
        bodies->piece[other].rounding != bodies->piece[slot].rounding)
        return;
    vvec at = to_neighbour(bodies, slot, other, XY(corner_of(bodies, slot, end)));
    for (uint32_t k = 0; k < 2; k++)
        if (length_of(minus(at, XY(corner_of(bodies, other, k)))) <= unevenness(bodies, slot) &&
            comes_before(bodies, other, found->neighbour[k][end]) &&
            is_filtered_alike(bodies, slot, other))
            found->neighbour[k][end] = other;
}

/* Where a static one has no such link, its sides may run on as faces do. */
static bool probe_capsule(seam_store *seams, uint32_t slot, body_seams *found) {
    const body_store *bodies = seams->bodies;
    vedge core = face_of(bodies, slot, 0);
    for (uint32_t end = 0; end < 2; end++) {
        if (!is_static_outline(bodies, slot)) {
            EACH_PIECE (other, bodies, body_of(bodies, slot))
                link_capsules(bodies, slot, other, end, found);
            continue;
        }
        if (!find_statics(seams, slot, end ? core.to : core.from)) return false;
        EACH (hit, seams->tree->hits) link_capsules(bodies, slot, *hit, end, found);
        if (found->neighbour[0][end] || found->neighbour[1][end] ||
            (core.from.x == core.to.x && core.from.y == core.to.y))
            continue;
        for (uint32_t side = 0; side < 2; side++)
            if (!probe_past(seams, slot, side, side != end,
                            &found->neighbour[SIDE_ROW + side][side != end]))
                return false;
    }
    return true;
}

static bool probe_polygon(seam_store *seams, uint32_t slot, body_seams *found) {
    const body_store *bodies = seams->bodies;
    if (bodies->flags[slot] & PIECE) probe_siblings(bodies, slot, found);
    for (uint32_t i = 0; i < 2 * bodies->outline[slot].count && is_static_outline(bodies, slot);
         i++) {
        uint32_t *neighbour = &found->neighbour[i / 2][i % 2];
        if (!*neighbour && !probe_past(seams, slot, i / 2, (int)i % 2, neighbour)) return false;
    }
    return true;
}

static jo_status probe_body(seam_store *seams, uint32_t slot) {
    body_store *bodies = seams->bodies;
    bool is_piece = (bodies->flags[slot] & (PRESENT | PIECE)) == (PRESENT | PIECE);
    if (!is_piece && !is_static_outline(bodies, slot)) return JO_OK;
    body_seams found = {0};
    if (!(has_faces(bodies, slot) ? probe_polygon : probe_capsule)(seams, slot, &found))
        return jo_out_of_memory(seams->work);
    for (int i = 0; i < 2 * JO_MAX_VERTICES; i++)
        found.present |= (uint32_t)(found.neighbour[i / 2][i % 2] != 0) << i;
    /* A pair of boxes is met by the eight probes of each. */
    if (seams->probed > 16 * pair_limit(bodies)) return too_many_pairs(bodies);
    bodies->flags[slot] &= (uint16_t)~SEAMED;
    if (!found.present) return JO_OK;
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
    if (!(bodies->stale & STALE_SEAMS) && !seams->disturbed.count && !seams->reshaped.count)
        return JO_OK;
    seams->probed = 0;
    if (!(bodies->stale & STALE_SEAMS) && list_nearby(seams)) {
        uint64_t last = 0;
        EACH (item, seams->work->sorted) {
            if (!status && item->key != last) status = probe_body(seams, (uint32_t)item->key);
            last = item->key;
        }
        EACH (slot, seams->reshaped)
            EACH_PIECE (piece, bodies, *slot) status = status ? status : probe_body(seams, piece);
    } else {
        seams->list.count = 0;
        memset(bodies->seams, 0, bodies->count * sizeof *bodies->seams);
        for (uint32_t slot = 1; !status && slot < bodies->count; slot++)
            status = probe_body(seams, slot);
    }
    seams->disturbed.count = seams->reshaped.count = 0;
    bodies->stale = (bodies->stale & ~(unsigned)STALE_SEAMS) | (status ? STALE_SEAMS : 0);
    return status;
}
