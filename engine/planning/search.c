/* The rounds of a search, and what ends them. */
#include <stdlib.h>

#include "engine/planning/car.h"
#include "engine/planning/planner.h"
#include "engine/support/system.h"
#include "engine/support/threads.h"

enum {
    USUAL_SHARD_BITS = 4,
    /* A growing round takes this share of all expansions so far, which bounds the work that is
     * wasted on nodes that a better one would have spared. */
    ROUND_DIVISOR = 128,
    MOST_GROWN_SLOTS = 1 << 14,
    /* With fewer, waking a thread costs more than it brings. */
    SLOTS_PER_THREAD = 256,
    MOST_HISTORY = 1024
};

static const marked_node nothing = {NO_NODE, INFINITY};

static int shard_bits_for(int round_size) {
    if (!round_size) return USUAL_SHARD_BITS;
    /* Many nodes a shard, so that its best are close to the best of all. */
    int bits = 0;
    while (1 << bits < MOST_SHARDS && 32 << bits <= round_size) ++bits;
    return bits;
}

throng_status throng_open_search(throng_planner *planner, int first_worker, int workers,
                                 search *s) {
    const plan_settings *settings = &planner->settings;
    *s = (search){.planner = planner,
                  .settings = settings,
                  .pool.lock = PTHREAD_MUTEX_INITIALIZER,
                  .page_nodes = PAGE_BYTES / sizeof(float) / (size_t)settings->node_words,
                  .shard_bits = shard_bits_for(settings->round_size)};
    workers = LESSER(workers, shard_count(s));
    void *memory;
    THRONG_TRY(throng_allocate((size_t)shard_count(s) * sizeof(shard), &memory));
    s->shards = memory;
    THRONG_TRY(throng_allocate((size_t)workers * sizeof(plan_worker), &memory));
    s->workers = memory;
    s->worker_count = workers;
    for (int i = 0; i < workers; ++i) s->workers[i].device_worker = first_worker + i;
    return THRONG_OK;
}

void throng_close_search(search *s) {
    if (!s->planner) return;
    for (int i = 0; s->shards && i < shard_count(s); ++i) {
        free(s->shards[i].cells.pages.items);
        free(s->shards[i].nodes.items);
        free(s->shards[i].queue.keys);
    }
    for (int i = 0; i < s->worker_count; ++i) {
        free(s->workers[i].parents);
        free(s->workers[i].slots);
    }
    s->planner->backend->planning->unshare(s->planner->backend, s->tables[TABLE_GUIDE]);
    throng_free_guide(&s->guide);
    throng_free_pool(&s->pool);
    free(s->shards);
    free(s->workers);
    free(s->profile.history);
}

throng_status throng_clear_search(search *s) {
    throng_rewind_pool(&s->pool);
    /* An emptier table is faster, and small nodes leave room for one within 64 bytes each. */
    const float fullest = s->settings->node_words <= 6 ? 0.625f : 0.75f;
    s->best = nothing;
    s->longest_travel = 0;
    for (shard *owner = s->shards; owner < s->shards + shard_count(s); ++owner) {
        /* A queue that kept its room would make the memory depend on earlier queries. */
        free(owner->queue.keys);
        free(owner->cells.pages.items);
        *owner = (shard){.cells.fullest = fullest,
                         .nodes = {owner->nodes.items, 0, owner->nodes.capacity},
                         .last_page_count = s->page_nodes,
                         .arrival = nothing,
                         .closest = nothing};
    }
    for (int i = 0; i < shard_count(s); ++i)
        THRONG_TRY(throng_grow_cells(&s->shards[i].cells, &s->pool));
    return THRONG_OK;
}

void throng_start_clock(search *s) {
    free(s->profile.history);
    s->profile = (throng_plan_profile){0};
    s->history_stride = 1;
    s->started = throng_seconds();
    for (int i = 0; i < s->worker_count; ++i) s->workers[i].counts = s->profile;
}

