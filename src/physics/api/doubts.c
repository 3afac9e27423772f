/* Whether the step is short enough for each island. None of this changes a result. */
#include "physics/base/sets.h"
#include "physics/contact/material.h"
#include "physics/world.h"

#include <math.h>

/* In radii; all but the first are means over an island. */
#define MOST_FALL 0.25 /* gravity times the step squared */
#define MOST_GIVE 0.1
#define MOST_TRAVEL 2.0 /* in a step, of pairs that meet */
enum { MANY_MEETINGS = 20 };

typedef struct {
    double sum;
    uint32_t count;
} mean;

typedef struct {
    mean radius, overlap, approach, stretch;
    double ringing, shaking; /* the fastest that the substeps could not follow, in rad/s */
} island_sums;

typedef struct {
    jo_world *world;
    island_sums *of_root;
    uint32_t *parents;
} survey;

static void add_term(mean *m, double term) { m->sum += term, m->count++; }
static double value_of(mean m) { return m.count ? m.sum / m.count : 0; }

/* Of whichever of the two can move. */
static island_sums *island_of(const survey *s, uint32_t a, uint32_t b) {
    return &s->of_root[root_in(s->parents, s->world->bodies.flags[a] & DYNAMIC ? a : b)];
}

static void find_islands(const survey *s) {
    const uint16_t *flags = s->world->bodies.flags;
    for (uint32_t slot = 0; slot < s->world->bodies.count; slot++)
        s->parents[slot] = slot, s->of_root[slot] = (island_sums){0};
    EACH_AWAKE_GROUP (group, &s->world->contacts)
        EACH (c, s->world->contacts.groups[group].blocks)
            EACH_BIT (i, c->used)
                if (flags[c->a[i]] & flags[c->b[i]] & DYNAMIC)
                    join_sets(s->parents, c->a[i], c->b[i]);
    EACH (joint, s->world->joints.list) {
        const uint32_t ends[] = {joint->a, joint->b, joint->carrier, joint->a};
        for (int k = 0; k < 3; k++)
            if (flags[ends[k]] & flags[ends[k + 1]] & DYNAMIC)
                join_sets(s->parents, ends[k], ends[k + 1]);
    }
}

/* Neither slack nor a material's own softness is a sign of a step that is too long. */
static void sum_contact(const survey *s, const contact_block *c, uint32_t i) {
    const body_store *bodies = &s->world->bodies;
    island_sums *island = island_of(s, c->a[i], c->b[i]);
    float give = c->compliant >> i & 1 ? DEEP * inner_of_pair(bodies, c->a[i], c->b[i]) : 0;
    if (c->open[i] != 0) add_term(&island->overlap, fmaxf(-c->gap[i] - c->slack[i] - give, 0));
    if (traits_in(bodies, c->a[i], c->b[i], COMPLIANT) && !(c->compliant >> i & 1) &&
        c->normal_total[i] > 0)
        island->ringing = fmax(island->ringing, jo_ringing_of(bodies, c->a[i], c->b[i]));
    for (int end = 0; end < 2; end++) {
        uint32_t slot = end ? c->b[i] : c->a[i];
        double rate = bodies->traits[slot] & OSCILLATING
                          ? FULL_TURN * bodies->extra[slot]->def.oscillation.frequency
                          : 0;
        if (rate * s->world->step.h > 2 * MOST_CURVED_TURN)
            island->shaking = fmax(island->shaking, rate);
    }
}

static void sum_islands(const survey *s, jo_contact_list begun) {
    const body_store *bodies = &s->world->bodies;
    for (uint32_t slot = 1; slot < bodies->count; slot++)
        if (is_awake(bodies, slot))
            add_term(&island_of(s, slot, slot)->radius, bodies->velocity[slot].inner_radius);
    EACH_AWAKE_GROUP (group, &s->world->contacts)
        EACH (c, s->world->contacts.groups[group].blocks)
            EACH_BIT (i, c->used) sum_contact(s, c, i);
    EACH (c, begun)
        add_term(
            &island_of(s, jo_slot_of(bodies, c->body_a), jo_slot_of(bodies, c->body_b))->approach,
            c->approach_speed);
    EACH (joint, s->world->joints.list) {
        island_sums *island = island_of(s, joint->a, joint->b);
        if (is_idle(bodies, joint)) continue;
        if (joint->def.type == JO_HINGE || joint->def.type == JO_WELD || joint->def.type == JO_ROD)
            add_term(&island->stretch, jo_joint_gap(bodies, joint));
        if (joint->ringing > 0)
            island->ringing = fmax(island->ringing, joint->ringing / s->world->step.h);
    }
}

