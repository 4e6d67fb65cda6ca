/* A worker's parents and slots, and running the kernels on them. */
#include <stdlib.h>

#include "engine/planning/planner.h"
#include "engine/support/system.h"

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
    plan_params *p = &w->batch.params;
    *p = s->params;
    lay_out_batch(p, most_parents);
    THRONG_TRY(make_room(&w->batch.parents, &w->parent_capacity,
                         (size_t)p->parent_stride * (size_t)s->settings->node_words));
    return make_room(&w->batch.slots, &w->slot_capacity,
                     (size_t)p->slot_stride *
                         (slot_rows(p, s->tree.node_words) + MOST_BUILT_IN_COMPONENTS));
}

void throng_add_parent(const search *s, plan_worker *w, const float *node, node_id id) {
    put_parent(&s->tree, &w->batch, w->batch.params.parents++, node, id);
}

static throng_status launch_stages(const search *s, plan_worker *w, plan_stage first,
                                   plan_stage last) {
    const plan_params *p = &w->batch.params;
    const plan_launch work = {
        p,
        first,
        last,
        w->batch.parents,
        w->batch.slots,
        (size_t)p->parent_stride * (size_t)s->settings->node_words * sizeof(float),
        (size_t)p->slot_stride * slot_rows(p, s->tree.node_words) * sizeof(float),
        s->tables,
        s->settings->profile ? w->stage_seconds + THRONG_STAGE_PROPAGATE : NULL};
    backend *b = s->planner->backend;
    return b->planning->run(b, w->device_worker, &work);
}

throng_status throng_run_stages(const search *s, plan_worker *w, plan_stage first,
                                plan_stage last) {
    if (!w->batch.params.parents) return THRONG_OK;
    if (s->settings->model != MODEL_OWN) return launch_stages(s, w, first, last);
    for (plan_stage stage = first; stage <= last; ++stage) {
        const double start = throng_seconds();
        if (stage == PLAN_PROPAGATE) THRONG_TRY(throng_propagate_own(s, w));
        if (stage == PLAN_ASSESS) throng_estimate_own(s, w);
        if (s->settings->profile)
            w->stage_seconds[THRONG_STAGE_PROPAGATE + stage] += throng_seconds() - start;
        if (stage != PLAN_PROPAGATE) THRONG_TRY(launch_stages(s, w, stage, stage));
    }
    return THRONG_OK;
}
