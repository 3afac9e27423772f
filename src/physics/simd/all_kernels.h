/* Every kernel, compiled for the instruction set that the including file names. That file asks for
 * it by LANES_TARGET and not by a flag, so any build system can treat all sources alike. */
#include <math.h>
#include <stdatomic.h>
#include <string.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

#define PRAGMA(words) _Pragma(#words)
#ifdef __clang__
#define BEGIN_TARGET(name)                                                                         \
    PRAGMA(clang attribute push(__attribute__((target(name))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#else
#define BEGIN_TARGET(name) PRAGMA(GCC target(name))
#define END_TARGET
#endif

#ifdef LANES_TARGET
BEGIN_TARGET(LANES_TARGET)
#endif

#include "kernel_set.h"
#include "physics/body/motion_kernels.h"
#include "physics/broad/pairs_kernels.h"
#include "physics/broad/quadtree_kernels.h"
#include "physics/contact/lives_kernels.h"
#include "physics/contact/narrow_kernels.h"
#include "physics/impact/batches_kernels.h"
#include "physics/solve/solver_kernels.h"

#ifdef LANES_TARGET
END_TARGET
#endif

#define KERNEL_SET(simd)                                                                           \
    {                                                                                              \
        simd, &motion_lanes, &tree_lanes, &pair_lanes, &narrow_lanes, &lives_lanes, &solver_lanes, \
            &impact_lanes                                                                          \
    }
