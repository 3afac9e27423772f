#include "pieces.h"

#include "holes.h"
#include "outline.h"
#include "physics/base/lanes.h"

#include <string.h>

/* Into reserved room. The corners are in the part's frame. */
static void add_piece(piece_array *pieces, const jo_part *part, uint32_t index, jo_vec2 *corners,
                      int count) {
    vvec by = rotation_of(part->angle);
    for (int i = 0; i < count; i++) {
        vvec at = plus(XY(part->position), rotate(by, XY(corners[i])));
        corners[i] = (jo_vec2){at.x + 0, at.y + 0};
    }
    /* Rounding may have brought two corners together, or put them all on a line. */
    if (count > 2 && (count = jo_tidy_points(corners, count, true, true)) < 3) return;
    convex_piece *piece = &PUSH(*pieces);
    *piece = (convex_piece){
        .count = (uint32_t)count, .part = index, .rounding = count == 2 ? part->radius : 0};
    jo_trace_corners(corners, count, piece->corners);
}

static size_t count_corners(const jo_part *part) {
    return (size_t)part->point_count + (size_t)jo_count_hole_points(part->holes) +
           2 * (size_t)part->holes.count;
}

static jo_status add_polygon(workspace *work, piece_array *pieces, const jo_part *part,
                             uint32_t index) {
    index_loop *loops = jo_allocate(&work->heap, count_corners(part) * sizeof *loops);
    if (!loops) return jo_out_of_memory(work);
    jo_vec2 points[JO_MAX_POINTS];
    memcpy(points, part->points, (size_t)part->point_count * sizeof *points);
    int count = jo_cut_outline(
        points,
        jo_join_holes(points, jo_drop_straight_corners(points, part->point_count), part->holes),
        loops);
    for (int i = 0; i < count; i++) {
        jo_vec2 corners[JO_MAX_VERTICES];
        for (int k = 0; k < loops[i].count; k++) corners[k] = points[loops[i].corner[k]];
        add_piece(pieces, part, index, corners, loops[i].count);
    }
    jo_release(&work->heap, loops);
    return count ? JO_OK : jo_fail(work, JO_ERROR_INVALID, "vertices: the outline touches itself");
}

jo_status jo_add_pieces(workspace *work, piece_array *pieces, const jo_part *part, uint32_t index) {
    if (!RESERVE_MORE(&work->heap, *pieces, count_corners(part) + 1)) return jo_out_of_memory(work);
    if (part->shape == JO_POLYGON) return add_polygon(work, pieces, part, index);
    float x = part->shape == JO_BOX       ? part->size.x / 2
              : part->shape == JO_CAPSULE ? part->length / 2
                                          : 0,
          y = part->size.y / 2;
    if (part->shape == JO_BOX)
        add_piece(pieces, part, index, (jo_vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4);
    else if (part->shape != JO_PATH)
        add_piece(pieces, part, index, (jo_vec2[]){{-x, 0}, {x, 0}}, 2);
    for (int i = 0; part->shape == JO_PATH && i < part->point_count - !part->closed; i++)
        add_piece(pieces, part, index,
                  (jo_vec2[]){part->points[i], part->points[(i + 1) % part->point_count]}, 2);
    return JO_OK;
}

void jo_take_in_piece(shape_facts *facts, const convex_piece *piece) {
    for (const outline_corner *c = piece->corners; c < piece->corners + piece->count; c++) {
        facts->outer_radius = most(facts->outer_radius, length_of(XY(*c)) + piece->rounding);
        facts->half_size.x = most(facts->half_size.x, fabsf(c->x) + piece->rounding);
        facts->half_size.y = most(facts->half_size.y, fabsf(c->y) + piece->rounding);
    }
}
