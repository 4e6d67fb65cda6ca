/* Bodies' states against time, and the figures of one agent. */
#include "bench/report/run/sections.h"

enum { OTHERS = 7, AVOIDED = 3, MOST_CHANNELS = 12, STATE_AGENTS = 10, STATE_OBJECTS = 4 };

/* Beside coordinates this many times as large, as on a map, a trip would be flat lines. */
#define FAR_RATIO 20

static const char *const position_labels[] = {"x (m)", "y (m)", "z (m)"};
static const char *const velocity_labels[] = {"vx (m/s)", "vy (m/s)", "vz (m/s)"};

static void add_curve(panel *plot, int style, const char *label, const footage *run,
                      thinning frames, track_point *track, int component) {
    layer *curve = add_layer(plot, LAYER_LINE, style, label);
    plot->x.covered = (bounds){time_of(run, 0), time_of(run, frames.last)};
    for (size_t i = 0; i < frames.count; ++i)
        add_xy(curve, time_of(run, frame_at(frames, i)), track[i][component]);
}

void add_states(page *sheet, footage *run) {
    const int axes = run->file.dimensions;
    const size_t agents = MIN(run->agents, STATE_AGENTS), objects = run->bodies - run->agents;
    const thinning frames = at_most(run, CURVE_POINTS / 8);
    chart *figure = new_chart("trajectories", "Positions and velocities");
    for (int i = 0; i < 2 * axes; ++i)
        add_panel(figure, NULL, TIME_LABEL,
                  (i < axes ? position_labels : velocity_labels)[i % axes]);
    for (size_t i = 0; i < agents + MIN(objects, STATE_OBJECTS); ++i) {
        const size_t body = i < agents ? sampled(i, agents, run->agents) : run->agents + i - agents;
        for (int moving = 0; moving < 2; ++moving) {
            g_autofree track_point *track =
                load_track(run, body, moving ? FIELD_VELOCITY : FIELD_POSITION, frames);
            for (int axis = 0; axis < axes; ++axis)
                add_curve(figure->panels->pdata[moving * axes + axis], (int)i, name_of(run, body),
                          run, frames, track, axis);
        }
    }
    caption_sample(figure, run, agents, frames);
    if (objects > STATE_OBJECTS) add_caption(figure, "With the first %d objects.", STATE_OBJECTS);
    add_figure(sheet, figure);
}

typedef struct {
    footage *run;
    size_t agent;
    thinning frames;
    track_point *positions, *velocities; /* the fourth number of a velocity is the speed */
    size_t others[OTHERS], other_count;  /* the nearest first */
    bool turns;                          /* its angles are its attitude's, not its velocity's */
} subject;

static chart *agent_chart(const subject *of, const char *name, const char *title) {
    g_autofree char *file = g_strdup_printf("agent-%.0f-%s", id_of(of->run, of->agent), name);
    g_autofree char *heading = g_strdup_printf("%s of %s", title, name_of(of->run, of->agent));
    return new_chart(file, heading);
}

static void finish_chart(page *sheet, chart *figure, const subject *of) {
    caption_sample(figure, of->run, SIZE_MAX, of->frames);
    add_figure(sheet, figure);
}

static void add_components(chart *figure, const subject *of, const char *label,
                           track_point *track) {
    panel *plot = add_panel(figure, NULL, TIME_LABEL, label);
    for (int axis = 0; axis < (of->run->file.dimensions == 3 ? 3 : 2); ++axis)
        add_curve(plot, axis, (const char *[]){"x", "y", "z"}[axis], of->run, of->frames, track,
                  axis);
}

