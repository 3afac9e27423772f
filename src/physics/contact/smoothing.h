/* Contacts that are not to be made as the two pieces alone would have them: at a seam, and from
 * behind a one-way surface. */
#ifndef PHYSICS_CONTACT_SMOOTHING_H
#define PHYSICS_CONTACT_SMOOTHING_H

#include "one_way.h"
#include "seams.h"

/* Whether the path of `other` comes within its own size of a piece that `piece` runs on into. */
bool jo_nears_seam(const seam_store *seams, uint32_t piece, uint32_t other);

static inline bool may_hide_contact(const seam_store *seams, uint32_t piece_a, uint32_t piece_b) {
    const body_store *bodies = seams->bodies;
    return (bodies->flags[piece_a] & SEAMED && jo_nears_seam(seams, piece_a, piece_b)) ||
           (bodies->flags[piece_b] & SEAMED && jo_nears_seam(seams, piece_b, piece_a)) ||
           traits_in(bodies, piece_a, piece_b, ONE_WAY);
}

/* If the normal comes from a buried corner or face, collides with the open face instead, or leaves
 * no points. Returns whether it changed the manifold. */
bool jo_smooth_seams(const seam_store *seams, const pair_path *path, vmanifold *manifold,
                     meeting_kind meeting);
/* Likewise for a point on a SEAMED piece, in its body's frame: the normal of the open face there.
 */
jo_vec2 jo_open_normal(const seam_store *seams, uint32_t piece, jo_vec2 surface, jo_vec2 outward);

#endif
