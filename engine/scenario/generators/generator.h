/* Built-in scenarios. An agent is a function of its index alone, so any part of a swarm can be
 * made without the rest. All are laid out round (0, 0). */
#ifndef THRONG_ENGINE_SCENARIO_GENERATORS_GENERATOR_H
#define THRONG_ENGINE_SCENARIO_GENERATORS_GENERATOR_H

#include <throng/bodies.h>
#include <throng/formation.h>
#include <throng/obstacles.h>

#include "engine/scenario/placements.h"

// clang-format off
#define THRONG_GENERATORS(X)                                                                       \
    X(crowd, "crowd") X(circle, "circle") X(sphere, "sphere") X(blocks, "blocks")                  \
    X(crossing, "crossing") X(counterflow, "counterflow") X(bottleneck, "bottleneck")              \
    X(clusters, "clusters") X(street, "street") X(outlier, "outlier") X(jam, "jam")                \
    X(mixed, "mixed") X(pillars, "pillars") X(form_up, "form-up")                                  \
    X(concentric_ring, "concentric-ring") X(concentric_angle, "concentric-angle")                  \
    X(concentric_sphere, "concentric-sphere") X(two_lines, "two-lines") X(corridor, "corridor")    \
    X(formation_split, "formation-split") X(four_obstacles, "four-obstacles")                      \
    X(obstacle_track, "obstacle-track") X(waypoint_curve, "waypoint-curve")                        \
    X(right_angle, "right-angle") X(random_normal, "random-normal")                                \
    X(random_uniform, "random-uniform") X(boids, "boids") X(earth_orbit, "earth-orbit")
// clang-format on

enum { MOST_GENERATOR_PARAMETERS = 4, MOST_LINKS_MADE = 3 };

#define WAYPOINT_RADIUS_PARAMETER(radius) {"waypoint_radius", radius, #radius, {0, 1e9, false}, "m"}

/* Makes seeds differ in a regular layout. */
#define USUAL_JITTER_RADII 0.2
/* A time_horizon_obstacles that lets agents keep their speed between close walls. */
#define INDOOR_HORIZON 0.5

typedef struct {
    const char *name;
    double default_value; /* THRONG_AUTO if the generator derives it */
    const char *default_text;
    value_range range;
    const char *summary;
} generator_parameter;

typedef struct {
    size_t count;
    uint64_t seed;
    double value[MOST_GENERATOR_PARAMETERS];
    bool given[MOST_GENERATOR_PARAMETERS]; /* by the scenario */
    double radius;                         /* of the largest group */
    int dimensions;
    placement layout; /* for settle() to fill in, if the generator has a use for one */
} generator_input;

typedef struct {
    const char *summary;
    const char *default_count;
    enum { ONLY_2D, ALSO_3D, ONLY_3D } worlds;
    double jitter_radii;                                       /* the default of "jitter" */
    generator_parameter parameters[MOST_GENERATOR_PARAMETERS]; /* unused ones have no name */
    /* Optional. Changes the agent defaults, before the scenario's own apply. */
    void (*set_defaults)(throng_agent_def *defaults);
    /* Optional. Derives the parameters that were left to it, and refuses what cannot be made. */
    throng_status (*settle)(generator_input *input);
    /* `agent` starts as the defaults. NULL where its keys list the agents. */
    void (*make_agent)(const generator_input *input, size_t index, throng_agent_def *agent);
    /* Optional. False past the last obstacle. In the plane, the box's z is not used. */
    bool (*make_obstacle)(const generator_input *input, size_t index, throng_solid_def *box);
    /* Optional, and for one agent. The second returns how many it has made. */
    void (*make_waypoint)(const generator_input *input, size_t index,
                          throng_waypoint_def *waypoint);
    size_t (*make_links)(const generator_input *input, size_t index, throng_link *links);
} generator;

#define DECLARE_GENERATOR(prefix, name) extern const generator throng_##prefix##_generator;
THRONG_GENERATORS(DECLARE_GENERATOR)
#undef DECLARE_GENERATOR

/* Gives NULL for a name that is not built in. */
const generator *throng_find_generator(const char *name);
throng_status throng_unknown_generator(const char *kind, const char *name);

/* A copy of the document, over the keys that keys.json has for its generator. */
throng_status throng_with_built_in_keys(json_t *root, json_t **merged);

/* A make_agent that follows the input's layout. */
void throng_make_placed_agent(const generator_input *input, size_t index, throng_agent_def *agent);

void throng_pedestrian_defaults(throng_agent_def *defaults);
void throng_indoor_defaults(throng_agent_def *defaults);

#endif
