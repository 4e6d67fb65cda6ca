/* Throng: collision avoidance and motion planning for large swarms. Units are metres and seconds.
 *
 * The library never prints and never exits. A call that fails returns a status, leaves a message
 * for throng_last_error(), and changes nothing. One thread at a time may use a world or a
 * planner; different ones are independent. */
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

#include <throng/agents.h>
#include <throng/bodies.h>
#include <throng/catalog.h>
#include <throng/coordination.h>
#include <throng/custom.h>
#include <throng/events.h>
#include <throng/formation.h>
#include <throng/metrics.h>
#include <throng/obstacles.h>
#include <throng/planner.h>
#include <throng/ranks.h>
#include <throng/scenario.h>
#include <throng/sensing.h>
#include <throng/soccer.h>
#include <throng/status.h>
#include <throng/world.h>

#endif
