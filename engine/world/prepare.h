/* Bringing what follows from the agents up to date. Only speed depends on the tuning. */
#ifndef THRONG_ENGINE_WORLD_PREPARE_H
#define THRONG_ENGINE_WORLD_PREPARE_H

#include "engine/world/world.h"

/* The largest radius, neighbour count and obstacle range among the agents. */
throng_status throng_find_extremes(throng_world *world);

/* Turns on the optional parts of the step that the world needs, and gives them their memory. */
throng_status throng_prepare_features(throng_world *world);
throng_status throng_prepare_outliers(throng_world *world);

/* Has a device compile what the world needs, and a set of kernels beyond that. */
throng_status throng_compile(throng_world *world, uint32_t more_kernels);
/* Also launches the kernels on no agents, since some drivers compile only then. */
throng_status throng_warm_up(throng_world *world);

/* Sizes the hash's blocks from a sample of the agents. */
throng_status throng_tune_from_sample(throng_world *world);

/* Follows the crowd as it gathers or spreads. */
void throng_tune_from_census(throng_world *world, const tally *census);

#endif