static void take_counts(search *s, int workers) {
    throng_plan_profile *total = &s->profile;
    for (plan_worker *w = s->workers; w < s->workers + workers; ++w) {
        total->expansions += w->counts.expansions;
        total->invalid += w->counts.invalid;
        total->collided += w->counts.collided;
        total->pruned += w->counts.pruned;
        total->reopened += w->counts.reopened;
        for (int stage = 0; stage <= THRONG_STAGE_MERGE; ++stage)
            total->stage_seconds[stage] += w->counts.stage_seconds[stage] / workers;
        s->longest_travel = GREATER(s->longest_travel, w->longest_travel);
        w->counts = (throng_plan_profile){0};
        w->longest_travel = 0;
    }
}

/* Returns the length of the queues. */
static uint64_t survey_shards(search *s) {
    uint64_t frontier = 0;
    s->profile.nodes = 0;
    s->profile.bytes = s->pool.in_use * PAGE_BYTES;
    for (const shard *owner = s->shards; owner < s->shards + shard_count(s); ++owner) {
        if (owner->arrival.value < s->best.value) s->best = owner->arrival, s->best_is_shot = false;
        frontier += queue_length(&owner->queue);
        s->profile.bytes += owner->queue.capacity * sizeof(uint64_t);
        s->profile.nodes +=
            owner->nodes.count * s->page_nodes + owner->last_page_count - s->page_nodes;
    }
    return frontier;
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
    w->nearest = nothing;
    note_status(w, throng_expand_shards(s, w, shard_count(s) * worker / workers,
                                        shard_count(s) * (worker + 1) / workers, size));
    if (w->status != THRONG_OK) w->params.parents = 0;
}

static throng_status merge_batches(search *s, int worker, int workers) {
    plan_worker *w = s->workers + worker;
    const double start = s->settings->profile ? throng_seconds() : 0;
    for (const plan_worker *from = s->workers; from < s->workers + workers; ++from)
        THRONG_TRY(throng_merge_batch(s, w, from, shard_count(s) * worker / workers,
                                      shard_count(s) * (worker + 1) / workers));
    if (s->settings->profile)
        w->counts.stage_seconds[THRONG_STAGE_MERGE] += throng_seconds() - start;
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
    throng_visit_all(s->worker_count, shard_count(s), visit_shard,
                     &(shard_tour){s, visit, context});
    return take_failure(s, s->worker_count);
}

static int choose_round_size(const search *s) {
    const plan_settings *settings = s->settings;
    uint64_t size = (uint64_t)settings->round_size;
    if (!size) {
        size = LESSER(s->profile.expansions / ROUND_DIVISOR,
                      (uint64_t)(MOST_GROWN_SLOTS / s->params.samples));
        size = GREATER(size >> s->shard_bits, 1U) << s->shard_bits;
    }
    return (int)LESSER(size, settings->most_expansions - s->profile.expansions);
}

static throng_limit limit_met(const search *s) {
    const plan_settings *settings = s->settings;
    if (s->profile.expansions >= settings->most_expansions) return THRONG_EXPANSION_LIMIT;
    if ((double)s->profile.bytes > settings->most_bytes) return THRONG_MEMORY_LIMIT;
    bool (*should_stop)(void) = s->planner->should_stop;
    const bool late =
        isfinite(settings->most_seconds) && throng_seconds() - s->started >= settings->most_seconds;
    return late || (should_stop && should_stop()) ? THRONG_TIME_LIMIT : THRONG_NO_LIMIT;
}

static void shoot_from_nearest(search *s, int workers) {
    marked_node nearest = nothing;
    for (int i = 0; i < workers; ++i)
        if (s->workers[i].nearest.value < nearest.value) nearest = s->workers[i].nearest;
    if (nearest.node != NO_NODE) throng_try_shot(s, nearest.node);
}

throng_status throng_run_rounds(search *s, throng_limit *limit) {
    const bool profile = s->settings->profile;
    survey_shards(s);
    /* A round that is smaller than the number of shards does not ask them all. */
    for (int idle = 0; idle < shard_count(s) && !(*limit = limit_met(s));) {
        const int size = choose_round_size(s), workers = run_round(s, size);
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
        idle = s->profile.expansions > before ? 0 : size < shard_count(s) ? idle + 1 : MOST_SHARDS;
        shoot_from_nearest(s, workers);
        if (profile || s->settings->history) note_round(s, frontier);
        if (profile) s->profile.stage_seconds[THRONG_STAGE_SERIAL] += throng_seconds() - start;
    }
    return THRONG_OK;
}
