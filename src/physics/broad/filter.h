/* Which pieces may meet. */
#ifndef PHYSICS_BROAD_FILTER_H
#define PHYSICS_BROAD_FILTER_H

#include "pair_table.h"
#include "physics/body/bodies.h"

typedef struct {
    uint32_t layers, collides_with, group;
} collision_filter;

static inline collision_filter filter_in(const jo_body_def *def, uint32_t part_index) {
    const jo_part *part = def->parts ? &def->parts[part_index] : NULL;
    uint32_t own = part ? part->own : 0, layers = own & JO_OWN_LAYERS ? part->layers : def->layers;
    uint32_t mask = own & JO_OWN_COLLIDES_WITH ? part->collides_with
                    : def->collides_with       ? def->collides_with
                                               : layers;
    if (def->intangible && !(own & (JO_OWN_LAYERS | JO_OWN_COLLIDES_WITH))) mask = 0;
    return def->disabled ? (collision_filter){0} : (collision_filter){layers, mask, def->group};
}

static inline collision_filter filter_of(const body_store *bodies, uint32_t piece) {
    if (!(bodies->traits[piece] & FILTERED)) return (collision_filter){1, 1, 0};
    return filter_in(&bodies->extra[body_of(bodies, piece)]->def, bodies->piece[piece].part);
}

static inline bool filters_agree(collision_filter a, collision_filter b) {
    return a.layers & b.collides_with && b.layers & a.collides_with &&
           (!a.group || a.group != b.group);
}

/* By their layers, groups and joints. */
static inline bool may_touch(const body_store *bodies, const pair_table *table, uint32_t piece_a,
                             uint32_t piece_b) {
    uint32_t a = body_of(bodies, piece_a), b = body_of(bodies, piece_b);
    if (a == b || (traits_in(bodies, a, b, FILTERED) &&
                   !filters_agree(filter_of(bodies, piece_a), filter_of(bodies, piece_b))))
        return false;
    return !table || jo_table_find(table, a, b) != JOINED;
}

/* `table` may be NULL if they are known not to be joined. */
static inline bool may_collide(const body_store *bodies, const pair_table *table, uint32_t piece_a,
                               uint32_t piece_b) {
    return !traits_in(bodies, piece_a, piece_b, SENSOR) &&
           may_touch(bodies, table, piece_a, piece_b);
}

#endif
