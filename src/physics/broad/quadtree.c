#include "quadtree.h"

#include "physics/base/lanes.h"

#include <string.h>

typedef struct {
    float x, y;
    uint32_t slot;
} center;

static void write_lane(tree_leaf *leaf, uint32_t lane, bounding_box box) {
    leaf->min_x[lane] = box.min_x;
    leaf->min_y[lane] = box.min_y;
    leaf->max_x[lane] = box.max_x;
    leaf->max_y[lane] = box.max_y;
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

static bounding_box leaf_lane_box(const tree_leaf *leaf, uint32_t i) {
    return (bounding_box){leaf->min_x[i], leaf->min_y[i], leaf->max_x[i], leaf->max_y[i]};
}

static bool same_box(bounding_box a, bounding_box b) {
    return (a.min_x == b.min_x) & (a.min_y == b.min_y) & (a.max_x == b.max_x) &
           (a.max_y == b.max_y);
}

/* Gives a leaf a new box, and fits its ancestors for as far as they change. */
static void set_leaf_box(quadtree *tree, tree_leaf *leaf, bounding_box box) {
    leaf->box = box;
    for (uint32_t place = leaf->parent;;) {
        tree_node *node = &tree->nodes.items[place / 4];
        if (same_box(quadrant_box(node, place % 4), box)) return;
        write_quadrant(node, place % 4, box);
        if (place / 4 == 0) return;
        box = node_box(node);
        place = node->parent;
    }
}

static bool add_leaf(quadtree *tree, const center *centers, uint32_t count, uint32_t parent) {
    body_store *bodies = tree->bodies;
    if (!RESERVE_MORE(&tree->work->heap, tree->leaves, 1)) return false;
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
        write_lane(leaf, lane, bodies->fat[slot]);
        box = box_union(box, bodies->fat[slot]);
        leaf->dynamic |= (uint16_t)((bodies->flags[slot] & DYNAMIC ? 1U : 0) << lane);
        leaf->refiled |= (uint16_t)((bodies->flags[slot] & REFILED ? 1U : 0) << lane);
    }
    leaf->box = box;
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
    center *centers = jo_scratch(tree->work, 2 * sizeof(center) * bodies->present);
    if (!centers) return false;
    uint32_t count = 0;
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        bodies->leaf_lane[slot] = JO_NONE;
        if (bodies->flags[slot] & PRESENT)
            centers[count++] = (center){bodies->place[slot].x, bodies->place[slot].y, slot};
    }
    tree->nodes.count = tree->leaves.count = tree->refiled.count = tree->slots_filed = 0;
    if (!add_node(tree, centers, centers + count, count, 0, 0) ||
        !RESERVE(&tree->work->heap, tree->refiled, tree->leaves.count)) {
        tree->nodes.count = 0;
        return false;
    }
    for (uint32_t i = 0; i < tree->leaves.count; i++)
        if (tree->leaves.items[i].refiled) PUSH(tree->refiled) = i;
    tree->slots_filed = bodies->count;
    tree->refits = 0;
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

static void refit_leaf(quadtree *tree, tree_leaf *leaf) {
    const body_store *bodies = tree->bodies;
    EACH_BIT (lane, leaf->refiled) {
        uint32_t slot = leaf->slot[lane], bit = 1U << lane;
        write_lane(leaf, lane, bodies->fat[slot]);
        leaf->dynamic =
            (uint16_t)((leaf->dynamic & ~bit) | (bodies->flags[slot] & DYNAMIC ? bit : 0));
    }
    set_leaf_box(tree, leaf,
                 (bounding_box){extreme(leaf->min_x, 1), extreme(leaf->min_y, 1),
                                extreme(leaf->max_x, -1), extreme(leaf->max_y, -1)});
}

bool jo_refit_tree(quadtree *tree) {
    const body_store *bodies = tree->bodies;
    if (tree->slots_filed < bodies->count || tree->refits > 6 * (size_t)bodies->count)
        return build_tree(tree);
    if (!(tree->bodies->stale & STALE_FILING)) return true;
    for (uint32_t block = 0; block < blocks_for(bodies->count); block++) {
        EACH_BIT (i, lanes_flagged(bodies, block, REFILED)) {
            uint32_t place = bodies->leaf_lane[block * BLOCK + i];
            if (place == JO_NONE) continue;
            tree_leaf *leaf = &tree->leaves.items[place / BLOCK];
            if (!leaf->refiled) PUSH(tree->refiled) = place / BLOCK;
            leaf->refiled |= (uint16_t)(1U << place % BLOCK);
            tree->refits++;
        }
    }
    EACH (index, tree->refiled) refit_leaf(tree, &tree->leaves.items[*index]);
    return true;
}

void jo_grow_in_tree(quadtree *tree, uint32_t slot, bounding_box box) {
    uint32_t place = tree->bodies->leaf_lane[slot];
    tree_leaf *leaf = &tree->leaves.items[place / BLOCK];
    write_lane(leaf, place % BLOCK, box_union(box, leaf_lane_box(leaf, place % BLOCK)));
    box = box_union(box, leaf->box);
    if (!same_box(box, leaf->box)) set_leaf_box(tree, leaf, box);
}

bool jo_search_tree(quadtree *tree, bounding_box box) {
    index_array *hits = &tree->hits;
    for (hits->count = 0;;) {
        size_t count =
            tree->kernels->search(tree, tree->bodies->bounds, box, hits->items, hits->capacity);
        if (count <= hits->capacity) {
            hits->count = (uint32_t)count;
            return true;
        }
        if (!RESERVE(&tree->work->heap, *hits, count)) return false;
    }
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

void jo_free_tree(quadtree *tree) {
    jo_release(&tree->work->heap, tree->nodes.items);
    jo_release(&tree->work->heap, tree->leaves.items);
    jo_release(&tree->work->heap, tree->refiled.items);
    jo_release(&tree->work->heap, tree->hits.items);
}

size_t jo_search_near(const quadtree *tree, uint32_t slot, uint32_t *slots, size_t room) {
    return tree->kernels->search(tree, tree->bodies->bounds, tree->bodies->bounds[slot], slots,
                                 room);
}