static void add_position(chart *figure, const subject *of) {
    const double *start = of->positions[0];
    track_point *moved = g_new0(track_point, of->frames.count);
    double reach = 0, distance = 0;
    for (int axis = 0; axis < 3; ++axis) {
        distance = fmax(distance, fabs(start[axis]));
        for (size_t i = 0; i < of->frames.count; ++i) {
            moved[i][axis] = of->positions[i][axis] - start[axis];
            reach = fmax(reach, fabs(moved[i][axis]));
        }
    }
    const bool far = distance > FAR_RATIO * reach;
    add_components(figure, of, far ? "Position from the start (m)" : "Position (m)",
                   far ? moved : of->positions);
    g_free(moved);
    if (!far) return;
    add_caption(figure, "It started at (%.10g, %.10g%s) m.", start[0], start[1],
                of->run->file.dimensions == 3 ? chart_text(figure, ", %.10g", start[2]) : "");
}

/* Roll, pitch and yaw. Beside a vehicle, an agent without a front has an attitude too, which is
 * never turned. */
static track_point *load_angles(subject *of) {
    track_point *angles = load_track(of->run, of->agent, FIELD_ATTITUDE, of->frames);
    for (size_t i = 0; i < of->frames.count; ++i)
        of->turns |= fabs(angles[i][1]) + fabs(angles[i][2]) + fabs(angles[i][3]) > 0;
    for (size_t i = 0; i < of->frames.count; ++i) {
        const double w = angles[i][0], x = angles[i][1], y = angles[i][2], z = angles[i][3];
        const double *v = of->velocities[i];
        const bool turned = of->turns, moves = v[3] > 1e-3;
        angles[i][0] = turned ? atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)) : NAN;
        angles[i][1] = turned  ? asin(CLAMP(2 * (w * y - z * x), -1, 1))
                       : moves ? atan2(-v[2], hypot(v[0], v[1]))
                               : NAN;
        angles[i][2] = turned  ? atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))
                       : moves ? atan2(v[1], v[0])
                               : NAN;
        /* A curve that wraps at a half turn would show a jump that never was. */
        for (int k = 0; k < 3 && i; k += 2)
            if (!isnan(angles[i - 1][k]))
                angles[i][k] =
                    angles[i - 1][k] + remainder(angles[i][k] - angles[i - 1][k], 2 * G_PI);
    }
    return angles;
}

static void add_state(page *sheet, const subject *of, track_point *angles) {
    chart *figure = agent_chart(of, "state", "State");
    add_position(figure, of);
    add_components(figure, of, "Velocity (m/s)", of->velocities);
    panel *plot = add_panel(figure, NULL, TIME_LABEL, "Speed (m/s)");
    plot->y.from_zero = true;
    add_curve(plot, STYLE_INK, NULL, of->run, of->frames, of->velocities, 3);
    plot = add_panel(figure, NULL, TIME_LABEL, "Angle (rad)");
    for (int k = of->run->file.dimensions == 3 ? 0 : 2; k < 3; ++k)
        if (k || of->turns)
            add_curve(plot, (int[]){STYLE_SKY, STYLE_ORANGE, STYLE_PURPLE}[k],
                      (const char *[]){"roll", "pitch", "yaw"}[k], of->run, of->frames, angles, k);
    add_caption(figure, "Angles are those of its %s.", of->turns ? "attitude" : "velocity");
    finish_chart(sheet, figure, of);
}

static track_point *rates_of(const subject *of, track_point *track) {
    track_point *rates = g_new(track_point, of->frames.count);
    for (size_t i = 0; i < of->frames.count; ++i)
        for (int k = 0; k < 4; ++k)
            rates[i][k] = !i ? NAN
                             : (track[i][k] - track[i - 1][k]) /
                                   (time_of(of->run, frame_at(of->frames, i)) -
                                    time_of(of->run, frame_at(of->frames, i - 1)));
    return rates;
}

