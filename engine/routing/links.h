/* Links each node to the nearest one in sight in each sector of directions. That is a Yao graph:
 * it has few links, and its ways are nearly as short as with all of them. */
#ifndef THRONG_ENGINE_ROUTING_LINKS_H
#define THRONG_ENGINE_ROUTING_LINKS_H

#include <omp.h>

#include "engine/routing/heap.h"
#include "engine/routing/survey.h"

enum {
    /* Up to this many nodes, sectors are narrower. */
    FEW_NODES = 2048,
    NODES_PER_THREAD = 256,
    /* A sector is given up after so many hidden nodes, or after its part of the budget. */
    LEAST_TRIES = 8,
    TRY_BUDGET = 1 << 21,
    /* Or after this many times as many nodes just outside it. */
    MISSES_A_TRY = 64
};

typedef struct {
    const survey *survey;
    const tree_node *tree;
    vecw axes[MOST_DIRECTIONS];
    vecw rims[MOST_DIRECTIONS][2]; /* inward normals of its borders with the two nearest sectors */
    int sectors, tries;
    float cosine, sine; /* of the angle from a sector's axis to its rim */
} linker;

static int sector_of(const linker *l, vecw way) {
    int best = 0;
    float most = -INFINITY;
    for (int sector = 0; sector < l->sectors; ++sector) {
        const float along = vec_dot(l->axes[sector], way);
        if (along > most) most = along, best = sector;
    }
    return best;
}

static void find_rims(linker *l) {
    for (int sector = 0; sector < l->sectors; ++sector) {
        linker others = *l;
        others.axes[sector] = vec_zero();
        for (int side = 0; side < 2; ++side) {
            const int nearest = sector_of(&others, l->axes[sector]);
            l->rims[sector][side] = vec_unit(vec_sub(l->axes[sector], l->axes[nearest]));
            others.axes[nearest] = vec_zero();
        }
    }
}

/* By the ball round the bounds. */
static bool may_reach_into(const linker *l, uint64_t sectors, const tree_node *bounds, vecw from) {
    const vecw low = vec_splat(bounds->low), high = vec_splat(bounds->high);
    const vecw way = vec_sub(halfway(low, high), from);
    const float size = vec_length(vec_sub(high, low)) / 2, beyond = vec_square(way) - size * size;
    if (beyond <= 0) return true;
    const float least = l->cosine * sqrtf(beyond) - l->sine * size;
    for (; sectors; sectors &= sectors - 1) {
        const int sector = __builtin_ctzll(sectors);
        const float along = vec_dot(l->axes[sector], way), slack = size + 1e-5f * fabsf(along);
        /* The cone is that of the widest sector, and so takes in part of a narrow one's neighbours.
         */
        if (along >= least && vec_dot(l->rims[sector][0], way) >= -slack &&
            vec_dot(l->rims[sector][1], way) >= -slack)
            return true;
    }
    return false;
}

/* An empty sector beside a long row of nodes would follow the row to its end, from each of them. */
static uint64_t count_miss(const linker *l, uint64_t open, const tree_node *leaf, vecw from,
                           int *misses) {
    for (uint64_t left = open; left; left &= left - 1) {
        const uint64_t one = left & -left;
        if (may_reach_into(l, one, leaf, from) &&
            ++misses[__builtin_ctzll(one)] / MISSES_A_TRY == l->tries)
            open ^= one;
    }
    return open;
}

/* Visits the nodes from near to far, but only in the sectors that still lack a link. */
static void choose_links(const linker *l, int node, heap waiting) {
    const survey *s = l->survey;
    const vecw from = vec_splat(s->draft->nodes[node].at);
    int *chosen = s->draft->chosen[node], count = 0;
    int tries[MOST_DIRECTIONS] = {0}, culprits[MOST_DIRECTIONS] = {0};
    int misses[MOST_DIRECTIONS] = {0};
    uint64_t open = ((uint64_t)1 << l->sectors) - 1;
    heap_push(&waiting, 0, 0);
    while (waiting.count && open && count < MOST_CHOSEN - 1) {
        float square;
        const int at = heap_pop(&waiting, &square), other = l->tree[at].item;
        for (int child = at + 1; child < l->tree[at].end; child = l->tree[child].end) {
            const tree_node *bounds = l->tree + child;
            if (!may_reach_into(l, open, bounds, from)) continue;
            const vecw offset =
                offset_to_box(vec_splat(bounds->low), vec_splat(bounds->high), from);
            heap_push(&waiting, vec_square(offset), child);
        }
        if (other < 0 || other == node) continue;

        const linew line = road_line(s, from, vec_splat(s->draft->nodes[other].at));
        const vecw way = vec_sub(line.to, from);
        const int sector = sector_of(l, way);
        if (!(open >> sector & 1)) {
            open = count_miss(l, open, l->tree + at, from, misses);
            continue;
        }
        const bool seen = !find_still_barred(&s->barriers, &line, 1, culprits + sector);
        if (seen) chosen[count++] = other;
        /* A node that came early for its stretch, or stands on this one, hides no other. */
        const bool nearest = vec_square(way) <= square && square > 0;
        if ((seen && nearest) || ++tries[sector] == l->tries) open ^= (uint64_t)1 << sector;
    }
    chosen[count] = 0;
}

