/* Creating, stepping and reading one match. */
#include "engine/soccer/match.h"

#include <stdlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/soccer/settings.h"
#include "engine/support/error.h"

throng_status throng_soccer_create(const throng_soccer_def *def, throng_soccer **soccer) {
    REQUIRE(soccer);
    *soccer = NULL;
    REQUIRE(def);
    THRONG_TRY(throng_soccer_check(def));
    throng_soccer *match = calloc(1, sizeof *match);
    if (!match) return OUT_OF_MEMORY();
    match->def = *def;
    match->styles[THRONG_SOCCER_HOME] = (tactics){def->coordination == THRONG_SOCCER_GRAPH, false,
                                                  (float)def->pass_lead, def->values};
    /* The opponents keep the default values, so that a change to them is tried on one team. */
    match->styles[THRONG_SOCCER_AWAY] = (tactics){
        def->opponents == THRONG_SOCCER_COORDINATED, def->opponents == THRONG_SOCCER_MARKING,
        (float)def->opponent_pass_lead, throng_default_soccer_def().values};

    throng_coordinator_def solver = throng_default_coordinator_def();
    solver.backend = def->backend;
    solver.backend.threads = 1;
    throng_status status = throng_coordinator_create(&solver, &match->coordinator);
    if (status == THRONG_OK) status = throng_soccer_begin(match, 0);
    if (status == THRONG_OK)
        *soccer = match;
    else
        throng_soccer_destroy(match);
    return status;
}

void throng_soccer_destroy(throng_soccer *soccer) {
    if (!soccer) return;
    throng_coordinator_destroy(soccer->coordinator);
    free(soccer);
}

throng_status throng_soccer_begin(throng_soccer *soccer, int match) {
    REQUIRE(soccer);
    if (match < 0) return INVALID("matches are numbered from 0; there is no match %d", match);
    soccer->key = random_bits(random_key(soccer->def.seed, STREAM_GENERATOR), match, 0);
    soccer->result = (throng_soccer_result){0};
    memset(soccer->roles, 0, sizeof soccer->roles);
    throng_soccer_kick_off(soccer, match % 2);
    return THRONG_OK;
}

/* Of several who kick at once, chance picks the one who gets the ball. */
static vecw resolve_kicks(throng_soccer *match, const deed deeds[BALL]) {
    const body *ball = match->bodies + BALL;
    int kickers[BALL];
    uint32_t count = 0;
    for (int i = 0; i < BALL; ++i)
        if (deeds[i].order.kicks && can_kick(match->bodies + i, ball)) kickers[count++] = i;
    if (!count) return vec_zero();
    const int winner = kickers[draw(match, TACKLE_DRAW) % count];
    throng_soccer_note_kick(match, winner, deeds + winner);
    return vec_limit(for_team(winner / TEAM, deeds[winner].order.kick),
                     throng_soccer_kick_limit(match->bodies + winner, ball));
}

throng_status throng_soccer_step(throng_soccer *soccer) {
    REQUIRE(soccer);
    deed deeds[BALL];
    THRONG_TRY(throng_soccer_decide(soccer, THRONG_SOCCER_HOME, deeds));
    THRONG_TRY(throng_soccer_decide(soccer, THRONG_SOCCER_AWAY, deeds + TEAM));

    body *ball = soccer->bodies + BALL;
    const vecw ball_before = ball->at;
    throng_soccer_move_ball(ball, resolve_kicks(soccer, deeds), draw(soccer, BALL));
    for (int i = 0; i < BALL; ++i)
        throng_soccer_move_player(soccer->bodies + i, &deeds[i].order, draw(soccer, i));
    soccer->result.cycles += 1;
    throng_soccer_judge(soccer, ball_before);
    return THRONG_OK;
}

static throng_soccer_body describe(const body *of, throng_soccer_role role) {
    return (throng_soccer_body){{of->at.x, of->at.y},
                                {of->velocity.x, of->velocity.y},
                                atan2w(of->facing.y, of->facing.x),
                                role};
}

throng_status throng_soccer_get_state(const throng_soccer *soccer, throng_soccer_state *state) {
    REQUIRE(soccer);
    REQUIRE(state);
    state->ball = describe(soccer->bodies + BALL, THRONG_SOCCER_NO_ROLE);
    for (int i = 0; i < BALL; ++i)
        state->players[i / TEAM][i % TEAM] = describe(soccer->bodies + i, soccer->roles[i]);
    state->result = soccer->result;
    state->result.state_hash = XXH3_64bits(soccer->bodies, sizeof soccer->bodies);
    return THRONG_OK;
}
