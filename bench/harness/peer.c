#include "bench/harness/peer.h"

#include <libgen.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

const char *find_rvo2_driver(void) {
    static char path[PATH_MAX + 32];
    char self[PATH_MAX];
    if (!realpath("/proc/self/exe", self)) return NULL;
    snprintf(path, sizeof path, "%s/throng-rvo2-driver", dirname(self));
    return access(path, X_OK) == 0 ? path : NULL;
}

static bool write_workload(FILE *file, throng_world *world, const throng_agent_def *agents,
                           workload_header header) {
    header.agents = throng_world_agent_count(world);
    header.obstacles = throng_world_obstacle_count(world);
    header.time_step = throng_world_get_info(world).time_step;
    fwrite(&header, sizeof header, 1, file);
    fwrite(agents, sizeof *agents, header.agents, file);
    for (size_t i = 0; i < header.obstacles; ++i) {
        throng_obstacle_def obstacle;
        if (throng_world_get_obstacle(world, i, &obstacle) != THRONG_OK) return false;
        const uint64_t count = obstacle.vertex_count;
        fwrite(&count, sizeof count, 1, file);
        fwrite(obstacle.vertices, 2 * sizeof(double), count, file);
    }
    return !ferror(file) && fseek(file, 0, SEEK_SET) == 0;
}

static bool spawn_and_wait(const char *driver, FILE *input, FILE *output) {
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return false;
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    char name[] = "throng-rvo2-driver";
    char *arguments[] = {name, NULL};
    pid_t child;
    int status = -1;
    if (posix_spawn(&child, driver, &actions, NULL, arguments, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0;
}

bool run_peer(const char *driver, throng_world *world, const throng_agent_def *agents,
              workload_header header, peer_result *result) {
    FILE *input = tmpfile(), *output = tmpfile();
    const bool ran = input && output && write_workload(input, world, agents, header) &&
                     spawn_and_wait(driver, input, output) && fseek(output, 0, SEEK_SET) == 0 &&
                     fread(result, sizeof *result, 1, output) == 1;
    if (input) fclose(input);
    if (output) fclose(output);
    return ran;
}
