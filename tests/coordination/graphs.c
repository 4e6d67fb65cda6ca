/* Roles, elimination and max-plus, against brute force. */
#include "tests/support/support.h"

SUITE(graphs);

enum { MOST_AGENTS = 400, MOST_RULES = 8000, MOST_LITERALS = 20, STATES = 3 };

typedef struct {
    int32_t counts[MOST_AGENTS], state[STATES];
    size_t agents, count;
    throng_rule rules[MOST_RULES];
    throng_literal literals[MOST_RULES][MOST_LITERALS + 1];
} problem;

static problem p;

static int draw(uint64_t *seed, int below) { return (int)uniform(seed, 0, below); }

static void start_problem(uint64_t *seed, int agents, int least_actions, int most_actions) {
    p.agents = (size_t)agents, p.count = 0;
    for (int i = 0; i < agents; ++i)
        p.counts[i] = least_actions + draw(seed, most_actions - least_actions + 1);
    for (int i = 0; i < STATES; ++i) p.state[i] = draw(seed, 2);
}

/* On random actions of these agents. */
static throng_rule *add_rule(uint64_t *seed, const int *agents, int count, double value) {
    throng_literal *own = p.literals[p.count];
    for (int i = 0; i < count; ++i)
        own[i] = (throng_literal){agents[i], draw(seed, p.counts[agents[i]])};
    own[count] = (throng_literal){draw(seed, STATES), draw(seed, 2)};
    p.rules[p.count] = (throng_rule){value, own, (size_t)count, own + count, 0};
    return p.rules + p.count++;
}

/* Few different values, so that there are many ties. */
static void add_random_rules(uint64_t *seed, int count, int most_members, int spread) {
    while (count--) {
        int agents[MOST_AGENTS] = {0};
        const int members = draw(seed, (int)fmin(most_members, (double)p.agents) + 1);
        for (int i = 0; i < (int)p.agents; ++i) {
            const int other = draw(seed, i + 1);
            agents[i] = agents[other], agents[other] = i;
        }
        add_rule(seed, agents, members, (draw(seed, 2 * spread + 1) - spread) / 10.0)->state_count =
            !draw(seed, 4);
    }
}

static long long payoff_of(const int32_t *actions) {
    long long sum = 0;
    for (const throng_rule *rule = p.rules; rule < p.rules + p.count; ++rule) {
        bool holds = !rule->state_count || p.state[rule->state->variable] == rule->state->value;
        for (size_t i = 0; holds && i < rule->action_count; ++i)
            holds = actions[rule->actions[i].variable] == rule->actions[i].value;
        if (holds) sum += llround(rule->value * 1000);
    }
    return sum;
}

/* In lexicographic order, keeping the first of the best. */
static void brute_force(int32_t *best) {
    int32_t actions[MOST_AGENTS] = {0};
    long long highest = -1e18;
    for (int moved = 0; moved >= 0;) {
        const long long value = payoff_of(actions);
        if (value > highest) highest = value, memcpy(best, actions, p.agents * sizeof *best);
        for (moved = (int)p.agents - 1; moved >= 0 && ++actions[moved] == p.counts[moved]; --moved)
            actions[moved] = 0;
    }
}

static throng_coordinator *coordinator_for(const char *method, const target *on) {
    throng_coordinator_def def = throng_default_coordinator_def();
    def.method = method;
    if (on) def.backend = on->backend;
    throng_coordinator *c;
    OK(throng_coordinator_create(&def, &c));
    return c;
}

static throng_solution solve(throng_coordinator *c) {
    throng_solution found;
    OK(throng_coordinator_reset(c, p.counts, p.agents, STATES));
    OK(throng_coordinator_add_rules(c, p.rules, p.count));
    OK(throng_coordinator_solve(c, p.state, &found));
    cr_assert_eq(llround(found.value * 1000), payoff_of(found.actions));
    return found;
}

static void check_elimination(int rounds, int least_agents, int most_agents, int most_actions,
                              int most_members) {
    static const char *const methods[] = {"auto", "elimination", "tables", "rules", "max-plus"};
    throng_coordinator *all[COUNT(methods)];
    for (size_t m = 0; m < COUNT(methods); ++m) all[m] = coordinator_for(methods[m], NULL);
    uint64_t seed = 1;
    for (int round = 0; round < rounds; ++round) {
        start_problem(&seed, least_agents + draw(&seed, most_agents - least_agents + 1),
                      least_agents > 1 ? most_actions : 1, most_actions);
        add_random_rules(&seed, least_agents + draw(&seed, 30), most_members, round % 2 ? 2 : 900);
        int32_t best[MOST_AGENTS];
        brute_force(best);
        for (size_t m = 0; m < COUNT(methods); ++m) {
            const throng_solution found = solve(all[m]);
            const bool exact = m + 1 < COUNT(methods);
            cr_assert(!exact ||
                          (found.optimal && !memcmp(found.actions, best, p.agents * sizeof *best)),
                      "%s, round %d", methods[m], round);
            cr_assert(found.optimal ? payoff_of(found.actions) == payoff_of(best)
                                    : payoff_of(found.actions) <= payoff_of(best),
                      "round %d", round);
        }
    }
    for (size_t m = 0; m < COUNT(methods); ++m) throng_coordinator_destroy(all[m]);
}

