/* The groups that are solved directly in this step: the joints and contacts that selection.c has
 * chosen, in connected sets, each with an order of elimination. */
#ifndef PHYSICS_DIRECT_GROUPS_H
#define PHYSICS_DIRECT_GROUPS_H

#include "envelope.h"
#include "physics/joint/joints.h"

/* A joint or a contact. */
typedef struct {
    uint32_t slot[2];
    uint32_t index; /* in the list of joints, or a contact_ref */
    bool is_joint;
    bool is_tie; /* from one of a gear's bodies to its carrier; it has no rows */
} group_link;

typedef struct {
    range members, links; /* its joints come first */
    uint32_t blocks;      /* in its matrix */
} body_group;

typedef struct {
    workspace *work;
    body_store *bodies;
    const contact_store *contacts;
    joint_store *joints;
    const step_params *step;

    ARRAY(body_group) list;
    index_array slots;          /* of each member, in the order of elimination */
    index_array group_of;       /* likewise */
    ARRAY(envelope_row) shapes; /* likewise; their masses are left to the solver */
    ARRAY(group_link) links;

    ARRAY(group_link) offered;
    index_array graph;
} direct_groups;

/* Adds a joint's links to `offered`. */
bool jo_offer_joint(direct_groups *groups, uint32_t index);
/* Makes groups of what is on offer, but for those that would cost too much, and empties it. Sets
 * each member's `member` column to its index, plus 1. */
bool jo_group_offered(direct_groups *groups);
void jo_dissolve_groups(direct_groups *groups);

#endif
