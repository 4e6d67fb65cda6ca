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

/* The agents come first, with an item of 0. Those that left in this step were still there. The last
 * rank lists the objects, so that they come last of all too. */
static throng_status list_bodies(throng_world *world, tree_node *leaves, size_t *count) {
    THRONG_TRY(throng_store_open(world,
                                 VECTOR_BITS(COLUMN_POSITION) | COLUMN_BIT(COLUMN_FLAGS) |
                                     COLUMN_BIT(COLUMN_PROGRESS_STEP),
                                 false));
    word *const *host = world->store.host;
    tree_node *leaf = leaves;
    for (size_t slot = 0; slot < agent_count(world); ++slot) {
        if (is_ghost(world, slot) || (host[COLUMN_FLAGS][slot].whole & FLAG_GONE &&
                                      host[COLUMN_PROGRESS_STEP][slot].whole != world->params.step))
            continue;
        *leaf = (tree_node){.item = 0};
        for (int axis = 0; axis < dimensions_of(world); ++axis)
            leaf->low[axis] = leaf->high[axis] = host[COLUMN_POSITION + axis][slot].real;
        ++leaf;
    }
    const bool is_last = rank_of(post_of(world)) == rank_count_of(post_of(world)) - 1;
    for (size_t number = 0; is_last && number < world->objects.count; ++number, ++leaf) {
        throng_pose pose;
        THRONG_TRY(throng_object_pose(world, number, world->params.step, &pose));
        *leaf = (tree_node){.item = 1};
        for (int axis = 0; axis < AXES; ++axis)
            leaf->low[axis] = leaf->high[axis] = to_local(world, axis, pose.position[axis]);
    }
    *count = (size_t)(leaf - leaves);
    return THRONG_OK;
}

/* This rank's share of the bodies. */
typedef struct {
    post_office *post;
    tree_node *leaves;
    size_t count;
} body_list;

typedef struct {
    tree_node leaf;
    double square; /* negative if there is none */
} sighting;

/* Of all ranks' bodies, or only their agents. */
static throng_status find_furthest(const body_list *bodies, tree_node from, bool agents,
                                   sighting *furthest) {
    sighting own = {.square = -1};
    for (const tree_node *leaf = bodies->leaves; leaf < bodies->leaves + bodies->count; ++leaf) {
        const double square = furthest_square(&from, leaf);
        if (square > own.square && !(agents && leaf->item)) own = (sighting){*leaf, square};
    }
    const void *all;
    THRONG_TRY(throng_gather(bodies->post, &own, sizeof own, &all));
    *furthest = *(const sighting *)all;
    for (int rank = 1; rank < rank_count_of(bodies->post); ++rank)
        if (((const sighting *)all)[rank].square > furthest->square)
            *furthest = ((const sighting *)all)[rank];
    return THRONG_OK;
}

/* The centre is NaN without any body. */
static throng_status find_bounds(const body_list *bodies, tree_node *bounds, tree_node *centre) {
    float low[AXES] = {INFINITY, INFINITY, INFINITY},
          high[AXES] = {-INFINITY, -INFINITY, -INFINITY};
    for (const tree_node *leaf = bodies->leaves; leaf < bodies->leaves + bodies->count; ++leaf) {
        for (int axis = 0; axis < AXES; ++axis) {
            low[axis] = LESSER(low[axis], leaf->low[axis]);
            high[axis] = GREATER(high[axis], leaf->low[axis]);
        }
    }
    double most[2 * AXES] = {high[0], high[1], high[2], -low[0], -low[1], -low[2]};
    THRONG_TRY(throng_most_over_ranks(bodies->post, most, COUNT_OF(most)));
    *bounds = *centre = (tree_node){0};
    for (int axis = 0; axis < AXES; ++axis) {
        bounds->high[axis] = (float)most[axis];
        bounds->low[axis] = (float)-most[AXES + axis];
        centre->low[axis] = centre->high[axis] = bounds->low[axis] / 2 + bounds->high[axis] / 2;
    }
    return THRONG_OK;
}

/* The furthest from the furthest agent is a good first guess. */
static throng_status guess_record(const body_list *bodies, tree_node centre, double *record) {
    sighting agent, other;
    THRONG_TRY(find_furthest(bodies, centre, true, &agent));
    if (agent.square < 0) return THRONG_OK;
    THRONG_TRY(find_furthest(bodies, agent.leaf, false, &other));
    *record = other.square;
    return THRONG_OK;
}

/* Keeps, in their order, the leaves that a box and a ball round all of them leave a chance to beat
 * the record. */
static void keep_rim(body_list *bodies, double record, const tree_node *bounds,
                     const tree_node *centre, double radius) {
    const double inner = pow(fmax(sqrt(record) - radius, 0), 2);
    size_t kept = 0;
    for (const tree_node *leaf = bodies->leaves; leaf < bodies->leaves + bodies->count; ++leaf)
        if (furthest_square(leaf, centre) >= inner && furthest_square(leaf, bounds) > record)
            bodies->leaves[kept++] = *leaf;
    bodies->count = kept;
}

/* Every rank searches the whole rim. */
static throng_status search_rim(spread_record *spread, const body_list *rim,
                                const tree_node *centre) {
    const void *all;
    size_t bytes, agents = 0;
    THRONG_TRY(
        throng_gather_lists(rim->post, rim->leaves, rim->count * sizeof(tree_node), &all, &bytes));
    const size_t count = bytes / sizeof(tree_node);
    while (agents < count && !((const tree_node *)all)[agents].item) ++agents;
    if (!agents) return THRONG_OK;

    THRONG_TRY(throng_grow(&spread->leaves, &spread->capacity, 6 * count, sizeof(tree_node)));
    tree_node *leaves = spread->leaves;
    if (rim->post) memcpy(leaves, all, bytes);
    double *radii = (double *)(leaves + 5 * count);
    const rim_tree of_agents = {leaves + count, radii},
                   of_all = {leaves + 3 * count, radii + 2 * count};
    plant(of_agents, leaves, agents, centre);
    if (agents < count) plant(of_all, leaves, count, centre);
    search_trees(of_agents, 0, agents < count ? of_all : of_agents, 0, centre, &spread->square);
    return THRONG_OK;
}

throng_status throng_measure_spread(throng_world *world) {
    spread_record *spread = &world->events.spread;
    if (world->params.step < spread->quiet_until) return THRONG_OK;
    THRONG_TRY(throng_grow(&spread->leaves, &spread->capacity,
                           agent_count(world) + world->objects.count + 1, sizeof(tree_node)));
    body_list bodies = {post_of(world), spread->leaves, 0};
    THRONG_TRY(list_bodies(world, bodies.leaves, &bodies.count));
    tree_node bounds, centre;
    sighting outermost;
    THRONG_TRY(find_bounds(&bodies, &bounds, &centre));
    if (isnan(centre.low[0])) return THRONG_OK;
    if (spread->square == 0) THRONG_TRY(guess_record(&bodies, centre, &spread->square));
    THRONG_TRY(find_furthest(&bodies, centre, false, &outermost));

    const double radius = sqrt(outermost.square) * (1 + 1e-12);
    const double growth = 2.01 * world->params.largest_speed * world->time_step + radius * 0x1p-20;
    if (!world->objects.moves && growth > 0)
        spread->quiet_until = (int)fmin(
            world->params.step + fmax(sqrt(spread->square) - 2 * radius, 0) / growth, MOST_STEPS);
    keep_rim(&bodies, spread->square, &bounds, &centre, radius);
    return search_rim(spread, &bodies, &centre);
}
