#include "engine/scenario/generators/generator.h"
#include "engine/support/error.h"

enum { PADDING, WAYPOINT_RADIUS };
#define LINE_DISTANCE 10.0
#define WAYPOINT_DISTANCE 12.0

static throng_status settle(generator_input *input) {
    return input->count % 2
               ? INVALID("two-lines needs an even number of agents, not %zu", input->count)
               : THRONG_OK;
}

/* The first half starts below the x axis. */
static spot spot_of(const generator_input *input, size_t index) {
    const size_t each = input->count / 2;
    const double side = index < each ? -1 : 1,
                 reach = each > 1 ? input->value[PADDING] * (double)input->count / 4 : 0;
    placement line = throng_default_placement(PLACE_LINE, each, input->dimensions);
    line.from[0] = -reach, line.to[0] = reach;
    line.from[1] = line.to[1] = side * LINE_DISTANCE;
    line.heading = -side * M_PI_2;
    return throng_place(&line, index < each ? index : index - each, (draw_key){0});
}

static void make_agent(const generator_input *input, size_t index, throng_agent_def *agent) {
    const spot place = spot_of(input, index);
    throng_stand_at(&place, input->dimensions, agent);
}

static void make_waypoint(const generator_input *input, size_t index,
                          throng_waypoint_def *waypoint) {
    const spot place = spot_of(input, index);
    waypoint->position[0] = -place.position[0];
    waypoint->position[1] = -copysign(WAYPOINT_DISTANCE, place.position[1]);
    waypoint->radius = input->value[WAYPOINT_RADIUS];
}

const generator throng_two_lines_generator = {
    .summary = "OpenMAS: two lines face each other, and cross diagonally",
    .default_count = "10",
    .worlds = ALSO_3D,
    .parameters = {{"padding", 2, "2", {0, 1e6, false}, "m of line for each agent in it"},
                   WAYPOINT_RADIUS_PARAMETER(0.5)},
    .settle = settle,
    .make_agent = make_agent,
    .make_waypoint = make_waypoint,
};
