/* The bodies' rows in lanes, and the bodies of a pair as the narrow phase sees them. */
#ifndef PHYSICS_BODY_BODY_LANES_H
#define PHYSICS_BODY_BODY_LANES_H

#include "bodies.h"
#include "physics/base/step_params.h"
#include "physics/geometry/collide.h"

ROW_IN_LANES(place, body_place, x, y, rest_x, rest_y)
ROW_IN_LANES(form, body_form, cosine, sine, half_width, half_height)
ROW_IN_LANES(matter, body_matter, inverse_mass, inverse_inertia, root_friction, restitution)
ROW_IN_LANES(velocity, body_velocity, x, y, spin, inner_radius)
ROW_IN_LANES(unpushed, body_unpushed, x, y, spin, gravity_scale)
ROW_IN_LANES(shift, body_shift, x, y, turn, start_angle)
ROW_IN_LANES(plan, body_plan, x, y, spin, outer_radius)
ROW_IN_LANES(push, body_load, x, y, torque, more_gravity)
ROW_IN_LANES(drag, body_drag, linear, quadratic, angular, role)
ROW_IN_LANES(gain, body_gain, x, y, spin, added_mass)
ROW_IN_LANES(box, bounding_box, min_x, min_y, max_x, max_y)

#define ROTATION(form) ((vvec){(form).cosine, (form).sine})
#define HALF_SIZE(form) ((vvec){(form).half_width, (form).half_height})

/* A body's velocity, or its displacement. */
typedef struct {
    vfloat x, y, angular;
} vmotion;

#define RATE(v) ((vmotion){(v).x, (v).y, (v).spin})
#define DISPLACEMENT(shift) ((vmotion){(shift).x, (shift).y, (shift).turn})

INLINE vmask boxes_meet_in_lanes(vbox a, vbox b) {
    return at_most(a.min_x, b.max_x) & at_most(b.min_x, a.max_x) & at_most(a.min_y, b.max_y) &
           at_most(b.min_y, a.max_y);
}

INLINE vbox stretch_box(vbox box, vvec travel, vvec margin) {
    return (vbox){
        box.min_x + least(travel.x, ZERO) - margin.x, box.min_y + least(travel.y, ZERO) - margin.y,
        box.max_x + most(travel.x, ZERO) + margin.x, box.max_y + most(travel.y, ZERO) + margin.y};
}

/* A box around a shape that may turn until its farthest corner has moved by `swing`, and whose
 * centre moves from `start` by `travel`. It allows for the rounding of a far-off place. */
INLINE vbox swept_box(vvec start, vvec travel, vform form, vfloat outer_radius, vfloat swing,
                      vfloat margin) {
    vfloat c = magnitude(form.cosine), s = magnitude(form.sine);
    vvec turned = {least(c * form.half_width + s * form.half_height + swing, outer_radius),
                   least(s * form.half_width + c * form.half_height + swing, outer_radius)};
    vvec half = choose_vec(less(ZERO, outer_radius), turned, HALF_SIZE(form));
    vvec reach = {half.x + margin + ROUNDING * (magnitude(start.x) + half.x),
                  half.y + margin + ROUNDING * (magnitude(start.y) + half.y)};
    return stretch_box((vbox){start.x, start.y, start.x, start.y}, travel, reach);
}

INLINE vfloat half_perimeter(vbox box) { return (box.max_x - box.min_x) + (box.max_y - box.min_y); }

/* A new fat box has room for a few more steps of the same motion. */
INLINE vbox fatten(vbox bounds, vvec travel, vfloat swing, vfloat inner) {
    vfloat room = FAT_ROOM * inner + FAT_ROOM_FOR_SPEED * least(length_of(travel) + swing, inner);
    vvec ahead = {
        clamp(FAT_STEPS_AHEAD * travel.x, -FAT_MOST_AHEAD * inner, FAT_MOST_AHEAD * inner),
        clamp(FAT_STEPS_AHEAD * travel.y, -FAT_MOST_AHEAD * inner, FAT_MOST_AHEAD * inner)};
    return stretch_box(bounds, ahead, (vvec){room, room});
}

INLINE vmask needs_replacing(vbox fat, vbox bounds, vbox fresh) {
    return less(bounds.min_x, fat.min_x) | less(bounds.min_y, fat.min_y) |
           less(fat.max_x, bounds.max_x) | less(fat.max_y, bounds.max_y) |
           less(FAT_TOO_LARGE * half_perimeter(fresh), half_perimeter(fat));
}

/* 1 for a body that only gravity has acted on in this substep, else 0. Such a body follows its
 * parabola exactly; one that is held up or pushed moves in a straight line. */
