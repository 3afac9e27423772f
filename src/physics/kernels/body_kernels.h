/* Kernels that stream through the bodies. */
#include "fetch.h"

INLINE bool flag_lanes(body_store *bodies, uint32_t first, vmask mask, uint16_t flag) {
    EACH_BIT (lane, bits(mask)) bodies->flags[first + row_in_lane(lane)] |= flag;
    return bits(mask) != 0;
}

INLINE vrow stretch_box(vrow box, vvec travel, vvec margin) {
    return (vrow){box.x + least(travel.x, ZERO) - margin.x,
                  box.y + least(travel.y, ZERO) - margin.y, box.z + most(travel.x, ZERO) + margin.x,
                  box.w + most(travel.y, ZERO) + margin.y};
}

INLINE vrow choose_row(vmask mask, vrow yes, vrow no) {
    return (vrow){choose(mask, yes.x, no.x), choose(mask, yes.y, no.y), choose(mask, yes.z, no.z),
                  choose(mask, yes.w, no.w)};
}

INLINE vfloat girth(vrow box) { return (box.z - box.x) + (box.w - box.y); }

static bool predict(body_store *bodies, uint32_t block, const step_params *step) {
    bool refiled = false;
    for (uint32_t i = block * BLOCK; i < (block + 1) * BLOCK; i += LANES) {
        vrow place = load_rows(bodies->place + i), form = load_rows(bodies->form + i);
        vrow velocity = load_rows(bodies->velocity + i);
        vfloat inner = velocity.w, outer = load_rows(bodies->plan + i).w;
        store_rows(bodies->plan + i, (vrow){velocity.x, velocity.y, velocity.z, outer});

        vfloat c = magnitude(form.x), s = magnitude(form.y);
        vfloat swing = magnitude(velocity.z) * outer * STEP;
        vvec turned = {least(c * form.z + s * form.w + swing, outer),
                       least(s * form.z + c * form.w + swing, outer)};
        vvec half = choose_vec(less(ZERO, outer), turned, (vvec){form.z, form.w});
        vfloat margin = 0.5F * NEAR * inner + step->fall;
        vvec reach = {half.x + margin + 3e-7F * (magnitude(place.x) + half.x),
                      half.y + margin + 3e-7F * (magnitude(place.y) + half.y)};
        vvec travel = times(xy(velocity), splat(STEP));
        vrow bounds = stretch_box((vrow){place.x, place.y, place.x, place.y}, travel, reach);
        vmask present = less(ZERO, inner);
        vrow empty = {splat(ABSENT), splat(ABSENT), splat(-ABSENT), splat(-ABSENT)};
        store_rows(bodies->bounds + i, choose_row(present, bounds, empty));

        /* A new fat box has room for a few more steps of the same motion. */
        vfloat room = 0.12F * inner + 0.3F * least(length_of(travel) + swing, inner);
        vvec ahead = {clamp(3.0F * travel.x, -2.0F * inner, 2.0F * inner),
                      clamp(3.0F * travel.y, -2.0F * inner, 2.0F * inner)};
        vrow fat = load_rows(bodies->fat + i);
        vrow fresh = stretch_box(bounds, ahead, (vvec){room, room});
        vmask unfit =
            present & (less(bounds.x, fat.x) | less(bounds.y, fat.y) | less(fat.z, bounds.z) |
                       less(fat.w, bounds.w) | less(1.3F * girth(fresh), girth(fat)));
        if (!flag_lanes(bodies, i, unfit, REFILED)) continue;
        store_rows(bodies->fat + i, choose_row(unfit, fresh, fat));
        refiled = true;
    }
    return refiled;
}

/* Contacts keep their directions through a step, so their warm start is just what they did to
 * each body in the substep before: `repeat_pushes` adds that again. */
static void accelerate(body_store *bodies, const uint32_t *blocks, uint32_t count,
                       const step_params *step, bool repeat_pushes) {
    vvec kick = {splat(step->gravity.x * step->h), splat(step->gravity.y * step->h)};
    row *velocities = bodies->velocity, *unpushed = bodies->unpushed;
    for (const uint32_t *block = blocks; block < blocks + count; block++) {
        for (uint32_t i = *block * BLOCK, end = i + BLOCK; i < end; i += LANES) {
            fetch_run(velocities, i, LANES), fetch_run(unpushed, i, LANES);
            vrow v = load_rows(velocities + i), before = load_rows(unpushed + i);
            vrow next = {v.x + kick.x * before.w, v.y + kick.y * before.w, v.z, before.w};
            store_rows(unpushed + i, next);
            if (repeat_pushes)
                next = (vrow){next.x + (v.x - before.x), next.y + (v.y - before.y),
                              next.z + (v.z - before.z), v.w};
            next.w = v.w;
            store_rows(velocities + i, next);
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
            vrow v = load_rows(bodies->velocity + i), shift = load_rows(bodies->shift + i);
            vfloat falling = falling_freely(v, load_rows(bodies->unpushed + i), &step);
            shift.x += (v.x - lag.x * falling) * step.h;
            shift.y += (v.y - lag.y * falling) * step.h;
            shift.z += v.z * step.h;
            store_rows(bodies->shift + i, shift);

            fetch_run(bodies->unpushed, i, LANES), fetch_run(bodies->plan, i, LANES);
            vrow plan = load_rows(bodies->plan + i);
            vfloat off = most(magnitude(shift.x - plan.x * step.elapsed),
                              magnitude(shift.y - plan.y * step.elapsed)) +
                         magnitude(shift.z - plan.z * step.elapsed) * plan.w;
            strayed |= flag_lanes(bodies, i, less(STRAY * v.w + step.fall, off), STRAYED);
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
INLINE bool add_shifts(jo_point *restrict position, row *restrict place, const row *shift) {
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

static bool advance(body_store *bodies, uint32_t block) {
    uint32_t first = block * BLOCK;
    bool near_edge =
        add_shifts(bodies->position + first, bodies->place + first, bodies->shift + first);
    bool outside = false;
    for (uint32_t i = first; near_edge && i < first + BLOCK; i++) {
        jo_point at = bodies->position[i];
        if (fabs(at.x) <= JO_RANGE && fabs(at.y) <= JO_RANGE) continue;
        bodies->flags[i] |= OUTSIDE;
        outside = true;
    }
    for (uint32_t i = first; i < first + BLOCK; i += LANES) {
        vrow shift = load_rows(bodies->shift + i), form = load_rows(bodies->form + i);
        vrow v = load_rows(bodies->velocity + i);
        vfloat angle =
            choose(less(ZERO, magnitude(shift.z)), wrap_angle(shift.w + shift.z), shift.w);
        vvec rotation = rotation_of(angle);
        store_rows(bodies->shift + i, (vrow){ZERO, ZERO, ZERO, angle});
        store_rows(bodies->form + i, (vrow){rotation.x, rotation.y, form.z, form.w});
        store_rows(bodies->velocity + i, (vrow){within_speed_limit(v.x), within_speed_limit(v.y),
                                                within_speed_limit(v.z), v.w});
    }
    return outside;
}
