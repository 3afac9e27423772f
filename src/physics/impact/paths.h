/* A body that has left its plan searches the quadtree along its new path, which is why nothing
 * tunnels. What it finds is foreseen at once, and watched for the rest of the step. */
#ifndef PHYSICS_IMPACT_PATHS_H
#define PHYSICS_IMPACT_PATHS_H

#include "physics/joint/joints.h"
#include "watch.h"

/* A piece whose path has changed, and when. */
typedef struct {
    uint32_t slot;
    float time;
    bool must_search;   /* one that has only strayed may still be within its last search */
    bool outgrown;      /* it leaves its box in the quadtree */
    bounding_box ahead; /* to the end of the step */
    range found;        /* in its thread's lists */
} seeker;

/* What a thread's searches have found, and when each will be hit. */
typedef struct {
    index_array slots;
    ARRAY(float) times;
} sightings;

/* Two pieces whose paths are near, as long as the first has had no more than so many hits. */
typedef struct {
    uint32_t slot, other;
    uint16_t hits;
} neighbour;

typedef struct {
    workspace *work;
    body_store *bodies;
    quadtree *tree;
    const joint_store *joints;
    impact_watch *watch;
    const step_params *step;

    ARRAY(seeker) seekers;
    sightings found[JO_MAX_THREADS];
    ARRAY(neighbour) neighbours; /* in this substep */
    index_array searched;        /* in this step */
} path_search;

/* At the start of a substep: the bodies that the solver has pushed off their paths. */
void jo_note_strays(path_search *paths);
void jo_note_new_path(path_search *paths, uint32_t slot, float time);
/* Returns how many neighbours they have. */
void jo_foresee_new_paths(path_search *paths, event_array *events);
/* At the end of a substep, while the bodies' hits are still counted. */
void jo_watch_neighbours(path_search *paths);
void jo_end_paths(path_search *paths);

#endif
