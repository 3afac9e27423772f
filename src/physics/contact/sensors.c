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

/* Notes the shares of the step at which two pieces first and last overlap. */
static void look_at(sensor_watch *sensors, uint32_t sensor, uint32_t other) {
    const body_store *bodies = sensors->bodies;
    pair_path path;
    jo_planned_path(bodies, sensor, other, &path);
    body_shift a = bodies->shift[body_of(bodies, path.a)],
               b = bodies->shift[body_of(bodies, path.b)];
    path.velocity = minus(XY(a), XY(b));
    path.spin_a = a.turn;
    path.spin_b = b.turn;
    float first = first_overlap(path, 1);
    advance_path(&path, path.kind, 1);
    float before_end = first_overlap(path, -1);
    if ((first < 0 && before_end != 0) || !ROOM_FOR(sensors->work, sensors->seen, 1)) return;
    first = first < 0 ? 1 : first;
    PUSH(sensors->seen) = (jo_passage){bodies->id[sensor], bodies->id[other], first,
                                       before_end == 0  ? STILL_INSIDE
                                       : before_end < 0 ? first
                                                        : most(1 - before_end, first)};
}

static void look_around(sensor_watch *sensors, uint32_t sensor) {
    const body_store *bodies = sensors->bodies;
    if (!jo_search_tree(sensors->tree, bodies->bounds[sensor])) {
        sensors->work->short_of_memory = true;
        return;
    }
    EACH (hit, sensors->tree->hits)
        if (bodies->details[body_of(bodies, *hit)].type != JO_STATIC &&
            !(bodies->traits[*hit] & SENSOR) && may_touch(bodies, sensors->table, sensor, *hit))
            look_at(sensors, sensor, *hit);
}

static uint64_t key_of(const jo_passage *p) { return (uint64_t)p->sensor << 32 | p->body; }

/* Takes all that was seen of one pair of bodies. */
static jo_passage take_seen(const sensor_watch *sensors, uint32_t *at) {
    const keyed_array *sorted = &sensors->work->sorted;
    jo_passage whole = sensors->seen.items[sorted->items[*at].value];
    while (++*at < sorted->count && sorted->items[*at].key == key_of(&whole)) {
        const jo_passage *more = &sensors->seen.items[sorted->items[*at].value];
        whole.begin_time = fmin(whole.begin_time, more->begin_time);
        whole.end_time = fmax(whole.end_time, more->end_time);
    }
    return whole;
}

/* Both what was open and what was seen are in order. */
static void compare(sensor_watch *sensors) {
    const keyed_array *sorted = &sensors->work->sorted;
    double seconds = sensors->step->seconds, start = (double)sensors->step->steps_done * seconds;
    for (uint32_t old = 0, at = 0; old < sensors->open.count || at < sorted->count;) {
        uint64_t was = old < sensors->open.count ? key_of(&sensors->open.items[old]) : UINT64_MAX,
                 is = at < sorted->count ? sorted->items[at].key : UINT64_MAX;
        jo_passage seen =
            is <= was && at < sorted->count ? take_seen(sensors, &at) : (jo_passage){0};
        jo_passage passage =
            was <= is ? sensors->open.items[old++]
                      : (jo_passage){seen.sensor, seen.body, start + seen.begin_time * seconds};
        if (seen.end_time < STILL_INSIDE) passage.end_time = start + seen.end_time * seconds;
        if (is < was) PUSH(sensors->begun) = passage;
        if (seen.end_time < STILL_INSIDE)
            PUSH(sensors->ended) = passage;
        else
            PUSH(sensors->next) = passage;
    }
    passage_array spare = sensors->open;
    sensors->open = sensors->next;
    sensors->next = spare;
}

void jo_watch_sensors(sensor_watch *sensors) {
    const body_store *bodies = sensors->bodies;
    workspace *work = sensors->work;
    sensors->begun.count = sensors->ended.count = sensors->seen.count = sensors->next.count = 0;
    if (!(bodies->any_traits & SENSOR) && !sensors->open.count) return;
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
        PUSH(work->sorted) = (keyed){key_of(&sensors->seen.items[i]), i};
    jo_end_sort(work);
    compare(sensors);
}
