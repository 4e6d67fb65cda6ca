/* Runs a user's callbacks on a batch, in double precision. */
#include "engine/planning/search.h"

enum { CHUNK = 128 };

/* Within this, a state's words and their squares are finite. */
#define MOST_VALUE 1e12

typedef struct {
    size_t count;
    double states[CHUNK * MOST_COMPONENTS], next[CHUNK * MOST_COMPONENTS];
    double controls[CHUNK * MOST_CONTROLS], costs[CHUNK];
    bool valid[CHUNK];
} edge_chunk;

static void fill_chunk(const search *s, const plan_worker *w, int first, edge_chunk *c) {
    const plan_settings *settings = s->settings;
    const size_t states = (size_t)settings->state_size, controls = (size_t)settings->control_size;
    c->count = (size_t)LESSER(CHUNK, slot_count(&w->batch) - first);
    for (size_t i = 0; i < c->count; ++i) {
        const size_t slot = (size_t)first + i, sample = slot % (size_t)w->batch.params.samples;
        if (i && sample)
            memcpy(c->states + i * states, c->states + (i - 1) * states, states * sizeof(double));
        else
            throng_decode_state(settings, s->origin,
                                w->batch.parents + slot / (size_t)w->batch.params.samples,
                                (size_t)w->batch.params.parent_stride, c->states + i * states);
        memcpy(c->controls + i * controls, settings->samples + sample * controls,
               controls * sizeof(double));
        c->costs[i] = settings->setup.duration;
        c->valid[i] = true;
    }
}

static throng_status store_edge(const search *s, plan_worker *w, int slot, const edge_chunk *c,
                                size_t i) {
    const plan_settings *settings = s->settings;
    const double *from = c->states + i * (size_t)settings->state_size;
    const double *to = c->next + i * (size_t)settings->state_size;
    bool valid = c->valid[i];
    double square = 0;
    for (int j = 0; j < settings->state_size; ++j) {
        valid &= to[j] >= fmax(settings->setup.low[j], -MOST_VALUE) &&
                 to[j] <= fmin(settings->setup.high[j], MOST_VALUE);
        if (j < settings->entry.axes) square += (to[j] - from[j]) * (to[j] - from[j]);
    }
    if (valid && !(c->costs[i] >= 0))
        return INVALID("the model gave an edge the cost %g; it must be 0 or more", c->costs[i]);
    valid &= c->costs[i] < 1e20;
    slot_words(&w->batch, SLOT_FATE)[slot] = valid ? FATE_VALID : FATE_INVALID;
    slot_floats(&w->batch, SLOT_TRAVEL)[slot] = valid ? (float)sqrt(square) : 0;
    if (!valid) return THRONG_OK;

    const float *parent = w->batch.parents + slot / w->batch.params.samples;
    const size_t stride = (size_t)w->batch.params.parent_stride;
    slot_floats(&w->batch, SLOT_EDGE_COST)[slot] = (float)c->costs[i];
    slot_floats(&w->batch, SLOT_NODE + NODE_COST)[slot] =
        parent[NODE_COST * stride] + (float)c->costs[i];
    slot_floats(&w->batch, SLOT_NODE + NODE_LINK)[slot] = parent[NODE_LINK * stride];
    throng_encode_state(settings, s->origin, to, slot_floats(&w->batch, SLOT_NODE) + slot,
                        (size_t)w->batch.params.slot_stride);
    return THRONG_OK;
}

throng_status throng_propagate_own(const search *s, plan_worker *w) {
    const throng_model_def *own = &s->settings->own;
    for (int first = 0; first < slot_count(&w->batch); first += CHUNK) {
        edge_chunk c;
        fill_chunk(s, w, first, &c);
        own->next_states(own->context, c.count, c.states, c.controls, s->settings->setup.duration,
                         c.next);
        if (own->validity)
            own->validity(own->context, c.count, c.states, c.controls, c.next, c.valid);
        if (own->costs) own->costs(own->context, c.count, c.states, c.controls, c.next, c.costs);
        for (size_t i = 0; i < c.count; ++i) THRONG_TRY(store_edge(s, w, first + (int)i, &c, i));
    }
    return THRONG_OK;
}

void throng_estimate_own(const search *s, plan_worker *w) {
    const throng_model_def *own = &s->settings->own;
    for (int slot = 0; slot < slot_count(&w->batch);) {
        double states[CHUNK * MOST_COMPONENTS], estimates[CHUNK] = {0};
        bool reached[CHUNK] = {0};
        int slots[CHUNK];
        size_t count = 0;
        for (; count < CHUNK && slot < slot_count(&w->batch); ++slot) {
            if (slot_words(&w->batch, SLOT_FATE)[slot] != FATE_VALID) continue;
            throng_decode_state(s->settings, s->origin, slot_floats(&w->batch, SLOT_NODE) + slot,
                                (size_t)w->batch.params.slot_stride,
                                states + count * (size_t)own->state_size);
            slots[count++] = slot;
        }
        if (count && own->heuristics)
            own->heuristics(own->context, count, states, s->goal, estimates);
        if (count && own->goal_tests)
            own->goal_tests(own->context, count, states, s->goal, reached);
        for (size_t i = 0; i < count; ++i) {
            slot_floats(&w->batch, SLOT_ESTIMATE)[slots[i]] =
                estimates[i] > 0 ? (float)fmin(estimates[i], 1e30) : 0;
            slot_words(&w->batch, SLOT_RANK)[slots[i]] = reached[i] ? IN_GOAL : 0;
        }
    }
}
