/* A coordinator's life, and solving its components side by side. */
#include <stdatomic.h>
#include <stdlib.h>
#include <throng/catalog.h>

#include "engine/coordination/coordinator.h"
#include "engine/support/threads.h"

/* With fewer for each thread, waking it costs more than it brings. */
enum { RULES_PER_THREAD = 16384 };

static const char *const methods[] = {"auto", "elimination", "tables", "rules", "max-plus"};

throng_coordinator_def throng_default_coordinator_def(void) {
    return (throng_coordinator_def){
        .method = "auto", .rounds = 30, .damping = true, .backend = throng_default_backend_def()};
}

throng_status throng_coordinator_create(const throng_coordinator_def *def,
                                        throng_coordinator **coordinator) {
    REQUIRE(coordinator);
    *coordinator = NULL;
    REQUIRE(def);
    REQUIRE(def->method);
    size_t method = 0;
    while (method < COUNT_OF(methods) && strcmp(methods[method], def->method) != 0) ++method;
    if (method == COUNT_OF(methods))
        return throng_unknown_name("method", def->method, methods, COUNT_OF(methods));
    if (def->rounds < 1 || def->rounds > MOST_ROUNDS)
        return INVALID("rounds must be from 1 to %d, not %d", MOST_ROUNDS, def->rounds);
    throng_coordinator *made = calloc(1, sizeof *made);
    if (!made) return OUT_OF_MEMORY();
    *made = (throng_coordinator){.method = (method_id)method,
                                 .rounds = def->rounds,
                                 .threads_asked = def->backend.threads,
                                 .damping = def->damping};
    const throng_status status = throng_backend_create(&def->backend, &made->backend);
    if (status != THRONG_OK) {
        free(made);
        return status;
    }
    made->cores = made->backend->cores ? made->backend->cores : throng_get_cpu().threads;
    *coordinator = made;
    return THRONG_OK;
}

void throng_coordinator_destroy(throng_coordinator *coordinator) {
    throng_coordinator *c = coordinator;
    if (!c) return;
    c->backend->ops->destroy(c->backend);
    for (size_t i = 0; i < c->eliminator_count; ++i) throng_free_eliminator(c->eliminators[i]);
    throng_free_messenger(c->messenger);
    void *const arrays[] = {c->action_counts.at,
                            c->rules.at,
                            c->literals.at,
                            c->factors.at,
                            c->runs.at,
                            c->sorted.at,
                            c->live.at,
                            c->payoffs.at,
                            c->members.at,
                            c->components.at,
                            c->component_of.at,
                            c->place_of.at,
                            c->actions.at,
                            c->agents_by_component.at,
                            c->factors_by_component.at,
                            c->eliminators,
                            c};
    for (size_t i = 0; i < COUNT_OF(arrays); ++i) free(arrays[i]);
}

static throng_status solve_component(throng_coordinator *c, component *part, int thread) {
    part->solved_by = METHOD_MAX_PLUS;
    if (c->method == METHOD_MAX_PLUS) return THRONG_OK;
    part->optimal = true;
    if (part->factors) return throng_eliminate(c, c->eliminators + thread, part);
    part->solved_by = c->method == METHOD_RULES ? METHOD_RULES : METHOD_TABLES;
    c->actions.at[*agents_of(c, part)] = 0;
    return THRONG_OK;
}

typedef struct {
    throng_coordinator *c;
    atomic_bool failed;
} eliminations;

static void solve_nth(void *context, int index, int thread) {
    eliminations *all = context;
    if (solve_component(all->c, all->c->components.at + index, thread) != THRONG_OK)
        all->failed = true;
}

/* Memory is all that can fail. */
static throng_status eliminate_all(throng_coordinator *c, int threads) {
    THRONG_TRY(throng_grow_zeroed(&c->eliminators, &c->eliminator_count, (size_t)threads,
                                  sizeof(eliminator *)));
    eliminations all = {c, false};
    throng_visit_all(threads, (int)c->component_count, solve_nth, &all);
    return all.failed ? OUT_OF_MEMORY() : THRONG_OK;
}

static void sum_up(const throng_coordinator *c, throng_solution *solution) {
    int64_t value = c->constant;
    for (const component *part = c->components.at; part < c->components.at + c->component_count;
         ++part) {
        value += part->value;
        solution->optimal &= part->optimal;
        solution->by_tables += part->solved_by == METHOD_TABLES;
        solution->by_rules += part->solved_by == METHOD_RULES;
        solution->by_max_plus += part->solved_by == METHOD_MAX_PLUS;
        if (part->solved_by != METHOD_MAX_PLUS)
            solution->width = GREATER(solution->width, part->width);
    }
    solution->value = (double)value / VALUE_UNITS;
    solution->method = !solution->by_max_plus                        ? "elimination"
                       : solution->by_max_plus == c->component_count ? "max-plus"
                                                                     : "mixed";
}

throng_status throng_coordinator_solve(throng_coordinator *coordinator, const int32_t *state,
                                       throng_solution *solution) {
    throng_coordinator *c = coordinator;
    REQUIRE(coordinator);
    REQUIRE(solution);
    if (c->state_count) REQUIRE(state);
    THRONG_TRY(throng_index_rules(c));
    THRONG_TRY(throng_build_graph(c, state));
    const int threads = c->threads_asked
                            ? c->threads_asked
                            : (int)LESSER(c->active_rules / RULES_PER_THREAD + 1, (size_t)c->cores);
    THRONG_TRY(eliminate_all(c, threads));

    const component *wide = c->components.at, *end = wide + c->component_count;
    while (wide < end && wide->solved_by != METHOD_MAX_PLUS) ++wide;
    int rounds = 0;
    if (wide < end && c->method != METHOD_AUTO && c->method != METHOD_MAX_PLUS)
        return INVALID("the component of agent %d, with %d agents, is too wide for the method "
                       "\"%s\"; \"auto\" gives it to max-plus",
                       *agents_of(c, wide), wide->agents, methods[c->method]);
    if (wide < end) THRONG_TRY(throng_run_max_plus(c, threads, &rounds));
    *solution = (throng_solution){.actions = c->actions.at,
                                  .components = c->component_of.at,
                                  .optimal = true,
                                  .active_rules = c->active_rules,
                                  .component_count = c->component_count,
                                  .rounds = rounds,
                                  .backend = c->backend->name,
                                  .device = c->backend->device,
                                  .lanes = c->backend->lanes,
                                  .threads = threads};
    sum_up(c, solution);
    return THRONG_OK;
}
