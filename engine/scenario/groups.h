/* Named sets of agent parameters, each with its algorithm and its share of the agents. */
#ifndef THRONG_ENGINE_SCENARIO_GROUPS_H
#define THRONG_ENGINE_SCENARIO_GROUPS_H

#include <jansson.h>

#include "engine/world/parameters.h"

enum { MOST_GROUPS = 64 };

typedef struct {
    size_t count;
    const char *names[MOST_GROUPS];
    double share_end[MOST_GROUPS]; /* the shares summed up to and with this one */
    throng_agent_def members[MOST_GROUPS];
    throng_agent_def rest;      /* an agent of no group */
    const custom_list *customs; /* the algorithms that agents can name beside the built-in ones */
} group_set;

/* Reads "agent_defaults" and "groups" over the defaults in `groups->rest`. Unless agents can name
 * their group, each group needs a share. */
throng_status throng_read_groups(const json_t *root, int dimensions, bool can_be_named,
                                 group_set *groups);

throng_status throng_find_group(const group_set *groups, const char *name,
                                const throng_agent_def **member);

/* The parameters of an agent that names no group. */
const throng_agent_def *throng_deal_group(const group_set *groups, uint64_t seed, size_t index);

/* Of all that throng_deal_group can give. */
double throng_largest_dealt_radius(const group_set *groups);

#endif
