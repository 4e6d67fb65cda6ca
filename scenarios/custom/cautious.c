/* An agent of C callbacks. It takes ORCA's answer, but slows down while another is close ahead, and
 * logs for how long it has. docs/custom-agents.md goes through it. */
#include <math.h>
#include <stdio.h>
#include <throng/throng.h>

typedef struct {
    double caution; /* m of gap ahead below which it slows down */
    double waited;  /* s */
} memo;

static void set_up(const throng_batch *batch) {
    for (throng_agent_view *agent = batch->agents; agent < batch->agents + batch->count; ++agent)
        ((memo *)agent->state)->caution = 4 * agent->radius;
}

static void step(const throng_batch *batch) {
    for (throng_agent_view *agent = batch->agents; agent < batch->agents + batch->count; ++agent) {
        memo *own = agent->state;
        double pace = 1;
        for (size_t i = 0; i < agent->observation_count; ++i) {
            const throng_observation *seen = agent->observations + i;
            if (seen->body.kind == THRONG_WAYPOINT || fabs(seen->heading) > 0.5) continue;
            pace =
                fmin(pace, fmax((seen->range - seen->radius - agent->radius) / own->caution, 0.3));
        }
        for (int axis = 0; axis < 3; ++axis) agent->action.velocity[axis] *= pace;
        own->waited += (1 - pace) * batch->time_step;
        agent->channels[0] = (float)own->waited;
    }
}

int main(void) {
    static const char *const channels[] = {"waited"};
    const throng_algorithm_def cautious = {.name = "cautious",
                                           .channels = channels,
                                           .channel_count = 1,
                                           .base = "orca",
                                           .state_size = sizeof(memo),
                                           .set_up = set_up,
                                           .step = step};
    throng_scenario *scenario;
    throng_world *world = NULL;
    throng_metrics metrics;
    int64_t steps;
    double waited[10];

    throng_status status = throng_scenario_open("two-lines", &scenario);
    if (status == THRONG_OK) status = throng_scenario_add_algorithm(scenario, &cautious);
    if (status == THRONG_OK) status = throng_scenario_set(scenario, "algorithm", "cautious");
    if (status == THRONG_OK) status = throng_scenario_build(scenario, NULL, &world, &steps);
    if (status == THRONG_OK) status = throng_world_run(world, steps, NULL);
    if (status == THRONG_OK) status = throng_world_get_metrics(world, &metrics);
    if (status == THRONG_OK) status = throng_world_get_channel(world, 0, NULL, 10, waited);

    if (status == THRONG_OK)
        printf("%zu arrived in %g s; the first lost %.1f s to caution\n", metrics.arrived,
               metrics.makespan, waited[0]);
    else
        fprintf(stderr, "%s\n", throng_last_error());
    throng_world_destroy(world);
    throng_scenario_destroy(scenario);
    return status != THRONG_OK;
}
