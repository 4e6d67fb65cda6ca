/* The greatest distance from an agent to another agent or an object, exactly, and without testing
 * every pair. Only bodies at the rim of the swarm can beat the record, and those are searched as
 * two trees of bounds. */
#include "engine/obstacles/tree.h"
#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/trips.h"

/* The greatest squared distance between two boxes. For points it is their distance. */
static double furthest_square(const tree_node *a, const tree_node *b) {
    double square = 0;
    for (int axis = 0; axis < AXES; ++axis) {
        const double apart =
            GREATER((double)a->high[axis] - b->low[axis], (double)b->high[axis] - a->low[axis]);
        square += apart * apart;
    }
    return square;
}

typedef struct {
    tree_node *nodes;
    double *radii; /* squared: of each node's furthest point from the centre */
} rim_tree;

static void plant(rim_tree tree, tree_node *leaves, size_t count, const tree_node *centre) {
    throng_build_tree(leaves, count, tree.nodes);
    for (int at = tree.nodes->end - 1; at >= 0; --at)
        tree.radii[at] = tree.nodes[at].item >= 0
                             ? furthest_square(tree.nodes + at, centre)
                             : GREATER(tree.radii[at + 1], tree.radii[tree.nodes[at + 1].end]);
}

/* Boxes alone bound a round rim badly. About the centre, |p - q|^2 = 2 |p|^2 + 2 |q|^2 - |p + q|^2,
 * which rules out all but what is nearly opposite. */
static double bound_square(rim_tree first, int a, rim_tree second, int b, const tree_node *centre) {
    const tree_node *p = first.nodes + a, *q = second.nodes + b;
    double square = 2 * (first.radii[a] + second.radii[b]) * (1 + 1e-12);
    for (int axis = 0; axis < AXES; ++axis) {
        const double twice = 2.0 * centre->low[axis];
        const double gap = GREATER((double)p->low[axis] + q->low[axis] - twice,
                                   twice - ((double)p->high[axis] + q->high[axis]));
        if (gap > 0) square -= gap * gap;
    }
    return LESSER(square, furthest_square(p, q));
}

/* `a` and `b` are places in their trees. */
static void search_trees(rim_tree first, int a, rim_tree second, int b, const tree_node *centre,
                         double *record) {
    if (first.nodes[a].end - a < second.nodes[b].end - b) {
        search_trees(second, b, first, a, centre, record);
        return;
    }
    if (first.nodes[a].item >= 0) {
        *record = fmax(*record, furthest_square(first.nodes + a, second.nodes + b));
        return;
    }
    const int children[2] = {a + 1, first.nodes[a + 1].end};
    const double squares[2] = {bound_square(first, children[0], second, b, centre),
                               bound_square(first, children[1], second, b, centre)};
    for (int turn = 0, child = squares[1] > squares[0]; turn < 2; ++turn, child = !child)
        if (squares[child] > *record)
            search_trees(first, children[child], second, b, centre, record);
}

/* The agents come first, with an item of 0. Those that left in this step were still there. */
static throng_status list_bodies(throng_world *world, tree_node *leaves, size_t *count) {
    THRONG_TRY(throng_store_open(world,
                                 VECTOR_BITS(COLUMN_POSITION) | COLUMN_BIT(COLUMN_FLAGS) |
                                     COLUMN_BIT(COLUMN_PROGRESS_STEP),
                                 false));
    word *const *host = world->store.host;
    tree_node *leaf = leaves;
    for (size_t slot = 0; slot < agent_count(world); ++slot) {
        if (host[COLUMN_FLAGS][slot].whole & FLAG_GONE &&
            host[COLUMN_PROGRESS_STEP][slot].whole != world->params.step)
            continue;
        *leaf = (tree_node){.item = 0};
        for (int axis = 0; axis < dimensions_of(world); ++axis)
            leaf->low[axis] = leaf->high[axis] = host[COLUMN_POSITION + axis][slot].real;
        ++leaf;
    }
    for (size_t number = 0; number < world->objects.count; ++number, ++leaf) {
        throng_pose pose;
        THRONG_TRY(throng_object_pose(world, number, world->params.step, &pose));
        *leaf = (tree_node){.item = 1};
        for (int axis = 0; axis < AXES; ++axis)
            leaf->low[axis] = leaf->high[axis] = to_local(world, axis, pose.position[axis]);
    }
    *count = (size_t)(leaf - leaves);
    return THRONG_OK;
}

