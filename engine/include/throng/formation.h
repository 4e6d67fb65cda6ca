/* What agents whose behavior is "formation" keep to. See docs/swarming.md. */
#ifndef THRONG_FORMATION_H
#define THRONG_FORMATION_H

#include <throng/agents.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { THRONG_KEEP_DISTANCE, THRONG_KEEP_OFFSET, THRONG_KEEP_BEARING } throng_law;

/* It binds both agents. */
typedef struct {
    throng_agent_id from, to;
    throng_law law;
    double distance;
    double vector[3]; /* from `from` to `to` in the world's frame: the offset, or its direction */
    double weight;
} throng_link;

/* Replaces all links in the world. */
throng_status throng_world_set_links(throng_world *world, const throng_link *links, size_t count);

#ifdef __cplusplus
}
#endif

#endif
