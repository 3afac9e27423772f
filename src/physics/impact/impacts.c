#include "impacts.h"

#include "bounce.h"
#include "physics/contact/contact_lanes.h"

enum { MOST_HITS = 4096, MOST_LOSSY_HITS = 24 }; /* for a body in a substep */

#define PUSH_UNIT 0.03125F /* m/s */

typedef struct {
    vvec shift, velocity, acceleration;
    float turn, spin;
} motion;

/* How a body is moving, `before` seconds ahead of the substep's end. */
static inline motion motion_of(const impact_solver *impacts, uint32_t slot, float before) {
    const body_store *bodies = impacts->bodies;
    vshift shift = load_shift(&bodies->shift[slot]);
    vvelocity v = load_velocity(&bodies->velocity[slot]);
    if (bodies->flags[slot] & FROZEN) return (motion){.shift = XY(shift), .turn = shift.turn};
    float falling = falling_freely(v, load_unpushed(&bodies->unpushed[slot]), impacts->step);
    vvec gravity = {impacts->step->gravity.x * falling, impacts->step->gravity.y * falling};
    vvec midway = minus(XY(v), times(gravity, 0.5F * before));
    return (motion){minus(XY(shift), times(midway, before)), minus(XY(v), times(gravity, before)),
                    gravity, shift.turn - v.spin * before, v.spin};
}

static void trace_path(const impact_solver *impacts, uint32_t a, uint32_t b, float now,
                       pair_path *path) {
    jo_planned_path(impacts->bodies, a, b, path);
    motion first = motion_of(impacts, path->a, impacts->step->h - now);
    motion second = motion_of(impacts, path->b, impacts->step->h - now);
    vpair *pair = &path->pair;
    pair->a.center = plus(pair->a.center, minus(first.shift, second.shift));
    if (path->kind != CIRCLES) pair->a.rotation = rotate(pair->a.rotation, rotation_of(first.turn));
    if (has_two_points(path->kind))
        pair->b.rotation = rotate(pair->b.rotation, rotation_of(second.turn));
    path->velocity = minus(first.velocity, second.velocity);
    path->acceleration = minus(first.acceleration, second.acceleration);
    path->spin_a = first.spin;
    path->spin_b = second.spin;
}

static bool is_earlier(const impact_solver *impacts, const impact_event *x, const impact_event *y) {
    if (x->time != y->time) return x->time < y->time;
    uint64_t first = id_key(impacts->bodies, x->a, x->b),
             second = id_key(impacts->bodies, y->a, y->b);
    return first != second ? first < second : x->owned > y->owned;
}

