/* Solutions a second of elimination and max-plus, against agents, actions and width. Each agent has
 * a full table of random values with each of the `width` before it. */
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "bench/harness/grid.h"
#include "bench/harness/peer.h"
#include "bench/peers/graph_workload.h"
#include "bench/statistics/statistics.h"

enum {
    AGENTS,
    ACTIONS,
    WIDTH,
    AXIS_COUNT,
    USUAL_ROUNDS = 5,
    MESSAGE_ROUNDS = 10,
    MOST_RULES = 1 << 26,
    MOST_ROWS = 64
};
#define SECONDS_A_ROUND 0.1

typedef struct {
    bench_session *session;
    int size[AXIS_COUNT];
    bool shuffled; /* the ids are in no order of the graph */
    bool max_plus;
    graph_workload work;
    pair_rule *rules;
} graph_case;

static const shim_column columns[] = {{"solves_per_second", "  solves/s", 1, 1},
                                      {"ns_per_edge", "ns an edge", 1, 0},
                                      {"with_rules_ns_per_edge", "with rules", 1, 0},
                                      {"rounds", "rounds", 1, 0},
                                      {"value", "      value", 1, 1},
                                      {"peer_value", " peer value", 1, 1},
                                      {"peer_ns_per_edge", "   peer ns", 1, 0},
                                      {"peer_ratio", "ratio", 1, 1}};
static const shim_table tables[] = {{columns, 5}, {columns, sizeof columns / sizeof *columns}};

static bool make_rules(graph_case *job) {
    const int agents = job->size[AGENTS], actions = job->size[ACTIONS];
    unsigned short seed[3] = {1, 2, 3};
    int32_t *ids = calloc((size_t)agents, sizeof *ids);
    pair_rule *rule = job->rules =
        ids ? calloc((size_t)agents * (size_t)(job->size[WIDTH] * actions * actions), sizeof *rule)
            : NULL;
    for (int i = 0; rule && i < agents; ++i) {
        const long other = job->shuffled ? nrand48(seed) % (i + 1) : i;
        ids[i] = ids[other], ids[other] = i;
    }
    for (int i = 0; rule && i < agents; ++i) {
        for (int j = i > job->size[WIDTH] ? i - job->size[WIDTH] : 0; j < i; ++j) {
            const int32_t low = ids[i] < ids[j] ? ids[i] : ids[j], high = ids[i] + ids[j] - low;
            for (int entry = 0; entry < actions * actions; ++entry)
                *rule++ = (pair_rule){{{low, entry / actions}, {high, entry % actions}},
                                      (double)(nrand48(seed) % 20001 - 10000) / 1000};
        }
    }
    free(ids);
    job->work = (graph_workload){(uint64_t)agents, (uint64_t)actions, (uint64_t)(rule - job->rules),
                                 0, SECONDS_A_ROUND};
    return rule;
}

static throng_status pose(const graph_case *job, throng_coordinator *coordinator) {
    int32_t *counts = calloc(job->work.agents, sizeof *counts);
    if (!counts) return THRONG_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < job->work.agents; ++i) counts[i] = job->size[ACTIONS];
    throng_status status = throng_coordinator_reset(coordinator, counts, job->work.agents, 0);
    free(counts);
    for (const pair_rule *each = job->rules;
         status == THRONG_OK && each < job->rules + job->work.rules; ++each) {
        const throng_literal actions[] = {{each->literals[0][0], each->literals[0][1]},
                                          {each->literals[1][0], each->literals[1][1]}};
        status = throng_coordinator_add_rules(coordinator,
                                              &(throng_rule){each->value, actions, 2, NULL, 0}, 1);
    }
    return status;
}

/* The mean of a solution. Each conditions the rules and builds its graph and tables anew. */
static throng_status time_solving(const graph_case *job, throng_coordinator *coordinator,
                                  bool posing, throng_solution *found, double *seconds) {
    const double start = omp_get_wtime();
    throng_status status;
    int solutions = 0;
    do {
        status = posing ? pose(job, coordinator) : THRONG_OK;
        if (status == THRONG_OK) status = throng_coordinator_solve(coordinator, NULL, found);
        solutions += 1;
    } while ((*seconds = omp_get_wtime() - start) < SECONDS_A_ROUND && status == THRONG_OK);
    *seconds /= solutions;
    return status;
}

static bool write_workload(FILE *file, const void *context) {
    const graph_case *job = context;
    return fwrite(&job->work, sizeof job->work, 1, file) == 1 &&
           fwrite(job->rules, sizeof *job->rules, job->work.rules, file) == job->work.rules;
}

