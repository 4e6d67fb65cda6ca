#include "engine/scenario/generators/generator.h"

static throng_status settle(generator_input *input) {
    input->layout = throng_default_placement(PLACE_SPHERE, input->count, input->dimensions);
    input->layout.radius = input->value[0] == THRONG_AUTO
                               ? fmax(10, input->radius * 2 * sqrt((double)input->count))
                               : input->value[0];
    return THRONG_OK;
}

const generator throng_boids_generator = {
    .summary = "OpenMAS: a flock gathers from a sphere, and follows five waypoints on a helix",
    .default_count = "10",
    .worlds = ONLY_3D,
    .parameters = {{"sphere_radius",
                    THRONG_AUTO,
                    "auto",
                    {0, 1e9, false},
                    "m; 10, or what puts agents 6 radii apart"}},
    .settle = settle,
    .make_agent = throng_make_placed_agent,
};
