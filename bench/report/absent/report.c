/* For a build without PLplot. */
#include "bench/command/command.h"

int report_command(int argc, char **argv) {
    (void)argc, (void)argv;
    return complain(EXIT_BAD_INPUT, "this throng was built without figures (libplplot-dev, "
                                    "plplot-driver-cairo and libcairo2-dev)");
}
