#include "load_paths.h"

#include "physics/broad/search.h"
#include "physics/contact/contact_lanes.h"

static bool pass_load(load_paths *paths, contact c, passed_load load) {
    memory_heap *heap = &paths->work->heap;
    if (!RESERVE_MORE(heap, paths->loads, 1) || !RESERVE_MORE(heap, paths->order, 1)) return false;
    const body_store *bodies = paths->bodies;
    uint32_t from = c.block->a[c.lane] ^ c.block->b[c.lane] ^ load.slot;
    PUSH(paths->order) = (keyed){
        (uint64_t)bodies->id[load.slot] << 32 | bodies->id[from],
        (uint64_t)piece_key(bodies, c.block->piece_a[c.lane], c.block->piece_b[c.lane]) << 32 |
            paths->loads.count};
    PUSH(paths->loads) = load;
    return true;
}

/* The steady impulse that strains a body's contacts too far. */
static float capacity_of(const load_paths *paths, uint32_t slot) {
    const body_store *bodies = paths->bodies;
    return (bodies->hold[slot].contacts ? HYSTERESIS : 1) * MOST_STRAIN *
           bodies->velocity[slot].inner_radius /
           (2 * bodies->matter[slot].inverse_mass * sag_of(paths->step->contact));
}

/* The part of a heavy body's weight that a contact bears, or is about to. */
static float weight_on(const load_paths *paths, contact c, pair_kind kind, uint32_t heavy) {
    const step_params *step = paths->step;
    float impulse = step->h / paths->bodies->matter[heavy].inverse_mass,
          downward =
              dot((vvec){c.block->normal_x[c.lane], c.block->normal_y[c.lane]}, XY(step->gravity));
    if (c.block->open[c.lane] != 0)
        return least(normal_load(c.block, c.lane, kind), impulse * step->gravity_strength);
    return impulse * most(heavy == c.block->a[c.lane] ? downward : -downward, 0) /
           most((float)paths->bodies->touches[heavy], 1);
}

/* A spring of constant k that stops a mass M, which comes at the speed u, bears u √(k M) at most.
 * Only a body that rests on something is such a spring: a loose one is knocked away. */
static float blow_on(const load_paths *paths, contact c, pair_kind kind, uint32_t heavy,
                     uint32_t light) {
    const body_store *bodies = paths->bodies;
    bool rests = bodies->touches[light] &&
                 length_of(XY(bodies->plan[light])) <=
                     NEAR * paths->step->tempo * bodies->velocity[light].inner_radius;
    if (!rests || bodies->crowding[heavy] >= CROWDED) return 0;
    float speed = -opening(c.block, c.lane, kind, 0, RATE(bodies->plan[c.block->a[c.lane]]),
                           RATE(bodies->plan[c.block->b[c.lane]]));
    return most(speed, 0) * root(paths->step->h / (2 * bodies->matter[heavy].inverse_mass *
                                                   bodies->matter[light].inverse_mass *
                                                   sag_of(paths->step->contact)));
}

/* Only a machine's bodies have had their contacts held yet in this step. Its push is mostly that of
 * a blow or a heap, so it counts for less. */
static bool start_path(load_paths *paths, contact c, pair_kind kind) {
    const body_store *bodies = paths->bodies;
    bool b_is_light = c.block->inverse_mass_b[c.lane] > c.block->inverse_mass_a[c.lane];
    uint32_t light = (b_is_light ? c.block->b : c.block->a)[c.lane],
             heavy = (b_is_light ? c.block->a : c.block->b)[c.lane];
    float inverse_heavy = bodies->matter[heavy].inverse_mass, weight = 0, passing = 0;
    if (inverse_heavy > 0 && HEAVY / 2 * inverse_heavy < bodies->matter[light].inverse_mass) {
        if (HEAVY * inverse_heavy * (float)bodies->touches[heavy] <
            bodies->matter[light].inverse_mass)
            weight = weight_on(paths, c, kind, heavy);
        passing = blow_on(paths, c, kind, heavy, light);
    }
    if ((inverse_heavy > 0 && bodies->hold[heavy].contacts == STEPS_HELD) ||
        bodies->hold[light].contacts == STEPS_HELD)
        passing = most(passing, normal_load(c.block, c.lane, kind) * (MOST_STRAIN / BLOW_STRAIN));
    float load = weight + passing, capacity = capacity_of(paths, light);
    if (load <= capacity) return true;
    if (inverse_heavy > 0 && !pass_load(paths, c, (passed_load){heavy, .is_source = true}))
        return false;
    if (!b_is_light) load = -load;
    return pass_load(
        paths, c,
        (passed_load){light,
                      {load * c.block->normal_x[c.lane], load * c.block->normal_y[c.lane]},
                      1,
                      .is_steady = weight > capacity});
}

