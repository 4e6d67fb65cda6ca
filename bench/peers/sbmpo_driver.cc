// Times DIRECTLab/SBMPO's search on one of its own configs.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <memory>

#include <config.h>
#include <model/1D.h>
#include <model/energy.h>
#include <sbmpo.h>

#include "bench/peers/plan_workload.h"

namespace {

// The peer tests the goal once for each node that it pops.
template <class Inner> class Counted : public model::Model {
  public:
    Counted(const config::json &settings, uint64_t *pops) : inner_(settings), pops_(pops) {}
    int control_dof() override { return inner_.control_dof(); }
    void init(const State &s, const Control &u) override { inner_.init(s, u); }
    State next_state(const State &s, const Control &u, float dt) override {
        return inner_.next_state(s, u, dt);
    }
    float cost(const State &a, const State &b, const Control &u) override {
        return inner_.cost(a, b, u);
    }
    float heuristic(const State &s, const State &goal, const Control &u) override {
        return inner_.heuristic(s, goal, u);
    }
    bool is_valid(const State &s, const Control &u) override { return inner_.is_valid(s, u); }
    bool converge(const State &s, const State &goal, float threshold) override {
        ++*pops_;
        return inner_.converge(s, goal, threshold);
    }

  private:
    Inner inner_;
    uint64_t *pops_;
};

template <class Model> sbmpo_result search(const config::json &settings) {
    sbmpo_result result = {0, NAN, 0};
    Counted<Model> model(settings.at("model"), &result.expansions);
    // Never deleted: freeing its graph takes a third as long as its search.
    auto *planner = new sbmpo::Planner(config::Tuner().load_config(settings).init(&model));
    const auto start = std::chrono::steady_clock::now();
    try {
        result.cost = planner->compute_trajectory().cost;
    } catch (const sbmpo::PlanningError &) {
    }
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

sbmpo_result run(const std::string &path) {
    config::json settings;
    std::ifstream(path) >> settings;
    config::json &model = settings.at("model");
    if (model.at("type") == "double integrator") return search<model::DoubleIntegrator>(settings);
    if (model.at("type") != "energy") throw std::runtime_error("not one of its models");
    const std::string beside =
        path.substr(0, path.rfind('/') + 1) + model.at("obstacle file").get<std::string>();
    if (std::ifstream(beside)) model["obstacle file"] = beside;
    return search<model::EnergyModel>(settings);
}

} // namespace

int main() {
    std::string path;
    std::getline(std::cin, path, '\0');
    std::cout.setstate(std::ios::failbit);
    try {
        const sbmpo_result result = run(path);
        return std::fwrite(&result, sizeof result, 1, stdout) == 1 ? 0 : 1;
    } catch (const std::exception &) {
        return 1;
    }
}
