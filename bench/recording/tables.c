#include "bench/recording/tables.h"

#include <inttypes.h>
#include <math.h>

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

static void write_csv_rows(FILE *file, const recording_layout *layout, int64_t step,
                           const body_batch *agents) {
    char when[64];
    snprintf(when, sizeof when, "%" PRId64 ",%.15g,", step, (double)step * layout->time_step);
    for (size_t i = 0; i < agents->count; ++i) {
        fprintf(file, "%s%" PRIu64, when, (uint64_t)batch_numbers(agents, FIELD_ID)[i]);
        for (int which = FIELD_POSITION; which < FIELD_CHANNEL + layout->channel_count; ++which) {
            if (which < FIELD_CHANNEL && !has(layout, (field)which)) continue;
            const size_t width = (size_t)field_width(which, layout->dimensions);
            const double *values = batch_numbers(agents, which) + i * width;
            for (size_t part = 0; part < width; ++part)
                if (isnan(values[part]))
                    fputc(',', file);
                else
                    fprintf(file, ",%.*g", which == FIELD_POSITION ? 17 : 9, values[part]);
        }
        fputc('\n', file);
    }
}

/* PedPy takes frames to be evenly spaced, and whoever has a row to be there. */
static void write_pedpy_rows(FILE *file, const recording_layout *layout, int64_t step,
                             const body_batch *agents) {
    for (size_t i = 0; step % layout->every == 0 && i < agents->count; ++i) {
        if (has(layout, FIELD_STATUS) && (int)batch_numbers(agents, FIELD_STATUS)[i] & STATUS_GONE)
            continue;
        const double *at = batch_numbers(agents, FIELD_POSITION) + i * (size_t)layout->dimensions;
        fprintf(file, "%" PRIu64 " %" PRId64 " %.17g %.17g %.17g\n",
                (uint64_t)batch_numbers(agents, FIELD_ID)[i], step / layout->every, at[0], at[1],
                layout->dimensions == 3 ? at[2] : 0);
    }
}

void write_table_rows(FILE *file, trajectory_format format, const recording_layout *layout,
                      int64_t step, const body_batch *agents) {
    (format == FORMAT_PEDPY ? write_pedpy_rows : write_csv_rows)(file, layout, step, agents);
}