/* How squarely a contact takes a load from one of its bodies; 0 if it doesn't. */
static float bearing_of(const load_paths *paths, contact_ref ref, passed_load load) {
    if (group_of(ref) >= AWAKE_GROUPS) return 0;
    contact c = contact_at(paths->contacts, ref);
    float gap = least(c.block->separation[0][c.lane],
                      c.block->separation[has_two_points(kind_of(group_of(ref)))][c.lane]);
    vvec way = direction_of(XY(load.impulse), (vvec){0, 0}, &(float){0});
    float cosine = way.x * c.block->normal_x[c.lane] + way.y * c.block->normal_y[c.lane];
    if (c.block->b[c.lane] == load.slot) cosine = -cosine;
    /* In whole parts, whose sum is the same in any order. */
    return gap < DEEP * paths->bodies->velocity[load.slot].inner_radius
               ? most(floorf(16 * cosine), 0)
               : 0;
}

static bool spread_load(load_paths *paths, passed_load load) {
    const body_store *bodies = paths->bodies;
    float sum = 0;
    for (int passing = 0; passing < 2; passing++) {
        EACH_PIECE (piece, bodies, load.slot) {
            if ((!passing || bodies->shape[load.slot] == MANY_PIECES) &&
                !jo_search_tree(paths->tree, bodies->bounds[piece]))
                return false;
            EACH (other, paths->tree->hits) {
                contact_ref ref = jo_table_find(&paths->contacts->table, piece, *other);
                float bearing = boxes_meet(bodies->bounds[piece], bodies->bounds[*other])
                                    ? bearing_of(paths, ref, load)
                                    : 0;
                uint32_t next = body_of(bodies, *other);
                if (!passing) sum += bearing;
                if (!passing || bearing == 0 ||
                    (bodies->flags[next] & (DYNAMIC | VISITED)) != DYNAMIC)
                    continue;
                float share = bearing / sum;
                if (!pass_load(
                        paths, contact_at(paths->contacts, ref),
                        (passed_load){next,
                                      {share * load.impulse.x, share * load.impulse.y},
                                      share * load.share * (load.is_steady ? 1 : 1 - 1.0F / THIN),
                                      .is_steady = load.is_steady}))
                    return false;
            }
        }
    }
    return true;
}

/* Adds up what each body has been passed, in order of id, and keeps the sums that are too much. */
static bool gather_loads(load_paths *paths, range *level) {
    workspace *work = paths->work;
    body_store *bodies = paths->bodies;
    if (!jo_begin_sort(work, paths->order.count) ||
        !RESERVE_MORE(&work->heap, paths->loads, paths->order.count))
        return false;
    EACH (item, paths->order) PUSH(work->sorted) = *item;
    jo_end_pair_sort(work);
    paths->order.count = 0;
    level->begin = paths->loads.count;
    passed_load sum = {0};
    EACH (item, work->sorted) {
        passed_load load = paths->loads.items[(uint32_t)item->value];
        sum = (passed_load){load.slot,
                            {sum.impulse.x + load.impulse.x, sum.impulse.y + load.impulse.y},
                            sum.share + load.share,
                            sum.is_source || load.is_source,
                            sum.is_steady || load.is_steady};
        if (item + 1 < work->sorted.items + work->sorted.count &&
            item[1].key >> 32 == item->key >> 32)
            continue;
        if (sum.share * THIN >= 1 && length_of(XY(sum.impulse)) > capacity_of(paths, sum.slot)) {
            bodies->hold[sum.slot].contacts = STEPS_HELD;
            bodies->flags[sum.slot] |= VISITED;
            PUSH(paths->loads) = sum;
        }
        if (sum.is_source) bodies->hold[sum.slot].contacts = STEPS_HELD;
        sum = (passed_load){0};
    }
    level->end = paths->loads.count;
    return true;
}

bool jo_hold_load_paths(load_paths *paths) {
    bool done = true;
    paths->loads.count = paths->order.count = 0;
    EACH_AWAKE_GROUP (group, paths->contacts)
        EACH (block, paths->contacts->groups[group].blocks)
            EACH_BIT (lane, block->overloaded & block->used)
                done = done && start_path(paths, (contact){block, lane}, kind_of(group));
    for (range level = {0, 0}; done && paths->order.count;) {
        done = gather_loads(paths, &level);
        for (uint32_t i = level.begin; done && i < level.end; i++)
            done = spread_load(paths, paths->loads.items[i]);
    }
    EACH (load, paths->loads) paths->bodies->flags[load->slot] &= (uint16_t)~VISITED;
    return done;
}
