/* Kernels that stream through the bodies. */
#include "body_lanes.h"
#include "forces_kernels.h"
#include "motion.h"
#include "physics/base/prefetch.h"
#include "piece_bounds.h"

INLINE bool flag_lanes(body_store *bodies, uint32_t first, vmask mask, uint16_t flag) {
    EACH_BIT (lane, bits(mask)) bodies->flags[first + row_in_lane(lane)] |= flag;
    return bits(mask) != 0;
}

INLINE vbox choose_box(vmask mask, vbox yes, vbox no) {
    return (vbox){choose(mask, yes.min_x, no.min_x), choose(mask, yes.min_y, no.min_y),
                  choose(mask, yes.max_x, no.max_x), choose(mask, yes.max_y, no.max_y)};
}

static bool predict(body_store *bodies, uint32_t block, const step_params *step) {
    bool refiled = false;
    for (uint32_t i = block * BLOCK; i < (block + 1) * BLOCK; i += LANES) {
        vplace place = load_place(bodies->place + i);
        vform form = load_form(bodies->form + i);
        vvelocity velocity = load_velocity(bodies->velocity + i);
        vfloat inner = velocity.inner_radius, outer = load_plan(bodies->plan + i).outer_radius;
        store_plan(bodies->plan + i, (vplan){velocity.x, velocity.y, velocity.spin, outer});

        vfloat swing = magnitude(velocity.spin) * outer * step->duration;
        vvec travel = times(XY(velocity), splat(step->duration));
        vbox bounds =
            swept_box(XY(place), travel, form, outer, swing, 0.5F * NEAR * inner + step->fall);
        vmask present = less(ZERO, inner);
        store_box(bodies->bounds + i, choose_box(present, bounds, load_box(bodies->bounds + i)));

        vbox fat = load_box(bodies->fat + i), fresh = fatten(bounds, travel, swing, inner);
        vmask unfit = present & needs_replacing(fat, bounds, fresh);
        if (!flag_lanes(bodies, i, unfit, REFILED)) continue;
        store_box(bodies->fat + i, choose_box(unfit, fresh, fat));
        refiled = true;
    }
    return refiled;
}

static bool predict_some_pieces(body_store *bodies, const uint32_t *pieces, unsigned used,
                                const step_params *step) {
    uint32_t spare[LANES];
    const uint32_t *owners = bodies_of(bodies, PIECES, pieces, spare);
    vshape shape;
    load_piece(&shape, bodies, pieces, owners);
    vplan plan = gather_plan(bodies->plan, owners);
    vplace place = gather_place(bodies->place, owners);
    vvec travel = times(XY(plan), splat(step->duration));
    vfloat turn = magnitude(plan.spin) * step->duration;
    vbox bounds =
             box_of_piece(&shape, XY(place), travel, turn, 0.5F * NEAR * shape.inner + step->fall),
         fresh = fatten(bounds, travel, turn * plan.outer_radius, shape.inner);
    unsigned unfit = used & bits(needs_replacing(gather_box(bodies->fat, pieces), bounds, fresh));
    scatter_box(bodies->bounds, pieces, bounds, used);
    scatter_box(bodies->fat, pieces, fresh, unfit);
    EACH_BIT (lane, unfit) bodies->flags[pieces[lane]] |= REFILED;
    return unfit;
}

static bool predict_pieces(body_store *bodies, uint32_t block, const step_params *step) {
    uint32_t pieces[LANES] = {0}, count = 0;
    bool refiled = false;
    EACH_BIT (i, lanes_marked(bodies->traits, block, IN_PIECES)) {
        EACH_PIECE (piece, bodies, block * BLOCK + i) {
            pieces[count++ % LANES] = piece;
            if (count % LANES == 0) refiled |= predict_some_pieces(bodies, pieces, ALL_LANES, step);
        }
    }
    if (count % LANES)
        refiled |= predict_some_pieces(bodies, pieces, (1U << count % LANES) - 1, step);
    return refiled;
}

/* Contacts keep their directions through a step, so their warm start is just what they did to
 * each body in the substep before: `repeat_pushes` adds that again. */
static void accelerate(body_store *bodies, const uint32_t *blocks, uint32_t count,
                       const step_params *step, bool repeat_pushes) {
    vvec kick = {splat(step->gravity.x * step->h), splat(step->gravity.y * step->h)};
    body_velocity *velocities = bodies->velocity;
    body_unpushed *unpushed = bodies->unpushed;
    for (const uint32_t *block = blocks; block < blocks + count; block++) {
        for (uint32_t i = *block * BLOCK, end = i + BLOCK; i < end; i += LANES) {
            fetch_run(velocities, i, LANES), fetch_run(unpushed, i, LANES);
            vvelocity v = load_velocity(velocities + i);
            vunpushed before = load_unpushed(unpushed + i);
            vvec fallen = plus(XY(v), times(kick, before.gravity_scale));
            store_unpushed(unpushed + i,
                           (vunpushed){fallen.x, fallen.y, v.spin, before.gravity_scale});
            vvelocity next = {fallen.x, fallen.y, v.spin, v.inner_radius};
            if (repeat_pushes) {
                next.x += v.x - before.x;
                next.y += v.y - before.y;
                next.spin += v.spin - before.spin;
            }
            store_velocity(velocities + i, next);
        }
    }
}

