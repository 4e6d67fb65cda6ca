/* The nine value rules of Kok, Spaan and Vlassis, "Non-communicative multi-robot coordination in
 * dynamic environments" (2005), over a situation that has no geometry left in it. */
#ifndef THRONG_ENGINE_SOCCER_RULES_H
#define THRONG_ENGINE_SOCCER_RULES_H

#include <throng/coordination.h>

#include "engine/soccer/pitch.h"

/* North is +x, and west is +y. */
enum { CENTRE, NORTH, NORTH_WEST, WEST, SOUTH_WEST, SOUTH, SOUTH_EAST, EAST, NORTH_EAST, WAYS };
enum { RECEIVERS = 2 };

typedef struct {
    int player;
    bool open[WAYS];       /* a pass from the active player is not blocked */
    bool open_after[WAYS]; /* nor one from the other receiver */
    double worth[WAYS];
} receiver;

typedef struct {
    throng_soccer_role roles[TEAM];
    int active; /* the passer or the interceptor, or NOBODY */
    receiver receivers[RECEIVERS];
    int receiver_count;
    bool space_ahead, before_goal; /* of a passer */
} situation;

typedef enum { TAKE_POSITION, INTERCEPT, CLEAR, DRIBBLE, SCORE, PASS_TO, MOVE_TO } action_kind;

typedef struct {
    action_kind kind;
    int way;      /* of PASS_TO and MOVE_TO */
    int receiver; /* the player of PASS_TO */
} action;

/* By player. One without a role takes his position, in a component of his own. */
typedef struct {
    action actions[TEAM];
    int components[TEAM];
    double value;
} joint_action;

/* Without `coordinated`, no rule ties one player's action to another's. */
throng_status throng_soccer_solve(throng_coordinator *coordinator, const situation *now,
                                  const throng_soccer_values *values, bool coordinated,
                                  joint_action *best);

#endif
