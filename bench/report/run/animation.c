/* Draws each frame as a figure, and pipes its pixels to FFmpeg. */
#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/command/output_file.h"
#include "bench/command/progress.h"
#include "bench/report/plot/canvas.h"
#include "bench/report/run/scene.h"
#include "bench/report/run/sections.h"

enum { USUAL_WIDTH = 720, MOST_BODIES = 10000, MOST_TRAILS = 500, MOST_TRAIL_FRAMES = 200 };

#define TRAIL_SECONDS 4.0
#define LONGEST_UNASKED 20.0
#define GIF_RATE 20
#define MP4_RATE 50

/* One palette, without dithering, keeps the file small. FFmpeg holds back the frames that it is
 * made from, so those are only the first. */
#define GIF_FILTER                                                                                 \
    "split[a][b];[a]trim=end_frame=25,palettegen=max_colors=64[p];[b][p]paletteuse=dither=none"

typedef struct {
    bool gif;
    double rate, scale;
    cairo_rectangle_t ink; /* of the first frame, for all */
    cairo_surface_t *pixels;
    GPid encoder;
    FILE *pipe;
} film;

static int start_encoder(film *reel, const char *path) {
    g_autofree char *size = g_strdup_printf("%dx%d", cairo_image_surface_get_width(reel->pixels),
                                            cairo_image_surface_get_height(reel->pixels));
    g_autofree char *rate = g_strdup_printf("%.4f", reel->rate);
    /* The protocol makes a leading dash or a colon a part of the name. */
    g_autofree char *target = g_strconcat("file:", path, NULL);
    // clang-format off
    const char *arguments[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgr0" : "0rgb",
        "-video_size", size, "-framerate", rate, "-i", "pipe:0",
        "-vf", reel->gif ? GIF_FILTER : "format=yuv420p", "-f", reel->gif ? "gif" : "mp4", target,
        NULL};
    // clang-format on
    int input;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async_with_pipes(NULL, (char **)arguments, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_STDOUT_TO_DEV_NULL,
                                  NULL, NULL, &reel->encoder, &input, NULL, NULL, &error))
        return complain(EXIT_BAD_INPUT, "--animate needs FFmpeg (ffmpeg): %s", error->message);
    signal(SIGPIPE, SIG_IGN);
    reel->pipe = fdopen(input, "w");
    return EXIT_SUCCESS;
}

/* Returns whether it took every frame and ended well. */
static bool stop_encoder(film *reel, bool abandon) {
    if (abandon) kill(reel->encoder, SIGKILL);
    const bool failed = ferror(reel->pipe), closed = fclose(reel->pipe) == 0;
    int status = -1;
    while (waitpid(reel->encoder, &status, 0) < 0 && errno == EINTR) continue;
    signal(SIGPIPE, SIG_DFL);
    return !failed && closed && status == 0;
}

static chart *picture(const footage *run, size_t frame, const trails *paths, const trails *bodies) {
    chart *figure = new_chart("animation", "");
    const double *home = run->file.series[SERIES_HOME_GOALS],
                 *away = run->file.series[SERIES_AWAY_GOALS];
    const char *title = chart_text(figure, "%.1f s", time_of(run, frame));
    if (home && away)
        title = chart_text(figure, "%s    %.0f : %.0f", title, home[frame], away[frame]);
    if (bodies->agents < run->file.agents_in_run)
        title = chart_text(figure, "%s, a sample of %zu of %zu agents", title, bodies->agents,
                           run->file.agents_in_run);
    panel *plot =
        add_stage(figure, run, title, run->file.dimensions == 3 ? VIEW_ISOMETRIC : VIEW_ABOVE);
    /* What moves must not move the axes. */
    fix_axes(plot);
    add_trails(plot, run, paths);
    add_bodies(plot, run, bodies);
    return figure;
}

static int shoot(film *reel, const chart *figure, int width, const char *path) {
    int status = reel->pixels ? EXIT_SUCCESS : measure_chart(figure, &reel->ink);
    if (status == EXIT_SUCCESS && !reel->pixels) {
        reel->scale = width / reel->ink.width;
        /* H.264 takes even sizes only. */
        reel->pixels = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width & ~1,
                                                  (int)(reel->ink.height * reel->scale + 1) & ~1);
        status = start_encoder(reel, path);
    }
    if (status == EXIT_SUCCESS) status = paint_chart(figure, reel->ink, reel->pixels, reel->scale);
    if (status == EXIT_SUCCESS)
        fwrite(cairo_image_surface_get_data(reel->pixels),
               (size_t)cairo_image_surface_get_stride(reel->pixels),
               (size_t)cairo_image_surface_get_height(reel->pixels), reel->pipe);
    return status;
}

static int shoot_all(const report_options *options, footage *run, film *reel, const char *path) {
    const double simulated = time_of(run, run->file.frames - 1) - time_of(run, 0);
    const double seconds = options->animation_seconds > 0
                               ? options->animation_seconds
                               : fmin(fmax(simulated, 1), LONGEST_UNASKED);
    const thinning frames = at_most(run, (size_t)(seconds * (reel->gif ? GIF_RATE : MP4_RATE)));
    reel->rate = (double)frames.count / seconds;
    const double trail =
        fmin(TRAIL_SECONDS / fmax(simulated, 1e-9) * (double)frames.count + 2, MOST_TRAIL_FRAMES);
    trails paths = new_trails(run, MOST_TRAILS, (size_t)trail),
           bodies = new_trails(run, MOST_BODIES, 0);
    int status = EXIT_SUCCESS;
    for (size_t i = 0; i < frames.count && status == EXIT_SUCCESS; ++i) {
        load_frame(run, frame_at(frames, i));
        extend_trails(&paths, run);
        chart *figure = picture(run, frame_at(frames, i), &paths, &bodies);
        status = shoot(reel, figure,
                       options->animation_width ? options->animation_width : USUAL_WIDTH, path);
        free_chart(figure);
        show_progress((double)i / (double)frames.count, "animating");
        if (status == EXIT_SUCCESS) status = interrupted() ? EXIT_INTERRUPTED : run->status;
        if (reel->pipe && ferror(reel->pipe)) break;
    }
    erase_progress();
    free_trails(&paths);
    free_trails(&bodies);
    return status;
}

int animate(const report_options *options, footage *run) {
    output out;
    if (begin_output(options->animation, &out) != EXIT_SUCCESS) return EXIT_BAD_INPUT;
    catch_interrupts();
    film reel = {.gif = g_str_has_suffix(options->animation, ".gif")};
    int status = shoot_all(options, run, &reel, *out.draft ? out.draft : out.path);
    if (reel.pipe && !stop_encoder(&reel, status != EXIT_SUCCESS) && status == EXIT_SUCCESS)
        status = interrupted() ? EXIT_INTERRUPTED
                               : complain(EXIT_BROKE_DOWN, "FFmpeg could not write %s", out.path);
    cairo_surface_destroy(reel.pixels);
    const int ended = end_output(&out, status == EXIT_SUCCESS);
    return status == EXIT_SUCCESS ? ended : status;
}
