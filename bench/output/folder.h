/* The folders that --out writes. Each says in throng.json what it holds, and in which version of
 * the format. Every call returns an exit status. */
#ifndef THRONG_BENCH_OUTPUT_FOLDER_H
#define THRONG_BENCH_OUTPUT_FOLDER_H

#include "bench/command/command.h"

#define FOLDER_MARK "throng.json"
#define SUMMARY_FILE "summary.json"

enum { FOLDER_FORMAT_VERSION = 1 };

typedef enum {
    FOLDER_RUN,
    FOLDER_COMPARE,
    FOLDER_PLAN,
    FOLDER_BENCH,
    FOLDER_SWEEP,
    FOLDER_KINDS
} folder_kind;

/* The subcommand that writes it. */
const char *folder_kind_name(folder_kind kind);

/* Makes the folder if it is missing, and marks it. It refuses one of another kind, and an unmarked
 * one that has a file of `names`, which end in NULL. */
int claim_folder(const char *folder, folder_kind kind, const char *const *names);

/* `files` lists what the command writes there, and may be NULL. */
int mark_folder(const char *folder, folder_kind kind, json_t *files);

bool folder_holds(const char *folder, const char *name);
int write_folder_json(const char *folder, const char *name, const json_t *object);

int read_folder_kind(const char *folder, folder_kind *kind);

/* Refuses a version above `newest`, for the file at `path`. */
int check_format_version(const char *path, long long version, int newest);

#endif
