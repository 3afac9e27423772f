/* The lives of contacts: when each begins and ends, and what it carries in between. */
#include "sweep.h"

static double life_of(contact c) {
    return (double)c.block->life[c.lane] + (double)c.block->life_rest[c.lane];
}

static void set_life(contact c, double life) {
    c.block->life[c.lane] = (float)life;
    c.block->life_rest[c.lane] = (float)(life - (float)life);
}

void jo_add_to_life(contact c, int64_t steps) {
    set_life(c, life_of(c) + (double)steps * c.block->normal_total[c.lane]);
}

static vvec normal_of(contact c) {
    return (vvec){c.block->normal_x[c.lane], c.block->normal_y[c.lane]};
}

/* Where the load acts: between two points, nearer the one that bears more. */
static jo_point point_of(const jo_world *world, contact c, pair_kind kind) {
    float across = 0;
    if (has_two_points(kind)) {
        float load = normal_load(c.block, c.lane, kind), first = c.block->arm_b[0][c.lane];
        float share = load > 0 ? c.block->impulse[1][c.lane] / load : 0.5F;
        across = first + share * (c.block->arm_b[1][c.lane] - first);
    }
    vvec arm = rotate(normal_of(c), (vvec){c.block->tangent_arm_b[c.lane], -across});
    jo_point center = world->bodies.position[c.block->b[c.lane]];
    return (jo_point){center.x + arm.x, center.y + arm.y};
}

jo_contact jo_describe_contact(const jo_world *world, contact_ref ref) {
    contact c = contact_at(world, ref);
    const contact_birth *birth = birth_at(world, ref);
    jo_body a = world->bodies.id[c.block->a[c.lane]], b = world->bodies.id[c.block->b[c.lane]];
    float sign = a < b ? 1 : -1, total = c.block->normal_total[c.lane];
    double slept = group_of(ref) < AWAKE_GROUPS ? 0 : (double)world->counters.step * total;
    return (jo_contact){.body_a = a < b ? a : b,
                        .body_b = a < b ? b : a,
                        .begin_step = birth->step,
                        .begin_point = birth->point,
                        .begin_normal = {sign * birth->normal.x + 0, sign * birth->normal.y + 0},
                        .approach_speed = birth->approach_speed,
                        .peak_force = c.block->peak[c.lane] / STEP,
                        .normal_impulse = life_of(c) + slept,
                        .point = point_of(world, c, kind_of(group_of(ref))),
                        .normal = {sign * normal_of(c).x + 0, sign * normal_of(c).y + 0},
                        .overlap = most(-c.block->gap[c.lane], 0),
                        .normal_force = total / STEP + 0,
                        .tangent_force = c.block->tangent_total[c.lane] / STEP + 0};
}

void jo_set_open(jo_world *world, contact c, bool open) {
    const uint8_t *shape = world->bodies.shape;
    c.block->open[c.lane] = open;
    world->bodies.touches[c.block->a[c.lane]] += open ? 1 : UINT32_MAX;
    world->bodies.touches[c.block->b[c.lane]] += open ? 1 : UINT32_MAX;
    world->open_contacts += open ? 1 : SIZE_MAX;
    world->open_by_shape[shape[c.block->a[c.lane]]][shape[c.block->b[c.lane]]] +=
        open ? 1 : SIZE_MAX;
}

static void end_contact(jo_world *world, contact_ref ref, contact_array *list) {
    contact c = contact_at(world, ref);
    PUSH(*list) = jo_describe_contact(world, ref);
    jo_set_open(world, c, false);
    c.block->life[c.lane] = c.block->life_rest[c.lane] = c.block->peak[c.lane] = 0;
}

bool jo_dissolve_contact(jo_world *world, contact_ref ref) {
    contact c = contact_at(world, ref);
    if (!RESERVE_MORE(&world->heap, world->ending, 1)) return false;
    if (c.block->open[c.lane] > 0) end_contact(world, ref, &world->ending);
    jo_remove_contact(world, ref);
    return true;
}

void jo_report_endings(jo_world *world) {
    if (!ROOM_FOR(world, world->ended, world->ending.count)) return;
    EACH (ending, world->ending) PUSH(world->ended) = *ending;
    world->ending.count = 0;
}

/* For a contact that the solver began. Against an immovable body, gravity has had its share. */
static contact_birth birth_from_lane(const jo_world *world, contact c, pair_kind kind) {
    const body_store *bodies = &world->bodies;
    uint32_t a = c.block->a[c.lane], b = c.block->b[c.lane];
    int point =
        has_two_points(kind) && c.block->separation[1][c.lane] < c.block->separation[0][c.lane];
    float speed = most(-opening(c.block, c.lane, kind, point, load_rows(&bodies->plan[a]),
                                load_rows(&bodies->plan[b])),
                       0);
    vvec normal = normal_of(c), gravity = {world->step.gravity.x, world->step.gravity.y};
    float pull = dot(gravity, normal) * (bodies->unpushed[a].w - bodies->unpushed[b].w);
    float gap = clamp(c.block->separation[point][c.lane], 0, speed * STEP + world->step.fall);
    return (contact_birth){world->counters.step,
                           point_of(world, c, kind),
                           {normal.x, normal.y},
                           sqrtf(most(speed * speed + 2 * pull * gap, 0))};
}

