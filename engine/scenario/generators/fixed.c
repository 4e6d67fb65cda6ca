/* OpenMAS's scenarios with a fixed number of agents. All of each is in keys.json. */
#include "engine/scenario/generators/generator.h"

#define FIXED(name, count, dimensions, text)                                                       \
    const generator throng_##name##_generator = {                                                  \
        .summary = "OpenMAS: " text, .default_count = #count, .worlds = dimensions}

FIXED(four_obstacles, 4, ALSO_3D, "four agents without goals fly at four round obstacles");
FIXED(obstacle_track, 1, ALSO_3D, "one agent passes three round obstacles");
FIXED(waypoint_curve, 1, ALSO_3D, "one agent follows three waypoints on an arc");
FIXED(right_angle, 1, ONLY_3D, "one agent turns a right angle, climbing");
FIXED(earth_orbit, 0, ONLY_3D, "the Earth, the Moon and the space station, for 92 minutes");
