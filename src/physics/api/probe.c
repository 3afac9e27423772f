#include "probe.h"

#include "physics/body/body_lanes.h"
#include "physics/contact/sweep.h"

uint32_t jo_count_pieces(const figure *f) { return f->pieces.count ? f->pieces.count : 1; }

placed_piece jo_piece_of_figure(const figure *f, uint32_t index) {
    static const outline_corner point[] = {{0, 0, 0, -1}, {0, 0, 0, 1}};
    placed_piece own = {f->facts.corners,      f->facts.corner_count, f->facts.rounding,
                        f->facts.inner_radius, f->def.position,       rotation_of(f->def.angle)};
    if (f->pieces.count) {
        const convex_piece *piece = &f->pieces.items[index];
        own.corners = piece->corners;
        own.count = piece->count;
        own.rounding = piece->rounding;
    } else if (!own.count) {
        own.corners = point;
        own.count = 2;
    }
    return own;
}

placed_piece jo_piece_in_world(const body_store *bodies, uint32_t piece, jo_point near) {
    uint32_t body = body_of(bodies, piece);
    body_outline outline = bodies->outline[piece];
    vvec middle = middles_of(bodies, &piece, ROTATION(bodies->form[body]));
    return (placed_piece){bodies->corners.items + outline.first,
                          outline.count ? outline.count : 2,
                          bodies->piece[piece].rounding,
                          bodies->velocity[body].inner_radius,
                          image_near(&bodies->cell, bodies->position[body],
                                     (jo_point){near.x - middle.x, near.y - middle.y}),
                          ROTATION(bodies->form[body])};
}

placed_piece jo_point_piece(const body_store *bodies, jo_point at) {
    return (placed_piece){bodies->corners.items, 2, 0, ABSENT, at, {1, 0}};
}

float jo_extent_of(const placed_piece *piece, vvec way) {
    float extent = -ABSENT;
    for (uint32_t k = 0; k < piece->count; k++)
        extent = most(extent, dot(rotate(piece->rotation, XY(piece->corners[k])), way));
    return extent + piece->rounding;
}

static vshape shape_of(const placed_piece *p, jo_point origin) {
    return (vshape){
        .center = {(float)(p->position.x - origin.x), (float)(p->position.y - origin.y)},
        .rotation = p->rotation,
        .inner = p->inner,
        .corners = p->corners,
        .corner_count = p->count,
        .rounding = p->rounding};
}

vmanifold jo_collide_placed(const placed_piece *a, const placed_piece *b) {
    vshape first = shape_of(a, b->position), second = shape_of(b, b->position);
    return jo_collide_shapes(PIECES, &first, &second);
}
