#include "engine/split/post.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/support/error.h"
#include "engine/support/system.h"

void *throng_extend(parcel *p, size_t bytes) {
    /* One more, so that an empty parcel has an address. */
    if (throng_grow(&p->data, &p->capacity, p->size + bytes + 1, 1) != THRONG_OK) return NULL;
    p->size += bytes;
    return p->data + p->size - bytes;
}

throng_status throng_append(parcel *p, const void *data, size_t bytes) {
    void *place = throng_extend(p, bytes);
    if (!place) return OUT_OF_MEMORY();
    if (bytes) memcpy(place, data, bytes);
    return THRONG_OK;
}

throng_status throng_open_post(post_office *post, const throng_ranks *ranks) {
    *post = (post_office){0};
    if (ranks->rank < 0 || ranks->rank >= ranks->count)
        return INVALID("there is no rank %d among %d", ranks->rank, ranks->count);
    if (!ranks->gather || !ranks->transpose || !ranks->start || !ranks->finish)
        return INVALID("the ranks need all four of their calls");
    const size_t count = (size_t)ranks->count;
    post->outgoing = calloc(2 * count, sizeof *post->outgoing);
    post->sizes = calloc(2 * count, sizeof *post->sizes);
    post->messages = calloc(2 * count, sizeof *post->messages);
    if (!post->outgoing || !post->sizes || !post->messages) return OUT_OF_MEMORY();
    post->incoming = post->outgoing + count;
    post->offsets = post->sizes + count;
    post->ranks = *ranks;
    return THRONG_OK;
}

void throng_close_post(post_office *post) {
    for (int i = 0; i < 2 * post->ranks.count; ++i) free(post->outgoing[i].data);
    free(post->outgoing);
    free(post->gathered.data);
    free(post->sizes);
    free(post->messages);
}

static throng_status check_size(size_t bytes) {
    if (bytes <= INT_MAX) return THRONG_OK;
    return FAIL(THRONG_ERROR_OUT_OF_MEMORY,
                "the ranks would have to pass %.1f GB in one message, and MPI allows 2.1",
                (double)bytes * 1e-9);
}

/* With the sizes set. */
static throng_status gather_sized(post_office *post, const void *own, const void **all) {
    size_t total = 0;
    for (int rank = 0; rank < post->ranks.count; ++rank) {
        post->offsets[rank] = (int)total;
        total += (size_t)post->sizes[rank];
    }
    THRONG_TRY(check_size(total));
    post->gathered.size = 0;
    if (!(*all = throng_extend(&post->gathered, total))) return OUT_OF_MEMORY();
    const double start = throng_seconds();
    if (total)
        post->ranks.gather(post->ranks.context, own, post->sizes, post->offsets,
                           post->gathered.data);
    post->seconds += throng_seconds() - start;
    return THRONG_OK;
}

throng_status throng_gather(post_office *post, const void *own, size_t bytes, const void **all) {
    *all = own;
    if (!post) return THRONG_OK;
    THRONG_TRY(check_size(bytes));
    for (int rank = 0; rank < post->ranks.count; ++rank) post->sizes[rank] = (int)bytes;
    return gather_sized(post, own, all);
}

throng_status throng_gather_lists(post_office *post, const void *own, size_t bytes,
                                  const void **all, size_t *total) {
    *all = own;
    *total = bytes;
    if (!post) return THRONG_OK;
    THRONG_TRY(check_size(bytes));
    THRONG_TRY(throng_gather(post, &(int){(int)bytes}, sizeof(int), all));
    memcpy(post->sizes, *all, post->gathered.size);
    THRONG_TRY(gather_sized(post, own, all));
    *total = post->gathered.size;
    return THRONG_OK;
}

throng_status throng_sum_over_ranks(post_office *post, uint64_t *values, size_t count) {
    const void *all;
    THRONG_TRY(throng_gather(post, values, count * sizeof *values, &all));
    for (size_t i = 0; i < count * (size_t)rank_count_of(post); ++i)
        values[i % count] = ((const uint64_t *)all)[i] + (i < count ? 0 : values[i % count]);
    return THRONG_OK;
}

throng_status throng_most_over_ranks(post_office *post, double *values, size_t count) {
    const void *all;
    THRONG_TRY(throng_gather(post, values, count * sizeof *values, &all));
    for (size_t i = 0; post && i < count * (size_t)post->ranks.count; ++i)
        values[i % count] = fmax(values[i % count], ((const double *)all)[i]);
    return THRONG_OK;
}

throng_status throng_agree(post_office *post, throng_status own) {
    if (!post) return own;
    const void *all;
    THRONG_TRY(throng_gather(post, &own, sizeof own, &all));
    const throng_status *statuses = all;
    int first = 0;
    while (first < post->ranks.count && statuses[first] == THRONG_OK) ++first;
    if (first == post->ranks.count) return own;

    const throng_status status = statuses[first];
    const char *message = throng_last_error();
    size_t bytes = first == post->ranks.rank ? strlen(message) + 1 : 0;
    THRONG_TRY(throng_gather_lists(post, message, bytes, &all, &bytes));
    return FAIL(status, "%s", (const char *)all);
}

static throng_status list_messages(const parcel *parcels, int ranks, throng_message *messages,
                                   int *count) {
    *count = 0;
    for (int rank = 0; rank < ranks; ++rank) {
        THRONG_TRY(check_size(parcels[rank].size));
        if (parcels[rank].size)
            messages[(*count)++] =
                (throng_message){rank, parcels[rank].data, (int)parcels[rank].size};
    }
    return THRONG_OK;
}

throng_status throng_start_trade(post_office *post) {
    const throng_ranks *ranks = &post->ranks;
    throng_message *receives = post->messages, *sends = receives + ranks->count;
    int receive_count, send_count;
    THRONG_TRY(list_messages(post->incoming, ranks->count, receives, &receive_count));
    THRONG_TRY(list_messages(post->outgoing, ranks->count, sends, &send_count));
    for (int i = 0; i < send_count; ++i) post->bytes_sent += (uint64_t)sends[i].bytes;
    post->messages_sent += (uint64_t)send_count;
    const double start = throng_seconds();
    ranks->start(ranks->context, receives, receive_count, sends, send_count);
    post->seconds += throng_seconds() - start;
    return THRONG_OK;
}

void throng_finish_trade(post_office *post) {
    const double start = throng_seconds();
    post->ranks.finish(post->ranks.context);
    post->seconds += throng_seconds() - start;
    for (int rank = 0; rank < post->ranks.count; ++rank) post->outgoing[rank].size = 0;
}

throng_status throng_trade(post_office *post) {
    int *to_each = post->sizes, *from_each = post->offsets;
    for (int rank = 0; rank < post->ranks.count; ++rank) {
        THRONG_TRY(check_size(post->outgoing[rank].size));
        to_each[rank] = (int)post->outgoing[rank].size;
    }
    const double start = throng_seconds();
    post->ranks.transpose(post->ranks.context, to_each, from_each);
    post->seconds += throng_seconds() - start;
    for (int rank = 0; rank < post->ranks.count; ++rank) {
        post->incoming[rank].size = 0;
        if (from_each[rank] && !throng_extend(post->incoming + rank, (size_t)from_each[rank]))
            return OUT_OF_MEMORY();
    }
    THRONG_TRY(throng_start_trade(post));
    throng_finish_trade(post);
    return THRONG_OK;
}
