#include "bench/command/state_file.h"

#include <inttypes.h>
#include <stdlib.h>

#include "bench/command/id_batches.h"
#include "bench/command/output_file.h"
#include "bench/output/rows.h"
#include "bench/ranks/ranks.h"

typedef struct {
    int dimensions;
    id_batch batch;
    double positions[3 * ID_BATCH], velocities[3 * ID_BATCH];
} states;

/* Positions are a float32 plus the origin, so they need a double's digits. */
static bool write_agent(FILE *file, const void *context, size_t row) {
    const states *s = context;
    const size_t first = row * (size_t)s->dimensions, end = first + (size_t)s->dimensions;
    bool whole = fprintf(file, "%" PRIu64, s->batch.ids[row]) > 0;
    for (size_t i = first; i < end; ++i) whole &= fprintf(file, ",%.17g", s->positions[i]) > 0;
    for (size_t i = first; i < end; ++i) whole &= fprintf(file, ",%.9g", s->velocities[i]) > 0;
    return whole && fputc('\n', file) != EOF;
}

static int write_agents(FILE *file, void *world) {
    states s = {.dimensions = throng_world_get_info(world).dimensions};
    fputs(s.dimensions == 3 ? "id,x,y,z,vx,vy,vz\n" : "id,x,y,vx,vy\n", file);
    const int threads = threads_for_rows(world);
    bool whole = true;
    while (next_ids(world, &s.batch)) {
        const throng_status status =
            throng_world_get_state(world, s.batch.ids, s.batch.count, s.positions, s.velocities);
        if (status != THRONG_OK) return report_failure(status);
        if (!own_rank()) whole = whole && print_rows(file, threads, s.batch.count, write_agent, &s);
    }
    return whole ? EXIT_SUCCESS : complain(EXIT_BROKE_DOWN, "out of memory");
}

int write_state(throng_world *world, const char *path) {
    return write_output(path, write_agents, world);
}
