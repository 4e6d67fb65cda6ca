/* The report on throng run. */
#include <inttypes.h>

#include "bench/output/folder.h"
#include "bench/player/player.h"
#include "bench/report/grid.h"
#include "bench/report/run/sections.h"

static void add_results(page *sheet, json_t *summary) {
    static const char *const elsewhere[] = {"backend",       "device", "threads", "ranks",
                                            "lanes",         "exact",  "version", "compiler",
                                            "stage_seconds", NULL};
    const char *ended = text_in(summary, "ended");
    g_string_printf(sheet->title, "Run: %s", text_in(summary, "scenario"));
    if (!strcmp(ended, "interrupted") || !strcmp(ended, "broke_down"))
        add_warning(sheet, "The run %s; this covers the steps before that.",
                    *ended == 'i' ? "was interrupted" : "broke down");
    add_warnings(sheet, json_object_get(summary, "warnings"));
    add_heading(sheet, "Results");
    add_facts(sheet, summary, NULL, elsewhere);
}

static int add_player(page *sheet, const char *folder) {
    char *markup = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&markup, &length);
    int status = stream ? write_player(folder, stream) : EXIT_SUCCESS;
    if ((!stream || fclose(stream) != 0) && status == EXIT_SUCCESS)
        status = complain(EXIT_BROKE_DOWN, "out of memory");
    add_heading(sheet, "Player");
    if (status == EXIT_SUCCESS) add_markup(sheet, markup, length);
    free(markup);
    return status;
}

static int find_chosen(const report_options *options, const footage *run, size_t *agents) {
    for (int i = 0; i < options->chosen_count; ++i)
        if (!find_body(run, THRONG_AGENT, (double)options->chosen[i], agents + i))
            return complain(EXIT_BAD_INPUT,
                            "--ids names agent %" PRId64 ", which %s did not record",
                            options->chosen[i], options->folder);
    return EXIT_SUCCESS;
}

static int choose_closest(const footage *run, const survey *found, size_t *agents) {
    agents[0] = found->closest[0].bodies[0], agents[1] = found->closest[0].bodies[1];
    if (!found->closest_count) return run->agents > 0;
    return agents[1] < run->agents ? 2 : 1;
}

static void add_sections(page *sheet, footage *run, const survey *found, const size_t *agents,
                         int count) {
    add_heading(sheet, "Paths");
    add_paths(sheet, run);
    add_density(sheet, run, found);
    if (run->file.frames < 2 || !run->agents) {
        add_note(sheet, "Figures against time need an agent and two frames.");
        return;
    }
    add_heading(sheet, "Separations and contacts");
    add_separations(sheet, run, found);
    add_contacts(sheet, run, found);
    add_heading(sheet, "Over time");
    add_timelines(sheet, run);
    add_states(sheet, run);
    add_heading(sheet, "Single agents");
    for (int i = 0; i < count; ++i) add_agent(sheet, run, found, agents[i]);
}

static int add_recording(const report_options *options, page *sheet) {
    footage run;
    survey found = {0};
    size_t agents[MOST_CHOSEN];
    int status = open_footage(options->folder, &run);
    if (status == EXIT_SUCCESS) status = find_chosen(options, &run, agents);
    if (status == EXIT_SUCCESS) survey_run(&run, &found), status = run.status;
    if (status == EXIT_SUCCESS) status = read_collisions(options->folder, &run, &found);
    if (status == EXIT_SUCCESS) status = add_player(sheet, options->folder);
    if (status == EXIT_SUCCESS) {
        const int count = options->chosen_count < 0 ? choose_closest(&run, &found, agents)
                                                    : options->chosen_count;
        add_sections(sheet, &run, &found, agents, count);
        status = run.status;
    }
    if (status == EXIT_SUCCESS && options->animation) status = animate(options, &run);
    g_free(found.gaps);
    close_footage(&run);
    return status;
}

/* The ranks' time in MPI is in none of the stages. */
static void add_stages(page *sheet, const json_t *summary) {
    g_autoptr(json_t) seconds = json_copy(json_object_get(summary, "stage_seconds"));
    json_object_set(seconds, "communication", json_object_get(summary, "communication_seconds"));
    add_one_stage_bar(sheet, seconds);
}

int report_run(const report_options *options, page *sheet) {
    g_autoptr(json_t) summary = NULL;
    const bool recorded = has_recording(options->folder);
    if (!recorded && (options->animation || options->chosen_count > 0))
        return complain(EXIT_BAD_INPUT, "--ids and --animate need %s/" RECORDING_FILE,
                        options->folder);
    const bool ended = !recorded || folder_holds(options->folder, SUMMARY_FILE);
    int status =
        ended ? load_object(options->folder, SUMMARY_FILE, "state_hash", &summary) : EXIT_SUCCESS;
    if (status != EXIT_SUCCESS) return status;

    if (!ended) {
        g_string_assign(sheet->title, "Run");
        add_warning(sheet,
                    "The folder has no summary, so the run did not end in order. This covers "
                    "what was recorded.");
    } else if (json_object_get(summary, "matches")) {
        add_soccer_results(sheet, summary);
    } else {
        add_results(sheet, summary);
    }
    if (recorded)
        status = add_recording(options, sheet);
    else
        add_note(sheet, "The folder has no " RECORDING_FILE ", which the figures of a run need.");
    add_provenance(sheet, summary);
    add_stages(sheet, summary);
    return status;
}
