/* Pairs, sorted by kind into blocks for the impacts' kernels. */
#ifndef PHYSICS_IMPACT_BATCHES_H
#define PHYSICS_IMPACT_BATCHES_H

#include "physics/contact/smoothing.h"

/* Which of a pair's approaches are impacts. The solver has the rest. */
typedef enum {
    ANY_APPROACH, /* the solver leaves the pair alone */
    BOUNCE_OR_HARD,
    HARD_OR_CRUSHING,
    ONLY_HARD,
    NO_APPROACH
} impact_role;

typedef struct {
    _Alignas(64) uint16_t used;
    uint16_t bounced;
    _Alignas(64) uint32_t a[BLOCK];
    uint32_t b[BLOCK];
    uint32_t piece_a[BLOCK], piece_b[BLOCK];
    column time, role;
    /* Of a strike. The point is relative to where b's centre was at the step's start. */
    column normal_x, normal_y, arm_a_x, arm_a_y, arm_b_x, arm_b_y, point_x, point_y;
    column approach, normal_impulse, tangent_impulse;
} impact_block;

/* Pairs that may have an impact for the rest of this step. */
typedef struct {
    uint32_t a[BLOCK], b[BLOCK], piece_a[BLOCK], piece_b[BLOCK];
    column slowest; /* m/s; a pair whose surfaces move slower than this has no impact */
    column normal_x, normal_y, clearance; /* as its contact has them; else 0 */
    column time;                          /* of the impact, in the lanes that are due */
    uint16_t used, owned, due, crowded;
} watch_block;

typedef void impact_kernel(body_store *bodies, impact_block *block, pair_kind kind,
                           const seam_store *seams, const step_params *step);

typedef struct {
    /* The watched pairs that could have an impact in this substep. */
    uint32_t (*screen)(const body_store *bodies, const watch_block *block, const step_params *step);
    /* Replaces each time with that of the next impact from then on, or -1. */
    impact_kernel *foresee;
    /* No body may be in two lanes. */
    impact_kernel *strike;
} impact_kernels;

/* Pairs near a seam or a one-way surface come after the others, and are taken a lane at a time. */
enum { BATCHES = 2 * KINDS };

typedef struct {
    workspace *work;
    body_store *bodies;
    const seam_store *seams;
    const step_params *step;
    const impact_kernels *kernels, *scalar_kernels;

    ARRAY(impact_block) blocks[BATCHES]; /* to be struck */
} impact_batches;

/* Also puts the two pieces in the order that the kernels take. */
static inline uint32_t batch_of(const impact_batches *batches, uint32_t *piece_a,
                                uint32_t *piece_b) {
    uint32_t kind = orient_pair(batches->bodies, piece_a, piece_b);
    return may_hide_contact(batches->seams, *piece_a, *piece_b) ? kind + KINDS : kind;
}

static inline const impact_kernels *kernels_of_batch(const impact_batches *batches,
                                                     uint32_t batch) {
    return batch < KINDS ? batches->kernels : batches->scalar_kernels;
}

/* NULL for the first kinds, so that they come out the same on one lane as on many. */
static inline const seam_store *seams_of_batch(const impact_batches *batches, uint32_t batch) {
    return batch < KINDS ? NULL : batches->seams;
}

/* Takes the next lane, and returns it. Lanes that are not in use hold the ground. */
static inline int fill_lane(impact_block *block, const body_store *bodies, uint32_t piece_a,
                            uint32_t piece_b, float time, impact_role role) {
    for (int i = 0; i < BLOCK && !block->used; i++)
        block->a[i] = block->b[i] = block->piece_a[i] = block->piece_b[i] = 0,
        block->time[i] = block->role[i] = 0;
    int lane = __builtin_ctz(~(unsigned)block->used);
    block->used |= (uint16_t)(1U << lane);
    block->a[lane] = body_of(bodies, piece_a);
    block->b[lane] = body_of(bodies, piece_b);
    block->piece_a[lane] = piece_a;
    block->piece_b[lane] = piece_b;
    block->time[lane] = time;
    block->role[lane] = (float)role;
    return lane;
}

void jo_empty_batches(impact_batches *batches);
void jo_add_to_batch(impact_batches *batches, uint32_t piece_a, uint32_t piece_b, float time);
void jo_strike_batches(impact_batches *batches);

#endif