Test(graphs, elimination_equals_brute_force_and_max_plus_never_exceeds_it) {
    check_elimination(4000, 1, 7, 4, 4);
}

/* These are large enough for other orders and for rules to be chosen. */
Test(graphs, ties_break_alike_in_wide_graphs) {
    check_elimination(40, 14, 16, 2, 6);
    check_elimination(40, 5, 6, 7, 2);
}

/* Each factor joins an earlier agent to new ones, under shuffled ids. */
static void make_tree(uint64_t *seed, int agents, int most_actions, int spread) {
    int ids[MOST_AGENTS] = {0};
    start_problem(seed, agents, 1, most_actions);
    for (int i = 0; i < agents; ++i) {
        const int other = draw(seed, i + 1);
        ids[i] = ids[other], ids[other] = i;
    }
    for (int next = 1, more; next < agents; next += more) {
        more = next + 1 < agents && !draw(seed, 4) ? 2 : 1;
        const int members[] = {ids[draw(seed, 2) ? next - 1 : draw(seed, next)], ids[next],
                               ids[next + more - 1]};
        for (int i = 0; i < 8; ++i)
            add_rule(seed, members, i ? more + 1 : 1, draw(seed, 2 * spread + 1) - spread);
    }
}

Test(graphs, max_plus_equals_elimination_on_trees) {
    throng_coordinator *exact = coordinator_for("auto", NULL),
                       *rough = coordinator_for("max-plus", NULL);
    uint64_t seed = 2;
    for (int round = 0; round < 1000; ++round) {
        make_tree(&seed, 1 + draw(&seed, round % 10 ? 12 : MOST_AGENTS), 6, round % 3 ? 1 : 500);
        const throng_solution best = solve(exact), found = solve(rough);
        cr_assert(!best.by_max_plus && found.optimal && found.value == best.value &&
                      !strcmp(found.method, "max-plus"),
                  "round %d", round);
    }
    throng_coordinator_destroy(exact);
    throng_coordinator_destroy(rough);
}

Test(graphs, a_chain_longer_than_the_rounds_is_exact_and_so_are_values_too_large_for_a_lane) {
    uint64_t seed = 3;
    for (int large = 0; large < 2; ++large) {
        start_problem(&seed, 200, 2, 2);
        for (int i = 0; i < 398; ++i) {
            add_rule(&seed, (const int[]){i / 2, i / 2 + 1}, 2, large ? 1e6 : 10);
            p.literals[i][0].value = p.literals[i][1].value = i % 2;
        }
        add_rule(&seed, (const int[]){199}, 1, 1);
        p.literals[398][0].value = 1;
        throng_coordinator *c = coordinator_for("max-plus", NULL);
        const throng_solution found = solve(c);
        cr_expect(found.actions[0] == 1 && found.value == 199 * (large ? 1e6 : 10) + 1 &&
                  found.rounds >= 199 && found.optimal == !large);
        throng_coordinator_destroy(c);
    }
}

/* Agents from `first` on, each with rules about several others. */
static void add_tangle(uint64_t *seed, int first, int agents) {
    for (int i = 0; i < 6 * agents; ++i) {
        const int own = i % agents,
                  members[] = {first + own, first + (own + 1 + draw(seed, agents / 2)) % agents,
                               first + (own + agents - 1) % agents};
        for (int nth = 0; nth < 6; ++nth)
            add_rule(seed, members, i % 9 ? 2 : 3, uniform(seed, -5, 5));
    }
}

Test(graphs, a_wide_component_goes_to_max_plus_and_the_result_says_so) {
    uint64_t seed = 4;
    start_problem(&seed, 70, 3, 3);
    add_tangle(&seed, 0, 6);
    add_tangle(&seed, 10, 60);
    throng_coordinator *c = coordinator_for("auto", NULL);
    throng_solution found = solve(c);
    cr_expect(!strcmp(found.method, "mixed") && !found.optimal && found.by_max_plus == 1 &&
              found.component_count == 6 && found.rounds > 1);
    cr_expect(found.components[5] == 0 && found.components[6] == 1 && found.components[69] == 5);
    throng_coordinator_destroy(c);
    c = coordinator_for("tables", NULL);
    OK(throng_coordinator_reset(c, p.counts, p.agents, 0));
    OK(throng_coordinator_add_rules(c, p.rules, p.count));
    REFUSED(throng_coordinator_solve(c, NULL, &found), "agent 10, with 60 agents, is too wide");
    throng_coordinator_destroy(c);
}