INLINE vfloat falling_freely(vvelocity velocity, vunpushed unpushed, const step_params *step) {
    vfloat pushed = magnitude(velocity.x - unpushed.x) + magnitude(velocity.y - unpushed.y);
    return choose(less(pushed, splat(step->free_slack)), unpushed.gravity_scale, ZERO);
}

/* Likewise, for a body that has `gained` so much from its own forces. */
INLINE vmask flies_freely(vvelocity velocity, vunpushed unpushed, vvec gained) {
    vvec pushed = minus(XY(velocity), XY(unpushed));
    return at_most(dot(pushed, pushed), 1e-4F * dot(gained, gained));
}

/* What a body's own forces add to its velocity in this substep. Returns the lanes that have any. */
INLINE vmask gather_forces(const body_store *bodies, const uint32_t *slots, vvec *gained) {
    vgain gain = gather_gain(bodies->gained, slots);
    vmask forced = less(ZERO, gather_drag(bodies->drag, slots).role);
    *gained = choose_vec(forced, XY(gain), (vvec){ZERO, ZERO});
    return forced;
}

/* The end of a turning arm leaves its tangent within the substep. Aiming for that, as RATTLE does
 * (Andersen, 1983), keeps a rotor's spin. These are the series of cos θ - 1 and sin θ - θ. */
INLINE vvec centripetal_bias(vvec arm, vfloat spin, float h) {
    vfloat turn = clamp(spin * h, splat(-1), splat(1)), square = turn * turn;
    vvec off = {square * (1.0F / 24 - square * (1.0F / 720)) - 0.5F,
                turn * (square * (1.0F / 120) - 1.0F / 6)};
    return times(rotate(off, arm), square * (1 / h));
}

/* An angle that was given past π stays as it is until the body turns. */
INLINE vfloat end_angle(vshift shift) {
    return choose(less(ZERO, magnitude(shift.turn)), wrap_angle(shift.start_angle + shift.turn),
                  shift.start_angle);
}

/* The accelerations of a pair's bodies, were they free. With no forces, both are gravity. */
typedef struct {
    vvec a, b;
} vfalls;

INLINE vfalls falls_of(const body_store *bodies, const uint32_t *a, const uint32_t *b,
                       const step_params *step) {
    vvec gravity = {splat(step->gravity.x), splat(step->gravity.y)}, gained[2];
    if (!(bodies->any_traits & FORCED)) return (vfalls){gravity, gravity};
    vmask forced = gather_forces(bodies, a, &gained[0]) | gather_forces(bodies, b, &gained[1]);
    for (int end = 0; end < 2; end++) {
        vfloat weighs = gather_unpushed(bodies->unpushed, end ? b : a).gravity_scale;
        gained[end] = choose_vec(
            forced, plus(times(gained[end], splat(1 / step->h)), times(gravity, weighs)), gravity);
    }
    return (vfalls){gained[0], gained[1]};
}

/* In a crowd, weight is passed on in every direction, so all of it counts. */
INLINE vfloat crowd_threshold(const step_params *step, vfalls falls, vfloat inner) {
    vfloat fall = root(most(dot(falls.a, falls.a), dot(falls.b, falls.b)));
    return most(most(splat(step->threshold), fall * step->threshold_time),
                NEAR * step->tempo * inner);
}

INLINE vfloat bounce_threshold(const step_params *step, vfalls falls, vvec normal) {
    vfloat fall = most(magnitude(dot(normal, falls.a)), magnitude(dot(normal, falls.b)));
    return most(splat(step->threshold), fall * step->threshold_time);
}

INLINE void add_to_velocity(body_store *bodies, const uint32_t *slots, unsigned wanted,
                            vmotion change) {
    vvelocity v = gather_velocity(bodies->velocity, slots);
    scatter_velocity(
        bodies->velocity, slots,
        (vvelocity){v.x + change.x, v.y + change.y, v.spin + change.angular, v.inner_radius},
        wanted);
}

/* For a blow, which is no push: it isn't repeated in the next substep, nor does it end a free fall.
 */
INLINE void add_to_unpushed(body_unpushed *unpushed, const uint32_t *slots, unsigned wanted,
                            vmotion change) {
    vunpushed v = gather_unpushed(unpushed, slots);
    scatter_unpushed(
        unpushed, slots,
        (vunpushed){v.x + change.x, v.y + change.y, v.spin + change.angular, v.gravity_scale},
        wanted);
}

/* The mass of each piece's body, and the surface of the piece. */
INLINE vmatter gather_surface(const body_store *bodies, pair_kind kind, const uint32_t *slots,
                              const uint32_t *pieces) {
    vmatter whole = gather_matter(bodies->matter, slots);
    if (kind != PIECES || !(bodies->any_traits & PATCHY)) return whole;
    vmatter own = gather_matter(bodies->matter, pieces);
    return (vmatter){whole.inverse_mass, whole.inverse_inertia, own.root_friction, own.restitution};
}

