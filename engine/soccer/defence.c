#include "engine/soccer/defence.h"

#include "engine/soccer/interception.h"
#include "engine/support/error.h"

#define KEEPER_DEPTH 3.0f
/* An opponent this near the ball could be passed to. */
#define THREAT_RANGE 35.0f
/* A marker strays no further from his position. */
#define ZONE 15.0f
#define GOAL_SIDE 1.0f
#define BALL_SIDE 2.0f

static bool in_penalty_area(vecw at) { return at.x < 16.5f - HALF_LENGTH && absw(at.y) < 20.16f; }

static bool is_on_target(const body *ball) {
    const vecw rest = throng_soccer_ball_after(ball, 100);
    if (rest.x >= -HALF_LENGTH || rest.x >= ball->at.x) return false;
    const float share = (ball->at.x + HALF_LENGTH) / (ball->at.x - rest.x);
    return absw(ball->at.y + share * (rest.y - ball->at.y)) < HALF_GOAL + REACH;
}

deed throng_soccer_keep_goal(const view *seen, const tactics *style) {
    const body *me = seen->bodies + KEEPER, *ball = seen->bodies + BALL;
    if (!knows(seen, BALL) || can_kick(me, ball))
        return throng_soccer_perform(seen, KEEPER, (action){.kind = CLEAR}, style);
    const float cycles = throng_soccer_time_to_ball(ball, me->at);
    const vecw meeting = throng_soccer_ball_after(ball, cycles);
    if (in_penalty_area(meeting) &&
        (is_on_target(ball) || cycles < throng_soccer_soonest(seen, KEEPER + 1, BALL)))
        return throng_soccer_perform(seen, KEEPER, (action){.kind = INTERCEPT}, style);
    return throng_soccer_go_to(seen, KEEPER,
                               vec_ahead(our_goal(), towards(our_goal(), ball->at), KEEPER_DEPTH));
}

/* Those nearest our goal come first. Returns how many. */
static int list_threats(const view *seen, int threats[TEAM]) {
    const body *bodies = seen->bodies;
    int count = 0;
    for (int i = TEAM + 1; i < BALL; ++i) {
        if (!knows(seen, i) || !within(bodies[i].at, bodies[BALL].at, THREAT_RANGE)) continue;
        const float depth = distance(bodies[i].at, our_goal());
        int slot = count++;
        for (; slot > 0 && distance(bodies[threats[slot - 1]].at, our_goal()) > depth; --slot)
            threats[slot] = threats[slot - 1];
        threats[slot] = i;
    }
    return count;
}

throng_status throng_soccer_assign_marks(const view *seen, int active, int marked[TEAM]) {
    for (int i = 0; i < TEAM; ++i) marked[i] = NOBODY;
    if (active == NOBODY ||
        throng_soccer_soonest(seen, active, active + 1) < throng_soccer_soonest(seen, TEAM, BALL))
        return THRONG_OK;

    /* Marking each threat is a role, for which the nearest player in whose zone he is does best. */
    int threats[TEAM];
    const int count = list_threats(seen, threats);
    if (!count) return THRONG_OK;
    double potentials[TEAM * TEAM];
    for (int i = 0; i < TEAM; ++i) {
        const vecw position = throng_soccer_position(i, seen->bodies[BALL].at);
        const bool is_free = i != KEEPER && i != active && knows(seen, i);
        for (int nth = 0; nth < count; ++nth) {
            const vecw at = seen->bodies[threats[nth]].at;
            potentials[nth * TEAM + i] = is_free && within(position, at, ZONE)
                                             ? -distance(seen->bodies[i].at, at)
                                             : -INFINITY;
        }
    }
    int32_t given[TEAM];
    THRONG_TRY(throng_assign_roles(potentials, (size_t)count, TEAM, given));
    for (int i = 0; i < TEAM; ++i)
        if (given[i] >= 0) marked[i] = threats[given[i]];
    return THRONG_OK;
}

/* He shuts the lane from the ball to his man, a little on the side of the goal. */
deed throng_soccer_mark(const view *seen, int self, int opponent) {
    const vecw at = seen->bodies[opponent].at;
    const vecw in_lane = vec_ahead(at, towards(at, seen->bodies[BALL].at), BALL_SIDE);
    return throng_soccer_go_to(seen, self, vec_ahead(in_lane, towards(at, our_goal()), GOAL_SIDE));
}