static const tree_node *furthest_from(const tree_node *from, const tree_node *leaves, size_t count,
                                      double *square) {
    const tree_node *furthest = leaves;
    *square = 0;
    for (const tree_node *leaf = leaves; leaf < leaves + count; ++leaf) {
        const double own = furthest_square(from, leaf);
        if (own > *square) *square = own, furthest = leaf;
    }
    return furthest;
}

/* Keeps, in their order, the leaves that a box and a ball round all of them leave a chance to beat
 * the record. Returns a bound on any distance among them all. */
static double keep_rim(tree_node *leaves, size_t *count, double record, tree_node *centre) {
    tree_node bounds = *leaves, middle = bounds;
    for (const tree_node *leaf = leaves; leaf < leaves + *count; ++leaf) {
        for (int axis = 0; axis < AXES; ++axis) {
            bounds.low[axis] = LESSER(bounds.low[axis], leaf->low[axis]);
            bounds.high[axis] = GREATER(bounds.high[axis], leaf->low[axis]);
        }
    }
    for (int axis = 0; axis < AXES; ++axis)
        middle.low[axis] = middle.high[axis] = bounds.low[axis] / 2 + bounds.high[axis] / 2;
    double radius;
    furthest_from(&middle, leaves, *count, &radius);
    radius = sqrt(radius) * (1 + 1e-12);
    const double inner = pow(fmax(sqrt(record) - radius, 0), 2);
    size_t kept = 0;
    for (size_t i = 0; i < *count; ++i)
        if (furthest_square(leaves + i, &middle) >= inner &&
            furthest_square(leaves + i, &bounds) > record)
            leaves[kept++] = leaves[i];
    *count = kept;
    *centre = middle;
    return 2 * radius;
}

throng_status throng_measure_spread(throng_world *world) {
    spread_record *spread = &world->events.spread;
    if (world->params.step < spread->quiet_until) return THRONG_OK;
    size_t count = agent_count(world) + world->objects.count;
    THRONG_TRY(throng_grow(&spread->leaves, &spread->capacity, count, sizeof(tree_node)));
    THRONG_TRY(list_bodies(world, spread->leaves, &count));
    const tree_node *first = spread->leaves;
    if (!count || first->item) return THRONG_OK;

    /* The furthest from the furthest is a good first guess. */
    double square = 0;
    const tree_node *far =
        spread->square > 0 ? NULL : furthest_from(first, first, count, &spread->square);
    if (far && !far->item) furthest_from(far, first, count, &square);
    spread->square = fmax(spread->square, square);

    tree_node centre;
    const double bound = keep_rim(spread->leaves, &count, spread->square, &centre);
    const double growth = 2.01 * world->params.largest_speed * world->time_step + bound * 0x1p-21;
    if (!world->objects.moves && growth > 0)
        spread->quiet_until = (int)fmin(
            world->params.step + fmax(sqrt(spread->square) - bound, 0) / growth, MOST_STEPS);
    size_t agents = 0;
    while (agents < count && !first[agents].item) ++agents;
    if (!agents) return THRONG_OK;

    THRONG_TRY(throng_grow(&spread->leaves, &spread->capacity, 6 * count, sizeof(tree_node)));
    tree_node *leaves = spread->leaves;
    double *radii = (double *)(leaves + 5 * count);
    const rim_tree of_agents = {leaves + count, radii},
                   of_all = {leaves + 3 * count, radii + 2 * count};
    plant(of_agents, leaves, agents, &centre);
    if (agents < count) plant(of_all, leaves, count, &centre);
    search_trees(of_agents, 0, agents < count ? of_all : of_agents, 0, &centre, &spread->square);
    return THRONG_OK;
}
