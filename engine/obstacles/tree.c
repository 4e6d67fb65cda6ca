#include "engine/obstacles/tree.h"

/* Below this depth, leaves are halved as they lie, which bounds the recursion. */
enum { DEEPEST_SPLIT = DEEPEST_TREE - 32 };

static float middle_of(const tree_node *node, int axis) {
    return node->low[axis] / 2 + node->high[axis] / 2;
}

/* Halves the longest side of the box round the leaves' middles. Returns how many fall below. */
static size_t split(tree_node *leaves, size_t count) {
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; ++i)
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = LESSER(low[axis], middle_of(leaves + i, axis));
            high[axis] = GREATER(high[axis], middle_of(leaves + i, axis));
        }
    int longest = 0;
    float side = 0, border = 0;
    for (int axis = 0; axis < 3; ++axis)
        if (high[axis] - low[axis] > side)
            longest = axis, side = high[axis] - low[axis], border = low[axis] / 2 + high[axis] / 2;
    size_t below = 0;
    for (size_t i = 0; side > 0 && i < count; ++i) {
        if (middle_of(leaves + i, longest) >= border) continue;
        const tree_node leaf = leaves[i];
        leaves[i] = leaves[below];
        leaves[below++] = leaf;
    }
    return below ? below : count / 2;
}

static void build(tree_node *leaves, size_t count, tree_node *tree, size_t at, int depth) {
    tree_node *node = tree + at;
    if (count == 1) {
        *node = *leaves;
    } else {
        const size_t below = depth < DEEPEST_SPLIT ? split(leaves, count) : count / 2;
        const tree_node *first = node + 1, *second = node + 2 * below;
        build(leaves, below, tree, at + 1, depth + 1);
        build(leaves + below, count - below, tree, at + 2 * below, depth + 1);
        node->item = -1;
        for (int axis = 0; axis < 3; ++axis) {
            node->low[axis] = LESSER(first->low[axis], second->low[axis]);
            node->high[axis] = GREATER(first->high[axis], second->high[axis]);
        }
    }
    node->end = (int)(at + 2 * count - 1);
}

void throng_build_tree(tree_node *leaves, size_t count, tree_node *tree) {
    build(leaves, count, tree, 0, 0);
}
