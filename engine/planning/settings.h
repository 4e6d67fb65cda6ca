/* What all of a planner's queries share, once its problem is read and checked. */
#ifndef THRONG_ENGINE_PLANNING_SETTINGS_H
#define THRONG_ENGINE_PLANNING_SETTINGS_H

#include <throng/planner.h>

#include "kernels/planning/models/description.h"

enum { MOST_SAMPLES = 4096, MOST_ROUND_SLOTS = 1 << 22, MOST_PLAN_WARNINGS = 4 };

typedef struct {
    const model_description *description; /* NULL for a user's own */
    int components, axes, dimensions;     /* as the kernels have them */
    bool has_heading;
} model_entry;

typedef struct {
    int model;
    model_entry entry;
    throng_model_def own;
    model_setup setup;
    int state_size, control_size;
    const char *state_names[MOST_COMPONENTS], *control_names[MOST_CONTROLS];
    int node_words;

    plan_params params; /* but for what depends on the query or on the obstacles */
    double *samples;
    double start[MOST_COMPONENTS], goal[MOST_COMPONENTS];
    bool has_goal;
    int goal_size;
    double own_tolerance[MOST_COMPONENTS]; /* of the problem's goal, which may be short */
    double goal_radius, tolerance[MOST_COMPONENTS], resolution[MOST_COMPONENTS];
    double raster_cell; /* 0 unless a map suggests one */

    uint64_t seed;
    int round_size; /* 0 to grow with the search */
    uint64_t most_expansions;
    double most_seconds, most_bytes;
    bool guide, profile, history, verbose;
    const char *warnings[MOST_PLAN_WARNINGS];
} plan_settings;

model_entry throng_model_entry(int model);

/* A state as the words of a node, which lie `stride` apart, and back. Neither touches the cost or
 * the link. */
void throng_encode_state(const plan_settings *settings, const double *origin, const double *state,
                         float *words, size_t stride);
void throng_decode_state(const plan_settings *settings, const double *origin, const float *words,
                         size_t stride, double *state);

/* A sample, or any other control, as a kernel takes it. */
void throng_encode_control(const plan_settings *settings, const double *control, float *words);

#endif
