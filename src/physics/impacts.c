/* Bounces and hard hits, one at a time and in order of time, with the shapes as they then lie.
 *
 * This runs after the bodies have moved through a substep, so a path is read backward from its
 * end, and an impact that changes a velocity also moves that end. A struck body searches the
 * quadtree along its new path, which is why nothing tunnels. Work is capped: a pair past the cap
 * goes to the solver, and is held still for the rest of the substep if it is closing fast. */
#include "bounce.h"

enum { MOST_HITS = 4096, MOST_LOSSY_HITS = 24 }; /* for a body in a substep */

#define PUSH_UNIT 0.03125F /* m/s */

typedef struct {
    vvec shift, velocity, acceleration;
    float turn, spin;
} motion;

/* How a body is moving, `before` seconds ahead of the substep's end. */
static inline motion motion_of(const jo_world *world, uint32_t slot, float before) {
    const body_store *bodies = &world->bodies;
    vrow shift = load_rows(&bodies->shift[slot]), v = load_rows(&bodies->velocity[slot]);
    if (bodies->flags[slot] & FROZEN) return (motion){.shift = xy(shift), .turn = shift.z};
    float falling = falling_freely(v, load_rows(&bodies->unpushed[slot]), &world->step);
    vvec gravity = {world->step.gravity.x * falling, world->step.gravity.y * falling};
    vvec midway = minus(xy(v), times(gravity, 0.5F * before));
    return (motion){minus(xy(shift), times(midway, before)), minus(xy(v), times(gravity, before)),
                    gravity, shift.z - v.z * before, v.z};
}

