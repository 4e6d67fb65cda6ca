/* The interception time is the least root of g(t), the distance to the ball at t less what the
 * player covers by then and his reach. g can have three roots. Newton's method finds the first if,
 * wherever g is not falling, the player's speed stands in for its slope. */
#include "engine/soccer/interception.h"

#include "kernels/lanes/exponential.h"

#define LOG_DECAY (-0.061875404f) /* ln BALL_DECAY */
#define TOLERANCE 1e-3f
enum { MOST_ITERATIONS = 100, LONGEST_SCAN = 1000 };

/* For each unit of the ball's speed. */
static float rolled_in(float cycles) { return (1 - expw(LOG_DECAY * cycles)) / (1 - BALL_DECAY); }

static float shortfall(float speed, vecw player, float t, float *slope) {
    const float x = speed * rolled_in(t), pace = LOG_DECAY * (x - speed / (1 - BALL_DECAY));
    const float apart = distance(player, vec(x, 0));
    *slope = (x - player.x) * pace / maxw(apart, TINY) - RUNNING_SPEED;
    return apart - RUNNING_SPEED * t - REACH;
}

static float least_root(float speed, vecw player) {
    float t = 0, slope;
    for (int i = 0; i < MOST_ITERATIONS; ++i) {
        const float g = shortfall(speed, player, t, &slope);
        if (absw(g) < TOLERANCE || (t == 0 && g < 0)) return t;
        t = maxw(0, t - g / (slope < 0 ? slope : -RUNNING_SPEED));
    }
    int cycle = 0;
    while (cycle < LONGEST_SCAN && shortfall(speed, player, (float)cycle, &slope) > 0) ++cycle;
    /* From further away than the scan goes, the ball has long stopped. */
    return (float)cycle + maxw(shortfall(speed, player, (float)cycle, &slope), 0) / RUNNING_SPEED;
}

double throng_soccer_interception_time(double ball_speed, double x, double y) {
    if (!(fabs(ball_speed) + fabs(x) + fabs(y) < 1e12)) return NAN;
    return least_root((float)ball_speed, vec((float)x, (float)y));
}

float throng_soccer_time_to_ball(const body *ball, vecw player) {
    const float speed = vec_length(ball->velocity);
    const vecw ahead = speed > 0 ? vec_scale(ball->velocity, 1 / speed) : vec(1, 0);
    return least_root(speed, in_frame_of(ahead, vec_sub(player, ball->at)));
}

vecw throng_soccer_ball_after(const body *ball, float cycles) {
    return vec_ahead(ball->at, ball->velocity, rolled_in(cycles));
}

float throng_soccer_soonest(const view *seen, int first, int end) {
    float least = FAR;
    for (int i = first; i < end; ++i)
        if (knows(seen, i))
            least =
                minw(least, throng_soccer_time_to_ball(seen->bodies + BALL, seen->bodies[i].at));
    return least;
}
