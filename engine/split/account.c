/* What the ranks have spent, taken together. */
#include "engine/support/error.h"
#include "engine/world/world.h"

typedef struct {
    double seconds, communication, stages[STAGE_COUNT];
    uint64_t bytes_sent, messages_sent, ghost_steps, handovers, bytes_held, ghosts;
} account;

throng_status throng_settle_account(throng_world *world, double before, double *seconds) {
    split_state *split = world->split;
    post_office *post = &split->post;
    split->timed_seconds += post->seconds - before;
    account own = {*seconds,
                   split->timed_seconds,
                   {0},
                   post->bytes_sent,
                   post->messages_sent,
                   split->ghost_steps,
                   split->handovers,
                   throng_bytes_for_agents(world),
                   split->ghosts};
    memcpy(own.stages, world->backend->stage_seconds, sizeof own.stages);
    const void *all;
    THRONG_TRY(throng_gather(post, &own, sizeof own, &all));

    const int ranks = post->ranks.count;
    throng_split_info info = {.ranks = ranks, .rebalances = split->info.rebalances};
    double mean_work = 0, most_work = 0;
    memset(split->stage_seconds, 0, sizeof split->stage_seconds);
    split->bytes = split->all_ghosts = 0;
    for (const account *each = all; each < (const account *)all + ranks; ++each) {
        double work = 0;
        for (int stage = 0; stage < STAGE_COUNT; ++stage) {
            split->stage_seconds[stage] += each->stages[stage] / ranks;
            work += each->stages[stage];
        }
        mean_work += work / ranks;
        most_work = fmax(most_work, work);
        *seconds = fmax(*seconds, each->seconds);
        info.communication_seconds += each->communication / ranks;
        info.bytes += each->bytes_sent;
        info.messages += each->messages_sent;
        info.ghost_steps += each->ghost_steps;
        info.handovers += each->handovers;
        info.most_bytes = GREATER(info.most_bytes, each->bytes_held);
        split->bytes += each->bytes_held;
        split->all_ghosts += each->ghosts;
    }
    info.imbalance = mean_work > 0 ? fmax(most_work / mean_work - 1, 0) : 0;
    split->info = info;
    return THRONG_OK;
}

throng_split_info throng_world_get_split_info(const throng_world *world) {
    return world && world->split ? world->split->info : (throng_split_info){.ranks = 1};
}
