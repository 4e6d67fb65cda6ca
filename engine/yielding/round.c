/* A round: the kernel lists the conflicts, the coordinator solves them, and agents get roles. */
#include "engine/yielding/round.h"

#include "engine/support/error.h"
#include "engine/support/system.h"

/* Seconds: between rounds, and for which having gone counts toward going on. */
#define ROUND_TIME 1.0
#define STANDING_TIME 3.0
/* In patiences without progress. After the first, having gone no longer counts, so the others get
 * their try. After the second an agent yields no more: its clock runs again, and every run ends. */
#define PATIENCE_TO_GO 2.0
#define PATIENCE_TO_YIELD 30.0

static int steps_in_round(const throng_world *world) {
    return (int)fmin(fmax(round(ROUND_TIME / world->time_step), 1), MOST_STEPS);
}

static throng_status open_round(throng_world *world, round_view *view) {
    void *lists;
    THRONG_TRY(throng_store_open(world,
                                 COLUMN_BIT(COLUMN_ID) | COLUMN_BIT(COLUMN_BEST_DISTANCE) |
                                     COLUMN_BIT(COLUMN_PROGRESS_STEP),
                                 false));
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_FLAGS), true));
    THRONG_TRY(throng_store_map(world, BUFFER_CONFLICTS, false, &lists));
    *view = (round_view){.count = world->params.agents.count,
                         .ids = world->store.host[COLUMN_ID],
                         .members = world->yielding.members,
                         .records = world->yielding.records,
                         .step = world->params.step,
                         .seconds = steps_in_round(world) * world->time_step};
    for (int row = 0; row < CONFLICT_ROWS; ++row)
        view->rows[row] = (const int32_t *)lists + conflict_row_start(view->count, row);
    return THRONG_OK;
}

/* Progress, a new goal and a new agent under an old index all start a record afresh. */
static void refresh_records(const throng_world *world, const round_view *view) {
    for (int slot = 0; slot < view->count; ++slot) {
        if (!view->members[slot].in_dispute) continue;
        wait_record *record = record_at(view, slot);
        const uint32_t generation = world->ids.entries[view->ids[slot].whole].generation;
        const float best = world->store.host[COLUMN_BEST_DISTANCE][slot].real;
        if (record->generation != generation) *record = (wait_record){.generation = generation};
        if (record->best_distance != best) record->waited = 0;
        record->best_distance = best;
        if (view->step - world->store.host[COLUMN_PROGRESS_STEP][slot].whole >=
            PATIENCE_TO_GO * world->params.patience)
            record->went_until = 0;
    }
}

static throng_status solve(throng_world *world, const round_view *view, size_t files,
                           throng_solution *solution) {
    yielding_state *state = &world->yielding;
    for (size_t file = 0; file < files; ++file) state->action_counts[file] = ACTION_COUNT;
    THRONG_TRY(throng_coordinator_reset(state->coordinator, state->action_counts, files, 0));
    THRONG_TRY(throng_add_yielding_rules(view, state->coordinator));
    return throng_coordinator_solve(state->coordinator, NULL, solution);
}

static bool has_rival_that_goes(const round_view *view, int slot, const int32_t *actions) {
    for (int nth = 0; nth < MOST_RIVALS; ++nth) {
        const int rival = view->rows[ROW_RIVALS + nth][slot];
        if (rival != NO_SLOT && actions[file_number(view, rival)] == ACTION_GO) return true;
    }
    return false;
}

static int take_role(const throng_world *world, const round_view *view, int slot,
                     const int32_t *actions) {
    wait_record *record = record_at(view, slot);
    const double steps = steps_in_round(world);
    if (actions[file_number(view, slot)] == ACTION_GO) {
        record->went_until = (int32_t)fmin(
            world->params.step + steps + STANDING_TIME / world->time_step, MOST_STEPS);
        return FLAG_GOING;
    }
    record->went_until = 0;
    if (!record->waited) record->first_wait = world->params.step;
    if (world->params.step - record->first_wait >= PATIENCE_TO_YIELD * world->params.patience)
        return 0;
    record->waited += 1;
    return FLAG_YIELDING | (has_rival_that_goes(view, slot, actions) ? FLAG_IN_THE_WAY : 0);
}

static throng_status give_roles(throng_world *world) {
    selection by_id;
    round_view view;
    THRONG_TRY(throng_select(world, NULL, agent_count(world), &by_id));
    THRONG_TRY(open_round(world, &view));
    const size_t files = throng_form_files(&view, by_id);
    refresh_records(world, &view);
    throng_solution solution = {0};
    if (files) THRONG_TRY(solve(world, &view, files, &solution));
    word *flags = world->store.host[COLUMN_FLAGS];
    for (int slot = 0; slot < view.count; ++slot) {
        flags[slot].whole &= ~FLAGS_OF_ROLES;
        if (files && view.members[slot].in_dispute)
            flags[slot].whole |= take_role(world, &view, slot, solution.actions);
    }
    return THRONG_OK;
}

throng_status throng_agree_on_roles(throng_world *world) {
    /* On the first step, all who start from rest would seem held up. */
    if (!world->params.step || world->params.step % steps_in_round(world)) return THRONG_OK;
    THRONG_TRY(throng_launch(world, KERNEL_list_conflicts, STAGE_ROUTE, false));
    THRONG_TRY(world->backend->ops->finish(world->backend));
    const double start = throng_seconds();
    THRONG_TRY(give_roles(world));
    world->backend->stage_seconds[STAGE_ROUTE] += throng_seconds() - start;
    return THRONG_OK;
}
