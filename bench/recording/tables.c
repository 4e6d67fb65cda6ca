#include "bench/recording/tables.h"

#include <inttypes.h>
#include <math.h>

#include "bench/output/rows.h"

static bool has(const recording_layout *layout, field which) {
    return layout->bodies[THRONG_AGENT].fields & BIT(which);
}

void write_table_header(FILE *file, trajectory_format format, const recording_layout *layout) {
    if (format == FORMAT_PEDPY) {
        fprintf(file, "# throng format_version: %d\n# framerate: %.15g\n# id frame x/m y/m z/m\n",
                RECORDING_FORMAT_VERSION, 1 / ((double)layout->every * layout->time_step));
        return;
    }
    fputs(layout->dimensions == 3 ? "step,time,id,x,y,z,vx,vy,vz" : "step,time,id,x,y,vx,vy", file);
    if (has(layout, FIELD_ATTITUDE)) fputs(",qw,qx,qy,qz", file);
    if (has(layout, FIELD_STATUS)) fputs(",status", file);
    for (int channel = 0; channel < layout->channel_count; ++channel)
        fprintf(file, ",%s", layout->channel_names[channel]);
    fputc('\n', file);
}

typedef struct {
    const recording_layout *layout;
    int64_t step;
    const body_batch *agents;
    char when[64];
} frame_rows;

static bool write_csv_row(FILE *file, const void *context, size_t i) {
    const frame_rows *frame = context;
    const recording_layout *layout = frame->layout;
    bool whole = fprintf(file, "%s%" PRIu64, frame->when,
                         (uint64_t)batch_numbers(frame->agents, FIELD_ID)[i]) > 0;
    for (int which = FIELD_POSITION; which < FIELD_CHANNEL + layout->channel_count; ++which) {
        if (which < FIELD_CHANNEL && !has(layout, (field)which)) continue;
        const size_t width = (size_t)field_width(which, layout->dimensions);
        const double *values = batch_numbers(frame->agents, which) + i * width;
        for (size_t part = 0; part < width; ++part)
            if (isnan(values[part]))
                whole &= fputc(',', file) != EOF;
            else
                whole &= fprintf(file, ",%.*g", which == FIELD_POSITION ? 17 : 9, values[part]) > 0;
    }
    return whole && fputc('\n', file) != EOF;
}

/* PedPy takes whoever has a row to be there. */
static bool write_pedpy_row(FILE *file, const void *context, size_t i) {
    const frame_rows *frame = context;
    const recording_layout *layout = frame->layout;
    const body_batch *agents = frame->agents;
    if (has(layout, FIELD_STATUS) && (int)batch_numbers(agents, FIELD_STATUS)[i] & STATUS_GONE)
        return true;
    const double *at = batch_numbers(agents, FIELD_POSITION) + i * (size_t)layout->dimensions;
    return fprintf(file, "%" PRIu64 " %" PRId64 " %.17g %.17g %.17g\n",
                   (uint64_t)batch_numbers(agents, FIELD_ID)[i], frame->step / layout->every, at[0],
                   at[1], layout->dimensions == 3 ? at[2] : 0) > 0;
}

bool write_table_rows(FILE *file, trajectory_format format, const recording_layout *layout,
                      int64_t step, const body_batch *agents) {
    /* PedPy takes frames to be evenly spaced. */
    if (format == FORMAT_PEDPY && step % layout->every) return true;
    frame_rows frame = {.layout = layout, .step = step, .agents = agents};
    snprintf(frame.when, sizeof frame.when, "%" PRId64 ",%.15g,", step,
             (double)step * layout->time_step);
    return print_rows(file, layout->threads, agents->count,
                      format == FORMAT_PEDPY ? write_pedpy_row : write_csv_row, &frame);
}
