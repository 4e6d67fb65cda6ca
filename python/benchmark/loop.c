/* The loop of loop.py in C. Its input is doubles on stdin: the agents' positions, and then their
 * preferred velocities for each step. It prints the seconds of the timed steps and the state hash.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>
#include <time.h>

enum { AGENTS = 1, WARM_UP, STEPS, RADIUS, ARGUMENT_COUNT };

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static throng_status make_world(const double *positions, size_t count, double radius,
                                throng_world **world) {
    throng_world_def def = throng_default_world_def();
    def.metrics = def.symmetry_breaking = false;
    def.backend.threads = 1;
    throng_status status = throng_world_create(&def, world);
    throng_agent_def *agents = calloc(count, sizeof *agents);
    for (size_t i = 0; agents && i < count; ++i) {
        agents[i] = throng_default_agent_def();
        agents[i].radius = radius;
        agents[i].neighbor_dist = 5;
        for (int axis = 0; axis < 2; ++axis) agents[i].position[axis] = positions[2 * i + axis];
    }
    if (status == THRONG_OK) status = throng_world_add_agents(*world, agents, count, NULL);
    free(agents);
    return status;
}

static throng_status take_steps(throng_world *world, long steps, const double *velocities,
                                double *positions) {
    const size_t count = throng_world_agent_count(world);
    throng_status status = THRONG_OK;
    for (long step = 0; step < steps && status == THRONG_OK; ++step) {
        status =
            throng_world_set_pref_velocities(world, NULL, count, velocities + 2 * count * step);
        if (status == THRONG_OK) status = throng_world_step(world);
        if (status == THRONG_OK)
            status = throng_world_get_state(world, NULL, count, positions, NULL);
    }
    return status;
}

int main(int argc, char **argv) {
    if (argc != ARGUMENT_COUNT) return fputs("This program is started by loop.py.\n", stderr), 2;
    const size_t count = strtoul(argv[AGENTS], NULL, 10), row = 2 * count;
    const long warm_up = strtol(argv[WARM_UP], NULL, 10), steps = strtol(argv[STEPS], NULL, 10);
    const size_t total = row * (size_t)(1 + warm_up + steps);
    double *input = calloc(total, sizeof *input);
    if (!input || fread(input, sizeof *input, total, stdin) != total) {
        free(input);
        return fputs("The input is too short, or too long for the memory.\n", stderr), 2;
    }

    throng_world *world;
    throng_metrics metrics;
    throng_status status = make_world(input, count, strtod(argv[RADIUS], NULL), &world);
    if (status == THRONG_OK) status = take_steps(world, warm_up, input + row, input);
    const double start = seconds_now();
    if (status == THRONG_OK) status = take_steps(world, steps, input + row * (1 + warm_up), input);
    const double seconds = seconds_now() - start;
    if (status == THRONG_OK) status = throng_world_get_metrics(world, &metrics);

    if (status == THRONG_OK)
        printf("%.9f %016" PRIx64 "\n", seconds, metrics.state_hash);
    else
        fprintf(stderr, "%s\n", throng_last_error());
    throng_world_destroy(world);
    free(input);
    return status != THRONG_OK;
}
