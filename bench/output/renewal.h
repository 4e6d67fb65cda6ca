/* Writing to a folder that may hold an earlier result. Its mark lists the files that the command
 * wrote, and no others are ever removed or replaced. Lists of names end in NULL, and every call
 * returns an exit status. */
#ifndef THRONG_BENCH_OUTPUT_RENEWAL_H
#define THRONG_BENCH_OUTPUT_RENEWAL_H

#include "bench/output/folder.h"

/* Claims the folder, and locks it until the program ends. `names` are all the files that a folder
 * of this kind can have; it refuses one that holds such a file of someone else's. */
int reserve_folder(const char *folder, folder_kind kind, const char *const *names);

/* Once nothing can refuse the command any more. Removes the earlier result's report, then its files
 * in the order of `names`, and lists the files to come. */
int renew_folder(const char *folder, folder_kind kind, const char *const *names,
                 const char *const *coming);

/* The report's part defines this. It removes what throng report wrote, unless that was changed. */
int discard_report(const char *folder);

/* For a folder that only gets a summary. The earlier one stays until give_summary(). */
int reserve_for_summary(const char *folder, folder_kind kind);

/* Prints it if asked to, writes it to the folder unless that is NULL, and releases it. */
int give_summary(json_t *summary, bool print, const char *folder, folder_kind kind);

#endif
