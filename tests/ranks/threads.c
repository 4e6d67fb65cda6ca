#include "tests/ranks/threads.h"

#include <pthread.h>

typedef struct seat seat;

typedef struct {
    pthread_barrier_t barrier;
    seat *seats;
    void (*work)(const throng_ranks *ranks, void *context);
    void *context;
} meeting;

struct seat {
    meeting *all;
    throng_ranks ranks;
    const void *offered;
    int offered_bytes;
    const throng_message *receives, *sends;
    int receive_count, send_count;
};

static void gather(void *context, const void *own, const int *sizes, const int *offsets,
                   void *all) {
    seat *self = context;
    self->offered = own;
    self->offered_bytes = sizes[self->ranks.rank];
    pthread_barrier_wait(&self->all->barrier);
    for (int rank = 0; rank < self->ranks.count; ++rank) {
        const seat *other = self->all->seats + rank;
        if (other->offered_bytes != sizes[rank]) cr_assert_fail("the ranks are out of step");
        if (sizes[rank]) memcpy((char *)all + offsets[rank], other->offered, (size_t)sizes[rank]);
    }
    pthread_barrier_wait(&self->all->barrier);
}

static void transpose(void *context, const int *to_each, int *from_each) {
    seat *self = context;
    self->offered = to_each;
    pthread_barrier_wait(&self->all->barrier);
    for (int rank = 0; rank < self->ranks.count; ++rank)
        from_each[rank] = ((const int *)self->all->seats[rank].offered)[self->ranks.rank];
    pthread_barrier_wait(&self->all->barrier);
}

static void start(void *context, const throng_message *receives, int receive_count,
                  const throng_message *sends, int send_count) {
    seat *self = context;
    self->receives = receives, self->receive_count = receive_count;
    self->sends = sends, self->send_count = send_count;
}

/* Copying only now shows if a rank has touched its messages in between. */
static void finish(void *context) {
    seat *self = context;
    pthread_barrier_wait(&self->all->barrier);
    int matched = 0;
    for (const seat *from = self->all->seats; from < self->all->seats + self->ranks.count; ++from) {
        for (const throng_message *sent = from->sends; sent < from->sends + from->send_count;
             ++sent) {
            if (sent->rank != self->ranks.rank) continue;
            const throng_message *wanted = self->receives + matched;
            if (matched++ == self->receive_count || wanted->rank != from->ranks.rank ||
                wanted->bytes != sent->bytes)
                cr_assert_fail("a send has no receive of its size");
            memcpy(wanted->data, sent->data, (size_t)sent->bytes);
        }
    }
    if (matched != self->receive_count) cr_assert_fail("a receive has no send");
    pthread_barrier_wait(&self->all->barrier);
}

static void *sit(void *context) {
    const seat *self = context;
    self->all->work(&self->ranks, self->all->context);
    return NULL;
}

void on_each_rank(int count, void (*work)(const throng_ranks *ranks, void *context),
                  void *context) {
    seat seats[MOST_RANKS];
    pthread_t threads[MOST_RANKS];
    meeting all = {.seats = seats, .work = work, .context = context};
    pthread_barrier_init(&all.barrier, NULL, (unsigned)count);
    for (int rank = 0; rank < count; ++rank)
        seats[rank] = (seat){
            .all = &all, .ranks = {rank, count, seats + rank, gather, transpose, start, finish}};
    for (int rank = 0; rank < count; ++rank)
        cr_assert_eq(pthread_create(threads + rank, NULL, sit, seats + rank), 0);
    for (int rank = 0; rank < count; ++rank) pthread_join(threads[rank], NULL);
    pthread_barrier_destroy(&all.barrier);
}
