/* A worker's parents and slots, and running the kernels on them. */
#include <stdlib.h>

#include "engine/planning/planner.h"
#include "engine/support/system.h"
#include "engine/world/store.h"

/* A slot has room for the components that a node leaves out. */
static size_t slot_rows(const search *s, const plan_params *params) {
    return SLOT_NODE + (size_t)GREATER(s->settings->node_words, NODE_STATE + params->written);
}

static throng_status make_room(float **words, size_t *capacity, size_t needed) {
    if (needed <= *capacity) return THRONG_OK;
    void *grown;
    THRONG_TRY(throng_allocate(2 * needed * sizeof(float), &grown));
    free(*words);
    *words = grown;
    *capacity = 2 * needed;
    return THRONG_OK;
}

throng_status throng_begin_batch(const search *s, plan_worker *w, int most_parents) {
    plan_params *p = &w->params;
    *p = s->params;
    p->parent_stride = (int)throng_lines_for((size_t)most_parents) * LINE_WORDS;
    p->slot_stride = (int)throng_lines_for((size_t)most_parents * (size_t)p->samples) * LINE_WORDS;
    THRONG_TRY(make_room(&w->parents, &w->parent_capacity,
                         (size_t)p->parent_stride * (size_t)s->settings->node_words));
    return make_room(&w->slots, &w->slot_capacity,
                     (size_t)p->slot_stride * (slot_rows(s, p) + MOST_BUILT_IN_COMPONENTS));
}

static void spread_node(const search *s, const float *node, uint32_t link, float *words,
                        size_t stride) {
    for (int i = 0; i < s->settings->node_words; ++i) words[(size_t)i * stride] = node[i];
    words[NODE_LINK * stride] = bits_float((int)link);
}

void throng_add_parent(const search *s, plan_worker *w, const float *node, node_id id) {
    spread_node(s, node, id << LINK_SHIFT, w->parents + w->params.parents++,
                (size_t)w->params.parent_stride);
}

void throng_put_slot(const search *s, plan_worker *w, int slot, const float *node, uint32_t link) {
    spread_node(s, node, link, slot_floats(w, SLOT_NODE) + slot, (size_t)w->params.slot_stride);
    slot_words(w, SLOT_FATE)[slot] = FATE_VALID;
    slot_floats(w, SLOT_TRAVEL)[slot] = 0;
}

void throng_end_slots(plan_worker *w, int count) {
    w->params.parents = (count + w->params.samples - 1) / w->params.samples;
    for (int slot = count; slot < slot_count(w); ++slot)
        slot_words(w, SLOT_FATE)[slot] = FATE_INVALID;
}

static throng_status launch_stages(const search *s, plan_worker *w, plan_stage first,
                                   plan_stage last) {
    const plan_params *p = &w->params;
    const plan_launch work = {
        p,
        first,
        last,
        w->parents,
        w->slots,
        (size_t)p->parent_stride * (size_t)s->settings->node_words * sizeof(float),
        (size_t)p->slot_stride * slot_rows(s, p) * sizeof(float),
        s->tables,
        s->settings->profile ? w->counts.stage_seconds + THRONG_STAGE_PROPAGATE : NULL};
    backend *b = s->planner->backend;
    return b->planning->run(b, w->device_worker, &work);
}

throng_status throng_run_stages(const search *s, plan_worker *w, plan_stage first,
                                plan_stage last) {
    if (!w->params.parents) return THRONG_OK;
    if (s->settings->model != MODEL_OWN) return launch_stages(s, w, first, last);
    for (plan_stage stage = first; stage <= last; ++stage) {
        const double start = throng_seconds();
        if (stage == PLAN_PROPAGATE) THRONG_TRY(throng_propagate_own(s, w));
        if (stage == PLAN_ASSESS) throng_estimate_own(s, w);
        if (s->settings->profile)
            w->counts.stage_seconds[THRONG_STAGE_PROPAGATE + stage] += throng_seconds() - start;
        if (stage != PLAN_PROPAGATE) THRONG_TRY(launch_stages(s, w, stage, stage));
    }
    return THRONG_OK;
}
