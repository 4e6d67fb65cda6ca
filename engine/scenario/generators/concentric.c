/* OpenMAS's encounters in which all meet at the centre, each bound for a waypoint opposite. */
#include "engine/scenario/generators/generator.h"

enum { RADIUS, WAYPOINT_DISTANCE, WAYPOINT_RADIUS, STEP_ANGLE };

#define DISTANCE_PARAMETER(name, summary) {name, THRONG_AUTO, "auto", {0, 1e9, false}, summary}
#define WAYPOINT_PARAMETERS(radius)                                                                \
    DISTANCE_PARAMETER("waypoint_distance",                                                        \
                       "m from the centre to each waypoint; as far as the agents start"),          \
        WAYPOINT_RADIUS_PARAMETER(radius)

static throng_status settle_radii(generator_input *input, double usual, double fitting) {
    if (input->value[RADIUS] == THRONG_AUTO) input->value[RADIUS] = fmax(usual, fitting);
    if (input->value[WAYPOINT_DISTANCE] == THRONG_AUTO)
        input->value[WAYPOINT_DISTANCE] = input->value[RADIUS];
    return THRONG_OK;
}

static throng_status settle_ring(generator_input *input) {
    input->layout = throng_default_placement(PLACE_RING, input->count, input->dimensions);
    return settle_radii(input, 10, input->radius * 6 * (double)input->count / (2 * M_PI));
}

/* More than eight at the usual angle would start on top of each other. */
static throng_status settle_angle(generator_input *input) {
    input->layout = throng_default_placement(PLACE_ARC, input->count, input->dimensions);
    input->layout.step_angle = input->value[STEP_ANGLE] == THRONG_AUTO
                                   ? 2 * M_PI / fmax((double)input->count, 8)
                                   : input->value[STEP_ANGLE];
    return settle_radii(input, 250, input->radius * 6 * (double)input->count / (2 * M_PI));
}

static throng_status settle_sphere(generator_input *input) {
    input->layout = throng_default_placement(PLACE_SPHERE, input->count, input->dimensions);
    return settle_radii(input, 10, input->radius * 2 * sqrt((double)input->count));
}

static spot spot_at(const generator_input *input, size_t index, double radius, double speed) {
    placement rule = input->layout;
    rule.radius = radius;
    rule.speed = speed;
    return throng_place(&rule, index, (draw_key){0});
}

static void make_agent(const generator_input *input, size_t index, throng_agent_def *agent) {
    const spot place = spot_at(input, index, input->value[RADIUS],
                               input->layout.kind == PLACE_ARC ? agent->pref_speed : 0);
    throng_stand_at(&place, input->dimensions, agent);
}

static void make_waypoint(const generator_input *input, size_t index,
                          throng_waypoint_def *waypoint) {
    const spot place = spot_at(input, index, -input->value[WAYPOINT_DISTANCE], 0);
    memcpy(waypoint->position, place.position, sizeof place.position);
    waypoint->radius = input->value[WAYPOINT_RADIUS];
}

const generator throng_concentric_ring_generator = {
    .summary = "OpenMAS: a ring, each agent bound for a waypoint opposite",
    .default_count = "10",
    .worlds = ALSO_3D,
    .parameters = {DISTANCE_PARAMETER("ring_radius", "m; 10, or what puts agents 6 radii apart"),
                   WAYPOINT_PARAMETERS(0.1)},
    .settle = settle_ring,
    .make_agent = make_agent,
    .make_waypoint = make_waypoint,
};

const generator throng_concentric_angle_generator = {
    .summary = "OpenMAS: the same from a wide arc, at 18 m/s from the start",
    .default_count = "10",
    .worlds = ALSO_3D,
    .parameters = {DISTANCE_PARAMETER("ring_radius", "m; 250, or what puts agents 6 radii apart"),
                   WAYPOINT_PARAMETERS(0.5),
                   {"angle",
                    THRONG_AUTO,
                    "auto",
                    {0, 2 * M_PI, false},
                    "rad between agents; an eighth of a turn, or what fits them all"}},
    .settle = settle_angle,
    .make_agent = make_agent,
    .make_waypoint = make_waypoint,
};

const generator throng_concentric_sphere_generator = {
    .summary = "OpenMAS: the same from a sphere",
    .default_count = "10",
    .worlds = ONLY_3D,
    .parameters = {DISTANCE_PARAMETER("sphere_radius", "m; 10, or what puts agents 6 radii apart"),
                   WAYPOINT_PARAMETERS(0.5)},
    .settle = settle_sphere,
    .make_agent = make_agent,
    .make_waypoint = make_waypoint,
};
