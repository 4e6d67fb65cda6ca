/* The parts of soccer, on scenes whose answers are known. */
#include "tests/support/support.h"

#include "engine/soccer/defence.h"
#include "engine/soccer/perception.h"

static joint_action solve(const situation *now, throng_soccer_values values, bool coordinated) {
    const throng_coordinator_def def = throng_default_coordinator_def();
    throng_coordinator *coordinator;
    OK(throng_coordinator_create(&def, &coordinator));
    joint_action best;
    OK(throng_soccer_solve(coordinator, now, &values, coordinated, &best));
    throng_coordinator_destroy(coordinator);
    return best;
}

static throng_soccer_values usual_values(void) { return throng_default_soccer_def().values; }

/* Only the passes from 1 to 2 southwards and from 2 to 3 north-westwards are open. */
static situation three_players(void) {
    return (situation){
        .roles = {THRONG_SOCCER_KEEPER, THRONG_SOCCER_PASSER, THRONG_SOCCER_RECEIVER,
                  THRONG_SOCCER_RECEIVER},
        .active = 1,
        .receivers = {{.player = 2, .open[SOUTH] = true, .worth[SOUTH] = 6},
                      {.player = 3, .open_after[NORTH_WEST] = true, .worth[NORTH_WEST] = 5}},
        .receiver_count = 2,
        .space_ahead = true};
}

Test(soccer, a_double_pass_is_worth_eleven) {
    const situation now = three_players();
    const joint_action best = solve(&now, usual_values(), true);
    const action *chosen = best.actions;
    cr_expect_float_eq(best.value, 11, 1e-9);
    cr_expect(chosen[1].kind == PASS_TO && chosen[1].receiver == 2 && chosen[1].way == SOUTH);
    cr_expect(chosen[2].kind == MOVE_TO && chosen[2].way == SOUTH);
    cr_expect(chosen[3].kind == MOVE_TO && chosen[3].way == NORTH_WEST);
    cr_expect(best.components[1] == best.components[2] && best.components[1] == best.components[3]);
}

Test(soccer, a_blocked_pass_gives_way_to_dribbling_and_that_to_clearing) {
    situation now = three_players();
    now.receivers[0].open[SOUTH] = false;
    joint_action best = solve(&now, usual_values(), true);
    cr_expect(best.actions[1].kind == DRIBBLE && best.actions[3].kind == TAKE_POSITION);
    cr_expect_float_eq(best.value, 4, 1e-9);

    now.space_ahead = false;
    now.roles[4] = THRONG_SOCCER_PASSIVE;
    best = solve(&now, usual_values(), true);
    cr_expect_eq(best.actions[1].kind, CLEAR);
    cr_expect_float_eq(best.value, 3.1, 1e-9);
}

Test(soccer, a_shot_competes_with_a_double_pass) {
    situation now = three_players();
    now.before_goal = true;
    cr_expect_eq(solve(&now, usual_values(), true).actions[1].kind, SCORE);
    now.receivers[1].worth[NORTH_WEST] = 6.5;
    cr_expect_eq(solve(&now, usual_values(), true).actions[1].kind, PASS_TO);
    throng_soccer_values eager = usual_values();
    eager.score = 13;
    cr_expect_eq(solve(&now, eager, true).actions[1].kind, SCORE);
}

Test(soccer, only_coordinated_receivers_move_before_the_pass) {
    situation now = three_players();
    joint_action best = solve(&now, usual_values(), false);
    cr_expect(best.actions[1].kind == PASS_TO && best.actions[1].way == SOUTH);
    cr_expect(best.actions[2].kind == TAKE_POSITION && best.actions[3].kind == TAKE_POSITION);
    cr_expect_neq(best.components[1], best.components[2]);

    now.roles[1] = THRONG_SOCCER_INTERCEPTOR;
    cr_expect_eq(solve(&now, usual_values(), false).actions[2].kind, TAKE_POSITION);
    best = solve(&now, usual_values(), true);
    cr_expect(best.actions[1].kind == INTERCEPT && best.actions[2].kind == MOVE_TO);
    cr_expect_float_eq(best.value, 10 + 6 + 1, 1e-9);
}

