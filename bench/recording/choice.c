#include "bench/recording/choice.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>

#include "bench/command/options.h"
#include "bench/recording/arrays.h"

enum { OUT = FIRST_OWN_OPTION + 0x80, FORMATS, EVERY, SAMPLE, IDS, MATCH };

/* What the frames stay under by default. */
#define DEFAULT_BYTES 1e9

/* Rather than fewer frames than this, a default recording has fewer agents. */
enum { FEWEST_FRAMES = 12 };

static void parse_formats(const struct argp_state *state, char *text, recording_choice *choice) {
    static const char *const names[FORMAT_COUNT] = {"hdf5", "csv", "pedpy"};
    choice->formats = 0;
    for (const char *name; (name = strsep(&text, ","));) {
        int format = 0;
        while (format < FORMAT_COUNT && strcmp(name, names[format]) != 0) ++format;
        if (format == FORMAT_COUNT)
            argp_failure(state, EXIT_BAD_INPUT, 0,
                         "--formats takes some of hdf5,csv,pedpy, not \"%s\"", name);
        choice->formats |= BIT(format);
    }
}

static int compare_ranges(const void *a, const void *b) {
    const id_range *left = a, *right = b;
    return (left->first > right->first) - (left->first < right->first);
}

static void join_ranges(recording_choice *choice) {
    id_range *ranges = choice->ranges;
    qsort(ranges, (size_t)choice->range_count, sizeof *ranges, compare_ranges);
    int last = 0;
    for (int i = 1; i < choice->range_count; ++i)
        if (ranges[i].first > ranges[last].last)
            ranges[++last] = ranges[i];
        else if (ranges[i].last > ranges[last].last)
            ranges[last].last = ranges[i].last;
    choice->range_count = last + 1;
}

static void parse_ids(const struct argp_state *state, char *text, recording_choice *choice) {
    for (char *last; (last = strsep(&text, ","));) {
        if (choice->range_count == MOST_ID_RANGES) {
            argp_failure(state, EXIT_BAD_INPUT, 0, "--ids takes at most %d ranges", MOST_ID_RANGES);
            return;
        }
        const char *first = strsep(&last, "-");
        const int64_t low = parse_whole(state, "--ids", first, 0, THRONG_MAX_AGENTS);
        const int64_t high = last ? parse_whole(state, "--ids", last, low, THRONG_MAX_AGENTS) : low;
        choice->ranges[choice->range_count++] = (id_range){(uint64_t)low, (uint64_t)high};
    }
    join_ranges(choice);
}

