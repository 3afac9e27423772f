#include "impacts.h"

#include "physics/contact/crowd.h"
#include "trace.h"

/* An inelastic collapse has no end, so a body's hits in a substep are limited. Past each of these
 * it has no more impacts with that kind of partner, and the solver has the pair. Past STOP_DEAD it
 * keeps still against a wall. So a wall has the last word, and nothing is driven through one. */
static const int most_hits[] = {[EVENLY_MATCHED] = MOST_HITS - 2,
                                [AGAINST_HEAVY] = MOST_HITS,
                                [AGAINST_KINEMATIC] = MOST_HITS,
                                [AGAINST_STATIC] = 2 * MOST_HITS};
enum { STOP_DEAD = MOST_HITS + 4 };

/* The body that stands for this one in a round: a machine has one impact at a time. The ground
 * stands for all that can't be moved, and may be in any number. */
static uint32_t delegate_of(const impact_solver *impacts, uint32_t slot) {
    unsigned flags = impacts->bodies->flags[slot];
    if (!(flags & JOINTED)) return flags & DYNAMIC ? slot : 0;
    const joint_record *first = direct_group_of(impacts->direct, slot)->joints.items->record;
    return impacts->bodies->flags[first->a] & DYNAMIC ? first->a : first->b;
}

static int compare_pairs(const body_store *bodies, const impact_event *x, const impact_event *y) {
    keyed first = keyed_pair(bodies, x->piece_a, x->piece_b, 0),
          second = keyed_pair(bodies, y->piece_a, y->piece_b, 0);
    if (first.key != second.key) return first.key < second.key ? -1 : 1;
    return (first.value > second.value) - (first.value < second.value);
}

static bool is_earlier(const body_store *bodies, const impact_event *x, const impact_event *y) {
    if (x->time != y->time) return x->time < y->time;
    return compare_pairs(bodies, x, y) < 0;
}

/* Drops stale events, and gives each body the index, plus 1, of the earliest of the rest. */
static void stake_claims(impact_solver *impacts) {
    body_hits *hits = impacts->bodies->hits;
    impact_event *events = impacts->events.items;
    uint32_t kept = 0;
    EACH (event, impacts->events) {
        if (event->hits_a != hits[event->a].hits || event->hits_b != hits[event->b].hits) continue;
        events[kept++] = *event;
        for (int end = 0; end < 2; end++) {
            uint32_t delegate = delegate_of(impacts, end ? event->b : event->a),
                     *claim = &hits[delegate].claim;
            if (delegate && (!*claim || is_earlier(impacts->bodies, event, &events[*claim - 1])))
                *claim = kept;
        }
    }
    impacts->events.count = kept;
}

static bool is_same_moment(const impact_solver *impacts, const impact_event *event,
                           const impact_event *later) {
    return later->time <= event->time + SAME_MOMENT * impacts->step->h;
}

/* A table that lands on both legs is struck on both at once. */
static void find_companions(impact_solver *impacts) {
    const body_store *bodies = impacts->bodies;
    EACH (event, impacts->events) {
        uint32_t claim = bodies
                             ->hits[delegate_of(
                                 impacts, bodies->flags[event->a] & DYNAMIC ? event->a : event->b)]
                             .claim;
        impact_event *first = claim ? &impacts->events.items[claim - 1] : event;
        first->accompanied |=
            first->a == event->a && first->b == event->b &&
            (first->piece_a != event->piece_a || first->piece_b != event->piece_b) &&
            is_same_moment(impacts, first, event);
    }
}

/* Moves the events that both their bodies claim to `due`. A body's claim is given up by its own
 * event, so no other can find it unclaimed and take that for consent. */