Test(soccer, interception_times_match_known_values) {
    cr_expect_float_eq(throng_soccer_interception_time(0, 10, 0), 8.915, 2e-3);
    cr_expect_float_eq(throng_soccer_interception_time(2, 10, 5), 4.350, 2e-3);
    cr_expect_float_eq(throng_soccer_interception_time(2.7, 5, 4), 33.48, 6e-3);
    cr_expect_float_eq(throng_soccer_interception_time(2.7, -5, 0), 46.36, 6e-3);
    cr_expect_eq(throng_soccer_interception_time(2.7, 0.5, 0.5), 0);
    cr_expect(isnan(throng_soccer_interception_time(1, NAN, 0)));
}

static double still_to_run(double speed, double x, double y, double t) {
    return hypot(speed * (1 - pow(0.94, t)) / 0.06 - x, y) - t - 1.085;
}

Test(soccer, the_interception_time_is_the_least_root) {
    uint64_t state = 7;
    for (int i = 0; i < 2000; ++i) {
        const double speed = uniform(&state, 0, 2.7), x = uniform(&state, -10, 40),
                     y = uniform(&state, -12, 12);
        const double found = throng_soccer_interception_time(speed, x, y);
        cr_assert_lt(still_to_run(speed, x, y, found), 2e-3);
        double least = INFINITY;
        for (int tenth = 0; tenth < 10 * found; ++tenth)
            least = fmin(least, still_to_run(speed, x, y, tenth / 10.0));
        cr_assert_gt(least, -2e-3, "speed %g from (%g, %g)", speed, x, y);
    }
}

static void place(view *seen, int index, float x, float y) {
    seen->bodies[index] = (body){.at = vec(x, y), .facing = vec(1, 0)};
    seen->known |= 1U << index;
}

Test(soccer, roles_go_by_potential) {
    view seen = {0};
    place(&seen, BALL, 0, 0);
    place(&seen, KEEPER, 0.5f, 0);
    place(&seen, 1, -3, 0);
    place(&seen, 2, 10, 1);
    place(&seen, 3, 40, 0); /* nearest the goal, but out of range */
    place(&seen, 4, 20, 15);
    place(&seen, 5, -10, 0);
    const tactics style = {true, false, 5, usual_values()};
    situation now;
    OK(throng_soccer_assess(&seen, &style, &now));
    const throng_soccer_role expected[TEAM] = {THRONG_SOCCER_KEEPER,   THRONG_SOCCER_INTERCEPTOR,
                                               THRONG_SOCCER_RECEIVER, THRONG_SOCCER_PASSIVE,
                                               THRONG_SOCCER_RECEIVER, THRONG_SOCCER_PASSIVE};
    cr_expect_arr_eq(now.roles, expected, sizeof expected);
    cr_expect_float_eq(now.receivers[0].worth[NORTH], 7 - 2 * hypot(37.5, 1) / 105, 1e-5);

    seen.bodies[BALL].velocity = vec(2, 0);
    OK(throng_soccer_assess(&seen, &style, &now));
    cr_expect_eq(now.active, 2);
    place(&seen, BALL, -2, 0);
    OK(throng_soccer_assess(&seen, &style, &now));
    cr_expect(now.roles[1] == THRONG_SOCCER_PASSER && now.space_ahead && !now.before_goal);

    seen.known &= ~(1U << BALL);
    OK(throng_soccer_assess(&seen, &style, &now));
    cr_expect(now.active == NOBODY && now.roles[1] == THRONG_SOCCER_PASSIVE);
}

Test(soccer, opponents_block_cones_and_fill_space) {
    static const struct {
        float x, y;
        bool blocks, leaves_space;
    } cases[] = {{8, 3.9f, true, false}, {8, 4.1f, false, true}, {19, 0, true, true},
                 {21, 0, false, true},   {-1, 0, false, true},   {2, -3, false, false}};
    view seen = {0};
    for (size_t i = 0; i < COUNT(cases); ++i) {
        place(&seen, TEAM + 3, cases[i].x, cases[i].y);
        cr_expect_eq(throng_soccer_is_blocked(&seen, vec(0, 0), vec(20, 0)), cases[i].blocks);
        cr_expect_eq(throng_soccer_has_space_ahead(&seen, vec(0, 0)), cases[i].leaves_space);
    }
    seen.known = 0;
    cr_expect(throng_soccer_is_blocked(&seen, vec(0, 20), vec(0, 35)));
    seen.unseen = 1U << sector_of(vec(1, 0));
    cr_expect(throng_soccer_is_blocked(&seen, vec(0, 0), vec(20, 0)));
    cr_expect_not(throng_soccer_is_blocked(&seen, vec(0, 0), vec(0, 20)));
    cr_expect_not(throng_soccer_has_space_ahead(&seen, vec(0, 0)));
}