static void trace_path(const jo_world *world, uint32_t a, uint32_t b, float now, pair_path *path) {
    jo_planned_path(world, a, b, path);
    motion first = motion_of(world, path->a, world->step.h - now);
    motion second = motion_of(world, path->b, world->step.h - now);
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

static bool is_earlier(const jo_world *world, const impact_event *x, const impact_event *y) {
    if (x->time != y->time) return x->time < y->time;
    uint64_t first = id_key(world, x->a, x->b), second = id_key(world, y->a, y->b);
    return first != second ? first < second : x->owned > y->owned;
}

static void push_event(jo_world *world, impact_event event) {
    if (!ROOM_FOR(world, world->events, 1)) return;
    impact_event *heap = world->events.items;
    uint32_t at = world->events.count++;
    for (; at && is_earlier(world, &event, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = event;
}

static impact_event pop_event(jo_world *world) {
    impact_event *heap = world->events.items;
    uint32_t count = --world->events.count, at = 0;
    impact_event first = heap[0], last = heap[count];
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && is_earlier(world, &heap[child + 1], &heap[child]);
        if (!is_earlier(world, &heap[child], &last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static float hard_speed(const jo_world *world, float inner) {
    return HARD_HIT * inner / world->step.h;
}

/* The slowest approach that is an impact, rather than work for the solver. */
static approach_limits limits_for(const jo_world *world, watched_pair pair) {
    const body_store *bodies = &world->bodies;
    row va = bodies->velocity[pair.a], vb = bodies->velocity[pair.b];
    float inner = least(va.w, vb.w), hard = hard_speed(world, inner);
    float noise =
        1e-4F * inner + 1e-5F * ((fabsf(va.x) + fabsf(va.y)) + (fabsf(vb.x) + fabsf(vb.y)));
    bool bouncy = most(bodies->matter[pair.a].w, bodies->matter[pair.b].w) > 0;
    float slowest = pair.owned ? 0 : bouncy ? least(world->step.threshold, hard) : hard;
    return (approach_limits){most(slowest, noise), hard, most(CRUSHING * inner, noise)};
}

/* Queues the pair's next impact, if it has one in this substep. */
static void foresee(jo_world *world, watched_pair pair, float now) {
    const body_hits *hits = world->bodies.hits;
    pair_path path;
    trace_path(world, pair.a, pair.b, now, &path);
    float time = jo_first_touch(world, &path, world->step.h - now, limits_for(world, pair));
    if (time < 0) return;
    push_event(world, (impact_event){least(now + time, world->step.h), path.a, path.b,
                                     hits[path.a].hits, hits[path.b].hits, pair.owned});
}

static void watch(jo_world *world, watched_pair pair) {
    const body_store *bodies = &world->bodies;
    if (!world->watch.count || world->watch.items[world->watch.count - 1].used == 0xFFFF) {
        if (!ROOM_FOR(world, world->watch, 1)) return;
        PUSH(world->watch) = (watch_block){0};
    }
    watch_block *block = &world->watch.items[world->watch.count - 1];
    int lane = __builtin_ctz(~(unsigned)block->used);
    bool bouncy = most(bodies->matter[pair.a].w, bodies->matter[pair.b].w) > 0,
         gentle = pair.owned | bouncy;
    world->any_bouncy |= bouncy;
    block->a[lane] = pair.a;
    block->b[lane] = pair.b;
    block->slowest[lane] =
        gentle ? 0 : CRUSHING * least(bodies->velocity[pair.a].w, bodies->velocity[pair.b].w);
    block->used |= (uint16_t)(1U << lane);
    block->owned |= (uint16_t)((unsigned)pair.owned << lane);
}

/* A box around where the body can be, from now to the end of the step. */
static row box_ahead(const jo_world *world, uint32_t slot, float now) {
    const body_store *bodies = &world->bodies;
    float before = world->step.h - now, left = STEP - world->step.elapsed + before;
    motion m = motion_of(world, slot, before);
    row place = bodies->place[slot], form = bodies->form[slot];
    float outer = bodies->plan[slot].w, swing = (fabsf(m.turn) + fabsf(m.spin) * left) * outer;
    vvec half = {form.z, form.w};
    if (outer > 0)
        half = (vvec){least(fabsf(form.x) * form.z + fabsf(form.y) * form.w + swing, outer),
                      least(fabsf(form.y) * form.z + fabsf(form.x) * form.w + swing, outer)};
    vvec at = {place.x + m.shift.x, place.y + m.shift.y}, travel = times(m.velocity, left);
    float margin = world->step.fall + 3e-7F * (fabsf(at.x) + fabsf(at.y) + outer);
    return (row){
        at.x + least(travel.x, 0) - half.x - margin, at.y + least(travel.y, 0) - half.y - margin,
        at.x + most(travel.x, 0) + half.x + margin, at.y + most(travel.y, 0) + half.y + margin};
}

static bool may_collide(const jo_world *world, uint32_t a, uint32_t b) {
    if (a == b) return false;
    return !world->joints.list.count || jo_table_find(&world->table, a, b) != JOINED;
}

static void count_hit(jo_world *world, uint32_t slot, bool lossy) {
    body_hits *hits = &world->bodies.hits[slot];
    if (!hits->hits++) PUSH(world->struck) = slot;
    if (lossy && hits->lossy_hits < UINT8_MAX) hits->lossy_hits++;
    if (!is_asleep(&world->bodies, slot)) return;
    jo_request_wake(world, slot);
    jo_set_mover(world, slot, true);
}

/* It keeps its velocity. Returns whether it was free until now. */
static bool hold_still(jo_world *world, uint32_t slot, float now) {
    body_store *bodies = &world->bodies;
    if ((bodies->flags[slot] & (DYNAMIC | FROZEN)) != DYNAMIC || !ROOM_FOR(world, world->struck, 1))
        return false;
    motion m = motion_of(world, slot, world->step.h - now);
    bodies->shift[slot] = (row){m.shift.x, m.shift.y, m.turn, bodies->shift[slot].w};
    bodies->flags[slot] |= FROZEN;
    count_hit(world, slot, true);
    return true;
}

/* Finds the neighbours along a dynamic body's new path, and watches the new ones from now on. */
static void sweep_body(jo_world *world, uint32_t slot, float now) {
    body_store *bodies = &world->bodies;
    if (!world->searches_left) {
        hold_still(world, slot, now);
        return;
    }
    row known = bodies->flags[slot] & SWEPT ? bodies->bounds[slot] : EMPTY_BOX;
    row box = box_union(box_ahead(world, slot, now), known);
    if (!ROOM_FOR(world, world->swept, 1)) return;
    if (!(bodies->flags[slot] & SWEPT)) PUSH(world->swept) = slot;
    bodies->flags[slot] |= SWEPT;
    bodies->bounds[slot] = box;
    jo_grow_in_tree(world, slot, box);
    if (!jo_search_tree(world, box)) world->short_of_memory = true;
    world->searches_left -=
        world->hits.count < world->searches_left ? world->hits.count : world->searches_left;
    EACH (hit, world->hits) {
        if (!may_collide(world, slot, *hit)) continue;
        watched_pair pair = {slot, *hit, false};
        if ((bodies->flags[slot] | bodies->flags[*hit]) & FROZEN ||
            may_meet(bodies, &slot, hit, 0, world->step.h - now, &world->step))
            foresee(world, pair, now);
        if (!boxes_meet(known, bodies->bounds[*hit])) watch(world, pair);
    }
}

static void kick(jo_world *world, uint32_t slot, vvec impulse, float moment, float before) {
    body_store *bodies = &world->bodies;
    row matter = bodies->matter[slot];
    row change = {impulse.x * matter.x, impulse.y * matter.x, moment * matter.y, 0};
    row *changed[] = {&bodies->velocity[slot], &bodies->unpushed[slot], &bodies->shift[slot]};
    for (int i = 0; i < 3; i++) {
        float scale = i == 2 ? before : 1;
        changed[i]->x += change.x * scale;
        changed[i]->y += change.y * scale;
        changed[i]->z += change.z * scale;
    }
}

static bool is_spent(const jo_world *world, uint32_t slot) {
    body_hits hits = world->bodies.hits[slot];
    return hits.hits >= MOST_HITS || hits.lossy_hits >= MOST_LOSSY_HITS ||
           world->bodies.flags[slot] & FROZEN;
}

/* The pair's contact, if the solver has one. */
static bool find_awake(const jo_world *world, uint32_t a, uint32_t b, contact *found) {
    contact_ref ref = jo_table_find(&world->table, a, b);
    if (group_of(ref) >= AWAKE_GROUPS) return false;
    *found = contact_at(world, ref);
    return true;
}

static void hand_to_solver(jo_world *world, impact_event event, bool dangerous) {
    contact c;
    if (find_awake(world, event.a, event.b, &c)) {
        c.block->owned &= (uint16_t) ~(1U << c.lane);
        c.block->bounce_above[c.lane] = ABSENT;
    }
    if (!dangerous) return;
    if (hold_still(world, event.a, event.time)) sweep_body(world, event.a, event.time);
    if (hold_still(world, event.b, event.time)) sweep_body(world, event.b, event.time);
}

static void strike(jo_world *world, impact_event event) {
    body_store *bodies = &world->bodies;
    if (!ROOM_FOR(world, world->struck, 2) || !ROOM_FOR(world, world->impacts, 1)) return;
    pair_path path;
    trace_path(world, event.a, event.b, event.time, &path);
    vmanifold m = jo_manifold_of(world, &path);
    contact c;
    bool deep = m.gap < -DEEP * path.pair.inner;
    if (deep && find_awake(world, path.a, path.b, &c) && c.block->tangled[c.lane] > 0) return;

    float pushed =
        2 * PUSH_UNIT * (float)(bodies->hits[path.a].pushed + bodies->hits[path.b].pushed);
    bounce hit = jo_bounce(bodies, &path, &m, world->step.threshold + pushed);
    if (!world->hits_left || is_spent(world, path.a) || is_spent(world, path.b)) {
        hand_to_solver(world, event,
                       deep || hit.record.approach_speed > hard_speed(world, path.pair.inner));
        return;
    }
    if (pushed > 0 && !hit.record.bounced) hand_to_solver(world, event, false);
    world->hits_left--;
    float before = world->step.h - event.time;
    if (hit.record.normal_impulse > 0) {
        vvec moved = motion_of(world, path.b, before).shift;
        hit.record.point = (jo_point){bodies->position[path.b].x + (moved.x + hit.record.arm_b.x),
                                      bodies->position[path.b].y + (moved.y + hit.record.arm_b.y)};
        PUSH(world->impacts) = hit.record;
    }
    bool lossy =
        !hit.record.bounced || most(bodies->matter[path.a].w, bodies->matter[path.b].w) < 1;
    bool moves_a = bodies->flags[path.a] & DYNAMIC, moves_b = bodies->flags[path.b] & DYNAMIC;
    if (moves_a) kick(world, path.a, opposite(hit.impulse), -hit.moment_a, before);
    if (moves_b) kick(world, path.b, hit.impulse, hit.moment_b, before);
    if (moves_a) count_hit(world, path.a, lossy);
    if (moves_b) count_hit(world, path.b, lossy);
    if (moves_a) sweep_body(world, path.a, event.time);
    if (moves_b) sweep_body(world, path.b, event.time);
}

/* The speed that pushes an overlap apart is only lent, and the solver takes it back. A bounce would
 * keep it, and a bouncy pile would rattle for ever; so such bodies need more speed to bounce. */
static void note_pushes(jo_world *world, bool begin) {
    body_store *bodies = &world->bodies;
    for (uint32_t group = 0; world->any_bouncy && group < AWAKE_GROUPS; group++) {
        softness soft = color_of(group) > CROWDED ? world->step.fixed_contact : world->step.contact;
        EACH (c, world->groups[group].blocks) {
            EACH_BIT (i, c->squeezed & c->used) {
                float depth = -least(c->separation[0][i],
                                     has_two_points(kind_of(group)) ? c->separation[1][i] : 0);
                float speed = least(
                    depth * soft.rate,
                    push_speed(least(bodies->velocity[c->a[i]].w, bodies->velocity[c->b[i]].w)));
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

void jo_begin_impacts(jo_world *world) {
    world->watch.count = world->impacts.count = 0;
    world->any_tangled = world->any_bouncy = false;
    for (uint32_t group = 0; group < AWAKE_GROUPS; group++) {
        EACH (c, world->groups[group].blocks) {
            world->any_tangled |= c->untangling != 0;
            EACH_BIT (i, c->watched)
                watch(world, (watched_pair){c->a[i], c->b[i], c->owned >> i & 1});
        }
    }
    note_pushes(world, true);
}

/* In id order, since each one's new box can be found by the next. */
static void sweep_strays(jo_world *world) {
    body_store *bodies = &world->bodies;
    size_t count = 0;
    EACH (block, bodies->moving)
        count += (size_t)__builtin_popcount(lanes_flagged(bodies, *block, STRAYED));
    if (!jo_begin_sort(world, count)) {
        world->short_of_memory = true;
        return;
    }
    EACH (block, bodies->moving) {
        EACH_BIT (i, lanes_flagged(bodies, *block, STRAYED)) {
            uint32_t slot = *block * BLOCK + i;
            bodies->flags[slot] &= (uint16_t)~STRAYED;
            if (bodies->flags[slot] & DYNAMIC)
                PUSH(world->sorted) = (keyed){bodies->id[slot], slot};
        }
    }
    jo_end_sort(world);
    EACH (stray, world->sorted) sweep_body(world, (uint32_t)stray->value, 0);
}

static void screen(void *context, int part, int parts) {
    jo_world *world = context;
    range share = share_of(world->watch.count, part, parts);
    for (uint32_t i = share.begin; i < share.end; i++) {
        watch_block *block = &world->watch.items[i];
        block->likely = (uint16_t)world->kernels->screen(&world->bodies, block, &world->step);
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

INLINE void fetch_leaf(const jo_world *world, uint32_t slot) {
    const tree_leaf *leaf = &world->tree.leaves.items[world->bodies.leaf_lane[slot] / BLOCK];
    for (size_t at = 0; at < sizeof *leaf; at += sizeof(column))
        __builtin_prefetch((const char *)leaf + at);
}

static void strike_in_order(jo_world *world) {
    const body_store *bodies = &world->bodies;
    while (world->events.count) {
        impact_event event = pop_event(world);
        const impact_event *next = world->events.items;
        fetch_body(bodies, next->a), fetch_body(bodies, next->b);
        if (event.hits_a != bodies->hits[event.a].hits ||
            event.hits_b != bodies->hits[event.b].hits)
            continue;
        fetch_leaf(world, event.a), fetch_leaf(world, event.b);
        strike(world, event);
    }
}

void jo_resolve_impacts(jo_world *world, bool any_strayed) {
    body_store *bodies = &world->bodies;
    world->hits_left = (size_t)4 * MOST_HITS + 8 * (size_t)bodies->awake;
    world->searches_left = 16 * world->hits_left;
    jo_run(world, screen, world, world->watch.count);
    EACH (block, world->watch)
        EACH_BIT (i, block->likely)
            foresee(world, (watched_pair){block->a[i], block->b[i], block->owned >> i & 1}, 0);
    if (any_strayed) sweep_strays(world);
    strike_in_order(world);
    EACH (slot, world->struck) {
        bodies->hits[*slot].hits = bodies->hits[*slot].lossy_hits = 0;
        bodies->flags[*slot] &= (uint16_t)~FROZEN;
    }
    world->struck.count = 0;
}

void jo_end_impacts(jo_world *world) {
    EACH (slot, world->swept) world->bodies.flags[*slot] &= (uint16_t)~SWEPT;
    world->swept.count = 0;
    note_pushes(world, false);
}
