/* Agents' trajectories as text: CSV, and the form of the Pedestrian Dynamics Data Archive, which
 * PedPy loads. */
#ifndef THRONG_BENCH_RECORDING_TABLES_H
#define THRONG_BENCH_RECORDING_TABLES_H

#include "bench/recording/writer.h"

void write_table_header(FILE *file, trajectory_format format, const recording_layout *layout);
/* Returns false if memory ran out. */
bool write_table_rows(FILE *file, trajectory_format format, const recording_layout *layout,
                      int64_t step, const body_batch *agents);

#endif
