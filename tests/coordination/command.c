/* throng coordinate, and the benchmark of coordination. */
#include "tests/bench/launch.h"

SUITE(rule_files);

static const char *const example = THRONG_SCENARIO_DIR "/rules/four-agents.json",
                         *const junction = THRONG_SCENARIO_DIR "/rules/junction.json";

static bool chose(const char *agent, const char *action) {
    return !strcmp(text_in(json_object_get(printed, "actions"), agent), action);
}

Test(rule_files, the_worked_example_gives_eleven_by_every_method) {
    static const char *const methods[] = {"method=auto", "method=tables", "method=rules",
                                          "method=max-plus"};
    for (size_t i = 0; i < COUNT(methods); ++i) {
        cr_assert_eq(THRONG("coordinate", example, "--set", methods[i], "--json"), 0);
        cr_expect(number(printed, "value") == 11 && chose("a1", "yes") && chose("a2", "no") &&
                      chose("a3", "no"),
                  "%s", methods[i]);
        cr_expect(number(printed, "active_rules") == 4 && length_of("components") == 2 &&
                  json_array_size(item("components", 0)) == 3);
        cr_expect_str_eq(text("method"), i < 3 ? "elimination" : "max-plus");
    }
}

Test(rule_files, the_state_changes_the_graph_and_the_answer) {
    cr_assert_eq(THRONG("coordinate", example, "--set", "state.x=false", "--json"), 0);
    cr_expect(number(printed, "value") == 10 && chose("a3", "yes") && chose("a4", "yes") &&
              length_of("components") == 3);
    cr_assert_eq(THRONG("coordinate", junction), 0);
    cr_expect(strstr(out, "value 4.5, the optimum") && strstr(out, "north            go"));
    cr_assert_eq(THRONG("coordinate", junction, "--set", "state.ambulance=east", "--json"), 0);
    cr_expect(number(printed, "value") == 54 && chose("west", "go") && chose("north", "wait"));
    const char *numbered = write_file(
        "numbered.json",
        "\xef\xbb\xbf{\"agents\": {\"b\": 3}, \"state\": {\"n\": 2},\r\n"
        "\"rules\": [{\"value\": 1, \"state\": {\"n\": 2.0}, \"actions\": {\"b\": 2}}]}");
    cr_assert_eq(THRONG("coordinate", numbered, "--json"), 0);
    cr_expect_eq(number(json_object_get(printed, "actions"), "b"), 2);
}

Test(rule_files, a_bad_rule_is_named) {
    static const char *const cases[][2] = {
        {"rules.4.actions.east=og",
         "rules[4], \"north meets east\": for \"east\": unknown action \"og\""},
        {"rules.4.actions.est=go",
         "rules[4], \"north meets east\": unknown agent \"est\"; did you mean \"east\"?"},
        {"rules.0.actions.north=1", "\"north flows\": north must be the name of an action"},
        {"rules.1.value=1e9", "\"east flows\": value must be"},
        {"rules.1.valeu=1", "\"east flows\": unknown key \"valeu\""},
        {"rules.2={\"value\": 1}", "rules[2]: \"actions\" must be given"},
        {"rules.8.state.ambulance=true", "\"ambulance first\": ambulance must be a name"},
        {"rules.8.state.rain=true", "\"ambulance first\": \"state\" has no variable \"rain\""},
        {"state.ambulence=east", "no state variable \"ambulence\""},
        {"agents.west=[\"go\",\"go\"]", "agent \"west\": it has the action \"go\" twice"},
        {"method=maxplus", "\"max-plus\""}};
    for (size_t i = 0; i < COUNT(cases); ++i)
        cr_expect(THRONG("coordinate", junction, "--set", cases[i][0]) == 2 &&
                      only_complained(cases[i][1]),
                  "%s", err);
}

Test(rule_files, the_benchmark_runs_both_methods_on_one_graph) {
    cr_assert_eq(THRONG("bench", "--coordination", "--agents", "30", "--set", "actions=3", "--set",
                        "width=1", "--rounds", "1", "--json"),
                 0);
    cr_assert_eq(length_of("benchmarks"), 4);
    const json_t *exact = item("benchmarks", 0), *rough = item("benchmarks", 2);
    cr_expect(number(exact, "solves_per_second") > 0 && number(rough, "rounds") > 1 &&
              number(exact, "value") == number(rough, "value"));
    cr_expect(THRONG("bench", "--coordination", "--set", "density=1") == 2 &&
              only_complained("not density"));
}