/* Two bodies as they are at the start of the step. */
typedef struct {
    vshape a, b;
    vplan plan_a, plan_b;
    vfloat inner; /* of the smaller: the scale of every tolerance */
} vpair;

INLINE void load_shape(vshape *shape, const body_store *bodies, const uint32_t *slots,
                       bool with_corners) {
    vform form = gather_form(bodies->form, slots);
    shape->rotation = ROTATION(form);
    shape->half = HALF_SIZE(form);
    shape->inner = least(form.half_width, form.half_height);
    shape->corners = bodies->corners.items;
    shape->corner_count = 0;
    shape->rounding = ZERO;
    if (!with_corners) return;
    shape->inner = gather_velocity(bodies->velocity, slots).inner_radius;
    for (int lane = 0; lane < LANES; lane++) {
        const body_outline *outline = &bodies->outline[slots[lane]];
        shape->first_corner[lane] = outline->first;
        if (outline->count > shape->corner_count) shape->corner_count = outline->count;
    }
}

/* Whichever of the two is at the far edge is moved to the near one, which keeps every digit. */
INLINE vfloat across_edge(vfloat a, vfloat b, vfloat rest, vfloat periods, float length,
                          float length_rest) {
    return ((a - most(periods, ZERO) * length) - (b + least(periods, ZERO) * length)) +
           (rest - periods * length_rest);
}

/* Where a's centre is, seen from b's. In a periodic cell it is the image that leaves least of that
 * plus `lean`. */
INLINE vvec offset_leaning(const body_store *bodies, const uint32_t *a, const uint32_t *b,
                           vvec lean) {
    const periodic_cell *cell = &bodies->cell;
    vplace place_a = gather_place(bodies->place, a), place_b = gather_place(bodies->place, b);
    vvec apart = minus(XY(place_a), XY(place_b)),
         rest = {place_a.rest_x - place_b.rest_x, place_a.rest_y - place_b.rest_y};
    if (!cell->on) return plus(apart, rest);
    vvec periods = {nearest_whole((apart.x + lean.x) * cell->inverse.x),
                    nearest_whole((apart.y + lean.y) * cell->inverse.y)};
    return (vvec){
        across_edge(place_a.x, place_b.x, rest.x, periods.x, cell->length.x, cell->rest.x),
        across_edge(place_a.y, place_b.y, rest.y, periods.y, cell->length.y, cell->rest.y)};
}

INLINE vvec offset_between(const body_store *bodies, const uint32_t *a, const uint32_t *b) {
    return offset_leaning(bodies, a, b, (vvec){ZERO, ZERO});
}

/* Of b, to the image that is nearest to a. */
INLINE vbox box_near(const periodic_cell *cell, vbox a, vbox b) {
    vfloat x = nearest_whole(0.5F * cell->inverse.x * ((a.min_x + a.max_x) - (b.min_x + b.max_x))) *
               cell->length.x;
    vfloat y = nearest_whole(0.5F * cell->inverse.y * ((a.min_y + a.max_y) - (b.min_y + b.max_y))) *
               cell->length.y;
    return (vbox){b.min_x + x, b.min_y + y, b.max_x + x, b.max_y + y};
}

/* From each piece's body to its middle. */
INLINE vvec middles_of(const body_store *bodies, const uint32_t *pieces, vvec rotation) {
    float x[LANES] = {0}, y[LANES] = {0};
    for (int lane = 0; lane < LANES; lane++)
        if (bodies->flags[pieces[lane]] & PIECE)
            x[lane] = bodies->place[pieces[lane]].x, y[lane] = bodies->place[pieces[lane]].y;
    return rotate(rotation, load_vec(x, y));
}

/* An upright box that reaches right across the cell has no ends, so b is always at its middle. */
INLINE void slide_endless_walls(vshape *wall, const body_store *bodies, const uint32_t *slots,
                                vvec other) {
    float boxes[LANES];
    for (int lane = 0; lane < LANES; lane++) boxes[lane] = bodies->shape[slots[lane]] == JO_BOX;
    vmask upright = less(ZERO, load(boxes)) & at_most(magnitude(wall->rotation.y), ZERO);
    const float nearly_half = 0.4999F;
    wall->center.x =
        choose(upright & less(splat(nearly_half), wall->half.x * bodies->cell.inverse.x), other.x,
               wall->center.x);
    wall->center.y =
        choose(upright & less(splat(nearly_half), wall->half.y * bodies->cell.inverse.y), other.y,
               wall->center.y);
}

