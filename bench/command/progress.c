#include "bench/command/progress.h"

#include <omp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };
#define REDRAW_SECONDS 0.1

static atomic_bool stop_asked;
static double next_draw;
static bool drawn;

static void on_signal(int number) {
    static _Atomic int64_t first;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const int64_t now = (int64_t)clock.tv_sec * 1000 + clock.tv_nsec / 1000000;
    if (!stop_asked) first = now;
    stop_asked = true;
    /* timeout(1) signals the program and then its whole group, which is one request. */
    if (now - first < 100) return;
    signal(number, SIG_DFL);
    raise(number);
}

void catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* For a batch system's warning of a time limit, which no SIGKILL follows at once. */
    sigaction(SIGUSR1, &action, NULL);
}

bool interrupted(void) { return stop_asked; }
void interrupt_runs(void) { stop_asked = true; }

void show_progress(double done, const char *format, ...) {
    const double now = omp_get_wtime();
    if (now < next_draw) return;
    /* Work that ends at once needs no bar. */
    const bool just_begun = next_draw == 0;
    next_draw = now + REDRAW_SECONDS;
    if (just_begun || !isatty(STDERR_FILENO)) return;
    drawn = true;

    char bar[BAR_WIDTH + 1] = "", text[120], line[160];
    for (int i = 0; i < BAR_WIDTH; ++i) bar[i] = i < (int)(done * BAR_WIDTH) ? '#' : '.';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    snprintf(line, sizeof line, "[%s] %3d%%  %s", bar, (int)(100 * done), text);

    /* A line that wraps could not be drawn over. */
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, "\r%.*s\033[K", window.ws_col ? window.ws_col - 1 : 79, line);
}

void erase_progress(void) {
    if (drawn) fputs("\r\033[K", stderr);
    drawn = false;
}
