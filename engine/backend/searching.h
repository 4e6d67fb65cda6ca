/* A device's part in a batch of queries: it runs whole searches. */
#ifndef THRONG_ENGINE_BACKEND_SEARCHING_H
#define THRONG_ENGINE_BACKEND_SEARCHING_H

#include "engine/backend/backend.h"
#include "kernels/search/job.h"

typedef struct {
    uint32_t count, guide_words, path_nodes;
    const search_job *jobs;
    const float *guides; /* one after another */
    void *samples, *field;
    search_ending *endings; /* zeroed */
    float *paths;           /* room for `path_nodes` */
} search_launch;

struct searching_ops {
    /* After the planning's `open`. Says how many searches the device runs at once, or 0 if it has
     * no room for rounds of that size. */
    throng_status (*open)(backend *self, const round_rules *rules, const plan_params *params,
                          size_t *at_once);
    /* Returns with the endings and the paths filled. */
    throng_status (*run)(backend *self, const search_launch *work);
};

#endif
