/* How far from its region a rank must know the others' agents, and for how many steps that holds.
 */
#include "engine/support/error.h"
#include "engine/world/world.h"

/* A longer spell has more ghosts, and a shorter one looks at every agent more often. */
enum { LONGEST_SPELL = 32 };
#define MOST_SKIN_REACHES 1.5

static bool detects(const throng_world *world) {
    return world->params.features & FEATURE_BELIEFS ||
           (world->events.on && throng_has_detections(world));
}

throng_status throng_check_split(const throng_world *world) {
    for (int nth = 0; nth < world->customs.count; ++nth)
        if (world->algorithms >> (ALGORITHM_COUNT + nth) & 1U && !world->customs.defs[nth].kernel)
            return INVALID("%s is made of C callbacks, which cannot be split among ranks",
                           world->customs.defs[nth].name);
    if (world->yielding.coordinator) return INVALID("coordination cannot be split among ranks");
    if (world->kits.needs.some_keep_formation)
        return INVALID("formations cannot be split among ranks");
    if (detects(world) && world->kits.needs.some_see_all && swarm_size(world) > MOST_WHO_SEE_ALL)
        return INVALID("detection with an unlimited radius cannot be split among ranks for over %d "
                       "agents, since each rank would need them all. Sensors, objects, boids and "
                       "detection events use it; set agent_defaults.detection_radius",
                       MOST_WHO_SEE_ALL);
    return THRONG_OK;
}

void throng_widen_halo(split_state *split) {
    split->steps_left = 0;
    split->nearest = INFINITY;
}

/* Any pair's distance bounds the search for the closest pair. There are no ghosts yet. */
static throng_status bound_nearest(throng_world *world) {
    split_state *split = world->split;
    if (isfinite(split->nearest)) return THRONG_OK;
    double negated = -throng_least_distance_in_storage(world, 0);
    THRONG_TRY(throng_most_over_ranks(&split->post, &negated, 1));
    split->nearest = -negated;
    return THRONG_OK;
}

/* Between centres, for agents that stand still. */
static double reach_of(const throng_world *world) {
    const step_params *params = &world->params;
    const double radii = 2.0 * params->largest_radius;
    double reach = params->traits & LOOKS ? world->longest_sight : 0;
    if (world->metrics || world->events.on) reach = fmax(reach, radii + world->split->nearest);
    if (world->events.on) reach = fmax(reach, radii + world->events.def.warning_distance);
    if (detects(world))
        reach = fmax(reach, params->largest_radius + 2.0 * CONDITION_MARGIN +
                                world->kits.needs.largest_detection_radius);
    return reach;
}

throng_status throng_plan_spell(throng_world *world) {
    split_state *split = world->split;
    THRONG_TRY(bound_nearest(world));
    /* Two agents can close by twice this in a step. One step more is for the pair that set
     * `nearest`, which may have parted before events first look. */
    const double move = (double)world->params.largest_speed * world->params.dt,
                 reach = reach_of(world);
    split->steps_left = (int)fmax(fmin(MOST_SKIN_REACHES * reach / (2 * move), LONGEST_SPELL), 1);
    split->halo = (float)fmin((reach + 2 * move * (split->steps_left + 1)) * 1.01, 1e30);
    return THRONG_OK;
}
