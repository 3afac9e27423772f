#include "lives.h"

#include "contact_lanes.h"
#include "crowd.h"
#include "sweep.h"

#include <stdlib.h>

static vvec normal_of(contact c) {
    return (vvec){c.block->normal_x[c.lane], c.block->normal_y[c.lane]};
}

jo_vec2 jo_arm_of_contact(contact c, pair_kind kind, bool of_b) {
    column *arms = of_b ? c.block->arm_b : c.block->arm_a;
    float across = of_b || kind == CIRCLES ? 0 : arms[0][c.lane];
    if (has_two_points(kind)) {
        float load = normal_load(c.block, c.lane, kind), first = arms[0][c.lane];
        float share = load > 0 ? c.block->impulse[1][c.lane] / load : 0.5F;
        across = first + share * (arms[1][c.lane] - first);
    }
    vvec arm =
        rotate(normal_of(c),
               (vvec){(of_b ? c.block->tangent_arm_b : c.block->tangent_arm_a)[c.lane], -across});
    return (jo_vec2){arm.x, arm.y};
}

static jo_point point_of(const contact_lives *lives, contact c, pair_kind kind) {
    jo_vec2 arm = jo_arm_of_contact(c, kind, true);
    jo_point center = lives->bodies->position[c.block->b[c.lane]];
    return image_inside(&lives->bodies->cell, (jo_point){center.x + arm.x, center.y + arm.y});
}

jo_contact jo_describe_contact(const contact_lives *lives, contact_ref ref) {
    contact c = contact_at(lives->contacts, ref);
    const contact_birth *birth = birth_at(lives->contacts, ref);
    jo_body a = lives->bodies->id[c.block->a[c.lane]], b = lives->bodies->id[c.block->b[c.lane]];
    int parts[2] = {0, 0};
    for (int end = 0; end < 2 && kind_of(group_of(ref)) == PIECES; end++)
        parts[end] = lives->bodies->piece[(end ? c.block->piece_b : c.block->piece_a)[c.lane]].part;
    float sign = a < b ? 1 : -1, total = c.block->normal_total[c.lane];
    double slept = group_of(ref) < AWAKE_GROUPS ? 0 : (double)lives->step->steps_done * total;
    return (jo_contact){.body_a = a < b ? a : b,
                        .body_b = a < b ? b : a,
                        .begin_step = birth->step,
                        .begin_point = birth->point,
                        .begin_normal = {sign * birth->normal.x + 0, sign * birth->normal.y + 0},
                        .approach_speed = birth->approach_speed,
                        .peak_force = c.block->peak[c.lane] / lives->step->duration,
                        .normal_impulse = life_of(c) + slept,
                        .point = point_of(lives, c, kind_of(group_of(ref))),
                        .normal = {sign * normal_of(c).x + 0, sign * normal_of(c).y + 0},
                        .overlap = most(-c.block->gap[c.lane], 0),
                        .normal_force = net_total(c) / lives->step->duration + 0,
                        .tangent_force = c.block->tangent_total[c.lane] / lives->step->duration + 0,
                        .part_a = parts[b < a],
                        .part_b = parts[a < b],
                        .torque = sign * c.block->rolling_impulse[c.lane] *
                                      (float)lives->step->substeps / lives->step->duration +
                                  0};
}

static void retime_step(int64_t *step, int64_t now, double ratio) {
    *step = now - llround(fmin(fmax(((double)now - (double)*step) / ratio, 0), 1e15));
}

void jo_retime_lives(contact_lives *lives, double ratio) {
    int64_t now = lives->step->steps_done;
    EACH_GROUP (group, lives->contacts, 0, GROUPS) {
        for (uint32_t i = 0; i < lives->contacts->groups[group].births.count; i++) {
            contact c = contact_at(lives->contacts, ref_to(group, i));
            float *per_step[] = {c.block->normal_total, c.block->tangent_total, c.block->peak,
                                 c.block->pull};
            if (group >= AWAKE_GROUPS) add_to_life(c, now);
            for (int k = 0; k < 4; k++) per_step[k][c.lane] *= (float)ratio;
            if (group >= AWAKE_GROUPS) add_to_life(c, -now);
            if (c.block->open[c.lane] > 0)
                retime_step(&birth_at(lives->contacts, ref_to(group, i))->step, now, ratio);
        }
    }
    contact_array *lists[] = {&lives->begun, &lives->ended, &lives->ending};
    for (int k = 0; k < 3; k++)
        EACH (c, *lists[k]) retime_step(&c->begin_step, now, ratio);
}

static void end_contact(contact_lives *lives, contact_ref ref, contact_array *list) {
    contact c = contact_at(lives->contacts, ref);
    PUSH(*list) = jo_describe_contact(lives, ref);
    jo_set_open(lives->contacts, c, false);
    c.block->life[c.lane] = c.block->life_rest[c.lane] = c.block->peak[c.lane] = 0;
}

