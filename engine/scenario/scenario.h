/* A scenario is its JSON document. Nothing in it is checked until a world is built. */
#ifndef THRONG_ENGINE_SCENARIO_SCENARIO_H
#define THRONG_ENGINE_SCENARIO_SCENARIO_H

#include <jansson.h>
#include <throng/scenario.h>

struct throng_scenario {
    json_t *root;
    char *source; /* for messages, and to find files beside it */
};

/* The path of the agent table, from malloc. NULL if there is none, or no memory. */
char *throng_table_path(const throng_scenario *scenario);

#endif
