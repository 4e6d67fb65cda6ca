/* A host thread's two halves of a round: it pops and expands its shards' best nodes, and merges. */
#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "engine/planning/search.h"
#include "engine/support/system.h"
#include "kernels/search/merge.h"
#include "kernels/search/pop.h"

uint64_t throng_key_of(const search *s, const float *node) { return key_of(&s->params, node); }

static void note_travel(plan_worker *w) {
    const slot_word *travels = slot_words(&w->batch, SLOT_TRAVEL);
    const int count = slot_count(&w->batch);
    int longest = float_bits(w->longest_travel);
    for (int slot = 0; slot < count; ++slot) longest = GREATER(longest, (int)travels[slot]);
    w->longest_travel = bits_float(longest);
}

static void find_nearest(plan_worker *w) {
    const float *estimates = slot_floats(&w->batch, SLOT_ESTIMATE);
    for (int slot = 0; slot < slot_count(&w->batch); ++slot)
        if (slot_words(&w->batch, SLOT_FATE)[slot] < FATE_INVALID &&
            estimates[slot] < w->nearest.value)
            w->nearest = (marked_node){
                slot_words(&w->batch, SLOT_NODE + NODE_LINK)[slot] >> LINK_SHIFT, estimates[slot]};
}

static throng_status pop_shards(search *s, plan_worker *w, int first, int end, int round_size) {
    const search_tree t = s->tree;
    size_t most = 0;
    for (int number = first; number < end; ++number)
        most += LESSER((size_t)quota_of(&t, number, s->profile.rounds, round_size),
                       queue_length(&t.shards[number].queue));
    THRONG_TRY(throng_begin_batch(s, w, (int)most));
    slot_word *ids = slot_words(&w->batch, 0);
    bool fits = true;
    for (int number = first; number < end; ++number) {
        const int quota = quota_of(&t, number, s->profile.rounds, round_size);
        const int count = pop_shard(&t, &s->params, number, quota, s->best.value, ids, &fits);
        put_parents(&t, &w->batch, w->batch.params.parents, ids, count);
        w->batch.params.parents += count;
    }
    return if_it_fits(fits);
}

throng_status throng_expand_shards(search *s, plan_worker *w, int first, int end, int round_size) {
    const double start = s->settings->profile ? throng_seconds() : 0;
    THRONG_TRY(pop_shards(s, w, first, end, round_size));
    if (s->settings->profile) w->stage_seconds[THRONG_STAGE_POP] += throng_seconds() - start;
    THRONG_TRY(throng_run_stages(s, w, PLAN_PROPAGATE, PLAN_ASSESS));
    w->expansions += (uint64_t)w->batch.params.parents;
    count_failures(&w->batch, 0, 1, &w->counts);
    note_travel(w);
    if (s->settings->model == MODEL_car) find_nearest(w);
    return THRONG_OK;
}

throng_status throng_merge_batch(search *s, plan_worker *w, const plan_worker *from, int first,
                                 int end) {
    const search_tree t = s->tree;
    return if_it_fits(merge_batch(&t, &from->batch, first, end, &w->counts));
}