static void add_inputs(page *sheet, const subject *of) {
    chart *figure = agent_chart(of, "inputs", "Inputs");
    track_point *accelerations = rates_of(of, of->velocities);
    add_components(figure, of, "Acceleration (m/s²)", accelerations);
    g_free(accelerations);
    const recording *file = &of->run->file;
    for (int channel = 0; channel < MIN(file->channel_count, MOST_CHANNELS - 1); ++channel) {
        g_autofree track_point *track =
            load_track(of->run, of->agent, FIELD_CHANNEL + channel, of->frames);
        add_curve(add_panel(figure, file->channel_names[channel], TIME_LABEL, NULL), STYLE_INK,
                  NULL, of->run, of->frames, track, 0);
    }
    add_caption(figure, "The change of its velocity, and %s.",
                file->channel_count >= MOST_CHANNELS ? "the first of its channels"
                : file->channel_count                ? "each channel that it logged"
                                                     : "no channel, since it logged none");
    if (file->is_soccer)
        add_caption(figure,
                    "Roles are 1 keeper, 2 passer, 3 interceptor, 4 receiver and 5 passive.");
    finish_chart(sheet, figure, of);
}

static void find_others(subject *of, thinning frames) {
    footage *run = of->run;
    double *least = g_new0(double, run->bodies);
    for (size_t body = 0; body < run->bodies; ++body) least[body] = INFINITY;
    for (size_t i = 0; i < frames.count; ++i) {
        load_frame(run, frame_at(frames, i));
        for (size_t body = 0; body < run->bodies; ++body)
            least[body] = fmin(least[body], gap_now(run, of->agent, body));
    }
    for (size_t nearest = of->agent; of->other_count < OTHERS;
         of->others[of->other_count++] = nearest) {
        least[nearest] = INFINITY;
        for (size_t body = 0; body < run->bodies; ++body)
            if (least[body] < least[nearest]) nearest = body;
        if (isinf(least[nearest])) break;
    }
    g_free(least);
}

static void add_others(page *sheet, const subject *of, track_point *angles) {
    static const char *const labels[] = {"Speed (m/s)", "Pitch rate (rad/s)", "Yaw rate (rad/s)"};
    chart *figure = agent_chart(of, "separations", "Separations");
    chart *avoidance = agent_chart(of, "avoidance", "Avoidance");
    panel *plot = add_panel(figure, NULL, TIME_LABEL, "Separation (m)");
    plot->y.from_zero = true;
    for (int k = 0; k < 3; ++k) add_panel(avoidance, NULL, "Separation (m)", labels[k]);
    track_point *turns = rates_of(of, angles);
    for (size_t other = 0; other < of->other_count; ++other) {
        const char *name = name_of(of->run, of->others[other]);
        layer *curve = add_layer(plot, LAYER_LINE, (int)other, name);
        add_gap_curve(curve, of->run, of->agent, of->others[other], of->frames);
        for (int k = 0; k < 3 && other < AVOIDED; k += of->run->file.dimensions == 3 ? 1 : 2) {
            layer *against = add_layer(avoidance->panels->pdata[k], LAYER_LINE, (int)other, name);
            against->width = 0.7;
            for (size_t i = 0; i < of->frames.count; ++i)
                add_xy(against, g_array_index(curve->points, point, i).y,
                       k ? turns[i][k] : of->velocities[i][3]);
        }
    }
    g_free(turns);
    add_caption(figure, "Surface to surface, from the %zu that came nearest.", of->other_count);
    add_caption(avoidance, "Against its separation from the %zu that came nearest.",
                MIN(of->other_count, AVOIDED));
    finish_chart(sheet, figure, of);
    finish_chart(sheet, avoidance, of);
}

void add_agent(page *sheet, footage *run, const survey *found, size_t agent) {
    const thinning frames = at_most(run, CURVE_POINTS / 2);
    g_autofree track_point *positions = load_track(run, agent, FIELD_POSITION, frames),
                           *velocities = load_track(run, agent, FIELD_VELOCITY, frames);
    for (size_t i = 0; i < frames.count; ++i)
        velocities[i][3] = hypot(hypot(velocities[i][0], velocities[i][1]), velocities[i][2]);
    subject of = {run, agent, frames, positions, .velocities = velocities};
    find_others(&of, found->frames);
    g_autofree track_point *angles = load_angles(&of);
    add_state(sheet, &of, angles);
    add_inputs(sheet, &of);
    add_others(sheet, &of, angles);
}
