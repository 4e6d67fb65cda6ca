/* Whole matches, through the library and the command. Seeds below 1000 were used for tuning. */
#include <signal.h>
#include <unistd.h>

#include "tests/bench/launch.h"

SUITE(soccer);

#define SOCCER(...) THRONG("run", "soccer", "--json", "--seed", "2000", __VA_ARGS__)

static throng_soccer_def short_matches(int matches, int cycles) {
    throng_soccer_def def = throng_default_soccer_def();
    def.seed = 2000;
    def.matches = matches;
    def.cycles = cycles;
    return def;
}

static bool same_result(const throng_soccer_result *a, const throng_soccer_result *b) {
    return a->state_hash == b->state_hash && a->teams[0].passes == b->teams[0].passes &&
           a->teams[1].possession == b->teams[1].possession;
}

Test(soccer, players_who_see_all_agree_in_every_cycle) {
    throng_soccer_def def = short_matches(1, 3000);
    def.opponents = THRONG_SOCCER_COORDINATED;
    throng_soccer_result shared, alone;
    OK(throng_soccer_play(&def, NULL, NULL, &shared));
    def.solve_alone_every = 1;
    OK(throng_soccer_play(&def, NULL, NULL, &alone));
    for (int team = 0; team < 2; ++team) {
        const throng_soccer_tally *tally = alone.teams + team;
        cr_expect(tally->solved_alone == 3000 && tally->unanimous == 3000);
        cr_expect(tally->linked > 500 && tally->agreed == tally->linked);
        cr_expect_eq(shared.teams[team].solved_alone, 60);
    }
    cr_expect(same_result(&shared, &alone));
}

Test(soccer, players_with_their_own_views_sometimes_disagree) {
    throng_soccer_def def = short_matches(1, 2000);
    def.observability = THRONG_SOCCER_PARTIAL;
    throng_soccer_result result;
    OK(throng_soccer_play(&def, NULL, NULL, &result));
    const throng_soccer_tally *home = result.teams;
    cr_expect_eq(home->solved_alone, 2000);
    cr_expect(home->agreed > 0 && home->agreed < home->linked);
    cr_expect_gt(home->passes_completed, 10);
}

Test(soccer, no_back_end_or_thread_count_changes_a_match) {
    for (int partial = 0; partial < 2; ++partial) {
        throng_soccer_def def = short_matches(3, partial ? 100 : 400);
        def.observability = partial ? THRONG_SOCCER_PARTIAL : THRONG_SOCCER_FULL;
        throng_soccer_result expected[3], found[3];
        def.backend.threads = 1;
        OK(throng_soccer_play(&def, NULL, NULL, expected));
        cr_expect_neq(expected[0].state_hash, expected[2].state_hash);
        FOR_EACH_TARGET (on) {
            def.backend = on->backend;
            def.backend.threads = 3;
            OK(throng_soccer_play(&def, NULL, NULL, found));
            for (int i = 0; i < 3; ++i)
                cr_expect(same_result(expected + i, found + i), "%s", on->name);
        }
    }
}

static double apart(const throng_soccer_body *a, const throng_soccer_body *b) {
    return hypot(a->position[0] - b->position[0], a->position[1] - b->position[1]);
}

static int count_role(const throng_soccer_state *state, int team, throng_soccer_role role) {
    int count = 0;
    for (int i = 0; i < THRONG_SOCCER_TEAM_SIZE; ++i) count += state->players[team][i].role == role;
    return count;
}

static bool is_lawful(const throng_soccer_state *before, const throng_soccer_state *after) {
    const throng_soccer_body *ball = &after->ball;
    bool lawful = fabs(ball->position[0]) <= 52.5 && fabs(ball->position[1]) <= 34;
    const bool restarted = ball->velocity[0] == 0 && ball->velocity[1] == 0;
    lawful &= restarted || apart(&before->ball, ball) <= 2.7 * 1.0501;
    for (int team = 0; team < 2; ++team) {
        const int active = count_role(after, team, THRONG_SOCCER_PASSER) +
                           count_role(after, team, THRONG_SOCCER_INTERCEPTOR);
        lawful &= active == 1 && count_role(after, team, THRONG_SOCCER_RECEIVER) == 2;
        for (int i = 0; i < THRONG_SOCCER_TEAM_SIZE && !restarted; ++i)
            lawful &= apart(before->players[team] + i, after->players[team] + i) <= 1.2 * 1.1001;
    }
    return lawful;
}

Test(soccer, a_stepped_match_is_lawful_and_the_same_as_a_played_one) {
    const throng_soccer_def def = short_matches(2, 6000);
    throng_soccer *soccer;
    OK(throng_soccer_create(&def, &soccer));
    OK(throng_soccer_begin(soccer, 1));
    throng_soccer_state before, after;
    OK(throng_soccer_get_state(soccer, &after));
    for (int cycle = 0; cycle < def.cycles; ++cycle) {
        before = after;
        OK(throng_soccer_step(soccer));
        OK(throng_soccer_get_state(soccer, &after));
        if (!is_lawful(&before, &after)) cr_assert_fail("cycle %d", cycle);
        for (int team = 0; team < 2; ++team)
            if (after.result.teams[team].goals > before.result.teams[team].goals)
                cr_expect_gt(before.ball.position[0] * (team ? -1 : 1), 49.5);
    }
    REFUSED(throng_soccer_begin(soccer, -1), "no match -1");
    throng_soccer_destroy(soccer);

    const throng_soccer_tally *teams = after.result.teams;
    cr_expect_eq(teams[0].possession + teams[1].possession, def.cycles);
    cr_expect_gt(teams[0].goals + teams[1].goals, 0);
    throng_soccer_result played[2];
    OK(throng_soccer_play(&def, NULL, NULL, played));
    cr_expect(same_result(played + 1, &after.result));
}

