/* One run of a sweep, from its number to its line in the journal. */
#include <errno.h>
#include <inttypes.h>
#include <omp.h>
#include <stdarg.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>

#include "bench/command/progress.h"
#include "bench/ranks/ranks.h"
#include "bench/sweep/sweep.h"

typedef struct {
    sweep *sweep;
    double work, done;
} run_watch;

void stop_sweep(sweep *s, int exit_status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&s->lock);
    if (s->exit_status == EXIT_SUCCESS) {
        s->exit_status = exit_status;
        vsnprintf(s->cause, sizeof s->cause, format, arguments);
    }
    pthread_mutex_unlock(&s->lock);
    va_end(arguments);
    interrupt_runs();
}

void stop_for_journal(sweep *s) {
    stop_sweep(s, EXIT_BROKE_DOWN, "cannot write %s: %s", s->journal.path, strerror(errno));
}

double work_of(const sweep *s, size_t run) {
    const grid_point *point = point_of(s, run);
    return (double)(point->survey.agents + 1) * fmax((double)point->steps, 1);
}

void show_sweep_progress(sweep *s, size_t made_elsewhere, double work_elsewhere) {
    pthread_mutex_lock(&s->lock);
    const size_t made = s->made + made_elsewhere;
    const double done = (s->done_work + work_elsewhere) / s->planned_work;
    pthread_mutex_unlock(&s->lock);
    const double left = ceil((omp_get_wtime() - s->began) * (1 - done) / done);
    if (!(left < INT_MAX))
        show_progress(done, "%zu of %zu runs", made, s->pending_count);
    else
        show_progress(done, "%zu of %zu runs, %d:%02d:%02d left", made, s->pending_count,
                      (int)left / 3600, (int)left / 60 % 60, (int)left % 60);
}

/* A NULL `run` is one that has been recorded. */
static void watch_run(void *context, double done, const run_summary *run) {
    run_watch *watch = context;
    sweep *s = watch->sweep;
    /* Threads on short runs would do little but pass the lock round. */
    if (run && run->info.step_seconds < 0.01) return;
    pthread_mutex_lock(&s->lock);
    s->done_work += (done - watch->done) * watch->work;
    s->made += !run;
    pthread_mutex_unlock(&s->lock);
    watch->done = done;
    if (s->study.timing && own_rank() == 0) show_sweep_progress(s, 0, 0);
}

static void put_ending(row_writer *row, const char *error, const char *host, const char *command) {
    put_word(row, "status", error ? "failed" : "ok");
    put_text(row, "error", error);
    put_text(row, "host", host);
    put_word(row, "version", throng_version());
    put_text(row, "command", command);
}

void add_columns(const study *of, json_t *columns) {
    row_writer row = {.columns = columns};
    put_word(&row, "run", NULL);
    put_word(&row, "point", NULL);
    for (size_t i = 0; i < json_array_size(of->keys); ++i)
        add_column(columns, amount(json_string_value(json_array_get(of->keys, i)), "", COLUMN_KEY));
    put_word(&row, "seed", NULL);
    put_word(&row, "repeat", NULL);
    kind_of(of)->put_nothing(&row);
    put_ending(&row, NULL, NULL, NULL);
}

/* Returns false if memory ran out. */
static bool write_row(sweep *s, size_t run, int threads, run_watch *watch, FILE *file) {
    const study *of = &s->study;
    const grid_point *point = point_of(s, run);
    const size_t nth = run % runs_a_point(of), repeats = (size_t)of->repeats;
    run_order order = {
        of,        point, point->survey.first_seed + nth / repeats, point->backend, s->team,
        watch_run, watch};
    if (!order.backend.threads) order.backend.threads = threads;
    fprintf(file, "%*s%zu,%zu%s,%" PRIu64 ",%zu", CHECK_WIDTH, "", run, run / runs_a_point(of),
            point->cells, order.seed, nth % repeats);

    row_writer row = {.file = file};
    const throng_status status = kind_of(of)->perform(&order, &row);
    if (status != THRONG_OK && s->team) fail_with_swarm_team(throng_last_error());
    /* These say nothing of the run, and another machine or a later try would make it. */
    if (status == THRONG_ERROR_FILE || status == THRONG_ERROR_UNAVAILABLE)
        stop_sweep(s, EXIT_BAD_INPUT, "%s", throng_last_error());
    if (status != THRONG_OK) kind_of(of)->put_nothing(&(row_writer){.file = file, .blank = true});

    char *command;
    if (asprintf(&command, "%s --seed %" PRIu64, point->command, order.seed) < 0) return false;
    put_ending(&row, status == THRONG_OK ? NULL : throng_last_error(), s->host, command);
    free(command);
    return putc('\n', file) != EOF && !ferror(file);
}

void make_run(sweep *s, size_t run, int threads) {
    watch_inputs(&s->inputs);
    run_watch watch = {s, work_of(s, run), 0};
    char *line = NULL;
    size_t size;
    FILE *file = open_memstream(&line, &size);
    if (file) __fsetlocking(file, FSETLOCKING_BYCALLER);
    const bool written = file && write_row(s, run, threads, &watch, file);
    if (!file || fclose(file) != 0 || !written) stop_sweep(s, EXIT_BROKE_DOWN, "out of memory");
    if (input_fault(&s->inputs)) stop_sweep(s, EXIT_BAD_INPUT, "%s", input_fault(&s->inputs));

    /* A run that was under way at a stop may have been cut short, whatever it says. */
    const bool stopped = s->team ? any_in_swarm_team(interrupted()) : interrupted();
    if (!stopped && !(s->team && own_rank())) {
        if (append_line(&s->journal, line, size))
            watch_run(&watch, 1, NULL);
        else
            stop_for_journal(s);
    }
    free(line);
}
