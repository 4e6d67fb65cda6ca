/* A scenario is its JSON document. Nothing in it is checked until a world is built. */
#ifndef THRONG_ENGINE_SCENARIO_SCENARIO_H
#define THRONG_ENGINE_SCENARIO_SCENARIO_H

#include <jansson.h>
#include <throng/scenario.h>

#include "engine/custom/customs.h"

struct throng_scenario {
    json_t *root;
    char *source; /* for messages */
    bool is_json; /* it came from a file, and the names in it are relative to that */
    custom_list added;
    char *text; /* that throng_scenario_get last gave */
};

#endif
