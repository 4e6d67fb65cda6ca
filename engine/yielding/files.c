/* Reduces a crowd to a small problem: an agent does as the leader that it follows, so each file of
 * followers makes one decision. With one leader each, a wrong one cannot join two whole crowds. */
#include "engine/support/disjoint_sets.h"
#include "engine/yielding/round.h"

static int find_file(member *members, int slot) {
    return find_root(members, sizeof *members, offsetof(member, file), slot);
}

static int find_crowd(member *members, int slot) {
    return find_root(members, sizeof *members, offsetof(member, crowd), slot);
}

static void join_crowds(member *members, int slot, int other) {
    const int first = find_crowd(members, slot), second = find_crowd(members, other);
    members[GREATER(first, second)].crowd = LESSER(first, second);
    members[LESSER(first, second)].in_dispute |= members[GREATER(first, second)].in_dispute;
}

/* A file's root is its lowest id, and so does not depend on the order of the slots. */
static void join_files(const round_view *round, int slot, int other) {
    const int first = find_file(round->members, slot), second = find_file(round->members, other);
    if (round->ids[first].whole < round->ids[second].whole)
        round->members[second].file = first;
    else
        round->members[first].file = second;
}

static void join_all(const round_view *round) {
    member *members = round->members;
    for (int slot = 0; slot < round->count; ++slot)
        members[slot] = (member){slot, slot, NO_SLOT, 0, round->rows[ROW_RIVALS][slot] != NO_SLOT};
    for (int slot = 0; slot < round->count; ++slot)
        for (int row = ROW_LEADER; row < ROW_LEADS; ++row) {
            const int other = round->rows[row][slot];
            if (other == NO_SLOT) continue;
            join_crowds(members, slot, other);
            if (row == ROW_LEADER) join_files(round, slot, other);
        }
}

size_t throng_form_files(const round_view *round, selection by_id) {
    join_all(round);
    member *members = round->members;
    for (int slot = 0; slot < round->count; ++slot) {
        members[slot].file = find_file(members, slot);
        members[members[slot].file].size += 1;
        members[slot].in_dispute = members[find_crowd(members, slot)].in_dispute;
    }
    /* The coordinator breaks ties by its agents' numbers, so these follow the ids. */
    int count = 0;
    for (int nth = 0; nth < round->count; ++nth) {
        const size_t slot = next_slot(&by_id);
        if (members[slot].in_dispute && (size_t)members[slot].file == slot)
            members[slot].number = count++;
    }
    return (size_t)count;
}
