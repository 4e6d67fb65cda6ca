/* The options of --out for a run, and what is recorded where they are not given. */
#ifndef THRONG_BENCH_RECORDING_CHOICE_H
#define THRONG_BENCH_RECORDING_CHOICE_H

#include "bench/recording/writer.h"

enum { MOST_ID_RANGES = 1024 };

typedef struct {
    uint64_t first, last;
} id_range;

typedef struct {
    const char *folder; /* NULL to record nothing */
    unsigned formats;
    int64_t every;                   /* 0 to choose */
    size_t sample;                   /* so many agents, evenly spread over the ids; or 0 */
    id_range ranges[MOST_ID_RANGES]; /* or these, rising and apart */
    int range_count;
    int match; /* of soccer; -1 if not given */
} recording_choice;

/* Its input is the choice. */
extern const struct argp recording_parser;

/* Returns an exit status. */
int check_chosen_ids(const recording_choice *choice, size_t agents);

size_t count_chosen(const recording_choice *choice, size_t agents);

/* Completes the choice, and the layout's agents and frames, for a run of up to so many steps. They
 * depend on nothing of the machine. */
void settle_choice(recording_choice *choice, int64_t steps, recording_layout *layout);

/* Tells of a recording that the defaults have thinned, that is large, or that may not fit. */
void announce_choice(const recording_choice *asked, const recording_layout *layout);

/* The ids of the recorded agents from an index on. */
void chosen_ids(const recording_choice *choice, size_t agents, size_t first, size_t count,
                throng_agent_id *ids);

#endif
