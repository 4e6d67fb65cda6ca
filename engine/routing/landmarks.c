/* Builds the tables of kernels/routing/landmarks.h, each by Dijkstra's search from its landmark. */
#include <omp.h>
#include <stdlib.h>

#include "engine/routing/heap.h"
#include "engine/routing/roadmap.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

enum {
    /* Up to so many nodes, a roadmap has exact tables. Beyond that, the balls of level 0 shrink to
     * the usual number of nodes, and for very many nodes to half of that. */
    EXACT_NODES = 512,
    USUAL_BALL = 32,
    MANY_NODES = 1 << 14,
    /* A landmark of level 0 has its parent among so many nodes. */
    FAMILY = 8,
    SIGNPOSTS_PER_THREAD = 1 << 17
};

typedef struct {
    int search; /* the last one that reached the node */
    int next;
    float length;
} visit;

typedef struct {
    const atlas_draft *draft;
    visit *visits;
    heap waiting;
    int number;
} search;

static bool open_search(const atlas_draft *draft, search *s) {
    *s = (search){draft,
                  calloc(draft->node_count, sizeof(visit)),
                  {calloc(draft->first_link[draft->node_count] + 1, sizeof(uint64_t)), 0},
                  0};
    return s->visits && s->waiting.keys;
}

static void close_search(search *s) {
    free(s->visits);
    free(s->waiting.keys);
}

static void start_search(search *s, int node) {
    s->visits[node] = (visit){++s->number, 0, 0};
    s->waiting.count = 0;
    heap_push(&s->waiting, 0, node);
}

/* The nearest node that it has not yet given, or 0. */
static int next_nearest(search *s) {
    const atlas_draft *draft = s->draft;
    while (s->waiting.count) {
        float length;
        const int node = heap_pop(&s->waiting, &length);
        if (length > s->visits[node].length) continue;
        const road_link *end = draft->links + draft->first_link[node + 1];
        for (const road_link *link = draft->links + draft->first_link[node]; link < end; ++link) {
            const visit via = {s->number, node, length + link->length};
            visit *known = s->visits + link->node;
            if (known->search == via.search && known->length <= via.length) continue;
            *known = via;
            heap_push(&s->waiting, via.length, link->node);
        }
        return node;
    }
    return 0;
}

/* A table has a quarter more places than nodes, and one that is always empty. */
static size_t places_for(size_t nodes) { return nodes + nodes / 4 + 1; }

static size_t island_size(const atlas_draft *draft, int node) {
    return draft->island_sizes[draft->nodes[node].island];
}

/* The node's landmark in the level that starts at `first`, or 0. */
static int landmark_at(const atlas_draft *draft, int node, int first) {
    int at = node;
    while (at && at < first) at = draft->sites[at].above;
    return at;
}

static bool has_parent(search *s, const landmark_site *site, size_t family) {
    start_search(s, site->node);
    for (; family; --family)
        if (landmark_at(s->draft, next_nearest(s), site->next_level)) return true;
    return false;
}

/* Sizes the balls of the landmarks from `first` on, and adds the next level. A landmark with no
 * parent among its `family` nearest nodes becomes one, which spreads them evenly. */
static void add_level(atlas_draft *draft, search *s, size_t first, size_t ball, size_t family) {
    for (size_t at = first, end = draft->landmark_count; at < end; ++at) {
        landmark_site *site = draft->sites + at;
        const size_t island = island_size(draft, site->node);
        landmark *mark = draft->landmarks + at;
        *mark = (landmark){.first = (uint32_t)draft->signpost_count,
                           .size = (uint32_t)places_for(LESSER(ball, island))};
        memcpy(mark->at, draft->nodes[site->node].at, sizeof mark->at);
        draft->signpost_count += mark->size;

        site->next_level = (int)end;
        if (island <= ball || has_parent(s, site, family)) continue;
        site->above = (int)draft->landmark_count;
        draft->sites[draft->landmark_count++] = (landmark_site){.node = site->node};
    }
}

static throng_status add_levels(atlas_draft *draft, search *s) {
    const size_t count = draft->node_count;
    const size_t ball = GREATER(draft->roadmap_count * EXACT_NODES * EXACT_NODES / (count - 1),
                                count <= MANY_NODES ? USUAL_BALL : USUAL_BALL / 2);
    size_t capacity = 0, site_capacity = 0;
    THRONG_TRY(throng_grow(&draft->sites, &site_capacity, count, sizeof(landmark_site)));
    for (size_t node = 0; node < count; ++node)
        draft->sites[node] = (landmark_site){.node = (int)node};
    draft->landmark_count = count;

    for (size_t first = 0, scale = 1; first < draft->landmark_count; scale *= 4) {
        const size_t end = draft->landmark_count;
        THRONG_TRY(throng_grow(&draft->landmarks, &capacity, end, sizeof(landmark)));
        THRONG_TRY(
            throng_grow(&draft->sites, &site_capacity, 2 * end - first, sizeof(landmark_site)));
        add_level(draft, s, first, ball * scale, FAMILY * scale);
        first = end;
    }
    if (draft->signpost_count <= UINT32_MAX) return THRONG_OK;
    return FAIL(THRONG_ERROR_OUT_OF_MEMORY, "%zu nodes are too many", count);
}

throng_status throng_choose_landmarks(atlas_draft *draft) {
    search s;
    const throng_status status = open_search(draft, &s) ? add_levels(draft, &s) : OUT_OF_MEMORY();
    close_search(&s);
    return status;
}

/* The parent is the nearest landmark of the next level, and lies within the ball. */
static void fill_ball(search *s, const landmark_site *site, landmark *mark, signpost *table) {
    start_search(s, site->node);
    for (size_t count = 1; places_for(count) <= mark->size; ++count) {
        const int node = next_nearest(s);
        table[place_in_ball(table, mark->size, node)] =
            (signpost){node, s->visits[node].next, s->visits[node].length};
        if (!mark->parent && (mark->parent = landmark_at(s->draft, node, site->next_level)))
            mark->to_parent = s->visits[node].length;
        /* A device may round differently. */
        const float square = square_between(mark->at, s->draft->nodes[node].at) * 1.001f;
        mark->reach_square = GREATER(mark->reach_square, square);
    }
}

static int threads_for(const atlas_draft *draft) {
    return (int)LESSER(draft->signpost_count / SIGNPOSTS_PER_THREAD + 1, (size_t)draft->threads);
}

throng_status throng_fill_signposts(atlas_draft *draft, signpost *signposts) {
    bool failed = false;
#pragma omp parallel num_threads(threads_for(draft)) reduction(| : failed)
    {
        search s;
        failed = !open_search(draft, &s);
        /* The largest balls come first, so that the threads finish together. */
#pragma omp for schedule(dynamic, 4)
        for (size_t at = draft->landmark_count - 1; at > 0; --at) {
            landmark *mark = draft->landmarks + at;
            if (!failed) fill_ball(&s, draft->sites + at, mark, signposts + mark->first);
        }
        close_search(&s);
    }
    return failed ? OUT_OF_MEMORY() : THRONG_OK;
}
