/* For a build without PLplot. */
#include <string.h>

#include "bench/output/renewal.h"

int report_command(int argc, char **argv) {
    const char *why = "this throng was built without figures (libplplot-dev, plplot-driver-cairo "
                      "and libcairo2-dev)";
    /* The man page is made of each command's help. */
    if (argc == 2 && !strcmp(argv[1], "--help"))
        return printf("Usage: throng report DIR\nNot available: %s.\n", why) < 0;
    return complain(EXIT_BAD_INPUT, "%s", why);
}

int discard_report(const char *folder) {
    return folder_holds(folder, "report.html")
               ? complain(0, "warning: %s/report.html is of an earlier result", folder)
               : 0;
}
