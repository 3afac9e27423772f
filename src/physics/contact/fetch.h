/* Prefetching for the kernels that stream through contacts. */
#ifndef PHYSICS_CONTACT_FETCH_H
#define PHYSICS_CONTACT_FETCH_H

#include "contacts.h"
#include "physics/base/prefetch.h"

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

/* Contacts are mostly in order of slot, but too roughly for the processor to see it. */
INLINE void fetch_bodies(const void *rows, const contact_block *c) {
    if (rows) fetch_run(rows, c->b[0], 3 * BLOCK);
}

#endif
