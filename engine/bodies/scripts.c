/* Where an object is at any time. Positions are in double precision, as orbits need. */
#include "engine/bodies/attitudes.h"
#include "engine/support/error.h"
#include "engine/support/vectors.h"
#include "engine/world/world.h"

static bool is_zero(const double *vector) {
    return vector[0] == 0 && vector[1] == 0 && vector[2] == 0;
}

bool throng_object_moves(const throng_object_def *def) {
    return !is_zero(def->start.velocity) || !is_zero(def->spin) || def->orbit_speed != 0 ||
           def->path_count > 1 || def->script;
}

static void turn_pose(throng_pose *pose, const double *axis, double radians) {
    const double halved = radians / 2, sine = sin(halved);
    const double turn[4] = {cos(halved), axis[0] * sine, axis[1] * sine, axis[2] * sine};
    put_quat(quat_product(quat_of(turn), quat_of(pose->attitude)), pose->attitude);
}

static void add_orbit(const throng_object_def *def, double time, throng_pose *pose) {
    const double turn = def->orbit_speed / def->orbit_radius * time,
                 angle = def->orbit_phase + turn;
    const double first[AXES] = {1, 0, 0},
                 second[AXES] = {0, cos(def->orbit_inclination), sin(def->orbit_inclination)};
    for (int axis = 0; axis < AXES; ++axis) {
        pose->position[axis] +=
            def->orbit_radius * (cos(angle) * first[axis] + sin(angle) * second[axis]);
        pose->velocity[axis] +=
            def->orbit_speed * (cos(angle) * second[axis] - sin(angle) * first[axis]);
    }
    turn_pose(pose, (const double[]){0, -second[2], second[1]}, turn);
}

/* It waits at either end. */
static void add_path(const throng_object_def *def, double time, throng_pose *pose) {
    size_t low = 0, high = def->path_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(def->path[4 * middle] <= time ? &low : &high) = middle;
    }
    const double *from = def->path + 4 * low, *to = from + 4;
    const bool moving = high < def->path_count && from[0] <= time;
    for (int axis = 0; axis < AXES; ++axis) {
        const double velocity = moving ? (to[1 + axis] - from[1 + axis]) / (to[0] - from[0]) : 0;
        pose->position[axis] += from[1 + axis] + velocity * (time - from[0]);
        pose->velocity[axis] += velocity;
    }
}

static throng_status check_pose(const throng_pose *pose, int dimensions) {
    THRONG_TRY(throng_check_field("position", pose->position, dimensions, MOST_COORDINATE));
    THRONG_TRY(throng_check_field("velocity", pose->velocity, dimensions, MOST_COORDINATE));
    return throng_check_attitude(pose->attitude, dimensions);
}

static void move_object(const throng_object_def *def, double time, throng_pose *pose) {
    *pose = def->start;
    for (int axis = 0; axis < AXES; ++axis)
        pose->position[axis] += def->start.velocity[axis] * time;
    const double rate = length_of(def->spin);
    if (rate > 0)
        turn_pose(pose,
                  (const double[]){def->spin[0] / rate, def->spin[1] / rate, def->spin[2] / rate},
                  rate * time);
    if (def->orbit_radius > 0) add_orbit(def, time, pose);
    if (def->path_count) add_path(def, time, pose);
}

/* Agents dodge by the velocity, so a script that leaves that as it is gets the mean over the last
 * step, or at first over the coming one. */
static void run_script(const throng_object_def *def, double time, double dt, throng_pose *pose) {
    const throng_pose unscripted = *pose;
    def->script(def->context, time, pose);
    if (distance_between(unscripted.velocity, pose->velocity) != 0) return;
    const double later = time > 0 ? -dt : dt;
    throng_pose other;
    move_object(def, time + later, &other);
    def->script(def->context, time + later, &other);
    for (int axis = 0; axis < AXES; ++axis)
        pose->velocity[axis] = (other.position[axis] - pose->position[axis]) / later + 0.0;
}

throng_status throng_object_pose(const throng_world *world, size_t number, int step,
                                 throng_pose *pose) {
    const scene_object *item = world->objects.items + number;
    const double time = (step - item->added) * world->time_step;
    move_object(&item->def, time, pose);
    if (item->def.script) run_script(&item->def, time, world->time_step, pose);
    if (check_pose(pose, dimensions_of(world)) != THRONG_OK)
        return FAIL(THRONG_ERROR_BREAKDOWN, "object %zu, after %d steps: %s", number, step,
                    throng_last_error());
    throng_normalize_attitude(pose->attitude, pose->attitude);
    return THRONG_OK;
}
