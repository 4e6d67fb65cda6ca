#include "bench/recording/match.h"

#include <stdlib.h>
#include <string.h>

#include "bench/command/output_file.h"
#include "bench/command/progress.h"
#include "bench/recording/run_folder.h"

enum { PLAYERS = 2 * THRONG_SOCCER_TEAM_SIZE, NAME_SIZE = sizeof "home-11" };

/* Those of the RoboCup soccer server. */
#define CYCLE_SECONDS 0.1
#define PLAYER_RADIUS 0.3
#define BALL_RADIUS 0.085

static const double ids[PLAYERS] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                    11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21};

static recording_layout match_layout(const recording_choice *choice) {
    static const char *channels[] = {"role"};
    const unsigned both = BIT(FIELD_POSITION) | BIT(FIELD_VELOCITY);
    return (recording_layout){
        .threads = 1,
        .formats = choice->formats,
        .series =
            BIT(SERIES_STEP) | BIT(SERIES_TIME) | BIT(SERIES_HOME_GOALS) | BIT(SERIES_AWAY_GOALS),
        .dimensions = 2,
        .time_step = CYCLE_SECONDS,
        .agents_in_run = PLAYERS,
        .bodies = {{PLAYERS, both | BIT(FIELD_ATTITUDE), {[FIELD_NAME] = NAME_SIZE}},
                   {1, both, {[FIELD_NAME] = NAME_SIZE}}},
        .channel_count = 1,
        .channel_names = channels,
        .match = choice->match < 0 ? 0 : choice->match};
}

static void write_teams(recording_writer *writer) {
    char names[PLAYERS][NAME_SIZE] = {""}, ball[NAME_SIZE] = "ball";
    double radii[PLAYERS], teams[PLAYERS], radius = BALL_RADIUS;
    for (unsigned i = 0; i < PLAYERS; ++i) {
        const bool away = i >= THRONG_SOCCER_TEAM_SIZE;
        snprintf(names[i], NAME_SIZE, "%s-%u", away ? "away" : "home",
                 i % THRONG_SOCCER_TEAM_SIZE + 1);
        radii[i] = PLAYER_RADIUS;
        teams[i] = away;
    }
    const unsigned both = BIT(FIELD_ID) | BIT(FIELD_NAME) | BIT(FIELD_RADIUS);
    write_bodies(writer,
                 &(body_batch){.kind = THRONG_AGENT,
                               .count = PLAYERS,
                               .fields = {[FIELD_ID] = (void *)ids,
                                          [FIELD_NAME] = names,
                                          [FIELD_RADIUS] = radii,
                                          [FIELD_TEAM] = teams}},
                 both | BIT(FIELD_TEAM));
    write_bodies(
        writer,
        &(body_batch){
            .kind = THRONG_OBJECT,
            .count = 1,
            .fields = {[FIELD_ID] = (void *)ids, [FIELD_NAME] = ball, [FIELD_RADIUS] = &radius}},
        both);
}

static void write_moving(recording_writer *writer, throng_body_kind kind,
                         const throng_soccer_state *state) {
    double positions[PLAYERS][2], velocities[PLAYERS][2], attitudes[PLAYERS][4], roles[PLAYERS];
    const size_t count = kind == THRONG_AGENT ? PLAYERS : 1;
    for (size_t i = 0; i < count; ++i) {
        const throng_soccer_body *body =
            kind == THRONG_AGENT
                ? &state->players[i / THRONG_SOCCER_TEAM_SIZE][i % THRONG_SOCCER_TEAM_SIZE]
                : &state->ball;
        for (int axis = 0; axis < 2; ++axis) {
            positions[i][axis] = body->position[axis];
            velocities[i][axis] = body->velocity[axis] / CYCLE_SECONDS;
        }
        throng_attitude_from_angles(0, 0, body->facing, attitudes[i]);
        roles[i] = body->role;
    }
    write_states(writer, &(body_batch){.kind = kind,
                                       .count = count,
                                       .fields = {[FIELD_ID] = (void *)ids,
                                                  [FIELD_POSITION] = positions,
                                                  [FIELD_VELOCITY] = velocities,
                                                  [FIELD_ATTITUDE] = attitudes},
                                       .channels = roles});
}

