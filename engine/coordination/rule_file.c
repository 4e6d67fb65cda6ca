/* Reading a problem from JSON. docs/coordination.md has the format. */
#include <stdlib.h>

#include "engine/coordination/coordinator.h"
#include "engine/scenario/document.h"
#include "engine/scenario/fields.h"

struct throng_rule_file {
    json_t *root;
    char *path;

    /* As of the last solution. */
    json_t *solved;
    json_t *agent_numbers, *state_numbers;
    ARRAY(const char *) agents;
    size_t agent_count;
    ARRAY(int32_t) numbers; /* of each agent's actions, and then the state */
    ARRAY(throng_literal) literals;
    throng_coordinator *coordinator;
};

throng_status throng_rule_file_open(const char *path, throng_rule_file **file) {
    REQUIRE(file);
    *file = NULL;
    REQUIRE(path);
    throng_rule_file *opened = calloc(1, sizeof *opened);
    if (!opened) return OUT_OF_MEMORY();
    throng_status status =
        throng_load_json(path, "add so many rules through the library", &opened->root);
    if (status == THRONG_OK && !json_is_object(opened->root))
        status = INVALID("%s: a rule file must be a JSON object", path);
    if (status == THRONG_OK && !(opened->path = strdup(path))) status = OUT_OF_MEMORY();
    if (status == THRONG_OK)
        *file = opened;
    else
        throng_rule_file_destroy(opened);
    return status;
}

static void forget_solution(throng_rule_file *file) {
    throng_coordinator_destroy(file->coordinator);
    json_decref(file->solved);
    json_decref(file->agent_numbers);
    json_decref(file->state_numbers);
    file->coordinator = NULL;
    file->solved = file->agent_numbers = file->state_numbers = NULL;
    file->agent_count = 0;
}

void throng_rule_file_destroy(throng_rule_file *file) {
    if (!file) return;
    forget_solution(file);
    json_decref(file->root);
    free(file->path);
    free(file->agents.at);
    free(file->numbers.at);
    free(file->literals.at);
    free(file);
}

/* A misspelt variable would otherwise be added, and change nothing. */
throng_status throng_rule_file_set(throng_rule_file *file, const char *key, const char *value) {
    REQUIRE(file);
    REQUIRE(key);
    REQUIRE(value);
    static const char state[] = "state.";
    if (strstr(key, state) == key &&
        !json_object_get(json_object_get(file->root, "state"), key + strlen(state)))
        return INVALID("%s has no state variable \"%s\"", file->path, key + strlen(state));
    json_t *changed;
    THRONG_TRY(throng_with_setting(file->root, file->path, key, value, &changed));
    json_decref(file->root);
    file->root = changed;
    return THRONG_OK;
}

static throng_status number_keys(json_t *object, const char *key, json_t **numbers) {
    if (object && !json_is_object(object)) return throng_wrong_type(key, "an object", object);
    if (!(*numbers = json_object())) return OUT_OF_MEMORY();
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) {
        if (json_object_set_new(*numbers, name,
                                json_integer((json_int_t)json_object_size(*numbers))))
            return OUT_OF_MEMORY();
    }
    return THRONG_OK;
}

/* Of the first with that name, or their number. */
static size_t place_in(const json_t *names, const json_t *name) {
    size_t place = 0;
    while (place < json_array_size(names) && !json_equal(json_array_get(names, place), name))
        ++place;
    return place;
}

static throng_status count_actions(const json_t *actions, int32_t *count) {
    if (!json_is_array(actions) && !json_is_number(actions))
        return throng_wrong_type("its actions", "a list of names, or their number", actions);
    const double given =
        json_is_array(actions) ? (double)json_array_size(actions) : json_number_value(actions);
    THRONG_TRY(throng_check_value("its number of actions", given,
                                  (value_range){1, THRONG_MAX_ACTIONS, true}));
    for (size_t i = 0; i < json_array_size(actions); ++i) {
        const json_t *name = json_array_get(actions, i);
        if (!json_is_string(name)) return throng_wrong_type("each action", "a name", name);
        if (place_in(actions, name) < i)
            return INVALID("it has the action \"%.64s\" twice", json_string_value(name));
    }
    *count = (int32_t)given;
    return THRONG_OK;
}

