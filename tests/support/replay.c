#include "tests/support/replay.h"

#include <jansson.h>

/* The body is tested at poses this many metres, and radians, apart. */
#define SPACING 0.004

throng_status build_planner(const char *source, const target *on, const char *const *settings,
                            throng_planner **planner) {
    char *text = strdup(source);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    throng_problem *problem;
    *planner = NULL;
    throng_status status =
        (*text == '{' ? throng_problem_parse : throng_problem_open)(text, &problem);
    for (; status == THRONG_OK && settings && *settings; settings += 2)
        status = throng_problem_set(problem, settings[0], settings[1]);
    if (status == THRONG_OK)
        status = throng_planner_create(problem, NULL, on ? &on->backend : NULL, planner);
    throng_problem_destroy(problem);
    free(text);
    return status;
}

throng_planner *make_planner(const char *source, const char *const *settings) {
    throng_planner *planner;
    OK(build_planner(source, NULL, settings, &planner));
    return planner;
}

throng_plan plan_of(throng_planner *planner) {
    throng_plan plan;
    OK(throng_planner_plan(planner, NULL, &plan));
    return plan;
}

throng_plan solve(const char *source, const char *const *settings) {
    throng_planner *planner = make_planner(source, settings);
    throng_plan plan = plan_of(planner), numbers = plan;
    expect_replay(planner, &plan, NULL);
    throng_plan_free(&plan);
    throng_planner_destroy(planner);
    numbers.states = numbers.controls = NULL, numbers.note = NULL, numbers.profile.history = NULL;
    return numbers;
}

bool same_plans(const throng_plan *a, const throng_plan *b) {
    const throng_plan_profile *p = &a->profile, *q = &b->profile;
    bool same = a->outcome == b->outcome && a->limit == b->limit && a->status == b->status &&
                !strcmp(a->note ? a->note : "", b->note ? b->note : "") && p->rounds == q->rounds &&
                a->cost == b->cost && a->count == b->count && p->expansions == q->expansions &&
                p->collided == q->collided && p->invalid == q->invalid && p->pruned == q->pruned &&
                p->reopened == q->reopened && p->nodes == q->nodes && p->bytes == q->bytes;
    for (size_t i = 0; same && i < a->count * (size_t)a->state_size; ++i)
        same = a->states[i] == b->states[i];
    for (size_t i = 0; same && i < a->count * (size_t)a->control_size; ++i)
        same = a->controls[i] == b->controls[i];
    return same;
}

static double gap_between(const double *p, const double *a, const double *b) {
    const double x = b[0] - a[0], y = b[1] - a[1], square = x * x + y * y;
    const double t =
        square > 0 ? fmax(fmin(((p[0] - a[0]) * x + (p[1] - a[1]) * y) / square, 1), 0) : 0;
    return hypot(a[0] + t * x - p[0], a[1] + t * y - p[1]);
}

double gap_to_segment(test_body body, const double *pose, const double *a, const double *b) {
    const double half[2] = {body.length / 2, body.width / 2}, c = cos(pose[2]), s = sin(pose[2]);
    double ends[2][2], gap = INFINITY, enters = 0, leaves = 1;
    for (int i = 0; i < 2; ++i) {
        const double x = (i ? b : a)[0] - pose[0], y = (i ? b : a)[1] - pose[1];
        ends[i][0] = c * x + s * y - body.offset, ends[i][1] = c * y - s * x;
        gap = fmin(gap,
                   hypot(fmax(fabs(ends[i][0]) - half[0], 0), fmax(fabs(ends[i][1]) - half[1], 0)));
    }
    for (int i = 0; i < 4; ++i) {
        const double corner[] = {i & 1 ? half[0] : -half[0], i & 2 ? half[1] : -half[1]};
        gap = fmin(gap, gap_between(corner, ends[0], ends[1]));
    }
    for (int axis = 0; axis < 2; ++axis) {
        const double way = ends[1][axis] - ends[0][axis] + 1e-300;
        const double low = (-half[axis] - ends[0][axis]) / way,
                     high = (half[axis] - ends[0][axis]) / way;
        enters = fmax(enters, fmin(low, high)), leaves = fmin(leaves, fmax(low, high));
    }
    return (enters <= leaves ? 0 : gap) - body.radius;
}

typedef struct {
    const throng_planner *planner;
    throng_planner_info info;
    json_t *config, *model;
    test_body body;
    double dt, gear;
    double state[12];
    double least_gap;
} replayer;

static double value(const json_t *object, const char *key) {
    const json_t *found = json_object_get(object, key);
    return json_is_true(found) ? 1 : json_number_value(found);
}

static double entry(const json_t *list, size_t index) {
    return json_number_value(json_array_get(list, index));
}

static bool says(const json_t *object, const char *key, const char *text) {
    return !strcmp(json_string_value(json_object_get(object, key)), text);
}