static void check_together(const struct argp_state *state, recording_choice *choice) {
    if (!choice->folder && (choice->formats || choice->every || choice->sample ||
                            choice->range_count || choice->match >= 0))
        argp_failure(state, EXIT_BAD_INPUT, 0,
                     "--formats, --every, --sample, --ids and --match need --out DIR");
    if (choice->sample && choice->range_count)
        argp_failure(state, EXIT_BAD_INPUT, 0, "give --sample or --ids, not both");
    if (!choice->formats) choice->formats = BIT(FORMAT_HDF5);
    if (choice->folder && choice->formats & BIT(FORMAT_HDF5) && hdf5_is_missing)
        argp_failure(state, EXIT_BAD_INPUT, 0, "%s; --formats csv,pedpy do not need it",
                     hdf5_is_missing);
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    recording_choice *choice = state->input;
    switch (key) {
    case ARGP_KEY_INIT: choice->match = -1; break;
    case OUT: choice->folder = text; break;
    case FORMATS: parse_formats(state, text, choice); break;
    case EVERY: choice->every = parse_whole(state, "--every", text, 1, 2000000000); break;
    case SAMPLE:
        choice->sample = (size_t)parse_whole(state, "--sample", text, 1, THRONG_MAX_AGENTS);
        break;
    case IDS: parse_ids(state, text, choice); break;
    case MATCH: choice->match = (int)parse_whole(state, "--match", text, 0, 1000000000); break;
    case ARGP_KEY_END: check_together(state, choice); break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option options[] = {
    {"out", OUT, "DIR", 0, "Record the run in this folder, for throng report or your own tools", 0},
    {"formats", FORMATS, "A,B", 0, "Of the trajectories: hdf5, csv, pedpy (hdf5)", 0},
    {"every", EVERY, "K", 0, "Record every K-th step (as many as fit in 1 GB)", 0},
    {"sample", SAMPLE, "N", 0, "Record N agents, evenly spread over the ids (all)", 0},
    {"ids", IDS, "LIST", 0, "Record these agents, such as 0,5,100-199", 0},
    {"match", MATCH, "I", 0, "The soccer match to record (0)", 0},
    {0}};
const struct argp recording_parser = {.options = options, .parser = parse_option};

int check_chosen_ids(const recording_choice *choice, size_t agents) {
    if (!choice->range_count || choice->ranges[choice->range_count - 1].last < agents)
        return EXIT_SUCCESS;
    return complain(EXIT_BAD_INPUT, "--ids names agent %" PRIu64 ", and there are %zu, from 0",
                    choice->ranges[choice->range_count - 1].last, agents);
}

size_t count_chosen(const recording_choice *choice, size_t agents) {
    size_t count = 0;
    for (int i = 0; i < choice->range_count; ++i)
        count += choice->ranges[i].last - choice->ranges[i].first + 1;
    return count ? count : choice->sample && choice->sample < agents ? choice->sample : agents;
}

/* With the start and the last step. */
static double frames_of(int64_t steps, int64_t every) {
    return 1 + ceil((double)steps / (double)every);
}

/* The first of 1, 2, 5, 10, 20 and so on that gives no more frames than that, or else two. */
static int64_t round_every(int64_t steps, double most_frames) {
    for (int64_t power = 1;; power *= 10)
        for (int64_t digit = 1; digit <= 5; digit = digit * 5 / 2)
            if (frames_of(steps, digit * power) <= fmax(most_frames, 2)) return digit * power;
}

void settle_choice(recording_choice *choice, int64_t steps, recording_layout *layout) {
    size_t *count = &layout->bodies[THRONG_AGENT].count;
    *count = count_chosen(choice, layout->agents_in_run);
    const double each = frame_bytes(layout, THRONG_AGENT);
    const double others =
        SERIES_COUNT * sizeof(double) +
        frame_bytes(layout, THRONG_OBJECT) * (double)layout->bodies[THRONG_OBJECT].count;
    if (!choice->every) {
        const double fewest = fmin(FEWEST_FRAMES, frames_of(steps, 1));
        const double fit = fmax(1, floor((DEFAULT_BYTES / fewest - others) / each));
        if (!choice->sample && !choice->range_count && fit < (double)*count)
            *count = choice->sample = (size_t)fit;
        choice->every = round_every(steps, DEFAULT_BYTES / (each * (double)*count + others));
    }
    layout->every = choice->every;
    layout->most_frames = (size_t)frames_of(steps, choice->every);
    layout->most_bytes = (double)layout->most_frames * (each * (double)*count + others);
}

void announce_choice(const recording_choice *asked, const recording_layout *layout) {
    const size_t count = layout->bodies[THRONG_AGENT].count;
    const bool thinned =
        (!asked->every && layout->every > 1) || count < count_chosen(asked, layout->agents_in_run);
    if (thinned || layout->most_bytes > DEFAULT_BYTES)
        complain(0,
                 "recording %zu of %zu agents every %" PRId64 " step%s, in up to %.3g GB; --every "
                 "and --sample choose otherwise",
                 count, layout->agents_in_run, layout->every, layout->every == 1 ? "" : "s",
                 layout->most_bytes * 1e-9);
    struct statvfs disk;
    if (statvfs(asked->folder, &disk) != 0) return;
    const double room = (double)disk.f_bavail * (double)disk.f_frsize;
    if (layout->most_bytes > room)
        complain(0, "warning: the recording may take %.3g GB, and %s has room for %.3g GB",
                 layout->most_bytes * 1e-9, asked->folder, room * 1e-9);
}

void chosen_ids(const recording_choice *choice, size_t agents, size_t first, size_t count,
                throng_agent_id *ids) {
    const size_t chosen = count_chosen(choice, agents);
    const id_range *range = choice->ranges;
    size_t before = 0; /* the agents of earlier ranges */
    for (size_t index = first; index < first + count; ++index) {
        for (; choice->range_count && range->first + index - before > range->last; ++range)
            before += range->last - range->first + 1;
        *ids++ = choice->range_count ? range->first + index - before
                 : chosen == agents  ? index
                                     : index * agents / chosen;
    }
}
