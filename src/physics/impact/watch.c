#include "watch.h"

#include "forecast.h"
#include "physics/contact/contact_lanes.h"

void jo_hand_to_solver(impact_watch *watch, uint32_t a, uint32_t b) {
    contact_ref ref = jo_table_find(&watch->contacts->table, a, b);
    if (group_of(ref) >= AWAKE_GROUPS) return;
    contact c = contact_at(watch->contacts, ref);
    leave_to_solver(c.block, c.lane, watch->bodies, watch->step);
}

void jo_watch_pair(impact_watch *watch, uint32_t piece_a, uint32_t piece_b, contact c) {
    const body_store *bodies = watch->bodies;
    uint32_t a = body_of(bodies, piece_a), b = body_of(bodies, piece_b);
    bool owned = c.block && c.block->owned >> c.lane & 1;
    watch_list *list = &watch->lists[(int)((float)a * watch->lists_per_slot)];
    if (!list->count || list->items[list->count - 1].used == 0xFFFF) {
        if (!ROOM_FOR(watch->work, *list, 1)) return;
        PUSH(*list) = (watch_block){0};
        watch->blocks++;
    }
    watch_block *block = &list->items[list->count - 1];
    int lane = __builtin_ctz(~(unsigned)block->used);
    bool gentle = owned | (restitution_of(bodies, piece_a, piece_b) > 0);
    block->a[lane] = a;
    block->b[lane] = b;
    block->piece_a[lane] = piece_a;
    block->piece_b[lane] = piece_b;
    block->slowest[lane] = gentle ? 0 : CRUSHING * watch->step->tempo * inner_of_pair(bodies, a, b);
    block->used |= (uint16_t)(1U << lane);
    block->owned |= (uint16_t)((unsigned)owned << lane);
    if (!c.block) return;
    block->normal_x[lane] = c.block->normal_x[c.lane];
    block->normal_y[lane] = c.block->normal_y[c.lane];
    block->clearance[lane] = c.block->clearance[c.lane];
}

void jo_begin_watch(impact_watch *watch) {
    watch->lists_per_slot =
        least((WATCH_LISTS - 0.01F) / (float)watch->bodies->count, 1.0F / FEWEST_SLOTS_IN_A_LIST);
    for (int i = 0; i < WATCH_LISTS; i++) watch->lists[i].count = 0;
    watch->blocks = 0;
    EACH_AWAKE_GROUP (group, watch->contacts)
        EACH (c, watch->contacts->groups[group].blocks)
            EACH_BIT (i, c->watched)
                jo_watch_pair(watch, c->piece_a[i], c->piece_b[i], (contact){c, i});
}

/* A material's spring or cohesion gives its impulse at a substep's start, which leaves the bodies
 * with the speed of the substep's middle. So only there does a bounce keep their energy. A hard hit
 * can't wait for it. */
static bool bounces_midway(const impact_watch *watch, uint32_t piece_a, uint32_t piece_b) {
    const body_store *bodies = watch->bodies;
    contact_ref ref = jo_table_find(&watch->contacts->table, piece_a, piece_b);
    if (group_of(ref) >= AWAKE_GROUPS) return false;
    const contact_block *c = contact_at(watch->contacts, ref).block;
    uint32_t i = index_of(ref) % BLOCK, a = c->a[i], b = c->b[i];
    pair_kind kind = kind_of(group_of(ref));
    bool forced = (c->compliant >> i & 1 && normal_load(c, i, kind) > 0) ||
                  (c->cohesive >> i & 1 && c->pulling[0][i] + c->pulling[1][i] > 0);
    float rate = opening(c, i, kind, 0, RATE(bodies->velocity[a]), RATE(bodies->velocity[b]));
    return forced && fabsf(rate) * watch->step->h < HARD_HIT * inner_of_pair(bodies, a, b);
}

void jo_add_event(const impact_watch *watch, event_array *events, uint32_t piece_a,
                  uint32_t piece_b, float time) {
    const body_store *bodies = watch->bodies;
    orient_pair(bodies, &piece_a, &piece_b);
    uint32_t a = body_of(bodies, piece_a), b = body_of(bodies, piece_b);
    if (traits_in(bodies, a, b, COMPLIANT | COHESIVE) && bounces_midway(watch, piece_a, piece_b))
        time = most(watch->step->h / 2, most(bodies->hits[a].time, bodies->hits[b].time));
    if (ROOM_FOR(watch->work, *events, 1))
        PUSH(*events) = (impact_event){
            time, a, b, piece_a, piece_b, bodies->hits[a].hits, bodies->hits[b].hits};
}

static void foresee_block(const impact_watch *watch, watch_block *block, forecaster *f) {
    block->due = block->crowded = 0;
    EACH_BIT (i, watch->batches->kernels->screen(watch->bodies, block, watch->step)) {
        impact_role role = role_of(watch, block->a[i], block->b[i], block->owned >> i & 1);
        block->crowded |= (uint16_t)((unsigned)(role > BOUNCE_OR_HARD) << i);
        if (role == NO_APPROACH) {
            block->slowest[i] = ABSENT;
            continue;
        }
        block->due |= (uint16_t)(1U << i);
        block->time[i] = 0;
        jo_forecast(f, block->piece_a[i], block->piece_b[i], role, &block->time[i]);
    }
}

/* A thread's share is of all the lists, laid end to end. */
static void foresee_share(void *context, int part, int parts) {
    const impact_watch *watch = context;
    range share = share_of(watch->blocks, part, parts);
    forecaster f;
    jo_begin_forecasts(&f, watch->batches);
    for (uint32_t i = 0, index = 0; index < share.end; i++)
        EACH (block, watch->lists[i])
            if (index++ >= share.begin && index <= share.end) foresee_block(watch, block, &f);
    jo_end_forecasts(&f);
}

static void take_forecasts(impact_watch *watch, const watch_block *block, event_array *events) {
    EACH_BIT (i, block->crowded) jo_hand_to_solver(watch, block->piece_a[i], block->piece_b[i]);
    uint32_t due = 0;
    for (uint32_t i = 0; i < BLOCK; i++) due |= (uint32_t)(block->time[i] >= 0) << i;
    EACH_BIT (i, due & block->due)
        jo_add_event(watch, events, block->piece_a[i], block->piece_b[i], block->time[i]);
}

void jo_foresee_watched(impact_watch *watch, event_array *events) {
    jo_run(watch->work, foresee_share, watch, 2 * watch->blocks);
    for (int i = 0; i < WATCH_LISTS; i++)
        EACH (block, watch->lists[i])
            if (block->due | block->crowded) take_forecasts(watch, block, events);
}
