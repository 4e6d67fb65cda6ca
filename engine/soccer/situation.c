#include "engine/soccer/situation.h"

#include "engine/soccer/interception.h"
#include "engine/soccer/perception.h"
#include "engine/support/error.h"

#define PASSING_RANGE 28.0f
/* Or two players side by side would pass to and fro in every cycle. */
#define SHORTEST_PASS 5.0f
#define CONE_SLOPE 0.5f
#define SPACE_RADIUS 5.0f
#define DIAGONAL 0.70710678f

vecw throng_soccer_pass_point(vecw at, int way, float lead) {
    static const vecw ways[WAYS] = {{0, 0},
                                    {1, 0},
                                    {DIAGONAL, DIAGONAL},
                                    {0, 1},
                                    {-DIAGONAL, DIAGONAL},
                                    {-1, 0},
                                    {-DIAGONAL, -DIAGONAL},
                                    {0, -1},
                                    {DIAGONAL, -DIAGONAL}};
    return vec_ahead(at, ways[way], lead);
}

bool throng_soccer_is_blocked(const view *seen, vecw from, vecw to) {
    if (within(from, to, SHORTEST_PASS)) return true;
    if (!on_pitch(to) || is_unseen(seen, from) || is_unseen(seen, to)) return true;
    const vecw pass = vec_sub(to, from);
    bool blocked = false;
    for (int i = TEAM; i < BALL; ++i) {
        const vecw way = vec_sub(seen->bodies[i].at, from);
        const bool nearer = vec_square(way) < vec_square(pass);
        const bool in_cone = absw(vec_cross(pass, way)) < CONE_SLOPE * vec_dot(pass, way);
        blocked |= nearer & in_cone & knows(seen, i);
    }
    return blocked;
}

static bool has_opponent(const view *seen, vecw centre, float radius) {
    for (int i = TEAM; i < BALL; ++i)
        if (knows(seen, i) && within(centre, seen->bodies[i].at, radius)) return true;
    return false;
}

bool throng_soccer_has_space_ahead(const view *seen, vecw from) {
    const vecw centre = throng_soccer_pass_point(from, NORTH, SPACE_RADIUS);
    return on_pitch(centre) && !is_unseen(seen, centre) &&
           !has_opponent(seen, centre, SPACE_RADIUS);
}

/* The sequence is the active player and then the receivers. Whoever is left is passive. */
static throng_status assign_roles(const view *seen, situation *now) {
    const body *ball = seen->bodies + BALL;
    double potentials[1 + RECEIVERS][TEAM];
    for (int i = 0; i < TEAM; ++i) {
        const vecw at = seen->bodies[i].at;
        const bool eligible = i != KEEPER && knows(seen, i) && knows(seen, BALL);
        /* In the order of 1 / time, but defined at 0. */
        potentials[0][i] = eligible ? -throng_soccer_time_to_ball(ball, at) : -INFINITY;
        const float receiving =
            1 / maxw(1, distance(at, their_goal())) + (float)within(at, ball->at, PASSING_RANGE);
        for (int nth = 0; nth < RECEIVERS; ++nth)
            potentials[1 + nth][i] = eligible ? receiving : -INFINITY;
    }
    int32_t given[TEAM];
    THRONG_TRY(throng_assign_roles(potentials[0], 1 + RECEIVERS, TEAM, given));

    now->roles[KEEPER] = THRONG_SOCCER_KEEPER;
    for (int i = KEEPER + 1; i < TEAM; ++i) {
        if (given[i] < 0) {
            now->roles[i] = knows(seen, i) ? THRONG_SOCCER_PASSIVE : THRONG_SOCCER_NO_ROLE;
        } else if (given[i] == 0) {
            now->active = i;
            now->roles[i] =
                can_kick(seen->bodies + i, ball) ? THRONG_SOCCER_PASSER : THRONG_SOCCER_INTERCEPTOR;
        } else {
            now->receivers[now->receiver_count++].player = i;
            now->roles[i] = THRONG_SOCCER_RECEIVER;
        }
    }
    return THRONG_OK;
}

static void weigh_passes(const view *seen, const tactics *style, situation *now, int nth) {
    const throng_soccer_values *values = &style->values;
    const bool has_ball = now->roles[now->active] == THRONG_SOCCER_PASSER;
    const bool relayed = has_ball && style->coordinated && now->receiver_count == RECEIVERS;
    const vecw from = seen->bodies[now->active].at;
    const vecw other = seen->bodies[now->receivers[RECEIVERS - 1 - nth].player].at;
    receiver *to = now->receivers + nth;
    for (int way = 0; way < WAYS; ++way) {
        const vecw point =
            throng_soccer_pass_point(seen->bodies[to->player].at, way, style->pass_lead);
        const float remoteness = minw(1, distance(point, their_goal()) / (2 * HALF_LENGTH));
        to->worth[way] = values->pass_near + (values->pass_far - values->pass_near) * remoteness;
        /* The cone misses an opponent behind the point, who may win the race to it. */
        const bool safe = !has_opponent(seen, point, style->pass_lead + REACH);
        to->open[way] = safe && !throng_soccer_is_blocked(seen, from, point);
        to->open_after[way] = safe && relayed && !throng_soccer_is_blocked(seen, other, point);
    }
}

throng_status throng_soccer_assess(const view *seen, const tactics *style, situation *now) {
    *now = (situation){.active = NOBODY};
    THRONG_TRY(assign_roles(seen, now));
    if (now->active == NOBODY) return THRONG_OK;
    const bool has_ball = now->roles[now->active] == THRONG_SOCCER_PASSER;
    for (int nth = 0; nth < now->receiver_count && (has_ball || style->coordinated); ++nth)
        weigh_passes(seen, style, now, nth);
    const vecw at = seen->bodies[now->active].at;
    now->space_ahead = has_ball && throng_soccer_has_space_ahead(seen, at);
    now->before_goal = at.x > 36 && absw(at.y) < 12;
    return THRONG_OK;
}