static throng_status measure_rounds(shim_state *state, graph_case *job,
                                    throng_coordinator *coordinator) {
    double own[MOST_ROUNDS], posed[MOST_ROUNDS], theirs[MOST_ROUNDS], ratios[MOST_ROUNDS];
    throng_solution found;
    graph_result peer_found = {0};
    /* The first also takes memory, and compiles for a device. */
    throng_status status = time_solving(job, coordinator, true, &found, posed);
    if (status != THRONG_OK) return status;
    job->work.rounds = (uint64_t)found.rounds;
    bool compared = job->session->with_peers && found.threads == 1;
    int rounds = 0;
    for (; shim_keep_running(state); ++rounds) {
        status = time_solving(job, coordinator, true, &found, posed + rounds);
        if (status == THRONG_OK)
            status = time_solving(job, coordinator, false, &found, own + rounds);
        if (status != THRONG_OK) return status;
        shim_set_seconds(state, own[rounds]);
        compared = compared &&
                   ask_driver(TOOLBOX_KEY, write_workload, job, &peer_found, sizeof peer_found);
        theirs[rounds] = peer_found.seconds, ratios[rounds] = peer_found.seconds / own[rounds];
    }
    const double per_edge = 1e9 * job->size[ACTIONS] * job->size[ACTIONS] / (double)job->work.rules;
    shim_set_counter(state, "solves_per_second", 1 / median_of(own, rounds));
    shim_set_counter(state, "ns_per_edge", median_of(own, rounds) * per_edge);
    shim_set_counter(state, "with_rules_ns_per_edge", median_of(posed, rounds) * per_edge);
    shim_set_counter(state, "value", found.value);
    if (job->max_plus) shim_set_counter(state, "rounds", found.rounds);
    if (!compared) return THRONG_OK;
    shim_set_counter(state, "peer_value", peer_found.value);
    shim_set_counter(state, "peer_ns_per_edge", median_of(theirs, rounds) * per_edge);
    shim_set_counter(state, "peer_ratio", median_of(ratios, rounds));
    return THRONG_OK;
}

static throng_status create_for(const graph_case *job, throng_coordinator **coordinator) {
    throng_coordinator_def def = {job->max_plus ? "max-plus" : "elimination", MESSAGE_ROUNDS, false,
                                  job->session->common.backend};
    if (!def.backend.name) def.backend.name = "auto";
    if (!def.backend.threads) def.backend.threads = 1;
    return throng_coordinator_create(&def, coordinator);
}

static void measure_graph(shim_state *state, void *context) {
    graph_case *job = context;
    throng_coordinator *coordinator = NULL;
    const bool made = make_rules(job);
    throng_status status = made ? create_for(job, &coordinator) : THRONG_ERROR_OUT_OF_MEMORY;
    if (status == THRONG_OK) status = measure_rounds(state, job, coordinator);
    if (status != THRONG_OK) {
        job->session->exit_status = exit_status_of(status);
        shim_fail(state, made ? throng_last_error() : throng_status_string(status));
    }
    throng_coordinator_destroy(coordinator);
    free(job->rules);
}

static int read_axes(const common_options *options, int *fixed) {
    static const char *const keys[AXIS_COUNT] = {"agents", "actions", "width"};
    static const int most[AXIS_COUNT] = {1 << 24, THRONG_MAX_ACTIONS, 1000};
    for (const setting *each = options->settings; each < options->settings + options->setting_count;
         ++each) {
        int axis = 0;
        while (axis < AXIS_COUNT && strcmp(keys[axis], each->key) != 0) ++axis;
        if (axis == AXIS_COUNT)
            return complain(EXIT_BAD_INPUT,
                            "--coordination takes agents, actions and width, not %s", each->key);
        char *end;
        const double value = strtod(each->value, &end);
        const int least = axis == AGENTS ? 2 : 1;
        if (*end || !(value >= least && value <= most[axis]) || value != floor(value))
            return complain(EXIT_BAD_INPUT, "%s must be a whole number from %d to %d, not \"%s\"",
                            each->key, least, most[axis], each->value);
        fixed[axis] = (int)value;
    }
    return EXIT_SUCCESS;
}

static int add_row(const bench_plan *plan, graph_case row) {
    static graph_case rows[MOST_ROWS];
    static int count;
    if ((double)row.size[AGENTS] * row.size[WIDTH] * row.size[ACTIONS] * row.size[ACTIONS] >
        MOST_RULES)
        return complain(EXIT_BAD_INPUT, "such a graph has over %d rules", MOST_RULES);
    for (const graph_case *old = rows; old < rows + count; ++old)
        if (!memcmp(old->size, row.size, sizeof row.size) && old->shuffled == row.shuffled &&
            old->max_plus == row.max_plus)
            return EXIT_SUCCESS;
    char name[128];
    snprintf(name, sizeof name, "%s/agents:%d/actions:%d/width:%d%s",
             row.max_plus ? "max-plus" : "elimination", row.size[AGENTS], row.size[ACTIONS],
             row.size[WIDTH], row.shuffled ? "/shuffled" : "");
    rows[count] = row;
    shim_register(name, plan->rounds ? plan->rounds : USUAL_ROUNDS, measure_graph, rows + count++,
                  tables + (plan->session.with_peers && has_driver(TOOLBOX_KEY)));
    return EXIT_SUCCESS;
}

/* One axis at a time, from the second size. The last is shuffled. */
int register_coordination(bench_plan *plan) {
    static const int sizes[][AXIS_COUNT] = {{10, 4, 2},  {100, 4, 2}, {1000, 4, 2}, {10000, 4, 2},
                                            {100, 2, 2}, {100, 8, 2}, {100, 16, 2}, {100, 4, 1},
                                            {100, 4, 4}, {100, 4, 6}, {100, 4, 2}};
    enum { SIZES = sizeof sizes / sizeof *sizes };
    int fixed[AXIS_COUNT] = {0}, exit_status = read_axes(&plan->session.common, fixed);
    for (size_t i = 0; plan->session.csv && i < tables[1].count; ++i)
        shim_require_counter(columns[i].counter);
    for (int nth = 0; nth < 2 * SIZES && exit_status == EXIT_SUCCESS; ++nth) {
        graph_case row = {.session = &plan->session,
                          .shuffled = nth % SIZES == SIZES - 1,
                          .max_plus = nth >= SIZES};
        for (int axis = 0; axis < AXIS_COUNT; ++axis)
            row.size[axis] = fixed[axis] ? fixed[axis] : sizes[nth % SIZES][axis];
        exit_status = add_row(plan, row);
    }
    return exit_status;
}
