#include "quadtree.h"

#include "physics/base/lanes.h"

#include <string.h>

typedef struct {
    float x, y;
    uint32_t slot;
} center;

/* The tree is built anew once each body has been refitted WORN_OUT times, on average; or when more
 * than one body in FEW_NEW is new. */
enum { WORN_OUT = 6, FEW_NEW = 16 };

static center center_of(const body_store *bodies, uint32_t slot) {
    bounding_box box = bodies->fat[slot];
    if (bodies->flags[slot] & PIECE)
        return (center){(box.min_x + box.max_x) / 2, (box.min_y + box.max_y) / 2, slot};
    return (center){bodies->place[slot].x, bodies->place[slot].y, slot};
}

/* A body of many pieces has a lane only for the sake of its place in the order. */
static bounding_box filed_box(const body_store *bodies, uint32_t slot) {
    return bodies->pieces && bodies->shape[slot] == MANY_PIECES ? EMPTY_BOX : bodies->fat[slot];
}

static uint32_t is_dynamic(const body_store *bodies, uint32_t slot) {
    return (bodies->flags[body_of(bodies, slot)] & DYNAMIC) != 0;
}

static void write_quadrant(tree_node *node, uint32_t i, bounding_box box) {
    node->min_x[i] = box.min_x;
    node->min_y[i] = box.min_y;
    node->max_x[i] = box.max_x;
    node->max_y[i] = box.max_y;
}

static bounding_box quadrant_box(const tree_node *node, uint32_t i) {
    return (bounding_box){node->min_x[i], node->min_y[i], node->max_x[i], node->max_y[i]};
}

static bounding_box node_box(const tree_node *node) {
    return box_union(box_union(quadrant_box(node, 0), quadrant_box(node, 1)),
                     box_union(quadrant_box(node, 2), quadrant_box(node, 3)));
}

static bool same_box(bounding_box a, bounding_box b) {
    return (a.min_x == b.min_x) & (a.min_y == b.min_y) & (a.max_x == b.max_x) &
           (a.max_y == b.max_y);
}

static void set_box(quadtree *tree, uint32_t place, bounding_box box) {
    for (;;) {
        tree_node *node = &tree->nodes.items[place / 4];
        if (same_box(quadrant_box(node, place % 4), box)) return;
        write_quadrant(node, place % 4, box);
        if (place / 4 == 0) return;
        box = node_box(node);
        place = node->parent;
    }
}

static void set_leaf_box(quadtree *tree, tree_leaf *leaf, bounding_box box) {
    leaf->box = box;
    set_box(tree, leaf->parent, box);
}

static bool add_leaf(quadtree *tree, const center *centers, uint32_t count, uint32_t parent) {
    body_store *bodies = tree->bodies;
    if (!RESERVE_MORE(&tree->work->heap, tree->leaves, 1) ||
        !RESERVE(&tree->work->heap, tree->refiled, tree->leaves.count + 1))
        return false;
    uint32_t index = tree->leaves.count++;
    tree_leaf *leaf = &tree->leaves.items[index];
    leaf->parent = parent;
    leaf->used = lanes_used(count, 0);
    leaf->dynamic = leaf->refiled = 0;
    for (uint32_t lane = 0; lane < BLOCK; lane++) write_lane(leaf, lane, EMPTY_BOX);
    bounding_box box = EMPTY_BOX;
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t slot = leaf->slot[lane] = centers[lane].slot;
        bodies->leaf_lane[slot] = index * BLOCK + lane;
        write_lane(leaf, lane, filed_box(bodies, slot));
        box = box_union(box, filed_box(bodies, slot));
        leaf->dynamic |= (uint16_t)(is_dynamic(bodies, slot) << lane);
        leaf->refiled |= (uint16_t)((bodies->flags[slot] & REFILED ? 1U : 0) << lane);
    }
    leaf->box = box;
    if (leaf->refiled) PUSH(tree->refiled) = index;
    tree->nodes.items[parent / 4].child[parent % 4] = LEAF | index;
    write_quadrant(&tree->nodes.items[parent / 4], parent % 4, box);
    return true;
}

