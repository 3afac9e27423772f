/* The step's inner loops, as a table for each instruction set. */
#ifndef PHYSICS_KERNELS_H
#define PHYSICS_KERNELS_H

#include "../world.h"

typedef enum {
    WARM_START, /* apply the impulses of the substep before */
    PUSH_OUT,   /* correct velocities, with a bias that closes gaps and undoes overlap */
    RELAX,      /* after moving, take the bias back out */
    UNTANGLE    /* after the step, take away the speed that easing a deep overlap has left */
} solver_pass;

enum {
    SUM_IMPULSE,
    SUM_OVERLAP,
    SUM_SLIDING,
    SUM_FABRIC_COSINE,
    SUM_FABRIC_SINE,
    SUM_VIRIAL,
    CONTACT_SUMS
};

typedef struct {
    double sums[CONTACT_SUMS][BLOCK];
    column most_overlap;
} contact_sums;

struct kernels {
    jo_simd simd;

    /* A block of bodies at a time. Those that return bool say whether they flagged any. */
    bool (*predict)(body_store *bodies, uint32_t block, const step_params *step);
    void (*accelerate)(body_store *bodies, const uint32_t *blocks, uint32_t count,
                       const step_params *step, bool repeat_pushes);
    bool (*move)(body_store *bodies, const uint32_t *blocks, uint32_t count,
                 const step_params *step);
    bool (*advance)(body_store *bodies, uint32_t block);

    /* The pairs of a leaf's refiled bodies: writes those that fit, and counts them all. */
    size_t (*find_pairs)(const quadtree *tree, uint32_t leaf, bool brute, slot_pair *pairs,
                         size_t room);
    /* Likewise, the slots whose bounds meet a box. */
    size_t (*search)(const quadtree *tree, const row *bounds, row box, uint32_t *slots,
                     size_t room);
    /* The watched pairs that could have an impact in this substep. */
    uint32_t (*screen)(const body_store *bodies, const watch_block *block, const step_params *step);
    void (*examine_idle)(const body_store *bodies, idle_block *block, const idle_block *next,
                         pair_kind kind, const step_params *step);

    void (*prepare)(const body_store *bodies, contact_block *block, pair_kind kind,
                    const step_params *step);
    void (*solve)(body_store *bodies, contact_block *blocks, uint32_t count, pair_kind kind,
                  solver_pass pass, const step_params *step, softness soft);
    void (*solve_joints)(body_store *bodies, joint_block *blocks, uint32_t count, solver_pass pass,
                         const step_params *step);
    void (*finish)(const body_store *bodies, contact_block *block, pair_kind kind);
    void (*tally)(const contact_block *blocks, uint32_t count, pair_kind kind, contact_sums *sums);
};

/* NULL if this build or this processor lacks it. */
const kernels *jo_kernels_for(jo_simd simd);

extern const kernels jo_kernels_scalar, jo_kernels_sse2, jo_kernels_avx2, jo_kernels_avx512,
    jo_kernels_neon;

#endif
