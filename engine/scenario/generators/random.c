/* OpenMAS's agents in random states. */
#include "engine/scenario/draws.h"
#include "engine/scenario/generators/generator.h"

enum { POSITION_GAIN, VELOCITY_GAIN, WAYPOINT_RADIUS };

/* For so many agents the gain is 10. With more it grows, so that their density stays the same. */
#define USUAL_COUNT 10.0

#define GAIN_PARAMETERS                                                                            \
    {"position_gain",                                                                              \
     THRONG_AUTO,                                                                                  \
     "auto",                                                                                       \
     {0, 1e9, false},                                                                              \
     "m by which each draw is multiplied; 10 for up to 10 agents"},                                \
        {"velocity_gain", 1, "1", {0, 1e3, false}, "m/s, likewise"}

static throng_status settle(generator_input *input, placement_kind kind) {
    placement *rule = &input->layout;
    *rule = throng_default_placement(kind, input->count, input->dimensions);
    rule->position_gain *=
        pow(fmax((double)input->count / USUAL_COUNT, 1), 1.0 / input->dimensions);
    if (input->value[POSITION_GAIN] != THRONG_AUTO)
        rule->position_gain = input->value[POSITION_GAIN];
    rule->velocity_gain = input->value[VELOCITY_GAIN];
    return THRONG_OK;
}

static throng_status settle_normal(generator_input *input) { return settle(input, PLACE_NORMAL); }
static throng_status settle_uniform(generator_input *input) { return settle(input, PLACE_UNIFORM); }

static void make_waypoint(const generator_input *input, size_t index,
                          throng_waypoint_def *waypoint) {
    const spot place =
        throng_place(&input->layout, index, (draw_key){input->seed, index, WAYPOINT_DRAWS});
    memcpy(waypoint->position, place.position, sizeof place.position);
    waypoint->radius = input->value[WAYPOINT_RADIUS];
}

const generator throng_random_normal_generator = {
    .summary = "OpenMAS: normally distributed positions and velocities, and no goals",
    .default_count = "10",
    .worlds = ALSO_3D,
    .parameters = {GAIN_PARAMETERS},
    .settle = settle_normal,
    .make_agent = throng_make_placed_agent,
};

const generator throng_random_uniform_generator = {
    .summary = "OpenMAS: uniformly distributed ones, and a random waypoint each",
    .default_count = "10",
    .worlds = ALSO_3D,
    .parameters = {GAIN_PARAMETERS, WAYPOINT_RADIUS_PARAMETER(0.5)},
    .settle = settle_uniform,
    .make_agent = throng_make_placed_agent,
    .make_waypoint = make_waypoint,
};
