/* Plans, for people and for scripts. */
#ifndef THRONG_BENCH_COMMAND_PLAN_REPORT_H
#define THRONG_BENCH_COMMAND_PLAN_REPORT_H

#include "bench/command/command.h"

typedef struct {
    const char *source;
    throng_planner_info info;
} plan_context;

/* plan_json.c. A plan has the layout of SBMPO's results.json. */
json_t *plan_json(const plan_context *context, const throng_plan *plan);
json_t *history_json(const throng_plan_profile *profile);
json_t *drive_json(const throng_drive *drive);
/* Adds what ran where. */
void add_plan_context(const plan_context *context, const throng_planner *planner, json_t *object);

/* plan_folder.c: the folder of --out. Both return an exit status. `history` is NULL for a batch,
 * which leaves no tree either. */
int reserve_plan_folder(const char *folder, const char *source);
int write_plan_folder(const char *folder, const throng_planner *planner, const json_t *result,
                      json_t *history);

/* plan_text.c. */
void print_plan_context(const plan_context *context);
void print_plan(const plan_context *context, const throng_plan *plan);
void print_drive(const throng_drive *drive);

typedef struct {
    size_t count, by_outcome[THRONG_LIMIT + 1];
    uint64_t expansions, successors;
    double cost; /* of those found */
    double seconds;
} batch_totals;

batch_totals total_batch(const throng_plan *plans, size_t count, double seconds);
void print_batch(const batch_totals *totals, const throng_plan *plans);
json_t *batch_json(const plan_context *context, const batch_totals *totals,
                   const throng_plan *plans);

extern const char *const plan_stage_names[THRONG_PLAN_STAGES];
extern const char *const plan_limit_names[];

#endif
