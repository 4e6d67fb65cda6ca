/* Talking to the other ranks. Every rank makes each of these calls. */
#ifndef THRONG_ENGINE_SPLIT_POST_H
#define THRONG_ENGINE_SPLIT_POST_H

#include <throng/ranks.h>

typedef struct {
    char *data;
    size_t size, capacity;
} parcel;

/* Gives the place of that many more bytes, or NULL if memory ran out. */
void *throng_extend(parcel *p, size_t bytes);
throng_status throng_append(parcel *p, const void *data, size_t bytes);

typedef struct {
    throng_ranks ranks;
    parcel *outgoing, *incoming; /* one for each rank */
    parcel gathered;
    int *sizes, *offsets; /* of each rank's part of that */
    throng_message *messages;
    double seconds;
    uint64_t bytes_sent, messages_sent;
} post_office;

/* Close it after a failure too. */
throng_status throng_open_post(post_office *post, const throng_ranks *ranks);
void throng_close_post(post_office *post);

/* For the calls down to throng_agree, a NULL office is that of a single process. */

static inline int rank_count_of(const post_office *post) { return post ? post->ranks.count : 1; }
static inline int rank_of(const post_office *post) { return post ? post->ranks.rank : 0; }

/* Every rank's bytes, in their order. They last until the next call on the office. The second is
 * for parts of different sizes. */
throng_status throng_gather(post_office *post, const void *own, size_t bytes, const void **all);
throng_status throng_gather_lists(post_office *post, const void *own, size_t bytes,
                                  const void **all, size_t *total);

throng_status throng_sum_over_ranks(post_office *post, uint64_t *values, size_t count);
throng_status throng_most_over_ranks(post_office *post, double *values, size_t count);

/* Gives every rank the status and the message of the first that has failed. */
throng_status throng_agree(post_office *post, throng_status own);

/* Sends the outgoing parcels, and receives as much as the incoming ones have been sized for. */
throng_status throng_start_trade(post_office *post);
void throng_finish_trade(post_office *post);

/* Both, after the ranks have told each other the sizes. */
throng_status throng_trade(post_office *post);

#endif
