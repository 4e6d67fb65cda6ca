/* What a scenario itself says of its comparison: the seeds, the rows, and its kernels. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/compare/trials.h"

enum { USUAL_SEEDS = 10, LONGEST_ROW_NAME = 40 };

static json_t *key_of(throng_scenario *scenario, const char *key) {
    const char *text = throng_scenario_get(scenario, key);
    return text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
}

static bool is_plain(const char *name) {
    for (const char *c = name; *c; ++c)
        if ((unsigned char)*c < ' ' || *c == 0x7f) return false;
    return *name && strlen(name) <= LONGEST_ROW_NAME;
}

/* A row's settings apply over the command line's. */
static int open_row(trial_set *set, const char *name, json_t *settings) {
    const char *source = set->options.scenario, *key;
    if (!json_is_object(settings) || !is_plain(name) || json_object_get(settings, "seed"))
        return complain(EXIT_BAD_INPUT,
                        "%s: compare.rows: each row has a name of at most %d characters, and an "
                        "object of dotted keys other than seed",
                        source, LONGEST_ROW_NAME);
    throng_scenario **scenario = set->row_scenarios + set->algorithms.count;
    set->algorithms.names[set->algorithms.count++] = name;
    throng_status status = open_scenario(source, &set->options.common, scenario);
    if (status == THRONG_OK && !setting_of(&set->options.common, "metrics"))
        status = throng_scenario_set(*scenario, "metrics", "true");
    json_t *value;
    json_object_foreach(settings, key, value) {
        char *text = json_dumps(value, JSON_ENCODE_ANY);
        if (status == THRONG_OK) status = throng_scenario_set(*scenario, key, text);
        free(text);
    }
    return status == THRONG_OK ? EXIT_SUCCESS : report_failure(status);
}

int read_study(trial_set *set) {
    set->study = key_of(set->scenario, "compare");
    set->kernels = key_of(set->scenario, "kernels");
    json_t *rows = NULL, *settings;
    double seeds = USUAL_SEEDS;
    json_error_t error;
    if (set->study && json_unpack_ex(set->study, &error, JSON_STRICT, "{s?F s?o}", "seeds", &seeds,
                                     "rows", &rows))
        return complain(EXIT_BAD_INPUT,
                        "%s: compare must be an object with only seeds, a number, and rows",
                        set->options.scenario);
    if (seeds < 1 || seeds > MOST_SEEDS || seeds != floor(seeds))
        return complain(EXIT_BAD_INPUT, "%s: compare.seeds must be a whole number from 1 to %d",
                        set->options.scenario, MOST_SEEDS);
    if (rows && (!json_object_size(rows) || json_object_size(rows) > MOST_ALGORITHMS))
        return complain(EXIT_BAD_INPUT, "%s: compare.rows must be an object with 1 to %d rows",
                        set->options.scenario, MOST_ALGORITHMS);
    if (!set->seeds) set->seeds = (int)seeds;
    if (set->algorithms.count || set->algorithms.all) return EXIT_SUCCESS;

    const char *name;
    json_object_foreach(rows, name, settings) {
        const int exit_status = open_row(set, name, settings);
        if (exit_status != EXIT_SUCCESS) return exit_status;
    }
    return EXIT_SUCCESS;
}

void list_all_algorithms(trial_set *set) {
    algorithm_list *list = &set->algorithms;
    *list = algorithms_in(set->first.info.dimensions);
    for (void *at = json_object_iter(set->kernels); at;
         at = json_object_iter_next(set->kernels, at))
        list->names[list->count++] = json_object_iter_key(at);
}