static void push_event(impact_solver *impacts, impact_event event) {
    if (!ROOM_FOR(impacts->work, impacts->events, 1)) return;
    impact_event *heap = impacts->events.items;
    uint32_t at = impacts->events.count++;
    for (; at && is_earlier(impacts, &event, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = event;
}

static impact_event pop_event(impact_solver *impacts) {
    impact_event *heap = impacts->events.items;
    uint32_t count = --impacts->events.count, at = 0;
    impact_event first = heap[0], last = heap[count];
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && is_earlier(impacts, &heap[child + 1], &heap[child]);
        if (!is_earlier(impacts, &heap[child], &last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static float hard_speed(const impact_solver *impacts, float inner) {
    return HARD_HIT * inner / impacts->step->h;
}

/* The slowest approach that is an impact, rather than work for the solver. */
static approach_limits limits_for(const impact_solver *impacts, watched_pair pair) {
    const body_store *bodies = impacts->bodies;
    body_velocity va = bodies->velocity[pair.a], vb = bodies->velocity[pair.b];
    float inner = least(va.inner_radius, vb.inner_radius), hard = hard_speed(impacts, inner);
    float noise =
        1e-4F * inner + 1e-5F * ((fabsf(va.x) + fabsf(va.y)) + (fabsf(vb.x) + fabsf(vb.y)));
    bool bouncy = most(bodies->matter[pair.a].restitution, bodies->matter[pair.b].restitution) > 0;
    float slowest = pair.owned ? 0 : bouncy ? least(impacts->step->threshold, hard) : hard;
    return (approach_limits){most(slowest, noise), hard, most(CRUSHING * inner, noise)};
}

/* Queues the pair's next impact, if it has one in this substep. */
static void foresee(impact_solver *impacts, watched_pair pair, float now) {
    const body_hits *hits = impacts->bodies->hits;
    pair_path path;
    trace_path(impacts, pair.a, pair.b, now, &path);
    float time =
        jo_first_touch(impacts->seams, &path, impacts->step->h - now, limits_for(impacts, pair));
    if (time < 0) return;
    push_event(impacts, (impact_event){least(now + time, impacts->step->h), path.a, path.b,
                                       hits[path.a].hits, hits[path.b].hits, pair.owned});
}

static void watch(impact_solver *impacts, watched_pair pair) {
    const body_store *bodies = impacts->bodies;
    if (!impacts->watch.count || impacts->watch.items[impacts->watch.count - 1].used == 0xFFFF) {
        if (!ROOM_FOR(impacts->work, impacts->watch, 1)) return;
        PUSH(impacts->watch) = (watch_block){0};
    }
    watch_block *block = &impacts->watch.items[impacts->watch.count - 1];
    int lane = __builtin_ctz(~(unsigned)block->used);
    bool bouncy = most(bodies->matter[pair.a].restitution, bodies->matter[pair.b].restitution) > 0,
         gentle = pair.owned | bouncy;
    impacts->any_bouncy |= bouncy;
    block->a[lane] = pair.a;
    block->b[lane] = pair.b;
    block->slowest[lane] = gentle ? 0
                                  : CRUSHING * least(bodies->velocity[pair.a].inner_radius,
                                                     bodies->velocity[pair.b].inner_radius);
    block->used |= (uint16_t)(1U << lane);
    block->owned |= (uint16_t)((unsigned)pair.owned << lane);
}

/* A box around where the body can be, from now to the end of the step. */
static bounding_box box_ahead(const impact_solver *impacts, uint32_t slot, float now) {
    const body_store *bodies = impacts->bodies;
    float before = impacts->step->h - now,
          left = impacts->step->duration - impacts->step->elapsed + before;
    motion m = motion_of(impacts, slot, before);
    float outer = bodies->plan[slot].outer_radius,
          swing = (fabsf(m.turn) + fabsf(m.spin) * left) * outer;
    vbox box = swept_box(plus(XY(bodies->place[slot]), m.shift), times(m.velocity, left),
                         load_form(&bodies->form[slot]), outer, swing, impacts->step->fall);
    return (bounding_box){box.min_x, box.min_y, box.max_x, box.max_y};
}

static bool may_collide(const impact_solver *impacts, uint32_t a, uint32_t b) {
    if (a == b) return false;
    return !impacts->joints->list.count || jo_table_find(&impacts->contacts->table, a, b) != JOINED;
}

static void count_hit(impact_solver *impacts, uint32_t slot, bool lossy) {
    body_hits *hits = &impacts->bodies->hits[slot];
    if (!hits->hits++) PUSH(impacts->struck) = slot;
    if (lossy && hits->lossy_hits < UINT8_MAX) hits->lossy_hits++;
    if (!is_asleep(impacts->bodies, slot)) return;
    jo_request_wake(impacts->bodies, slot);
    jo_set_mover(impacts->bodies, slot, true);
}

/* It keeps its velocity. Returns whether it was free until now. */
static bool hold_still(impact_solver *impacts, uint32_t slot, float now) {
    body_store *bodies = impacts->bodies;
    if ((bodies->flags[slot] & (DYNAMIC | FROZEN)) != DYNAMIC ||
        !ROOM_FOR(impacts->work, impacts->struck, 1))
        return false;
    motion m = motion_of(impacts, slot, impacts->step->h - now);
    bodies->shift[slot] =
        (body_shift){m.shift.x, m.shift.y, m.turn, bodies->shift[slot].start_angle};
    bodies->flags[slot] |= FROZEN;
    count_hit(impacts, slot, true);
    return true;
}

/* Finds the neighbours along a dynamic body's new path, and watches the new ones from now on. */
static void sweep_body(impact_solver *impacts, uint32_t slot, float now) {
    body_store *bodies = impacts->bodies;
    if (!impacts->searches_left) {
        hold_still(impacts, slot, now);
        return;
    }
    bounding_box known = bodies->flags[slot] & SWEPT ? bodies->bounds[slot] : EMPTY_BOX;
    bounding_box box = box_union(box_ahead(impacts, slot, now), known);
    if (!ROOM_FOR(impacts->work, impacts->swept, 1)) return;
    if (!(bodies->flags[slot] & SWEPT)) PUSH(impacts->swept) = slot;
    bodies->flags[slot] |= SWEPT;
    bodies->bounds[slot] = box;
    jo_grow_in_tree(impacts->tree, slot, box);
    if (!jo_search_tree(impacts->tree, box)) impacts->work->short_of_memory = true;
    impacts->searches_left -= impacts->tree->hits.count < impacts->searches_left
                                  ? impacts->tree->hits.count
                                  : impacts->searches_left;
    EACH (hit, impacts->tree->hits) {
        if (!may_collide(impacts, slot, *hit)) continue;
        watched_pair pair = {slot, *hit, false};
        if ((bodies->flags[slot] | bodies->flags[*hit]) & FROZEN ||
            may_meet(bodies, &slot, hit, 0, impacts->step->h - now, impacts->step))
            foresee(impacts, pair, now);
        if (!boxes_meet(known, bodies->bounds[*hit])) watch(impacts, pair);
    }
}

static void kick(impact_solver *impacts, uint32_t slot, vvec impulse, float moment, float before) {
    body_store *bodies = impacts->bodies;
    body_matter matter = bodies->matter[slot];
    vmotion change = {impulse.x * matter.inverse_mass, impulse.y * matter.inverse_mass,
                      moment * matter.inverse_inertia};
    bodies->velocity[slot].x += change.x;
    bodies->velocity[slot].y += change.y;
    bodies->velocity[slot].spin += change.angular;
    bodies->unpushed[slot].x += change.x;
    bodies->unpushed[slot].y += change.y;
    bodies->unpushed[slot].spin += change.angular;
    bodies->shift[slot].x += change.x * before;
    bodies->shift[slot].y += change.y * before;
    bodies->shift[slot].turn += change.angular * before;
}

static bool is_spent(const impact_solver *impacts, uint32_t slot) {
    body_hits hits = impacts->bodies->hits[slot];
    return hits.hits >= MOST_HITS || hits.lossy_hits >= MOST_LOSSY_HITS ||
           impacts->bodies->flags[slot] & FROZEN;
}

/* The pair's contact, if the solver has one. */
static bool find_awake(const impact_solver *impacts, uint32_t a, uint32_t b, contact *found) {
    contact_ref ref = jo_table_find(&impacts->contacts->table, a, b);
    if (group_of(ref) >= AWAKE_GROUPS) return false;
    *found = contact_at(impacts->contacts, ref);
    return true;
}

static void hand_to_solver(impact_solver *impacts, impact_event event, bool dangerous) {
    contact c;
    if (find_awake(impacts, event.a, event.b, &c)) {
        c.block->owned &= (uint16_t) ~(1U << c.lane);
        c.block->bounce_above[c.lane] = ABSENT;
    }
    if (!dangerous) return;
    if (hold_still(impacts, event.a, event.time)) sweep_body(impacts, event.a, event.time);
    if (hold_still(impacts, event.b, event.time)) sweep_body(impacts, event.b, event.time);
}

static void strike(impact_solver *impacts, impact_event event) {
    body_store *bodies = impacts->bodies;
    if (!ROOM_FOR(impacts->work, impacts->struck, 2) || !ROOM_FOR(impacts->work, impacts->made, 1))
        return;
    pair_path path;
    trace_path(impacts, event.a, event.b, event.time, &path);
    vmanifold m = jo_manifold_of(impacts->seams, &path);
    contact c;
    bool deep = m.gap < -DEEP * path.pair.inner;
    if (deep && find_awake(impacts, path.a, path.b, &c) && c.block->tangled[c.lane] > 0) return;

    float pushed =
        2 * PUSH_UNIT * (float)(bodies->hits[path.a].pushed + bodies->hits[path.b].pushed);
    bounce hit = jo_bounce(bodies, &path, &m, impacts->step->threshold + pushed);
    if (!impacts->hits_left || is_spent(impacts, path.a) || is_spent(impacts, path.b)) {
        hand_to_solver(impacts, event,
                       deep || hit.record.approach_speed > hard_speed(impacts, path.pair.inner));
        return;
    }
    if (pushed > 0 && !hit.record.bounced) hand_to_solver(impacts, event, false);
    impacts->hits_left--;
    float before = impacts->step->h - event.time;
    if (hit.record.normal_impulse > 0) {
        vvec moved = motion_of(impacts, path.b, before).shift;
        hit.record.point = (jo_point){bodies->position[path.b].x + (moved.x + hit.record.arm_b.x),
                                      bodies->position[path.b].y + (moved.y + hit.record.arm_b.y)};
        PUSH(impacts->made) = hit.record;
    }
    bool lossy = !hit.record.bounced ||
                 most(bodies->matter[path.a].restitution, bodies->matter[path.b].restitution) < 1;
    bool moves_a = bodies->flags[path.a] & DYNAMIC, moves_b = bodies->flags[path.b] & DYNAMIC;
    if (moves_a) kick(impacts, path.a, opposite(hit.impulse), -hit.moment_a, before);
    if (moves_b) kick(impacts, path.b, hit.impulse, hit.moment_b, before);
    if (moves_a) count_hit(impacts, path.a, lossy);
    if (moves_b) count_hit(impacts, path.b, lossy);
    if (moves_a) sweep_body(impacts, path.a, event.time);
    if (moves_b) sweep_body(impacts, path.b, event.time);
}

/* The speed that pushes an overlap apart is only lent, and the solver takes it back. A bounce would
 * keep it, and a bouncy pile would rattle for ever; so such bodies need more speed to bounce. */
static void note_pushes(impact_solver *impacts, bool begin) {
    body_store *bodies = impacts->bodies;
    for (uint32_t group = 0; impacts->any_bouncy && group < AWAKE_GROUPS; group++) {
        softness soft =
            color_of(group) > CROWDED ? impacts->step->fixed_contact : impacts->step->contact;
        EACH (c, impacts->contacts->groups[group].blocks) {
            EACH_BIT (i, c->squeezed & c->used) {
                float depth = -least(c->separation[0][i],
                                     has_two_points(kind_of(group)) ? c->separation[1][i] : 0);
                float speed = least(depth * soft.rate,
                                    push_speed(least(bodies->velocity[c->a[i]].inner_radius,
                                                     bodies->velocity[c->b[i]].inner_radius)));
                uint8_t units = (uint8_t)clamp(speed / PUSH_UNIT, 0, UINT8_MAX);
                for (int end = 0; end < 2; end++) {
                    uint32_t slot = end ? c->b[i] : c->a[i];
                    if (!begin ||
                        (bodies->flags[slot] & DYNAMIC && bodies->hits[slot].pushed < units))
                        bodies->hits[slot].pushed = begin ? units : 0;
                }
            }
        }
    }
}

void jo_begin_impacts(impact_solver *impacts) {
    impacts->watch.count = impacts->made.count = 0;
    impacts->any_tangled = impacts->any_bouncy = false;
    for (uint32_t group = 0; group < AWAKE_GROUPS; group++) {
        EACH (c, impacts->contacts->groups[group].blocks) {
            impacts->any_tangled |= c->untangling != 0;
            EACH_BIT (i, c->watched)
                watch(impacts, (watched_pair){c->a[i], c->b[i], c->owned >> i & 1});
        }
    }
    note_pushes(impacts, true);
}

/* In id order, since each one's new box can be found by the next. */
static void sweep_strays(impact_solver *impacts) {
    body_store *bodies = impacts->bodies;
    size_t count = 0;
    EACH (block, bodies->moving)
        count += (size_t)__builtin_popcount(lanes_flagged(bodies, *block, STRAYED));
    if (!jo_begin_sort(impacts->work, count)) {
        impacts->work->short_of_memory = true;
        return;
    }
    EACH (block, bodies->moving) {
        EACH_BIT (i, lanes_flagged(bodies, *block, STRAYED)) {
            uint32_t slot = *block * BLOCK + i;
            bodies->flags[slot] &= (uint16_t)~STRAYED;
            if (bodies->flags[slot] & DYNAMIC)
                PUSH(impacts->work->sorted) = (keyed){bodies->id[slot], slot};
        }
    }
    jo_end_sort(impacts->work);
    EACH (stray, impacts->work->sorted) sweep_body(impacts, (uint32_t)stray->value, 0);
}

static void screen(void *context, int part, int parts) {
    impact_solver *impacts = context;
    range share = share_of(impacts->watch.count, part, parts);
    for (uint32_t i = share.begin; i < share.end; i++) {
        watch_block *block = &impacts->watch.items[i];
        block->likely = (uint16_t)impacts->kernels->screen(impacts->bodies, block, impacts->step);
    }
}

/* Impacts come in order of time, and so from all over memory. These start loading what one needs:
 * its bodies during the impact before it, and their leaves while it is worked out. */
INLINE void fetch_body(const body_store *bodies, uint32_t slot) {
#define FETCH(name) __builtin_prefetch(&bodies->name[slot])
    FETCH(place), FETCH(form), FETCH(matter), FETCH(velocity), FETCH(unpushed), FETCH(shift);
    FETCH(plan), FETCH(bounds), FETCH(position), FETCH(leaf_lane), FETCH(hits), FETCH(flags);
    FETCH(shape), FETCH(id);
#undef FETCH
}

INLINE void fetch_leaf(const impact_solver *impacts, uint32_t slot) {
    const tree_leaf *leaf = &impacts->tree->leaves.items[impacts->bodies->leaf_lane[slot] / BLOCK];
    for (size_t at = 0; at < sizeof *leaf; at += sizeof(column))
        __builtin_prefetch((const char *)leaf + at);
}

static void strike_in_order(impact_solver *impacts) {
    const body_store *bodies = impacts->bodies;
    while (impacts->events.count) {
        impact_event event = pop_event(impacts);
        const impact_event *next = impacts->events.items;
        fetch_body(bodies, next->a), fetch_body(bodies, next->b);
        if (event.hits_a != bodies->hits[event.a].hits ||
            event.hits_b != bodies->hits[event.b].hits)
            continue;
        fetch_leaf(impacts, event.a), fetch_leaf(impacts, event.b);
        strike(impacts, event);
    }
}

void jo_resolve_impacts(impact_solver *impacts, bool any_strayed) {
    body_store *bodies = impacts->bodies;
    impacts->hits_left = (size_t)4 * MOST_HITS + 8 * (size_t)bodies->awake;
    impacts->searches_left = 16 * impacts->hits_left;
    jo_run(impacts->work, screen, impacts, impacts->watch.count);
    EACH (block, impacts->watch)
        EACH_BIT (i, block->likely)
            foresee(impacts, (watched_pair){block->a[i], block->b[i], block->owned >> i & 1}, 0);
    if (any_strayed) sweep_strays(impacts);
    strike_in_order(impacts);
    EACH (slot, impacts->struck) {
        bodies->hits[*slot].hits = bodies->hits[*slot].lossy_hits = 0;
        bodies->flags[*slot] &= (uint16_t)~FROZEN;
    }
    impacts->struck.count = 0;
}

void jo_end_impacts(impact_solver *impacts) {
    EACH (slot, impacts->swept) impacts->bodies->flags[*slot] &= (uint16_t)~SWEPT;
    impacts->swept.count = 0;
    note_pushes(impacts, false);
}

void jo_free_impacts(impact_solver *impacts) {
    jo_release(&impacts->work->heap, impacts->watch.items);
    jo_release(&impacts->work->heap, impacts->events.items);
    jo_release(&impacts->work->heap, impacts->made.items);
    jo_release(&impacts->work->heap, impacts->struck.items);
    jo_release(&impacts->work->heap, impacts->swept.items);
}
