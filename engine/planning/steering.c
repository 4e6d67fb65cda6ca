/* Following a car's plan: the path's own curvature, corrected by the offset and the heading error
 * at the rear axle. It works in reverse as well. */
#include "engine/planning/driving.h"

#include "engine/world/parameters.h"

/* Errors fade over about this share of the turning radius. */
#define SETTLING_SHARE 0.25
/* A drive is given up after this many times the plan's duration. */
#define PATIENCE 4
#define MOST_DRIVE_STEPS 1e7

typedef struct {
    double left;   /* m of the step to go */
    double offset; /* m to its left */
    double heading_error;
} tracking;

static tracking track(const throng_plan *plan, size_t step, double radius, const double *pose) {
    const double *from = plan->states + (step - 1) * (size_t)plan->state_size;
    const double *control = plan->controls + step * CAR_CONTROLS;
    const double x = pose[0] - from[0], y = pose[1] - from[1],
                 curve = control[CAR_STEERING] / radius;
    const double ahead = x * cos(from[HEADING]) + y * sin(from[HEADING]);
    const double aside = y * cos(from[HEADING]) - x * sin(from[HEADING]);
    const double along = curve == 0 ? ahead : atan2(curve * ahead, 1 - curve * aside) / curve;
    const double length = control[CAR_VELOCITY] * control[CAR_DURATION];
    return (tracking){length < 0 ? along - length : length - along,
                      curve == 0 ? aside : (1 - hypot(curve * ahead, 1 - curve * aside)) / curve,
                      remainder(pose[HEADING] - from[HEADING] - curve * along, 2 * M_PI)};
}

static throng_status check_call(const throng_planner *planner, const throng_plan *plan,
                                const double *pose, double dt) {
    REQUIRE(planner);
    REQUIRE(plan);
    REQUIRE(pose);
    if (planner->settings.model != MODEL_car || plan->control_size != CAR_CONTROLS || !plan->count)
        return INVALID("only a plan of the model \"car\" can be followed");
    THRONG_TRY(throng_check_vector("the pose", pose, 3, MOST_COORDINATE));
    return throng_check_value("dt", dt, TIME_STEP_RANGE);
}

/* Sets the control, and returns the offset. */
static double steer(const throng_planner *planner, const throng_plan *plan, const double *pose,
                    size_t *step, double *control) {
    const double radius = setting(&planner->settings.setup, CAR_RADIUS);
    tracking error = {0};
    for (*step = GREATER(*step, 1U); *step < plan->count; ++*step)
        if ((error = track(plan, *step, radius, pose)).left > 1e-4 * radius) break;
    control[CAR_STEERING] = control[CAR_VELOCITY] = 0;
    if (*step >= plan->count) return error.offset;

    const double *planned = plan->controls + *step * CAR_CONTROLS, *next = planned + CAR_CONTROLS;
    const double gear = copysign(1, planned[CAR_VELOCITY]), dt = control[CAR_DURATION];
    const double settling = fmax(SETTLING_SHARE * radius, 4 * fabs(planned[CAR_VELOCITY]) * dt);
    const double wanted = -gear * atan(error.offset / (2 * settling));
    const double correction = gear * (wanted - error.heading_error) * 2 * radius / settling;
    control[CAR_STEERING] = fmax(fmin(planned[CAR_STEERING] + correction, 1), -1);
    /* It lands on the points where the control changes. */
    const bool goes_on = *step + 1 < plan->count && next[CAR_STEERING] == planned[CAR_STEERING] &&
                         next[CAR_VELOCITY] == planned[CAR_VELOCITY];
    const double way = error.left + (goes_on ? fabs(next[CAR_VELOCITY]) * next[CAR_DURATION] : 0);
    control[CAR_VELOCITY] = gear * fmin(fabs(planned[CAR_VELOCITY]), way / dt);
    return error.offset;
}

throng_status throng_planner_steer(const throng_planner *planner, const throng_plan *plan,
                                   const double *pose, double dt, size_t *progress,
                                   double *steering, double *speed) {
    THRONG_TRY(check_call(planner, plan, pose, dt));
    REQUIRE(progress);
    REQUIRE(steering);
    REQUIRE(speed);
    double control[CAR_CONTROLS] = {[CAR_DURATION] = dt};
    steer(planner, plan, pose, progress, control);
    *steering = control[CAR_STEERING], *speed = control[CAR_VELOCITY];
    return THRONG_OK;
}

throng_status throng_planner_follow(throng_planner *planner, const throng_plan *plan,
                                    const double *pose, double dt, throng_drive *result) {
    THRONG_TRY(check_call(planner, plan, pose, dt));
    REQUIRE(result);
    THRONG_TRY(throng_index_field(planner, NULL));
    const plan_settings *settings = &planner->settings;
    const double *origin = planner->obstacles.count ? planner->field.origin : plan->states;
    plan_params p = settings->params;
    p.obstacles = planner->field.shape, p.raster = planner->field.raster;
    p.margin = p.margin_per_metre = 0;
    double most = 0, at[3] = {pose[0], pose[1], pose[2]};
    for (size_t i = 0; i < plan->count; ++i)
        most += PATIENCE * (plan->controls[i * CAR_CONTROLS + CAR_DURATION] + dt);
    if (most / dt > MOST_DRIVE_STEPS) return INVALID("dt is too short for so long a drive");

    float node[MOST_NODE_WORDS];
    throng_encode_state(settings, origin, at, node, 1);
    statew car = car_in(node);
    *result = (throng_drive){0};
    for (size_t step = 0; result->seconds <= most; result->seconds += dt) {
        double control[CAR_CONTROLS] = {[CAR_DURATION] = dt};
        const double offset = steer(planner, plan, at, &step, control);
        result->largest_offset = fmax(result->largest_offset, fabs(offset));
        if ((result->finished = step >= plan->count)) break;
        plan_edgew edge;
        drive(settings, &p, &car, control, &edge);
        result->touched |= touches(&p, planner->field.buffer, &edge);
        pose_of(settings, origin, &car, at);
    }
    const double *end = plan->states + (plan->count - 1) * (size_t)plan->state_size;
    result->miss = hypot(at[0] - end[0], at[1] - end[1]);
    result->heading_miss = fabs(remainder(at[HEADING] - end[HEADING], 2 * M_PI));
    return THRONG_OK;
}
