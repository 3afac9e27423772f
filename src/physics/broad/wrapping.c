#include "wrapping.h"

static void wrap_body(quadtree *tree, uint32_t slot, bool relocate) {
    body_store *bodies = tree->bodies;
    jo_point at = bodies->position[slot], inside = image_inside(&bodies->cell, at);
    if ((inside.x == at.x && inside.y == at.y) ||
        (bodies->flags[slot] & (PRESENT | PIECE | OUTSIDE)) != PRESENT)
        return;
    bodies->position[slot] = inside;
    bodies->place[slot] = place_of(inside);
    jo_refile(bodies, slot);
    EACH_PIECE (piece, bodies, slot)
        if (relocate && RESERVE_MORE(&tree->work->heap, tree->wrapped, 1))
            PUSH(tree->wrapped) = piece;
}

/* With no branch in it, the compiler can vectorise this. */
static bool any_near_an_edge(const body_place *place, jo_vec2 middle, jo_vec2 inverse) {
    int any = 0;
    for (int i = 0; i < BLOCK; i++)
        any |= (fabsf(place[i].x - middle.x) * inverse.x > 0.499F) |
               (fabsf(place[i].y - middle.y) * inverse.y > 0.499F);
    return any;
}

void jo_wrap_bodies(quadtree *tree, bool all) {
    const body_store *bodies = tree->bodies;
    const periodic_cell *cell = &bodies->cell;
    if (!cell->on) return;
    for (uint32_t slot = 1; all && slot < bodies->count; slot++) wrap_body(tree, slot, false);
    jo_vec2 middle = {(float)(cell->min.x + cell->size.x / 2),
                      (float)(cell->min.y + cell->size.y / 2)};
    EACH (block, bodies->moving)
        if (!all && any_near_an_edge(bodies->place + (size_t)*block * BLOCK, middle, cell->inverse))
            for (uint32_t i = 0; i < BLOCK; i++) wrap_body(tree, *block * BLOCK + i, true);
}

jo_status jo_check_travel(const body_store *bodies, const step_params *step) {
    if (!bodies->cell.on || bodies->present < 2) return JO_OK;
    bounding_box speeds = bodies->awake < bodies->present ? (bounding_box){0} : EMPTY_BOX;
    EACH (block, bodies->moving) {
        EACH_BIT (i, lanes_flagged(bodies, *block, MOVER)) {
            body_velocity v = bodies->velocity[*block * BLOCK + i];
            speeds = box_union(speeds, (bounding_box){v.x, v.y, v.x, v.y});
        }
    }
    float cells = step->duration * fmaxf((speeds.max_x - speeds.min_x) * bodies->cell.inverse.x,
                                         (speeds.max_y - speeds.min_y) * bodies->cell.inverse.y);
    if (cells <= 0.5F) return JO_OK;
    return jo_fail(bodies->work, JO_ERROR_LIMIT,
                   "bodies would pass each other by over half the periodic cell in one step; use a "
                   "time_step under %.2g s",
                   0.45 * step->seconds / cells);
}
