#include "paths.h"

#include "forecast.h"
#include "physics/body/piece_bounds.h"
#include "physics/broad/filter.h"
#include "physics/broad/search.h"
#include "trace.h"

/* A box around where the piece can be, from now to the end of the step. */
static bounding_box box_ahead(const path_search *paths, uint32_t piece, float now) {
    const body_store *bodies = paths->bodies;
    uint32_t slot = body_of(bodies, piece);
    const step_params *step = paths->step;
    float before = step->h - now, left = step->duration - step->elapsed + before;
    body_trace m = trace_body(bodies, &slot, before, step);
    float outer = bodies->plan[slot].outer_radius, turn = fabsf(m.turn) + fabsf(m.spin) * left;
    vvec start = plus(XY(bodies->place[slot]), m.shift), travel = times(m.velocity, left);
    vshape shape;
    if (piece != slot) load_piece(&shape, bodies, &piece, &slot);
    vbox box = piece != slot ? box_of_piece(&shape, start, travel, turn, step->fall)
                             : swept_box(start, travel, load_form(&bodies->form[slot]), outer,
                                         turn * outer, step->fall);
    return (bounding_box){box.min_x, box.min_y, box.max_x, box.max_y};
}

static void add_seekers(path_search *paths, uint32_t slot, float time, bool must_search) {
    EACH_PIECE (piece, paths->bodies, slot)
        if (ROOM_FOR(paths->work, paths->seekers, 1))
            PUSH(paths->seekers) = (seeker){piece, time, must_search};
}

void jo_note_new_path(path_search *paths, uint32_t slot, float time) {
    add_seekers(paths, slot, time, true);
}

void jo_note_strays(path_search *paths) {
    body_store *bodies = paths->bodies;
    EACH (block, bodies->moving) {
        EACH_BIT (i, lanes_flagged(bodies, *block, STRAYED)) {
            uint32_t slot = *block * BLOCK + i;
            bodies->flags[slot] &= (uint16_t)~STRAYED;
            add_seekers(paths, slot, 0, false);
        }
    }
}

/* One that has searched before, and stays within that box, has its neighbours watched already. */
static void look_ahead(void *context, int part, int parts) {
    const path_search *paths = context;
    body_store *bodies = paths->bodies;
    range share = share_of(paths->seekers.count, part, parts);
    for (seeker *s = paths->seekers.items + share.begin; s < paths->seekers.items + share.end;
         s++) {
        bounding_box *bounds = &bodies->bounds[s->slot];
        s->ahead = box_ahead(paths, s->slot, s->time);
        s->must_search |= !(bodies->flags[s->slot] & SEARCHED) || !box_holds(*bounds, s->ahead);
        if (!s->must_search) continue;
        *bounds = box_union(*bounds, s->ahead);
        s->outgrown = !box_holds(bodies->fat[s->slot], s->ahead);
    }
}

/* Lets the seekers be found along their new paths, and keeps those that must search. */
static void file_new_paths(path_search *paths) {
    uint16_t *flags = paths->bodies->flags;
    uint32_t kept = 0;
    if (!ROOM_FOR(paths->work, paths->searched, paths->seekers.count)) paths->seekers.count = 0;
    if (!paths->seekers.count) return;
    jo_run(paths->work, look_ahead, paths, paths->seekers.count / 4);
    EACH (s, paths->seekers) {
        if (!s->must_search) continue;
        if (!(flags[s->slot] & SEARCHED)) PUSH(paths->searched) = s->slot;
        flags[s->slot] |= SEARCHED;
        if (s->outgrown) jo_grow_in_tree(paths->tree, s->slot, s->ahead);
        paths->seekers.items[kept++] = *s;
    }
    paths->seekers.count = kept;
}