static bool move(body_store *bodies, const uint32_t *blocks, uint32_t count,
                 const step_params *shared) {
    const step_params step = *shared;
    vvec lag = {splat(0.5F * step.gravity.x * step.h), splat(0.5F * step.gravity.y * step.h)};
    bool strayed = false;
    for (const uint32_t *block = blocks; block < blocks + count; block++) {
        for (uint32_t i = *block * BLOCK, end = i + BLOCK; i < end; i += LANES) {
            fetch_run(bodies->velocity, i, LANES), fetch_run(bodies->shift, i, LANES);
            vvelocity v = load_velocity(bodies->velocity + i);
            vshift shift = load_shift(bodies->shift + i);
            vfloat falling = falling_freely(v, load_unpushed(bodies->unpushed + i), &step);
            shift.x += (v.x - lag.x * falling) * step.h;
            shift.y += (v.y - lag.y * falling) * step.h;
            shift.turn += v.spin * step.h;
            store_shift(bodies->shift + i, shift);

            fetch_run(bodies->unpushed, i, LANES), fetch_run(bodies->plan, i, LANES);
            vplan plan = load_plan(bodies->plan + i);
            vfloat off = most(magnitude(shift.x - plan.x * step.elapsed),
                              magnitude(shift.y - plan.y * step.elapsed)) +
                         magnitude(shift.turn - plan.spin * step.elapsed) * plan.outer_radius;
            strayed |= flag_lanes(bodies, i, less(DEEP * v.inner_radius + step.fall, off), STRAYED);
        }
    }
    return strayed;
}

/* Also turns denormals, which are slow, and -0, which would upset hashes, into 0. */
INLINE vfloat within_speed_limit(vfloat v) {
    vfloat limited = clamp(v, splat(-JO_MAX_SPEED), splat(JO_MAX_SPEED));
    return choose(less(splat(1e-20F), magnitude(v)), limited, ZERO);
}

/* Returns whether any of the block is near the edge of the range. With no branch in it, the
 * compiler can vectorise this. */
INLINE bool add_shifts(jo_point *restrict position, body_place *restrict place,
                       const body_shift *shift) {
    int near_edge = 0;
    for (int i = 0; i < BLOCK; i++) {
        position[i].x += (double)shift[i].x;
        position[i].y += (double)shift[i].y;
        place[i] = place_of(position[i]);
        near_edge |=
            !(fabsf(place[i].x) < (float)JO_RANGE) | !(fabsf(place[i].y) < (float)JO_RANGE);
    }
    return near_edge;
}

/* A body is hemmed in by two others; a floor doesn't count, so a row on a table is no crowd. The
 * more elastic a loose one is, the sooner it leaves a crowd: else a shaken bed, once cold, would
 * stay so. The compiler can vectorise this too. */
INLINE void update_crowding(const body_store *bodies, uint32_t first) {
    const uint32_t *touches = bodies->touches + first;
    const uint16_t *flags = bodies->flags + first;
    const uint64_t *colors = bodies->colors + first;
    const body_matter *matter = bodies->matter + first;
    uint8_t crowding[BLOCK];
    memcpy(crowding, bodies->crowding + first, sizeof crowding);
    int fading[BLOCK];
    for (int i = 0; i < BLOCK; i++) {
        /* Of its energy, after a hit and then four. Friction takes at most a third from a disc. */
        float friction = matter[i].root_friction * matter[i].root_friction,
              kept = matter[i].restitution * matter[i].restitution *
                     (1 - (friction < 1.0F / 3 ? friction : 1.0F / 3));
        kept *= kept, kept *= kept;
        fading[i] = (int)(2 * MOST_CROWDING * kept);
    }
    for (int i = 0; i < BLOCK; i++) {
        int loose = touches[i] < HEMMED_IN,
            awake = (flags[i] & (DYNAMIC | MOVER)) == (DYNAMIC | MOVER);
        int left = crowding[i] - (-awake & (1 + (-loose & fading[i])));
        uint32_t walls = (uint32_t)(colors[i] / FIRST_WALL_COLOR) != 0;
        int hemmed_in = (touches[i] >= HEMMED_IN + walls) | !(flags[i] & DYNAMIC);
        crowding[i] =
            (uint8_t)((-hemmed_in & MOST_CROWDING) | ((hemmed_in - 1) & (left > 0 ? left : 0)));
    }
    memcpy(bodies->crowding + first, crowding, sizeof crowding);
}

static bool advance(body_store *bodies, uint32_t block) {
    uint32_t first = block * BLOCK;
    update_crowding(bodies, first);
    bool near_edge =
        add_shifts(bodies->position + first, bodies->place + first, bodies->shift + first);
    bool outside = false;
    for (uint32_t i = first; near_edge && i < first + BLOCK; i++) {
        jo_point at = bodies->position[i];
        if ((fabs(at.x) <= JO_RANGE && fabs(at.y) <= JO_RANGE) || bodies->flags[i] & PIECE)
            continue;
        bodies->flags[i] |= OUTSIDE;
        outside = true;
    }
    for (uint32_t i = first; i < first + BLOCK; i += LANES) {
        vshift shift = load_shift(bodies->shift + i);
        vform form = load_form(bodies->form + i);
        vvelocity v = load_velocity(bodies->velocity + i);
        vfloat angle = end_angle(shift);
        vvec rotation = rotation_of(angle);
        store_shift(bodies->shift + i, (vshift){ZERO, ZERO, ZERO, angle});
        store_form(bodies->form + i,
                   (vform){rotation.x, rotation.y, form.half_width, form.half_height});
        store_velocity(bodies->velocity + i,
                       (vvelocity){within_speed_limit(v.x), within_speed_limit(v.y),
                                   within_speed_limit(v.spin), v.inner_radius});
    }
    return outside;
}

static const motion_kernels motion_lanes = {predict, predict_pieces, accelerate,
                                            force,   move,           advance};
