#include "piece_bounds.h"

#include "body_lanes.h"

static inline vbox box_of(const body_store *bodies, uint32_t piece, vvec start, vvec travel,
                          float turn, float margin) {
    piece_facts facts = bodies->piece[piece];
    vvec rotation = ROTATION(bodies->form[facts.body]);
    const outline_corner *corners = bodies->corners.items + bodies->outline[piece].first;
    bounding_box box = EMPTY_BOX;
    float square = 0;
    for (uint32_t i = 0; i < bodies->outline[piece].count; i++) {
        vvec at = rotate(rotation, XY(corners[i]));
        box = box_union(box, (bounding_box){at.x, at.y, at.x, at.y});
        square = most(square, dot(at, at));
    }
    float far = root(square), swing = turn * far;
    margin += facts.rounding + ROUNDING * (fabsf(start.x) + fabsf(start.y) + far);
    vbox turned = {start.x + most(box.min_x - swing, -far), start.y + most(box.min_y - swing, -far),
                   start.x + least(box.max_x + swing, far),
                   start.y + least(box.max_y + swing, far)};
    return stretch_box(turned, travel, (vvec){margin, margin});
}

bounding_box jo_piece_box(const body_store *bodies, uint32_t piece, jo_vec2 start, jo_vec2 travel,
                          float turn, float margin) {
    bounding_box box;
    store_box(&box, box_of(bodies, piece, XY(start), XY(travel), turn, margin));
    return box;
}

static bool predict_body(body_store *bodies, uint32_t slot, const step_params *step) {
    body_plan plan = bodies->plan[slot];
    vvec travel = times(XY(plan), step->duration);
    float inner = bodies->velocity[slot].inner_radius, turn = fabsf(plan.spin) * step->duration;
    bool refiled = false;
    EACH_PIECE (piece, bodies, slot) {
        vbox bounds = box_of(bodies, piece, XY(bodies->place[slot]), travel, turn,
                             0.5F * NEAR * inner + step->fall);
        vbox fresh = fatten(bounds, travel, turn * plan.outer_radius, inner);
        store_box(&bodies->bounds[piece], bounds);
        if (!needs_replacing(load_box(&bodies->fat[piece]), bounds, fresh)) continue;
        store_box(&bodies->fat[piece], fresh);
        bodies->flags[piece] |= REFILED;
        refiled = true;
    }
    return refiled;
}

bool jo_predict_pieces(body_store *bodies, uint32_t block, const step_params *step) {
    bool refiled = false;
    EACH_BIT (i, lanes_marked(bodies->traits, block, IN_PIECES))
        refiled |= predict_body(bodies, block * BLOCK + i, step);
    return refiled;
}
