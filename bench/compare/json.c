/* A comparison for scripts. */
#include "bench/compare/comparison.h"

static json_t *estimate_json(const estimate *found) {
    static const char *const verdicts[] = {NULL, "best", "within_noise", "worse"};
    return json_pack("{si so so so so sb ss?}", "runs", found->values.count, "mean",
                     real_or_null(found->values.mean), "deviation",
                     real_or_null(deviation_of(found->values)), "low", real_or_null(found->low),
                     "high", real_or_null(found->high), "partial", found->partial, "verdict",
                     verdicts[found->rank]);
}

static json_t *row_json(const comparison *result, int algorithm) {
    const trial_set *set = result->set;
    const comparison_row *row = result->rows + algorithm;
    json_t *unfinished = json_object(), *estimates = json_object();
    json_t *events = set->first.events.watched ? json_object() : json_null();
    for (ending how = 0; how < ENDING_COUNT; ++how)
        if (how != ENDED_ARRIVED)
            json_object_set_new(unfinished, ending_key(how), json_integer(row->endings[how]));
    for (figure_id id = 0; id < FIGURE_COUNT; ++id)
        json_object_set_new(figures[id].kind == KIND_EVENT ? events : estimates, figures[id].key,
                            estimate_json(row->estimates + id));
    return json_pack("{ss ss si so si so sb sb so so}", "algorithm",
                     set->algorithms.names[algorithm], "backend", set->backend, "lanes",
                     set->first.info.lanes, "threads",
                     count_or_null(row->threads > 0, (uint64_t)row->threads), "finished",
                     row->finished, "unfinished", unfinished, "same_runs", row->same_runs,
                     "baseline", row->baseline, "statistics", estimates, "event_stats", events);
}

static json_t *pairs_json(const trial_set *set, const pair_tests *tests) {
    json_t *pairs = json_array();
    for (int a = 0; a < set->algorithms.count; ++a) {
        for (int b = a + 1; b < set->algorithms.count; ++b) {
            const double p_value = tests->p_values[pair_of(a, b)];
            if (isnan(p_value)) continue;
            json_array_append_new(pairs,
                                  json_pack("{ss ss sf sf sb}", "a", set->algorithms.names[a], "b",
                                            set->algorithms.names[b], "difference",
                                            tests->differences[pair_of(a, b)], "p_value", p_value,
                                            "within_noise", is_within_noise(p_value)));
        }
    }
    return pairs;
}

json_t *comparison_json(const comparison *result) {
    const trial_set *set = result->set;
    json_t *rows = json_array(), *pairs = json_object(), *runs = json_array();
    json_t *event_pairs = set->first.events.watched ? json_object() : json_null();
    for (int i = 0; i < set->algorithms.count; ++i) {
        json_array_append_new(rows, row_json(result, i));
        for (int seed = 0; seed < set->seeds; ++seed)
            if (trial_at(set, i, seed)->started)
                json_array_append(runs, trial_at(set, i, seed)->json);
    }
    for (figure_id id = 0; id < FIGURE_COUNT; ++id)
        json_object_set_new(figures[id].kind == KIND_EVENT ? event_pairs : pairs, figures[id].key,
                            pairs_json(set, result->tests + id));
    return json_pack("{so sI si sI si sb sb si sf sO so so so so}", "scenario",
                     text_or_null(set->options.scenario), "agents", (json_int_t)set->first.agents,
                     "dimensions", set->first.info.dimensions, "seed",
                     (json_int_t)set->first.info.seed, "seeds", result->seeds, "interrupted",
                     result->interrupted, "same_runs", result->same_runs, "side_by_side",
                     set->side_by_side, "confidence", CONFIDENCE, "warnings", set->warnings,
                     "algorithms", rows, "pairs", pairs, "event_pairs", event_pairs, "runs", runs);
}
