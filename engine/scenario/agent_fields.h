/* An agent's keys in JSON, and those that objects and waypoints have too. */
#ifndef THRONG_ENGINE_SCENARIO_AGENT_FIELDS_H
#define THRONG_ENGINE_SCENARIO_AGENT_FIELDS_H

#include "engine/scenario/placements.h"

#define LABEL_KEYS "name", "color", "symbol"
#define ATTITUDE_KEYS "roll", "pitch", "heading", "attitude"

/* All read over what is there. */

/* The agent's parameters, equipment, colour and symbol. The object may also have the keys in
 * `others`, which are left unread. */
throng_status throng_read_parameters(json_t *object, const char *const *others, size_t other_count,
                                     throng_agent_def *agent);

/* An entry of "agents", but for its "group", its "algorithm" and the points of its "waypoints". */
throng_status throng_read_agent(list_item item, draw_key draws, int dimensions,
                                throng_agent_def *agent);

throng_status throng_read_label(const json_t *object, throng_label *label);
throng_status throng_read_attitude_keys(const json_t *object, double *attitude);

/* It has a position or a placement, or with `optional` at most one of them. */
throng_status throng_check_place(list_item item, bool optional);

#endif