static throng_status read_agents(throng_rule_file *file) {
    json_t *agents = json_object_get(file->solved, "agents"),
           *state = json_object_get(file->solved, "state"), *value;
    if (!agents) return INVALID("\"agents\" must be given, with each one's actions");
    THRONG_TRY(number_keys(agents, "agents", &file->agent_numbers));
    THRONG_TRY(number_keys(state, "state", &file->state_numbers));
    RESERVE(file->agents, json_object_size(agents));
    RESERVE(file->numbers, json_object_size(agents) + json_object_size(state) + 1);
    const char *name;
    json_object_foreach(agents, name, value) {
        if (count_actions(value, file->numbers.at + file->agent_count) != THRONG_OK)
            return INVALID("agent \"%.64s\": %s", name, throng_last_error());
        file->agents.at[file->agent_count++] = name;
    }
    int32_t *variable = file->numbers.at + file->agent_count;
    json_object_foreach(state, name, value) {
        if (!json_is_boolean(value) && !json_is_number(value) && !json_is_string(value))
            return throng_wrong_type(name, "true, false, a number or a name", value);
        *variable++ = true;
    }
    return throng_coordinator_reset(file->coordinator, file->numbers.at, file->agent_count,
                                    json_object_size(state));
}

static throng_status read_action(const throng_rule_file *file, const char *agent,
                                 const json_t *action, throng_literal *literal) {
    const json_t *number = json_object_get(file->agent_numbers, agent);
    if (!number) return throng_unknown_word("agent", agent, file->agents.at, file->agent_count);
    const json_t *names = json_object_get(json_object_get(file->solved, "agents"), agent);
    *literal = (throng_literal){(int32_t)json_integer_value(number), 0};
    const int32_t count = file->numbers.at[literal->variable];
    if (json_is_array(names) && json_is_string(action)) {
        const char *known[THRONG_MAX_ACTIONS];
        literal->value = (int32_t)place_in(names, action);
        if (literal->value < count) return THRONG_OK;
        for (int32_t i = 0; i < count; ++i)
            known[i] = json_string_value(json_array_get(names, (size_t)i));
        throng_unknown_name("action", json_string_value(action), known, (size_t)count);
        return INVALID("for \"%.64s\": %s", agent, throng_last_error());
    }
    if (json_is_array(names) || !json_is_number(action))
        return throng_wrong_type(
            agent, json_is_array(names) ? "the name of an action" : "the number of an action",
            action);
    THRONG_TRY(
        throng_check_value(agent, json_number_value(action), (value_range){0, count - 1, true}));
    literal->value = (int32_t)json_number_value(action);
    return THRONG_OK;
}

/* A file has one state, so each variable is true, and a literal says whether it agrees with that.
 */
static throng_status read_condition(const throng_rule_file *file, const char *variable,
                                    const json_t *wanted, throng_literal *literal) {
    const json_t *value = json_object_get(json_object_get(file->solved, "state"), variable);
    if (!value) return INVALID("\"state\" has no variable \"%.64s\"", variable);
    const bool numbers = json_is_number(value) && json_is_number(wanted);
    if (!numbers && !(json_is_boolean(value) && json_is_boolean(wanted)) &&
        !(json_is_string(value) && json_is_string(wanted)))
        return throng_wrong_type(variable,
                                 json_is_number(value)   ? "a number"
                                 : json_is_string(value) ? "a name"
                                                         : "true or false",
                                 wanted);
    *literal = (throng_literal){
        (int32_t)json_integer_value(json_object_get(file->state_numbers, variable)),
        numbers ? json_number_value(value) == json_number_value(wanted)
                : json_equal(value, wanted)};
    return THRONG_OK;
}

