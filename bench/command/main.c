#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/command/command.h"
#include "bench/ranks/ranks.h"

static const struct {
    const char *name, *usage, *summary;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"run", "run SCENARIO", "simulate a built-in scenario, a JSON file or a map", run_command},
    {"compare", "compare SCENARIO", "the same seeds under each algorithm, with 95% intervals",
     compare_command},
    {"plan", "plan [CONFIG]", "plan a trajectory; print its cost, expansions and rates",
     plan_command},
    {"coordinate", "coordinate RULES", "find the best joint action for a file of value rules",
     coordinate_command},
    {"bench", "bench", "measure throughput, beside the peers that are installed", bench_command},
    {"sweep", "sweep STUDY", "a grid of parameters and seeds, into a folder; resumable",
     sweep_command},
    {"report", "report DIR", "figures and an HTML report from any --out folder", report_command},
    {"list", "list", "scenarios, algorithms, models and their parameters", list_command},
    {"devices", "devices", "back ends and OpenCL devices", devices_command},
};

enum { COMMAND_COUNT = sizeof commands / sizeof commands[0] };

int complain(int exit_status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("throng: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return exit_status;
}

int exit_status_of(throng_status failure) {
    return failure == THRONG_ERROR_BREAKDOWN ? EXIT_BROKE_DOWN : EXIT_BAD_INPUT;
}

int report_failure(throng_status status) {
    return complain(exit_status_of(status), "%s", throng_last_error());
}

int dump_json(const json_t *object, FILE *file) {
    if (!object) return complain(EXIT_BROKE_DOWN, "out of memory");
    json_dumpf(object, file, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', file);
    return EXIT_SUCCESS;
}

int print_json(json_t *object) {
    const int status = dump_json(object, stdout);
    json_decref(object);
    return status;
}

static void print_help(FILE *to) {
    fputs("Usage: throng COMMAND [OPTION...]\n"
          "Collision avoidance and motion planning for large swarms, on SIMD and OpenCL.\n\n",
          to);
    for (int i = 0; i < COMMAND_COUNT; ++i)
        fprintf(to, "  %-17s %s\n", commands[i].usage, commands[i].summary);
    fputs("  --version         the version and the compiler\n"
          "  --help            this text; after a command, that command's options\n\n"
          "Try: throng run circle --agents 50\n",
          to);
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (!strcmp(argv[1], "--version")) {
        printf("throng %s (%s)\n", throng_version(), throng_compiler());
        return EXIT_SUCCESS;
    }
    for (int i = 0; i < COMMAND_COUNT; ++i) {
        if (strcmp(argv[1], commands[i].name) != 0) continue;
        /* argp names the program after its first argument. */
        static char name[32];
        snprintf(name, sizeof name, "throng %s", commands[i].name);
        argv[1] = name;
        const bool uses_ranks = commands[i].run == run_command || commands[i].run == sweep_command;
        const int status = uses_ranks ? start_ranks(argc, argv) : EXIT_SUCCESS;
        return status == EXIT_SUCCESS ? commands[i].run(argc - 1, argv + 1) : status;
    }
    return complain(EXIT_BAD_INPUT, "unknown command \"%s\"; see throng --help", argv[1]);
}

int main(int argc, char **argv) {
    argp_err_exit_status = EXIT_BAD_INPUT;
    const int status = dispatch(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    return complain(EXIT_BROKE_DOWN, "cannot write the output: %s", strerror(errno));
}
