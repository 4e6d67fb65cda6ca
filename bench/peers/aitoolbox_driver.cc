// Times AI-Toolbox's VariableElimination or MaxPlus. Making its graph from the rules is not timed.
#include <chrono>
#include <cstdio>
#include <vector>

#include <AIToolbox/Factored/Bandit/Algorithms/Utils/GraphUtils.hpp>

#include "bench/peers/graph_workload.h"

namespace {

namespace bandit = AIToolbox::Factored::Bandit;

template <class Solver>
graph_result solve(Solver solver, const graph_workload &work,
                   const std::vector<bandit::QFunctionRule> &rules) {
    const AIToolbox::Factored::Action actions(work.agents, work.actions);
    auto graph = bandit::MakeGraph<Solver>()(rules, actions);
    graph_result result = {0, 0};
    int solutions = 0;
    for (; result.seconds < work.seconds; ++solutions) {
        // Elimination uses its graph up.
        if (!solutions || !work.rounds) bandit::UpdateGraph<Solver>()(graph, rules, actions);
        const auto start = std::chrono::steady_clock::now();
        result.value = std::get<1>(solver(actions, graph));
        result.seconds +=
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    result.seconds /= solutions;
    return result;
}

} // namespace

int main() {
    graph_workload work;
    if (std::fread(&work, sizeof work, 1, stdin) != 1) return 1;
    std::vector<bandit::QFunctionRule> rules;
    for (pair_rule rule; std::fread(&rule, sizeof rule, 1, stdin) == 1;) {
        AIToolbox::Factored::PartialAction action;
        for (const auto &literal : rule.literals) {
            action.first.push_back(literal[0]);
            action.second.push_back(literal[1]);
        }
        rules.push_back({action, rule.value});
    }
    const graph_result result = work.rounds ? solve(bandit::MaxPlus(work.rounds), work, rules)
                                            : solve(bandit::VariableElimination(), work, rules);
    return rules.size() == work.rules && std::fwrite(&result, sizeof result, 1, stdout) == 1 ? 0
                                                                                             : 1;
}
