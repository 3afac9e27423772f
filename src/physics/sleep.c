/* Sleep. Bodies linked by contacts and joints form an island, which sleeps and wakes as one. */
#include "internal.h"

#include <string.h>

enum { CALM_STEPS = 30, STEPS_BETWEEN_CHECKS = 15 };

/* Whether an island is held up by something, and whether anything keeps it awake. */
enum { SUPPORTED = 1, RESTLESS = 2, DRIFTING = 4 };

void jo_request_wake(jo_world *world, uint32_t slot) {
    uint32_t island = world->bodies.island[slot];
    if (!island) return;
    world->bodies.flags[island] |= WAKING;
    world->stale |= STALE_ISLANDS;
}

/* Of a contact's dynamic body. */
static uint32_t island_at(const jo_world *world, contact_ref ref) {
    contact c = contact_at(world, ref);
    uint32_t island = world->bodies.island[c.block->a[c.lane]];
    return island ? island : world->bodies.island[c.block->b[c.lane]];
}

static bool must_move(const jo_world *world, contact_ref ref) {
    uint32_t island = island_at(world, ref);
    if (group_of(ref) < AWAKE_GROUPS) return island != 0;
    return !island || world->bodies.flags[island] & WAKING;
}

/* Moves contacts out of the groups from `first` on: all that should, or for want of memory none.
 * A sleeping contact's life is kept as of step 0, so that it grows with no work at all. */
static bool move_contacts(jo_world *world, uint32_t first) {
    for (uint32_t group = first; group < first + AWAKE_GROUPS; group++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < world->groups[group].births.count; i++)
            count += must_move(world, ref_to(group, i));
        if (!jo_reserve_contacts(world, (group + AWAKE_GROUPS) % GROUPS, count)) return false;
    }
    for (uint32_t group = first; group < first + AWAKE_GROUPS; group++) {
        for (uint32_t i = world->groups[group].births.count; i-- > 0;) {
            contact_ref ref = ref_to(group, i);
            if (!must_move(world, ref)) continue;
            jo_add_to_life(contact_at(world, ref),
                           first ? world->counters.step : -world->counters.step);
            jo_move_contact(world, ref);
        }
    }
    return true;
}

bool jo_wake_islands(jo_world *world) {
    body_store *bodies = &world->bodies;
    if (!(world->stale & STALE_ISLANDS)) return true;
    if (!move_contacts(world, AWAKE_GROUPS)) return false;
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        if (!(bodies->flags[bodies->island[slot]] & WAKING)) continue;
        bodies->island[slot] = 0;
        bodies->calm[slot] = 0;
        bodies->unpushed[slot].w = 1;
        jo_set_mover(world, slot, true);
    }
    for (uint32_t slot = 1; slot < bodies->count; slot++) bodies->flags[slot] &= (uint16_t)~WAKING;
    world->stale &= ~(unsigned)STALE_ISLANDS;
    return true;
}

/* A body is still when no point of it moves by 2% of its inner radius, or 5 mm, in a second; and
 * by less in weak gravity, where all motion is slow. */
void jo_watch_calm(jo_world *world, uint32_t block) {
    body_store *bodies = &world->bodies;
    float gravity = gravity_strength(world),
          pace = gravity > 0 && gravity < 10 ? sqrtf(gravity / 10) : 1;
    for (uint32_t slot = block * BLOCK; slot < (block + 1) * BLOCK; slot++) {
        row v = bodies->velocity[slot], shift = bodies->shift[slot];
        float reach = v.w > bodies->plan[slot].w ? v.w : bodies->plan[slot].w;
        float speed = fabsf(v.x) + fabsf(v.y) + fabsf(v.z) * reach;
        float pushed = (fabsf(shift.x) + fabsf(shift.y)) / STEP;
        float limit = pace * (0.02F * v.w < 0.005F ? 0.02F * v.w : 0.005F);
        bool still = speed < limit && pushed < limit && is_awake(bodies, slot);
        uint8_t *calm = &bodies->calm[slot];
        *calm = still ? (uint8_t)(*calm + (*calm < CALM_STEPS)) : 0;
    }
}

