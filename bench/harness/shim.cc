#include "bench/harness/shim.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <map>
#include <set>
#include <sstream>

struct shim_state {
    benchmark::State &state;
    bool failed = false;
};

namespace {

// The library's own table is over 200 characters wide with these counters.
class TableReporter : public benchmark::ConsoleReporter {
  public:
    TableReporter() : ConsoleReporter(OO_None) {}

    bool ReportContext(const Context &context) override {
        name_field_width_ = context.name_field_width;
        std::fputs(context_text.c_str(), stdout);
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            if (failed.count(run.run_name.function_name))
                PrintRunData(run);
            else if (run.aggregate_name != "cv")
                print_row(run);
        }
        std::cout << std::flush;
    }

    static inline std::string context_text;
    static inline int name_width;
    static inline std::map<std::string, const shim_table *> tables;
    static inline std::set<std::string> failed;

  private:
    static int width_of(const shim_column &column) {
        return std::max(static_cast<int>(std::strlen(column.heading)) + 1, 7);
    }

    void begin_table(const shim_table *table) {
        if (table == table_) return;
        table_ = table;
        columns_.assign(table->columns, table->columns + table->count);
        std::printf("\n%-*s", name_width, "");
        for (const shim_column &column : columns_)
            std::printf(" %*s", width_of(column), column.heading);
        std::puts("");
    }

    void print_row(const Run &run) {
        begin_table(tables.at(run.run_name.function_name));
        std::printf("%-*s", name_width, run.run_name.function_name.c_str());
        for (const shim_column &column : columns_) {
            const auto found = run.counters.find(column.counter);
            if (found == run.counters.end() || std::isnan(found->second.value))
                std::printf(" %*s", width_of(column), "-");
            else
                std::printf(" %*.*f", width_of(column), column.decimals,
                            found->second.value * column.scale);
        }
        for (const std::string *note : {&run.aggregate_name, &run.report_label})
            if (!note->empty()) std::printf(" %s", note->c_str());
        std::puts("");
    }

    const shim_table *table_ = nullptr;
    std::vector<shim_column> columns_;
};

// The library's second reporter is the user's, for --benchmark_out.
class CopyingReporter : public benchmark::BenchmarkReporter {
  public:
    explicit CopyingReporter(BenchmarkReporter &shown) : shown_(shown) {
        copy_.SetOutputStream(&text_);
    }

    bool ReportContext(const Context &context) override {
        return shown_.ReportContext(context) && copy_.ReportContext(context);
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        shown_.ReportRuns(runs);
        // JSON has no NaN.
        std::vector<Run> finite = runs;
        for (Run &run : finite)
            for (auto at = run.counters.begin(); at != run.counters.end();)
                at = std::isfinite(at->second.value) ? std::next(at) : run.counters.erase(at);
        copy_.ReportRuns(finite);
    }

    void Finalize() override {
        shown_.Finalize();
        copy_.Finalize();
    }

    std::string text() const { return text_.str(); }

  private:
    BenchmarkReporter &shown_;
    benchmark::JSONReporter copy_;
    std::ostringstream text_;
};

std::set<std::string> required_counters;

} // namespace

void shim_initialize(int *argc, char **argv) { benchmark::Initialize(argc, argv); }

void shim_add_context(const char *key, const char *value) {
    benchmark::AddCustomContext(key, value);
    TableReporter::context_text += std::string(key) + ": " + value + "\n";
}

void shim_register(const char *name, int iterations, shim_function *function, void *context,
                   const shim_table *table) {
    TableReporter::tables[name] = table;
    TableReporter::name_width =
        std::max(TableReporter::name_width, static_cast<int>(std::strlen(name)));
    const auto call = [function, context, title = std::string(name)](benchmark::State &state) {
        shim_state wrapped{state};
        function(&wrapped, context);
        if (wrapped.failed) TableReporter::failed.insert(title);
        for (const std::string &counter : required_counters) state.counters.emplace(counter, NAN);
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it
    benchmark::RegisterBenchmark(name, call)
        ->Iterations(iterations)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
}

void shim_require_counter(const char *name) { required_counters.insert(name); }

size_t shim_run(bool for_people, char **json) {
    TableReporter table;
    CopyingReporter reporter(for_people ? table : *benchmark::CreateDefaultDisplayReporter());
    const size_t matched = benchmark::RunSpecifiedBenchmarks(&reporter);
    if (json) *json = strdup(reporter.text().c_str());
    benchmark::Shutdown();
    return matched;
}

bool shim_keep_running(shim_state *state) { return state->state.KeepRunning(); }

void shim_set_seconds(shim_state *state, double seconds) { state->state.SetIterationTime(seconds); }

void shim_set_counter(shim_state *state, const char *name, double value) {
    state->state.counters[name] = value;
}

void shim_set_label(shim_state *state, const char *label) { state->state.SetLabel(label); }

void shim_fail(shim_state *state, const char *message) {
    state->failed = true;
    state->state.SkipWithError(message);
}
