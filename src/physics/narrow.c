/* The narrow phase's driver. The kernel does every contact, and flags the few that need more. */
#include "sweep.h"

/* A point of a sunflower's spiral. Bodies at one spot part as if they had been laid out on it. */
static vvec seed_place(uint32_t id) {
    uint32_t index = id % 4099;
    float turns = (float)(index * 2654435769U >> 8) / 16777216.0F;
    return times(rotation_of(6.2831853F * turns), sqrtf((float)index + 0.5F));
}

static void part_coincident(const jo_world *world, contact_block *c, uint32_t lane) {
    pair_path path;
    jo_planned_path(world, c->a[lane], c->b[lane], &path);
    vvec apart = minus(seed_place(world->bodies.id[path.a]), seed_place(world->bodies.id[path.b]));
    float distance;
    path.pair.a.center =
        times(direction_of(apart, (vvec){1, 0}, &distance), 1e-3F * path.pair.inner);
    vmanifold m = jo_manifold_of(world, &path);
    store_manifold(c, lane, path.kind, &m, path.pair.a.center);
}

static void smooth_seams(const jo_world *world, contact_block *c, uint32_t lane) {
    const body_store *bodies = &world->bodies;
    if (!((bodies->flags[c->a[lane]] | bodies->flags[c->b[lane]]) & SEAMED)) return;
    pair_path path;
    jo_planned_path(world, c->a[lane], c->b[lane], &path);
    vmanifold m = jo_collide_shapes(path.kind, &path.pair.a, &path.pair.b);
    if (jo_smooth_seams(world, &path, &m))
        store_manifold(c, lane, path.kind, &m, path.pair.a.center);
}

/* The solver sees a pair as two planes, which is wrong for one that moves sideways as it closes.
 * If it will meet, the planes become those of that moment. If it will miss, the solver is kept
 * away from it. */
static void foresee_arrival(const jo_world *world, contact_block *c, uint32_t lane,
                            pair_kind kind) {
    vrow a = load_rows(&world->bodies.plan[c->a[lane]]),
         b = load_rows(&world->bodies.plan[c->b[lane]]);
    bool planes_meet = false;
    for (int i = 0; i <= has_two_points(kind); i++)
        planes_meet |= c->separation[i][lane] + STEP * opening(c, lane, kind, i, a, b) < 0;
    if (!planes_meet && c->separation[0][lane] < ABSENT) return;

    pair_path path;
    jo_planned_path(world, c->a[lane], c->b[lane], &path);
    float time = jo_first_touch(world, &path, STEP, (approach_limits){0, 0, 0});
    if (time >= 0) {
        vmanifold m = jo_manifold_of(world, &path);
        for (int i = 0; i < 2; i++)
            m.separation[i] = most(m.separation[i] + time * closing_speed(&path, &m, i), 0);
        store_manifold(c, lane, kind, &m, path.pair.a.center);
    } else if (planes_meet) {
        c->bounce_above[lane] = -ABSENT;
        c->owned |= (uint16_t)(1U << lane);
        c->watched |= (uint16_t)(1U << lane);
    }
}

static void prepare_block(jo_world *world, contact_block *c, uint32_t group) {
    world->kernels->prepare(&world->bodies, c, kind_of(group), &world->step);
    EACH_BIT (lane, c->coincident) part_coincident(world, c, lane);
    if (world->seams.count && color_of(group) >= CROWDED)
        EACH_BIT (lane, c->used) smooth_seams(world, c, lane);
    EACH_BIT (lane, c->arriving) foresee_arrival(world, c, lane, kind_of(group));
}

bool jo_find_contacts(jo_world *world) {
    for (uint32_t kind = 0; kind < KINDS && world->stale & STALE_CROWD; kind++) {
        if (!jo_sort_group(world, CROWDED * KINDS + kind)) return false;
        jo_index_group(world, CROWDED * KINDS + kind);
    }
    world->stale &= ~(unsigned)STALE_CROWD;
    jo_each_block(world, prepare_block);
    return true;
}
