/* Bounces and hard hits, each at its own time and with the shapes as they then lie.
 *
 * They are taken in rounds. A round has the impacts that are the earliest for both their bodies.
 * Those share no body, so they run on lanes and threads, and their order can't matter. The bodies
 * that were struck then look along their new paths, which gives the next round its impacts. */
#ifndef PHYSICS_IMPACT_IMPACTS_H
#define PHYSICS_IMPACT_IMPACTS_H

#include "jointed.h"
#include "paths.h"

typedef struct {
    workspace *work;
    body_store *bodies;
    const direct_solver *direct;
    impact_batches *batches;
    impact_watch *watch;
    path_search *paths;
    jointed_impacts *jointed;
    const step_params *step;

    event_array events, due;
    impact_array made;  /* in this step */
    index_array struck; /* in this substep */
} impact_solver;

void jo_begin_impacts(impact_solver *impacts);
/* After the bodies have moved through a substep. */
void jo_resolve_impacts(impact_solver *impacts, bool any_strayed);

#endif
