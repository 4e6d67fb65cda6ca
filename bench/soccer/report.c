#include "bench/soccer/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "bench/command/summary.h"
#include "bench/statistics/statistics.h"

enum {
    PASSES,
    COMPLETED,
    COMPLETION,
    PASS_LENGTH,
    SHOTS,
    GOALS,
    GOALS_AGAINST,
    POSSESSION,
    OPPONENT_COMPLETION,
    AGREEMENT,
    TEAM_AGREEMENT,
    FIGURES
};

static const struct {
    const char *key, *label;
    bool share;
} figures[FIGURES] = {{"passes", "passes", false},
                      {"passes_completed", "passes completed", false},
                      {"pass_completion", "pass completion, %", true},
                      {"pass_length", "pass length, m", false},
                      {"shots", "shots", false},
                      {"goals", "goals", false},
                      {"goals_against", "goals against", false},
                      {"possession", "possession, %", true},
                      {"opponent_pass_completion", "opponents' completion, %", true},
                      {"agreement", "agreement in components, %", true},
                      {"team_agreement", "agreement of the team, %", true}};

static double ratio(double part, int64_t whole) { return whole ? part / (double)whole : NAN; }

/* NaN where it does not exist. */
static double figure_of(const throng_soccer_result *match, int figure) {
    const throng_soccer_tally *home = match->teams + THRONG_SOCCER_HOME,
                              *away = match->teams + THRONG_SOCCER_AWAY;
    if (match->cycles < 0) return NAN;
    switch (figure) {
    case PASSES: return (double)home->passes;
    case COMPLETED: return (double)home->passes_completed;
    case COMPLETION: return ratio((double)home->passes_completed, home->passes);
    case PASS_LENGTH: return ratio(home->pass_metres, home->passes);
    case SHOTS: return (double)home->shots;
    case GOALS: return (double)home->goals;
    case GOALS_AGAINST: return (double)away->goals;
    case POSSESSION: return ratio((double)home->possession, match->cycles);
    case OPPONENT_COMPLETION: return ratio((double)away->passes_completed, away->passes);
    case AGREEMENT: return ratio((double)home->agreed, home->linked);
    default: return ratio((double)home->unanimous, home->solved_alone);
    }
}

/* Less the same match of `other`, unless that is NULL. */
static sample sample_of(const series *played, const series *other, int figure) {
    sample values = EMPTY_SAMPLE;
    for (int i = 0; i < played->def.matches; ++i)
        add_to_sample(&values, figure_of(played->results + i, figure) -
                                   (other ? figure_of(other->results + i, figure) : 0));
    return values;
}

int count_finished(const series *played) { return sample_of(played, NULL, GOALS).count; }

/* Of the finished matches, in their order. */
static uint64_t hash_of(const series *played) {
    uint64_t hash = 0;
    for (int i = 0; i < played->def.matches; ++i)
        if (played->results[i].cycles >= 0)
            hash = hash * 0x9e3779b97f4a7c15U + played->results[i].state_hash;
    return hash;
}

static const char *setting_text(const series *played, const char *key) {
    throng_entry entry;
    for (int i = 0; throng_get_soccer_key(&played->def, i, &entry); ++i)
        if (!strcmp(entry.name, key)) return entry.default_text;
    return "";
}

static void print_estimate(sample values, bool share, bool last) {
    const double scale = share ? 100 : 1, margin = margin_of(values);
    char interval[32] = "";
    if (!isnan(margin)) snprintf(interval, sizeof interval, " +-%.2f", margin * scale);
    if (values.count)
        printf("%9.2f", values.mean * scale);
    else
        printf("%9s", "-");
    printf("%-*s", last ? 0 : 10, interval);
}

static void print_outcome(const series *played) {
    printf("  %-6s %d of %d matches in %.2f s (%.2f s of CPU)",
           setting_text(played, "coordination"), count_finished(played), played->def.matches,
           played->seconds, played->cpu_seconds);
    if (count_finished(played)) printf(", state hash %016" PRIx64, hash_of(played));
    puts(count_finished(played) < played->def.matches ? "; interrupted" : "");
}