/* Begins a contact, ends it, both or neither. */
static void judge(jo_world *world, contact_ref ref) {
    contact c = contact_at(world, ref);
    contact_block *block = c.block;
    pair_kind kind = kind_of(group_of(ref));
    uint32_t a = block->a[c.lane], b = block->b[c.lane], bit = 1U << c.lane;
    if ((block->owned | block->struck) & bit) {
        pair_path path;
        jo_planned_path(world, a, b, &path);
        vmanifold m = jo_manifold_of(world, &path);
        block->gap[c.lane] = least(m.separation[0], m.separation[1]);
    }
    float gap =
        block->gap[c.lane] / least(world->bodies.velocity[a].w, world->bodies.velocity[b].w);
    if (block->open[c.lane] == 0) {
        if (!(block->normal_total[c.lane] > 0 || gap < -TOUCHING)) return;
        if (!ROOM_FOR(world, world->begun, 1)) return;
        if (!(block->struck & bit)) *birth_at(world, ref) = birth_from_lane(world, c, kind);
        jo_set_open(world, c, true);
        PUSH(world->begun) = jo_describe_contact(world, ref);
    }
    if (normal_load(block, c.lane, kind) > 0 || gap < (block->bounced & bit ? -TOUCHING : PARTED))
        return;
    if (ROOM_FOR(world, world->ended, 1)) end_contact(world, ref, &world->ended);
}

static contact_ref contact_for(jo_world *world, const impact *hit) {
    contact_ref ref = jo_table_find(&world->table, hit->a, hit->b);
    if (ref != NO_CONTACT) return ref;
    jo_refile(world, hit->b); /* It may be an idle pair too. */
    ref = jo_add_contact(world, hit->a, hit->b);
    world->short_of_memory |= ref == NO_CONTACT;
    return ref;
}

static void enter_impact(jo_world *world, const impact *hit) {
    world->bounces += hit->bounced;
    contact_ref ref = contact_for(world, hit);
    if (ref == NO_CONTACT) return;
    contact c = contact_at(world, ref);
    contact_block *block = c.block;
    uint16_t bit = (uint16_t)(1U << c.lane);
    if (block->open[c.lane] == 0 && !(block->struck & bit))
        *birth_at(world, ref) =
            (contact_birth){world->counters.step, hit->point, hit->normal, hit->approach_speed};
    block->struck |= bit;
    block->bounced |= hit->bounced ? bit : 0;
    block->normal_total[c.lane] += hit->normal_impulse;
    block->tangent_total[c.lane] += hit->tangent_impulse;
    block->peak[c.lane] = most(block->peak[c.lane], block->normal_total[c.lane]);
    set_life(c, life_of(c) + hit->normal_impulse);

    pair_kind kind = kind_of(group_of(ref));
    if (normal_load(block, c.lane, kind) > 0) return;
    vvec normal = {hit->normal.x, hit->normal.y};
    vvec arm_a = {hit->arm_a.x, hit->arm_a.y}, arm_b = {hit->arm_b.x, hit->arm_b.y};
    block->normal_x[c.lane] = normal.x;
    block->normal_y[c.lane] = normal.y;
    block->tangent_arm_a[c.lane] = dot(arm_a, normal);
    block->tangent_arm_b[c.lane] = dot(arm_b, normal);
    for (int i = 0; i <= has_two_points(kind); i++) {
        block->arm_a[i][c.lane] = cross(arm_a, normal);
        block->arm_b[i][c.lane] = cross(arm_b, normal);
    }
    row a = world->bodies.matter[hit->a], b = world->bodies.matter[hit->b];
    block->inverse_mass_a[c.lane] = a.x;
    block->inverse_mass_b[c.lane] = b.x;
    block->friction[c.lane] = a.z * b.z;
}

static void finish_block(jo_world *world, contact_block *block, uint32_t group) {
    world->kernels->finish(&world->bodies, block, kind_of(group));
}

void jo_open_ledger(jo_world *world) {
    world->begun.count = world->ended.count = world->lost.count = 0;
    world->bounces = 0;
    world->begun_sorted = world->ended_sorted = false;
    jo_report_endings(world);
    jo_each_block(world, finish_block);
}

/* Backward, so that the contact that fills a hole has been seen already. */
static void review_group(jo_world *world, uint32_t group) {
    contact_group *g = &world->groups[group];
    for (uint32_t index = g->blocks.count; index-- > 0;) {
        contact_block *block = &g->blocks.items[index];
        EACH_BIT (lane, block->changed | block->struck)
            judge(world, ref_to(group, index * BLOCK + lane));
        for (uint32_t far = block->far; far;) {
            uint32_t lane = 31 - (uint32_t)__builtin_clz(far);
            far ^= 1U << lane;
            if (block->open[lane] > 0 || block->normal_total[lane] > 0) continue;
            jo_add_idle_pair(world, block->a[lane], block->b[lane]);
            jo_remove_contact(world, ref_to(group, index * BLOCK + lane));
        }
    }
}

void jo_update_ledger(jo_world *world) {
    if (!jo_wake_islands(world)) world->short_of_memory = true;
    EACH (hit, world->impacts) enter_impact(world, hit);
    for (uint32_t group = 0; group < AWAKE_GROUPS; group++) review_group(world, group);
}
