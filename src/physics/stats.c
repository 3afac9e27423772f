/* Lists of contacts, and statistics over them. Nothing here is paid for until it is asked for. */
#include "internal.h"

#include <stdlib.h>
#include <string.h>

static uint64_t key_of(const jo_contact *c) { return (uint64_t)c->body_a << 32 | c->body_b; }

static int compare_contacts(const void *first, const void *second) {
    const jo_contact *x = first, *y = second;
    if (key_of(x) != key_of(y)) return key_of(x) < key_of(y) ? -1 : 1;
    return (x->begin_step > y->begin_step) - (x->begin_step < y->begin_step);
}

void jo_sort_contacts(jo_world *world, contact_array *list) {
    if (list->count < 2) return;
    jo_contact *copy = jo_scratch(world, list->count * sizeof *copy);
    if (!copy || !jo_begin_sort(world, list->count)) {
        qsort(list->items, list->count, sizeof *list->items, compare_contacts);
        return;
    }
    memcpy(copy, list->items, list->count * sizeof *copy);
    for (uint32_t i = 0; i < list->count; i++) PUSH(world->sorted) = (keyed){key_of(&copy[i]), i};
    jo_end_sort(world);
    for (uint32_t i = 0; i < list->count; i++) list->items[i] = copy[world->sorted.items[i].value];
}

static jo_contact_list in_order(jo_world *world, contact_array *list, bool *sorted) {
    if (!*sorted) jo_sort_contacts(world, list);
    *sorted = true;
    return (jo_contact_list){list->items, list->count};
}

jo_contact_list jo_world_contacts_begun(jo_world *world) {
    return in_order(world, &world->begun, &world->begun_sorted);
}

jo_contact_list jo_world_contacts_ended(jo_world *world) {
    return in_order(world, &world->ended, &world->ended_sorted);
}

bool jo_list_contacts(jo_world *world, bool only_open) {
    if (!jo_begin_sort(world, only_open ? world->open_contacts : world->table.count)) return false;
    for (uint32_t group = 0; group < GROUPS; group++) {
        for (uint32_t i = 0; i < world->groups[group].births.count; i++) {
            contact c = contact_at(world, ref_to(group, i));
            if (only_open && c.block->open[c.lane] == 0) continue;
            PUSH(world->sorted) =
                (keyed){id_key(world, c.block->a[c.lane], c.block->b[c.lane]), ref_to(group, i)};
        }
    }
    jo_end_sort(world);
    return true;
}

/* Those of a removed body stay open until the step that reports their end. */
jo_status jo_world_contacts(jo_world *world, jo_contact_list *open) {
    *open = (jo_contact_list){NULL, 0};
    world->listed.count = 0;
    if (!RESERVE(&world->heap, world->listed, world->open_contacts + world->ending.count) ||
        !jo_list_contacts(world, true))
        return jo_out_of_memory(world);
    EACH (item, world->sorted)
        PUSH(world->listed) = jo_describe_contact(world, (contact_ref)item->value);
    EACH (ending, world->ending) PUSH(world->listed) = *ending;
    *open = in_order(world, &world->listed, &(bool){!world->ending.count});
    return JO_OK;
}

static void tally_contacts(const jo_world *world, double *sums, double *most_overlap) {
    contact_sums lanes = {0};
    for (uint32_t group = 0; group < GROUPS; group++) {
        const contact_group *g = &world->groups[group];
        if (g->blocks.count)
            world->kernels->tally(g->blocks.items, g->blocks.count, kind_of(group), &lanes);
    }
    for (int lane = 0; lane < BLOCK; lane++) {
        for (int i = 0; i < CONTACT_SUMS; i++) sums[i] += lanes.sums[i][lane];
        *most_overlap = fmax(*most_overlap, lanes.most_overlap[lane]);
    }
}

typedef struct {
    double translation, area;
    size_t touches, single; /* of dynamic bodies: their contacts, and those with exactly one */
} body_totals;

static body_totals tally_bodies(const jo_world *world, jo_stats *stats) {
    const body_store *bodies = &world->bodies;
    body_totals totals = {0};
    double spin = 0, height = 0, momentum_x = 0, momentum_y = 0;
    size_t rattlers = 0;
    jo_vec2 g = world->settings.gravity;
    jo_point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        if (!(bodies->flags[slot] & DYNAMIC)) continue;
        row v = bodies->velocity[slot], matter = bodies->matter[slot];
        jo_point at = bodies->position[slot];
        float mass = 1 / matter.x;
        totals.translation += mass * (v.x * v.x + v.y * v.y) / 2;
        spin += matter.y > 0 ? v.z * v.z / matter.y / 2 : 0;
        height -= mass * (g.x * at.x + g.y * at.y);
        momentum_x += mass * v.x;
        momentum_y += mass * v.y;
        totals.touches += bodies->touches[slot];
        totals.single += bodies->touches[slot] == 1;
        rattlers += bodies->touches[slot] < 2;
        low.x = at.x - v.w < low.x ? at.x - v.w : low.x;
        low.y = at.y - v.w < low.y ? at.y - v.w : low.y;
        high.x = at.x + v.w > high.x ? at.x + v.w : high.x;
        high.y = at.y + v.w > high.y ? at.y + v.w : high.y;
    }
    stats->kinetic_energy = totals.translation + spin;
    stats->potential_energy = height;
    stats->momentum_x = momentum_x;
    stats->momentum_y = momentum_y;
    stats->rattlers = rattlers;
    totals.area = bodies->dynamic ? (high.x - low.x) * (high.y - low.y) : 0;
    return totals;
}

static double ratio(double a, double b) { return b > 0 ? a / b : 0; }

jo_stats jo_world_stats(jo_world *world) {
    jo_stats stats = {.step = world->counters.step,
                      .time = (double)world->counters.step * JO_STEP_SECONDS,
                      .bodies = world->bodies.dynamic,
                      .awake = world->bodies.awake,
                      .lost = world->lost.count,
                      .candidate_pairs = world->candidate_pairs,
                      .contacts = world->open_contacts,
                      .begun = world->begun.count,
                      .ended = world->ended.count,
                      .bounces = world->bounces};
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++)
            stats.contacts_by_shape[a][b] =
                world->open_by_shape[a][b] + (a == b ? 0 : world->open_by_shape[b][a]);
    double sums[CONTACT_SUMS] = {0}, open = (double)stats.contacts;
    tally_contacts(world, sums, &stats.overlap_max);
    body_totals totals = tally_bodies(world, &stats);

    stats.normal_impulse = sums[SUM_IMPULSE];
    stats.overlap_mean = ratio(sums[SUM_OVERLAP], open);
    stats.sliding_share = ratio(sums[SUM_SLIDING], open);
    stats.coordination = ratio((double)totals.touches, (double)stats.bodies);
    stats.coordination_without_rattlers =
        ratio((double)(totals.touches - totals.single), (double)(stats.bodies - stats.rattlers));
    stats.fabric_anisotropy = ratio(hypot(sums[SUM_FABRIC_COSINE], sums[SUM_FABRIC_SINE]), open);
    stats.fabric_angle = atan2(sums[SUM_FABRIC_SINE], sums[SUM_FABRIC_COSINE]) / 2;
    stats.pressure =
        ratio(totals.translation + sums[SUM_VIRIAL] / (2 * JO_STEP_SECONDS), totals.area);
    return stats;
}
