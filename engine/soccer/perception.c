#include "engine/soccer/perception.h"

#include "engine/soccer/physics.h"

/* Confidence is 1 - age / 100. It must be 0.88 for a player and 0.90 for the ball. */
enum { OLDEST_PLAYER = 12, OLDEST_BALL = 10, FORGOTTEN = 100 };
#define HALF_CONE (QUARTER_TURN / 2)
/* Looking this far to either side of the ball still keeps it in the cone. */
#define GLANCE 0.6f

void throng_soccer_view_all(const body bodies[BODIES], int team, view *truth) {
    for (int i = 0; i < BODIES; ++i) {
        const body *real = bodies + (i == BALL ? BALL : (i + team * TEAM) % BALL);
        truth->bodies[i] = (body){for_team(team, real->at), for_team(team, real->velocity),
                                  for_team(team, real->facing)};
    }
    truth->known = (1U << BODIES) - 1;
    truth->unseen = 0;
    truth->eye = vec_zero();
}

void throng_soccer_learn_all(mind *own, const view *truth) {
    *own = (mind){.seen = *truth, .gaze = vec(1, 0)};
}

static void extrapolate(mind *own) {
    for (int i = 0; i < BODIES; ++i) {
        own->ages[i] = mini(own->ages[i] + 1, FORGOTTEN);
        body *believed = own->seen.bodies + i;
        if (i == BALL)
            throng_soccer_move_ball(believed, vec_zero(), 0);
        else if (knows(&own->seen, i))
            throng_soccer_move_player(believed, &(command){0}, 0);
    }
    for (int i = 0; i < SECTORS; ++i)
        own->sector_ages[i] = mini(own->sector_ages[i] + 1, FORGOTTEN);
}

static bool is_visible(vecw eye, vecw ahead, vecw at) {
    const vecw way = in_frame_of(ahead, vec_sub(at, eye));
    return absw(way.y) <= way.x || within(eye, at, FELT_RANGE);
}

static void look(mind *own, const body *me, const view *truth) {
    /* The neck turns a quarter either way, and takes no command. */
    const vecw ahead = rotated(me->facing, limitw(angle_from(me->facing, own->gaze), QUARTER_TURN));
    for (int i = 0; i < BODIES; ++i) {
        if (is_visible(me->at, ahead, truth->bodies[i].at)) {
            own->seen.bodies[i] = truth->bodies[i];
            own->ages[i] = 0;
        } else if (i == BALL && is_visible(me->at, ahead, own->seen.bodies[i].at)) {
            own->ages[i] = FORGOTTEN; /* it is not where he thought */
        }
    }
    const unsigned first = sector_of(rotated(ahead, HALF_TURN / SECTORS - HALF_CONE));
    for (unsigned i = 0; i < SECTORS / 4; ++i) own->sector_ages[(first + i) % SECTORS] = 0;
    own->looks += 1;
}

void throng_soccer_perceive(mind *own, int self, const view *truth, int64_t cycle) {
    extrapolate(own);
    /* A look every 150 ms falls in two cycles of three. */
    if ((cycle + self) % 3) look(own, truth->bodies + self, truth);
    view *seen = &own->seen;
    seen->bodies[self] = truth->bodies[self];
    own->ages[self] = 0;
    seen->eye = truth->bodies[self].at;
    seen->known = seen->unseen = 0;
    for (int i = 0; i < BODIES; ++i)
        seen->known |= (uint32_t)(own->ages[i] <= (i == BALL ? OLDEST_BALL : OLDEST_PLAYER)) << i;
    for (int i = 0; i < SECTORS; ++i)
        seen->unseen |= (uint32_t)(own->sector_ages[i] > OLDEST_PLAYER) << i;
}

void throng_soccer_choose_gaze(mind *own, int self, const situation *now) {
    const body *bodies = own->seen.bodies, *me = bodies + self;
    const vecw to_ball = vec_sub(bodies[BALL].at, me->at);
    /* One who is about to have the ball needs to know his receivers by then. */
    const bool prepares = now->active == self && own->ages[BALL] == 0;
    if (!knows(&own->seen, BALL)) {
        own->gaze = rotated(me->facing, QUARTER_TURN);
    } else if (now->roles[self] == THRONG_SOCCER_PASSER && now->receiver_count) {
        const int nth = (int)(own->looks % (unsigned)now->receiver_count);
        own->gaze = vec_sub(bodies[now->receivers[nth].player].at, me->at);
    } else if (prepares) {
        own->gaze = rotated(vec(1, 0), (float)((int)(own->looks % 3) - 1) * QUARTER_TURN);
    } else {
        own->gaze = rotated(to_ball, own->looks % 2 ? GLANCE : -GLANCE);
    }
}
