/* The OpenCL entry point for a batch of queries. A work-group takes a search from its root to its
 * path without the host, and then the next one. Its work-items share the shards and the slots.
 *
 * The host defines DIMENSIONS, MODEL, LANES and GROUP_SIZE, which is 1 on a CPU. */
#if LANES > 1
#include "kernels/lanes/opencl_vectors.h"
#else
#include "kernels/lanes/single.h"
#endif

#include "kernels/planning/stages.h"
#include "kernels/search/job.h"
#include "kernels/search/merge.h"
#include "kernels/search/pop.h"
#include "kernels/search/room.h"

typedef struct {
    int job;
    int short_of_memory[GROUP_SIZE], popped[GROUP_SIZE];
    slot_counts counts[GROUP_SIZE];
} group_notes;

/* A work-item's view of its group's search. */
typedef struct {
    search_tree tree;
    slot_batch batch;
    plan_frame frame;
    int item, first, end; /* its shards */
    bool fits;
    __local group_notes *notes;
} searcher;

KERNEL void meet(void) {
    if (GROUP_SIZE > 1) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

/* The slots are free until the parents are in place, so they hold the lists. */
KERNEL void pop_round(searcher *s, uint64_t round, int size, float best) {
    const search_tree *t = &s->tree;
    lay_out_batch(&s->batch.params, size);
    GLOBAL slot_word *ids = slot_words(&s->batch, 0) + s->first * ((size >> t->shard_bits) + 1);
    int count = 0, before = 0, all = 0;
    for (int number = s->first; number < s->end; ++number)
        count += pop_shard(t, &s->batch.params, number, quota_of(t, number, round, size), best,
                           ids + count, &s->fits);
    s->notes->popped[s->item] = count;
    meet();
    for (int item = 0; item < GROUP_SIZE; ++item) {
        if (item == s->item) before = all;
        all += s->notes->popped[item];
    }
    put_parents(t, &s->batch, before, ids, count);
    s->batch.params.parents = all;
}

KERNEL void plant(searcher *s, GLOBAL const float *root) {
    for (int number = s->first; number < s->end; ++number) s->fits &= open_shard(&s->tree, number);
    lay_out_batch(&s->batch.params, 1);
    if (!s->item) put_root(&s->tree, &s->batch, root);
    s->batch.params.parents = 1;
}

KERNEL void expand_round(searcher *s, bool is_root, slot_counts *counts) {
    for (int first = s->item * LANES; first < slot_count(&s->batch); first += GROUP_SIZE * LANES) {
        if (!is_root) {
            propagate_tile(&s->frame, MODEL, first);
            collide_tile(&s->frame, MODEL, first);
        }
        assess_tile(&s->frame, MODEL, first);
    }
    meet();
    if (!is_root) count_failures(&s->batch, s->item, GROUP_SIZE, counts);
}

/* Gives all work-items the same ending, but for its counts and its path. */
KERNEL search_ending run_search(searcher *s, const round_rules *rules, GLOBAL const float *root) {
    search_ending e = {0, 0, 0, 0, {0, 0, 0, 0}, no_mark(), no_mark(), 0, 0, SEARCH_UNFINISHED, 0};
    /* The root is a round of size 0, so that the stages are compiled only once. */
    for (int size = 0, idle = 0;; size = next_round_size(rules, e.expansions)) {
        if (size)
            pop_round(s, e.rounds, size, e.best.value);
        else
            plant(s, root);
        meet();
        expand_round(s, !size, &e.counts);
        s->fits = s->fits && merge_batch(&s->tree, &s->batch, s->first, s->end, &e.counts);
        s->notes->short_of_memory[s->item] = !s->fits;
        meet();
        for (int item = 0; item < GROUP_SIZE; ++item) s->fits &= !s->notes->short_of_memory[item];
        const tree_survey all = survey_tree(&s->tree);
        meet();
        if (!s->fits) return e;
        if (all.arrival.value < e.best.value) e.best = all.arrival;
        e.nodes = all.nodes, e.bytes = all.bytes;
        if (size) {
            e.rounds += 1, e.expansions += s->batch.params.parents;
            idle = idle_after(&s->tree, idle, size, s->batch.params.parents);
        }
        if (idle < shard_count(&s->tree) && may_go_on(rules, e.expansions, e.bytes)) continue;
        e.state = idle < shard_count(&s->tree) ? SEARCH_LIMITED : SEARCH_ENDED;
        return e;
    }
}

KERNEL void hand_in_path(const search_tree *t, const search_shape *shape, search_ending *e,
                         GLOBAL float *paths, GLOBAL uint32_t *cursors) {
    e->last = last_node(t, e->best);
    e->path_length = path_length(t, e->last.node);
    e->path_start = shared_add(cursors + NEXT_PATH_NODE, e->path_length);
    if ((uint64_t)e->path_start + e->path_length > shape->path_nodes)
        e->state = SEARCH_UNFINISHED;
    else
        copy_path(t, e->last.node, e->path_length, paths + (size_t)e->path_start * t->node_words);
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
search_kernel(const search_shape shape, GLOBAL const float *samples, GLOBAL float *field,
              GLOBAL const search_job *jobs, GLOBAL const float *guides,
              GLOBAL search_ending *endings, GLOBAL float *paths, GLOBAL uint32_t *cursors,
              GLOBAL char *rooms) {
    __local group_notes notes;
    GLOBAL char *room = rooms + get_group_id(0) * (size_t)shape.room;
    GLOBAL page_pool *pool = (GLOBAL page_pool *)room;
    GLOBAL shard *shards = (GLOBAL shard *)(room + ROOM_LINE);
    GLOBAL char *parents = (GLOBAL char *)(shards + (1 << shape.rules.shard_bits));
    GLOBAL char *slots = parents + shape.parent_bytes;

    searcher s;
    s.tree = tree_of(shards, pool, shape.rules.shard_bits, shape.rules.node_words);
    s.batch.parents = (GLOBAL float *)parents, s.batch.slots = (GLOBAL float *)slots;
    s.item = get_local_id(0), s.notes = &notes;
    s.first = first_shard_of(&s.tree, s.item, GROUP_SIZE);
    s.end = first_shard_of(&s.tree, s.item + 1, GROUP_SIZE);
    for (;;) {
        if (!s.item) {
            do notes.job = shared_add(cursors + NEXT_JOB, 1);
            while (notes.job < shape.jobs && !jobs[notes.job].wanted);
            pool->used = room_lines(slots + shape.slot_bytes - room);
            /* A tile may read past the last node. */
            pool->size = room_lines(shape.room) - 1;
        }
        meet();
        const int job = notes.job;
        if (job >= shape.jobs) return;
        const plan_frame frame = {&s.batch.params, s.batch.parents,
                                  s.batch.slots,   samples,
                                  field,           guides + job * (size_t)shape.guide_words};
        s.batch.params = jobs[job].params;
        s.frame = frame, s.fits = true;
        search_ending e = run_search(&s, &shape.rules, jobs[job].root);
        notes.counts[s.item] = e.counts;
        meet();
        if (!s.item && e.state != SEARCH_UNFINISHED) {
            for (int item = 1; item < GROUP_SIZE; ++item) add_counts(&e.counts, notes.counts[item]);
            hand_in_path(&s.tree, &shape, &e, paths, cursors);
            endings[job] = e;
        }
    }
}