/* Keeps those that the seeker could have an impact with, and returns how many. */
static uint32_t sieve(const path_search *paths, const seeker *s, uint32_t *slots, float *times,
                      size_t count, forecaster *f) {
    const body_store *bodies = paths->bodies;
    const pair_table *joined = paths->joints->list.count ? &paths->watch->contacts->table : NULL;
    uint32_t kept = 0, own = body_of(bodies, s->slot);
    for (size_t i = 0; i < count; i++) {
        uint32_t other = body_of(bodies, slots[i]);
        impact_role role = other == own || !((bodies->flags[own] | bodies->flags[other]) & DYNAMIC)
                               ? NO_APPROACH
                               : role_of(paths->watch, own, other, false);
        if (role == NO_APPROACH || !may_collide(bodies, joined, s->slot, slots[i])) continue;
        times[kept] = NO_IMPACT;
        if (may_meet(bodies, &own, &other, 0, paths->step->h - s->time, paths->step)) {
            times[kept] = most(s->time, bodies->hits[other].time);
            jo_forecast(f, s->slot, slots[i], role, &times[kept]);
        }
        slots[kept++] = slots[i];
    }
    return kept;
}

static size_t room_in(const sightings *found) {
    return found->slots.capacity < found->times.capacity ? found->slots.capacity
                                                         : found->times.capacity;
}

typedef struct {
    path_search *paths;
    int parts;
    size_t wanted[JO_MAX_THREADS];
} search_job;

static void search_share(void *context, int part, int parts) {
    search_job *job = context;
    const path_search *paths = job->paths;
    const sightings *found = &paths->found[part];
    range share = share_of(paths->seekers.count, part, parts);
    size_t used = 0, wanted = 0;
    forecaster f;
    jo_begin_forecasts(&f, paths->watch->batches);
    if (!part) job->parts = parts;
    for (seeker *s = paths->seekers.items + share.begin; s < paths->seekers.items + share.end;
         s++) {
        size_t room = used < room_in(found) ? room_in(found) - used : 0;
        uint32_t *slots = room ? found->slots.items + used : NULL;
        size_t count = jo_search_near(paths->tree, s->slot, slots, room);
        if (used + count > wanted) wanted = used + count;
        s->found.begin = (uint32_t)used;
        if (slots && count <= room)
            count = sieve(paths, s, slots, found->times.items + used, count, &f);
        s->found.end = (uint32_t)(used += count);
    }
    jo_end_forecasts(&f);
    job->wanted[part] = wanted;
}

/* Workers can't allocate, so a search that runs out of room is run again with more. */
static int search_for_seekers(path_search *paths) {
    search_job job;
    job.paths = paths;
    for (bool complete = false; !complete;) {
        jo_run(paths->work, search_share, &job, paths->seekers.count);
        complete = true;
        for (int i = 0; i < job.parts; i++) {
            complete &= job.wanted[i] <= room_in(&paths->found[i]);
            if (!ROOM_FOR(paths->work, paths->found[i].slots, job.wanted[i]) ||
                !ROOM_FOR(paths->work, paths->found[i].times, job.wanted[i]))
                return 0;
        }
    }
    return job.parts;
}

void jo_foresee_new_paths(path_search *paths, event_array *events) {
    const body_store *bodies = paths->bodies;
    file_new_paths(paths);
    int parts = paths->seekers.count ? search_for_seekers(paths) : 0;
    for (int part = 0; part < parts; part++) {
        const sightings *found = &paths->found[part];
        range share = share_of(paths->seekers.count, part, parts);
        for (const seeker *s = paths->seekers.items + share.begin;
             s < paths->seekers.items + share.end; s++) {
            if (!ROOM_FOR(paths->work, paths->neighbours, s->found.end - s->found.begin)) continue;
            uint16_t hits = bodies->hits[body_of(bodies, s->slot)].hits;
            for (uint32_t i = s->found.begin; i < s->found.end; i++) {
                PUSH(paths->neighbours) = (neighbour){s->slot, found->slots.items[i], hits};
                if (found->times.items[i] >= 0)
                    jo_add_event(paths->watch, events, s->slot, found->slots.items[i],
                                 found->times.items[i]);
            }
        }
    }
    paths->seekers.count = 0;
}

void jo_watch_neighbours(path_search *paths) {
    bool more_substeps = paths->step->elapsed + paths->step->h / 2 < paths->step->duration;
    EACH (n, paths->neighbours)
        if (more_substeps && n->hits == paths->bodies->hits[body_of(paths->bodies, n->slot)].hits)
            jo_watch_pair(paths->watch, n->slot, n->other, (contact){NULL});
    paths->neighbours.count = 0;
}

void jo_end_paths(path_search *paths) {
    EACH (slot, paths->searched) paths->bodies->flags[*slot] &= (uint16_t)~SEARCHED;
    paths->searched.count = 0;
}