void jo_fall_asleep(jo_world *world, uint32_t slot, uint32_t island) {
    body_store *bodies = &world->bodies;
    bodies->island[slot] = island;
    bodies->calm[slot] = 0;
    bodies->velocity[slot] = (row){0, 0, 0, bodies->velocity[slot].w};
    bodies->unpushed[slot] = (row){0};
    jo_set_mover(world, slot, false);
    world->stale |= STALE_ALL_BOUNDS;
}

typedef struct {
    const body_store *bodies;
    uint32_t *parent;
    uint8_t *traits;
} islands;

static uint32_t root_of(const islands *s, uint32_t slot) {
    while (s->parent[slot] != slot) slot = s->parent[slot] = s->parent[s->parent[slot]];
    return slot;
}

static void link_bodies(const islands *s, uint32_t a, uint32_t b, bool bears_load, bool driven) {
    const uint16_t *flags = s->bodies->flags;
    uint32_t inside = flags[a] & DYNAMIC ? a : b, other = inside == a ? b : a;
    uint32_t root = root_of(s, inside);
    if (driven) s->traits[root] |= RESTLESS;
    if (!(flags[other] & DYNAMIC)) {
        s->traits[root] |=
            (uint8_t)((bears_load ? SUPPORTED : 0) | (flags[other] & MOVER ? RESTLESS : 0));
        return;
    }
    uint32_t second = root_of(s, other);
    uint32_t kept = s->bodies->id[root] < s->bodies->id[second] ? root : second;
    s->traits[kept] = s->traits[root] | s->traits[second];
    s->parent[root] = s->parent[second] = kept;
}

static bool find_islands(jo_world *world, islands *s) {
    const body_store *bodies = &world->bodies;
    *s = (islands){bodies, jo_scratch(world, bodies->count * (sizeof(uint32_t) + 1)), NULL};
    if (!s->parent) return false;
    s->traits = (uint8_t *)(s->parent + bodies->count);
    for (uint32_t slot = 0; slot < bodies->count; slot++) {
        row v = bodies->velocity[slot];
        s->parent[slot] = slot;
        s->traits[slot] = (uint8_t)((bodies->calm[slot] < CALM_STEPS ? RESTLESS : 0) |
                                    (v.x != 0 || v.y != 0 || v.z != 0 ? DRIFTING : 0));
    }
    if (world->grab.body != JO_NONE) s->traits[jo_slot_of(world, world->grab.body)] |= RESTLESS;
    for (uint32_t group = 0; group < AWAKE_GROUPS; group++)
        EACH (c, world->groups[group].blocks)
            EACH_BIT (i, c->used) link_bodies(s, c->a[i], c->b[i], c->normal_total[i] > 0, false);
    EACH (joint, world->joints.list)
        link_bodies(s, joint->a, joint->b, true,
                    joint->def.motor_torque > 0 && joint->def.motor_speed != 0);
    return true;
}

/* An island in free space sleeps only if nothing moves it at all, so that a slow drift goes on. */
static bool may_sleep(unsigned traits, bool gravity) {
    return !(traits & RESTLESS) && (gravity ? traits & SUPPORTED : !(traits & DRIFTING));
}

void jo_update_sleep(jo_world *world) {
    body_store *bodies = &world->bodies;
    if (!world->settings.sleep || !bodies->awake || world->counters.step % STEPS_BETWEEN_CHECKS ||
        world->short_of_memory || !memchr(bodies->calm, CALM_STEPS, bodies->count))
        return;
    islands s;
    bool gravity = gravity_strength(world) > 0, any = false;
    if (!find_islands(world, &s)) {
        world->short_of_memory = true;
        return;
    }
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        if (!is_awake(bodies, slot) || !may_sleep(s.traits[root_of(&s, slot)], gravity)) continue;
        bodies->island[slot] = root_of(&s, slot);
        any = true;
    }
    if (!any) return;
    bool moved = move_contacts(world, 0);
    world->short_of_memory |= !moved;
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        if (!is_awake(bodies, slot) || !bodies->island[slot]) continue;
        if (moved)
            jo_fall_asleep(world, slot, bodies->island[slot]);
        else
            bodies->island[slot] = 0;
    }
}
