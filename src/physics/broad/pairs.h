/* The broad phase. Every pair whose fat boxes meet is either a contact or idle. Only bodies that
 * have left their fat boxes search the tree again; idle pairs get a quick look each step. */
#ifndef PHYSICS_BROAD_PAIRS_H
#define PHYSICS_BROAD_PAIRS_H

#include "pair_table.h"
#include "physics/base/step_params.h"

/* Pairs whose fat boxes meet, but that are too far apart for the solver. */
typedef struct {
    uint32_t a[BLOCK], b[BLOCK];
    uint16_t overlapping, near, touching;
} idle_block;

typedef struct {
    ARRAY(idle_block) blocks;
    uint32_t count;
} idle_list;

typedef struct {
    /* On entry `overlapping` has the lanes to look at. `next` is only fetched for. */
    void (*examine_idle)(const body_store *bodies, idle_block *block, const idle_block *next,
                         pair_kind kind, const step_params *step);
} pair_kernels;

typedef struct {
    workspace *work;
    body_store *bodies;
    quadtree *tree;
    const pair_table *table; /* the pairs that are contacts, or never collide */
    const step_params *step;
    const pair_kernels *kernels;

    idle_list idle[KINDS];
    pair_array found[JO_MAX_THREADS];
    size_t overlapping; /* idle pairs whose bounds met in this step */
} pair_cache;

jo_status jo_find_pairs(pair_cache *pairs);
void jo_add_idle_pair(pair_cache *pairs, uint32_t a, uint32_t b);
/* Moves the idle pairs that have come near to the workspace's `sorted`, in id order. Each value is
 * one piece's slot above the other's. */
bool jo_take_near_pairs(pair_cache *pairs);

#endif
