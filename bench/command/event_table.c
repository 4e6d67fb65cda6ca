#include "bench/command/event_table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "bench/command/summary.h"
#include "bench/output/cells.h"
#include "bench/output/rows.h"

typedef struct {
    const throng_event *event;
    throng_pose poses[2];
    const char *names[2];
    char usual_names[2][THRONG_DEFAULT_NAME_SIZE]; /* the next label would replace such a name */
} event_row;

void write_events_header(FILE *file) {
    static const char *const state[] = {"x", "y", "z", "vx", "vy", "vz", "qw", "qx", "qy", "qz"};
    if (!file) return;
    fputs("event,time,type,code,agent,agent_name,other_kind,other,other_name,distance", file);
    for (int i = 0; i < 20; ++i) fprintf(file, ",%s_%s", i < 10 ? "agent" : "other", state[i % 10]);
    fputc('\n', file);
}

static throng_status read_row(throng_world *world, const throng_event *event, event_row *row) {
    const throng_body bodies[] = {{THRONG_AGENT, event->agent}, event->other};
    row->event = event;
    for (int i = 0; i < 2; ++i) {
        throng_label label;
        const throng_status status = throng_world_get_label(world, bodies[i], &label);
        if (status != THRONG_OK) return status;
        const size_t size = strlen(label.name) + 1;
        row->names[i] = size <= THRONG_DEFAULT_NAME_SIZE
                            ? memcpy(row->usual_names[i], label.name, size)
                            : label.name;
    }
    return throng_world_get_poses(world, bodies, 2, row->poses);
}

static bool write_pose(FILE *file, const throng_pose *pose) {
    const double *p = pose->position, *v = pose->velocity, *q = pose->attitude;
    return fprintf(file, ",%.17g,%.17g,%.17g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g", p[0], p[1], p[2],
                   v[0], v[1], v[2], q[0], q[1], q[2], q[3]) > 0;
}

static bool write_row(FILE *file, const void *rows, size_t index) {
    const event_row *row = (const event_row *)rows + index;
    const throng_event *event = row->event;
    return fprintf(file, "%" PRIu64 ",%.15g,%s,%d,%" PRIu64 ",", event->number, event->time,
                   throng_event_name(event->type), event->type, event->agent) > 0 &&
           write_text_cell(file, row->names[0]) &&
           fprintf(file, ",%s,%" PRIu64 ",", kind_name(event->other.kind), event->other.id) > 0 &&
           write_text_cell(file, row->names[1]) && fprintf(file, ",%.9g", event->distance) > 0 &&
           write_pose(file, row->poses) && write_pose(file, row->poses + 1) &&
           fputc('\n', file) != EOF;
}

throng_status write_events(FILE *file, throng_world *world, const throng_event *events,
                           size_t count) {
    if (!file || ferror(file) || !count) return THRONG_OK;
    event_row *rows = malloc(count * sizeof *rows);
    throng_status status = rows ? THRONG_OK : THRONG_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count && status == THRONG_OK; ++i)
        status = read_row(world, events + i, rows + i);
    if (status == THRONG_OK && !print_rows(file, threads_for_rows(world), count, write_row, rows))
        status = THRONG_ERROR_OUT_OF_MEMORY;
    free(rows);
    return status;
}
