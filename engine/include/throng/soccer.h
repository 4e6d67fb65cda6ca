/* Simulated soccer, in which a team coordinates by value rules; see docs/soccer.md. Time is in
 * cycles of 0.1 s. The home team attacks towards +x. A match depends only on the def and its
 * number, and not on the back end or the threads. */
#ifndef THRONG_SOCCER_H
#define THRONG_SOCCER_H

#include <throng/catalog.h>
#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_SOCCER_TEAM_SIZE 11
/* Of the pitch and its goals, in metres. */
#define THRONG_SOCCER_HALF_LENGTH 52.5f
#define THRONG_SOCCER_HALF_WIDTH 34.0f
#define THRONG_SOCCER_HALF_GOAL 7.01f

enum { THRONG_SOCCER_HOME, THRONG_SOCCER_AWAY };
enum { THRONG_SOCCER_GRAPH, THRONG_SOCCER_NONE };
enum { THRONG_SOCCER_FULL, THRONG_SOCCER_PARTIAL };
enum { THRONG_SOCCER_MARKING, THRONG_SOCCER_REACTIVE, THRONG_SOCCER_COORDINATED };

/* What the rules pay. A pass is worth from `pass_far` to `pass_near` as it ends nearer the goal. */
typedef struct {
    double intercept, pass_near, pass_far, dribble, clear, score, position;
} throng_soccer_values;

typedef struct {
    uint64_t seed;
    int matches, cycles; /* of throng_soccer_play() */
    int coordination;    /* of the home team: GRAPH or NONE */
    int observability;   /* of both teams: FULL or PARTIAL */
    int opponents;       /* MARKING, REACTIVE or COORDINATED */
    /* With FULL, each player solves alone in every so many cycles; in the others, one solution
     * serves the team. With PARTIAL they always solve alone. */
    int solve_alone_every;
    double pass_lead, opponent_pass_lead; /* m from a receiver to where a pass is aimed */
    throng_soccer_values values;
    throng_backend_def backend; /* its threads play a match each; 0 for all */
} throng_soccer_def;

throng_soccer_def throng_default_soccer_def(void);

/* Whether the source is "soccer", or a JSON file with "generator": "soccer". */
bool throng_is_soccer(const char *source);
/* Sets what such a source gives. */
throng_status throng_soccer_read(throng_soccer_def *def, const char *source);
/* The value is JSON, or else a string. */
throng_status throng_soccer_set(throng_soccer_def *def, const char *key, const char *value);
/* A key, with its value in `def` as the default text, valid until the thread's next call. */
bool throng_get_soccer_key(const throng_soccer_def *def, int index, throng_entry *entry);

/* The cycles until a player at (x, y) can first reach a ball that leaves the origin along +x. */
double throng_soccer_interception_time(double ball_speed, double x, double y);

/* One match at a time. */
typedef struct throng_soccer throng_soccer;

/* It stands at the kick-off of match 0. */
throng_status throng_soccer_create(const throng_soccer_def *def, throng_soccer **soccer);
void throng_soccer_destroy(throng_soccer *soccer); /* accepts NULL */

throng_status throng_soccer_begin(throng_soccer *soccer, int match);
throng_status throng_soccer_step(throng_soccer *soccer);

typedef enum {
    THRONG_SOCCER_NO_ROLE,
    THRONG_SOCCER_KEEPER,
    THRONG_SOCCER_PASSER,
    THRONG_SOCCER_INTERCEPTOR,
    THRONG_SOCCER_RECEIVER,
    THRONG_SOCCER_PASSIVE
} throng_soccer_role;

typedef struct {
    double position[2], velocity[2];
    double facing;           /* radians from +x; 0 for the ball */
    throng_soccer_role role; /* that it gave itself in the last cycle */
} throng_soccer_body;

typedef struct {
    int64_t goals, shots;
    int64_t passes, passes_completed; /* a pass counts once it has ended */
    double pass_metres;               /* summed, from the ball to where they were aimed */
    int64_t possession;               /* cycles in which this team had the last touch */
    /* Cycles in which each player solved alone, and those of them in which all found the same
     * joint action for the whole team. */
    int64_t solved_alone, unanimous;
    /* Those in which someone's graph linked him to others, and those of them in which every such
     * component's members found the same actions for it. */
    int64_t linked, agreed;
} throng_soccer_tally;

typedef struct {
    int64_t cycles;
    throng_soccer_tally teams[2];
    uint64_t state_hash; /* of the ball and the players now */
} throng_soccer_result;

typedef struct {
    throng_soccer_body ball, players[2][THRONG_SOCCER_TEAM_SIZE]; /* the keeper is first */
    throng_soccer_result result;
} throng_soccer_state;

throng_status throng_soccer_get_state(const throng_soccer *soccer, throng_soccer_state *state);

/* Is called often, by one thread at a time. Returning false stops the play. */
typedef bool throng_soccer_watch(void *context, double matches_done);

/* Plays the def's matches side by side, and gives a result for each. Those that a stop left
 * unfinished have -1 cycles. `watch` may be NULL. */
throng_status throng_soccer_play(const throng_soccer_def *def, throng_soccer_watch *watch,
                                 void *context, throng_soccer_result *results);
/* How many it plays at once. */
int throng_soccer_threads(const throng_soccer_def *def);

#ifdef __cplusplus
}
#endif

#endif
