#include "engine/scenario/duration.h"

#include <math.h>
#include <throng/obstacles.h>

#include "engine/support/error.h"
#include "kernels/lanes/dialect.h"

#define SPARE_SECONDS 60.0
#define TRIP_ALLOWANCE 6.0

static double distance(const double *a, const double *b, size_t dimensions) {
    return hypot(hypot(b[0] - a[0], b[1] - a[1]), dimensions == 3 ? b[2] - a[2] : 0);
}

void throng_note_trip(trip_survey *trips, const throng_agent_def *agent, const grid_map *map) {
    const double speed = agent->max_speed == THRONG_AUTO
                             ? agent->pref_speed
                             : LESSER(agent->pref_speed, agent->max_speed);
    if (!agent->has_goal || speed == 0) return;
    /* hypot is slow, and few trips come near the longest. */
    double square = 0;
    for (int axis = 0; axis < 3; ++axis)
        square += pow(agent->goal[axis] - agent->position[axis], 2);
    if (square >= 0.999 * pow(trips->longest * speed, 2))
        trips->longest = fmax(trips->longest, distance(agent->position, agent->goal, 3) / speed);
    if (map)
        trips->longest =
            fmax(trips->longest, throng_route_bound(map, agent->position, agent->goal) / speed);
    trips->single_file += 2 * agent->radius / speed;
    trips->slowest = GREATER(trips->slowest, 1 / speed);
}

throng_status throng_pool_trips(post_office *post, trip_survey *trips) {
    const void *all;
    THRONG_TRY(throng_gather(post, trips, sizeof *trips, &all));
    trip_survey whole = {0};
    for (int rank = 0; rank < rank_count_of(post); ++rank) {
        const trip_survey *part = (const trip_survey *)all + rank;
        whole.longest = fmax(whole.longest, part->longest);
        whole.single_file += part->single_file;
        whole.slowest = fmax(whole.slowest, part->slowest);
    }
    *trips = whole;
    return THRONG_OK;
}

/* About half of the way round. */
static double detour_round(const throng_world *world, size_t index) {
    throng_solid_def solid;
    throng_obstacle_def polygon;
    if (throng_world_get_info(world).dimensions == 3)
        return throng_world_get_solid(world, index, &solid) == THRONG_OK
                   ? distance(solid.min, solid.max, 3) + M_PI * solid.radius
                   : 0;
    if (throng_world_get_obstacle(world, index, &polygon) != THRONG_OK) return 0;
    double length = 0;
    for (size_t i = 0; i < polygon.vertex_count; ++i)
        length += distance(polygon.vertices + 2 * i,
                           polygon.vertices + 2 * ((i + 1) % polygon.vertex_count), 2);
    return length / 2;
}

double throng_default_duration(const trip_survey *trips, const throng_world *world,
                               size_t in_the_way) {
    double seconds = trips->longest;
    if (throng_world_obstacle_count(world)) seconds += trips->single_file;
    for (size_t i = 0; i < in_the_way; ++i) seconds += detour_round(world, i) * trips->slowest;
    return SPARE_SECONDS + TRIP_ALLOWANCE * seconds;
}
