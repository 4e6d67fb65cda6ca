#include "tests/support/support.h"

#include <ftw.h>
#include <limits.h>
#include <unistd.h>

void expect_ok(throng_status status, const char *file, int line) {
    if (status != THRONG_OK) cr_assert_fail("%s:%d: %s", file, line, throng_last_error());
}

void expect_refusal(throng_status status, const char *text, const char *file, int line) {
    cr_expect(status != THRONG_OK && strstr(throng_last_error(), text),
              "%s:%d: expected \"%s\", got status %d and \"%s\"", file, line, text, status,
              throng_last_error());
}

static void add_target(target **next, const char *name, int device, int lanes) {
    (*next)->backend = (throng_backend_def){name, device, 0, lanes};
    snprintf((*next)->name, sizeof(*next)->name, "%s with %d lanes", name, lanes);
    ++*next;
}

const target *all_targets(void) {
    enum { MOST_DEVICES = 8 };
    static target targets[5 + 3 * MOST_DEVICES];
    target *next = targets;
    if (next->name[0]) return targets;
    add_target(&next, "scalar", -1, 1);
    for (int i = 0, lanes; throng_get_instruction_set(i, &lanes); ++i)
        add_target(&next, "simd", -1, lanes);

    throng_device device;
    for (int i = 0; i < MOST_DEVICES && throng_get_device(i, &device); ++i) {
        add_target(&next, "opencl", i, 1);
        if (device.gpu) continue;
        add_target(&next, "opencl", i, 8);
        add_target(&next, "opencl", i, 16);
    }
    return targets;
}

double uniform(uint64_t *state, double low, double high) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(*state >> 11) * 0x1p-53;
}

throng_world_def world_def(const target *on) {
    throng_world_def def = throng_default_world_def();
    if (on) def.backend = on->backend;
    return def;
}

throng_world *make_world(throng_world_def def, const throng_agent_def *agents, size_t count) {
    throng_world *world;
    OK(throng_world_create(&def, &world));
    OK(throng_world_add_agents(world, agents, count, NULL));
    return world;
}

throng_agent_def drifter(double x, double y, double vx, double vy) {
    throng_agent_def agent = throng_default_agent_def();
    agent.position[0] = x, agent.position[1] = y;
    agent.velocity[0] = agent.pref_velocity[0] = vx;
    agent.velocity[1] = agent.pref_velocity[1] = vy;
    agent.max_speed = fmax(1, hypot(vx, vy));
    agent.neighbor_dist = 5;
    return agent;
}

throng_agent_def walker(double x, double y, double goal_x, double goal_y) {
    throng_agent_def agent = drifter(x, y, 0, 0);
    agent.has_goal = true;
    agent.goal[0] = goal_x, agent.goal[1] = goal_y;
    return agent;
}

void make_ring(throng_agent_def *agents, size_t count, double radius) {
    for (size_t i = 0; i < count; ++i) {
        const double angle = 2 * M_PI * (double)i / (double)count;
        /* Rounded, so that small rings are exactly symmetric. */
        const double x = round(radius * cos(angle) * 1e6) / 1e6,
                     y = round(radius * sin(angle) * 1e6) / 1e6;
        agents[i] = walker(x, y, -x, -y);
    }
}

void add_polygon(throng_world *world, const double *vertices, size_t vertex_count) {
    const throng_obstacle_def def = {vertices, vertex_count};
    OK(throng_world_add_obstacles(world, &def, 1, NULL));
}

throng_status build_scenario(const char *source, const target *on, const char *const *settings,
                             throng_world **world) {
    *world = NULL;
    throng_scenario *scenario;
    throng_status status = throng_scenario_open(source, &scenario);
    for (; status == THRONG_OK && settings && *settings; settings += 2)
        status = throng_scenario_set(scenario, settings[0], settings[1]);
    if (status == THRONG_OK)
        status = throng_scenario_build(scenario, on ? &on->backend : NULL, world, NULL);
    throng_scenario_destroy(scenario);
    return status;
}

throng_metrics metrics_of(throng_world *world) {
    throng_metrics metrics;
    OK(throng_world_get_metrics(world, &metrics));
    return metrics;
}

throng_metrics run_out(throng_world *world, int64_t most_steps) {
    OK(throng_world_run(world, most_steps, NULL));
    return metrics_of(world);
}

int64_t steps_of(const throng_world *world) { return throng_world_get_info(world).steps; }

static char folder[] = "/tmp/throng-test-XXXXXX";
static char paths[32][128];
static size_t path_count;

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

static void remove_scratch(void) { nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

const char *scratch_path(const char *name) {
    if (!path_count) {
        cr_assert(mkdtemp(folder));
        atexit(remove_scratch);
    }
    cr_assert_lt(path_count, COUNT(paths));
    snprintf(paths[path_count], sizeof paths[0], "%s/%s", folder, name);
    size_t i = 0;
    while (strcmp(paths[i], paths[path_count]) != 0) ++i;
    path_count += i == path_count;
    return paths[i];
}

const char *write_file(const char *name, const char *text) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "we");
    cr_assert(file);
    fputs(text, file);
    fclose(file);
    return path;
}

char *read_file(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file) return NULL;
    char *text = NULL;
    size_t size = 0;
    const bool empty = getdelim(&text, &size, '\0', file) < 0;
    fclose(file);
    if (empty && text) text[0] = '\0';
    return text;
}
