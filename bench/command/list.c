/* throng list */
#include <stdio.h>
#include <stdlib.h>

#include "bench/command/options.h"
#include "bench/sweep/study.h"

enum { HEAD_SIZE = 64 };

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

static json_t *algorithms_json(void) {
    json_t *list = json_array();
    throng_entry algorithm, parameter;
    for (int i = 0; throng_get_algorithm(i, &algorithm); ++i) {
        json_t *entry = entry_json(&algorithm), *dimensions = json_array(),
               *parameters = json_array();
        for (int count = 2; count <= 3; ++count)
            if (throng_algorithm_works_in(i, count))
                json_array_append_new(dimensions, json_integer(count));
        for (int j = 0; throng_get_algorithm_parameter(i, j, &parameter); ++j)
            json_array_append_new(parameters, entry_json(&parameter));
        json_object_set_new(entry, "dimensions", dimensions);
        json_object_set_new(entry, "parameters", parameters);
        json_array_append_new(list, entry);
    }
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

static json_t *equipment_json(void) {
    json_t *list = json_array();
    throng_entry choice, preset, parameter;
    for (int i = 0; throng_get_equipment_choice(i, &choice); ++i) {
        json_t *entry = entry_json(&choice), *presets = json_array();
        for (int j = 0; throng_get_preset(i, j, &preset); ++j) {
            json_t *option = entry_json(&preset), *parameters = json_array();
            for (int k = 0; throng_get_preset_parameter(i, j, k, &parameter); ++k)
                json_array_append_new(parameters, entry_json(&parameter));
            json_object_set_new(option, "parameters", parameters);
            json_array_append_new(presets, option);
        }
        json_object_set_new(entry, "presets", presets);
        json_array_append_new(list, entry);
    }
    return list;
}

static json_t *models_json(void) {
    json_t *list = json_array();
    throng_entry model, parameter;
    for (int i = 0; throng_get_model(i, &model); ++i) {
        json_t *entry = entry_json(&model), *parameters = json_array();
        for (int j = 0; throng_get_model_parameter(i, j, &parameter); ++j)
            json_array_append_new(parameters, entry_json(&parameter));
        json_object_set_new(entry, "parameters", parameters);
        json_array_append_new(list, entry);
    }
    return list;
}

static bool get_soccer_key(int index, throng_entry *entry) {
    const throng_soccer_def def = throng_default_soccer_def();
    return throng_get_soccer_key(&def, index, entry);
}

/* Returns the length. */
static int write_head(const json_t *entry, char head[HEAD_SIZE]) {
    const char *default_text = json_string_value(json_object_get(entry, "default"));
    return snprintf(head, HEAD_SIZE, "%s%s%s", json_string_value(json_object_get(entry, "name")),
                    default_text ? "=" : "", default_text ? default_text : "");
}

/* Each entry's parameters follow it, under its summary. */
static void print_entries(const json_t *list, int indent) {
    char head[HEAD_SIZE];
    int width = 0;
    for (size_t i = 0; i < json_array_size(list); ++i) {
        const int length = write_head(json_array_get(list, i), head);
        if (length > width) width = length;
    }
    for (size_t i = 0; i < json_array_size(list); ++i) {
        const json_t *entry = json_array_get(list, i);
        const json_t *dimensions = json_object_get(entry, "dimensions");
        write_head(entry, head);
        printf("%*s%-*s  ", indent, "", width, head);
        for (size_t j = 0; dimensions && j < 2; ++j) {
            const json_t *count = json_array_get(dimensions, j);
            if (count)
                printf("%dD ", (int)json_integer_value(count));
            else
                fputs("   ", stdout);
        }
        printf("%s%s\n", dimensions ? " " : "",
               json_string_value(json_object_get(entry, "summary")));
        print_entries(json_object_get(entry, "parameters"), indent + width + 4);
        print_entries(json_object_get(entry, "presets"), indent + 2);
    }
}

static void print_section(const char *title, const json_t *all, const char *key) {
    puts(title);
    print_entries(json_object_get(all, key), 2);
}

int list_command(int argc, char **argv) {
    const bool json =
        wants_json(argc, argv, "List scenarios, algorithms, models, studies and their parameters.");
    json_t *all =
        json_pack("{so so so so so so so so}", "scenarios", scenarios_json(), "algorithms",
                  algorithms_json(), "scenario_keys", entries_json(throng_get_scenario_key),
                  "agent_parameters", entries_json(throng_get_agent_parameter), "equipment",
                  equipment_json(), "planning_examples", entries_json(throng_get_example_problem),
                  "models", models_json(), "config_keys", entries_json(throng_get_config_key));
    json_object_set_new(all, "soccer_keys", entries_json(get_soccer_key));
    json_object_set_new(all, "studies", list_ready_studies());
    if (json) return print_json(all);
    print_section("Scenarios (throng run NAME --set KEY=VALUE)", all, "scenarios");
    print_section("\nAlgorithms (--algorithm NAME --set algorithm_parameters.NAME.KEY=VALUE)", all,
                  "algorithms");
    print_section("\nScenario keys (--set KEY=VALUE)", all, "scenario_keys");
    print_section("\nAgent parameters (--set agent_defaults.KEY=VALUE)", all, "agent_parameters");
    print_section("\nEquipment (--set agent_defaults.KEY=VALUE)", all, "equipment");
    print_section("\nSoccer (throng run soccer --set KEY=VALUE)", all, "soccer_keys");
    print_section("\nPlanning examples (throng plan NAME)", all, "planning_examples");
    print_section("\nModels (--set model.type=NAME --set model.KEY=VALUE)", all, "models");
    print_section("\nConfig keys (throng plan --set KEY=VALUE)", all, "config_keys");
    print_section("\nStudies (throng sweep NAME --out DIR [--quick])", all, "studies");
    json_decref(all);
    return EXIT_SUCCESS;
}
