/* The direct solver. It takes part in the same passes as iteration, and solves each group at once.
 * Its passes see only velocities. Errors of place are mended after the step, with no force. */
#ifndef PHYSICS_DIRECT_DIRECT_H
#define PHYSICS_DIRECT_DIRECT_H

#include "groups.h"
#include "passes.h"

enum { VECTORS = 5 };

typedef struct {
    workspace *work;
    body_store *bodies;
    contact_store *contacts;
    joint_store *joints;
    direct_groups *groups;
    const step_params *step;

    ARRAY(direct_group) list;
    ARRAY(direct_joint) joint_list;
    ARRAY(direct_contact) contact_list;
    ARRAY(constraint_row) rows;
    ARRAY(matrix_block) blocks;
    ARRAY(triple) vectors; /* VECTORS for each member */
} direct_solver;

/* Builds a system for each group. */
bool jo_begin_direct(direct_solver *direct);
void jo_push_out_directly(direct_solver *direct);
void jo_relax_directly(direct_solver *direct);
/* Gives the joints and contacts their impulses. */
void jo_end_direct(direct_solver *direct);
/* Then moves the bodies toward where those would have them. */
void jo_correct_directly(direct_solver *direct);

static inline direct_group *direct_group_of(const direct_solver *direct, uint32_t slot) {
    uint32_t member = direct->bodies->member[slot];
    return member ? &direct->list.items[direct->groups->group_of.items[member - 1]] : NULL;
}

#endif
