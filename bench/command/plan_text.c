#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "bench/command/plan_report.h"
#include "bench/command/summary.h"

enum { FRONTIER_ROWS = 8, ERRORS_SHOWN = 10 };

void print_plan_context(const plan_context *context) {
    const throng_planner_info *info = &context->info;
    printf("%s: %s, %d samples", context->source, info->model, info->sample_count);
    if (info->sample_form) printf(" of (%s, speed)", info->sample_form);
    printf(", %zu obstacles", info->obstacle_count);
    if (info->obstacle_count) printf(" indexed in %.3g s", info->set_up_seconds);
    const throng_world_info workers = {.threads = info->threads, .lanes = info->lanes};
    printf("\n  back end    %s on %s%s\n", info->backend, info->device,
           describe_workers(&workers).text);
    const char *lead = "  goal        ";
    if (info->state_names[0][0] == 'x')
        printf("%swithin %g m", lead, info->goal_threshold), lead = ", ";
    for (int i = 0; i < info->state_size; ++i)
        if (isfinite(info->goal_tolerance[i]))
            printf("%s%s within %g", lead, info->state_names[i], info->goal_tolerance[i]),
                lead = ", ";
    putchar('\n');
}

static void print_rates(uint64_t expansions, uint64_t successors, double seconds) {
    printf("  search      %" PRIu64 " expansions and %" PRIu64 " successors in %.3g s\n",
           expansions, successors, seconds);
    if (expansions)
        printf("  speed       %.3g million expansions/s, %.3g million successors/s\n",
               (double)expansions / seconds * 1e-6, (double)successors / seconds * 1e-6);
}

static void print_profile(const throng_plan_profile *p) {
    double rest = p->seconds;
    fputs("  time       ", stdout);
    for (int i = 0; i < THRONG_PLAN_STAGES; ++i) {
        if (i <= THRONG_STAGE_SERIAL || p->stage_seconds[i] > 0)
            printf(" %s %.1f%%,", plan_stage_names[i], 100 * p->stage_seconds[i] / p->seconds);
        rest -= p->stage_seconds[i];
    }
    printf(" waiting and other %.1f%%\n", 100 * fmax(rest, 0) / p->seconds);
    const double percent = 100 / fmax((double)p->successors, 1);
    printf("  successors  %.1f%% invalid, %.1f%% collided, %.1f%% pruned, %.2f%% reopened a cell\n",
           (double)p->invalid * percent, (double)p->collided * percent, (double)p->pruned * percent,
           (double)p->reopened * percent);
    printf("  memory      %.3g MB for %" PRIu64 " nodes, %.0f bytes each\n",
           (double)p->bytes * 1e-6, p->nodes, (double)p->bytes / (double)p->nodes);
    const size_t rows = p->history_count < FRONTIER_ROWS ? p->history_count : FRONTIER_ROWS;
    if (rows) printf("  %10s %12s %12s\n", "round", "expansions", "frontier");
    for (size_t row = 1; row <= rows; ++row) {
        const throng_round *r = p->history + row * p->history_count / rows - 1;
        printf("  %10" PRIu64 " %12" PRIu64 " %12" PRIu64 "\n", r->round, r->expansions,
               r->frontier);
    }
}

void print_plan(const plan_context *context, const throng_plan *plan) {
    printf("  outcome     %s", throng_outcome_string(plan->outcome));
    if (plan->limit)
        printf(plan->outcome == THRONG_FOUND
                   ? ", but the limit on %s ended the search for a cheaper path"
                   : " on %s",
               plan_limit_names[plan->limit]);
    if (plan->note) printf(": %s", plan->note);
    printf("\n  %s cost %.7g in %zu steps",
           plan->outcome == THRONG_FOUND ? "path       " : "partial path", plan->cost,
           plan->count - 1);
    if (plan->lattice_cost != plan->cost && plan->outcome == THRONG_FOUND)
        printf(" (%.7g before smoothing)", plan->lattice_cost);
    const double *last = plan->states + (plan->count - 1) * (size_t)plan->state_size;
    for (int i = 0; i < plan->state_size; ++i)
        printf("%s%.8g", i ? ", " : ", to (", rint(last[i] * 1e4) / 1e4 + 0.0);
    puts(")");
    print_rates(plan->profile.expansions, plan->profile.successors, plan->profile.seconds);
    if (context->info.profile) print_profile(&plan->profile);
}

void print_drive(const throng_drive *drive) {
    printf("  followed    %s after %.3g s, %s; at most %.3g m beside the path, and %.3g m and %.3g "
           "rad "
           "from its end\n",
           drive->finished ? "to the end" : "until given up", drive->seconds,
           drive->touched ? "touching an obstacle" : "without contact", drive->largest_offset,
           drive->miss, drive->heading_miss);
}

batch_totals total_batch(const throng_plan *plans, size_t count, double seconds) {
    batch_totals totals = {.count = count, .seconds = seconds};
    for (const throng_plan *plan = plans; plan < plans + count; ++plan) {
        totals.by_outcome[plan->outcome] += 1;
        totals.expansions += plan->profile.expansions;
        totals.successors += plan->profile.successors;
        if (plan->outcome == THRONG_FOUND) totals.cost += plan->cost;
    }
    return totals;
}

void print_batch(const batch_totals *totals, const throng_plan *plans) {
    const size_t *counts = totals->by_outcome;
    printf("  queries     %zu: %zu found, %zu exhausted, %zu at a limit, %zu in error; %.4g a "
           "second\n",
           totals->count, counts[THRONG_FOUND], counts[THRONG_EXHAUSTED], counts[THRONG_LIMIT],
           counts[THRONG_NO_PLAN], (double)totals->count / totals->seconds);
    if (counts[THRONG_FOUND])
        printf("  paths       mean cost %.7g\n", totals->cost / (double)counts[THRONG_FOUND]);
    print_rates(totals->expansions, totals->successors, totals->seconds);
    for (size_t i = 0, shown = 0; i < totals->count && shown < ERRORS_SHOWN; ++i)
        if (plans[i].note) printf("  query %-5zu %s\n", i, plans[i].note), ++shown;
}
