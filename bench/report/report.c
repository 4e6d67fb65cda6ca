#include "bench/command/command.h"

int report_command(int argc, char **argv) {
    (void)argc, (void)argv;
    return EXIT_BAD_INPUT;
}