static bool stop_in_second_match(void *, double done) { return done < 1.2; }

Test(soccer, a_watcher_stops_the_play_and_a_bad_def_never_starts) {
    throng_soccer_def def = short_matches(3, 1000);
    def.backend.threads = 1;
    throng_soccer_result results[3];
    OK(throng_soccer_play(&def, stop_in_second_match, NULL, results));
    cr_expect(results[0].cycles == 1000 && results[1].cycles == -1 && results[2].cycles == -1);
    def.values.score = NAN;
    REFUSED(throng_soccer_play(&def, NULL, NULL, results), "values.score");
}

static double completion(const char *team, const char *key) {
    const json_t *statistics = json_object_get(json_object_get(printed, team), "statistics");
    return number(json_object_get(statistics, "pass_completion"), key);
}

Test(soccer, coordination_raises_pass_completion) {
    cr_assert_eq(THRONG("compare", "soccer", "--json", "--seed", "2000", "--set", "matches=12"), 0);
    cr_expect_gt(completion("graph", "low"), completion("none", "high"));
    cr_expect_gt(completion("none", "low"), 0.55);
    cr_expect_eq(number(json_object_get(printed, "graph"), "agreement"), 1);
    cr_expect(json_is_null(json_object_get(json_object_get(printed, "none"), "agreement")));
}

Test(soccer, a_file_and_settings_say_the_same) {
    cr_assert_eq(SOCCER("--steps", "500", "--set", "matches=2", "--set", "values.dribble=12"), 0);
    char hash[32];
    snprintf(hash, sizeof hash, "%s", text("state_hash"));
    cr_expect(number(printed, "passes") >= number(printed, "passes_completed"));
    cr_expect(number(printed, "possession") > 0 && number(printed, "goals") >= 0);
    const char *path = write_file("derby.json", "{\"generator\": \"soccer\", \"seed\": 2000, "
                                                "\"matches\": 2, \"cycles\": 500, "
                                                "\"values\": {\"dribble\": 12}}");
    cr_assert_eq(THRONG("run", path, "--json"), 0);
    cr_expect_str_eq(text("state_hash"), hash);
    cr_assert_eq(THRONG("run", path, "--json", "--set", "values.dribble=2"), 0);
    cr_expect_str_neq(text("state_hash"), hash);

    cr_assert_eq(SOCCER("--steps", "0"), 0);
    cr_expect(json_is_null(json_object_get(printed, "pass_completion")));
    cr_expect(THRONG("run", path) == 0 && strstr(out, "pass completion"));
    cr_expect(THRONG("list") == 0 && strstr(out, "coordination=graph"));
}

Test(soccer, bad_input_is_refused_with_its_cause) {
    static const char *const cases[][3] = {{"--set", "matchs=3", "matches"},
                                           {"--set", "matches=0", "matches must be"},
                                           {"--set", "coordination=grap", "graph"},
                                           {"--set", "observability=3", "must be a string"},
                                           {"--set", "values.score=high", "must be a number"},
                                           {"--set", "values=3", "must be an object"},
                                           {"--seed", "-1", "seed must be"},
                                           {"--backend", "abacus", "back end"},
                                           {"--agents", "30", "--agents does not apply"},
                                           {"--algorithm", "orca", "--algorithm does not apply"}};
    for (size_t i = 0; i < COUNT(cases); ++i)
        cr_expect(SOCCER(cases[i][0], cases[i][1]) == 2 && only_complained(cases[i][2]), "%s", err);
    cr_expect(SOCCER("--state", scratch_path("end.csv")) == 2 && only_complained("--state"));
    cr_expect(THRONG("compare", "soccer", "--seeds", "3") == 2 && only_complained("--seeds"));
    cr_expect(THRONG("compare", "soccer", "--set", "coordination=none") == 2);
    const char *path = write_file("bad.json", "{\"generator\": \"soccer\", \"offside\": true}");
    cr_expect(THRONG("run", path) == 2 && only_complained("bad.json: unknown key"));
}

static bool catches_interrupts(pid_t child) {
    char path[64], line[256];
    snprintf(path, sizeof path, "/proc/%d/status", (int)child);
    FILE *status = fopen(path, "re");
    cr_assert(status);
    bool caught = false;
    while (fgets(line, sizeof line, status))
        if (strstr(line, "SigCgt:")) caught = strtoull(line + 7, NULL, 16) >> (SIGINT - 1) & 1;
    fclose(status);
    return caught;
}

Test(soccer, an_interrupt_gives_the_matches_so_far) {
    const pid_t child =
        start((const char *[]){"run", "soccer", "--json", "--set", "matches=100000", NULL});
    while (!catches_interrupts(child)) usleep(1000);
    kill(child, SIGINT);
    cr_assert_eq(finish(child), 130);
    cr_expect(json_is_true(json_object_get(printed, "interrupted")));
    cr_expect_lt(number(printed, "matches"), 100000);
}
