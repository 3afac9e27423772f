#include "pieces.h"

#include "holes.h"
#include "outline.h"
#include "physics/base/lanes.h"
#include "planar.h"

#include <stdlib.h>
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

/* A piece of the rim: so many edges from `first`, and its ends a quarter of the way to `middle`.
 * Returns whether that is convex. */
static bool outline_rim(const jo_vec2 *points, int count, jo_vec2 middle, int first, int edges,
                        jo_vec2 *corners) {
    for (int i = 0; i <= edges; i++) corners[i] = points[(first + i) % count];
    for (int end = 0; end < 2; end++) {
        jo_vec2 outer = corners[end ? 0 : edges];
        corners[edges + 1 + end] =
            (jo_vec2){outer.x + (middle.x - outer.x) / 4, outer.y + (middle.y - outer.y) / 4};
    }
    return jo_is_convex(corners, edges + 3);
}

/* Cuts from corner to corner would leave a smooth outline with a skin of slivers, and with long
 * pieces that all reach its surface. So one that its middle can see all of gets a thick rim of
 * small pieces, if those are few beside its corners. Replaces it with the outline of what is left.
 */
static int add_rim(piece_array *pieces, const jo_part *part, uint32_t index, jo_vec2 *points,
                   int count) {
    jo_vec2 middle = {0, 0}, core[JO_MAX_POINTS];
    for (int i = 0; i < count; i++)
        middle.x += points[i].x / (float)count, middle.y += points[i].y / (float)count;
    int left = 0, cut = 0;
    for (int i = 0; i < count; i++) {
        double side = turn(middle, points[i], points[(i + 1) % count]);
        left += (side > 0) - (side < 0);
    }
    if (abs(left) < count || count <= 4 * JO_MAX_VERTICES) return count;
    uint32_t before = pieces->count;
    bool convex = true;
    for (int first = 0, edges; first < count; first += edges) {
        jo_vec2 corners[JO_MAX_VERTICES], ordered[JO_MAX_VERTICES];
        edges = count - first < JO_MAX_VERTICES - 3 ? count - first : JO_MAX_VERTICES - 3;
        while (!outline_rim(points, count, middle, first, edges, corners) && edges > 1) edges--;
        convex &= jo_is_convex(corners, edges + 3);
        core[cut++] = corners[edges + 2];
        for (int i = 0; i < edges + 3; i++) ordered[i] = corners[left > 0 ? i : edges + 2 - i];
        add_piece(pieces, part, index, ordered, edges + 3);
    }
    if (!convex || 2 * cut > count) {
        pieces->count = before;
        return count;
    }
    memcpy(points, core, (size_t)cut * sizeof *points);
    return jo_drop_straight_corners(points, cut);
}

static size_t count_corners(const jo_part *part) {
    return (size_t)part->point_count + (size_t)jo_count_hole_points(part->holes) +
           2 * (size_t)part->holes.count;
}

static jo_status add_polygon(workspace *work, piece_array *pieces, const jo_part *part,
                             uint32_t index, bool by_ears_alone) {
    index_loop *loops = jo_allocate(&work->heap, count_corners(part) * sizeof *loops);
    if (!loops) return jo_out_of_memory(work);
    jo_vec2 points[JO_MAX_POINTS];
    memcpy(points, part->points, (size_t)part->point_count * sizeof *points);
    int count =
        by_ears_alone ? part->point_count : jo_drop_straight_corners(points, part->point_count);
    if (!by_ears_alone && !part->holes.count) count = add_rim(pieces, part, index, points, count);
    count = jo_cut_outline(points, jo_join_holes(points, count, part->holes), loops);
    for (int i = 0; i < count; i++) {
        jo_vec2 corners[JO_MAX_VERTICES];
        for (int k = 0; k < loops[i].count; k++) corners[k] = points[loops[i].corner[k]];
        add_piece(pieces, part, index, corners, loops[i].count);
    }
    jo_release(&work->heap, loops);
    return count ? JO_OK : jo_fail(work, JO_ERROR_INVALID, "vertices: the outline touches itself");
}

jo_status jo_add_pieces(workspace *work, piece_array *pieces, const jo_part *part, uint32_t index,
                        bool by_ears_alone) {
    if (!RESERVE_MORE(&work->heap, *pieces, count_corners(part) + 1)) return jo_out_of_memory(work);
    if (part->shape == JO_POLYGON) return add_polygon(work, pieces, part, index, by_ears_alone);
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
