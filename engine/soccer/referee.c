/* Goals, restarts and the count of passes. There are no set pieces: a restart puts the ball at a
 * player's feet and the other team at a distance. */
#include "engine/soccer/match.h"

#define FREE_DISTANCE 9.15f

static int nearest_player(const body *bodies, int first, int end) {
    int nearest = first;
    for (int i = first + 1; i < end; ++i)
        if (vec_square(vec_sub(bodies[i].at, bodies[BALL].at)) <
            vec_square(vec_sub(bodies[nearest].at, bodies[BALL].at)))
            nearest = i;
    return nearest;
}

static void restart(throng_soccer *match, int team, vecw spot) {
    body *bodies = match->bodies;
    const vecw forward = for_team(team, vec(1, 0));
    bodies[BALL] = (body){.at = spot};
    bodies[nearest_player(bodies, team * TEAM + 1, (team + 1) * TEAM)] =
        (body){.at = vec_ahead(spot, forward, -0.5f), .facing = forward};
    for (int i = 0; i < TEAM; ++i) {
        body *other = &bodies[(1 - team) * TEAM + i];
        if (!within(other->at, spot, FREE_DISTANCE)) continue;
        const vecw away = within(other->at, spot, 0.01f) ? forward : towards(spot, other->at);
        other->at = vec_ahead(spot, away, FREE_DISTANCE);
    }
    match->last_touch = team;
    match->pass.passer = NOBODY;
    match->restarted = true;
}

void throng_soccer_kick_off(throng_soccer *match, int team) {
    for (int i = 0; i < BALL; ++i) {
        const vecw home = throng_soccer_position(i % TEAM, vec_zero());
        const uint32_t bits = draw(match, LINE_UP_DRAWS + i);
        const vecw jitter =
            vec((float)(bits >> 16) * 0x1p-15f - 1, (float)(bits & 0xffff) * 0x1p-15f - 1);
        /* The formation, squeezed into its own half. */
        const vecw at = vec(-50 + (home.x + 50) * 0.7f, home.y);
        match->bodies[i] = (body){.at = for_team(i / TEAM, vec_add(at, jitter)),
                                  .facing = for_team(i / TEAM, vec(1, 0))};
    }
    restart(match, team, vec_zero());
}

static void end_pass(throng_soccer *match, int taker) {
    pass_record *pass = &match->pass;
    if (pass->passer == NOBODY) return;
    throng_soccer_tally *tally = match->result.teams + pass->passer / TEAM;
    tally->passes += 1;
    tally->passes_completed += taker == pass->receiver;
    tally->pass_metres += pass->length;
    pass->passer = NOBODY;
}

/* A second kick before the ball has left the passer replaces the first. */
void throng_soccer_note_kick(throng_soccer *match, int player, const deed *done) {
    const int team = player / TEAM;
    match->last_touch = team;
    match->result.teams[team].shots += done->shoots;
    match->pass = (pass_record){done->passes ? player : NOBODY, team * TEAM + done->receiver,
                                done->pass_length, false};
}

/* A pass ends with the next player who can kick the ball; of several, with the nearest. */
static void follow_pass(throng_soccer *match) {
    pass_record *pass = &match->pass;
    if (pass->passer == NOBODY) return;
    const body *bodies = match->bodies, *ball = bodies + BALL;
    pass->left |= !can_kick(bodies + pass->passer, ball);
    int taker = NOBODY;
    for (int i = 0; i < BALL; ++i) {
        if (!can_kick(bodies + i, ball) || (i == pass->passer && !pass->left)) continue;
        if (taker == NOBODY ||
            distance(bodies[i].at, ball->at) < distance(bodies[taker].at, ball->at))
            taker = i;
    }
    if (taker != NOBODY) end_pass(match, taker);
}

static void put_back_in_play(throng_soccer *match, vecw before) {
    const vecw at = match->bodies[BALL].at;
    const int attacking = at.x > 0 ? THRONG_SOCCER_HOME : THRONG_SOCCER_AWAY;
    const int awarded = 1 - match->last_touch;
    vecw spot = vec(limitw(at.x, HALF_LENGTH - 1), limitw(at.y, HALF_WIDTH - 1));
    if (absw(at.x) > HALF_LENGTH) {
        const float share = (HALF_LENGTH - absw(before.x)) / (absw(at.x) - absw(before.x));
        if (absw(before.y + share * (at.y - before.y)) < HALF_GOAL) {
            match->result.teams[attacking].goals += 1;
            throng_soccer_kick_off(match, 1 - attacking);
            return;
        }
        /* A corner, or else a goal kick. */
        spot = awarded == attacking ? vec(spot.x, copysignf(HALF_WIDTH - 1, at.y))
                                    : vec(copysignf(47, at.x), copysignf(9, at.y));
    }
    restart(match, awarded, spot);
}

void throng_soccer_judge(throng_soccer *match, vecw ball_before) {
    match->restarted = false;
    match->result.teams[match->last_touch].possession += 1;
    if (on_pitch(match->bodies[BALL].at)) {
        follow_pass(match);
    } else {
        end_pass(match, NOBODY);
        put_back_in_play(match, ball_before);
    }
}
