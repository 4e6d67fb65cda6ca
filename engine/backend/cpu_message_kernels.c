/* Compiled once for each instruction set, as cpu_kernels.c is. */
#include LANES_HEADER

#include <omp.h>

#include "engine/backend/messaging.h"
#include "kernels/coordination/messages.h"

static int share_start(int count, int worker, int workers) {
    return (int)((int64_t)(count / LINE_WORDS) * worker / workers) * LINE_WORDS;
}

static void wait_for(int workers) {
    if (workers > 1) {
#pragma omp barrier
    }
}

static void run_rounds(const message_launch *work, int worker, int workers) {
    const message_shape shape = work->shape;
    for (int round = 0; round < work->rounds; ++round) {
        run_messages(&shape, work->words, round, share_start(shape.factors, worker, workers),
                     share_start(shape.factors, worker + 1, workers));
        wait_for(workers);
        run_beliefs(&shape, work->words, round, share_start(shape.agents, worker, workers),
                    share_start(shape.agents, worker + 1, workers));
        wait_for(workers);
    }
}

void MESSAGE_KERNEL(const message_launch *work) {
    if (work->threads == 1) {
        run_rounds(work, 0, 1);
    } else {
#pragma omp parallel num_threads(work->threads)
        run_rounds(work, omp_get_thread_num(), omp_get_num_threads());
    }
}
