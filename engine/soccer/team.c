/* A team's cycle: perceive, assign roles, solve, and perform one's own part. */
#include "engine/soccer/defence.h"
#include "engine/soccer/match.h"
#include "engine/support/error.h"

/* What one player makes of his view. */
typedef struct {
    situation now;
    joint_action joint;
    int marked[TEAM];
} team_plan;

static throng_status make_plan(throng_coordinator *coordinator, const view *seen,
                               const tactics *style, team_plan *plan) {
    THRONG_TRY(throng_soccer_assess(seen, style, &plan->now));
    THRONG_TRY(throng_soccer_solve(coordinator, &plan->now, &style->values, style->coordinated,
                                   &plan->joint));
    return throng_soccer_assign_marks(seen, style->marks ? plan->now.active : NOBODY, plan->marked);
}

static deed follow_plan(const view *seen, int self, const tactics *style, const team_plan *plan) {
    if (plan->marked[self] != NOBODY) return throng_soccer_mark(seen, self, plan->marked[self]);
    return throng_soccer_perform(seen, self, plan->joint.actions[self], style);
}

static bool same_action(action a, action b) {
    return a.kind == b.kind && a.way == b.way && a.receiver == b.receiver;
}

static void count_agreement(const team_plan plans[TEAM], throng_soccer_tally *tally) {
    bool unanimous = true, linked = false, agreed = true;
    for (int a = KEEPER + 1; a < TEAM; ++a) {
        const joint_action *own = &plans[a].joint;
        for (int b = KEEPER + 1; b < TEAM; ++b) {
            const bool partner = b != a && own->components[b] == own->components[a];
            linked |= partner;
            for (int of = KEEPER + 1; of < TEAM && (partner || unanimous); ++of) {
                if (same_action(own->actions[of], plans[b].joint.actions[of])) continue;
                unanimous = false;
                if (partner && own->components[of] == own->components[a]) agreed = false;
            }
        }
    }
    tally->solved_alone += 1;
    tally->unanimous += unanimous;
    tally->linked += linked;
    tally->agreed += linked && agreed;
}

static const view *observe(throng_soccer *match, int team, int self, const view *truth) {
    if (match->def.observability == THRONG_SOCCER_FULL) return truth;
    mind *own = &match->minds[team * TEAM + self];
    if (match->restarted)
        throng_soccer_learn_all(own, truth);
    else
        throng_soccer_perceive(own, self, truth, match->result.cycles);
    return &own->seen;
}

/* He expects his kick to work until he sees otherwise. */
static void look_ahead(mind *own, int self, const situation *now, const command *order) {
    throng_soccer_choose_gaze(own, self, now);
    body *ball = own->seen.bodies + BALL;
    if (order->kicks) ball->velocity = vec_add(ball->velocity, order->kick);
}

throng_status throng_soccer_decide(throng_soccer *match, int team, deed deeds[TEAM]) {
    static const situation keeping = {.roles = {THRONG_SOCCER_KEEPER}, .active = NOBODY};
    const tactics *style = match->styles + team;
    const bool partial = match->def.observability == THRONG_SOCCER_PARTIAL;
    const bool alone = partial || match->result.cycles % match->def.solve_alone_every == 0;
    view truth;
    throng_soccer_view_all(match->bodies, team, &truth);

    team_plan plans[TEAM];
    for (int self = 0; self < TEAM; ++self) {
        const view *seen = observe(match, team, self, &truth);
        const situation *now = &keeping;
        if (self == KEEPER) {
            deeds[self] = throng_soccer_keep_goal(seen, style);
        } else {
            team_plan *plan = plans + (alone ? self : KEEPER + 1);
            if (plan == plans + self) THRONG_TRY(make_plan(match->coordinator, seen, style, plan));
            deeds[self] = follow_plan(seen, self, style, plan);
            now = &plan->now;
        }
        const int player = team * TEAM + self;
        match->roles[player] = now->roles[self];
        if (partial) look_ahead(match->minds + player, self, now, &deeds[self].order);
    }
    if (alone) count_agreement(plans, match->result.teams + team);
    return THRONG_OK;
}
