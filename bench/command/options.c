#include "bench/command/options.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { AGENTS = 0x100, ALGORITHM, SEED, SET, BACKEND, DEVICE, THREADS, LANES, JSON, STEPS };

int64_t parse_whole(const struct argp_state *state, const char *option, const char *text,
                    int64_t low, int64_t high) {
    char *end;
    const double value = strtod(text, &end);
    if (end != text && !*end && value >= (double)low && value <= (double)high &&
        value == floor(value))
        return (int64_t)value;
    argp_failure(state, EXIT_BAD_INPUT, 0,
                 "%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", option, low,
                 high, text);
    return low;
}

void add_setting(const struct argp_state *state, common_options *options, const char *key,
                 const char *value) {
    if (options->setting_count < MOST_SETTINGS)
        options->settings[options->setting_count++] = (setting){key, value};
    else
        argp_failure(state, EXIT_BAD_INPUT, 0, "more than %d settings; use a file", MOST_SETTINGS);
}

static void add_assignment(struct argp_state *state, char *text) {
    char *equals = strchr(text, '=');
    if (!equals) {
        argp_failure(state, EXIT_BAD_INPUT, 0, "--set takes KEY=VALUE, not \"%s\"", text);
        return;
    }
    *equals = '\0';
    add_setting(state, state->input, text, equals + 1);
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    common_options *options = state->input;
    throng_backend_def *backend = &options->backend;
    switch (key) {
    case AGENTS:
        /* Any other text would be taken for the name of a table. */
        if (!*text || text[strspn(text, "0123456789e")])
            argp_failure(state, EXIT_BAD_INPUT, 0, "--agents takes a whole number, not \"%s\"",
                         text);
        if (!(strtod(text, NULL) <= THRONG_MAX_AGENTS))
            argp_failure(state, EXIT_BAD_INPUT, 0,
                         "no memory for %s agents: a world holds at most %d", text,
                         THRONG_MAX_AGENTS);
        add_setting(state, options, "agents", text);
        break;
    case ALGORITHM: add_setting(state, options, "algorithm", text); break;
    case SEED: add_setting(state, options, "seed", text); break;
    case SET: add_assignment(state, text); break;
    case BACKEND: backend->name = text; break;
    case DEVICE: backend->device = (int)parse_whole(state, "--device", text, 0, 1023); break;
    case THREADS: backend->threads = (int)parse_whole(state, "--threads", text, 1, 1024); break;
    case LANES: backend->lanes = (int)parse_whole(state, "--lanes", text, 1, 16); break;
    case JSON: options->json = true; break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static error_t parse_source_option(int key, char *text, struct argp_state *state) {
    if (key == ARGP_KEY_INIT) state->child_inputs[0] = state->input;
    return parse_option(key, text, state);
}

static const struct argp_option scenario_options[] = {
    {"agents", AGENTS, "N", 0, "Agents in a built-in scenario or on a map", 0},
    {"algorithm", ALGORITHM, "NAME", 0, "See throng list", 0},
    {"seed", SEED, "N", 0, "Seed of the generator and of symmetry breaking", 0},
    {"set", SET, "KEY=VALUE", 0, "Set any scenario key, such as agent_defaults.radius=0.3", 0},
    {0}};

static const struct argp_option problem_options[] = {
    {"seed", SEED, "N", 0, "Seed of random samples, obstacles and queries", 0},
    {"set", SET, "KEY=VALUE", 0, "Set any config key, such as model.turn_radius=4", 0},
    {0}};

static const struct argp_option rule_options[] = {
    {"set", SET, "KEY=VALUE", 0,
     "Set any key of the file, such as state.x=false or method=max-plus", 0},
    {0}};

static const struct argp_option backend_options[] = {
    {"backend", BACKEND, "NAME", 0, "auto, simd, scalar or opencl", 0},
    {"device", DEVICE, "I", 0, "An OpenCL device of throng devices", 0},
    {"threads", THREADS, "N", 0, "CPU threads", 0},
    {"lanes", LANES, "N", 0, "Lanes a vector: 16, 8 or 4 for simd; 16, 8 or 1 for opencl", 0},
    {0}};

static const struct argp_option json_options[] = {
    {"json", JSON, NULL, 0, "Print one JSON object and nothing else", 0}, {0}};

static const struct argp backend_parser = {.options = backend_options, .parser = parse_option};
static const struct argp_child backend_parsers[] = {{.argp = &backend_parser}, {0}};
static const struct argp scenario_parser = {
    .options = scenario_options, .parser = parse_source_option, .children = backend_parsers};
static const struct argp problem_parser = {
    .options = problem_options, .parser = parse_source_option, .children = backend_parsers};
static const struct argp rule_parser = {
    .options = rule_options, .parser = parse_source_option, .children = backend_parsers};
static const struct argp json_parser = {.options = json_options, .parser = parse_option};
const struct argp_child common_parsers[] = {
    {.argp = &scenario_parser}, {.argp = &json_parser}, {0}};

const struct argp_child plan_parsers[] = {{.argp = &problem_parser}, {.argp = &json_parser}, {0}};

const struct argp_child rule_parsers[] = {{.argp = &rule_parser}, {.argp = &json_parser}, {0}};

static error_t parse_run_option(int key, char *text, struct argp_state *state) {
    run_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        *options = (run_options){.common.backend = throng_default_backend_def(), .steps = -1};
        state->child_inputs[0] = state->child_inputs[1] = &options->common;
        break;
    case STEPS: options->steps = parse_whole(state, "--steps", text, 0, 2000000000); break;
    case ARGP_KEY_ARG:
        if (options->scenario)
            argp_error(state, "one scenario at a time; \"%s\" is a second", text);
        options->scenario = text;
        break;
    case ARGP_KEY_NO_ARGS:
        argp_error(state,
                   "name a scenario: a JSON, .csv, .map or .scen file, or one of throng list");
        break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option steps_options[] = {
    {"steps", STEPS, "N", 0, "Take exactly N steps, even if all have arrived", 0}, {0}};
static const struct argp run_parser = {
    .options = steps_options, .parser = parse_run_option, .children = common_parsers};
const struct argp_child run_parsers[] = {{.argp = &run_parser}, {0}};

const char *setting_of(const common_options *options, const char *key) {
    for (int i = options->setting_count; i-- > 0;)
        if (!strcmp(options->settings[i].key, key)) return options->settings[i].value;
    return NULL;
}

throng_status open_scenario(const char *source, const common_options *options,
                            throng_scenario **scenario) {
    throng_status status = throng_scenario_open(source, scenario);
    for (int i = 0; i < options->setting_count && status == THRONG_OK; ++i)
        status =
            throng_scenario_set(*scenario, options->settings[i].key, options->settings[i].value);
    return status;
}

throng_status open_problem(const char *source, const common_options *options,
                           throng_problem **problem) {
    throng_status status = throng_problem_open(source, problem);
    for (int i = 0; i < options->setting_count && status == THRONG_OK; ++i)
        status = throng_problem_set(*problem, options->settings[i].key, options->settings[i].value);
    return status;
}

bool wants_json(int argc, char **argv, const char *about) {
    common_options options = {0};
    struct argp parser = json_parser;
    parser.doc = about;
    argp_parse(&parser, argc, argv, 0, NULL, &options);
    return options.json;
}
