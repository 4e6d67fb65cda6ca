/* What a player can do in one cycle, and how bodies move. */
#ifndef THRONG_ENGINE_SOCCER_PHYSICS_H
#define THRONG_ENGINE_SOCCER_PHYSICS_H

#include "engine/soccer/pitch.h"

#define FULL_DASH 0.6f

/* At most one of the three is used. */
typedef struct {
    float dash;   /* acceleration along the body */
    float moment; /* radians that a player at rest would turn */
    bool kicks;
    vecw kick; /* the ball's acceleration */
} command;

/* A moment turns a player by this many times less. */
static inline float inertia_of(const body *player) { return 1 + 5 * vec_length(player->velocity); }

/* The most acceleration that he can give a ball within his reach. */
float throng_soccer_kick_limit(const body *player, const body *ball);

/* `noise` is random bits, or 0 for the motion that one would expect. */
void throng_soccer_move_player(body *player, const command *order, uint32_t noise);
void throng_soccer_move_ball(body *ball, vecw kick, uint32_t noise);

#endif
