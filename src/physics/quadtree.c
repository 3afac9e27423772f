/* A quadtree over the bodies' centres. Each body is in one leaf, and every box is fitted to what
 * it holds, so nothing straddles a split and there are no world bounds. A node splits the square
 * around its own centres: a far-away body costs one level, and no precision. */
#include "internal.h"
#include "kernels/lanes.h"

#include <string.h>

typedef struct {
    float x, y;
    uint32_t slot;
} center;

static void write_lane(tree_leaf *leaf, uint32_t lane, row box) {
    leaf->min_x[lane] = box.x;
    leaf->min_y[lane] = box.y;
    leaf->max_x[lane] = box.z;
    leaf->max_y[lane] = box.w;
}

static void write_quadrant(tree_node *node, uint32_t i, row box) {
    node->min_x[i] = box.x;
    node->min_y[i] = box.y;
    node->max_x[i] = box.z;
    node->max_y[i] = box.w;
}

static row quadrant_box(const tree_node *node, uint32_t i) {
    return (row){node->min_x[i], node->min_y[i], node->max_x[i], node->max_y[i]};
}

static row node_box(const tree_node *node) {
    return box_union(box_union(quadrant_box(node, 0), quadrant_box(node, 1)),
                     box_union(quadrant_box(node, 2), quadrant_box(node, 3)));
}

static row leaf_lane_box(const tree_leaf *leaf, uint32_t i) {
    return (row){leaf->min_x[i], leaf->min_y[i], leaf->max_x[i], leaf->max_y[i]};
}

static bool same_box(row a, row b) {
    return (a.x == b.x) & (a.y == b.y) & (a.z == b.z) & (a.w == b.w);
}

/* Gives a leaf a new box, and fits its ancestors for as far as they change. */
static void set_leaf_box(quadtree *tree, tree_leaf *leaf, row box) {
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

static bool add_leaf(jo_world *world, const center *centers, uint32_t count, uint32_t parent) {
    quadtree *tree = &world->tree;
    body_store *bodies = &world->bodies;
    if (!RESERVE_MORE(&world->heap, tree->leaves, 1)) return false;
    uint32_t index = tree->leaves.count++;
    tree_leaf *leaf = &tree->leaves.items[index];
    leaf->parent = parent;
    leaf->used = lanes_used(count, 0);
    leaf->dynamic = leaf->refiled = 0;
    for (uint32_t lane = 0; lane < BLOCK; lane++) write_lane(leaf, lane, EMPTY_BOX);
    row box = EMPTY_BOX;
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
    row box = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        box = box_union(box, (row){from[i].x, from[i].y, from[i].x, from[i].y});
    float half = fmaxf(box.z - box.x, box.w - box.y) / 2, x = box.x + half, y = box.y + half;
    if (depth >= SPLIT_DEPTH || (box.z <= x && box.w <= y)) {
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
static bool add_node(jo_world *world, center *centers, center *spare, uint32_t count,
                     uint32_t parent, int depth) {
    quadtree *tree = &world->tree;
    if (!RESERVE_MORE(&world->heap, tree->nodes, 1)) return false;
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
            if (!add_node(world, spare + start[i], centers + start[i], size, place, depth + 1))
                return false;
        } else if (size && !add_leaf(world, spare + start[i], size, place)) {
            return false;
        }
    }
    if (index == 0) return true;
    tree->nodes.items[parent / 4].child[parent % 4] = index;
    write_quadrant(&tree->nodes.items[parent / 4], parent % 4, node_box(&tree->nodes.items[index]));
    return true;
}

bool jo_build_tree(jo_world *world) {
    quadtree *tree = &world->tree;
    const body_store *bodies = &world->bodies;
    center *centers = jo_scratch(world, 2 * sizeof(center) * bodies->present);
    if (!centers) return false;
    uint32_t count = 0;
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        bodies->leaf_lane[slot] = JO_NONE;
        if (bodies->flags[slot] & PRESENT)
            centers[count++] = (center){bodies->place[slot].x, bodies->place[slot].y, slot};
    }
    tree->nodes.count = tree->leaves.count = tree->refiled.count = tree->slots_filed = 0;
    if (!add_node(world, centers, centers + count, count, 0, 0) ||
        !RESERVE(&world->heap, tree->refiled, tree->leaves.count)) {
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

static void refit_leaf(jo_world *world, tree_leaf *leaf) {
    const body_store *bodies = &world->bodies;
    EACH_BIT (lane, leaf->refiled) {
        uint32_t slot = leaf->slot[lane], bit = 1U << lane;
        write_lane(leaf, lane, bodies->fat[slot]);
        leaf->dynamic =
            (uint16_t)((leaf->dynamic & ~bit) | (bodies->flags[slot] & DYNAMIC ? bit : 0));
    }
    set_leaf_box(&world->tree, leaf,
                 (row){extreme(leaf->min_x, 1), extreme(leaf->min_y, 1), extreme(leaf->max_x, -1),
                       extreme(leaf->max_y, -1)});
}

bool jo_refit_tree(jo_world *world) {
    quadtree *tree = &world->tree;
    const body_store *bodies = &world->bodies;
    if (tree->slots_filed < bodies->count || tree->refits > 6 * (size_t)bodies->count)
        return jo_build_tree(world);
    if (!(world->stale & STALE_FILING)) return true;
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
    EACH (index, tree->refiled) refit_leaf(world, &tree->leaves.items[*index]);
    return true;
}

void jo_grow_in_tree(jo_world *world, uint32_t slot, row box) {
    uint32_t place = world->bodies.leaf_lane[slot];
    tree_leaf *leaf = &world->tree.leaves.items[place / BLOCK];
    write_lane(leaf, place % BLOCK, box_union(box, leaf_lane_box(leaf, place % BLOCK)));
    box = box_union(box, leaf->box);
    if (!same_box(box, leaf->box)) set_leaf_box(&world->tree, leaf, box);
}

bool jo_search_tree(jo_world *world, row box) {
    index_array *hits = &world->hits;
    for (hits->count = 0;;) {
        size_t count = world->kernels->search(&world->tree, world->bodies.bounds, box, hits->items,
                                              hits->capacity);
        if (count <= hits->capacity) {
            hits->count = (uint32_t)count;
            return true;
        }
        if (!RESERVE(&world->heap, *hits, count)) return false;
    }
}

typedef struct {
    void (*visit)(void *context, jo_aabb box, int depth, bool leaf);
    void *context;
} visitor;

// NOLINTNEXTLINE(misc-no-recursion): SPLIT_DEPTH bounds it.
static void visit_child(const quadtree *tree, uint32_t child, row box, int depth, visitor v) {
    if (box.x > box.z) return;
    v.visit(v.context, (jo_aabb){{box.x, box.y}, {box.z, box.w}}, depth, child & LEAF);
    if (child & LEAF) return;
    const tree_node *node = &tree->nodes.items[child];
    for (uint32_t i = 0; i < 4; i++)
        visit_child(tree, node->child[i], quadrant_box(node, i), depth + 1, v);
}

void jo_world_visit_quadtree(const jo_world *world,
                             void (*visit)(void *context, jo_aabb box, int depth, bool leaf),
                             void *context) {
    const quadtree *tree = &world->tree;
    if (tree->nodes.count)
        visit_child(tree, 0, node_box(tree->nodes.items), 0, (visitor){visit, context});
}
