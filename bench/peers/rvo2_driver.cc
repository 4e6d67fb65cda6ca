// Times an installed RVO2 on a workload of throng bench. A step includes steering, as ours does.
#include <RVO.h>
#include <omp.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <vector>

#include "bench/peers/workload.h"

namespace {

template <typename T> bool read_values(T *values, size_t count) {
    return std::fread(values, sizeof(T), count, stdin) == count;
}

RVO::Vector2 vector_of(const double *xy) {
    return {static_cast<float>(xy[0]), static_cast<float>(xy[1])};
}

struct Trip {
    RVO::Vector2 goal;
    float speed; // negative for an agent with a fixed preferred velocity
};

struct Crowd {
    RVO::RVOSimulator simulator;
    std::vector<Trip> trips;
    std::vector<RVO::Vector2> starts;
};

bool read_agent(Crowd &crowd) {
    throng_agent_def def;
    if (!read_values(&def, 1)) return false;
    const size_t index = crowd.simulator.addAgent(
        vector_of(def.position), static_cast<float>(def.neighbor_dist),
        static_cast<size_t>(def.max_neighbors), static_cast<float>(def.time_horizon),
        static_cast<float>(def.time_horizon_obstacles), static_cast<float>(def.radius),
        static_cast<float>(def.max_speed), vector_of(def.velocity));
    crowd.simulator.setAgentPrefVelocity(index, vector_of(def.pref_velocity));
    crowd.trips.push_back(
        {vector_of(def.goal), def.has_goal ? static_cast<float>(def.pref_speed) : -1});
    crowd.starts.push_back(vector_of(def.position));
    return true;
}

bool read_obstacle(Crowd &crowd) {
    uint64_t count;
    if (!read_values(&count, 1)) return false;
    std::vector<RVO::Vector2> vertices;
    for (double xy[2]; vertices.size() < count; vertices.push_back(vector_of(xy)))
        if (!read_values(xy, 2)) return false;
    crowd.simulator.addObstacle(vertices);
    return true;
}

void step(Crowd &crowd, bool parallel_steering) {
    const float per_step = 1 / crowd.simulator.getTimeStep();
#pragma omp parallel for if (parallel_steering)
    for (size_t i = 0; i < crowd.trips.size(); ++i) {
        const Trip &trip = crowd.trips[i];
        if (trip.speed < 0) continue;
        const RVO::Vector2 way = trip.goal - crowd.simulator.getAgentPosition(i);
        const float scale = std::min(trip.speed / std::max(RVO::abs(way), 1e-30F), per_step);
        crowd.simulator.setAgentPrefVelocity(i, way * scale);
    }
    crowd.simulator.doStep();
}

int running_threads() {
    std::error_code error;
    const std::filesystem::directory_iterator tasks("/proc/self/task", error);
    return static_cast<int>(std::distance(begin(tasks), end(tasks)));
}

peer_result measure(Crowd &crowd, const workload_header &header) {
    peer_result result{};
    omp_set_num_threads(header.threads);
    // Before this program starts threads of its own, any others are RVO2's.
    step(crowd, false);
    result.threads = running_threads();
    for (int i = 1; i < header.warm_up_steps; ++i) step(crowd, true);

    const double start = omp_get_wtime();
    for (int i = 0; i < header.timed_steps; ++i) step(crowd, true);
    result.seconds = omp_get_wtime() - start;

    for (size_t i = 0; i < crowd.starts.size(); ++i)
        result.travel += RVO::abs(crowd.simulator.getAgentPosition(i) - crowd.starts[i]);
    result.travel /= static_cast<double>(crowd.starts.size());
    return result;
}

} // namespace

int main() {
    workload_header header;
    Crowd crowd;
    bool read = read_values(&header, 1);
    for (uint64_t i = 0; read && i < header.agents; ++i) read = read_agent(crowd);
    for (uint64_t i = 0; read && i < header.obstacles; ++i) read = read_obstacle(crowd);
    if (!read) {
        std::fputs("This program is started by throng bench.\n", stderr);
        return 2;
    }
    crowd.simulator.setTimeStep(static_cast<float>(header.time_step));
    crowd.simulator.processObstacles();
    const peer_result result = measure(crowd, header);
    return std::fwrite(&result, sizeof result, 1, stdout) == 1 ? 0 : 1;
}
