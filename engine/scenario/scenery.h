/* A scenario's objects, waypoints and links, once the world has its agents. */
#ifndef THRONG_ENGINE_SCENARIO_SCENERY_H
#define THRONG_ENGINE_SCENARIO_SCENERY_H

#include "engine/scenario/agent_source.h"

throng_status throng_add_scenario_objects(const agent_source *source, throng_world *world);
throng_status throng_add_scenario_waypoints(const agent_source *source, throng_world *world);
throng_status throng_add_scenario_links(const agent_source *source, throng_world *world);

#endif