static double gap_to(const replayer *r, const throng_planner_obstacle *o, const double *pose) {
    const throng_solid_def *solid = &o->solid;
    const double *v = o->polygon.vertices;
    const size_t count = o->polygon.vertex_count;
    double gap = INFINITY, square = 0;
    for (size_t i = 0; i < count; ++i)
        gap = fmin(gap, gap_to_segment(r->body, pose, v + 2 * i, v + 2 * ((i + 1) % count)));
    if (count) return gap;
    if (strcmp(r->info.model, "double integrator 3d") != 0)
        return gap_to_segment(r->body, pose, solid->min, solid->min) - solid->radius;
    for (int i = 0; i < 3; ++i)
        square += pow(fmax(fmax(solid->min[i] - pose[i], pose[i] - solid->max[i]), 0), 2);
    return sqrt(square) - solid->radius - r->body.radius;
}

/* Moves the first three components evenly, or along an arc of that curvature. */
static void sweep(replayer *r, const double *from, const double *to, double curvature) {
    const double way = hypot(hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
    const double reach =
        2 * way + fabs(to[2] - from[2]) * (r->body.length + r->body.width + fabs(r->body.offset));
    const int parts = (int)(way / SPACING) + 1;
    throng_planner_obstacle o;
    for (size_t i = 0; throng_planner_get_obstacle(r->planner, i, &o); ++i) {
        if (gap_to(r, &o, from) > reach) continue;
        for (int part = 0; part <= parts; ++part) {
            double pose[3];
            for (int j = 0; j < 3; ++j) pose[j] = from[j] + (to[j] - from[j]) * part / parts;
            if (curvature != 0) {
                pose[0] = from[0] + (sin(pose[2]) - sin(from[2])) / curvature;
                pose[1] = from[1] - (cos(pose[2]) - cos(from[2])) / curvature;
            }
            r->least_gap = fmin(r->least_gap, gap_to(r, &o, pose));
        }
    }
}

static double torque(const json_t *rows, size_t column, double radius) {
    for (size_t i = 0; i < json_array_size(rows); ++i) {
        const json_t *row = json_array_get(rows, i), *before = json_array_get(rows, i - (i > 0));
        if (entry(row, 0) < radius) continue;
        const double share = i ? (entry(row, 0) - radius) / (entry(row, 0) - entry(before, 0)) : 0;
        return entry(row, column) * (1 - share) + entry(before, column) * share;
    }
    return entry(json_array_get(rows, json_array_size(rows) - 1), column);
}

static double watts(double tau, double omega) {
    return fabs(tau * omega) / 0.7 + 0.5 * pow(tau / (0.044487 * 78.71 * 0.7), 2);
}

static double unless_below(double number, double least) {
    return fabs(number) < least ? 0 : number;
}

static double step_skid_steer(replayer *r, double *s, const double *u) {
    const double v = u[1], w = strcmp(r->info.sample_form, "turn radius") != 0 ? u[0] : v / u[0];
    double rate[3] = {v, 0, w / value(r->model, "expansion factor")};
    for (int i = 0; i < 3 && value(r->model, "model type") != 1; ++i) {
        const json_t *row =
            json_object_get(r->model, (const char *[]){"slip x", "slip y", "slip z"}[i]);
        rate[i] = entry(row, 0) * v + entry(row, 1) * w + entry(row, 2) * v * w;
    }
    const double from[3] = {s[0], s[1], s[2] += rate[2] * r->dt};
    const double c = unless_below(cos(s[2]), 1e-3), n = unless_below(sin(s[2]), 1e-3);
    s[0] = unless_below(s[0] + (rate[0] * c - rate[1] * n) * r->dt, 1e-4);
    s[1] = unless_below(s[1] + (rate[0] * n + rate[1] * c) * r->dt, 1e-4);
    for (int side = 0; side < 2; ++side)
        s[3 + (side ^ (rate[2] < 0))] =
            (rate[0] + (0.5 - side) * value(r->model, "vehicle width") * w) /
            value(r->model, "wheel radius");
    s[5] = w == 0 ? 1000 : rate[0] / w;
    sweep(r, from, s, 0);
    const double length = hypot(s[0] - from[0], s[1] - from[1]), radius = fmin(fabs(s[5]), 1000);
    if (value(r->model, "energy planning") == 0) return length;
    const json_t *rows = json_object_get(r->model, "torque table");
    cr_assert(rows, "the replay needs the torques in the config");
    return (watts(torque(rows, 2, radius), s[3]) + watts(torque(rows, 1, radius), s[4])) * length /
           fabs(v);
}

static double step_car(replayer *r, double *s, const double *u) {
    const double from[3] = {s[0], s[1], s[2]}, length = u[1] * u[2],
                 curvature = u[0] / value(r->model, "turn radius");
    cr_expect(fabs(u[0]) <= 1 && u[2] > 0 && (length > 0 || value(r->model, "reverse") != 0));
    s[2] += curvature * length;
    s[0] += curvature == 0 ? length * cos(s[2]) : (sin(s[2]) - sin(from[2])) / curvature;
    s[1] += curvature == 0 ? length * sin(s[2]) : (cos(from[2]) - cos(s[2])) / curvature;
    sweep(r, from, s, curvature);
    const bool shifts = r->gear * length < 0;
    r->gear = length;
    return fabs(length) + fmax(-length, 0) * value(r->model, "reverse penalty") +
           shifts * value(r->model, "gear penalty");
}

static double step_wheeled(replayer *r, double *s, const double *u) {
    const double from[3] = {s[0], s[1], s[2]};
    const bool first_order = r->info.state_size == 3, steered = !strcmp(r->info.model, "ackermann");
    const double v = first_order ? u[0] : s[3];
    s[0] += v * cos(s[2]) * r->dt, s[1] += v * sin(s[2]) * r->dt;
    s[2] += r->dt * (first_order ? u[1]
                     : steered   ? v * tan(s[4]) / value(r->model, "wheelbase")
                                 : s[4]);
    sweep(r, from, s, 0);
    if (first_order) return says(r->model, "cost", "time") ? r->dt : fabs(v) * r->dt;
    s[3] += u[0] * r->dt, s[4] += u[1] * r->dt;
    cr_expect_leq(fabs(s[3]), value(r->model, "max speed") + 1e-5);
    cr_expect_leq(fabs(s[4]), value(r->model, steered ? "max steering" : "max turn rate") + 1e-5);
    cr_expect(!steered || (s[3] > -1e-5 && s[3] * s[3] * fabs(s[4]) <=
                                               value(r->model, "wheelbase") *
                                                       value(r->model, "max lateral acceleration") +
                                                   1e-4));
    return r->dt;
}

static double step(replayer *r, const double *u) {
    const char *model = r->info.model;
    double *s = r->state;
    const double from[3] = {s[0], s[1], s[2]};
    if (!strcmp(model, "skid steer")) return step_skid_steer(r, s, u);
    if (!strcmp(model, "car")) return step_car(r, s, u);
    if (!strcmp(model, "air conditioner")) {
        s[0] += 1, s[1] += 0.125 * (39 - s[1]) - 1.5 * u[0], s[2] = 0.17;
        cr_expect_leq(s[1], 30);
        return 3.5 / 4 * u[0] * s[2];
    }
    if (!strcmp(model, "double integrator")) {
        s[1] += u[0] * r->dt, s[0] += s[1] * r->dt, s[2] = u[0];
        return says(r->model, "heuristic", "time optimal") ? r->dt : fabs(s[0] - from[0]);
    }
    if (strcmp(model, "double integrator 3d") != 0) return step_wheeled(r, s, u);
    for (int i = 0; i < 3; ++i) s[3 + i] += u[i] * r->dt, s[i] += s[3 + i] * r->dt;
    sweep(r, from, s, 0);
    return r->dt;
}

static void expect_arrival(const replayer *r, const double *goal) {
    double square = 0;
    for (int i = 0; i < r->info.state_size; ++i) {
        const char *name = r->info.state_names[i];
        const double miss =
            r->state[i] - (goal ? goal[i] : entry(json_object_get(r->config, "goal"), (size_t)i));
        if (!name[1] && *name >= 'x') square += miss * miss;
        cr_expect_lt(fabs(strcmp(name, "heading") != 0 ? miss : remainder(miss, 2 * M_PI)),
                     r->info.goal_tolerance[i], "%s", name);
    }
    cr_expect_lt(sqrt(square), r->info.goal_threshold);
}

void expect_replay(const throng_planner *planner, const throng_plan *plan, const double *goal) {
    replayer r = {planner, throng_planner_get_info(planner), .dt = plan->step_time,
                  .least_gap = INFINITY};
    r.config = json_loads(r.info.config, 0, NULL);
    r.model = json_object_get(r.config, "model");
    const json_t *box = json_object_get(r.model, "bounding box"),
                 *bounds = json_object_get(r.config, "bounds");
    r.body = (test_body){value(box, "length"), value(box, "width"), value(box, "offset"),
                         value(r.model, "radius")};
    const size_t size = (size_t)plan->state_size;
    cr_assert_gt(plan->count, 0);
    memcpy(r.state, plan->states, size * sizeof(double));
    double cost = 0, drift = 0;
    for (size_t i = 1; i < plan->count; ++i) {
        cost += step(&r, plan->controls + i * (size_t)plan->control_size);
        for (size_t j = 0; j < size; ++j)
            drift = fmax(drift, fabs(r.state[j] - plan->states[i * size + j]));
        for (size_t j = 0; j < json_array_size(json_object_get(bounds, "min")); ++j)
            cr_expect(r.state[j] > entry(json_object_get(bounds, "min"), j) - 1e-4 &&
                      r.state[j] < entry(json_object_get(bounds, "max"), j) + 1e-4);
    }
    cr_expect_lt(drift, 1e-4 + 2e-7 * (double)plan->count, "%s drifts by %g", r.info.model, drift);
    cr_expect_float_eq(plan->cost, cost, 1e-5 * cost + 1e-9, "%s: %.9g for %.9g", r.info.model,
                       plan->cost, cost);
    cr_expect_gt(r.least_gap, 0, "%s touches by %g", r.info.model, r.least_gap);
    if (plan->outcome == THRONG_FOUND) expect_arrival(&r, goal);
    json_decref(r.config);
}
