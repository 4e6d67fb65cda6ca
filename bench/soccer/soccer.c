#include "bench/soccer/soccer.h"

#include <omp.h>
#include <stdlib.h>
#include <time.h>

#include "bench/command/progress.h"
#include "bench/output/renewal.h"
#include "bench/recording/match.h"
#include "bench/soccer/report.h"

typedef struct {
    int before, total; /* matches */
} schedule;

int refuse_for_soccer(const char *option) {
    return complain(EXIT_BAD_INPUT,
                    "--%s does not apply to soccer; throng list has its keys, such as "
                    "--set matches=100",
                    option);
}

static int read_def(const run_options *options, throng_soccer_def *def) {
    const common_options *common = &options->common;
    if (setting_of(common, "agents")) return refuse_for_soccer("agents");
    if (setting_of(common, "algorithm")) return refuse_for_soccer("algorithm");
    throng_status status = throng_soccer_read(def, options->scenario);
    for (int i = 0; i < common->setting_count && status == THRONG_OK; ++i)
        status = throng_soccer_set(def, common->settings[i].key, common->settings[i].value);
    if (options->steps >= 0) def->cycles = (int)options->steps;
    def->backend = common->backend;
    return status == THRONG_OK ? EXIT_SUCCESS : report_failure(status);
}

static bool watch_matches(void *context, double done) {
    const schedule *matches = context;
    done += matches->before;
    show_progress(done / matches->total, "%d of %d matches", (int)done, matches->total);
    return !interrupted();
}

static int play(series *played, schedule matches) {
    played->results = calloc((size_t)played->def.matches, sizeof *played->results);
    if (!played->results) return complain(EXIT_BROKE_DOWN, "out of memory");
    const double began = omp_get_wtime();
    const clock_t cpu_began = clock();
    const throng_status status =
        throng_soccer_play(&played->def, watch_matches, &matches, played->results);
    played->seconds = omp_get_wtime() - began;
    played->cpu_seconds = (double)(clock() - cpu_began) / CLOCKS_PER_SEC;
    erase_progress();
    return status == THRONG_OK ? EXIT_SUCCESS : report_failure(status);
}

static int report(const series *all, int count, bool json, const char *folder) {
    if (!json) print_series(all, count);
    if (give_summary(count == 1 ? series_json(all) : both_series_json(all), json, folder,
                     count == 1 ? FOLDER_RUN : FOLDER_COMPARE) != EXIT_SUCCESS)
        return EXIT_BROKE_DOWN;
    for (int i = 0; i < count; ++i)
        if (count_finished(all + i) < all[i].def.matches) return EXIT_INTERRUPTED;
    return EXIT_SUCCESS;
}

static int play_and_report(const run_options *options, bool both, const recording_choice *out) {
    throng_soccer_def def = throng_default_soccer_def();
    int exit_status = read_def(options, &def);
    series all[] = {{.source = options->scenario, .def = def},
                    {.source = options->scenario, .def = def}};
    if (both) all[0].def.coordination = THRONG_SOCCER_GRAPH;
    all[1].def.coordination = THRONG_SOCCER_NONE;

    const int count = both ? 2 : 1;
    catch_interrupts();
    if (exit_status == EXIT_SUCCESS && out->folder)
        exit_status = both ? reserve_for_summary(out->folder, FOLDER_COMPARE)
                           : record_match(options->scenario, &def, out);
    for (int i = 0; i < count && exit_status == EXIT_SUCCESS; ++i)
        exit_status = play(all + i, (schedule){i * def.matches, count * def.matches});
    if (exit_status == EXIT_SUCCESS)
        exit_status = report(all, count, options->common.json, out->folder);
    for (int i = 0; i < count; ++i) free(all[i].results);
    return exit_status;
}

int run_soccer(const run_options *options, const recording_choice *out) {
    return play_and_report(options, false, out);
}

int compare_soccer(const run_options *options, const char *folder) {
    if (setting_of(&options->common, "coordination"))
        return complain(EXIT_BAD_INPUT,
                        "compare plays both kinds of coordination; for one, use throng run");
    return play_and_report(options, true, &(recording_choice){.folder = folder});
}
