/* throng compare */
#include <stdlib.h>

#include "bench/command/progress.h"
#include "bench/compare/comparison.h"
#include "bench/output/renewal.h"
#include "bench/soccer/soccer.h"

enum { ALGORITHMS = FIRST_OWN_OPTION, SEEDS, OUT };

typedef struct {
    trial_set set;
    const char *folder;
} compare_request;

static error_t parse_option(int key, char *text, struct argp_state *state) {
    compare_request *request = state->input;
    trial_set *set = &request->set;
    switch (key) {
    case ARGP_KEY_INIT: state->child_inputs[0] = &set->options; break;
    case ALGORITHMS: parse_algorithms(state, text, &set->algorithms); break;
    case SEEDS: set->seeds = (int)parse_whole(state, "--seeds", text, 1, MOST_SEEDS); break;
    case OUT: request->folder = text; break;
    case ARGP_KEY_END: adopt_single_algorithm(state, &set->options.common, &set->algorithms); break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option own_options[] = {
    {"algorithms", ALGORITHMS, "A,B,...", 0,
     "The rows (the scenario's own, or else all that work in its dimension)", 0},
    {"seeds", SEEDS, "N", 0,
     "Runs of each algorithm, with seeds from --seed on (the scenario's, or 10)", 0},
    {"out", OUT, "DIR", 0, "Write DIR/summary.json, for throng report", 0},
    {0}};
static const struct argp parser = {
    .options = own_options,
    .parser = parse_option,
    .args_doc = "SCENARIO",
    .doc = "Run the same seeds under each algorithm, and print means with 95% intervals and which "
           "differences are within the noise.",
    .children = run_parsers};

static int run_and_report(trial_set *set, const char *folder) {
    catch_interrupts();
    print_warnings(set->warnings, 0);
    const bool json = set->options.common.json;
    set->options.common.json |= folder != NULL; /* so that the trials keep their summaries */
    const int exit_status = run_trials(set);
    if (!set->trials) return exit_status;

    static comparison result;
    compare_trials(set, &result);
    if (!json) print_comparison(&result);
    if (give_summary(comparison_json(&result), json, folder, FOLDER_COMPARE) != EXIT_SUCCESS)
        return EXIT_BROKE_DOWN;
    return exit_status == EXIT_SUCCESS && result.interrupted ? EXIT_INTERRUPTED : exit_status;
}

int compare_command(int argc, char **argv) {
    static compare_request request;
    trial_set *set = &request.set;
    argp_parse(&parser, argc, argv, 0, NULL, &request);
    if (throng_is_soccer(set->options.scenario)) {
        if (set->algorithms.count) return refuse_for_soccer("algorithms");
        return set->seeds ? refuse_for_soccer("seeds")
                          : compare_soccer(&set->options, request.folder);
    }
    int exit_status = check_trials(set);
    if (exit_status == EXIT_SUCCESS && request.folder)
        exit_status = reserve_for_summary(request.folder, FOLDER_COMPARE);
    if (exit_status == EXIT_SUCCESS) exit_status = run_and_report(set, request.folder);
    free_trials(set);
    return exit_status;
}
