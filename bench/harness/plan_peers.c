#include "bench/harness/plan_peers.h"

#include <jansson.h>
#include <string.h>

#include "bench/harness/peer.h"

static bool write_path(FILE *file, const void *path) { return fputs(path, file) >= 0; }

bool run_sbmpo(const char *config_path, sbmpo_result *result) {
    return ask_driver(SBMPO_KEY, write_path, config_path, result, sizeof *result);
}

typedef struct {
    car_workload workload;
    const throng_planner *planner;
} car_job;

static bool write_car_job(FILE *file, const void *context) {
    const car_job *job = context;
    fwrite(&job->workload, sizeof job->workload, 1, file);
    throng_planner_obstacle o;
    for (size_t i = 0; throng_planner_get_obstacle(job->planner, i, &o); ++i) {
        const uint64_t count = o.polygon.vertex_count;
        const double circle[] = {o.solid.min[0], o.solid.min[1], o.solid.radius};
        fwrite(&count, sizeof count, 1, file);
        fwrite(count ? o.polygon.vertices : circle, sizeof(double), count ? 2 * count : 3, file);
    }
    return true;
}

/* Fails unless the cost is the length alone, and the body a box. */
static bool describe_car(json_t *config, car_workload *w) {
    double reverse_penalty = 1, gear_penalty = 1, radius = 0, seed = 1;
    int reverses = 0;
    const bool complete =
        json_unpack(config, "{s[FFF] s{s[FF] s[FF]} s?F s{sF sb sF sF s?F s{sF sF s?F}}}", "goal",
                    w->goal, w->goal + 1, w->goal + 2, "bounds", "min", w->low, w->low + 1, "max",
                    w->high, w->high + 1, "seed", &seed, "model", "turn radius", &w->turn_radius,
                    "reverse", &reverses, "reverse penalty", &reverse_penalty, "gear penalty",
                    &gear_penalty, "radius", &radius, "bounding box", "length", &w->length, "width",
                    &w->width, "offset", &w->offset) == 0;
    w->reverses = (uint32_t)reverses;
    w->seed = (uint32_t)(uint64_t)seed + 1;
    return complete && radius == 0 && (!reverses || reverse_penalty + gear_penalty == 0);
}

bool run_ompl(const throng_planner *planner, const throng_plan *ours, car_result *result) {
    const throng_planner_info info = throng_planner_get_info(planner);
    if (strcmp(info.model, "car") != 0 || ours->outcome != THRONG_FOUND) return false;
    /* Our path may end short of the goal by its threshold, and the peer's need not. */
    car_job job = {{.goal_threshold = info.goal_threshold,
                    .cost_to_match = ours->cost + info.goal_threshold,
                    .seconds = OMPL_SECONDS,
                    .obstacles = info.obstacle_count},
                   planner};
    memcpy(job.workload.start, ours->states, sizeof job.workload.start);
    json_t *config = json_loads(info.config, 0, NULL);
    const bool comparable = describe_car(config, &job.workload);
    json_decref(config);
    return comparable && ask_driver(OMPL_KEY, write_car_job, &job, result, sizeof *result);
}
