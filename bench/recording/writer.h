/* Writing a recording in each of its formats, a batch of bodies at a time. Nothing here reads a
 * world. A NULL writer writes nothing, and so does a format after its first failure, which is
 * reported at once and leaves no file. */
#ifndef THRONG_BENCH_RECORDING_WRITER_H
#define THRONG_BENCH_RECORDING_WRITER_H

#include "bench/recording/format.h"

typedef enum { FORMAT_HDF5, FORMAT_CSV, FORMAT_PEDPY, FORMAT_COUNT } trajectory_format;

extern const char *const format_files[FORMAT_COUNT];

#define BIT(number) (1U << (number))

typedef struct {
    size_t count;
    unsigned fields; /* a bit for each that has frames, but for the channels */
    size_t
        text_sizes[FIELD_COLOR + 1]; /* with the closing zero; set before the texts are written */
} body_layout;

typedef struct {
    unsigned formats, series; /* a bit for each */
    int dimensions;
    double time_step;
    int64_t every;
    size_t most_frames, agents_in_run;
    double most_bytes; /* of all frames */
    body_layout bodies[BODY_KINDS];
    int channel_count;
    const char **channel_names;
    int match;   /* of soccer, or -1 */
    int threads; /* that write its text */
} recording_layout;

typedef struct {
    throng_body_kind kind;
    size_t first, count; /* by index in the recording */
    /* Doubles, or texts of the layout's size. A frame's batch has ids too. */
    void *fields[FIELD_CHANNEL];
    double *channels; /* `count` values of each */
} body_batch;

const double *batch_numbers(const body_batch *batch, int which);

/* The bytes of one frame of a body, in all the formats; of text, at most. */
double frame_bytes(const recording_layout *layout, throng_body_kind kind);

typedef struct recording_writer recording_writer;

/* The layout must outlast the writer. These two return an exit status. */
int begin_recording(const char *folder, const recording_layout *layout, recording_writer **made);
int end_recording(recording_writer *writer, bool keep);

/* Drops all its files, and makes its end fail. */
void spoil_recording(recording_writer *writer);

/* Those fields, which have no frames. A body for which one is never written has zeros there. */
void write_bodies(recording_writer *writer, const body_batch *batch, unsigned fields);
/* A whole array of format.h. */
void write_obstacles(recording_writer *writer, const array_def *def, size_t count,
                     const double *values);

/* A frame is its series, then its agents and objects, and then its end. */
void begin_frame(recording_writer *writer, const double series[SERIES_COUNT]);
void write_states(recording_writer *writer, const body_batch *batch);
void end_frame(recording_writer *writer);

#endif