Test(soccer, a_pass_arrives_where_and_as_fast_as_it_should) {
    view seen = {0};
    place(&seen, 1, 0, 0);
    place(&seen, 2, 12, 4);
    place(&seen, BALL, 0.5f, 0);
    body *ball = seen.bodies + BALL;
    ball->velocity = vec(0, -0.5f);
    const deed done =
        throng_soccer_perform(&seen, 1, (action){PASS_TO, WEST, 2}, &(tactics){.pass_lead = 5});
    cr_assert(done.passes);
    throng_soccer_move_ball(ball, done.order.kick, 0);
    while (ball->at.x < 12 && ball->velocity.x > 0) throng_soccer_move_ball(ball, vec_zero(), 0);
    cr_expect_float_eq(ball->at.y / (ball->at.x - 0.5f), 9 / 11.5, 1e-3);
    cr_expect_float_eq(vec_length(ball->velocity), 1.2, 0.08);
}

Test(soccer, a_shot_takes_the_wider_side_of_the_keeper) {
    view seen = {0};
    place(&seen, 1, 40, 0);
    place(&seen, BALL, 40.5f, 0);
    place(&seen, TEAM + KEEPER, 50, 2);
    const deed done = throng_soccer_perform(&seen, 1, (action){.kind = SCORE}, &(tactics){0});
    cr_assert(done.shoots);
    cr_expect_float_eq(atan2f(done.order.kick.y, done.order.kick.x),
                       (atan2(2, 9.5) - atan2(7.01, 12)) / 2, 1e-4);
}

Test(soccer, players_run_and_turn_as_the_model_says) {
    body player = {.facing = vec(1, 0)};
    for (int i = 0; i < 20; ++i) throng_soccer_move_player(&player, &(command){.dash = 9}, 0);
    cr_expect_float_eq(player.velocity.x, 0.4, 1e-5);
    throng_soccer_move_player(&player, &(command){.moment = 9}, 0);
    cr_expect_float_eq(atan2f(player.facing.y, player.facing.x), M_PI / 3, 1e-4);
    const body behind = {.at = vec_ahead(player.at, player.facing, -REACH)};
    cr_expect_float_eq(throng_soccer_kick_limit(&player, &behind), 1.35, 1e-4);
}

Test(soccer, defenders_mark_only_while_the_others_have_the_ball) {
    view seen = {0};
    place(&seen, BALL, 0, 0);
    place(&seen, TEAM + 5, 0.5f, 0);
    place(&seen, TEAM + 9, -15, 12);
    place(&seen, 5, -5, 0);
    place(&seen, 3, -18, 10);
    place(&seen, 4, -18, -10);
    int marked[TEAM];
    OK(throng_soccer_assign_marks(&seen, 5, marked));
    cr_expect(marked[3] == TEAM + 9 && marked[4] == NOBODY && marked[5] == NOBODY);
    place(&seen, BALL, -5, 0);
    OK(throng_soccer_assign_marks(&seen, 5, marked));
    cr_expect_eq(marked[3], NOBODY);
}

Test(soccer, what_is_behind_a_player_fades_from_his_view) {
    view truth = {0};
    for (int i = 0; i < BODIES; ++i) place(&truth, i, -20, (float)i);
    place(&truth, 1, 0, 0);
    place(&truth, 2, 20, 19);
    place(&truth, 3, 20, 21);
    mind own;
    throng_soccer_learn_all(&own, &truth);
    truth.bodies[2].at.x = truth.bodies[4].at.x = 25;
    truth.bodies[4].at.y = 30;
    for (int age = 1; age <= 13; ++age) {
        throng_soccer_perceive(&own, 1, &truth, age);
        cr_expect_eq(knows(&own.seen, BALL), age <= 10);
        cr_expect_eq(knows(&own.seen, 3), age <= 12);
    }
    cr_expect(knows(&own.seen, 2) && own.seen.bodies[2].at.x == 25);
    cr_expect_eq(own.seen.bodies[4].at.x, -20);
    cr_expect(is_unseen(&own.seen, vec(0, 10)) && !is_unseen(&own.seen, vec(10, 5)));
}
