/* Bounces and hard hits, one at a time and in order of time, with the shapes as they then lie.
 *
 * This runs after the bodies have moved through a substep, so a path is read backward from its
 * end, and an impact that changes a velocity also moves that end. A struck body searches the
 * quadtree along its new path, which is why nothing tunnels. Work is capped: a pair past the cap
 * goes to the solver, and is held still for the rest of the substep if it is closing fast. */
#ifndef PHYSICS_IMPACT_IMPACTS_H
#define PHYSICS_IMPACT_IMPACTS_H

#include "physics/joint/joints.h"

typedef struct {
    uint32_t a, b;
    bool owned;
} watched_pair;

typedef struct {
    uint32_t a[BLOCK], b[BLOCK];
    column slowest; /* m/s; a pair whose surfaces move slower than this has no impact */
    uint16_t used, owned, likely;
} watch_block;

typedef struct {
    float time;
    uint32_t a, b;
    uint16_t hits_a, hits_b; /* the event is stale once either has been hit again */
    bool owned;
} impact_event;

typedef struct {
    /* The watched pairs that could have an impact in this substep. */
    uint32_t (*screen)(const body_store *bodies, const watch_block *block, const step_params *step);
} impact_kernels;

typedef struct {
    workspace *work;
    body_store *bodies;
    quadtree *tree;
    contact_store *contacts;
    const seam_store *seams;
    const joint_store *joints;
    const step_params *step;
    const impact_kernels *kernels;

    ARRAY(watch_block) watch;
    ARRAY(impact_event) events; /* a heap, earliest first */
    impact_array made;          /* in this step */
    index_array struck, swept;
    size_t hits_left, searches_left; /* in this substep */
    bool any_tangled, any_bouncy;    /* in this step */
} impact_solver;

void jo_free_impacts(impact_solver *impacts);
void jo_begin_impacts(impact_solver *impacts);
void jo_resolve_impacts(impact_solver *impacts, bool any_strayed);
void jo_end_impacts(impact_solver *impacts);

#endif
