/* Rules that lay out any number of agents, objects or waypoints. */
#ifndef THRONG_ENGINE_SCENARIO_PLACEMENTS_H
#define THRONG_ENGINE_SCENARIO_PLACEMENTS_H

#include <jansson.h>

#include "engine/world/parameters.h"

typedef enum {
    PLACE_ARC,
    PLACE_RING,
    PLACE_DISC,
    PLACE_LINE,
    PLACE_SPHERE,
    PLACE_RANDOM_SPHERE,
    PLACE_HELIX,
    PLACE_UNIFORM,
    PLACE_NORMAL
} placement_kind;

typedef struct {
    placement_kind kind;
    size_t count;
    int dimensions;
    double center[AXES], axis[AXES], from[AXES], to[AXES];
    double radius, start_angle, step_angle, spacing, heading, speed;
    double position_gain, velocity_gain;
} placement;

typedef struct {
    double position[AXES], velocity[AXES], facing[AXES];
} spot;

/* Which random numbers a placement takes. */
typedef struct {
    uint64_t seed;
    size_t index;
    int first;
} draw_key;

placement throng_default_placement(placement_kind kind, size_t count, int dimensions);
throng_status throng_read_placement(json_t *object, int dimensions, placement *read);

spot throng_place(const placement *rule, size_t nth, draw_key draws);
/* The radius of a disc's outer ring, in spacings. */
size_t throng_disc_rings(size_t count);

/* Gives the agent the spot's position, velocity and attitude. */
void throng_stand_at(const spot *place, int dimensions, throng_agent_def *agent);
void throng_turn_agent(const double *facing, int dimensions, throng_agent_def *agent);

/* A JSON list in which an entry with a "placement" stands for many. */
typedef struct {
    json_t *entries;
    size_t count;
    size_t *ends; /* of each entry; NULL if none has a placement */
    placement *placements;
} placed_list;

typedef struct {
    json_t *object;
    size_t number;         /* of the entry */
    const placement *rule; /* or NULL */
    size_t nth;
} list_item;

/* `entries` may be NULL. Close the list after a failure too. */
throng_status throng_open_list(json_t *entries, const char *name, int dimensions,
                               placed_list *list);
list_item throng_list_item(const placed_list *list, size_t index);
void throng_close_list(placed_list *list);

#endif