static void choose_round(impact_solver *impacts) {
    body_hits *hits = impacts->bodies->hits;
    uint32_t kept = 0, number = 0;
    impacts->due.count = 0;
    if (!ROOM_FOR(impacts->work, impacts->due, impacts->events.count)) impacts->events.count = 0;
    stake_claims(impacts);
    if (impacts->bodies->pieces) find_companions(impacts);
    EACH (event, impacts->events) {
        uint32_t a = delegate_of(impacts, event->a), b = delegate_of(impacts, event->b);
        bool has_a = hits[a].claim == ++number, has_b = hits[b].claim == number;
        if (has_a) hits[a].claim = 0;
        if (has_b) hits[b].claim = 0;
        if ((has_a || !a) && (has_b || !b))
            PUSH(impacts->due) = *event;
        else
            impacts->events.items[kept++] = *event;
    }
    impacts->events.count = kept;
}

static void count_hit(impact_solver *impacts, uint32_t slot, float elasticity, float time) {
    body_store *bodies = impacts->bodies;
    body_hits *hits = &bodies->hits[slot];
    if (!(bodies->flags[slot] & DYNAMIC) || !ROOM_FOR(impacts->work, impacts->struck, 1)) return;
    if (!hits->hits) PUSH(impacts->struck) = slot;
    hits->time = time;
    hits->hits = hits->hits == UINT16_MAX ? 1 : hits->hits + 1;
    if (elasticity < 1 && hits->lossy_hits < UINT8_MAX) hits->lossy_hits++;
    count_toward_crowd(bodies, slot, elasticity);
    if (is_asleep(bodies, slot)) {
        jo_request_wake(bodies, slot);
        jo_set_mover(bodies, slot, true);
    }
    jo_note_new_path(impacts->paths, slot, time);
}

/* Its restitution, less what friction has taken. */
static float elasticity_of(const body_store *bodies, const impact *hit) {
    if (!hit->bounced || !(hit->normal_impulse > 0)) return hit->bounced;
    float restitution = restitution_of(bodies, hit->piece_a, hit->piece_b);
    return most(restitution - fabsf(hit->tangent_impulse) / hit->normal_impulse, 0);
}

static void record(impact_solver *impacts, impact *hit, float time) {
    hit->time = impacts->step->elapsed - impacts->step->h + time;
    if (hit->normal_impulse > 0 && ROOM_FOR(impacts->work, impacts->made, 1))
        PUSH(impacts->made) = *hit;
}

static void strike_free_bodies(impact_solver *impacts) {
    const body_store *bodies = impacts->bodies;
    jo_strike_batches(impacts->batches);
    for (int batch = 0; batch < BATCHES; batch++) {
        EACH (c, impacts->batches->blocks[batch]) {
            EACH_BIT (i, c->used) {
                jo_point start = bodies->position[c->b[i]];
                impact hit = {c->a[i],
                              c->b[i],
                              c->piece_a[i],
                              c->piece_b[i],
                              {start.x + c->point_x[i], start.y + c->point_y[i]},
                              {c->normal_x[i], c->normal_y[i]},
                              {c->arm_a_x[i], c->arm_a_y[i]},
                              {c->arm_b_x[i], c->arm_b_y[i]},
                              c->approach[i],
                              c->normal_impulse[i],
                              c->tangent_impulse[i],
                              c->bounced >> i & 1};
                float elasticity = elasticity_of(bodies, &hit);
                record(impacts, &hit, c->time[i]);
                count_hit(impacts, hit.a, outweighs(bodies, hit.a, hit.b) ? 1 : elasticity,
                          c->time[i]);
                count_hit(impacts, hit.b, outweighs(bodies, hit.b, hit.a) ? 1 : elasticity,
                          c->time[i]);
            }
        }
    }
    jo_empty_batches(impacts->batches);
}

static bool is_with(const impact_solver *impacts, const impact_event *event, uint32_t slot) {
    uint32_t delegate = delegate_of(impacts, slot);
    return !delegate || delegate == delegate_of(impacts, event->a) ||
           delegate == delegate_of(impacts, event->b);
}

