// Times OMPL's planners on a car query: Reeds-Shepp or Dubins curves, for the least length.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <vector>

#include <ompl/base/objectives/PathLengthOptimizationObjective.h>
#include <ompl/base/spaces/DubinsStateSpace.h>
#include <ompl/base/spaces/ReedsSheppStateSpace.h>
#include <ompl/geometric/SimpleSetup.h>
#include <ompl/geometric/planners/AnytimePathShortening.h>
#include <ompl/geometric/planners/informedtrees/BITstar.h>
#include <ompl/geometric/planners/rrt/RRTConnect.h>
#include <ompl/geometric/planners/rrt/RRTstar.h>

#include "bench/peers/plan_workload.h"

namespace ob = ompl::base;
namespace og = ompl::geometric;

namespace {

// Motions are checked at poses this far apart, and not swept, which favours the peer.
constexpr double check_spacing = 0.25;

struct Capsule {
    double ax, ay, bx, by, radius;
};

// Each cell lists the edges and circles that a body with its middle there could touch.
class Scene {
  public:
    Scene(const car_workload &job, const std::vector<Capsule> &capsules)
        : job_(job), reach_(std::hypot(job.length, job.width) / 2), cell_(reach_ / 2),
          rim_(std::abs(job.offset) + cell_), columns_(index(job.high[0] + rim_, 0) + 1),
          cells_(static_cast<size_t>(columns_ * (index(job.high[1] + rim_, 1) + 1))) {
        const int rows = static_cast<int>(cells_.size()) / columns_;
        for (const Capsule &c : capsules) {
            const double out = reach_ + c.radius;
            const int top = std::min(index(std::max(c.ay, c.by) + out, 1), rows - 1);
            const int right = std::min(index(std::max(c.ax, c.bx) + out, 0), columns_ - 1);
            for (int y = std::max(index(std::min(c.ay, c.by) - out, 1), 0); y <= top; ++y)
                for (int x = std::max(index(std::min(c.ax, c.bx) - out, 0), 0); x <= right; ++x)
                    cells_[static_cast<size_t>(y * columns_ + x)].push_back(c);
        }
    }

    // Outlines suffice, since the checks lie closer together than the body is wide.
    bool is_free(double x, double y, double heading) const {
        if (x < job_.low[0] || x > job_.high[0] || y < job_.low[1] || y > job_.high[1])
            return false;
        const double c = std::cos(heading), s = std::sin(heading);
        x += c * job_.offset, y += s * job_.offset;
        for (const Capsule &e : cells_[static_cast<size_t>(index(y, 1) * columns_ + index(x, 0))]) {
            const double mx = (e.ax + e.bx) / 2 - x, my = (e.ay + e.by) / 2 - y;
            const double hx = (e.bx - e.ax) / 2, hy = (e.by - e.ay) / 2;
            if (touches(c * mx + s * my, c * my - s * mx, c * hx + s * hy, c * hy - s * hx,
                        e.radius))
                return false;
        }
        return true;
    }

  private:
    int index(double at, int axis) const {
        return static_cast<int>(std::clamp((at - job_.low[axis] + rim_) / cell_, -1.0, 1e6));
    }

    bool touches(double x, double y, double half_x, double half_y, double radius) const {
        const double length = job_.length / 2, width = job_.width / 2;
        const double gap_x = std::abs(x) - std::abs(half_x) - length;
        const double gap_y = std::abs(y) - std::abs(half_y) - width;
        if (radius > 0) return std::hypot(std::max(gap_x, 0.0), std::max(gap_y, 0.0)) <= radius;
        return gap_x <= 0 && gap_y <= 0 &&
               std::abs(x * half_y - y * half_x) <=
                   length * std::abs(half_y) + width * std::abs(half_x);
    }

