/* Compiled once for each instruction set, as cpu_kernels.c is. */
#include LANES_HEADER

#include "engine/backend/messaging.h"
#include "engine/support/threads.h"
#include "kernels/coordination/messages.h"

static int share_start(int count, int worker, int workers) {
    return (int)((int64_t)(count / LINE_WORDS) * worker / workers) * LINE_WORDS;
}

typedef struct {
    const message_launch *work;
    int round;
} message_round;

static void send_share(void *context, int worker, int workers) {
    const message_round *now = context;
    const message_shape shape = now->work->shape;
    run_messages(&shape, now->work->words, now->round, share_start(shape.factors, worker, workers),
                 share_start(shape.factors, worker + 1, workers));
}

static void believe_share(void *context, int worker, int workers) {
    const message_round *now = context;
    const message_shape shape = now->work->shape;
    run_beliefs(&shape, now->work->words, now->round, share_start(shape.agents, worker, workers),
                share_start(shape.agents, worker + 1, workers));
}

void MESSAGE_KERNEL(const message_launch *work) {
    for (message_round now = {work, 0}; now.round < work->rounds; ++now.round) {
        throng_share_out(work->threads, send_share, &now);
        throng_share_out(work->threads, believe_share, &now);
    }
}
