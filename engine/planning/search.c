/* The rounds of a search, and what ends them. */
#include <stdlib.h>

#include "engine/planning/car.h"
#include "engine/planning/planner.h"
#include "engine/support/system.h"
#include "engine/support/threads.h"

enum {
    /* With fewer, waking a thread costs more than it brings. */
    SLOTS_PER_THREAD = 256,
    MOST_HISTORY = 1024
};

throng_status throng_open_search(throng_planner *planner, int first_worker, int workers,
                                 search *s) {
    const plan_settings *settings = &planner->settings;
    *s = (search){.planner = planner, .settings = settings, .pool.lock = PTHREAD_MUTEX_INITIALIZER};
    s->tree = tree_of(NULL, &s->pool, planner->rules.shard_bits, settings->node_words);
    workers = LESSER(workers, shard_count(&s->tree));
    void *memory;
    THRONG_TRY(throng_allocate((size_t)shard_count(&s->tree) * sizeof(shard), &memory));
    s->tree.shards = memory;
    THRONG_TRY(throng_allocate((size_t)workers * sizeof(plan_worker), &memory));
    s->workers = memory;
    s->worker_count = workers;
    for (int i = 0; i < workers; ++i) s->workers[i].device_worker = first_worker + i;
    return THRONG_OK;
}

static void free_shards(const search_tree *t) {
    for (int i = 0; t->shards && i < shard_count(t); ++i) {
        free(t->shards[i].cells.pages.items);
        free(t->shards[i].nodes.items);
        free(t->shards[i].queue.keys);
    }
}

void throng_close_search(search *s) {
    if (!s->planner) return;
    free_shards(&s->tree);
    for (int i = 0; i < s->worker_count; ++i) {
        free(s->workers[i].batch.parents);
        free(s->workers[i].batch.slots);
    }
    s->planner->backend->planning->unshare(s->planner->backend, s->tables[TABLE_GUIDE]);
    throng_free_guide(&s->guide);
    throng_free_pool(&s->pool);
    free(s->tree.shards);
    free(s->workers);
    free(s->profile.history);
}

throng_status throng_clear_search(search *s) {
    /* A queue that kept its room would make the memory depend on earlier queries. */
    free_shards(&s->tree);
    throng_rewind_pool(&s->pool);
    s->best = no_mark();
    s->longest_travel = 0;
    bool fits = true;
    for (int number = 0; number < shard_count(&s->tree); ++number)
        fits &= open_shard(&s->tree, number);
    return if_it_fits(fits);
}

void throng_clear_counts(plan_worker *w) {
    w->expansions = 0;
    w->counts = (slot_counts){0};
    memset(w->stage_seconds, 0, sizeof w->stage_seconds);
}

void throng_start_clock(search *s) {
    free(s->profile.history);
    s->profile = (throng_plan_profile){0};
    s->history_stride = 1;
    s->started = throng_seconds();
    for (int i = 0; i < s->worker_count; ++i) throng_clear_counts(s->workers + i);
}

void throng_add_to_profile(throng_plan_profile *total, slot_counts counts) {
    total->invalid += counts.invalid, total->collided += counts.collided;
    total->pruned += counts.pruned, total->reopened += counts.reopened;
}

static void take_counts(search *s, int workers) {
    for (plan_worker *w = s->workers; w < s->workers + workers; ++w) {
        s->profile.expansions += w->expansions;
        throng_add_to_profile(&s->profile, w->counts);
        for (int stage = 0; stage <= THRONG_STAGE_MERGE; ++stage)
            s->profile.stage_seconds[stage] += w->stage_seconds[stage] / workers;
        s->longest_travel = GREATER(s->longest_travel, w->longest_travel);
        w->longest_travel = 0;
        throng_clear_counts(w);
    }
}

/* Returns the length of the queues. */
static uint64_t survey_shards(search *s) {
    const tree_survey all = survey_tree(&s->tree);
    if (all.arrival.value < s->best.value) s->best = all.arrival, s->best_is_shot = false;
    s->profile.nodes = all.nodes, s->profile.bytes = all.bytes;
    return all.frontier;
}

static void note_round(search *s, uint64_t frontier) {
    throng_plan_profile *p = &s->profile;
    if (!p->history) p->history = calloc(MOST_HISTORY, sizeof *p->history);
    if (!p->history || p->rounds % s->history_stride) return;
    p->history[p->history_count++] =
        (throng_round){p->rounds, p->expansions, frontier, throng_seconds() - s->started};
    if (p->history_count < MOST_HISTORY) return;
    p->history_count /= 2;
    s->history_stride *= 2;
    for (size_t i = 0; i < p->history_count; ++i) p->history[i] = p->history[2 * i + 1];
}

/* The message of a failure belongs to the thread that met it. */
static void note_status(plan_worker *w, throng_status status) {
    if (status == THRONG_OK || w->status != THRONG_OK) return;
    w->status = status;
    w->failure = strdup(throng_last_error());
}

typedef struct {
    search *s;
    int size;
} search_round;

