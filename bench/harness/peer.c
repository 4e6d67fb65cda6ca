#include "bench/harness/peer.h"

#include <libgen.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

const peer peers[PEER_COUNT] = {
    {"RVO2", "rvo2", "orca", 2, .has_obstacles = true, .has_threads = true,
     .most_agents = SIZE_MAX},
    {"RVO2-3D", "rvo3d", "orca", 3, .has_threads = true, .most_agents = SIZE_MAX},
    {"HRVO", "hrvo", "hrvo-library", 2, .steers = true, .most_agents = 100000},
};

typedef struct {
    char text[PATH_MAX + 32]; /* empty if throng cannot find itself */
} driver_path;

static driver_path driver_of(const char *key) {
    driver_path path = {""};
    char self[PATH_MAX];
    if (realpath("/proc/self/exe", self))
        snprintf(path.text, sizeof path.text, "%s/throng-%s-driver", dirname(self), key);
    return path;
}

bool has_driver(const char *key) { return access(driver_of(key).text, X_OK) == 0; }

const peer *peer_for(const throng_world *world) {
    const throng_world_info info = throng_world_get_info(world);
    for (const peer *rival = peers; rival < peers + PEER_COUNT; ++rival)
        if (!strcmp(rival->algorithm, info.algorithm) && rival->dimensions == info.dimensions &&
            has_driver(rival->key))
            return rival;
    return NULL;
}

const char *objection_of(const peer *rival, const throng_world *world,
                         const throng_agent_def *agents) {
    const size_t count = throng_world_agent_count(world);
    if (!rival->has_obstacles && throng_world_obstacle_count(world)) return "has no obstacles";
    if (!rival->has_threads && throng_world_get_info(world).threads > 1) return "has one thread";
    if (throng_world_object_count(world) || throng_world_waypoint_count(world) ||
        throng_world_get_event_stats(world).watched || (count && agents->equipment.motion))
        return "has no sensors, vehicles, objects, waypoints or events";
    if (count > rival->most_agents) return "would take too long";
    for (size_t i = 0; i < count && rival->steers; ++i)
        if (!agents[i].has_goal || !agents[i].max_neighbors)
            return "needs a goal and neighbours for every agent";
    return NULL;
}

static void write_agent(FILE *file, const throng_agent_def *def) {
    peer_agent agent = {.radius = (float)def->radius,
                        .pref_speed = (float)def->pref_speed,
                        .max_speed = (float)def->max_speed,
                        .goal_radius = (float)def->goal_radius,
                        .neighbor_dist = (float)def->neighbor_dist,
                        .time_horizon = (float)def->time_horizon,
                        .time_horizon_obstacles = (float)def->time_horizon_obstacles,
                        .max_neighbors = (uint32_t)def->max_neighbors,
                        .has_goal = def->has_goal};
    memcpy(agent.position, def->position, sizeof agent.position);
    memcpy(agent.velocity, def->velocity, sizeof agent.velocity);
    memcpy(agent.target, def->has_goal ? def->goal : def->pref_velocity, sizeof agent.target);
    fwrite(&agent, sizeof agent, 1, file);
}

typedef struct {
    const throng_world *world;
    const throng_agent_def *agents;
    workload_header header;
} swarm_job;

static bool write_workload(FILE *file, const void *context) {
    const swarm_job *job = context;
    const throng_world *world = job->world;
    workload_header header = job->header;
    header.agents = throng_world_agent_count(world);
    header.obstacles = throng_world_obstacle_count(world);
    header.time_step = throng_world_get_info(world).time_step;
    fwrite(&header, sizeof header, 1, file);
    for (size_t i = 0; i < header.agents; ++i) write_agent(file, job->agents + i);
    for (size_t i = 0; i < header.obstacles; ++i) {
        throng_obstacle_def obstacle;
        if (throng_world_get_obstacle(world, i, &obstacle) != THRONG_OK) return false;
        const uint64_t count = obstacle.vertex_count;
        fwrite(&count, sizeof count, 1, file);
        fwrite(obstacle.vertices, 2 * sizeof(double), count, file);
    }
    return true;
}

static bool spawn_and_wait(const char *key, FILE *input, FILE *output) {
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return false;
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    driver_path driver = driver_of(key);
    char *arguments[] = {driver.text, NULL};
    pid_t child;
    int status = -1;
    if (posix_spawn(&child, driver.text, &actions, NULL, arguments, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0;
}

bool ask_driver(const char *key, bool (*write)(FILE *file, const void *context),
                const void *context, void *answer, size_t size) {
    FILE *input = tmpfile(), *output = tmpfile();
    const bool ran = input && output && write(input, context) && !ferror(input) &&
                     fseek(input, 0, SEEK_SET) == 0 && spawn_and_wait(key, input, output) &&
                     fseek(output, 0, SEEK_SET) == 0 && fread(answer, size, 1, output) == 1;
    if (input) fclose(input);
    if (output) fclose(output);
    return ran;
}

bool run_peer(const peer *rival, const throng_world *world, const throng_agent_def *agents,
              workload_header header, peer_result *result) {
    const swarm_job job = {world, agents, header};
    return ask_driver(rival->key, write_workload, &job, result, sizeof *result);
}
