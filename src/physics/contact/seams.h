/* Seams between flush static bodies. A body that sinks a hair into one tile would meet the buried
 * side of the next. So each face that runs on into a neighbour is noted, and a contact that comes
 * from inside that neighbour is made with the face instead. */
#ifndef PHYSICS_CONTACT_SEAMS_H
#define PHYSICS_CONTACT_SEAMS_H

#include "path.h"
#include "physics/broad/quadtree.h"

/* Where a static face runs on into a neighbour's. */
typedef struct {
    uint32_t slot, neighbour, face;
    float direction; /* 1 past the face's end, -1 past its start */
} seam;

typedef struct {
    workspace *work;
    body_store *bodies;
    quadtree *tree;

    ARRAY(seam) list; /* in order of slot */
} seam_store;

void jo_free_seams(seam_store *seams);
bool jo_find_seams(seam_store *seams);
/* If the normal comes from a buried corner or face, collides with the open face instead. */
bool jo_smooth_seams(const seam_store *seams, const pair_path *path, vmanifold *manifold);
/* `point` is relative to the body's centre. */
bool jo_holds_point(const body_store *bodies, uint32_t slot, vvec point);

#endif
