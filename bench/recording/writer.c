#include "bench/recording/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/command/output_file.h"
#include "bench/command/progress.h"
#include "bench/recording/arrays.h"
#include "bench/recording/tables.h"

const char *const format_files[] = {RECORDING_FILE, CSV_FILE, PEDPY_FILE};

struct recording_writer {
    const recording_layout *layout;
    char paths[FORMAT_COUNT][PATH_MAX];
    output outputs[FORMAT_COUNT]; /* without a file unless that format is being written */
    bool failed;
    int64_t step;
    array_file *arrays;
    stored_array *series[SERIES_COUNT], *fields[BODY_KINDS][FIELD_CHANNEL], *channels[];
};

const double *batch_numbers(const body_batch *batch, int which) {
    return which < FIELD_CHANNEL ? batch->fields[which]
                                 : batch->channels + (size_t)(which - FIELD_CHANNEL) * batch->count;
}

static int field_count(const recording_layout *layout, throng_body_kind kind) {
    return FIELD_CHANNEL + (kind == THRONG_AGENT ? layout->channel_count : 0);
}

static bool has_field(const recording_layout *layout, throng_body_kind kind, int which) {
    return layout->bodies[kind].count &&
           (which >= FIELD_CHANNEL || layout->bodies[kind].fields & BIT(which));
}

double frame_bytes(const recording_layout *layout, throng_body_kind kind) {
    static const int binary[] = {[STORED_BYTE] = 1, [STORED_FLOAT] = 4, [STORED_DOUBLE] = 8};
    static const int text[] = {[STORED_BYTE] = 3, [STORED_FLOAT] = 16, [STORED_DOUBLE] = 24};
    int bytes[FORMAT_COUNT] = {[FORMAT_CSV] = 32, [FORMAT_PEDPY] = 16 + 3 * text[STORED_DOUBLE]};
    for (int which = FIELD_POSITION; which < field_count(layout, kind); ++which) {
        if (!has_field(layout, kind, which)) continue;
        const array_def def = describe_field(kind, which, layout->dimensions, "");
        bytes[FORMAT_HDF5] += def.width * binary[def.type];
        bytes[FORMAT_CSV] += def.width * text[def.type];
    }
    double sum = 0;
    for (int format = 0; format < (kind == THRONG_AGENT ? FORMAT_COUNT : 1); ++format)
        if (layout->formats & BIT(format)) sum += bytes[format];
    return sum;
}

static void write_attributes(array_file *file, const recording_layout *layout) {
    write_number_attribute(file, "format_version", STORED_WHOLE, RECORDING_FORMAT_VERSION);
    write_text_attribute(file, "throng_version", throng_version());
    write_number_attribute(file, "dimensions", STORED_WHOLE, layout->dimensions);
    write_number_attribute(file, "dt", STORED_DOUBLE, layout->time_step);
    write_number_attribute(file, "every", STORED_WHOLE, (double)layout->every);
    write_number_attribute(file, "agents_in_run", STORED_WHOLE, (double)layout->agents_in_run);
    if (layout->match < 0) return;
    write_number_attribute(file, "match", STORED_WHOLE, layout->match);
    write_number_attribute(file, "pitch_length", STORED_DOUBLE, 2 * THRONG_SOCCER_HALF_LENGTH);
    write_number_attribute(file, "pitch_width", STORED_DOUBLE, 2 * THRONG_SOCCER_HALF_WIDTH);
    write_number_attribute(file, "goal_width", STORED_DOUBLE, 2 * THRONG_SOCCER_HALF_GOAL);
}

static void add_series(recording_writer *writer) {
    const recording_layout *layout = writer->layout;
    for (frame_series which = SERIES_STEP; which < SERIES_COUNT; ++which) {
        const array_def def = describe_series(which);
        if (layout->series & BIT(which))
            writer->series[which] =
                add_array(writer->arrays, &def, (array_shape){.frames = layout->most_frames});
    }
}

static void end_format(recording_writer *writer, trajectory_format format, bool keep) {
    output *out = writer->outputs + format;
    if (!out->file) return;
    erase_progress();
    if (format == FORMAT_HDF5) {
        const int error = writer->arrays ? close_array_file(writer->arrays) : ENOMEM;
        writer->arrays = NULL;
        writer->failed |= error != 0;
        /* After a failure the library may still hold the file, and with it the disk's space. */
        if (error) writer->failed |= ftruncate(fileno(out->file), 0) != 0;
        if (error && keep) complain(0, "cannot write %s: %s", out->path, strerror(error));
        keep = keep && !error;
    }
    writer->failed |= end_output(out, keep) != EXIT_SUCCESS;
    out->file = NULL;
}

