#include "bench/command/state_file.h"

#include <inttypes.h>
#include <stdlib.h>

#include "bench/command/id_batches.h"
#include "bench/command/output_file.h"
#include "bench/ranks/ranks.h"

/* Positions are a float32 plus the origin, so they need a double's digits. */
static int write_rows(FILE *file, void *world) {
    const int dimensions = throng_world_get_info(world).dimensions;
    fputs(dimensions == 3 ? "id,x,y,z,vx,vy,vz\n" : "id,x,y,vx,vy\n", file);
    for (id_batch batch = {0}; next_ids(world, &batch);) {
        double positions[3 * ID_BATCH], velocities[3 * ID_BATCH];
        const throng_status status =
            throng_world_get_state(world, batch.ids, batch.count, positions, velocities);
        if (status != THRONG_OK) return report_failure(status);
        if (own_rank()) continue;
        const double *position = positions, *velocity = velocities;
        for (size_t i = 0; i < batch.count; ++i) {
            fprintf(file, "%" PRIu64, batch.ids[i]);
            for (int axis = 0; axis < dimensions; ++axis) fprintf(file, ",%.17g", *position++);
            for (int axis = 0; axis < dimensions; ++axis) fprintf(file, ",%.9g", *velocity++);
            fputc('\n', file);
        }
    }
    return EXIT_SUCCESS;
}

int write_state(throng_world *world, const char *path) {
    return write_output(path, write_rows, world);
}
