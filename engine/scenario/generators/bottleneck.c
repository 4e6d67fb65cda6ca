#include "engine/scenario/generators/formation.h"
#include "engine/support/error.h"

enum { DOOR = SPACING + 1, ONCOMING, CLEAR_RANKS = 2 };

/* Agents leave in no fixed order, so their goals are far enough apart to walk between. */
#define GOAL_SPREAD 1.5

/* The last agents start outside, and go in. */
static size_t leaving_count(const generator_input *input) {
    return input->count - (size_t)round(input->value[ONCOMING] * (double)input->count);
}

/* Both crowds form up as the larger does. */
static size_t larger_count(const generator_input *input) {
    const size_t leaving = leaving_count(input);
    return leaving > input->count - leaving ? leaving : input->count - leaving;
}

static double crowd_width(const generator_input *input) {
    return throng_block_width(input, larger_count(input), 1);
}

static throng_status settle(generator_input *input) {
    THRONG_TRY(throng_settle_spacing(input, 4));
    const double usual = fmax(crowd_width(input) / 5, 6 * input->radius);
    return throng_settle_length(input, DOOR, "door", usual, 2);
}

static formation ranks_of(const generator_input *input) {
    return throng_form_up(input, larger_count(input), crowd_width(input));
}

static void make_agent(const generator_input *input, size_t index, throng_agent_def *agent) {
    const formation ranks = ranks_of(input);
    const size_t leaving = leaving_count(input);
    throng_march(&ranks, index < leaving ? index : index - leaving, CLEAR_RANKS * ranks.spacing,
                 agent);
    /* With its goal on the other side, even an agent without a route slides toward the door. */
    for (int axis = 0; axis < 3; ++axis) agent->goal[axis] *= axis ? -GOAL_SPREAD : GOAL_SPREAD;
    if (index < leaving) return;
    /* Mirrored in the middle of the front wall. */
    agent->position[0] = input->radius - agent->position[0];
    agent->goal[0] = input->radius - agent->goal[0];
}

static bool make_obstacle(const generator_input *input, size_t index, throng_solid_def *box) {
    const formation ranks = ranks_of(input);
    const double door = input->value[DOOR];
    /* The room must hold the goals of those who come in. */
    const double spread = leaving_count(input) < input->count ? GOAL_SPREAD : 1;
    const room inside = {spread * (-ranks.depth - (CLEAR_RANKS + 1) * ranks.spacing), 0,
                         fmax(spread * crowd_width(input), door) + 2 * ranks.spacing, door};
    return throng_make_wall(input, &inside, index, box);
}

const generator throng_bottleneck_generator = {
    .summary = "a crowd leaves a walled room by its one door",
    .default_count = "100",
    .worlds = ALSO_3D,
    .jitter_radii = USUAL_JITTER_RADII,
    .parameters = {SPACING_PARAMETER(4),
                   LENGTH_PARAMETER("door", "m wide; a fifth of the crowd, and at least 6 radii"),
                   {"oncoming",
                    0,
                    "0",
                    {0, 1, false},
                    "the share of the agents that start outside and go in"}},
    .set_defaults = throng_indoor_defaults,
    .settle = settle,
    .make_agent = make_agent,
    .make_obstacle = make_obstacle,
};
