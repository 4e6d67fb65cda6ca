/* Who makes which run, and when. */
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/command/progress.h"
#include "bench/ranks/ranks.h"
#include "bench/sweep/crew.h"
#include "bench/sweep/team.h"

/* A rank asks for about this much work at a time, beside which the wait for it is small. */
#define HELPING_SECONDS 0.05
#define POLL_SECONDS 0.001
#define REPORT_SECONDS 0.1
/* At most this much finished work is lost with a machine's power. */
#define SYNC_SECONDS 5.0

/* From a rank to rank 0, which answers all but the last. */
typedef struct {
    size_t made;   /* since its last report */
    double work;   /* the same */
    size_t wanted; /* runs */
    bool stopped, is_last;
} rank_report;

typedef struct {
    run_span runs;
    bool stop;
} rank_answer;

static void sync_rows(sweep *s) {
    if (!sync_journal(&s->journal)) stop_for_journal(s);
}

static void sync_now_and_then(sweep *s, double *last) {
    if (omp_get_wtime() - *last < SYNC_SECONDS) return;
    sync_rows(s);
    *last = omp_get_wtime();
}

/* All ranks walk the list in step, and those that a run does not use sleep through it. */
static void time_in_turn(sweep *s) {
    for (size_t i = 0; i < s->pending_count && team_first_with(interrupted()) < 0; ++i) {
        const int ranks = point_of(s, s->pending[i])->ranks;
        s->team = form_swarm_team(ranks);
        if (own_rank() >= ranks) continue;
        make_run(s, s->pending[i], 0);
        /* Now, and not in the time of the next run. */
        sync_rows(s);
    }
}

static rank_answer answer(const sweep *s, crew *own, const rank_report *report) {
    if (report->stopped) interrupt_runs();
    if (interrupted()) return (rank_answer){.stop = true};
    /* Helpings shrink towards the end, so that the ranks finish together. */
    const size_t left = s->pending_count - take_from_crew(own, 0).first;
    const size_t fair = 1 + left / (4 * (size_t)rank_count());
    return (rank_answer){take_from_crew(own, report->wanted < fair ? report->wanted : fair), false};
}

/* Rank 0 has all the runs in its own crew's stock, and gives some away. */
static void lead(sweep *s) {
    crew own;
    start_crew(s, (run_span){0, s->pending_count}, true, &own);
    size_t made = 0;
    double work = 0, synced = s->began;
    int others = rank_count() - 1;
    for (bool working = true; working || others;) {
        if (working)
            working = await_crew(&own, others ? POLL_SECONDS : REPORT_SECONDS) >= 0;
        else
            usleep((unsigned)(POLL_SECONDS * 1e6));
        rank_report report;
        for (int rank; (rank = team_receive(&report, sizeof report)) >= 0;) {
            made += report.made, work += report.work, others -= report.is_last;
            const rank_answer given = answer(s, &own, &report);
            if (!report.is_last) team_send(rank, &given, sizeof given);
        }
        show_sweep_progress(s, made, work);
        sync_now_and_then(s, &synced);
    }
    s->made += made;
}

static void send_report(sweep *s, size_t wanted, bool is_last) {
    rank_report report;
    memset(&report, 0, sizeof report);
    pthread_mutex_lock(&s->lock);
    report.made = s->made, report.work = s->done_work;
    s->made = 0, s->done_work = 0;
    pthread_mutex_unlock(&s->lock);
    report.wanted = wanted, report.stopped = interrupted(), report.is_last = is_last;
    team_send(0, &report, sizeof report);
}

static rank_answer ask(sweep *s, size_t wanted) {
    send_report(s, wanted, false);
    rank_answer given;
    while (team_receive(&given, sizeof given) < 0) usleep((unsigned)(POLL_SECONDS * 1e5));
    return given;
}

static void follow(sweep *s) {
    crew own;
    start_crew(s, (run_span){0, 0}, false, &own);
    double helping = 0, supplied = s->began, synced = s->began;
    for (int idle; (idle = await_crew(&own, REPORT_SECONDS)) >= 0;) {
        /* As many as it gets through in the time of a helping, but at most twice the last. */
        const double pace = fmin(HELPING_SECONDS / (omp_get_wtime() - supplied), 2);
        const rank_answer given = ask(s, idle ? (size_t)fmax(helping * pace, idle) : 0);
        if (given.stop) interrupt_runs();
        if (idle) {
            supply_crew(&own, given.runs);
            helping = (double)(given.runs.end - given.runs.first), supplied = omp_get_wtime();
        }
        sync_now_and_then(s, &synced);
    }
    send_report(s, 0, true);
}

void make_pending_runs(sweep *s) {
    s->began = omp_get_wtime();
    if (s->study.timing)
        time_in_turn(s);
    else if (own_rank() == 0)
        lead(s);
    else
        follow(s);
    erase_progress();
}
