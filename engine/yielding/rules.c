/* The value rules of a round. Each conflict and each alliance adds its own, so it does not matter
 * into how many files a crowd has fallen. */
#include "engine/support/error.h"
#include "engine/yielding/round.h"

/* An agent's potential for the right of way: to start with, for the whole lead, for having had it
 * lately, and for each second that it has waited. */
#define BASE_POTENTIAL 2.0
#define LEAD_POTENTIAL 1.0
#define STANDING_POTENTIAL 8.0
#define WAITING_POTENTIAL 0.1
#define MOST_WAITING_POTENTIAL 100.0
/* For two rivals that both go, for two allies that part, and for each agent that goes. */
#define CLASH_VALUE (-20.0)
#define PARTING_VALUE (-3.0)
#define GOING_VALUE 0.05
/* Of one file: the most that a rule may pay. */
#define MOST_WORTH 1e6

static double potential_of(const round_view *round, int slot, int lead) {
    const wait_record *record = record_at(round, slot);
    return BASE_POTENTIAL + LEAD_POTENTIAL * lead / WHOLE_LEAD +
           (record->went_until > round->step ? STANDING_POTENTIAL : 0) +
           fmin(WAITING_POTENTIAL * record->waited * round->seconds, MOST_WAITING_POTENTIAL);
}

/* `values` are for: both go, only the first goes, and only the second. */
static throng_status add_pair(throng_coordinator *coordinator, int first, int second,
                              const double values[3]) {
    const throng_literal actions[3][2] = {{{first, ACTION_GO}, {second, ACTION_GO}},
                                          {{first, ACTION_GO}, {second, ACTION_YIELD}},
                                          {{first, ACTION_YIELD}, {second, ACTION_GO}}};
    throng_rule rules[3];
    size_t count = 0;
    for (int nth = 0; nth < 3; ++nth)
        if (values[nth] != 0)
            rules[count++] =
                (throng_rule){.value = values[nth], .actions = actions[nth], .action_count = 2};
    return throng_coordinator_add_rules(coordinator, rules, count);
}

static throng_status add_rules_of(const round_view *round, int slot, int own,
                                  throng_coordinator *coordinator) {
    const throng_literal goes = {own, ACTION_GO};
    const int size = round->members[slot].size;
    const throng_rule going = {
        .value = fmin(GOING_VALUE * size, MOST_WORTH), .actions = &goes, .action_count = 1};
    if (size) THRONG_TRY(throng_coordinator_add_rules(coordinator, &going, 1));
    for (int nth = 0; nth < MOST_ALLIES; ++nth) {
        const int ally = round->rows[ROW_ALLIES + nth][slot];
        if (ally == NO_SLOT || file_number(round, ally) == own) continue;
        const double values[] = {0, PARTING_VALUE, PARTING_VALUE};
        THRONG_TRY(add_pair(coordinator, own, file_number(round, ally), values));
    }
    for (int nth = 0; nth < MOST_RIVALS; ++nth) {
        const int rival = round->rows[ROW_RIVALS + nth][slot],
                  lead = round->rows[ROW_LEADS + nth][slot];
        if (rival == NO_SLOT || file_number(round, rival) == own) continue;
        const double values[] = {CLASH_VALUE, potential_of(round, slot, lead),
                                 potential_of(round, rival, -lead)};
        THRONG_TRY(add_pair(coordinator, own, file_number(round, rival), values));
    }
    return THRONG_OK;
}

throng_status throng_add_yielding_rules(const round_view *round, throng_coordinator *coordinator) {
    for (int slot = 0; slot < round->count; ++slot)
        if (round->members[slot].in_dispute)
            THRONG_TRY(add_rules_of(round, slot, file_number(round, slot), coordinator));
    return THRONG_OK;
}