static void drop_failed_formats(recording_writer *writer) {
    for (trajectory_format format = FORMAT_HDF5; format < FORMAT_COUNT; ++format) {
        FILE *file = writer->outputs[format].file;
        if (file && (format == FORMAT_HDF5 ? !writer->arrays || array_file_error(writer->arrays)
                                           : ferror(file)))
            end_format(writer, format, true);
    }
}

int begin_recording(const char *folder, const recording_layout *layout, recording_writer **made) {
    recording_writer *writer = *made =
        calloc(1, sizeof *writer + (size_t)layout->channel_count * sizeof(stored_array *));
    if (!writer) return complain(EXIT_BROKE_DOWN, "out of memory");
    writer->layout = layout;
    for (trajectory_format format = FORMAT_HDF5; format < FORMAT_COUNT; ++format) {
        output *out = writer->outputs + format;
        snprintf(writer->paths[format], PATH_MAX, "%s/%s", folder, format_files[format]);
        if (!(layout->formats & BIT(format))) continue;
        if (begin_output(writer->paths[format], out) != EXIT_SUCCESS) {
            writer->failed = true;
        } else if (format != FORMAT_HDF5) {
            write_table_header(out->file, format, layout);
        } else if ((writer->arrays = create_array_file(out->draft))) {
            write_attributes(writer->arrays, layout);
            add_series(writer);
        }
    }
    drop_failed_formats(writer);
    return writer->failed ? EXIT_BROKE_DOWN : EXIT_SUCCESS;
}

void spoil_recording(recording_writer *writer) {
    for (trajectory_format format = FORMAT_HDF5; writer && format < FORMAT_COUNT; ++format)
        end_format(writer, format, false);
    if (writer) writer->failed = true;
}

int end_recording(recording_writer *writer, bool keep) {
    if (!writer) return EXIT_SUCCESS;
    for (trajectory_format format = FORMAT_HDF5; format < FORMAT_COUNT; ++format)
        end_format(writer, format, keep);
    const bool failed = writer->failed;
    free(writer);
    return failed ? EXIT_BROKE_DOWN : EXIT_SUCCESS;
}

static void write_field(recording_writer *writer, const body_batch *batch, int which) {
    const recording_layout *layout = writer->layout;
    const int channel = which - FIELD_CHANNEL;
    stored_array **array =
        channel < 0 ? &writer->fields[batch->kind][which] : &writer->channels[channel];
    if (!*array) {
        const body_layout *bodies = layout->bodies + batch->kind;
        const array_def def = describe_field(batch->kind, which, layout->dimensions,
                                             channel < 0 ? NULL : layout->channel_names[channel]);
        const array_shape shape = {which < FIELD_POSITION ? 0 : layout->most_frames, bodies->count,
                                   def.type == STORED_TEXT ? bodies->text_sizes[which] : 0};
        *array = add_array(writer->arrays, &def, shape);
    }
    write_rows(writer->arrays, *array, batch->first, batch->count,
               channel < 0 ? batch->fields[which] : batch_numbers(batch, which));
}

void write_bodies(recording_writer *writer, const body_batch *batch, unsigned fields) {
    for (int which = FIELD_ID; writer && writer->arrays && which < FIELD_POSITION; ++which)
        if (fields & BIT(which)) write_field(writer, batch, which);
}

void write_obstacles(recording_writer *writer, const array_def *def, size_t count,
                     const double *values) {
    if (writer && writer->arrays && count)
        write_rows(writer->arrays, add_array(writer->arrays, def, (array_shape){.count = count}), 0,
                   count, values);
}

void begin_frame(recording_writer *writer, const double series[SERIES_COUNT]) {
    if (!writer) return;
    writer->step = (int64_t)series[SERIES_STEP];
    for (int which = 0; writer->arrays && which < SERIES_COUNT; ++which)
        if (writer->series[which])
            write_rows(writer->arrays, writer->series[which], 0, 1, series + which);
}

void write_states(recording_writer *writer, const body_batch *batch) {
    if (!writer) return;
    for (int which = FIELD_POSITION;
         writer->arrays && which < field_count(writer->layout, batch->kind); ++which)
        if (has_field(writer->layout, batch->kind, which)) write_field(writer, batch, which);
    for (trajectory_format format = FORMAT_CSV; format < FORMAT_COUNT; ++format) {
        FILE *file = writer->outputs[format].file;
        if (file && batch->kind == THRONG_AGENT &&
            !write_table_rows(file, format, writer->layout, writer->step, batch)) {
            complain(0, "cannot write %s: out of memory", writer->paths[format]);
            end_format(writer, format, false);
            writer->failed = true;
        }
        drop_failed_formats(writer);
    }
}

void end_frame(recording_writer *writer) {
    if (!writer) return;
    if (writer->arrays) end_array_frame(writer->arrays);
    drop_failed_formats(writer);
}