bool jo_dissolve_contact(contact_lives *lives, contact_ref ref) {
    contact c = contact_at(lives->contacts, ref);
    if (!RESERVE_MORE(&lives->work->heap, lives->ending, 1)) return false;
    if (c.block->open[c.lane] > 0) end_contact(lives, ref, &lives->ending);
    jo_remove_contact(lives->contacts, ref);
    return true;
}

void jo_report_endings(contact_lives *lives) {
    if (!ROOM_FOR(lives->work, lives->ended, lives->ending.count)) return;
    EACH (ending, lives->ending) PUSH(lives->ended) = *ending;
    lives->ending.count = 0;
}

/* For a contact that the solver began. Against an immovable body, gravity has had its share. */
static contact_birth birth_from_lane(const contact_lives *lives, contact c, pair_kind kind) {
    const body_store *bodies = lives->bodies;
    uint32_t a = c.block->a[c.lane], b = c.block->b[c.lane];
    int point =
        has_two_points(kind) && c.block->separation[1][c.lane] < c.block->separation[0][c.lane];
    float speed = most(
        -opening(c.block, c.lane, kind, point, RATE(bodies->plan[a]), RATE(bodies->plan[b])), 0);
    vvec normal = normal_of(c), gravity = {lives->step->gravity.x, lives->step->gravity.y};
    float pull = dot(gravity, normal) *
                 (bodies->unpushed[a].gravity_scale - bodies->unpushed[b].gravity_scale);
    float gap = clamp(c.block->separation[point][c.lane], 0,
                      speed * lives->step->duration + lives->step->fall);
    return (contact_birth){lives->step->steps_done,
                           point_of(lives, c, kind),
                           {normal.x, normal.y},
                           sqrtf(most(speed * speed + 2 * pull * gap, 0))};
}

/* The solver's linear estimate of a gap doesn't hold for a pair that it left to the impacts. */
static void measure_gaps(void *context, contact_block *block, uint32_t group) {
    const contact_lives *lives = context;
    (void)group;
    EACH_BIT (lane, (block->changed & block->owned) | block->struck) {
        pair_path path;
        jo_planned_path(lives->bodies, block->piece_a[lane], block->piece_b[lane], &path);
        vmanifold m = jo_manifold_of(lives->seams, &path);
        block->gap[lane] = least(m.separation[0], m.separation[1]);
    }
}

/* Begins a contact, ends it, both or neither. */
static void judge(contact_lives *lives, contact_ref ref) {
    contact c = contact_at(lives->contacts, ref);
    contact_block *block = c.block;
    pair_kind kind = kind_of(group_of(ref));
    uint32_t a = block->a[c.lane], b = block->b[c.lane], bit = 1U << c.lane;
    float gap = block->gap[c.lane] / least(lives->bodies->velocity[a].inner_radius,
                                           lives->bodies->velocity[b].inner_radius);
    if (block->open[c.lane] == 0) {
        if (!(block->normal_total[c.lane] > 0 || gap < -TOUCHING)) return;
        if (!ROOM_FOR(lives->work, lives->begun, 1)) return;
        if (!(block->struck & bit))
            *birth_at(lives->contacts, ref) = birth_from_lane(lives, c, kind);
        jo_set_open(lives->contacts, c, true);
        PUSH(lives->begun) = jo_describe_contact(lives, ref);
    }
    if (normal_load(block, c.lane, kind) > 0 || gap < (block->bounced & bit ? -TOUCHING : PARTED))
        return;
    if (ROOM_FOR(lives->work, lives->ended, 1)) end_contact(lives, ref, &lives->ended);
}

static contact_ref contact_for(contact_lives *lives, const impact *hit) {
    contact_ref ref = jo_table_find(&lives->contacts->table, hit->piece_a, hit->piece_b);
    if (ref != NO_CONTACT) return ref;
    jo_refile(lives->bodies, hit->piece_b); /* It may be an idle pair too. */
    ref = jo_add_contact(lives->contacts, hit->piece_a, hit->piece_b);
    lives->work->short_of_memory |= ref == NO_CONTACT;
    return ref;
}

static void enter_impact(contact_lives *lives, const impact *hit) {
    lives->bounces += hit->bounced;
    contact_ref ref = contact_for(lives, hit);
    if (ref == NO_CONTACT) return;
    contact c = contact_at(lives->contacts, ref);
    contact_block *block = c.block;
    uint16_t bit = (uint16_t)(1U << c.lane);
    if (block->open[c.lane] == 0 && !(block->struck & bit))
        *birth_at(lives->contacts, ref) =
            (contact_birth){lives->step->steps_done, hit->point, hit->normal, hit->approach_speed};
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
    body_matter a = lives->bodies->matter[hit->a], b = lives->bodies->matter[hit->b];
    block->inverse_mass_a[c.lane] = a.inverse_mass;
    block->inverse_mass_b[c.lane] = b.inverse_mass;
    block->friction[c.lane] = friction_of(lives->bodies, hit->piece_a, hit->piece_b);
}

