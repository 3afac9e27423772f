#include "sleep.h"

#include "physics/base/sets.h"
#include "physics/body/motion.h"

#include <string.h>

enum { STEPS_BETWEEN_CHECKS = STEPS_TO_SLEEP / 2 };

/* Whether an island is held up by something, and whether anything keeps it awake. */
enum { SUPPORTED = 1, RESTLESS = 2, DRIFTING = 4 };

/* Of a contact's dynamic body. */
static uint32_t island_at(const sleep_watch *sleep, contact_ref ref) {
    contact c = contact_at(sleep->contacts, ref);
    uint32_t island = sleep->bodies->island[c.block->a[c.lane]];
    return island ? island : sleep->bodies->island[c.block->b[c.lane]];
}

static bool must_move(const sleep_watch *sleep, contact_ref ref) {
    uint32_t island = island_at(sleep, ref);
    if (group_of(ref) < AWAKE_GROUPS) return island != 0;
    return !island || sleep->bodies->flags[island] & WAKING;
}

/* Moves contacts out of the groups from `first` on: all that should, or for want of memory none.
 * A sleeping contact's life is kept as of step 0, so that it grows with no work at all. */
static bool move_contacts(sleep_watch *sleep, uint32_t first) {
    for (uint32_t group = first; group < first + AWAKE_GROUPS; group++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < sleep->contacts->groups[group].births.count; i++)
            count += must_move(sleep, ref_to(group, i));
        if (!jo_reserve_contacts(sleep->contacts, (group + AWAKE_GROUPS) % GROUPS, count))
            return false;
    }
    for (uint32_t group = first; group < first + AWAKE_GROUPS; group++) {
        for (uint32_t i = sleep->contacts->groups[group].births.count; i-- > 0;) {
            contact_ref ref = ref_to(group, i);
            if (!must_move(sleep, ref)) continue;
            add_to_life(contact_at(sleep->contacts, ref),
                        first ? sleep->step->steps_done : -sleep->step->steps_done);
            jo_move_contact(sleep->contacts, ref);
        }
    }
    return true;
}

bool jo_wake_islands(sleep_watch *sleep) {
    body_store *bodies = sleep->bodies;
    if (!(sleep->bodies->stale & STALE_ISLANDS)) return true;
    if (!move_contacts(sleep, AWAKE_GROUPS)) return false;
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        if (!(bodies->flags[bodies->island[slot]] & WAKING)) continue;
        bodies->island[slot] = 0;
        bodies->sleep_timer[slot] = 0;
        bodies->unpushed[slot].gravity_scale = !(bodies->traits[slot] & FORCED);
        jo_set_mover(sleep->bodies, slot, true);
    }
    jo_clear_flags(bodies, WAKING);
    sleep->bodies->stale &= ~(unsigned)STALE_ISLANDS;
    return true;
}

void jo_fall_asleep(sleep_watch *sleep, uint32_t slot, uint32_t island) {
    body_store *bodies = sleep->bodies;
    bodies->island[slot] = island;
    bodies->sleep_timer[slot] = 0;
    bodies->velocity[slot] = (body_velocity){0, 0, 0, bodies->velocity[slot].inner_radius};
    bodies->unpushed[slot] = (body_unpushed){0};
    if (bodies->has_forces) bodies->drag[slot].role = 0;
    jo_set_mover(sleep->bodies, slot, false);
    sleep->bodies->stale |= STALE_ALL_BOUNDS;
}

typedef struct {
    const body_store *bodies;
    uint32_t *parent;
    uint8_t *traits;
} islands;

static void link_bodies(const islands *s, uint32_t a, uint32_t b, bool bears_load, bool driven) {
    const uint16_t *flags = s->bodies->flags;
    uint32_t inside = flags[a] & DYNAMIC ? a : b, other = inside == a ? b : a;
    uint32_t root = root_in(s->parent, inside);
    if (driven) s->traits[root] |= RESTLESS;
    if (!(flags[other] & DYNAMIC)) {
        s->traits[root] |=
            (uint8_t)((bears_load ? SUPPORTED : 0) | (flags[other] & MOVER ? RESTLESS : 0));
        return;
    }
    uint32_t second = root_in(s->parent, other);
    uint32_t kept = s->bodies->id[root] < s->bodies->id[second] ? root : second;
    s->traits[kept] = s->traits[root] | s->traits[second];
    s->parent[root] = s->parent[second] = kept;
}

