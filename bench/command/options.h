/* The options that choose a scenario or a planning problem, and where it runs. */
#ifndef THRONG_BENCH_COMMAND_OPTIONS_H
#define THRONG_BENCH_COMMAND_OPTIONS_H

#include "bench/command/command.h"

enum { MOST_SETTINGS = 256 };

typedef struct {
    const char *key, *value;
} setting;

typedef struct {
    throng_backend_def backend;
    setting settings[MOST_SETTINGS]; /* in the order given */
    int setting_count;
    bool json;
} common_options;

/* Two child parsers, for scenarios, planning or rule files. The input of each is the
 * common_options. */
extern const struct argp_child common_parsers[], plan_parsers[], rule_parsers[];

void add_setting(const struct argp_state *state, common_options *options, const char *key,
                 const char *value);

/* For the subcommands that run one scenario to its end. */
typedef struct {
    common_options common;
    const char *scenario;
    int64_t steps; /* -1 to run until the world is settled */
} run_options;

/* One child parser, which includes the common ones. Its input is the run_options. */
extern const struct argp_child run_parsers[];

/* Keys for a subcommand's own options start here. */
enum { FIRST_OWN_OPTION = 0x200 };

/* Ends the program with a usage error unless the text is a whole number in the range. */
int64_t parse_whole(const struct argp_state *state, const char *option, const char *text,
                    int64_t low, int64_t high);

/* For a subcommand whose only option is --json. */
bool wants_json(int argc, char **argv, const char *about);

/* The value last given for a scenario key, or NULL. */
const char *setting_of(const common_options *options, const char *key);

/* Each opens its source and applies the settings. */
throng_status open_problem(const char *source, const common_options *options,
                           throng_problem **problem);
throng_status open_scenario(const char *source, const common_options *options,
                            throng_scenario **scenario);

#endif
