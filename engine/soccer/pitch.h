/* The pitch and what moves on it, in metres and cycles, with the RoboCup soccer server's figures.
 * All arithmetic is the kernels' own, so no math library can change a match. */
#ifndef THRONG_ENGINE_SOCCER_PITCH_H
#define THRONG_ENGINE_SOCCER_PITCH_H

#include <throng/soccer.h>

#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "kernels/lanes/angle.h"
#include "kernels/lanes/vec.h"

#define HALF_LENGTH THRONG_SOCCER_HALF_LENGTH
#define HALF_WIDTH THRONG_SOCCER_HALF_WIDTH
#define HALF_GOAL THRONG_SOCCER_HALF_GOAL

#define BALL_DECAY 0.94f
#define BALL_TOP_SPEED 2.7f
#define PLAYER_DECAY 0.4f
#define RUNNING_SPEED 1.0f /* that dashing at full power sustains */
#define TOUCHING 0.385f    /* the two radii */
#define KICK_MARGIN 0.7f
#define REACH (TOUCHING + KICK_MARGIN)

/* Bodies are numbered: one team from its keeper on, the other team, the ball. */
enum { NOBODY = -1, KEEPER, TEAM = THRONG_SOCCER_TEAM_SIZE, BALL = 2 * TEAM, BODIES };

typedef struct {
    vecw at, velocity;
    vecw facing; /* a player's, of length 1 */
} body;

/* What a player holds true, with his team first and attacking towards +x. */
typedef struct {
    body bodies[BODIES];
    uint32_t known;  /* a bit for each body */
    uint32_t unseen; /* a bit for each sector round `eye` that he has not looked at lately */
    vecw eye;
} view;

static inline bool knows(const view *seen, int index) { return seen->known >> index & 1; }

static inline float distance(vecw a, vecw b) { return vec_length(vec_sub(b, a)); }
static inline bool within(vecw a, vecw b, float range) {
    return vec_square(vec_sub(b, a)) <= range * range;
}
static inline vecw towards(vecw from, vecw to) { return vec_unit(vec_sub(to, from)); }

/* Radians to the left. */
static inline float angle_from(vecw ahead, vecw way) {
    return atan2w(vec_cross(ahead, way), vec_dot(ahead, way));
}

static inline vecw rotated(vecw way, float radians) {
    const bearingw by = bearing_of(heading_from(radians));
    return vec_ahead(vec_scale(way, by.cos), vec_left(way), by.sin);
}

static inline vecw their_goal(void) { return vec(HALF_LENGTH, 0); }
static inline vecw our_goal(void) { return vec(-HALF_LENGTH, 0); }
static inline bool on_pitch(vecw at) {
    return absw(at.x) <= HALF_LENGTH && absw(at.y) <= HALF_WIDTH;
}

/* Between the pitch's frame and a team's, either way. */
static inline vecw for_team(int team, vecw way) { return team ? vec_neg(way) : way; }

static inline bool can_kick(const body *player, const body *ball) {
    return within(player->at, ball->at, REACH);
}

#endif