void print_series(const series *all, int count) {
    const int threads = throng_soccer_threads(&all->def);
    printf("%s: %d cycles a match, seed %" PRIu64 ", %s observability, %s opponents, %d thread%s\n",
           all->source, all->def.cycles, all->def.seed, setting_text(all, "observability"),
           setting_text(all, "opponents"), threads, threads == 1 ? "" : "s");
    for (int i = 0; i < count; ++i) print_outcome(all + i);
    printf("\n  %-27s", "mean a match, 95% interval");
    for (int i = 0; i < count; ++i)
        printf("%9s%*s", setting_text(all + i, "coordination"), count > 1 ? 10 : 0, "");
    puts(count > 1 ? "difference" : "");
    for (int figure = 0; figure < FIGURES; ++figure) {
        printf("  %-27s", figures[figure].label);
        for (int i = 0; i < count; ++i)
            print_estimate(sample_of(all + i, NULL, figure), figures[figure].share, count == 1);
        if (count > 1) print_estimate(sample_of(all, all + 1, figure), figures[figure].share, true);
        putchar('\n');
    }
}

static json_t *estimates_json(const series *played, const series *other) {
    json_t *estimates = json_object();
    for (int figure = 0; figure < FIGURES; ++figure) {
        const sample values = sample_of(played, other, figure);
        double low = values.mean - margin_of(values), high = values.mean + margin_of(values);
        if (!other && low < 0) low = 0;
        if (!other && figures[figure].share && high > 1) high = 1;
        json_object_set_new(estimates, figures[figure].key,
                            json_pack("{si so so so}", "matches", values.count, "mean",
                                      real_or_null(values.mean), "low", real_or_null(low), "high",
                                      real_or_null(high)));
    }
    return estimates;
}

static json_t *settings_json(const throng_soccer_def *def) {
    json_t *settings = json_object();
    throng_entry entry;
    for (int i = 0; throng_get_soccer_key(def, i, &entry); ++i) {
        json_t *number = json_loads(entry.default_text, JSON_DECODE_ANY, NULL);
        json_object_set_new(settings, entry.name,
                            number ? number : json_string(entry.default_text));
    }
    return settings;
}

/* The one that "auto" stands for. */
static json_t *backend_json(const throng_backend_def *asked) {
    throng_coordinator_def def = throng_default_coordinator_def();
    def.backend = *asked;
    throng_coordinator *coordinator;
    throng_solution empty;
    const bool solved = throng_coordinator_create(&def, &coordinator) == THRONG_OK &&
                        throng_coordinator_solve(coordinator, NULL, &empty) == THRONG_OK;
    json_t *name = solved ? json_string(empty.backend) : json_null();
    throng_coordinator_destroy(coordinator);
    return name;
}

json_t *series_json(const series *played) {
    const throng_soccer_def *def = &played->def;
    const int finished = count_finished(played);
    json_t *summary = json_pack(
        "{so sI so si sb so si sf sf so}", "scenario", text_or_null(played->source), "seed",
        (json_int_t)def->seed, "settings", settings_json(def), "matches", finished, "interrupted",
        finished < def->matches, "backend", backend_json(&def->backend), "threads",
        throng_soccer_threads(def), "seconds", played->seconds, "cpu_seconds", played->cpu_seconds,
        "state_hash", finished ? json_sprintf("%016" PRIx64, hash_of(played)) : json_null());
    json_t *estimates = estimates_json(played, NULL);
    for (int figure = 0; figure < FIGURES; ++figure) {
        const char *key = figures[figure].key;
        json_object_set(summary, key, json_object_get(json_object_get(estimates, key), "mean"));
    }
    json_object_set_new(summary, "statistics", estimates);
    return summary;
}

json_t *both_series_json(const series both[2]) {
    return json_pack("{so so so}", "graph", series_json(both), "none", series_json(both + 1),
                     "difference", estimates_json(both, both + 1));
}
