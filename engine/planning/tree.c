/* The explored tree, for drawing. */
#include "engine/planning/planner.h"
#include "engine/support/system.h"

static void read_end(const search *s, const float *node, double *end) {
    /* A node lacks the components that follow from its control. */
    float words[MOST_NODE_WORDS] = {0};
    memcpy(words, node, (size_t)s->settings->node_words * sizeof *words);
    double state[MOST_COMPONENTS];
    throng_decode_state(s->settings, s->origin, words, 1, state);
    for (int i = 0; i < 3; ++i)
        end[i] = i < LESSER(s->params.kept, s->settings->state_size) ? state[i] : NAN;
}

/* Takes `wanted` of the `total` edges, evenly in the order of their storage, and counts them all.
 */
static size_t take_edges(const search *s, throng_tree_edge *edges, size_t wanted, size_t total) {
    size_t seen = 0, taken = 0;
    for (const shard *owner = s->tree.shards; owner < s->tree.shards + shard_count(&s->tree);
         ++owner)
        FOR_EACH_NODE (&s->tree, owner, seat) {
            const float *node = node_in(&s->tree, owner, seat);
            if (parent_of(node) == NO_NODE || ++seen * wanted <= taken * total) continue;
            throng_tree_edge *edge = edges + taken++;
            read_end(s, node_at(&s->tree, parent_of(node)), edge->from);
            read_end(s, node, edge->to);
            edge->cost = node[NODE_COST];
            edge->expanded = link_of(node) & NODE_EXPANDED;
        }
    return seen;
}

size_t throng_planner_get_tree(const throng_planner *planner, throng_tree_edge *edges, size_t most,
                               size_t *total) {
    const bool has_tree = planner && planner->has_query && planner->search.whole;
    const size_t all = has_tree ? take_edges(&planner->search, NULL, 0, 0) : 0;
    const size_t wanted = edges ? LESSER(most, all) : 0;
    if (wanted) take_edges(&planner->search, edges, wanted, all);
    if (total) *total = all;
    return wanted;
}