/* The slots of the pieces' bodies, which may be put in `spare`. */
INLINE const uint32_t *bodies_of(const body_store *bodies, pair_kind kind, const uint32_t *pieces,
                                 uint32_t spare[LANES]) {
    if (kind != PIECES) return pieces;
    for (int lane = 0; lane < LANES; lane++) spare[lane] = bodies->piece[pieces[lane]].body;
    return spare;
}

INLINE void load_piece(vshape *shape, const body_store *bodies, const uint32_t *pieces,
                       const uint32_t *owners) {
    float rounding[LANES];
    load_shape(shape, bodies, owners, false);
    shape->inner = gather_velocity(bodies->velocity, owners).inner_radius;
    shape->corner_count = 2;
    for (int lane = 0; lane < LANES; lane++) {
        const body_outline *outline = &bodies->outline[pieces[lane]];
        shape->first_corner[lane] = outline->first;
        if (outline->count > shape->corner_count) shape->corner_count = outline->count;
        rounding[lane] = bodies->piece[pieces[lane]].rounding;
    }
    shape->rounding = load(rounding);
}

INLINE void load_pair(vpair *pair, const body_store *bodies, pair_kind kind,
                      const uint32_t *piece_a, const uint32_t *piece_b) {
    uint32_t spare[2][LANES];
    const uint32_t *a = bodies_of(bodies, kind, piece_a, spare[0]),
                   *b = bodies_of(bodies, kind, piece_b, spare[1]);
    if (kind == PIECES) {
        load_piece(&pair->a, bodies, piece_a, a);
        load_piece(&pair->b, bodies, piece_b, b);
    } else {
        load_shape(&pair->a, bodies, a, kind == POLYGON_CIRCLE || kind == POLYGONS);
        load_shape(&pair->b, bodies, b, kind == POLYGONS);
    }
    vvec middle_b = {ZERO, ZERO}, lean = middle_b;
    if (kind == PIECES && bodies->cell.on) {
        middle_b = middles_of(bodies, piece_b, pair->b.rotation);
        lean = minus(middles_of(bodies, piece_a, pair->a.rotation), middle_b);
    }
    pair->a.center = offset_leaning(bodies, a, b, lean);
    if (kind != CIRCLES && bodies->cell.on)
        slide_endless_walls(&pair->a, bodies, piece_a, middle_b);
    pair->b.center = (vvec){ZERO, ZERO};
    pair->plan_a = gather_plan(bodies->plan, a);
    pair->plan_b = gather_plan(bodies->plan, b);
    pair->inner = least(pair->a.inner, pair->b.inner);
}

/* The fastest that turning can move the surfaces toward each other. */
INLINE vfloat spin_speed(const vpair *pair) {
    return magnitude(pair->plan_a.spin) * pair->plan_a.outer_radius +
           magnitude(pair->plan_b.spin) * pair->plan_b.outer_radius;
}

/* The least that the gap can be in this step, if both bodies keep to their plans. */
INLINE vfloat planned_gap(const vpair *pair, const vmanifold *m, const step_params *step) {
    vfloat closing = dot(minus(XY(pair->plan_a), XY(pair->plan_b)), m->normal);
    return m->gap - most(closing + spin_speed(pair), ZERO) * step->duration;
}

/* A cheap test that most pairs fail. Do they move fast enough, and did their bounding circles meet
 * in the last `duration` of the substep that they have just moved through? */
INLINE vmask may_meet(const body_store *bodies, const uint32_t *a, const uint32_t *b,
                      vfloat slowest, float duration, const step_params *step) {
    vvelocity va = gather_velocity(bodies->velocity, a), vb = gather_velocity(bodies->velocity, b);
    vfloat outer_a = gather_plan(bodies->plan, a).outer_radius,
           outer_b = gather_plan(bodies->plan, b).outer_radius;
    vvec end = plus(offset_between(bodies, a, b),
                    minus(XY(gather_shift(bodies->shift, a)), XY(gather_shift(bodies->shift, b))));
    vvec relative = minus(XY(va), XY(vb));
    vfloat squared = dot(relative, relative);
    vfloat back = clamp(dot(end, relative) / most(squared, splat(1e-30F)), ZERO, splat(duration));
    vvec nearest = minus(end, times(relative, back));
    vfloat reach =
        1.001F * (most(va.inner_radius, outer_a) + most(vb.inner_radius, outer_b)) + step->fall;
    vfloat speed = root(squared) + magnitude(va.spin) * outer_a + magnitude(vb.spin) * outer_b;
    return at_most(dot(nearest, nearest), reach * reach) & at_most(slowest, speed);
}

#endif
