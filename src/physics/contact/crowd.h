/* Crowds. Taking a heap's impacts one by one would replay its collapse at great cost, and tell
 * little. So two bodies that are both hemmed in, or have both been hit often of late, are left to
 * the solver. It bounces them by the same law, but at the nearest substep and along the step's
 * normal. */
#ifndef PHYSICS_CONTACT_CROWD_H
#define PHYSICS_CONTACT_CROWD_H

#include "contacts.h"
#include "physics/body/body_lanes.h"

/* A body that can't be moved is always crowded. */
static inline bool are_crowded(const body_store *bodies, uint32_t a, uint32_t b) {
    return (bodies->crowding[a] >= CROWDED) & (bodies->crowding[b] >= CROWDED);
}

/* By the share of its energy that the hit has lost. */
static inline void count_toward_crowd(body_store *bodies, uint32_t slot, float restitution) {
    int crowding = bodies->crowding[slot] +
                   (int)ceilf(CROWDING_OF_A_HIT * (1 - restitution * restitution) - 0.5F);
    bodies->crowding[slot] = (uint8_t)(crowding < MOST_CROWDING ? crowding : MOST_CROWDING);
}

/* Impacts still guard a crowd from passing through walls, and through bodies that are nearly walls.
 */
typedef enum { EVENLY_MATCHED, AGAINST_HEAVY, AGAINST_KINEMATIC, AGAINST_STATIC } pair_match;

static inline bool outweighs(const body_store *bodies, uint32_t heavy, uint32_t light) {
    return WALL_LIKE * bodies->matter[heavy].inverse_mass < bodies->matter[light].inverse_mass;
}

static inline pair_match match_of(const body_store *bodies, uint32_t a, uint32_t b) {
    for (int end = 0; end < 2; end++) {
        unsigned flags = bodies->flags[end ? b : a];
        if (!(flags & DYNAMIC)) return flags & MOVER ? AGAINST_KINEMATIC : AGAINST_STATIC;
    }
    return outweighs(bodies, a, b) || outweighs(bodies, b, a) ? AGAINST_HEAVY : EVENLY_MATCHED;
}

static inline void leave_to_solver(contact_block *c, uint32_t lane, const body_store *bodies,
                                   const step_params *step) {
    uint16_t bit = (uint16_t)(1U << lane),
             rebounds = (c->bouncy | c->rebounding) & bit & (uint16_t)~c->direct;
    float inner = inner_of_pair(bodies, c->a[lane], c->b[lane]);
    c->owned &= (uint16_t)~bit;
    c->rebounding |= rebounds;
    c->bounce_above[lane] =
        rebounds ? crowd_threshold(step, falls_of(bodies, c->a + lane, c->b + lane, step), inner)
                 : ABSENT;
}

#endif
