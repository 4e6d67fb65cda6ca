/* The studies of scenarios/studies/, which the build embeds. */
#include <string.h>

#include "bench/sweep/study.h"

#define READY_STUDIES(X)                                                                           \
    X("agents", ready_agents)                                                                      \
    X("density", ready_density)                                                                    \
    X("backends", ready_backends)                                                                  \
    X("strong-scaling", ready_strong_scaling)                                                      \
    X("weak-scaling", ready_weak_scaling)                                                          \
    X("strong-ranks", ready_strong_ranks)                                                          \
    X("weak-ranks", ready_weak_ranks)                                                              \
    X("algorithms", ready_algorithms)                                                              \
    X("planner-rates", ready_planner_rates)                                                        \
    X("overhead", ready_overhead)

#define DECLARE(name, text) extern const char text[];
READY_STUDIES(DECLARE)

#define ENTRY(name, text) {name, text},
static const struct {
    const char *name, *text;
} studies[] = {READY_STUDIES(ENTRY)};

enum { STUDY_COUNT = sizeof studies / sizeof studies[0] };

const char *ready_study_text(const char *name) {
    for (int i = 0; i < STUDY_COUNT; ++i)
        if (!strcmp(name, studies[i].name)) return studies[i].text;
    return NULL;
}

json_t *list_ready_studies(void) {
    json_t *list = json_array();
    for (int i = 0; i < STUDY_COUNT; ++i) {
        json_t *whole = json_loads(studies[i].text, 0, NULL);
        json_array_append_new(list, json_pack("{ss sO}", "name", studies[i].name, "summary",
                                              json_object_get(whole, "description")));
        json_decref(whole);
    }
    return list;
}
