/* The step's inner loops, for one instruction set. Each module's are in the *_kernels.h beside it.
 */
#ifndef PHYSICS_SIMD_KERNEL_SET_H
#define PHYSICS_SIMD_KERNEL_SET_H

#include "physics/body/motion.h"
#include "physics/broad/pairs.h"
#include "physics/broad/quadtree.h"
#include "physics/contact/lives.h"
#include "physics/contact/narrow.h"
#include "physics/impact/batches.h"
#include "physics/solve/solver.h"

typedef struct {
    jo_simd simd;
    const motion_kernels *motion;
    const tree_kernels *tree;
    const pair_kernels *pair;
    const narrow_kernels *narrow;
    const lives_kernels *lives;
    const solver_kernels *solver;
    const impact_kernels *impact;
} kernel_set;

/* NULL if this build or this processor lacks it. */
const kernel_set *jo_kernels_for(jo_simd simd);

extern const kernel_set jo_kernels_scalar, jo_kernels_sse2, jo_kernels_avx2, jo_kernels_avx512,
    jo_kernels_neon, jo_kernels_wasm;

#endif