Test(graphs, max_plus_comes_near_the_optimum_round_cycles) {
    throng_coordinator *exact = coordinator_for("elimination", NULL),
                       *rough = coordinator_for("max-plus", NULL);
    uint64_t seed = 5;
    double best = 0, found = 0;
    for (int round = 0; round < 50; ++round) {
        start_problem(&seed, 10, 3, 3);
        add_tangle(&seed, 0, 10);
        best += solve(exact).value, found += solve(rough).value;
    }
    cr_expect(found > 0.9 * best && found < best, "%g of %g", found, best);
    throng_coordinator_destroy(exact);
    throng_coordinator_destroy(rough);
}

Test(graphs, a_few_rules_about_many_agents_are_eliminated_as_rules) {
    uint64_t seed = 6;
    start_problem(&seed, 110, 9, 9);
    for (int i = 0; i < 10; ++i) {
        int members[MOST_LITERALS] = {0};
        for (int nth = 0; nth < MOST_LITERALS; ++nth) members[nth] = 10 * i + nth;
        add_rule(&seed, members, MOST_LITERALS, i == 4 ? 3.5 : 1);
    }
    throng_coordinator *c = coordinator_for("auto", NULL);
    const throng_solution found = solve(c);
    /* Rules that overlap cannot both hold, so the best are the even ones. */
    cr_expect(found.by_rules == 1 && found.optimal && found.value == 7.5 && found.width == 19);
    throng_coordinator_destroy(c);
}

Test(graphs, the_solution_is_the_same_on_every_back_end_and_in_any_order_of_rules) {
    uint64_t seed = 7;
    start_problem(&seed, 200, 2, 9);
    for (int first = 0; first < 200; first += 40) add_tangle(&seed, first, first ? 38 : 5);
    int32_t expected[2][200];
    int turn = 0;
    FOR_EACH_TARGET (t) {
        target on = *t;
        on.backend.threads = 1 + turn % 3;
        for (int forced = 0; forced < 2; ++forced) {
            throng_coordinator *c = coordinator_for(forced ? "max-plus" : "auto", &on);
            const throng_solution found = solve(c);
            if (!turn) memcpy(expected[forced], found.actions, sizeof expected[forced]);
            cr_expect(!memcmp(expected[forced], found.actions, sizeof expected[forced]) &&
                          found.by_max_plus >= 4,
                      "%s", t->name);
            throng_coordinator_destroy(c);
        }
        for (size_t i = 0; i < p.count; ++i) {
            const size_t other = (size_t)draw(&seed, (int)i + 1);
            const throng_rule moved = p.rules[i];
            p.rules[i] = p.rules[other], p.rules[other] = moved;
        }
        turn += 1;
    }
}

Test(graphs, bad_rules_are_refused_by_their_number_and_change_nothing) {
    throng_coordinator *c = coordinator_for("auto", NULL);
    REFUSED(throng_coordinator_reset(c, (const int32_t[]){2, 0}, 2, 0), "agent 1 must have");
    OK(throng_coordinator_reset(c, (const int32_t[]){2, 2}, 2, 1));
    const struct {
        throng_rule rule;
        const char *cause;
    } cases[] = {{{.value = NAN}, "rule 1: its value"},
                 {{1, (const throng_literal[]){{2, 0}}, 1, NULL, 0}, "rule 1: there is no agent 2"},
                 {{1, (const throng_literal[]){{1, 2}}, 1, NULL, 0}, "agent 1 has no action 2"},
                 {{1, (const throng_literal[]){{1, 0}, {1, 1}}, 2, NULL, 0}, "agent 1 twice"},
                 {{1, NULL, 0, (const throng_literal[]){{1, 0}}, 1}, "no state variable 1"}};
    for (size_t i = 0; i < COUNT(cases); ++i)
        REFUSED(
            throng_coordinator_add_rules(c, (const throng_rule[]){{.value = 5}, cases[i].rule}, 2),
            cases[i].cause);
    throng_solution found;
    OK(throng_coordinator_solve(c, (const int32_t[]){0}, &found));
    cr_expect(found.value == 0 && found.component_count == 2);
    throng_coordinator_destroy(c);
}

Test(graphs, roles_go_in_order_to_the_highest_potential_that_is_left) {
    const double potentials[4][4] = {
        {1, 5, 5 + 1e-8, 0}, {2, 9, 1, 3}, {-INFINITY, 9, -INFINITY, 9}, {-7, 0, INFINITY, 0}};
    int32_t roles[4];
    OK(throng_assign_roles(potentials[0], 4, 4, roles));
    cr_expect(roles[0] == -1 && roles[1] == 0 && roles[2] == 3 && roles[3] == 1);
    REFUSED(throng_assign_roles((const double[]){0, NAN}, 1, 2, roles), "agent 1 for role 0");
}
