/* A world's links of formations. */
#ifndef THRONG_ENGINE_SWARMING_LINKS_H
#define THRONG_ENGINE_SWARMING_LINKS_H

#include <throng/formation.h>

typedef struct {
    throng_link *items;
    size_t count;
    bool stale; /* also when an agent is removed */
} link_set;

throng_status throng_prepare_links(throng_world *world);

/* Those that had no effect on one of their agents in the last step. */
throng_status throng_count_unseen_links(throng_world *world, size_t *count);

#endif
