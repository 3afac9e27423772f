/* Where contacts and joints are solved. One pass takes the hand, the groups that are
 * solved directly, the joints, and then the contacts, a colour at a time. */
#ifndef PHYSICS_SOLVE_SOLVER_H
#define PHYSICS_SOLVE_SOLVER_H

#include "hand.h"
#include "joint_blocks.h"
#include "physics/direct/direct.h"

typedef struct constraint_solver constraint_solver;

typedef struct {
    /* A share of each of some groups of contacts, which all have one softness. */
    void (*solve)(const constraint_solver *solver, solver_pass pass, range groups, int part,
                  int parts);
    void (*solve_joints)(body_store *bodies, joint_block *blocks, uint32_t count, solver_pass pass,
                         push_round round, softness soft, const step_params *step);
} solver_kernels;

struct constraint_solver {
    workspace *work;
    body_store *bodies;
    contact_store *contacts;
    packed_joints *packed;
    hand_joint *hand;
    direct_solver *direct;
    const step_params *step;
    const solver_kernels *kernels, *scalar_kernels;
};

void jo_solve(constraint_solver *solver, solver_pass pass);

#endif
