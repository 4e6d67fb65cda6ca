#include "bench/harness/shim.h"

#include <benchmark/benchmark.h>

struct shim_state {
    benchmark::State &state;
};

void shim_initialize(int *argc, char **argv, void (*print_help)()) {
    benchmark::Initialize(argc, argv, print_help);
}

void shim_print_flags() { benchmark::PrintDefaultHelp(); }

void shim_add_context(const char *key, const char *value) {
    benchmark::AddCustomContext(key, value);
}

void shim_register(const char *name, int iterations, shim_function *function, void *context) {
    const auto call = [function, context](benchmark::State &state) {
        shim_state wrapped{state};
        function(&wrapped, context);
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it
    benchmark::RegisterBenchmark(name, call)
        ->Iterations(iterations)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
}

size_t shim_run() {
    const size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return matched;
}

bool shim_keep_running(shim_state *state) { return state->state.KeepRunning(); }

void shim_set_seconds(shim_state *state, double seconds) { state->state.SetIterationTime(seconds); }

void shim_set_counter(shim_state *state, const char *name, double value) {
    state->state.counters[name] = value;
}

void shim_set_label(shim_state *state, const char *label) { state->state.SetLabel(label); }

void shim_fail(shim_state *state, const char *message) { state->state.SkipWithError(message); }
