/* A rank's part of a swarm that is split by space.
 *
 * Beside the agents that it owns, a rank has *ghosts*: copies of the others' agents within a *halo*
 * of its region. The halo is wide enough for several steps, a *spell*. Within one, the same agents
 * stay ghosts, and each step sends only what it changed of them. Between spells the regions may be
 * cut anew, agents that have left theirs are handed over, and the ghosts are chosen again.
 *
 * To read agents, every rank fetches them as *guests*, into the slots after its last. */
#ifndef THRONG_ENGINE_SPLIT_SPLIT_H
#define THRONG_ENGINE_SPLIT_SPLIT_H

#include "engine/backend/backend.h"
#include "engine/split/post.h"
#include "engine/split/regions.h"
#include "engine/split/roster.h"

/* Of one other rank, in this spell. */
typedef struct {
    parcel slots;  /* of the agents for it, as int32_t. Once they are its ghosts, their rows. */
    size_t ghosts; /* that came from it */
} peer;

typedef struct {
    post_office post;
    bool sealed; /* the scenario has been built */
    bool begun;  /* there has been a spell */
    roster owned, guests;

    region_cut *cuts;
    peer *peers;
    int *nearby;                /* room for every rank */
    size_t border_rows, ghosts; /* the buffer has the first, and then the second by peer */
    int steps_left;             /* of the spell */
    float halo;
    parcel seats, lodging; /* for use between spells */
    double nearest;        /* two centres have been this close, or INFINITY */

    double timed_seconds; /* of the post office, within steps */
    uint64_t ghost_steps, handovers;
    throng_split_info info; /* of all ranks, as the last steps left it */
    double stage_seconds[STAGE_COUNT];
    size_t bytes, all_ghosts;
} split_state;

/* join.c */
throng_status throng_open_split(const throng_ranks *ranks, split_state **split);
void throng_close_split(split_state *split); /* accepts NULL */

/* Readies an empty world for the agents that will get those ids. */
throng_status throng_reserve_part(throng_world *world, size_t first, size_t end);

/* Makes one swarm of worlds that each have a run of its agents, in the order of the ranks. The
 * world takes over the split, also if this fails. */
throng_status throng_join(throng_world *world, split_state *split);

/* Once the world is built. */
throng_status throng_seal(throng_world *world);

/* halo.c. The first refuses what cannot be split. */
throng_status throng_check_split(const throng_world *world);
void throng_widen_halo(split_state *split); /* from the next step on, for events that begin */
throng_status throng_plan_spell(throng_world *world); /* its halo and its steps */

/* spell.c. The second comes before each step, and begins a spell if the last is over. */
throng_status throng_begin_spell(throng_world *world);
throng_status throng_continue_spell(throng_world *world);

/* border.c. Does a part of the step, and brings the ghosts up to date with what it changed. */
typedef throng_status step_part(throng_world *world);
throng_status throng_overlap_exchange(throng_world *world, step_part *work);
throng_status throng_exchange_targets(throng_world *world);

/* lodging.c: tours and notes between two spells. `seats` has the new one for each owned slot. */
throng_status throng_leave_seats(throng_world *world);
throng_status throng_pack_lodged(const throng_world *world, size_t slot, parcel *out);
throng_status throng_unpack_lodged(throng_world *world, size_t slot, const char **in);
throng_status throng_take_seats(throng_world *world, const int32_t *seats);

/* luggage.c. All columns must be open for writing. A ghost has only its columns, a guest its notes
 * too, and a migrant all of its state. */
typedef enum { AS_GHOST, AS_GUEST, AS_MIGRANT } passage;
throng_status throng_pack_agents(throng_world *world, const parcel *slots, passage how,
                                 parcel *out);
size_t throng_packed_count(const char *packed);
/* To the slots from `first` on, for which there must be room. */
throng_status throng_unpack_agents(throng_world *world, const char *packed, passage how,
                                   size_t first);

/* guests.c. NULL ids are all. */
throng_status throng_fetch_guests(throng_world *world, const throng_agent_id *ids, size_t count);

/* account.c. After steps that took this rank so many `seconds`, and began when its post office had
 * spent `before`: gives the slowest rank's time, and brings `info` up to date. */
throng_status throng_settle_account(throng_world *world, double before, double *seconds);

#endif