/* Copies the centres to `to`, by quadrant. Those that can't be told apart are dealt out evenly. */
static void split(const center *from, center *to, uint32_t count, int depth, uint32_t start[5]) {
    bounding_box box = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        box = box_union(box, (bounding_box){from[i].x, from[i].y, from[i].x, from[i].y});
    float half = fmaxf(box.max_x - box.min_x, box.max_y - box.min_y) / 2, x = box.min_x + half,
          y = box.min_y + half;
    if (depth >= SPLIT_DEPTH || (box.max_x <= x && box.max_y <= y)) {
        memcpy(to, from, count * sizeof *to);
        for (int i = 0; i <= 4; i++) start[i] = share_of(count, i, 4).begin;
        return;
    }
    uint32_t right = 0, upper = 0, both = 0;
    for (uint32_t i = 0; i < count; i++) {
        right += from[i].x > x;
        upper += from[i].y > y;
        both += (from[i].x > x) & (from[i].y > y);
    }
    uint32_t next[5] = {0, count - right - upper + both, count - right, count - both, count};
    memcpy(start, next, sizeof next);
    for (uint32_t i = 0; i < count; i++)
        to[next[2 * (from[i].x > x) + (from[i].y > y)]++] = from[i];
}

// NOLINTNEXTLINE(misc-no-recursion): SPLIT_DEPTH bounds it.
static bool add_node(quadtree *tree, center *centers, center *spare, uint32_t count,
                     uint32_t parent, int depth) {
    if (!RESERVE_MORE(&tree->work->heap, tree->nodes, 1)) return false;
    uint32_t index = tree->nodes.count++, start[5] = {0, count, count, count, count};
    tree->nodes.items[index] = (tree_node){.parent = parent};
    if (count > BLOCK)
        split(centers, spare, count, depth, start);
    else
        spare = centers;
    /* Neighbouring quadrants that fit in one leaf share it. */
    for (int i = 1; i < 4; i++)
        if (start[i + 1] - start[i - 1] <= BLOCK &&
            (i != 2 || start[2] == start[1] || start[3] == start[2]))
            start[i] = start[i - 1];
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t size = start[i + 1] - start[i], place = index * 4 + i;
        write_quadrant(&tree->nodes.items[index], i, EMPTY_BOX);
        if (size > BLOCK) {
            if (!add_node(tree, spare + start[i], centers + start[i], size, place, depth + 1))
                return false;
        } else if (size && !add_leaf(tree, spare + start[i], size, place)) {
            return false;
        }
    }
    if (index == 0) return true;
    tree->nodes.items[parent / 4].child[parent % 4] = index;
    write_quadrant(&tree->nodes.items[parent / 4], parent % 4, node_box(&tree->nodes.items[index]));
    return true;
}

static bool build_tree(quadtree *tree) {
    const body_store *bodies = tree->bodies;
    tree->nodes.count = tree->leaves.count = tree->refiled.count = tree->slots_filed = 0;
    center *centers = jo_scratch(tree->work, 2 * sizeof(center) * bodies->count);
    if (!centers) return false;
    uint32_t count = 0;
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        bodies->leaf_lane[slot] = JO_NONE;
        if (bodies->flags[slot] & PRESENT) centers[count++] = center_of(bodies, slot);
    }
    if (!add_node(tree, centers, centers + count, count, 0, 0)) {
        tree->nodes.count = 0;
        return false;
    }
    tree->slots_filed = bodies->count;
    tree->nodes_built = tree->nodes.count;
    tree->wear = 0;
    return true;
}

/* The least of a leaf's lanes, or with a sign of -1 the greatest. Unused lanes never win. */
static inline float extreme(const float *lanes, float sign) {
    float best[4];
    for (int i = 0; i < 4; i++) {
        best[i] = least(least(sign * lanes[i], sign * lanes[i + 4]),
                        least(sign * lanes[i + 8], sign * lanes[i + 12]));
    }
    return sign * least(least(best[0], best[1]), least(best[2], best[3]));
}

static void refit_lanes(const body_store *bodies, tree_leaf *leaf) {
    EACH_BIT (lane, leaf->refiled) {
        uint32_t slot = leaf->slot[lane], bit = 1U << lane;
        write_lane(leaf, lane, filed_box(bodies, slot));
        leaf->dynamic = (uint16_t)((leaf->dynamic & ~bit) | is_dynamic(bodies, slot) << lane);
    }
    leaf->box = (bounding_box){extreme(leaf->min_x, 1), extreme(leaf->min_y, 1),
                               extreme(leaf->max_x, -1), extreme(leaf->max_y, -1)};
}

static void refit_leaf(quadtree *tree, tree_leaf *leaf) {
    refit_lanes(tree->bodies, leaf);
    set_box(tree, leaf->parent, leaf->box);
}

static void refit_share(void *context, int part, int parts) {
    const quadtree *tree = context;
    range share = share_of(tree->refiled.count, part, parts);
    for (uint32_t i = share.begin; i < share.end; i++) {
        tree_leaf *leaf = &tree->leaves.items[tree->refiled.items[i]];
        if (leaf->refiled) refit_lanes(tree->bodies, leaf);
    }
}

