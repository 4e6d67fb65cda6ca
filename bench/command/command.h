/* What the subcommands share. */
#ifndef THRONG_BENCH_COMMAND_COMMAND_H
#define THRONG_BENCH_COMMAND_COMMAND_H

#include <argp.h>
#include <jansson.h>
#include <throng/throng.h>

enum { EXIT_BROKE_DOWN = 1, EXIT_BAD_INPUT = 2, EXIT_INTERRUPTED = 130 };

/* Each gets the arguments from its own name on, and returns the exit status. */
int run_command(int argc, char **argv);
int compare_command(int argc, char **argv);
int plan_command(int argc, char **argv);
int coordinate_command(int argc, char **argv);
int bench_command(int argc, char **argv);
int sweep_command(int argc, char **argv);
int report_command(int argc, char **argv);
int list_command(int argc, char **argv);
int devices_command(int argc, char **argv);

/* Prints "throng: " and the message on stderr, and returns `exit_status`. */
[[gnu::format(printf, 2, 3)]] int complain(int exit_status, const char *format, ...);

int exit_status_of(throng_status failure);

/* Prints the library's message, and returns the exit status that goes with it. */
int report_failure(throng_status status);

int dump_json(const json_t *object, FILE *file);

/* Prints the object on stdout, and releases it. */
int print_json(json_t *object);

#endif
