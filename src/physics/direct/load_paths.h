/* Where a heavy body, or a machine, bears on lighter ones. Its load is followed from contact to
 * contact, before anything has given, until it has spread over enough bodies to be borne. */
#ifndef PHYSICS_DIRECT_LOAD_PATHS_H
#define PHYSICS_DIRECT_LOAD_PATHS_H

#include "physics/base/step_params.h"
#include "physics/broad/quadtree.h"
#include "physics/contact/contacts.h"

typedef struct {
    uint32_t slot;
    jo_vec2 impulse; /* in a substep */
    float share;     /* of what its source put on one contact */
    bool is_source;
    bool is_steady; /* else each body that it passes through takes some of its share */
} passed_load;

typedef struct {
    workspace *work;
    body_store *bodies;
    const contact_store *contacts;
    quadtree *tree;
    const step_params *step;

    ARRAY(passed_load) loads;
    ARRAY(keyed) order; /* of the last of those: who passed each to whom */
} load_paths;

/* Holds the contacts of the bodies along them for the direct solver. */
bool jo_hold_load_paths(load_paths *paths);

#endif
