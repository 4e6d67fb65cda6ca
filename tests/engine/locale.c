/* A host program's locale changes no result and no message. */
#include <locale.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/support.h"

SUITE(locale);

static int run_program(const char *const *words) {
    pid_t child;
    int status = -1;
    if (!posix_spawnp(&child, words[0], NULL, NULL, (char **)words, environ))
        waitpid(child, &status, 0);
    return status;
}

/* Compiles it into the scratch folder. Its files are read by the time this returns. */
static void adopt_locale(const char *name, const char *charset) {
    const char *path = scratch_path(name);
    char folder[128];
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
    run_program((const char *[]){"localedef", "-i", name, "-f", charset, path, NULL});
    setenv("LOCPATH", folder, 1);
    const bool adopted = setlocale(LC_ALL, name) != NULL;
    run_program((const char *[]){"rm", "-rf", path, NULL});
    if (!adopted) cr_skip_test("localedef has no %s; install the package locales", name);
}

typedef struct {
    const char *scenario, *map;
    locale_t own; /* of the thread, or 0 for the process's */
    const char *expected;
    int differences;
} reading;

static void note_world(FILE *notes, const char *source, const char *const *settings) {
    throng_world *world;
    throng_metrics metrics;
    throng_status status = build_scenario(source, NULL, settings, &world);
    if (status == THRONG_OK) status = throng_world_step_many(world, 3);
    if (status == THRONG_OK) status = throng_world_get_metrics(world, &metrics);
    if (status == THRONG_OK)
        fprintf(notes, "%lx %s\n", metrics.state_hash, throng_world_get_warning(world, 0) ?: "");
    else
        fprintf(notes, "refused: %s\n", throng_last_error());
    throng_world_destroy(world);
}

static void note_planner(FILE *notes, const char *source) {
    throng_problem *problem;
    throng_planner *planner = NULL;
    if (throng_problem_open(source, &problem) == THRONG_OK)
        throng_planner_create(problem, NULL, NULL, &planner);
    fputs(planner ? throng_planner_get_info(planner).config : throng_last_error(), notes);
    throng_planner_destroy(planner);
    throng_problem_destroy(problem);
}

static void note_texts(FILE *notes, const char *source) {
    throng_scenario *scenario;
    char *text = NULL;
    throng_scenario_open(source, &scenario);
    throng_scenario_dump(scenario, &text);
    fprintf(notes, "%s %s\n", text, throng_scenario_get(scenario, "dt"));
    free(text);
    throng_scenario_destroy(scenario);

    throng_entry entry;
    const throng_soccer_def soccer = throng_default_soccer_def();
    for (int i = 0; throng_get_soccer_key(&soccer, i, &entry); ++i)
        fputs(entry.default_text, notes);
    for (int i = 0; throng_get_model_parameter(1, i, &entry); ++i) fputs(entry.default_text, notes);
    for (int i = 0; i < 256; ++i)
        if (throng_get_preset_parameter(i % 4, i / 4 % 8, i / 32, &entry))
            fputs(entry.default_text, notes);
}

/* All that the library reads and writes, as text from malloc. */
static char *take_notes(const reading *of) {
    char *text;
    size_t size;
    FILE *notes = open_memstream(&text, &size);
    note_world(notes, of->scenario, (const char *[]){"agent_defaults.neighbor_dist", "0.25", NULL});
    note_world(notes, of->scenario, (const char *[]){"dt", "-0.5", NULL});
    note_world(notes, of->scenario, (const char *[]){"seed", "[1.5]", NULL});
    note_world(notes, of->scenario, (const char *[]){"ALGORITHM", "1", NULL});
    note_world(notes, of->scenario, (const char *[]){"agents", "missing.csv", NULL});
    note_world(notes, of->map, (const char *[]){"agents", "1", NULL});
    note_world(notes, "form-up", (const char *[]){"agents", "4", NULL});
    note_planner(notes, THRONG_SCENARIO_DIR "/planning/yard.json");
    note_planner(notes, THRONG_SCENARIO_DIR "/planning/garage.yaml");
    note_texts(notes, of->scenario);
    fclose(notes);
    return text;
}

static void *compare_notes(void *context) {
    reading *of = context;
    if (of->own) uselocale(of->own);
    const locale_t before = uselocale(NULL);
    for (int round = 0; round < 10; ++round) {
        char *notes = take_notes(of);
        of->differences += strcmp(notes, of->expected) != 0 || uselocale(NULL) != before;
        free(notes);
    }
    return NULL;
}

static void expect_no_change(const char *name, const char *charset, const char *half) {
    write_file("a.csv", "ID;X;Y;GOAL_X;GOAL_Y;RADIUS;MOTION\n0;-1,5;0;5;0,25;0,4;UNICYCLE\n"
                        "1;1,5;0,5;-5;0;0,75;\n");
    reading threads[3] = {
        {.scenario = write_file("s.json", "{\"agents\": \"a.csv\", \"dt\": 0.125}"),
         .map = write_file("m.map", "TYPE OCTILE\nHEIGHT 1\nWIDTH 2\nMAP\n..\n")}};
    char *expected = take_notes(threads), shown[16];
    cr_assert(strstr(expected, "neighbor_dist 0.25 is too short") && strstr(expected, "not -0.5") &&
                  strstr(expected, "No such file"),
              "%s", expected);
    threads->expected = expected;
    threads[1] = threads[2] = threads[0];
    threads[2].own = newlocale(LC_ALL_MASK, "C", NULL);

    adopt_locale(name, charset);
    pthread_t running[3];
    for (int i = 0; i < 3; ++i) pthread_create(running + i, NULL, compare_notes, threads + i);
    for (int i = 0; i < 3; ++i) pthread_join(running[i], NULL);
    for (int i = 0; i < 3; ++i) cr_expect_eq(threads[i].differences, 0, "thread %d", i);
    snprintf(shown, sizeof shown, "%g", 0.5);
    cr_expect_str_eq(shown, half);
    freelocale(threads[2].own);
    free(expected);
    setlocale(LC_ALL, "C");
}

Test(locale, turkish_has_a_decimal_comma_and_another_small_i) {
    expect_no_change("tr_TR", "ISO-8859-9", "0,5");
}

Test(locale, pashto_has_a_decimal_mark_of_two_bytes) {
    expect_no_change("ps_AF", "UTF-8", "0\u066b5");
}

static uint64_t hash_with_a_kernel(void) {
    throng_world *world;
    OK(build_scenario(THRONG_SCENARIO_DIR "/custom/veer.json", NULL, NULL, &world));
    const uint64_t hash = run_out(world, 30).state_hash;
    throng_world_destroy(world);
    return hash;
}

Test(locale, a_kernel_gets_the_same_parameters) {
    throng_device device;
    if (!throng_get_device(0, &device)) cr_skip_test("there is no OpenCL device");
    const uint64_t expected = hash_with_a_kernel();
    adopt_locale("de_DE", "ISO-8859-1");
    cr_expect_eq(hash_with_a_kernel(), expected);
    setlocale(LC_ALL, "C");
}