/* Leaves are refitted side by side, and the nodes above them in turn. */
static void refit_refiled(quadtree *tree) {
    jo_run(tree->work, refit_share, tree, tree->refiled.count / 4);
    EACH (index, tree->refiled) {
        const tree_leaf *leaf = &tree->leaves.items[*index];
        if (leaf->refiled) set_box(tree, leaf->parent, leaf->box);
    }
}

/* Empties the leaves under a child into `centers`, or with NULL only counts what they hold. */
// NOLINTNEXTLINE(misc-no-recursion): SPLIT_DEPTH bounds it.
static uint32_t uproot(quadtree *tree, uint32_t child, center *centers, uint32_t count) {
    body_store *bodies = tree->bodies;
    if (!(child & LEAF)) {
        for (int i = 0; child && i < 4; i++)
            count = uproot(tree, tree->nodes.items[child].child[i], centers, count);
        return count;
    }
    tree_leaf *leaf = &tree->leaves.items[child & ~LEAF];
    if (!centers) return count + (uint32_t)__builtin_popcount(leaf->used);
    EACH_BIT (lane, leaf->used) {
        uint32_t slot = leaf->slot[lane];
        bodies->leaf_lane[slot] = JO_NONE;
        if (bodies->flags[slot] & PRESENT) centers[count++] = center_of(bodies, slot);
    }
    leaf->used = leaf->refiled = 0;
    return count;
}

/* Builds anew what is at a place, with one more body. The old nodes lie unused until the whole tree
 * is next built. */
static bool graft(quadtree *tree, uint32_t place, int depth, uint32_t slot) {
    uint32_t old = tree->nodes.items[place / 4].child[place % 4], top = tree->nodes.count;
    center *centers = jo_scratch(tree->work, 2 * sizeof(center) * uproot(tree, old, NULL, 1));
    if (!centers) return false;
    centers[0] = center_of(tree->bodies, slot);
    uint32_t count = uproot(tree, old, centers, 1);
    tree->wear += WORN_OUT * (size_t)count;
    if (!add_node(tree, centers, centers + count, count, place, depth)) return false;
    write_quadrant(&tree->nodes.items[place / 4], place % 4, EMPTY_BOX);
    set_box(tree, place, node_box(&tree->nodes.items[top]));
    return true;
}

/* The one that would grow least, with some favour for the small; 4 if all are empty. */
static uint32_t best_quadrant(const tree_node *node, bounding_box box) {
    uint32_t best = 4;
    float least_cost = INFINITY;
    for (uint32_t i = 0; i < 4; i++) {
        bounding_box own = quadrant_box(node, i), both = box_union(own, box);
        float cost = (both.max_x - both.min_x + both.max_y - both.min_y) -
                     0.875F * (own.max_x - own.min_x + own.max_y - own.min_y);
        if (own.min_x > own.max_x || cost >= least_cost) continue;
        least_cost = cost;
        best = i;
    }
    return best;
}

/* Gives a new body a lane, which refitting then fills. False if the tree must be built instead. */
static bool insert(quadtree *tree, uint32_t slot) {
    uint32_t child = 0, place = 0, first_graft = 0;
    int depth = 0, graft_depth = 0;
    for (; !(child & LEAF); depth++) {
        uint32_t quadrant = best_quadrant(&tree->nodes.items[child], tree->bodies->fat[slot]);
        if (quadrant == 4) return false;
        if (child < tree->nodes_built) {
            first_graft = child * 4 + quadrant;
            graft_depth = depth + 1;
        }
        place = child * 4 + quadrant;
        child = tree->nodes.items[child].child[quadrant];
    }
    tree_leaf *leaf = &tree->leaves.items[child & ~LEAF];
    if (leaf->used == 0xFFFF && depth < SPLIT_DEPTH) return graft(tree, place, depth, slot);
    if (leaf->used == 0xFFFF)
        return graft_depth < SPLIT_DEPTH && graft(tree, first_graft, graft_depth, slot);
    uint32_t lane = (uint32_t)__builtin_ctz(~(unsigned)leaf->used);
    leaf->used |= (uint16_t)(1U << lane);
    leaf->slot[lane] = slot;
    tree->bodies->leaf_lane[slot] = (child & ~LEAF) * BLOCK + lane;
    set_leaf_box(tree, leaf, box_union(leaf->box, filed_box(tree->bodies, slot)));
    return true;
}

