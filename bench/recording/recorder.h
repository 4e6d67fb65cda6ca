/* Reading a world into a recording, in batches of ids. The calls that it makes on the world depend
 * only on the world and the choice: not on whether anything is written, or how that went. */
#ifndef THRONG_BENCH_RECORDING_RECORDER_H
#define THRONG_BENCH_RECORDING_RECORDER_H

#include "bench/recording/choice.h"

enum { TEXT_CELL_BYTES = 256 };

typedef struct {
    recording_choice choice;
    recording_layout layout;
    recording_writer *writer; /* NULL to write nothing */
    int64_t last_step;        /* that has a frame */

    /* Room for a batch. */
    size_t capacity;
    body_batch batch;
    throng_agent_id *ids;
    throng_body *bodies;
    throng_pose *poses;
    throng_agent_def *agents;
    throng_agent_status *statuses;
} recorder;

/* Settles the layout for a world that has taken no step, and may take so many. Free the recorder
 * after a failure too. */
throng_status plan_recording(recorder *made, const recording_choice *choice, throng_world *world,
                             int64_t steps);
void free_recorder(recorder *done);

/* The bodies, the obstacles and the first frame. */
throng_status record_start(recorder *self, throng_world *world);
/* Unless this step has one. */
throng_status record_frame(recorder *self, throng_world *world);

/* bodies.c. The first sets the batch to the bodies of a kind from an index on, with their ids. */
void choose_batch(recorder *self, throng_body_kind kind, size_t first);
throng_status record_bodies(recorder *self, throng_world *world);
throng_status record_obstacles(recorder *self, const throng_world *world);

#endif