/* The event, and then the others between the same machines at the same moment, in id order. */
static uint32_t gather_blows(const impact_solver *impacts, const impact_event *event,
                             impact *blows) {
    const body_store *bodies = impacts->bodies;
    uint32_t count = 0;
    for (const impact_event *last = event, *next; last && count < MOST_BLOWS; last = next) {
        blows[count++] = (impact){last->a, last->b, last->piece_a, last->piece_b};
        next = NULL;
        EACH (other, impacts->events) {
            if (!is_same_moment(impacts, event, other) || !is_with(impacts, event, other->a) ||
                !is_with(impacts, event, other->b))
                continue;
            if (compare_pairs(bodies, other, event) &&
                (last == event || compare_pairs(bodies, other, last) > 0) &&
                (!next || compare_pairs(bodies, other, next) < 0))
                next = other;
        }
    }
    return count;
}

static void stop_dead(impact_solver *impacts, const impact_event *event) {
    body_store *bodies = impacts->bodies;
    uint32_t slot = bodies->flags[event->a] & DYNAMIC ? event->a : event->b;
    body_velocity v = bodies->velocity[slot];
    kick(bodies, &slot, 1, (vmotion){-v.x, -v.y, -v.spin}, impacts->step->h - event->time);
    count_hit(impacts, slot, 0, event->time);
}

static void strike_machine(impact_solver *impacts, const impact_event *event) {
    impact blows[MOST_BLOWS];
    uint32_t count = gather_blows(impacts, event, blows);
    jo_strike_jointed(impacts->jointed, blows, count, event->time);
    for (uint32_t i = 0; i < count; i++) record(impacts, &blows[i], event->time);
    if (!impacts->jointed->moved.count) {
        jo_hand_to_solver(impacts->watch, event->piece_a, event->piece_b);
        if (match_of(impacts->bodies, event->a, event->b) == AGAINST_STATIC)
            stop_dead(impacts, event);
    }
    EACH (slot, impacts->jointed->moved)
        count_hit(impacts, *slot, elasticity_of(impacts->bodies, blows), event->time);
}

static int hits_of(const body_store *bodies, uint32_t slot, pair_match match) {
    body_hits hits = bodies->hits[slot];
    return hits.lossy_hits +
           hits.hits / (match == EVENLY_MATCHED ? MOST_HITS : ELASTIC_HITS_TO_ONE);
}

static void dispatch(impact_solver *impacts, const impact_event *event) {
    const body_store *bodies = impacts->bodies;
    uint32_t a = event->a, b = event->b;
    pair_match match = match_of(bodies, a, b);
    int hits = hits_of(bodies, a, match) > hits_of(bodies, b, match) ? hits_of(bodies, a, match)
                                                                     : hits_of(bodies, b, match);
    if (hits >= most_hits[match])
        jo_hand_to_solver(impacts->watch, event->piece_a, event->piece_b);
    else if (hits >= STOP_DEAD)
        stop_dead(impacts, event);
    else if ((bodies->flags[a] | bodies->flags[b]) & JOINTED || event->accompanied)
        strike_machine(impacts, event);
    else
        jo_add_to_batch(impacts->batches, event->piece_a, event->piece_b, event->time);
}

void jo_begin_impacts(impact_solver *impacts) {
    impacts->made.count = 0;
    jo_begin_watch(impacts->watch);
}

void jo_resolve_impacts(impact_solver *impacts, bool any_strayed) {
    jo_foresee_watched(impacts->watch, &impacts->events);
    if (any_strayed) jo_note_strays(impacts->paths);
    for (;;) {
        jo_foresee_new_paths(impacts->paths, &impacts->events);
        choose_round(impacts);
        if (!impacts->due.count) break;
        EACH (event, impacts->due) dispatch(impacts, event);
        strike_free_bodies(impacts);
    }
    jo_watch_neighbours(impacts->paths);
    EACH (slot, impacts->struck) impacts->bodies->hits[*slot] = (body_hits){0};
    impacts->struck.count = 0;
}
