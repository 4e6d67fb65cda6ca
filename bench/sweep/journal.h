/* The record of finished runs, from which the tables are made. Each process appends to a new file
 * of its own, a line a run: a checksum, a comma, and the row. What a kill or a full disk leaves of
 * a line fails its checksum, and counts as a run that has not been made. */
#ifndef THRONG_BENCH_SWEEP_JOURNAL_H
#define THRONG_BENCH_SWEEP_JOURNAL_H

#include <limits.h>
#include <pthread.h>

#include "bench/command/command.h"

#define JOURNAL_FOLDER "journal"

/* The checksum and its comma. */
enum { CHECK_WIDTH = 17 };

typedef struct {
    pthread_mutex_t lock;
    int file;
    uint64_t study_id; /* seeds the checksums, so that another study's lines fail them */
    bool written, torn;
    char path[PATH_MAX];
} journal;

/* These return false, with errno, on failure. `writer` only makes it quick to find a free name. */
bool open_journal(const char *folder, int writer, uint64_t study_id, journal *opened);
/* The line has room for the checksum, and ends in a newline. For several threads at once. */
bool append_line(journal *to, char *line, size_t size);
/* To the disk, where the lines outlast the machine. */
bool sync_journal(journal *of);
bool close_journal(journal *of);

/* Gets each whole row, without its newline, and returns false if memory ran out. */
typedef bool row_taker(void *context, const char *row, size_t size);

/* Returns an exit status. */
int read_journals(const char *folder, uint64_t study_id, row_taker *take, void *context);

#endif
