#include "bench/compare/comparison.h"

#include <string.h>

/* To be ranked by its contacts, an algorithm must bring this share as many agents to their goals as
 * any other. One straggler in a thousand does not explain few contacts, but standing still does. */
#define LEAST_RELATIVE_ARRIVALS 0.99

/* Keeping the later runs that happened to end in time would favour the short ones. */
static int seeds_before_interrupt(const trial_set *set) {
    for (int i = 0; i < set->seeds * set->algorithms.count; ++i)
        if (!set->trials[i].started || set->trials[i].run.ended == ENDED_INTERRUPTED)
            return i / set->algorithms.count;
    return set->seeds;
}

static estimate estimate_figure(const comparison *result, int algorithm, figure_id id) {
    estimate found = {.values = EMPTY_SAMPLE};
    for (int seed = 0; seed < result->seeds; ++seed)
        add_to_sample(&found.values,
                      value_of(result->set, trial_at(result->set, algorithm, seed), id));
    found.partial = found.values.count < result->seeds;
    found.margin = margin_of(found.values);
    const figure_range range = range_of(result->set, id);
    const number_range ends =
        interval_of(found.values.mean, found.margin, (number_range){range.low, range.high});
    found.low = ends.low, found.high = ends.high;
    return found;
}

static void describe_row(comparison *result, int algorithm) {
    const trial_set *set = result->set;
    comparison_row *row = result->rows + algorithm;
    const run_summary *first = &trial_at(set, algorithm, 0)->run;
    row->baseline =
        set->algorithms.count > 2 && !strcmp(set->algorithms.names[algorithm], BASELINE);
    row->same_runs = result->seeds > 1;
    row->threads = set->first.info.threads;
    for (int seed = 0; seed < result->seeds; ++seed) {
        const trial *one = trial_at(set, algorithm, seed);
        if (finished(one))
            row->finished += 1;
        else
            row->endings[one->started ? one->run.ended : ENDED_INTERRUPTED] += 1;
        if (ran_to_its_end(one) && one->run.info.threads < row->threads)
            row->threads = one->run.info.threads;
        row->same_runs &=
            ran_to_its_end(one) && one->run.metrics.state_hash == first->metrics.state_hash;
    }
    for (figure_id id = 0; id < FIGURE_COUNT; ++id) {
        row->estimates[id] = estimate_figure(result, algorithm, id);
        row->same_runs &= is_timing(id) || row->estimates[id].values.squares == 0;
    }
}

/* Marks the figures that an algorithm could have improved by leaving agents behind. */
static void mark_shirkers(comparison *result) {
    const trial_set *set = result->set;
    double most_arrivals = 0;
    for (int i = 0; i < set->algorithms.count; ++i)
        if (!result->rows[i].baseline)
            most_arrivals =
                fmax(most_arrivals, result->rows[i].estimates[FIGURE_ARRIVED].values.mean);

    for (int i = 0; i < set->algorithms.count && set->first.progress.with_goal; ++i) {
        estimate *estimates = result->rows[i].estimates;
        const double arrivals = estimates[FIGURE_ARRIVED].values.mean;
        if (arrivals > 0 && arrivals >= LEAST_RELATIVE_ARRIVALS * most_arrivals) continue;
        for (figure_id id = 0; id < FIGURE_COUNT; ++id)
            estimates[id].partial |=
                figures[id].kind == KIND_CONTACT || figures[id].kind == KIND_EVENT;
        /* A swarm at rest is cheap to step, but with --steps all rows took the same steps. */
        estimates[FIGURE_THROUGHPUT].partial |= set->options.steps < 0;
    }
}

static bool has_noise(const comparison *result, figure_id id) {
    return result->seeds > 1 && (!result->same_runs || is_timing(id));
}

/* The best is known only afterwards, so all pairs count as tests, and not only those with it. */
static void test_pairs(comparison *result, figure_id id) {
    const trial_set *set = result->set;
    pair_tests *tests = result->tests + id;
    double p_values[MOST_PAIRS];
    int pairs = 0;
    for (int later = 0; later < set->algorithms.count; ++later) {
        for (int earlier = 0; earlier < later; ++earlier, ++pairs) {
            sample differences = EMPTY_SAMPLE;
            for (int seed = 0; seed < result->seeds; ++seed)
                add_to_sample(&differences, value_of(set, trial_at(set, earlier, seed), id) -
                                                value_of(set, trial_at(set, later, seed), id));
            const bool tested = differences.count == result->seeds && has_noise(result, id);
            tests->differences[pairs] = tested ? differences.mean : NAN;
            p_values[pairs] = tested ? p_value_of(differences, range_of(set, id).grain) : NAN;
        }
    }
    for (int i = 0; i < pairs; ++i) tests->p_values[i] = holm_adjusted(p_values, pairs, i);
}

static bool can_be_ranked(const comparison_row *row, figure_id id) {
    return !row->baseline && !row->estimates[id].partial;
}

static void rank_rows(comparison *result, figure_id id) {
    /* Without goals, nothing shows that agents did more than stand still. */
    if (!result->set->first.progress.with_goal && !is_timing(id)) return;
    const int count = result->set->algorithms.count;
    const double sign = figures[id].more_is_better ? 1 : -1;
    int best = 0, candidates = 0;
    double best_mean = 0;
    for (int i = 0; i < count; ++i) {
        if (!can_be_ranked(result->rows + i, id)) continue;
        const double mean = result->rows[i].estimates[id].values.mean;
        if (!candidates++ || sign * mean > sign * best_mean) best = i, best_mean = mean;
    }
    if (candidates < 2 || (figures[id].kind == KIND_SHARE && best_mean == 0)) return;

    for (int i = 0; i < count; ++i) {
        estimate *own = result->rows[i].estimates + id;
        if (!can_be_ranked(result->rows + i, id)) continue;
        own->rank = own->values.mean == best_mean                                   ? BEST
                    : is_within_noise(result->tests[id].p_values[pair_of(i, best)]) ? WITHIN_NOISE
                                                                                    : WORSE;
    }
}

void compare_trials(const trial_set *set, comparison *result) {
    const int seeds = seeds_before_interrupt(set);
    *result = (comparison){.set = set,
                           .seeds = seeds ? seeds : 1,
                           .interrupted = seeds < set->seeds,
                           .same_runs = true};
    for (int i = 0; i < set->algorithms.count; ++i) {
        describe_row(result, i);
        result->same_runs &= result->rows[i].same_runs;
    }
    mark_shirkers(result);
    for (figure_id id = 0; id < FIGURE_COUNT; ++id) {
        test_pairs(result, id);
        if (has_noise(result, id)) rank_rows(result, id);
    }
}
