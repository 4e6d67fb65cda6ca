/* A match under way, and the stages of its cycle. */
#ifndef THRONG_ENGINE_SOCCER_MATCH_H
#define THRONG_ENGINE_SOCCER_MATCH_H

#include "engine/soccer/perception.h"
#include "engine/soccer/skills.h"
#include "kernels/lanes/random.h"

typedef struct {
    int passer, receiver; /* bodies; NOBODY while no pass is under way */
    float length;
    bool left; /* the ball has been out of the passer's reach */
} pass_record;

struct throng_soccer {
    throng_soccer_def def;
    throng_coordinator *coordinator;
    tactics styles[2];

    uint32_t key; /* of the match's random numbers */
    body bodies[BODIES];
    throng_soccer_role roles[BALL];
    mind minds[BALL];
    bool restarted; /* in the last cycle */
    int last_touch; /* a team */
    pass_record pass;
    throng_soccer_result result;
};

/* Draws below these are each body's noise. */
enum { TACKLE_DRAW = BODIES, LINE_UP_DRAWS };

static inline uint32_t draw(const throng_soccer *match, int nth) {
    return random_bits(match->key, nth, as_signed((uint32_t)match->result.cycles));
}

/* team.c: what each player of a team does, in the team's frame. */
throng_status throng_soccer_decide(throng_soccer *match, int team, deed deeds[TEAM]);

/* referee.c */
void throng_soccer_kick_off(throng_soccer *match, int team);
void throng_soccer_note_kick(throng_soccer *match, int player, const deed *done);
/* After the bodies have moved, and the ball has come from `ball_before`. */
void throng_soccer_judge(throng_soccer *match, vecw ball_before);

#endif
