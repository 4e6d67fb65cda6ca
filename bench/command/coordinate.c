/* throng coordinate */
#include <stdlib.h>

#include "bench/command/options.h"

typedef struct {
    common_options common;
    const char *path;
} request;

static error_t parse_option(int key, char *text, struct argp_state *state) {
    request *asked = state->input;
    switch (key) {
    case ARGP_KEY_INIT: state->child_inputs[0] = state->child_inputs[1] = &asked->common; break;
    case ARGP_KEY_ARG:
        if (asked->path) argp_error(state, "one rule file at a time; \"%s\" is a second", text);
        asked->path = text;
        break;
    case ARGP_KEY_NO_ARGS: argp_error(state, "name a JSON file of rules"); break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp parser = {
    .parser = parse_option,
    .args_doc = "RULES",
    .doc = "Find the joint action that a JSON file of value rules pays most for: exactly by "
           "variable elimination, or where the graph is too wide by max-plus.",
    .children = rule_parsers};

static json_t *solution_json(const throng_rule_file *file, const throng_solution *found) {
    json_t *actions = json_object(), *components = json_array();
    for (size_t i = 0; i < found->component_count; ++i)
        json_array_append_new(components, json_array());
    const char *agent;
    for (size_t i = 0; (agent = throng_rule_file_get_agent(file, i)); ++i) {
        const char *action = throng_rule_file_get_action(file, i, found->actions[i]);
        json_object_set_new(actions, agent,
                            action ? json_string(action) : json_integer(found->actions[i]));
        json_array_append_new(json_array_get(components, (size_t)found->components[i]),
                              json_string(agent));
    }
    return json_pack("{sf so ss sb sI so s{sI sI sI} si si ss ss si si ss}", "value", found->value,
                     "actions", actions, "method", found->method, "optimal", found->optimal,
                     "active_rules", (json_int_t)found->active_rules, "components", components,
                     "solved_by", "tables", (json_int_t)found->by_tables, "rules",
                     (json_int_t)found->by_rules, "max-plus", (json_int_t)found->by_max_plus,
                     "width", found->width, "rounds", found->rounds, "backend", found->backend,
                     "device", found->device, "lanes", found->lanes, "threads", found->threads,
                     "version", throng_version());
}

static void print_solution(const char *path, const throng_rule_file *file,
                           const throng_solution *found) {
    printf("%s: value %.15g, %s\n", path, found->value,
           found->optimal ? "the optimum" : "which may not be the optimum");
    printf("  rules that hold  %zu\n", found->active_rules);
    if (found->by_tables + found->by_rules)
        printf("  elimination      %zu of %zu components, of width up to %d\n",
               found->by_tables + found->by_rules, found->component_count, found->width);
    if (found->by_max_plus)
        printf("  max-plus         %zu of %zu components, in %d rounds\n", found->by_max_plus,
               found->component_count, found->rounds);
    putchar('\n');
    const char *agent;
    for (size_t i = 0; (agent = throng_rule_file_get_agent(file, i)); ++i) {
        const char *action = throng_rule_file_get_action(file, i, found->actions[i]);
        if (action)
            printf("  %-16s %s\n", agent, action);
        else
            printf("  %-16s %d\n", agent, found->actions[i]);
    }
}

int coordinate_command(int argc, char **argv) {
    request asked = {.common.backend = throng_default_backend_def()};
    argp_parse(&parser, argc, argv, 0, NULL, &asked);
    throng_rule_file *file;
    throng_solution found;
    throng_status status = throng_rule_file_open(asked.path, &file);
    for (int i = 0; i < asked.common.setting_count && status == THRONG_OK; ++i)
        status = throng_rule_file_set(file, asked.common.settings[i].key,
                                      asked.common.settings[i].value);
    if (status == THRONG_OK) status = throng_rule_file_solve(file, &asked.common.backend, &found);
    int exit_status = EXIT_SUCCESS;
    if (status != THRONG_OK)
        exit_status = report_failure(status);
    else if (asked.common.json)
        exit_status = print_json(solution_json(file, &found));
    else
        print_solution(asked.path, file, &found);
    throng_rule_file_destroy(file);
    return exit_status;
}