    car_workload job_;
    double reach_, cell_, rim_;
    int columns_;
    std::vector<std::vector<Capsule>> cells_;
};

template <class T> bool take(T *values, size_t count = 1) {
    return std::fread(values, sizeof(T), count, stdin) == count;
}

bool read_obstacles(uint64_t obstacles, std::vector<Capsule> &capsules) {
    for (uint64_t i = 0, count = 0; i < obstacles; ++i) {
        if (!take(&count)) return false;
        std::vector<double> v(count ? 2 * count : 3);
        if (!take(v.data(), v.size())) return false;
        if (!count) capsules.push_back({v[0], v[1], v[0], v[1], v[2]});
        for (size_t j = 0; j < count; ++j) {
            const size_t next = (j + 1) % count;
            capsules.push_back({v[2 * j], v[2 * j + 1], v[2 * next], v[2 * next + 1], 0});
        }
    }
    return true;
}

og::SimpleSetup make_setup(const car_workload &job, const Scene &scene) {
    std::shared_ptr<ob::SE2StateSpace> space;
    if (job.reverses)
        space = std::make_shared<ob::ReedsSheppStateSpace>(job.turn_radius);
    else
        space = std::make_shared<ob::DubinsStateSpace>(job.turn_radius);
    ob::RealVectorBounds bounds(2);
    bounds.low.assign(job.low, job.low + 2), bounds.high.assign(job.high, job.high + 2);
    space->setBounds(bounds);
    og::SimpleSetup setup(space);
    setup.setStateValidityChecker([&scene](const ob::State *state) {
        const auto *pose = state->as<ob::SE2StateSpace::StateType>();
        return scene.is_free(pose->getX(), pose->getY(), pose->getYaw());
    });
    setup.getSpaceInformation()->setStateValidityCheckingResolution(check_spacing /
                                                                    space->getMaximumExtent());
    ob::ScopedState<> start(space), goal(space);
    start = std::vector<double>(job.start, job.start + 3),
    goal = std::vector<double>(job.goal, job.goal + 3);
    start.enforceBounds(), goal.enforceBounds();
    setup.setStartAndGoalStates(start, goal, job.goal_threshold);
    auto length =
        std::make_shared<ob::PathLengthOptimizationObjective>(setup.getSpaceInformation());
    length->setCostThreshold(ob::Cost(job.cost_to_match));
    setup.setOptimizationObjective(length);
    return setup;
}

// An optimising planner stops by itself once its path is cheap enough.
template <class Planner>
void try_planner(const car_workload &job, const Scene &scene, bool is_first, car_result &result) {
    og::SimpleSetup setup = make_setup(job, scene);
    auto planner = std::make_shared<Planner>(setup.getSpaceInformation());
    if constexpr (std::is_same_v<Planner, og::AnytimePathShortening>) {
        ob::PlannerPtr inner = std::make_shared<og::RRTConnect>(setup.getSpaceInformation());
        planner->addPlanner(inner);
    }
    setup.setPlanner(planner);
    setup.setup();
    const auto start = std::chrono::steady_clock::now();
    if (setup.solve(job.seconds) != ob::PlannerStatus::EXACT_SOLUTION) return;
    if (is_first) setup.getPathSimplifier()->simplify(setup.getSolutionPath(), 0.0, true);
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const double cost = setup.getSolutionPath().length();
    if (is_first) result.first_seconds = seconds, result.first_cost = cost;
    if (cost <= job.cost_to_match) result.match_seconds = std::min(result.match_seconds, seconds);
    result.best_cost = std::fmin(result.best_cost, cost);
}

} // namespace

int main() {
    car_workload job;
    std::vector<Capsule> capsules;
    if (!take(&job) || !read_obstacles(job.obstacles, capsules)) return 1;
    ompl::msg::noOutputHandler();
    ompl::RNG::setSeed(job.seed);
    const Scene scene(job, capsules);
    car_result result = {NAN, NAN, INFINITY, NAN};
    try_planner<og::RRTConnect>(job, scene, true, result);
    try_planner<og::RRTstar>(job, scene, false, result);
    try_planner<og::BITstar>(job, scene, false, result);
    try_planner<og::AnytimePathShortening>(job, scene, false, result);
    return std::fwrite(&result, sizeof result, 1, stdout) == 1 ? 0 : 1;
}