static bool find_islands(sleep_watch *sleep, islands *s) {
    const body_store *bodies = sleep->bodies;
    *s = (islands){bodies, jo_scratch(sleep->work, bodies->count * (sizeof(uint32_t) + 1)), NULL};
    if (!s->parent) return false;
    s->traits = (uint8_t *)(s->parent + bodies->count);
    for (uint32_t slot = 0; slot < bodies->count; slot++) {
        body_velocity v = bodies->velocity[slot];
        s->parent[slot] = slot;
        s->traits[slot] = (uint8_t)((bodies->sleep_timer[slot] < STEPS_TO_SLEEP ? RESTLESS : 0) |
                                    (v.x != 0 || v.y != 0 || v.spin != 0 ? DRIFTING : 0));
    }
    if (sleep->grab->body != JO_NONE)
        s->traits[jo_slot_of(sleep->bodies, sleep->grab->body)] |= RESTLESS;
    EACH_AWAKE_GROUP (group, sleep->contacts)
        EACH (c, sleep->contacts->groups[group].blocks)
            EACH_BIT (i, c->used)
                link_bodies(s, c->a[i], c->b[i], c->normal_total[i] > 0,
                            c->belted >> i & 1 && c->normal_total[i] > 0);
    EACH (joint, sleep->joints->list) {
        const jo_joint_def *def = &joint->def;
        if (is_idle(bodies, joint)) continue;
        link_bodies(s, joint->a, joint->b, true,
                    (def->motor_torque > 0 || def->motor_force > 0) && def->motor_speed != 0 &&
                        !def->servo);
        if (joint->carrier) link_bodies(s, joint->carrier, joint->a, false, false);
        if (joint->carrier) link_bodies(s, joint->carrier, joint->b, false, false);
        if (def->pulley_count) link_bodies(s, joint->a, 0, true, false);
    }
    return true;
}

/* An island in free space sleeps only if nothing moves it at all, so that a slow drift goes on. */
static bool may_sleep(unsigned traits, bool gravity) {
    return !(traits & RESTLESS) && (gravity ? traits & SUPPORTED : !(traits & DRIFTING));
}

void jo_update_sleep(sleep_watch *sleep) {
    body_store *bodies = sleep->bodies;
    sleep->stopped.count = 0;
    if (!sleep->step->may_sleep || !bodies->awake || bodies->attractors ||
        sleep->step->steps_done % STEPS_BETWEEN_CHECKS || sleep->work->short_of_memory ||
        !memchr(bodies->sleep_timer, STEPS_TO_SLEEP, bodies->count))
        return;
    islands s;
    bool gravity = sleep->step->gravity_strength > 0, any = false;
    if (!find_islands(sleep, &s)) {
        sleep->work->short_of_memory = true;
        return;
    }
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        if (!is_awake(bodies, slot) || !may_sleep(s.traits[root_in(s.parent, slot)], gravity))
            continue;
        bodies->island[slot] = root_in(s.parent, slot);
        any = true;
    }
    if (!any) return;
    bool moved = move_contacts(sleep, 0);
    sleep->work->short_of_memory |= !moved;
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        if (!is_awake(bodies, slot) || !bodies->island[slot]) continue;
        if (moved && ROOM_FOR(sleep->work, sleep->stopped, 1))
            PUSH(sleep->stopped) = bodies->id[slot];
        if (moved)
            jo_fall_asleep(sleep, slot, bodies->island[slot]);
        else
            bodies->island[slot] = 0;
    }
}

bool jo_wake_the_towed(sleep_watch *sleep) {
    const body_store *bodies = sleep->bodies;
    if (!bodies->moving.count || bodies->awake == bodies->dynamic) return true;
    EACH (joint, sleep->joints->list) {
        if ((bodies->flags[joint->a] | bodies->flags[joint->b] | bodies->flags[joint->carrier]) &
            MOVER)
            jo_wake_ends(sleep->joints, joint);
    }
    return jo_wake_islands(sleep);
}
