/* From a view to the roles and the predicates that the rules ask about. */
#ifndef THRONG_ENGINE_SOCCER_SITUATION_H
#define THRONG_ENGINE_SOCCER_SITUATION_H

#include "engine/soccer/rules.h"

/* How a team plays. */
typedef struct {
    bool coordinated, marks;
    float pass_lead;
    throng_soccer_values values;
} tactics;

/* Where a pass to a receiver at this place is aimed. */
vecw throng_soccer_pass_point(vecw at, int way, float lead);

/* Both are cautious about what has not been seen. */
bool throng_soccer_is_blocked(const view *seen, vecw from, vecw to);
bool throng_soccer_has_space_ahead(const view *seen, vecw from);

throng_status throng_soccer_assess(const view *seen, const tactics *style, situation *now);

#endif
