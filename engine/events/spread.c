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

/* `a` and `b` are places in their trees. */
static void search_trees(const tree_node *first, int a, const tree_node *second, int b,
                         double *record) {
    if (first[a].end - a < second[b].end - b) {
        search_trees(second, b, first, a, record);
        return;
    }
    if (first[a].item >= 0) {
        *record = fmax(*record, furthest_square(first + a, second + b));
        return;
    }
    const int children[2] = {a + 1, first[a + 1].end};
    const double squares[2] = {furthest_square(first + children[0], second + b),
                               furthest_square(first + children[1], second + b)};
    for (int turn = 0, child = squares[1] > squares[0]; turn < 2; ++turn, child = !child)
        if (squares[child] > *record) search_trees(first, children[child], second, b, record);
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
static double keep_rim(tree_node *leaves, size_t *count, double record) {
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

    const double bound = keep_rim(spread->leaves, &count, spread->square);
    const double growth = 2.01 * world->params.largest_speed * world->time_step + bound * 0x1p-21;
    if (!world->objects.moves && growth > 0)
        spread->quiet_until = (int)fmin(
            world->params.step + fmax(sqrt(spread->square) - bound, 0) / growth, MOST_STEPS);
    size_t agents = 0;
    while (agents < count && !first[agents].item) ++agents;
    if (!agents) return THRONG_OK;

    THRONG_TRY(throng_grow(&spread->leaves, &spread->capacity, 5 * count, sizeof(tree_node)));
    tree_node *leaves = spread->leaves, *of_agents = leaves + count,
              *of_all = of_agents + 2 * count;
    throng_build_tree(leaves, agents, of_agents);
    if (agents < count) throng_build_tree(leaves, count, of_all);
    search_trees(of_agents, 0, agents < count ? of_all : of_agents, 0, &spread->square);
    return THRONG_OK;
}