static throng_status link_nodes(const survey *s, const tree_node *tree) {
    const bool few = s->count <= FEW_NODES;
    const int side = DIMENSIONS == 2 ? (few ? 8 : 4) : (few ? 3 : 2);
    const float tangent = sqrtf(DIMENSIONS - 1) / (float)side;
    linker l = {.survey = s, .tree = tree, .cosine = 1 / sqrtf(1 + tangent * tangent)};
    l.sine = l.cosine * tangent;
    l.sectors = spread_directions(side, l.axes);
    find_rims(&l);
    l.tries = GREATER(TRY_BUDGET / l.sectors / (int)s->count, LEAST_TRIES);

    const int threads = (int)LESSER(s->count / NODES_PER_THREAD + 1, (size_t)s->draft->threads);
    const int end = (int)s->draft->node_count;
    uint64_t *keys = calloc((size_t)threads * s->count, sizeof *keys);
    if (!keys) return OUT_OF_MEMORY();
#pragma omp parallel for num_threads(threads) schedule(dynamic, 64)
    for (int node = end - (int)s->count; node < end; ++node)
        choose_links(&l, node, (heap){keys + (size_t)omp_get_thread_num() * s->count, 0});
    free(keys);
    return THRONG_OK;
}

static bool is_twin(const atlas_draft *draft, const tree_node *a, const tree_node *b) {
    return square_between(a->low, b->low) == 0 && square_between(a->high, b->high) == 0 &&
           square_between(draft->nodes[a->item].at, draft->nodes[b->item].at) == 0;
}

/* For leaves in the order of a tree. Near nodes get near numbers, which searches like, and those
 * that obstacles with a common corner have doubled become one. */
static throng_status renumber_nodes(survey *s) {
    atlas_draft *draft = s->draft;
    road_node *ordered = calloc(s->count, sizeof *ordered);
    if (!ordered) return OUT_OF_MEMORY();
    const size_t first = draft->node_count - s->count;
    size_t kept = 0;
    for (size_t i = 0; i < s->count; ++i) {
        if (i + 1 < s->count && is_twin(draft, s->leaves + i, s->leaves + i + 1)) continue;
        ordered[kept] = draft->nodes[s->leaves[i].item];
        s->leaves[kept] = s->leaves[i];
        s->leaves[kept].item = (int)(first + kept);
        ++kept;
    }
    memcpy(draft->nodes + first, ordered, kept * sizeof *ordered);
    free(ordered);
    s->count = kept;
    draft->node_count = first + kept;
    return THRONG_OK;
}

/* Gives the surveyed nodes their tree and their links. */
static throng_status finish_roadmap(survey *s, roadmap_shape *roadmap) {
    atlas_draft *draft = s->draft;
    THRONG_TRY(s->status);
    if (!s->count) return THRONG_OK;
    THRONG_TRY(throng_grow(&draft->node_trees, &draft->tree_capacity,
                           draft->tree_size + 2 * s->count, sizeof(tree_node)));
    THRONG_TRY(throng_grow(&draft->chosen, &draft->chosen_capacity, draft->node_count,
                           sizeof *draft->chosen));
    tree_node *tree = draft->node_trees + draft->tree_size;
    throng_build_tree(s->leaves, s->count, tree);
    THRONG_TRY(renumber_nodes(s));
    throng_build_tree(s->leaves, s->count, tree);
    roadmap->node_count = (int)s->count;
    roadmap->tree = (uint32_t)draft->tree_size;
    draft->tree_size += (size_t)tree->end;
    return link_nodes(s, tree);
}

/* `describe` fills in a barrier and its leaf, or returns false to leave that part out. `place` adds
 * the nodes of one roadmap. */
static throng_status draw_roadmaps(atlas_draft *draft, const void *parts, size_t part_count,
                                   bool describe(const void *, size_t, float *, tree_node *),
                                   void place(survey *, const void *)) {
    draft->barriers = calloc(part_count, sizeof(float[BARRIER_FLOATS]));
    draft->barrier_tree = calloc(3 * part_count, sizeof(tree_node));
    if (!draft->barriers || !draft->barrier_tree) return OUT_OF_MEMORY();
    tree_node *leaves = draft->barrier_tree + 2 * part_count;
    for (size_t i = 0; i < part_count; ++i) {
        const size_t item = draft->barrier_count;
        draft->barrier_count +=
            describe(parts, i, draft->barriers + item * BARRIER_FLOATS, leaves + item);
        leaves[item].item = (int)item;
    }
    throng_build_tree(leaves, draft->barrier_count, draft->barrier_tree);

    for (size_t i = 0; i < draft->roadmap_count; ++i) {
        survey s = {.draft = draft,
                    .barriers = {draft->barrier_tree, draft->barriers},
                    .radius = draft->shape.roadmaps[i].radius};
        place(&s, parts);
        const throng_status status = finish_roadmap(&s, draft->shape.roadmaps + i);
        free(s.leaves);
        THRONG_TRY(status);
    }
    return THRONG_OK;
}

#endif
