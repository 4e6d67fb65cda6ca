/* Turning coordination on, and its memory. */
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/yielding/round.h"

throng_status throng_set_up_yielding(yielding_state *state, const char *method) {
    static const char *const methods[] = {"none", "graph"};
    if (!method || !strcmp(method, methods[0])) return THRONG_OK;
    if (strcmp(method, methods[1]) != 0)
        return throng_unknown_name("coordination", method, methods, COUNT_OF(methods));
    /* The graphs are small, and a device would only add its latency. */
    throng_coordinator_def def = throng_default_coordinator_def();
    def.backend.name = "simd";
    def.backend.threads = 1;
    return throng_coordinator_create(&def, &state->coordinator);
}

void throng_free_yielding(yielding_state *state) {
    throng_coordinator_destroy(state->coordinator);
    free(state->records);
    free(state->members);
    free(state->action_counts);
}

size_t throng_yielding_bytes(const yielding_state *state) {
    return state->record_count * sizeof *state->records +
           state->member_capacity * sizeof *state->members +
           state->file_capacity * sizeof *state->action_counts;
}

throng_status throng_prepare_yielding(throng_world *world) {
    yielding_state *state = &world->yielding;
    const size_t count = agent_count(world);
    THRONG_TRY(throng_grow_zeroed(&state->records, &state->record_count, world->ids.count,
                                  sizeof *state->records));
    THRONG_TRY(
        throng_grow(&state->members, &state->member_capacity, count, sizeof *state->members));
    THRONG_TRY(throng_grow(&state->action_counts, &state->file_capacity, count,
                           sizeof *state->action_counts));
    const size_t bytes =
        conflict_row_start((int)world->store.capacity, CONFLICT_ROWS) * sizeof(word);
    return bytes > world->store.sizes[BUFFER_CONFLICTS]
               ? throng_store_resize(world, BUFFER_CONFLICTS, bytes, 0)
               : THRONG_OK;
}
