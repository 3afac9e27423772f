#include "sensors.h"

#include "physics/broad/filter.h"
#include "physics/broad/search.h"
#include "sweep.h"

#define STILL_INSIDE 2.0 /* for an end, in place of a share of the step */

/* The share of the path that is gone before the two touch, or -1. With a `way` of -1 it is followed
 * backward. This is conservative advancement (Mirtich, 1996). */
static float first_overlap(pair_path path, float way) {
    enum { STRIDES = 64 };
    float spin = fabsf(path.spin_a) * path.pair.plan_a.outer_radius +
                 fabsf(path.spin_b) * path.pair.plan_b.outer_radius,
          gone = 0;
    for (int left = STRIDES; left > 0; left--) {
        vmanifold m = jo_collide_shapes(path.kind, &path.pair.a, &path.pair.b);
        if (m.gap <= TOUCHING * path.pair.inner) return gone;
        float fastest = way * dot(path.velocity, m.normal) + spin;
        if (!(fastest * (1 - gone) >= m.gap)) break;
        float stride = most(m.gap / fastest, left > STRIDES / 2 ? 0 : (1 - gone) / (float)left);
        advance_path(&path, path.kind, way * stride);
        gone += stride;
    }
    return -1;
}

static bool list_bends(sensor_watch *sensors, const impact_array *impacts) {
    const body_store *bodies = sensors->bodies;
    workspace *work = sensors->work;
    sensors->bends.count = 0;
    if (!jo_begin_sort(work, 2 * (size_t)impacts->count) ||
        !RESERVE(&work->heap, sensors->bends, 2 * (size_t)impacts->count))
        return false;
    for (uint32_t i = 0; i < 2 * impacts->count; i++) {
        uint32_t slot = i % 2 ? impacts->items[i / 2].b : impacts->items[i / 2].a;
        if (bodies->flags[slot] & DYNAMIC) PUSH(work->sorted) = (keyed){slot, i};
    }
    jo_end_sort(work);
    EACH (item, work->sorted) {
        const impact *hit = &impacts->items[item->value / 2];
        jo_vec2 arm = item->value % 2 ? hit->arm_b : hit->arm_a;
        jo_point start = bodies->position[item->key],
                 at = image_near(&bodies->cell,
                                 (jo_point){hit->point.x - arm.x, hit->point.y - arm.y}, start);
        PUSH(sensors->bends) = (path_bend){(uint32_t)item->key,
                                           hit->time / sensors->step->duration,
                                           {(float)(at.x - start.x), (float)(at.y - start.y)}};
    }
    return true;
}

/* How far a body had come at a share of the step. It lowers `until` to the body's next bend. */
static vvec shift_at(const sensor_watch *sensors, uint32_t slot, float share, float *until) {
    const path_bend *bends = sensors->bends.items;
    uint32_t low = 0, high = sensors->bends.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (bends[middle].slot < slot ||
            (bends[middle].slot == slot && bends[middle].share <= share))
            low = middle + 1;
        else
            high = middle;
    }
    body_shift whole = sensors->bodies->shift[slot];
    path_bend from = low && bends[low - 1].slot == slot ? bends[low - 1] : (path_bend){0},
              to = low < sensors->bends.count && bends[low].slot == slot
                       ? bends[low]
                       : (path_bend){slot, 1, {whole.x, whole.y}};
    *until = least(*until, to.share);
    return share >= 1 ? XY(whole)
                      : plus(XY(from.shift), times(minus(XY(to.shift), XY(from.shift)),
                                                   (share - from.share) / (to.share - from.share)));
}

/* Notes the shares of the step at which two pieces first and last overlap, along one straight leg.
 */
static void look_along(sensor_watch *sensors, pair_path path, jo_passage passage, float from,
                       float to) {
    float first = first_overlap(path, 1);
    advance_path(&path, path.kind, 1);
    float before_end = first_overlap(path, -1);
    if ((first < 0 && before_end != 0) || !ROOM_FOR(sensors->work, sensors->seen, 1)) return;
    first = first < 0 ? 1 : first;
    passage.begin_time = from + (to - from) * first;
    passage.end_time =
        before_end == 0 && to >= 1
            ? STILL_INSIDE
            : from + (to - from) * (before_end < 0 ? first : most(1 - before_end, first));
    PUSH(sensors->seen) = passage;
}

