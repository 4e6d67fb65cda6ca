/* When and where a running player meets a rolling ball. */
#ifndef THRONG_ENGINE_SOCCER_INTERCEPTION_H
#define THRONG_ENGINE_SOCCER_INTERCEPTION_H

#include "engine/soccer/pitch.h"

float throng_soccer_time_to_ball(const body *ball, vecw player);
vecw throng_soccer_ball_after(const body *ball, float cycles);

/* The least time among the known players from `first` to before `end`, or FAR. */
float throng_soccer_soonest(const view *seen, int first, int end);

#endif
