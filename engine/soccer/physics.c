#include "engine/soccer/physics.h"

typedef struct {
    float top_speed, decay, noise;
} motion;

float throng_soccer_kick_limit(const body *player, const body *ball) {
    const vecw way = vec_sub(ball->at, player->at);
    const float aside = absw(angle_from(player->facing, way)) / HALF_TURN;
    const float gap = maxw(vec_length(way) - TOUCHING, 0) / KICK_MARGIN;
    return BALL_TOP_SPEED * (1 - 0.25f * aside - 0.25f * gap);
}

static void move(body *moved, motion kind, vecw acceleration, uint32_t noise) {
    vecw step = vec_limit(vec_add(moved->velocity, acceleration), kind.top_speed);
    const bearingw way = bearing_of(as_signed(noise << 16));
    const float share = (float)(noise >> 16) * 0x1p-16f;
    step = vec_ahead(step, vec(way.cos, way.sin), share * kind.noise * vec_length(step));
    moved->at = vec_add(moved->at, step);
    /* A velocity left to decay would become denormal, which is slow. */
    moved->velocity = vec_square(step) < 1e-10f ? vec_zero() : vec_scale(step, kind.decay);
}

void throng_soccer_move_player(body *player, const command *order, uint32_t noise) {
    if (order->moment != 0)
        player->facing = vec_unit(
            rotated(player->facing, limitw(order->moment, HALF_TURN) / inertia_of(player)));
    move(player, (motion){1.2f, PLAYER_DECAY, 0.1f},
         vec_scale(player->facing, clampw(order->dash, 0, FULL_DASH)), noise);
}

void throng_soccer_move_ball(body *ball, vecw kick, uint32_t noise) {
    move(ball, (motion){BALL_TOP_SPEED, BALL_DECAY, 0.05f}, kick, noise);
}