static void expand_share(void *context, int worker, int workers) {
    search *s = ((search_round *)context)->s;
    const int size = ((search_round *)context)->size;
    plan_worker *w = s->workers + worker;
    w->nearest = no_mark();
    note_status(w, throng_expand_shards(s, w, first_shard_of(&s->tree, worker, workers),
                                        first_shard_of(&s->tree, worker + 1, workers), size));
    if (w->status != THRONG_OK) w->batch.params.parents = 0;
}

static throng_status merge_batches(search *s, int worker, int workers) {
    plan_worker *w = s->workers + worker;
    const double start = s->settings->profile ? throng_seconds() : 0;
    for (const plan_worker *from = s->workers; from < s->workers + workers; ++from)
        THRONG_TRY(throng_merge_batch(s, w, from, first_shard_of(&s->tree, worker, workers),
                                      first_shard_of(&s->tree, worker + 1, workers)));
    if (s->settings->profile) w->stage_seconds[THRONG_STAGE_MERGE] += throng_seconds() - start;
    return THRONG_OK;
}

static void merge_share(void *context, int worker, int workers) {
    search *s = ((search_round *)context)->s;
    note_status(s->workers + worker, merge_batches(s, worker, workers));
}

/* Returns how many workers took part. */
static int run_round(search *s, int size) {
    const bool paced = s->planner->paced && s->worker_count > 1;
    const int slots = size * s->params.samples;
    const int workers = paced ? throng_turn_threads(&s->pace, slots, s->worker_count)
                              : GREATER(LESSER(slots / SLOTS_PER_THREAD, s->worker_count), 1);
    const double start = paced ? throng_seconds() : 0;
    search_round round = {s, size};
    throng_share_out(workers, expand_share, &round);
    throng_share_out(workers, merge_share, &round);
    if (paced) throng_note_turn(&s->pace, slots, s->worker_count, throng_seconds() - start);
    return workers;
}

static throng_status take_failure(search *s, int workers) {
    throng_status status = THRONG_OK;
    for (plan_worker *w = s->workers; w < s->workers + workers; ++w) {
        if (w->status == THRONG_OK) continue;
        status = FAIL(w->status, "%s", w->failure ? w->failure : "out of memory");
        free(w->failure);
        w->status = THRONG_OK;
    }
    return status;
}

typedef struct {
    search *s;
    shard_visitor *visit;
    void *context;
} shard_tour;

static void visit_shard(void *context, int number, int worker) {
    const shard_tour *tour = context;
    plan_worker *w = tour->s->workers + worker;
    note_status(w, tour->visit(tour->s, w, number, tour->context));
}

throng_status throng_for_each_shard(search *s, shard_visitor *visit, void *context) {
    throng_visit_all(s->worker_count, shard_count(&s->tree), visit_shard,
                     &(shard_tour){s, visit, context});
    return take_failure(s, s->worker_count);
}

throng_limit throng_limit_of(const search *s) {
    return s->profile.expansions >= s->planner->rules.most_expansions ? THRONG_EXPANSION_LIMIT
                                                                      : THRONG_MEMORY_LIMIT;
}

static throng_limit limit_met(const search *s) {
    const plan_settings *settings = s->settings;
    if (!may_go_on(&s->planner->rules, s->profile.expansions, s->profile.bytes))
        return throng_limit_of(s);
    bool (*should_stop)(void) = s->planner->should_stop;
    const bool late =
        isfinite(settings->most_seconds) && throng_seconds() - s->started >= settings->most_seconds;
    return late || (should_stop && should_stop()) ? THRONG_TIME_LIMIT : THRONG_NO_LIMIT;
}

static void shoot_from_nearest(search *s, int workers) {
    marked_node nearest = no_mark();
    for (int i = 0; i < workers; ++i)
        if (s->workers[i].nearest.value < nearest.value) nearest = s->workers[i].nearest;
    if (nearest.node != NO_NODE) throng_try_shot(s, nearest.node);
}

throng_status throng_run_rounds(search *s, throng_limit *limit) {
    const bool profile = s->settings->profile;
    survey_shards(s);
    for (int idle = 0; idle < shard_count(&s->tree) && !(*limit = limit_met(s));) {
        const int size = next_round_size(&s->planner->rules, s->profile.expansions);
        const int workers = run_round(s, size);
        const double start = profile ? throng_seconds() : 0;
        const uint64_t before = s->profile.expansions;
        const throng_status status = take_failure(s, workers);
        take_counts(s, workers);
        const uint64_t frontier = survey_shards(s);
        if (status != THRONG_OK) {
            s->whole = false;
            *limit = THRONG_MEMORY_LIMIT;
            return status == THRONG_ERROR_OUT_OF_MEMORY ? THRONG_OK : status;
        }
        s->profile.rounds += 1;
        idle = idle_after(&s->tree, idle, size, s->profile.expansions > before);
        shoot_from_nearest(s, workers);
        if (profile || s->settings->history) note_round(s, frontier);
        if (profile) s->profile.stage_seconds[THRONG_STAGE_SERIAL] += throng_seconds() - start;
    }
    return THRONG_OK;
}
