/* Starts loading what a kernel will soon need. In a world larger than the cache,
 * the wait for it would be longer than the work. A processor has room for only about a dozen loads
 * at a time, and stalls on more, so kernels spread these calls between their stages. */
#ifndef PHYSICS_FETCH_H
#define PHYSICS_FETCH_H

#include "lanes.h"

/* The same line of the block after next. A pass reads a scattered half of a block's lines, which
 * the processor can't foresee. */
INLINE void fetch_ahead(const void *line) {
    __builtin_prefetch((const char *)line + 2 * sizeof(contact_block));
}

INLINE void fetch_for_opening(const contact_block *c, pair_kind kind, bool with_separation) {
    fetch_ahead(c), fetch_ahead(c->a), fetch_ahead(c->b);
    fetch_ahead(c->normal_x), fetch_ahead(c->normal_y);
    for (int k = 0; k <= has_two_points(kind); k++) {
        fetch_ahead(c->impulse[k]);
        if (with_separation) fetch_ahead(c->separation[k]);
        if (kind != CIRCLES) fetch_ahead(c->arm_a[k]);
        if (has_two_points(kind)) fetch_ahead(c->arm_b[k]);
    }
}

INLINE void fetch_masses(const contact_block *c, bool with_inertia) {
    fetch_ahead(c->inverse_mass_a), fetch_ahead(c->inverse_mass_b);
    if (with_inertia) fetch_ahead(c->inverse_inertia_a), fetch_ahead(c->inverse_inertia_b);
}

INLINE void fetch_for_friction(const contact_block *c, bool to_solve) {
    fetch_ahead(c->tangent_arm_a), fetch_ahead(c->tangent_arm_b), fetch_ahead(c->tangent_impulse);
    if (!to_solve) return;
    fetch_ahead(c->friction), fetch_ahead(c->tangent_mass);
    fetch_ahead(c->normal_total), fetch_ahead(c->tangent_total);
}

/* `count` rows, a few blocks on from `slot`. */
INLINE void fetch_run(const row *rows, uint32_t slot, int count) {
    enum { LEAD = 128, ROWS_IN_LINE = 64 / sizeof(row) };
    for (int i = 0; i < count; i += ROWS_IN_LINE) __builtin_prefetch(rows + slot + LEAD + i);
}

/* Contacts are mostly in order of slot, but too roughly for the processor to see it. */
INLINE void fetch_bodies(const row *rows, const contact_block *c) {
    if (rows) fetch_run(rows, c->b[0], 3 * BLOCK);
}

/* Idle pairs are in no order. */
INLINE void fetch_pairs(const row *rows, const idle_block *block, uint32_t i) {
    for (uint32_t lane = i; lane < i + LANES; lane++) {
        __builtin_prefetch(rows + block->a[lane]);
        __builtin_prefetch(rows + block->b[lane]);
    }
}

#endif
