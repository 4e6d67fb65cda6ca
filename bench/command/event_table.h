/* Events as CSV. Without a file, these do nothing. */
#ifndef THRONG_BENCH_COMMAND_EVENT_TABLE_H
#define THRONG_BENCH_COMMAND_EVENT_TABLE_H

#include <stdio.h>
#include <throng/throng.h>

void write_events_header(FILE *file);

/* From the events' callback, while the world has the poses of their step. */
throng_status write_events(FILE *file, throng_world *world, const throng_event *events,
                           size_t count);

#endif
