/* OpenMP regions for work that is shared out thousands of times a second. While other programs
 * hold the cores, they take fewer threads; see crowding.h. */
#ifndef THRONG_ENGINE_SUPPORT_THREADS_H
#define THRONG_ENGINE_SUPPORT_THREADS_H

typedef void share_job(void *context, int share, int shares);

/* Runs the job once for each share, on up to as many threads. Shares must not wait for each other.
 * Returns `shares`, or fewer if OpenMP's settings allow no more threads. */
int throng_share_out(int shares, share_job *job, void *context);

/* How many threads that many shares would get now. */
int throng_threads_at_hand(int shares);

/* From now on, OpenMP's threads end before each fork. A child would wait for them for ever. */
void throng_expect_forks(void);

/* Visits the indices below `count`, handing them out in small runs. No two visits that overlap in
 * time have the same `share`, which is below `shares`. */
typedef void index_job(void *context, int index, int share);
void throng_visit_all(int shares, int count, index_job *visit, void *context);

#endif
