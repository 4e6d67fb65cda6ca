#include "engine/soccer/skills.h"

#include "engine/soccer/interception.h"

#define PASS_ARRIVAL 1.2f
#define DRIBBLE_ARRIVAL 0.5f
#define DRIBBLE_LENGTH 4.0f
#define CLEARING_RANGE 30.0f
/* Of the speed he wants. With less, he first brings the ball under control. */
#define ENOUGH_PACE 0.85f
/* A turn costs a cycle, so he runs on while he is off by less than either of these. */
#define NEAR_ENOUGH 0.7f
#define STRAIGHT_ENOUGH 0.2f

vecw throng_soccer_position(int player, vecw ball) {
    static const struct {
        vecw home, pull;
    } places[TEAM] = {{{-50, 0}, {0, 0}},
                      {{-21, 0}, {0.5f, 0.2f}},
                      {{-15, 0}, {0.6f, 0.4f}},
                      {{-16.5f, 10}, {0.6f, 0.25f}},
                      {{-16.5f, -10}, {0.6f, 0.25f}},
                      {{-3, 0.5f}, {0.65f, 0.3f}},
                      {{0, 11}, {0.7f, 0.25f}},
                      {{0, -11}, {0.7f, 0.25f}},
                      {{15, -0.5f}, {0.55f, 0.3f}},
                      {{18, 19}, {0.55f, 0.25f}},
                      {{18, -19}, {0.55f, 0.25f}}};
    const vecw home = places[player].home, pull = places[player].pull;
    return vec(home.x + pull.x * ball.x, limitw(home.y + pull.y * ball.y, 0.8f * HALF_WIDTH));
}

static deed turn_to(const body *me, vecw way) {
    return (deed){.order.moment = angle_from(me->facing, way) * inertia_of(me)};
}

/* Once there, he faces `sight`. */
static deed run_to(const body *me, vecw place, vecw sight) {
    const vecw next = vec_add(me->at, me->velocity), way = vec_sub(place, next);
    if (within(next, place, NEAR_ENOUGH)) return turn_to(me, vec_sub(sight, next));
    const vecw own = in_frame_of(me->facing, way);
    if (own.x < 0 || absw(own.y) > maxw(NEAR_ENOUGH, STRAIGHT_ENOUGH * own.x))
        return turn_to(me, way);
    return (deed){.order.dash = own.x};
}

deed throng_soccer_go_to(const view *seen, int self, vecw place) {
    return run_to(seen->bodies + self, place, seen->bodies[BALL].at);
}

static deed intercept(const body *me, const body *ball) {
    const float cycles = maxw(1, ceilf(throng_soccer_time_to_ball(ball, me->at)));
    return run_to(me, throng_soccer_ball_after(ball, cycles), their_goal());
}

/* Returns whether the ball leaves along `way`, which has length 1. */
static bool kick(const body *me, const body *ball, vecw way, float speed, command *order) {
    const float limit = throng_soccer_kick_limit(me, ball);
    /* What is left after cancelling the ball's motion across the way goes into speed along it. */
    const vecw rolling = in_frame_of(way, ball->velocity);
    const float spare = limit * limit - rolling.y * rolling.y;
    const float most = spare < 0 ? 0 : rolling.x + sqrtw(spare);
    const bool leaves = most >= ENOUGH_PACE * speed;
    const vecw at_feet = vec_ahead(vec_add(me->at, me->velocity), me->facing, 0.5f);
    const vecw wanted = leaves ? vec_scale(way, minw(most, speed)) : vec_sub(at_feet, ball->at);
    *order = (command){.kicks = true, .kick = vec_limit(vec_sub(wanted, ball->velocity), limit)};
    return leaves;
}

static bool kick_to(const body *me, const body *ball, vecw point, float arrival, command *order) {
    const float speed = arrival + (1 - BALL_DECAY) * distance(ball->at, point);
    return kick(me, ball, towards(ball->at, point), minw(speed, BALL_TOP_SPEED), order);
}

/* The middle of the widest angle between two points that has no opponent within the range. */
static vecw widest_gap(const view *seen, vecw right, vecw left, float range) {
    const vecw from = seen->bodies[BALL].at, first = towards(from, right);
    const float span = absw(angle_from(first, vec_sub(left, from)));
    float edges[TEAM + 2] = {0, span};
    int count = 2;
    for (int i = TEAM; i < BALL; ++i) {
        const vecw at = seen->bodies[i].at;
        const float angle = angle_from(first, vec_sub(at, from));
        if (!knows(seen, i) || !within(from, at, range) || angle <= 0 || angle >= span) continue;
        int slot = count++;
        for (; slot > 1 && edges[slot - 1] > angle; --slot) edges[slot] = edges[slot - 1];
        edges[slot] = angle;
    }
    int widest = 1;
    for (int i = 2; i < count; ++i)
        if (edges[i] - edges[i - 1] > edges[widest] - edges[widest - 1]) widest = i;
    return rotated(first, (edges[widest - 1] + edges[widest]) / 2);
}

static vecw clearing_way(const view *seen) {
    const float x = minw(seen->bodies[BALL].at.x + CLEARING_RANGE, HALF_LENGTH);
    return widest_gap(seen, vec(x, -HALF_WIDTH), vec(x, HALF_WIDTH), CLEARING_RANGE);
}

static vecw shooting_way(const view *seen) {
    return widest_gap(seen, vec(HALF_LENGTH, -HALF_GOAL), vec(HALF_LENGTH, HALF_GOAL), HALF_LENGTH);
}

deed throng_soccer_perform(const view *seen, int self, action chosen, const tactics *style) {
    const body *me = seen->bodies + self, *ball = seen->bodies + BALL;
    if (!knows(seen, BALL)) return turn_to(me, vec_left(me->facing));
    deed done = {.receiver = chosen.receiver};
    switch (chosen.kind) {
    case TAKE_POSITION:
        return throng_soccer_go_to(seen, self, throng_soccer_position(self, ball->at));
    case MOVE_TO:
        return throng_soccer_go_to(seen, self,
                                   throng_soccer_pass_point(me->at, chosen.way, style->pass_lead));
    case INTERCEPT: return intercept(me, ball);
    case CLEAR: kick(me, ball, clearing_way(seen), BALL_TOP_SPEED, &done.order); break;
    case SCORE:
        done.shoots = kick(me, ball, shooting_way(seen), BALL_TOP_SPEED, &done.order);
        break;
    case DRIBBLE:
        kick_to(me, ball, throng_soccer_pass_point(me->at, NORTH, DRIBBLE_LENGTH), DRIBBLE_ARRIVAL,
                &done.order);
        break;
    case PASS_TO: {
        const vecw point = throng_soccer_pass_point(seen->bodies[chosen.receiver].at, chosen.way,
                                                    style->pass_lead);
        done.passes = kick_to(me, ball, point, PASS_ARRIVAL, &done.order);
        done.pass_length = distance(ball->at, point);
    }
    }
    return done;
}
