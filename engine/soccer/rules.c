/* Rules are conditioned as they are made: one with a false state literal is never written. */
#include "engine/soccer/rules.h"

#include "engine/support/error.h"

/* Each role numbers its own actions. An interceptor and a passive player have only the first. */
enum { ONLY_ACTION };
enum { PASSER_CLEARS, PASSER_DRIBBLES, PASSER_SCORES, FIRST_PASS };
enum { RECEIVER_STAYS, FIRST_MOVE };

enum { MOST_LITERALS = 3, MOST_RULES = TEAM + FIRST_PASS + RECEIVERS * WAYS * (1 + WAYS) };

typedef struct {
    const situation *now;
    int32_t agents[TEAM]; /* by player */
    throng_rule rules[MOST_RULES];
    throng_literal literals[MOST_RULES][MOST_LITERALS];
    size_t count;
} rule_book;

static void add_rule(rule_book *book, double value, const throng_literal *literals, size_t count) {
    throng_literal *kept = book->literals[book->count];
    for (size_t i = 0; i < count; ++i) kept[i] = literals[i];
    book->rules[book->count++] =
        (throng_rule){.value = value, .actions = kept, .action_count = count};
}

static void add_own_rule(rule_book *book, double value, int player, int number) {
    add_rule(book, value, &(throng_literal){book->agents[player], number}, 1);
}

static throng_literal active_does(const rule_book *book, int number) {
    return (throng_literal){book->agents[book->now->active], number};
}

static throng_literal passes(const rule_book *book, int nth, int way) {
    return active_does(book, FIRST_PASS + nth * WAYS + way);
}

static throng_literal moves(const rule_book *book, int nth, int way) {
    return (throng_literal){book->agents[book->now->receivers[nth].player], FIRST_MOVE + way};
}

/* Rules 1, 3, 4, 5, 8 and 9. */
static void add_own_rules(rule_book *book, const throng_soccer_values *values, int player) {
    const situation *now = book->now;
    switch (now->roles[player]) {
    case THRONG_SOCCER_INTERCEPTOR:
        add_own_rule(book, values->intercept, player, ONLY_ACTION);
        break;
    case THRONG_SOCCER_PASSER:
        if (now->space_ahead) add_own_rule(book, values->dribble, player, PASSER_DRIBBLES);
        add_own_rule(book, values->clear, player, PASSER_CLEARS);
        if (now->before_goal) add_own_rule(book, values->score, player, PASSER_SCORES);
        break;
    case THRONG_SOCCER_RECEIVER:
        add_own_rule(book, values->position, player, RECEIVER_STAYS);
        break;
    default: add_own_rule(book, values->position, player, ONLY_ACTION);
    }
}

/* Rule 2 for a passer, and rule 6 for an interceptor. */
static void add_first_passes(rule_book *book, int nth, bool has_ball, bool coordinated) {
    const receiver *to = book->now->receivers + nth;
    for (int way = 0; way < WAYS; ++way) {
        const throng_literal both[] = {has_ball ? passes(book, nth, way)
                                                : active_does(book, ONLY_ACTION),
                                       moves(book, nth, way)};
        if (to->open[way]) add_rule(book, to->worth[way], both, coordinated ? 2 : 1);
    }
}

/* Rule 7. Unlike the paper's it asks that the first pass be open, or a blocked one would pay. */
static void add_second_passes(rule_book *book, int first, int second) {
    const receiver *via = book->now->receivers + first, *to = book->now->receivers + second;
    for (int way = 0; way < WAYS; ++way) {
        for (int onward = 0; via->open[way] && onward < WAYS; ++onward) {
            const throng_literal all[] = {passes(book, first, way), moves(book, first, way),
                                          moves(book, second, onward)};
            if (to->open_after[onward]) add_rule(book, to->worth[onward], all, COUNT_OF(all));
        }
    }
}

static void add_passes(rule_book *book, bool coordinated) {
    const situation *now = book->now;
    const bool has_ball = now->roles[now->active] == THRONG_SOCCER_PASSER;
    for (int nth = 0; nth < now->receiver_count && (has_ball || coordinated); ++nth)
        add_first_passes(book, nth, has_ball, coordinated);
    if (!has_ball || !coordinated || now->receiver_count < RECEIVERS) return;
    add_second_passes(book, 0, 1);
    add_second_passes(book, 1, 0);
}

static int32_t count_actions(const situation *now, int player, bool coordinated) {
    switch (now->roles[player]) {
    case THRONG_SOCCER_PASSER: return FIRST_PASS + now->receiver_count * WAYS;
    case THRONG_SOCCER_RECEIVER: return coordinated ? FIRST_MOVE + WAYS : 1;
    default: return 1;
    }
}

static action action_of(const situation *now, int player, int number) {
    static const action_kind own[FIRST_PASS] = {CLEAR, DRIBBLE, SCORE};
    const throng_soccer_role role = now->roles[player];
    if (role == THRONG_SOCCER_INTERCEPTOR) return (action){.kind = INTERCEPT};
    if (role == THRONG_SOCCER_RECEIVER && number >= FIRST_MOVE)
        return (action){.kind = MOVE_TO, .way = number - FIRST_MOVE};
    if (role != THRONG_SOCCER_PASSER) return (action){.kind = TAKE_POSITION};
    if (number < FIRST_PASS) return (action){.kind = own[number]};
    const int pass = number - FIRST_PASS;
    return (action){PASS_TO, pass % WAYS, now->receivers[pass / WAYS].player};
}

throng_status throng_soccer_solve(throng_coordinator *coordinator, const situation *now,
                                  const throng_soccer_values *values, bool coordinated,
                                  joint_action *best) {
    rule_book book;
    book.now = now;
    book.count = 0;
    int32_t action_counts[TEAM], agent_count = 0;
    for (int player = 0; player < TEAM; ++player) {
        best->actions[player] = (action){.kind = TAKE_POSITION};
        best->components[player] = TEAM + player;
        book.agents[player] = now->roles[player] > THRONG_SOCCER_KEEPER ? agent_count : NOBODY;
        if (book.agents[player] == NOBODY) continue;
        action_counts[agent_count++] = count_actions(now, player, coordinated);
        add_own_rules(&book, values, player);
    }
    best->value = 0;
    if (!agent_count) return THRONG_OK;
    if (now->active != NOBODY) add_passes(&book, coordinated);

    throng_solution solution;
    THRONG_TRY(throng_coordinator_reset(coordinator, action_counts, (size_t)agent_count, 0));
    THRONG_TRY(throng_coordinator_add_rules(coordinator, book.rules, book.count));
    THRONG_TRY(throng_coordinator_solve(coordinator, NULL, &solution));
    best->value = solution.value;
    for (int player = 0; player < TEAM; ++player) {
        const int agent = book.agents[player];
        if (agent == NOBODY) continue;
        best->actions[player] = action_of(now, player, solution.actions[agent]);
        best->components[player] = solution.components[agent];
    }
    return THRONG_OK;
}