/* A body that has come in at the other edge would stretch its leaf right across the cell. */
static bool refile_wrapped(quadtree *tree) {
    body_store *bodies = tree->bodies;
    if (!tree->slots_filed) return false;
    EACH (slot, tree->wrapped) {
        uint32_t place = bodies->leaf_lane[*slot];
        if (place == JO_NONE) continue;
        tree_leaf *leaf = &tree->leaves.items[place / BLOCK];
        leaf->used &= (uint16_t) ~(1U << place % BLOCK);
        write_lane(leaf, place % BLOCK, EMPTY_BOX);
        bodies->leaf_lane[*slot] = JO_NONE;
    }
    EACH (slot, tree->wrapped)
        if (bodies->flags[*slot] & PRESENT && !insert(tree, *slot)) return false;
    return true;
}

static bool insert_new_bodies(quadtree *tree) {
    body_store *bodies = tree->bodies;
    if (bodies->count - tree->slots_filed > tree->slots_filed / FEW_NEW) return false;
    for (; tree->slots_filed < bodies->count; tree->slots_filed++) {
        uint32_t slot = tree->slots_filed;
        bodies->leaf_lane[slot] = JO_NONE;
        if (bodies->flags[slot] & PRESENT && !insert(tree, slot)) return false;
    }
    return true;
}

/* Marks the lanes of a block's REFILED bodies, and refits their leaves now or leaves that for
 * later. */
static void mark_refiled(quadtree *tree, uint32_t block, bool refit) {
    EACH_BIT (i, lanes_flagged(tree->bodies, block, REFILED)) {
        uint32_t place = tree->bodies->leaf_lane[block * BLOCK + i];
        if (place == JO_NONE) continue;
        tree_leaf *leaf = &tree->leaves.items[place / BLOCK];
        if (!leaf->refiled) PUSH(tree->refiled) = place / BLOCK;
        tree->wear += !(leaf->refiled >> place % BLOCK & 1);
        leaf->refiled |= (uint16_t)(1U << place % BLOCK);
        if (refit) refit_leaf(tree, leaf);
    }
}

bool jo_refit_tree(quadtree *tree) {
    body_store *bodies = tree->bodies;
    if (tree->wear > WORN_OUT * (size_t)bodies->count || !refile_wrapped(tree) ||
        !insert_new_bodies(tree)) {
        if (!build_tree(tree)) return false;
    } else if (bodies->stale & STALE_TREE) {
        for (uint32_t block = 0; block < blocks_for(bodies->count); block++)
            mark_refiled(tree, block, false);
        refit_refiled(tree);
    } else {
        EACH (block, bodies->edited) mark_refiled(tree, *block, true);
    }
    tree->extent = node_box(tree->nodes.items);
    bodies->edited.count = tree->wrapped.count = 0;
    bodies->stale &= ~(unsigned)STALE_TREE;
    return true;
}

void jo_grow_in_tree(quadtree *tree, uint32_t slot, bounding_box box) {
    uint32_t place = tree->bodies->leaf_lane[slot];
    tree_leaf *leaf = &tree->leaves.items[place / BLOCK];
    write_lane(leaf, place % BLOCK, box_union(box, lane_box(leaf, place % BLOCK)));
    box = box_union(box, leaf->box);
    tree->extent = box_union(tree->extent, box);
    if (!same_box(box, leaf->box)) set_leaf_box(tree, leaf, box);
    jo_refile(tree->bodies, slot); /* so that the lane shrinks back to its fat box */
}

float jo_leaf_width(const quadtree *tree) {
    bounding_box all = tree->extent;
    return tree->leaves.count ? sqrtf((all.max_x - all.min_x) * (all.max_y - all.min_y) /
                                      (float)tree->leaves.count)
                              : ABSENT;
}

typedef struct {
    tree_visitor *visit;
    void *context;
} visitor;

// NOLINTNEXTLINE(misc-no-recursion): SPLIT_DEPTH bounds it.
static void visit_child(const quadtree *tree, uint32_t child, bounding_box box, int depth,
                        visitor v) {
    if (box.min_x > box.max_x) return;
    v.visit(v.context, (jo_aabb){{box.min_x, box.min_y}, {box.max_x, box.max_y}}, depth,
            child & LEAF);
    if (child & LEAF) return;
    const tree_node *node = &tree->nodes.items[child];
    for (uint32_t i = 0; i < 4; i++)
        visit_child(tree, node->child[i], quadrant_box(node, i), depth + 1, v);
}

void jo_visit_tree(const quadtree *tree, tree_visitor *visit, void *context) {
    if (tree->nodes.count)
        visit_child(tree, 0, node_box(tree->nodes.items), 0, (visitor){visit, context});
}
