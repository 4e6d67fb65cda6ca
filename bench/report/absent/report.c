/* For a build without PLplot. */
#include "bench/output/renewal.h"

int report_command(int argc, char **argv) {
    (void)argc, (void)argv;
    return complain(EXIT_BAD_INPUT, "this throng was built without figures (libplplot-dev, "
                                    "plplot-driver-cairo and libcairo2-dev)");
}

int discard_report(const char *folder) {
    return folder_holds(folder, "report.html")
               ? complain(0, "warning: %s/report.html is of an earlier result", folder)
               : 0;
}