/* A contact's or a joint's give goes as the square of the step. */
static bool is_in_doubt(const jo_world *world, const island_sums *island, jo_doubt *doubt) {
    double step = world->settings.time_step, radius = value_of(island->radius),
           fall = world->step.gravity_strength * step * step / radius,
           overlap = value_of(island->overlap) / radius,
           stretch = value_of(island->stretch) / radius,
           travel = value_of(island->approach) * step / radius;
    bool crowded =
        2 * island->overlap.count > island->radius.count && island->approach.count >= MANY_MEETINGS;
    *doubt = (jo_doubt){.bodies = island->radius.count, .radius = radius};
    if (island->ringing + island->shaking > 0) {
        double rate = fmax(island->ringing, island->shaking);
        doubt->cause = island->ringing > 0 ? JO_DOUBT_STIFFNESS : JO_DOUBT_SHAKING;
        doubt->amount = rate * world->step.h;
        doubt->time_step = (world->settings.substeps ? world->settings.substeps : MOST_SUBSTEPS) *
                           MOST_CURVED_TURN / 2 / rate;
    } else if (fall > MOST_FALL && (island->overlap.count || island->approach.count)) {
        doubt->cause = JO_DOUBT_FALL, doubt->amount = fall;
        doubt->time_step = jo_step_for_grains(radius, world->settings.gravity);
    } else if (overlap > MOST_GIVE || stretch > 4 * MOST_GIVE) {
        doubt->cause = overlap > MOST_GIVE ? JO_DOUBT_OVERLAP : JO_DOUBT_STRETCH;
        doubt->amount = overlap > MOST_GIVE ? overlap : stretch;
        doubt->time_step = step * sqrt(MOST_GIVE / 10 / doubt->amount);
    } else if (crowded && travel > MOST_TRAVEL) {
        doubt->cause = JO_DOUBT_TRAVEL, doubt->amount = travel;
        doubt->time_step = step / (2 * travel);
    }
    return doubt->amount > 0;
}

jo_status jo_world_doubts(jo_world *world, jo_doubt *doubts, size_t room, size_t *count) {
    const body_store *bodies = &world->bodies;
    *count = 0;
    jo_contact_list begun = jo_world_contacts_begun(world);
    survey s = {world,
                jo_scratch(&world->work, bodies->count * (sizeof *s.of_root + sizeof *s.parents))};
    if (!s.of_root) return jo_out_of_memory(&world->work);
    s.parents = (uint32_t *)(s.of_root + bodies->count);
    find_islands(&s);
    sum_islands(&s, begun);
    EACH (entry, bodies->by_id) {
        if (!entry->slot || !is_awake(bodies, entry->slot)) continue;
        island_sums *island = island_of(&s, entry->slot, entry->slot);
        jo_doubt doubt;
        if (island->radius.count && is_in_doubt(world, island, &doubt)) {
            doubt.body = entry->id;
            if (*count < room) doubts[*count] = doubt;
            ++*count;
        }
        island->radius.count = 0; /* so that it is judged once */
    }
    return JO_OK;
}

/* Grains of radius 0.25 m look rigid at the usual step. At a quarter of it they overlap a sixteenth
 * as much, and then have as few contacts as in LAMMPS. */
double jo_step_for_grains(double radius, jo_vec2 gravity) {
    double strength = hypotf(gravity.x, gravity.y);
    return JO_STEP_SECONDS / 4 *
           sqrt(radius / 0.25 * (strength > 0 ? USUAL_GRAVITY / strength : 1));
}
