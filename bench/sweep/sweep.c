/* throng sweep */
#include "bench/sweep/sweep.h"

#include <omp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/command/progress.h"
#include "bench/ranks/ranks.h"
#include "bench/sweep/lines.h"
#include "bench/sweep/team.h"

enum { OUT = FIRST_OWN_OPTION, QUICK, GRID, SEEDS, STEPS, REPEATS, SHARD, RETRY_FAILED, TABLES };

static void parse_shard(struct argp_state *state, char *text, sweep *s) {
    char *slash = strchr(text, '/');
    if (!slash) {
        argp_failure(state, EXIT_BAD_INPUT, 0, "--shard takes I/N, such as 0/8, not \"%s\"", text);
        return;
    }
    *slash = '\0';
    s->shards = (int)parse_whole(state, "the N of --shard I/N", slash + 1, 1, MOST_SHARDS);
    s->shard = (int)parse_whole(state, "the I of --shard I/N", text, 0, s->shards - 1);
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    sweep *s = state->input;
    study_request *request = &s->request;
    switch (key) {
    case ARGP_KEY_INIT: state->child_inputs[0] = state->child_inputs[1] = &request->common; break;
    case OUT: s->folder = text; break;
    case QUICK: request->quick = true; break;
    case GRID:
        if (request->axis_count == MOST_GRID_OPTIONS)
            argp_error(state, "more than %d of --grid; use a file", MOST_GRID_OPTIONS);
        else
            request->axes[request->axis_count++] = text;
        break;
    case SEEDS: request->seeds = (int)parse_whole(state, "--seeds", text, 1, MOST_RUNS); break;
    case STEPS: add_setting(state, &request->common, "steps", text); break;
    case REPEATS:
        request->repeats = (int)parse_whole(state, "--repeats", text, 1, MOST_RUNS);
        break;
    case SHARD: parse_shard(state, text, s); break;
    case RETRY_FAILED: s->retry_failed = true; break;
    case TABLES: s->tables_only = true; break;
    case ARGP_KEY_ARG:
        if (request->source) argp_error(state, "one study at a time; \"%s\" is a second", text);
        request->source = text;
        break;
    case ARGP_KEY_END:
        if (!request->source && !s->tables_only)
            argp_error(state, "name a study: a file, or one of throng list");
        if (!s->folder) argp_error(state, "name a folder for the results with --out");
        break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option own_options[] = {
    {"out", OUT, "DIR", 0, "The folder of the results; the same command resumes there", 0},
    {"quick", QUICK, NULL, 0, "Run the study's quick form", 0},
    {"grid", GRID, "KEY=A,B,...", 0, "Add an axis to the grid, or replace one", 0},
    {"seeds", SEEDS, "N", 0, "Seeds for each point, from --seed on", 0},
    {"steps", STEPS, "N", 0, "Take exactly N steps; in a timing study, after the warm-up", 0},
    {"repeats", REPEATS, "N", 0, "Make it a timing study, which times each run N times", 0},
    {"shard", SHARD, "I/N", 0, "Make only part I of N, from 0; all parts share the folder", 0},
    {"retry-failed", RETRY_FAILED, NULL, 0, "Make the runs that failed again", 0},
    {"tables", TABLES, NULL, 0, "Run nothing, and write the tables of what DIR has so far", 0},
    {0}};
static const struct argp parser = {
    .options = own_options,
    .parser = parse_option,
    .args_doc = "STUDY --out DIR\n--tables --out DIR",
    .doc =
        "Run a grid of parameters and seeds, and write a table of the runs and a summary with 95% "
        "intervals. STUDY is a study file, a ready study of throng list, or any scenario or "
        "planning config.",
    .children = common_parsers};

static int prepare(sweep *s) {
    json_t *definition;
    int status = define_study(&s->request, &definition);
    if (status == EXIT_SUCCESS)
        status = open_study(s->request.source, definition, &s->study);
    else
        json_decref(definition);
    if (status == EXIT_SUCCESS) status = make_points(s);
    if (status == EXIT_SUCCESS) status = survey_points(s);
    if (status == EXIT_SUCCESS) status = claim_sweep(s);
    if (status == EXIT_SUCCESS) status = find_pending_runs(s);
    return status;
}

/* Rank 0 learns the first cause that any rank had to stop. Returns whether there was one. */
static bool any_rank_stopped(sweep *s) {
    const int rank = team_first_with(s->exit_status != EXIT_SUCCESS);
    if (rank < 0) return false;
    team_share(rank, &s->exit_status, sizeof s->exit_status);
    team_share(rank, s->cause, sizeof s->cause);
    if (own_rank() > 0) return true;
    char place[32] = "";
    if (rank_count() > 1) snprintf(place, sizeof place, "rank %d: ", rank);
    return complain(true, "%s%s. Finished runs are kept, and the same command resumes.", place,
                    s->cause);
}

static int make_runs(sweep *s) {
    brief_ranks(s);
    const int writer = s->shard * rank_count() + own_rank();
    if (s->exit_status == EXIT_SUCCESS && s->pending_count &&
        !open_journal(s->folder, writer, id_in(s->manifest), &s->journal))
        stop_for_journal(s);
    if (team_first_with(s->exit_status != EXIT_SUCCESS) < 0 && s->pending_count)
        make_pending_runs(s);
    if (!close_journal(&s->journal)) stop_for_journal(s);
    return any_rank_stopped(s) ? s->exit_status : EXIT_SUCCESS;
}

static int run_study(sweep *s) {
    int status = own_rank() == 0 ? prepare(s) : EXIT_SUCCESS;
    team_share(0, &status, sizeof status);
    if (status != EXIT_SUCCESS) return status;
    catch_interrupts();
    print_warnings(json_object_get(s->manifest, "warnings"), 0);
    return make_runs(s);
}

static void tell_of_failures(const sweep_results *results) {
    size_t row = 0;
    while (!results->lines[row].failed) ++row;
    complain(0, "%zu of %zu runs failed; the first is run %zu: %s", count_failed(results),
             results->row_count, results->lines[row].run,
             sweep_text(results, row, sweep_column_of(results, "error")));
}

static int conclude(sweep *s, double began) {
    sweep_results results = {0};
    int status = s->tables_only ? enter_sweep(s) : EXIT_SUCCESS;
    if (status == EXIT_SUCCESS) status = write_tables(s, &results);
    if (status == EXIT_SUCCESS) {
        const double seconds = omp_get_wtime() - began;
        if (s->request.common.json)
            status = print_json(sweep_json(s, &results, seconds));
        else
            print_sweep(s, &results, seconds);
        if (count_failed(&results)) tell_of_failures(&results), status = EXIT_BROKE_DOWN;
        if (s->made < s->pending_count)
            status = complain(EXIT_INTERRUPTED, "interrupted; the same command resumes");
    }
    free_sweep(&results);
    return status;
}

static void free_all(sweep *s) {
    for (size_t i = 0; s->points && i < s->study.point_count; ++i) free_point(s->points + i);
    free(s->points);
    free(s->pending);
    json_decref(s->manifest);
    throng_watch_files(NULL, NULL);
    free_inputs(&s->inputs);
    free_study(&s->study);
    if (s->lock_file >= 0) close(s->lock_file);
}

int sweep_command(int argc, char **argv) {
    const double began = omp_get_wtime();
    sweep s = {.request.common.backend.device = -1,
               .shards = 1,
               .inputs = {.lock = PTHREAD_MUTEX_INITIALIZER, .seen = json_object()},
               .lock_file = -1,
               .journal.file = -1,
               .lock = PTHREAD_MUTEX_INITIALIZER};
    argp_parse(&parser, argc, argv, 0, NULL, &s);
    const int threads = s.request.common.backend.threads;
    s.threads = threads ? threads : throng_get_cpu().threads;
    gethostname(s.host, sizeof s.host - 1);
    /* A limit on the size of files is then a failed write, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);

    int status = s.tables_only ? EXIT_SUCCESS : run_study(&s);
    if (status == EXIT_SUCCESS && own_rank() == 0) status = conclude(&s, began);
    team_share(0, &status, sizeof status);
    free_all(&s);
    return status;
}
