#include "bench/command/progress.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };
#define REDRAW_SECONDS 0.1

static atomic_bool stop_asked;
static double drawn_at;

static void on_signal(int number) {
    (void)number;
    stop_asked = true;
}

void catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = on_signal,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupted(void) { return stop_asked; }

void show_progress(double done, const throng_world *world, const throng_progress *progress) {
    const throng_world_info info = throng_world_get_info(world);
    if (info.step_seconds < drawn_at + REDRAW_SECONDS || !isatty(STDERR_FILENO)) return;
    drawn_at = info.step_seconds;

    char bar[BAR_WIDTH + 1] = "", arrivals[64] = "", line[160];
    for (int i = 0; i < BAR_WIDTH; ++i) bar[i] = i < (int)(done * BAR_WIDTH) ? '#' : '.';
    if (progress->with_goal)
        snprintf(arrivals, sizeof arrivals, ", %zu of %zu arrived",
                 progress->with_goal - progress->under_way, progress->with_goal);
    snprintf(line, sizeof line, "[%s] %3d%%  step %" PRId64 "%s", bar, (int)(100 * done),
             info.steps, arrivals);

    /* A line that wraps could not be drawn over. */
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, "\r%.*s\033[K", window.ws_col ? window.ws_col - 1 : 79, line);
}

void erase_progress(void) {
    if (drawn_at > 0) fputs("\r\033[K", stderr);
}
