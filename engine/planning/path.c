/* From a finished search to its plan. Nodes store neither their sample nor their edge's cost, so
 * the path's parents are expanded once more, and each child is found among the successors. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/planning/car.h"
#include "engine/support/system.h"

enum { TRACE_SLOTS = 1 << 14 };

static const float *nth_node(const search *s, const float *nodes, size_t n) {
    return nodes + n * (size_t)s->tree.node_words;
}

static bool slot_is(const search *s, const plan_worker *w, int slot, const float *node) {
    bool same = slot_words(&w->batch, SLOT_FATE)[slot] < FATE_INVALID;
    for (int i = 0; same && i < s->settings->node_words; ++i)
        same = i == NODE_LINK ||
               slot_words(&w->batch, SLOT_NODE + i)[slot] == (uint32_t)float_bits(node[i]);
    return same;
}

static throng_status expand_again(search *s, const float *nodes, int count, int substeps,
                                  plan_stage last) {
    plan_worker *w = s->workers;
    THRONG_TRY(throng_begin_batch(s, w, count));
    w->batch.params.written = GREATER(w->batch.params.kept, s->settings->entry.components);
    w->batch.params.substeps_taken = substeps;
    for (int i = 0; i < count; ++i) throng_add_parent(s, w, nth_node(s, nodes, (size_t)i), NO_NODE);
    return throng_run_stages(s, w, PLAN_PROPAGATE, last);
}

/* For the edges that lead from `nodes` on, the first of which is the path's edge `first`. */
static throng_status trace_edges(search *s, const float *nodes, int count, size_t first, int *slots,
                                 throng_plan *plan) {
    const plan_worker *w = s->workers;
    const int substeps = s->params.substeps, samples = s->params.samples;
    const size_t controls = (size_t)plan->control_size;
    THRONG_TRY(expand_again(s, nodes, count, substeps, PLAN_COLLIDE));
    for (int i = 0; i < count; ++i) {
        for (slots[i] = i * samples; !slot_is(s, w, slots[i], nth_node(s, nodes, (size_t)i + 1));)
            if (++slots[i] == (i + 1) * samples)
                return FAIL(THRONG_ERROR_BREAKDOWN, "an edge of the path cannot be made again; a "
                                                    "model must always give the same results");
        plan->cost += slot_floats(&w->batch, SLOT_EDGE_COST)[slots[i]];
    }
    for (int taken = substeps; taken > 0; --taken) {
        if (taken < substeps) THRONG_TRY(expand_again(s, nodes, count, taken, PLAN_PROPAGATE));
        for (int i = 0; i < count; ++i) {
            const size_t entry = (first + (size_t)i) * (size_t)substeps + (size_t)taken;
            throng_decode_state(s->settings, s->origin,
                                slot_floats(&w->batch, SLOT_NODE) + slots[i],
                                (size_t)w->batch.params.slot_stride,
                                plan->states + entry * (size_t)plan->state_size);
            memcpy(plan->controls + entry * controls,
                   s->settings->samples + (size_t)(slots[i] % samples) * controls,
                   controls * sizeof(double));
        }
    }
    return THRONG_OK;
}

throng_status throng_size_plan(const search *s, size_t count, throng_plan *plan) {
    free(plan->states);
    free(plan->controls);
    plan->count = count;
    plan->states = calloc(count, (size_t)plan->state_size * sizeof(double));
    plan->controls = calloc(count, (size_t)plan->control_size * sizeof(double));
    if (!plan->states || !plan->controls) return OUT_OF_MEMORY();
    memcpy(plan->states, s->start, (size_t)plan->state_size * sizeof(double));
    plan->cost = 0;
    return THRONG_OK;
}

static throng_status trace_path(search *s, const float *nodes, size_t edges, throng_plan *plan) {
    THRONG_TRY(throng_size_plan(s, edges * (size_t)s->params.substeps + 1, plan));
    int *slots = calloc(edges + 1, sizeof *slots);
    throng_status status = if_it_fits(slots);
    const size_t chunk = (size_t)(TRACE_SLOTS / s->params.samples);
    for (size_t first = 0; first < edges && status == THRONG_OK; first += chunk)
        status = trace_edges(s, nth_node(s, nodes, first), (int)LESSER(chunk, edges - first), first,
                             slots, plan);
    free(slots);
    return status;
}

