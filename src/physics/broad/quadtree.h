/* A quadtree over the bodies' centres. Each body is in one leaf, and every box is fitted to what
 * it holds, so nothing straddles a split and there are no world bounds. A node splits the square
 * around its own centres: a far-away body costs one level, and no precision. */
#ifndef PHYSICS_BROAD_QUADTREE_H
#define PHYSICS_BROAD_QUADTREE_H

#include "physics/body/bodies.h"

typedef struct {
    _Alignas(64) float min_x[BLOCK];
    float min_y[BLOCK], max_x[BLOCK], max_y[BLOCK];
    uint32_t slot[BLOCK];
    bounding_box box;
    uint32_t parent; /* node * 4 + quadrant */
    uint16_t used, dynamic, refiled;
} tree_leaf;

static inline bounding_box lane_box(const tree_leaf *leaf, uint32_t i) {
    return (bounding_box){leaf->min_x[i], leaf->min_y[i], leaf->max_x[i], leaf->max_y[i]};
}

static inline void write_lane(tree_leaf *leaf, uint32_t lane, bounding_box box) {
    leaf->min_x[lane] = box.min_x;
    leaf->min_y[lane] = box.min_y;
    leaf->max_x[lane] = box.max_x;
    leaf->max_y[lane] = box.max_y;
}

/* The tree is split by position down to this depth, and by count below it. */
enum { SPLIT_DEPTH = 40 };
#define LEAF 0x80000000U

typedef struct {
    float min_x[4], min_y[4], max_x[4], max_y[4];
    uint32_t child[4]; /* a node, or LEAF | a leaf; an empty quadrant has an empty box */
    uint32_t parent;
} tree_node;

typedef struct {
    uint32_t a, b;
} slot_pair;
typedef ARRAY(slot_pair) pair_array;

typedef struct quadtree quadtree;

typedef struct {
    /* The pairs of a leaf's refiled bodies, whose boxes are those of `image`: writes those that
     * fit, and counts them all. */
    size_t (*find_pairs)(const quadtree *tree, uint32_t leaf, const tree_leaf *image, bool brute,
                         slot_pair *pairs, size_t room);
    /* Likewise, the slots whose bounds meet a box. */
    size_t (*search)(const quadtree *tree, const bounding_box *bounds, bounding_box box,
                     uint32_t *slots, size_t room);
} tree_kernels;

struct quadtree {
    workspace *work;
    body_store *bodies;
    const tree_kernels *kernels;

    ARRAY(tree_node) nodes;
    ARRAY(tree_leaf) leaves;
    index_array refiled;  /* the leaves with a REFILED body */
    uint32_t slots_filed; /* later slots aren't in the tree yet */
    uint32_t nodes_built; /* later nodes have been grafted on */
    size_t wear;          /* since it was built, in bodies refitted */
    bounding_box extent;  /* around all that it holds */
    index_array wrapped;  /* slots that have crossed a periodic edge since it was refitted */
    index_array hits;     /* of the last search */
};

/* Takes in new bodies, and the fat boxes of the REFILED. */
bool jo_refit_tree(quadtree *tree);
void jo_grow_in_tree(quadtree *tree, uint32_t slot, bounding_box box);

/* Roughly, on average. */
float jo_leaf_width(const quadtree *tree);

typedef void tree_visitor(void *context, jo_aabb box, int depth, bool leaf);
void jo_visit_tree(const quadtree *tree, tree_visitor *visit, void *context);

#endif
