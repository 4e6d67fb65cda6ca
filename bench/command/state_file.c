#include "bench/command/state_file.h"

#include <inttypes.h>
#include <stdlib.h>

#include "bench/command/output_file.h"

/* Positions are a float32 plus the origin, so they need a double's digits. */
static throng_status print_rows(throng_world *world, const throng_agent_id *ids, size_t count,
                                FILE *file) {
    const int dimensions = throng_world_get_info(world).dimensions;
    fputs(dimensions == 3 ? "id,x,y,z,vx,vy,vz\n" : "id,x,y,vx,vy\n", file);
    for (size_t i = 0; i < count; ++i) {
        double position[3], velocity[3];
        const throng_status status = throng_world_get_state(world, ids + i, 1, position, velocity);
        if (status != THRONG_OK) return status;
        fprintf(file, "%" PRIu64, ids[i]);
        for (int axis = 0; axis < dimensions; ++axis) fprintf(file, ",%.17g", position[axis]);
        for (int axis = 0; axis < dimensions; ++axis) fprintf(file, ",%.9g", velocity[axis]);
        fputc('\n', file);
    }
    return THRONG_OK;
}

static int write_rows(FILE *file, void *world) {
    const size_t count = throng_world_agent_count(world);
    throng_agent_id *ids = calloc(count + 1, sizeof *ids);
    if (!ids) return complain(EXIT_BROKE_DOWN, "out of memory");
    throng_status status = throng_world_get_ids(world, ids, count);
    if (status == THRONG_OK) status = print_rows(world, ids, count, file);
    free(ids);
    return status == THRONG_OK ? EXIT_SUCCESS : report_failure(status);
}

int write_state(throng_world *world, const char *path) {
    return write_output(path, write_rows, world);
}