static void unwrap_headings(const plan_settings *settings, throng_plan *plan) {
    const model_description *d = settings->entry.description;
    for (size_t i = 1; i < plan->count; ++i) {
        double *heading = plan->states + i * (size_t)plan->state_size + HEADING;
        const double *control = plan->controls + i * (size_t)plan->control_size;
        const double near = *(heading - plan->state_size) +
                            (d && d->turn_of ? d->turn_of(&settings->setup, control) : 0);
        *heading += 2 * M_PI * rint((near - *heading) / (2 * M_PI));
    }
}

/* Why a search may have ended at that node, where the settings and not the world are to blame. */
static throng_status explain(search *s, const float *node, float estimate, throng_plan *plan) {
    const plan_worker *w = s->workers;
    const uint64_t key = throng_key_of(s, node);
    THRONG_TRY(expand_again(s, node, 1, s->params.substeps, PLAN_ASSESS));
    int valid = 0, moving = 0, staying = 0;
    for (int slot = 0; slot < s->params.samples; ++slot) {
        if (slot_words(&w->batch, SLOT_FATE)[slot] >= FATE_INVALID) continue;
        bool moves = false;
        for (int i = NODE_STATE; i < s->settings->node_words; ++i)
            moves |= slot_words(&w->batch, SLOT_NODE + i)[slot] != (uint32_t)float_bits(node[i]);
        valid += 1, moving += moves;
        staying += moves && slot_key(&w->batch, slot) == key;
    }
    const bool at_start = parent_of(node) == NO_NODE;
    const char *note = NULL;
    if (s->params.guided && estimate >= 1e29f)
        note = "the obstacles leave no way to the goal that is wide enough for the body";
    else if (staying)
        note = "a step is shorter than a cell, so it ends in the cell that it began in and is "
               "pruned; use a finer \"grid resolution\" or a longer \"sampling time\"";
    else if (at_start && !moving && valid < s->params.samples)
        note = "every sample that moves leads from the start into an obstacle, out of bounds or "
               "past a limit of the model";
    else if (at_start && !moving)
        note = "no sample moves the state away from the start cell";
    return note && !(plan->note = strdup(note)) ? OUT_OF_MEMORY() : THRONG_OK;
}

static throng_status blame_obstacle(const search *s, throng_plan *plan) {
    const obstacle *holder;
    THRONG_TRY(throng_find_holder(s, s->goal, &holder));
    if (!holder || asprintf(&plan->note, "the goal is inside obstacle %" PRIu64, holder->id) >= 0)
        return THRONG_OK;
    plan->note = NULL;
    return OUT_OF_MEMORY();
}

throng_status throng_make_plan(search *s, throng_limit limit, marked_node last, const float *nodes,
                               size_t length, throng_plan *plan) {
    const plan_settings *settings = s->settings;
    const double start = throng_seconds();
    const bool found = s->best.node != NO_NODE, is_car = settings->model == MODEL_car;
    plan->outcome = found ? THRONG_FOUND : limit ? THRONG_LIMIT : THRONG_EXHAUSTED;
    plan->limit = limit;
    plan->state_size = settings->state_size, plan->control_size = settings->control_size;
    plan->step_time = is_car ? 0 : settings->setup.duration / s->params.substeps;
    THRONG_TRY(trace_path(s, nodes, length - 1, plan));
    plan->lattice_cost = plan->cost;
    if (found && is_car) THRONG_TRY(throng_finish_car_path(s, plan));
    if (settings->entry.has_heading) unwrap_headings(settings, plan);
    if (!found) THRONG_TRY(blame_obstacle(s, plan));
    if (plan->outcome == THRONG_EXHAUSTED && !plan->note)
        THRONG_TRY(explain(s, nth_node(s, nodes, length - 1), last.value, plan));

    plan->profile = s->profile;
    s->profile.history = NULL;
    plan->profile.successors = plan->profile.expansions * (uint64_t)s->params.samples;
    plan->profile.seconds = throng_seconds() - s->started;
    if (settings->profile)
        plan->profile.stage_seconds[THRONG_STAGE_PATH] = throng_seconds() - start;
    return THRONG_OK;
}

throng_status throng_trace_plan(search *s, throng_limit limit, throng_plan *plan) {
    const marked_node last = last_node(&s->tree, s->best);
    const uint32_t length = path_length(&s->tree, last.node);
    float *nodes = calloc(length, (size_t)s->tree.node_words * sizeof *nodes);
    if (!nodes) return OUT_OF_MEMORY();
    copy_path(&s->tree, last.node, length, nodes);
    const throng_status status = throng_make_plan(s, limit, last, nodes, length, plan);
    free(nodes);
    return status;
}
