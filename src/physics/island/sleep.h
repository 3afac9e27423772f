/* Sleep. Bodies linked by contacts and joints form an island, which sleeps and wakes as one. */
#ifndef PHYSICS_ISLAND_SLEEP_H
#define PHYSICS_ISLAND_SLEEP_H

#include "physics/joint/joints.h"

typedef struct {
    workspace *work;
    body_store *bodies;
    contact_store *contacts;
    const joint_store *joints;
    const jo_grab *grab;
    const step_params *step;

    index_array
        stopped; /* the ids of movers that the last step put to sleep, or an edit has had since */
} sleep_watch;

/* Those that jo_request_wake() has asked for. */
bool jo_wake_islands(sleep_watch *sleep);
/* Those too that a moving body pulls on through a joint. */
bool jo_wake_the_towed(sleep_watch *sleep);
void jo_fall_asleep(sleep_watch *sleep, uint32_t slot, uint32_t island);
void jo_update_sleep(sleep_watch *sleep);

#endif
