/* throng list */
#include <stdio.h>
#include <stdlib.h>

#include "bench/command/options.h"

static json_t *entry_json(const throng_entry *entry) {
    const char *default_text =
        entry->default_text && *entry->default_text ? entry->default_text : NULL;
    return json_pack("{ss ss* ss}", "name", entry->name, "default", default_text, "summary",
                     entry->summary);
}

static json_t *entries_json(bool (*get)(int index, throng_entry *entry)) {
    json_t *list = json_array();
    throng_entry entry;
    for (int i = 0; get(i, &entry); ++i) json_array_append_new(list, entry_json(&entry));
    return list;
}

static json_t *scenarios_json(void) {
    json_t *list = json_array();
    throng_entry scenario, parameter;
    for (int i = 0; throng_get_generator(i, &scenario); ++i) {
        const throng_entry count = {"agents", scenario.default_text, "how many"};
        json_t *parameters = json_pack("[o]", entry_json(&count));
        for (int j = 0; throng_get_generator_parameter(i, j, &parameter); ++j)
            json_array_append_new(parameters, entry_json(&parameter));
        json_array_append_new(list, json_pack("{ss ss so}", "name", scenario.name, "summary",
                                              scenario.summary, "parameters", parameters));
    }
    return list;
}

static void print_entry(const json_t *entry, int indent, int width) {
    const char *default_text = json_string_value(json_object_get(entry, "default"));
    char head[64];
    snprintf(head, sizeof head, "%s%s%s", json_string_value(json_object_get(entry, "name")),
             default_text ? "=" : "", default_text ? default_text : "");
    printf("%*s%-*s %s\n", indent, "", width, head,
           json_string_value(json_object_get(entry, "summary")));
}

static void print_section(const char *title, const json_t *list, int width) {
    puts(title);
    for (size_t i = 0; i < json_array_size(list); ++i) {
        print_entry(json_array_get(list, i), 2, width);
        const json_t *parameters = json_object_get(json_array_get(list, i), "parameters");
        for (size_t j = 0; j < json_array_size(parameters); ++j)
            print_entry(json_array_get(parameters, j), width + 5, 17);
    }
}

int list_command(int argc, char **argv) {
    const bool json = wants_json(argc, argv, "List scenarios, algorithms and their parameters.");
    json_t *all = json_pack("{so so so so}", "scenarios", scenarios_json(), "algorithms",
                            entries_json(throng_get_algorithm), "scenario_keys",
                            entries_json(throng_get_scenario_key), "agent_parameters",
                            entries_json(throng_get_agent_parameter));
    if (json) return print_json(all);
    print_section("Scenarios (throng run NAME --set KEY=VALUE)", json_object_get(all, "scenarios"),
                  9);
    print_section("\nAlgorithms (--algorithm NAME)", json_object_get(all, "algorithms"), 9);
    print_section("\nScenario keys (--set KEY=VALUE)", json_object_get(all, "scenario_keys"), 25);
    print_section("\nAgent parameters (--set agent_defaults.KEY=VALUE)",
                  json_object_get(all, "agent_parameters"), 25);
    json_decref(all);
    return EXIT_SUCCESS;
}
