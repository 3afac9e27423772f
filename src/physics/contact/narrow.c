#include "narrow.h"

#include "smoothing.h"

#include "contact_lanes.h"
#include "crowd.h"
#include "easing.h"
#include "material.h"
#include "sweep.h"

static void replace_manifold(contact_block *c, uint32_t lane, const pair_path *path,
                             const vmanifold *m) {
    store_manifold(c, lane, path->kind, m, path->pair.a.center);
    c->clearance[lane] = -ABSENT;
}

/* A point of a sunflower's spiral. Bodies at one spot part as if they had been laid out on it. */
static vvec seed_place(uint32_t id) {
    uint32_t index = id % 4099;
    float turns = (float)(index * 2654435769U >> 8) / 16777216.0F;
    return times(rotation_of(6.2831853F * turns), sqrtf((float)index + 0.5F));
}

static void part_coincident(const narrow_phase *narrow, contact_block *c, uint32_t lane) {
    pair_path path;
    jo_planned_path(narrow->bodies, c->piece_a[lane], c->piece_b[lane], &path);
    vvec apart =
        minus(seed_place(narrow->bodies->id[path.a]), seed_place(narrow->bodies->id[path.b]));
    float distance;
    path.pair.a.center =
        times(direction_of(apart, (vvec){1, 0}, &distance), 1e-3F * path.pair.inner);
    vmanifold m = jo_manifold_of(narrow->seams, &path);
    replace_manifold(c, lane, &path, &m);
}

/* As much of it as seams need: both its points are the deeper one. */
static vmanifold stored_manifold(const contact_block *c, uint32_t lane, pair_kind kind) {
    bool two = has_two_points(kind);
    vmanifold m = {{c->normal_x[lane], c->normal_y[lane]},
                   .separation = {c->separation[0][lane], two ? c->separation[1][lane] : ABSENT}};
    int deeper = m.separation[1] < m.separation[0];
    m.gap = m.separation[deeper];
    m.point[0] = m.point[1] =
        rotate(m.normal, (vvec){c->tangent_arm_b[lane], two ? -c->arm_b[deeper][lane] : 0});
    return m;
}

static void smooth_seams(const narrow_phase *narrow, contact_block *c, uint32_t lane) {
    if (!may_hide_contact(narrow->seams, c->piece_a[lane], c->piece_b[lane])) return;
    pair_path path;
    jo_planned_path(narrow->bodies, c->piece_a[lane], c->piece_b[lane], &path);
    bool one_way = traits_in(narrow->bodies, path.a, path.b, ONE_WAY);
    vmanifold m = one_way ? jo_collide_shapes(path.kind, &path.pair.a, &path.pair.b)
                          : stored_manifold(c, lane, path.kind);
    bool arrives =
        is_passed_through((contact){c, lane}) ||
        (narrow->bodies->flags[c->a[lane]] | narrow->bodies->flags[c->b[lane]]) & DISTURBED;
    if (jo_smooth_seams(narrow->seams, &path, &m,
                        c->open[lane] != 0 ? HELD
                        : arrives          ? ARRIVING
                                           : LANDING))
        replace_manifold(c, lane, &path, &m);
    if (one_way)
        c->gap[lane] =
            least(m.separation[0], m.separation[1]) < ABSENT ? least(c->gap[lane], 0) : ABSENT;
}

/* The solver sees a pair as two planes, which is wrong for one that moves sideways as it closes.
 * If it will meet, the planes become those of that moment. If it will miss, the solver is kept
 * away from it. */
static void foresee_arrival(const narrow_phase *narrow, contact_block *c, uint32_t lane,
                            pair_kind kind) {
    vmotion a = RATE(narrow->bodies->plan[c->a[lane]]), b = RATE(narrow->bodies->plan[c->b[lane]]);
    bool planes_meet = false;
    for (int i = 0; i <= has_two_points(kind); i++)
        planes_meet |=
            c->separation[i][lane] + narrow->step->duration * opening(c, lane, kind, i, a, b) < 0;
    if (!planes_meet && c->separation[0][lane] < ABSENT) return;

    pair_path path;
    jo_planned_path(narrow->bodies, c->piece_a[lane], c->piece_b[lane], &path);
    float time = jo_first_touch(narrow->seams, &path, narrow->step);
    if (time >= 0) {
        vmanifold m = jo_manifold_of(narrow->seams, &path);
        for (int i = 0; i < 2; i++)
            m.separation[i] = most(m.separation[i] + time * closing_speed(&path, &m, i), 0);
        replace_manifold(c, lane, &path, &m);
    } else if (planes_meet) {
        c->bounce_above[lane] = -ABSENT;
        c->owned |= (uint16_t)(1U << lane);
        c->watched |= (uint16_t)(1U << lane);
    }
}