static throng_status read_rule(throng_rule_file *file, json_t *given) {
    static const char *const keys[] = {"name", "value", "actions", "state"};
    if (!json_is_object(given)) return throng_wrong_type("it", "an object", given);
    THRONG_TRY(throng_check_keys(given, keys, COUNT_OF(keys)));
    const char *name;
    THRONG_TRY(throng_read_text(given, "name", &name));
    json_t *actions = json_object_get(given, "actions"), *state = json_object_get(given, "state"),
           *value;
    if (!actions || !json_object_get(given, "value"))
        return INVALID("\"%s\" must be given", actions ? "value" : "actions");
    if (!json_is_object(actions))
        return throng_wrong_type("actions", "an object of agents", actions);
    if (state && !json_is_object(state))
        return throng_wrong_type("state", "an object of variables", state);
    RESERVE(file->literals, json_object_size(actions) + json_object_size(state) + 1);
    throng_literal *literal = file->literals.at;
    throng_rule made = {0, literal, json_object_size(actions), literal + json_object_size(actions),
                        json_object_size(state)};
    THRONG_TRY(throng_read_number(given, "value", (value_range){-MOST_VALUE, MOST_VALUE, false},
                                  &made.value));
    json_object_foreach(actions, name, value) {
        THRONG_TRY(read_action(file, name, value, literal++));
    }
    json_object_foreach(state, name, value) {
        THRONG_TRY(read_condition(file, name, value, literal++));
    }
    return throng_coordinator_add_rules(file->coordinator, &made, 1);
}

static throng_status read_problem(throng_rule_file *file) {
    THRONG_TRY(read_agents(file));
    const json_t *rules = json_object_get(file->solved, "rules");
    if (!rules) return INVALID("\"rules\" must be given");
    if (!json_is_array(rules)) return throng_wrong_type("rules", "a list", rules);
    for (size_t i = 0; i < json_array_size(rules); ++i) {
        const throng_status status = read_rule(file, json_array_get(rules, i));
        if (status == THRONG_OK) continue;
        const char *name = json_string_value(json_object_get(json_array_get(rules, i), "name"));
        return name ? FAIL(status, "rules[%zu], \"%.64s\": %s", i, name, throng_last_error())
                    : FAIL(status, "rules[%zu]: %s", i, throng_last_error());
    }
    return THRONG_OK;
}

static throng_status solve_document(throng_rule_file *file, throng_coordinator_def def,
                                    throng_solution *solution) {
    static const char *const keys[] = {"agents", "state", "rules", "method", "rounds", "damping"};
    double rounds = def.rounds;
    THRONG_TRY(throng_check_keys(file->solved, keys, COUNT_OF(keys)));
    THRONG_TRY(throng_read_text(file->solved, "method", &def.method));
    THRONG_TRY(
        throng_read_number(file->solved, "rounds", (value_range){1, MOST_ROUNDS, true}, &rounds));
    THRONG_TRY(throng_read_flag(file->solved, "damping", &def.damping));
    def.rounds = (int)rounds;
    THRONG_TRY(throng_coordinator_create(&def, &file->coordinator));
    THRONG_TRY(read_problem(file));
    return throng_coordinator_solve(file->coordinator, file->numbers.at + file->agent_count,
                                    solution);
}

throng_status throng_rule_file_solve(throng_rule_file *file, const throng_backend_def *where,
                                     throng_solution *solution) {
    REQUIRE(file);
    forget_solution(file);
    file->solved = json_incref(file->root);
    throng_coordinator_def def = throng_default_coordinator_def();
    if (where) def.backend = *where;
    const throng_status status = solve_document(file, def, solution);
    return status == THRONG_OK ? status : FAIL(status, "%s: %s", file->path, throng_last_error());
}

const char *throng_rule_file_get_agent(const throng_rule_file *file, size_t agent) {
    return file && agent < file->agent_count ? file->agents.at[agent] : NULL;
}

const char *throng_rule_file_get_action(const throng_rule_file *file, size_t agent,
                                        int32_t action) {
    const char *name = throng_rule_file_get_agent(file, agent);
    return name ? json_string_value(
                      json_array_get(json_object_get(json_object_get(file->solved, "agents"), name),
                                     (size_t)action))
                : NULL;
}
