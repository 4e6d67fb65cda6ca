/* A back end's part in max-plus: it runs rounds on a batch that the host owns. */
#ifndef THRONG_ENGINE_BACKEND_MESSAGING_H
#define THRONG_ENGINE_BACKEND_MESSAGING_H

#include "engine/backend/backend.h"
#include "kernels/coordination/shape.h"

struct message_launch {
    message_shape shape;
    int *words;
    size_t count;
    size_t written; /* kernels change only so many of the first words */
    int rounds;
    int threads;
};

typedef void cpu_message_kernel(const message_launch *work);
cpu_message_kernel throng_avx512_messages, throng_avx2_messages, throng_vec128_messages,
    throng_single_messages;

#endif
