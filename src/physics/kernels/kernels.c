/* Compiled once for each instruction set, which the build names in KERNELS and KERNELS_SIMD. */
#include "kernels.h"

#include "body_kernels.h"
#include "contact_kernels.h"
#include "joint_kernels.h"
#include "pair_kernels.h"
#include "solver_kernels.h"

const kernels KERNELS = {
    .simd = KERNELS_SIMD,
    .predict = predict,
    .accelerate = accelerate,
    .move = move,
    .advance = advance,
    .find_pairs = find_pairs,
    .search = search,
    .screen = screen,
    .examine_idle = examine_idle,
    .prepare = prepare,
    .solve = solve,
    .solve_joints = solve_joints,
    .finish = finish,
    .tally = tally,
};