static void look_at(sensor_watch *sensors, uint32_t sensor, uint32_t other) {
    const body_store *bodies = sensors->bodies;
    pair_path start;
    jo_planned_path(bodies, sensor, other, &start);
    uint32_t a = body_of(bodies, start.a), b = body_of(bodies, start.b);
    float turn_a = bodies->shift[a].turn, turn_b = bodies->shift[b].turn, from = 0;
    while (from < 1) {
        float to = 1, unused = 1;
        vvec before = minus(shift_at(sensors, a, from, &to), shift_at(sensors, b, from, &to));
        pair_path leg = start;
        leg.pair.a.center = plus(leg.pair.a.center, before);
        turn_shapes(&leg, leg.kind, from * turn_a, from * turn_b);
        leg.velocity = minus(
            minus(shift_at(sensors, a, to, &unused), shift_at(sensors, b, to, &unused)), before);
        leg.spin_a = (to - from) * turn_a;
        leg.spin_b = (to - from) * turn_b;
        look_along(
            sensors, leg,
            (jo_passage){bodies->id[sensor], bodies->id[other], .part = bodies->piece[sensor].part},
            from, to);
        from = to;
    }
}

static void look_around(sensor_watch *sensors, uint32_t sensor) {
    const body_store *bodies = sensors->bodies;
    const jo_body_def *def = &bodies->extra[body_of(bodies, sensor)]->def;
    sensors->work->short_of_memory |= !jo_search_tree(sensors->tree, bodies->bounds[sensor]);
    EACH (hit, sensors->tree->hits)
        if ((bodies->traits[*hit] & SENSOR
                 ? def->sees_sensors
                 : def->sees_static || bodies->details[body_of(bodies, *hit)].type != JO_STATIC) &&
            may_touch(bodies, sensors->table, sensor, *hit))
            look_at(sensors, sensor, *hit);
}

static uint64_t key_of(const jo_passage *p) { return (uint64_t)p->sensor << 32 | p->body; }

static int compare_passages(const jo_passage *p, const jo_passage *q) {
    return key_of(p) != key_of(q) ? (key_of(p) < key_of(q) ? -1 : 1) : p->part - q->part;
}

/* NULL past the last. */
static const jo_passage *seen_at(const sensor_watch *sensors, uint32_t at) {
    const keyed_array *sorted = &sensors->work->sorted;
    return at < sorted->count ? &sensors->seen.items[(uint32_t)sorted->items[at].value] : NULL;
}

/* Takes all that one part has seen of one body. */
static jo_passage take_seen(const sensor_watch *sensors, uint32_t *at) {
    jo_passage whole = *seen_at(sensors, *at);
    for (const jo_passage *more;
         (more = seen_at(sensors, ++*at)) && !compare_passages(more, &whole);) {
        whole.begin_time = fmin(whole.begin_time, more->begin_time);
        whole.end_time = fmax(whole.end_time, more->end_time);
    }
    return whole;
}

/* Both what was open and what was seen are in order. */
static void compare(sensor_watch *sensors) {
    double seconds = sensors->step->seconds, start = time_of(sensors->step);
    for (uint32_t old = 0, at = 0; old < sensors->open.count || seen_at(sensors, at);) {
        int order = old == sensors->open.count ? 1
                    : !seen_at(sensors, at)
                        ? -1
                        : compare_passages(&sensors->open.items[old], seen_at(sensors, at));
        jo_passage seen = order >= 0 ? take_seen(sensors, &at) : (jo_passage){0};
        jo_passage passage = order <= 0
                                 ? sensors->open.items[old++]
                                 : (jo_passage){seen.sensor, seen.body,
                                                start + seen.begin_time * seconds, 0, seen.part};
        if (seen.end_time < STILL_INSIDE) passage.end_time = start + seen.end_time * seconds;
        if (order > 0) PUSH(sensors->begun) = passage;
        if (seen.end_time < STILL_INSIDE)
            PUSH(sensors->ended) = passage;
        else
            PUSH(sensors->next) = passage;
    }
    passage_array spare = sensors->open;
    sensors->open = sensors->next;
    sensors->next = spare;
}

void jo_watch_sensors(sensor_watch *sensors, const impact_array *impacts) {
    const body_store *bodies = sensors->bodies;
    workspace *work = sensors->work;
    sensors->begun.count = sensors->ended.count = sensors->seen.count = sensors->next.count = 0;
    if (!(bodies->any_traits & SENSOR) && !sensors->open.count) return;
    work->short_of_memory |= !list_bends(sensors, impacts);
    for (uint32_t block = 0; block < blocks_for(bodies->count); block++)
        EACH_BIT (i, lanes_marked(bodies->traits, block, SENSOR) &
                         ~lanes_marked(bodies->traits, block, IN_PIECES))
            look_around(sensors, block * BLOCK + i);
    size_t most = (size_t)sensors->seen.count + sensors->open.count;
    work->short_of_memory |= !jo_begin_sort(work, sensors->seen.count);
    if (work->short_of_memory || !ROOM_FOR(work, sensors->begun, most) ||
        !ROOM_FOR(work, sensors->ended, most) || !ROOM_FOR(work, sensors->next, most))
        return;
    for (uint32_t i = 0; i < sensors->seen.count; i++)
        PUSH(work->sorted) = (keyed){key_of(&sensors->seen.items[i]),
                                     (uint64_t)sensors->seen.items[i].part << 32 | i};
    jo_end_pair_sort(work);
    compare(sensors);
}
