/* The system of one group, and the joints and contacts that its rows stand for. */
#ifndef PHYSICS_DIRECT_GROUP_H
#define PHYSICS_DIRECT_GROUP_H

#include "contact_rows.h"
#include "joint_rows.h"

typedef struct {
    row_context context;
    constraint_system system;
    uint32_t first_member, count;
    const uint32_t *slots; /* these have one item for each member */
    envelope_row *shapes;
    triple *loads;  /* room for the system's `loads` */
    triple *pushes; /* what the group has done to it in this substep */
    triple *known;  /* what iteration had done to it, by the group's last pass */
    triple *fresh;  /* what that had done since the pass before */
    struct {
        direct_joint *items;
        uint32_t count;
    } joints;
    struct {
        direct_contact *items;
        uint32_t count;
    } contacts;
    uint32_t joint_rows; /* they come first */
    double gained; /* J; what its joints have made of nothing in this step, and is still to be taken
                      back */
    bool placed;   /* the joints' rows are those of the bodies as they lie */
} direct_group;

#endif
