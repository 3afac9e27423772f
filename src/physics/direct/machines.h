/* A machine is the dynamic bodies that joints connect. What is known of it here follows from the
 * definitions alone. */
#ifndef PHYSICS_DIRECT_MACHINES_H
#define PHYSICS_DIRECT_MACHINES_H

#include "groups.h"

typedef struct {
    range joints;             /* in `joint_order` */
    float heaviest, lightest; /* kg */
    bool ill_conditioned;     /* iteration can't hold it under any load */
    bool affordable;          /* its matrix is cheap enough to factor */
    bool anchored;
    float mass;
    float frailty; /* of its weakest joint: the inverse masses, over the reach */
} machine;

/* A thin thing that hangs from an anchor may have to bear a load. More rounds of iteration make it
 * stiffer, and cost far less than the direct solver. */
static inline bool is_firm(const machine *m) { return m->anchored && m->affordable; }

typedef struct {
    ARRAY(machine) list;
    index_array joint_order; /* indexes in the list of joints */
} machine_list;

/* If the joints have changed. It sets the bodies' `machine` column, and needs no group to exist. */
bool jo_find_machines(machine_list *machines, direct_groups *groups);

/* The size of the smaller of its bodies that can move. */
float jo_reach_of_joint(const body_store *bodies, const joint_record *joint);

#endif
