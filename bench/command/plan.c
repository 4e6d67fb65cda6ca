/* throng plan */
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "bench/command/options.h"
#include "bench/command/plan_report.h"
#include "bench/command/progress.h"

enum { PROFILE = FIRST_OWN_OPTION, ROUND_SIZE, QUERIES, CHANGES, FOLLOW, OUT };
enum { EXIT_NO_PLAN = 1 };

#define FOLLOWING_STEP 0.02

typedef struct {
    common_options common;
    const char *source, *folder;
    bool follow;
} plan_request;

static error_t parse_option(int key, char *text, struct argp_state *state) {
    plan_request *request = state->input;
    common_options *common = &request->common;
    switch (key) {
    case ARGP_KEY_INIT: state->child_inputs[0] = state->child_inputs[1] = common; break;
    case PROFILE: add_setting(state, common, "profile", "true"); break;
    case ROUND_SIZE: add_setting(state, common, "round size", text); break;
    case QUERIES: add_setting(state, common, "queries", text); break;
    case CHANGES: add_setting(state, common, "changes", text); break;
    case FOLLOW: request->follow = true; break;
    case OUT: request->folder = text; break;
    case ARGP_KEY_ARG:
        if (request->source) argp_error(state, "one config at a time; \"%s\" is a second", text);
        request->source = text;
        break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option own_options[] = {
    {"profile", PROFILE, NULL, 0, "Time the stages, and show the frontier by round", 0},
    {"round-size", ROUND_SIZE, "N", 0, "Nodes to expand together; 1 is classic A*", 0},
    {"queries", QUERIES, "FILE|N", 0, "Plan a batch: a CSV table, a .scen file, or N at random", 0},
    {"changes", CHANGES, "FILE", 0, "Change the obstacles as this JSON list says, and repair", 0},
    {"follow", FOLLOW, NULL, 0, "Drive a car along its path under the steering controller", 0},
    {"out", OUT, "DIR", 0, "Write the result, the obstacles and the explored tree there", 0},
    {0}};
static const struct argp parser = {
    .options = own_options,
    .parser = parse_option,
    .args_doc = "[CONFIG]",
    .doc = "Plan a trajectory for an SBMPO config.json, a Dynobench .yaml, or an example of throng "
           "list. Without one, it plans the first example.",
    .children = plan_parsers};

typedef struct {
    const plan_request *request;
    throng_planner *planner;
    plan_context context;
    json_t *result;  /* NULL unless it is wanted */
    json_t *history; /* of the last single plan, for --out */
    bool all_found;
} plan_run;

static bool prints_text(const plan_run *run) { return !run->request->common.json; }

static throng_status plan_batch(plan_run *run, throng_plan *plans) {
    const throng_planner_info *info = &run->context.info;
    const double start = omp_get_wtime();
    const throng_status status =
        throng_planner_plan_batch(run->planner, info->queries, info->query_count, plans);
    const batch_totals totals = total_batch(plans, info->query_count, omp_get_wtime() - start);
    if (status == THRONG_OK && prints_text(run)) {
        print_plan_context(&run->context);
        print_batch(&totals, plans);
    }
    if (run->result) json_object_update_new(run->result, batch_json(&run->context, &totals, plans));
    for (size_t i = 0; i < info->query_count; ++i) throng_plan_free(plans + i);
    run->all_found = totals.by_outcome[THRONG_FOUND] == totals.count;
    return status;
}

static throng_status follow(plan_run *run, const throng_plan *plan) {
    throng_drive drive;
    const throng_status status =
        throng_planner_follow(run->planner, plan, plan->states, FOLLOWING_STEP, &drive);
    if (status == THRONG_OK && prints_text(run)) print_drive(&drive);
    if (status == THRONG_OK) json_object_set_new(run->result, "followed", drive_json(&drive));
    return status;
}

/* The first plan for 0, and else the repair after that many changes. */
static throng_status take_turn(plan_run *run, size_t turn, throng_plan *plan) {
    throng_status status = turn ? throng_planner_apply_change(run->planner, turn - 1) : THRONG_OK;
    if (status != THRONG_OK) return status;
    status = turn ? throng_planner_replan(run->planner, plan)
                  : throng_planner_plan(run->planner, NULL, plan);
    if (status != THRONG_OK) return status;
    if (!turn && prints_text(run)) print_plan_context(&run->context);
    if (turn && prints_text(run)) printf("repaired after change %zu\n", turn);
    if (prints_text(run)) print_plan(&run->context, plan);
    if (!prints_text(run) && plan->note) complain(0, "%s", plan->note);
    return THRONG_OK;
}

static throng_status plan_one(plan_run *run) {
    const size_t changes = run->context.info.change_count;
    json_t *earlier = json_array();
    throng_plan plan = {0};
    throng_status status = take_turn(run, 0, &plan);
    for (size_t turn = 1; turn <= changes && status == THRONG_OK; ++turn) {
        if (run->result) json_array_append_new(earlier, plan_json(&run->context, &plan));
        throng_plan_free(&plan);
        status = take_turn(run, turn, &plan);
    }
    if (run->result && status == THRONG_OK)
        json_object_update_new(run->result, plan_json(&run->context, &plan));
    if (run->request->folder) run->history = history_json(&plan.profile);
    if (changes) json_object_set(run->result, "earlier plans", earlier);
    if (status == THRONG_OK && run->request->follow) status = follow(run, &plan);
    run->all_found = plan.outcome == THRONG_FOUND;
    json_decref(earlier);
    throng_plan_free(&plan);
    return status;
}

static int plan_and_report(plan_run *run) {
    const char *folder = run->request->folder;
    const size_t queries = run->context.info.query_count;
    throng_plan *plans = calloc(queries + 1, sizeof *plans);
    if (!plans) return complain(EXIT_BROKE_DOWN, "out of memory");
    const throng_status status = queries ? plan_batch(run, plans) : plan_one(run);
    free(plans);
    if (status != THRONG_OK)
        return complain(exit_status_of(status), "%s: %s", run->context.source, throng_last_error());

    if (run->result) add_plan_context(&run->context, run->planner, run->result);
    int exit_status =
        folder ? write_plan_folder(folder, run->planner, run->result, run->history) : EXIT_SUCCESS;
    if (!prints_text(run) && dump_json(run->result, stdout) != EXIT_SUCCESS)
        exit_status = EXIT_BROKE_DOWN;
    if (exit_status != EXIT_SUCCESS) return exit_status;
    return interrupted() ? EXIT_INTERRUPTED : run->all_found ? EXIT_SUCCESS : EXIT_NO_PLAN;
}

static int check_request(const plan_request *request, const throng_planner_info *info) {
    if (info->query_count && (info->change_count || request->follow))
        return complain(EXIT_BAD_INPUT, "%s: a batch of queries cannot be repaired or followed",
                        request->source);
    if (request->follow && strcmp(info->model, "car") != 0)
        return complain(EXIT_BAD_INPUT, "--follow is for the model \"car\", not \"%s\"",
                        info->model);
    return EXIT_SUCCESS;
}

static int use_planner(const plan_request *request, throng_planner *planner) {
    plan_run run = {.request = request,
                    .planner = planner,
                    .context = {request->source, throng_planner_get_info(planner)}};
    int exit_status = check_request(request, &run.context.info);
    if (exit_status == EXIT_SUCCESS && request->folder)
        exit_status = reserve_plan_folder(request->folder, request->source);
    if (exit_status != EXIT_SUCCESS) return exit_status;

    if (run.context.info.verbose) fprintf(stderr, "%s\n", run.context.info.config);
    const char *warning;
    for (int i = 0; (warning = throng_planner_get_warning(planner, i)); ++i)
        complain(0, "warning: %s", warning);
    catch_interrupts();
    throng_planner_watch(planner, interrupted);
    if (request->folder && !run.context.info.query_count) throng_planner_keep_history(planner);
    if (request->folder || request->common.json) run.result = json_object();
    exit_status = plan_and_report(&run);
    json_decref(run.result);
    json_decref(run.history);
    return exit_status;
}

int plan_command(int argc, char **argv) {
    plan_request request = {.common.backend = throng_default_backend_def()};
    argp_parse(&parser, argc, argv, 0, NULL, &request);
    throng_entry first;
    if (!request.source && throng_get_example_problem(0, &first)) request.source = first.name;

    throng_problem *problem;
    throng_planner *planner = NULL;
    throng_status status = open_problem(request.source, &request.common, &problem);
    if (status == THRONG_OK)
        status = throng_planner_create(problem, NULL, &request.common.backend, &planner);
    throng_problem_destroy(problem);
    if (status == THRONG_OK) status = throng_planner_prepare(planner);
    const int exit_status =
        status == THRONG_OK ? use_planner(&request, planner) : report_failure(status);
    throng_planner_destroy(planner);
    return exit_status;
}
