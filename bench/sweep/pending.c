/* Which runs are left, and in what order they go. */
#include <stdlib.h>

#include "bench/compare/side_by_side.h"
#include "bench/sweep/lines.h"
#include "bench/sweep/sweep.h"

static bool goes_alone(const sweep *s, const grid_point *point) {
    /* Runs on one OpenCL device would wait for each other. */
    return s->study.timing || point->survey.on_device || point->backend.threads > 1 ||
           (s->threads > 1 && is_large(point->survey.agents, s->threads));
}

/* The points take turns. A busy spell of the machine then slows all of them alike, the time left
 * can be told from the time so far, and a sweep that is cut short has something of each. */
static void add_runs(sweep *s, const bool *made, bool alone) {
    const size_t each = runs_a_point(&s->study);
    for (size_t nth = 0; nth < each; ++nth) {
        for (size_t run = nth; run < run_count(&s->study); run += each) {
            if (made[run] || run % (size_t)s->shards != (size_t)s->shard) continue;
            if (goes_alone(s, point_of(s, run)) != alone) continue;
            s->pending[s->pending_count++] = (uint32_t)run;
            s->planned_work += work_of(s, run);
        }
    }
}

int find_pending_runs(sweep *s) {
    sweep_results results;
    int status = read_rows(s->folder, &results);
    bool *made = calloc(run_count(&s->study), sizeof *made);
    s->pending = calloc(run_count(&s->study), sizeof *s->pending);
    if (made && s->pending && status == EXIT_SUCCESS) {
        for (const sweep_line *line = results.lines; line < results.lines + results.row_count;
             ++line)
            made[line->run] = !(line->failed && s->retry_failed);
        add_runs(s, made, false);
        s->side_by_side_count = s->pending_count;
        add_runs(s, made, true);
    } else if (status == EXIT_SUCCESS) {
        status = complain(EXIT_BROKE_DOWN, "out of memory");
    }
    free(made);
    free_sweep(&results);
    return status;
}
