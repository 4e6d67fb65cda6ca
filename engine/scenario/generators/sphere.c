#include "engine/scenario/generators/generator.h"

static void make_agent(const generator_input *input, size_t index, throng_agent_def *agent) {
    double radius = input->value[0];
    if (radius == THRONG_AUTO) radius = agent->radius * fmax(10, 2 * sqrt((double)input->count));
    placement rule = throng_default_placement(PLACE_SPHERE, input->count, 3);
    rule.radius = radius;
    const spot place = throng_place(&rule, index, (draw_key){0});
    for (int axis = 0; axis < 3; ++axis) {
        agent->position[axis] = place.position[axis];
        agent->goal[axis] = -place.position[axis];
    }
    agent->has_goal = true;
}

const generator throng_sphere_generator = {
    .summary = "agents evenly on a sphere, each bound for the opposite point",
    .default_count = "100",
    .worlds = ONLY_3D,
    .jitter_radii = USUAL_JITTER_RADII,
    .parameters = {{"sphere_radius",
                    THRONG_AUTO,
                    "auto",
                    {0, 1e9, false},
                    "m; puts agents 6 radii apart, and is at least 10 radii"}},
    .make_agent = make_agent,
};
