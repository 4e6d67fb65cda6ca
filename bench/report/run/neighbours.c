#include "bench/report/run/neighbours.h"

/* A range of the array is a subtree, whose root is in its middle. */
typedef struct {
    double at[3], radius;
    double largest; /* radius in the subtree */
    uint32_t body, axis;
} node;

typedef struct {
    const footage *run;
    const node *from;
    const pair_watch *watch;
    double nearest;
} search;

/* Hoare's selection, which equal values do not slow. */
static void split_at(node *nodes, ptrdiff_t count, ptrdiff_t middle, int axis) {
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        const double pivot = nodes[middle].at[axis];
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (nodes[i].at[axis] < pivot) ++i;
            while (nodes[j].at[axis] > pivot) --j;
            if (i > j) break;
            const node kept = nodes[i];
            nodes[i++] = nodes[j];
            nodes[j--] = kept;
        }
        if (j < middle) low = i;
        if (middle < i) high = j;
    }
}

static void build(node *nodes, size_t count) {
    if (!count) return;
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    double largest = 0;
    for (size_t i = 0; i < count; ++i) {
        largest = MAX(largest, nodes[i].radius);
        for (int k = 0; k < 3; ++k)
            low[k] = MIN(low[k], nodes[i].at[k]), high[k] = MAX(high[k], nodes[i].at[k]);
    }
    int axis = 0;
    for (int k = 1; k < 3; ++k)
        if (high[k] - low[k] > high[axis] - low[axis]) axis = k;
    const size_t middle = count / 2;
    split_at(nodes, (ptrdiff_t)count, (ptrdiff_t)middle, axis);
    nodes[middle].axis = (uint32_t)axis, nodes[middle].largest = largest;
    build(nodes, middle);
    build(nodes + middle + 1, count - middle - 1);
}

/* No centre in the subtree is nearer than `least`. */
static void visit(search *query, const node *nodes, size_t count, double least) {
    if (!count) return;
    const size_t middle = count / 2;
    const node *root = nodes + middle, *from = query->from;
    if (least - (from->radius + root->largest) >= MAX(query->nearest, query->watch->within)) return;
    if (root != from) {
        const double x = root->at[0] - from->at[0], y = root->at[1] - from->at[1],
                     z = root->at[2] - from->at[2];
        const double gap = root->body < query->run->agents
                               ? sqrt(x * x + y * y + z * z) - (from->radius + root->radius)
                               : gap_now(query->run, from->body, root->body);
        query->nearest = MIN(query->nearest, gap);
        if (gap < query->watch->within && from->body < root->body)
            query->watch->meet(query->watch->context, from->body, root->body, gap);
    }
    const double offset = from->at[root->axis] - root->at[root->axis];
    const node *halves[] = {nodes, root + 1};
    const size_t counts[] = {middle, count - middle - 1};
    const bool own = offset > 0;
    visit(query, halves[own], counts[own], least);
    visit(query, halves[!own], counts[!own], MAX(least, fabs(offset)));
}

size_t find_gaps(const footage *run, size_t bodies, const pair_watch *watch, double *gaps) {
    node *nodes = g_new(node, bodies + 1);
    size_t count = 0, found = 0;
    for (size_t body = 0; body < bodies; ++body) {
        const double *at = run->positions[body], radius = radius_of(run, body);
        if (isfinite(at[0] + radius))
            nodes[count++] = (node){{at[0], at[1], at[2]}, radius, .body = (uint32_t)body};
    }
    build(nodes, count);
    for (size_t i = 0; i < count; ++i) {
        search query = {run, nodes + i, watch, INFINITY};
        if (nodes[i].body < run->agents) visit(&query, nodes, count, 0);
        if (isfinite(query.nearest)) gaps[found++] = query.nearest;
    }
    g_free(nodes);
    return found;
}
