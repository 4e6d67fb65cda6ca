/* Pictures of the world, for the figures and the animation. */
#ifndef THRONG_BENCH_REPORT_RUN_SCENE_H
#define THRONG_BENCH_REPORT_RUN_SCENE_H

#include "bench/report/run/footage.h"

/* Where a sample of the bodies has been. Agents come first. */
typedef struct {
    size_t agents, count, frames;
    size_t *bodies;
    point *places; /* by frame, then body; the frames wrap round */
    size_t added;
} trails;

trails new_trails(const footage *run, size_t most_agents, size_t frames);
void free_trails(trails *paths);

/* With the loaded frame. */
void extend_trails(trails *paths, const footage *run);

/* A panel over the run's view, with what does not move. */
panel *add_stage(chart *figure, const footage *run, const char *title, view seen);

void add_trails(panel *plot, const footage *run, const trails *paths);

/* The sample's bodies, as the loaded frame has them. */
void add_bodies(panel *plot, const footage *run, const trails *sample);

layer *add_body(panel *plot, int style, const footage *run, size_t body, const double position[3],
                const double attitude[4]);

#endif