static void finish_block(void *context, contact_block *block, uint32_t group) {
    const contact_lives *lives = context;
    lives->kernels->finish(lives->bodies, block, kind_of(group));
}

void jo_extend_lives(contact_lives *lives) {
    lives->begun.count = lives->ended.count = 0;
    lives->bounces = 0;
    lives->begun_sorted = lives->ended_sorted = false;
    jo_report_endings(lives);
    jo_each_block(lives->contacts, finish_block, lives);
}

/* Backward, so that the contact that fills a hole has been seen already. */
static void review_group(contact_lives *lives, uint32_t group) {
    contact_group *g = &lives->contacts->groups[group];
    for (uint32_t index = g->blocks.count; index-- > 0;) {
        contact_block *block = &g->blocks.items[index];
        EACH_BIT (lane, block->rebounded) {
            lives->bounces++;
            count_toward_crowd(lives->bodies, block->a[lane], block->restitution[lane]);
            count_toward_crowd(lives->bodies, block->b[lane], block->restitution[lane]);
        }
        block->bounced |= block->rebounded;
        EACH_BIT (lane, block->changed | block->struck)
            judge(lives, ref_to(group, index * BLOCK + lane));
        for (uint32_t far = block->far; far;) {
            uint32_t lane = 31 - (uint32_t)__builtin_clz(far);
            far ^= 1U << lane;
            if (block->open[lane] > 0 || block->normal_total[lane] > 0) continue;
            jo_add_idle_pair(lives->pairs, block->piece_a[lane], block->piece_b[lane]);
            jo_remove_contact(lives->contacts, ref_to(group, index * BLOCK + lane));
        }
    }
}

void jo_review_lives(contact_lives *lives, const impact_array *impacts) {
    workspace *work = lives->work;
    work->short_of_memory |= !jo_begin_sort(work, impacts->count);
    for (uint32_t i = 0; i < impacts->count && !work->short_of_memory; i++)
        PUSH(work->sorted) =
            keyed_pair(lives->bodies, impacts->items[i].piece_a, impacts->items[i].piece_b, i);
    jo_end_pair_sort(work);
    EACH (item, work->sorted) enter_impact(lives, &impacts->items[(uint32_t)item->value]);
    jo_each_block(lives->contacts, measure_gaps, lives);
    EACH_AWAKE_GROUP (group, lives->contacts) review_group(lives, group);
}

static uint64_t key_of(const jo_contact *c) { return (uint64_t)c->body_a << 32 | c->body_b; }

static int compare_contacts(const void *first, const void *second) {
    const jo_contact *x = first, *y = second;
    if (key_of(x) != key_of(y)) return key_of(x) < key_of(y) ? -1 : 1;
    double ties[][2] = {{x->part_a, y->part_a},
                        {x->part_b, y->part_b},
                        {(double)x->begin_step, (double)y->begin_step},
                        {x->begin_point.x, y->begin_point.x},
                        {x->begin_point.y, y->begin_point.y},
                        {x->normal_impulse, y->normal_impulse}};
    for (size_t i = 0; i < sizeof ties / sizeof *ties; i++)
        if (ties[i][0] != ties[i][1]) return ties[i][0] < ties[i][1] ? -1 : 1;
    return 0;
}

void jo_sort_contacts(contact_lives *lives, contact_array *list) {
    if (list->count < 2) return;
    jo_contact *copy = jo_scratch(lives->work, list->count * sizeof *copy);
    if (!copy || !jo_begin_sort(lives->work, list->count)) {
        qsort(list->items, list->count, sizeof *list->items, compare_contacts);
        return;
    }
    memcpy(copy, list->items, list->count * sizeof *copy);
    for (uint32_t i = 0; i < list->count; i++)
        PUSH(lives->work->sorted) = (keyed){key_of(&copy[i]), i};
    jo_end_sort(lives->work);
    for (uint32_t i = 0; i < list->count; i++)
        list->items[i] = copy[lives->work->sorted.items[i].value];
    for (uint32_t i = 1, first = 0; i <= list->count; i++) {
        if (i < list->count &&
            lives->work->sorted.items[i].key == lives->work->sorted.items[first].key)
            continue;
        if (i - first > 1)
            qsort(list->items + first, i - first, sizeof *list->items, compare_contacts);
        first = i;
    }
}