static void prepare_block(void *context, contact_block *c, uint32_t group) {
    const narrow_phase *narrow = context;
    narrow->kernels->prepare(narrow->bodies, c, kind_of(group), narrow->step);
    EACH_BIT (lane, c->coincident) part_coincident(narrow, c, lane);
    unsigned traits = narrow->bodies->any_traits;
    if (traits & ONE_WAY || (narrow->seams->list.count &&
                             (color_of(group) >= SERIAL_COLOR || kind_of(group) == PIECES)))
        EACH_BIT (lane, c->used) smooth_seams(narrow, c, lane);
    if (traits & MATERIALS)
        EACH_BIT (lane, c->used)
            jo_dress_contact(narrow->bodies, c, lane, kind_of(group), narrow->step);
    if (c->easing | c->compliant || narrow->bodies->stale & STALE_DISTURBED)
        jo_take_up_slack(narrow->bodies, c, kind_of(group));
}

static void assign_block(void *context, contact_block *c, uint32_t group) {
    const narrow_phase *narrow = context;
    const body_store *bodies = narrow->bodies;
    EACH_BIT (lane, c->owned & c->direct & ~c->bouncy)
        leave_to_solver(c, lane, bodies, narrow->step);
    EACH_BIT (lane, c->watched | c->arriving) {
        if (!are_crowded(bodies, c->a[lane], c->b[lane])) continue;
        uint16_t others = (uint16_t) ~(1U << lane);
        pair_match match = match_of(bodies, c->a[lane], c->b[lane]);
        leave_to_solver(c, lane, bodies, narrow->step);
        c->watched &= others | (match == EVENLY_MATCHED ? 0 : c->at_risk);
        if (match < AGAINST_KINEMATIC || c->rebounding & ~others) c->arriving &= others;
    }
    EACH_BIT (lane, c->arriving & ~c->owned) foresee_arrival(narrow, c, lane, kind_of(group));
}

void jo_assign_contacts(narrow_phase *narrow) {
    jo_each_block(narrow->contacts, assign_block, narrow);
}

static void check_block(void *context, contact_block *c, uint32_t group) {
    const narrow_phase *narrow = context;
    narrow->kernels->check_materials(narrow->bodies, c, kind_of(group), narrow->step);
}

void jo_follow_materials(narrow_phase *narrow) {
    if (!(narrow->bodies->any_traits & (COMPLIANT | COHESIVE))) return;
    jo_each_block(narrow->contacts, check_block, narrow);
    EACH_AWAKE_GROUP (group, narrow->contacts)
        EACH (c, narrow->contacts->groups[group].blocks)
            EACH_BIT (i, c->outdated)
                jo_update_material(narrow->bodies, narrow->seams, c, i, kind_of(group),
                                   narrow->step);
}

bool jo_find_contacts(narrow_phase *narrow) {
    for (uint32_t kind = 0; kind < KINDS && narrow->contacts->serial_unsorted; kind++) {
        if (!jo_sort_group(narrow->contacts, SERIAL_COLOR * KINDS + kind)) return false;
        jo_index_group(narrow->contacts, SERIAL_COLOR * KINDS + kind);
    }
    narrow->contacts->serial_unsorted = false;
    jo_each_block(narrow->contacts, prepare_block, narrow);
    return true;
}

bool jo_promote_pairs(narrow_phase *narrow) {
    if (!jo_take_near_pairs(narrow->pairs)) return false;
    narrow->candidate_pairs = narrow->contacts->awake + narrow->pairs->overlapping;
    bool fits =
        jo_table_reserve(&narrow->work->heap, &narrow->contacts->table,
                         (size_t)narrow->contacts->table.count + narrow->work->sorted.count);
    EACH (item, narrow->work->sorted) {
        uint32_t a = (uint32_t)(item->value >> 32), b = (uint32_t)item->value;
        fits = fits && jo_add_contact(narrow->contacts, a, b) != NO_CONTACT;
        if (!fits) jo_refile(narrow->bodies, a);
    }
    return fits;
}