static throng_status write_cycle(recording_writer *writer, const throng_soccer *soccer) {
    throng_soccer_state state;
    const throng_status status = throng_soccer_get_state(soccer, &state);
    if (status != THRONG_OK) return status;
    const throng_soccer_result *now = &state.result;
    begin_frame(writer, (double[SERIES_COUNT]){
                            [SERIES_STEP] = (double)now->cycles,
                            [SERIES_TIME] = (double)now->cycles * CYCLE_SECONDS,
                            [SERIES_HOME_GOALS] = (double)now->teams[THRONG_SOCCER_HOME].goals,
                            [SERIES_AWAY_GOALS] = (double)now->teams[THRONG_SOCCER_AWAY].goals});
    write_moving(writer, THRONG_AGENT, &state);
    write_moving(writer, THRONG_OBJECT, &state);
    end_frame(writer);
    return THRONG_OK;
}

static throng_status play_match(recording_writer *writer, const recording_layout *layout,
                                throng_soccer *soccer, int cycles) {
    write_teams(writer);
    throng_status status = throng_soccer_begin(soccer, layout->match);
    for (int cycle = 0; status == THRONG_OK; ++cycle) {
        const bool last = cycle == cycles || interrupted();
        if (last || cycle % layout->every == 0) status = write_cycle(writer, soccer);
        if (last) break;
        if (status == THRONG_OK) status = throng_soccer_step(soccer);
        show_progress((double)cycle / cycles, "recording match %d", layout->match);
    }
    return status;
}

/* As a file that throng run takes. From malloc. */
static char *def_text(const throng_soccer_def *def) {
    json_t *root =
        json_pack("{ss sI s{}}", "generator", "soccer", "seed", (json_int_t)def->seed, "values");
    throng_entry entry;
    for (int i = 0; throng_get_soccer_key(def, i, &entry); ++i) {
        const char *dot = strchr(entry.name, '.');
        json_t *value = json_loads(entry.default_text, JSON_DECODE_ANY, NULL);
        json_object_set_new(dot ? json_object_get(root, "values") : root,
                            dot ? dot + 1 : entry.name,
                            value ? value : json_string(entry.default_text));
    }
    char *text = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    json_decref(root);
    return text;
}

static bool is_source(const void *source, const char *path) { return is_same_output(source, path); }

int record_match(const char *source, const throng_soccer_def *def, const recording_choice *choice) {
    if (choice->sample || choice->range_count)
        return complain(EXIT_BAD_INPUT, "--sample and --ids do not apply to soccer");
    if (choice->match >= def->matches)
        return complain(EXIT_BAD_INPUT, "--match is %d, and there are %d, from 0", choice->match,
                        def->matches);
    throng_soccer *soccer;
    throng_status status = throng_soccer_create(def, &soccer);
    if (status != THRONG_OK) return report_failure(status);

    recording_choice settled = *choice;
    recording_layout layout = match_layout(choice);
    settle_choice(&settled, def->cycles, &layout);
    recording_writer *writer = NULL;
    char *text = def_text(def);
    int exit_status = text ? reserve_run_files(choice->folder, is_source, source)
                           : complain(EXIT_BROKE_DOWN, "out of memory");
    if (exit_status == EXIT_SUCCESS)
        exit_status = begin_run_files(choice->folder, text, false, &layout, &writer);
    if (exit_status == EXIT_SUCCESS) announce_choice(choice, &layout);
    if (exit_status == EXIT_SUCCESS &&
        (status = play_match(writer, &layout, soccer, def->cycles)) != THRONG_OK)
        exit_status = report_failure(status);
    if (end_recording(writer, exit_status == EXIT_SUCCESS) != EXIT_SUCCESS)
        exit_status = EXIT_BROKE_DOWN;
    throng_soccer_destroy(soccer);
    free(text);
    return exit_status;
}
