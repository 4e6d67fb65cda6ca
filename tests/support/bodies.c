#include "tests/support/bodies.h"

throng_pose pose_of(throng_world *world, throng_body_kind kind, uint64_t id) {
    throng_pose pose;
    OK(throng_world_get_poses(world, &(throng_body){kind, id}, 1, &pose));
    return pose;
}

double distance_of(const double *a, const double *b) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}
double norm_of(const double *v) { return hypot(hypot(v[0], v[1]), v[2]); }

/* Rodrigues' formula, with the quaternion's vector part as the axis. */
static void rotate(const double *q, double sign, const double *v, double *result) {
    double twice[3], turned[3];
    for (int i = 0; i < 3; ++i)
        twice[i] =
            2 * sign * (q[1 + (i + 1) % 3] * v[(i + 2) % 3] - q[1 + (i + 2) % 3] * v[(i + 1) % 3]);
    for (int i = 0; i < 3; ++i)
        turned[i] = v[i] + q[0] * twice[i] +
                    sign * (q[1 + (i + 1) % 3] * twice[(i + 2) % 3] -
                            q[1 + (i + 2) % 3] * twice[(i + 1) % 3]);
    memcpy(result, turned, sizeof turned);
}

void to_world(const double *attitude, const double *local, double *result) {
    rotate(attitude, 1, local, result);
}
void to_body(const double *attitude, const double *way, double *result) {
    rotate(attitude, -1, way, result);
}

double heading_of(const throng_pose *pose) {
    double nose[3];
    to_world(pose->attitude, (const double[]){1, 0, 0}, nose);
    return atan2(nose[1], nose[0]);
}

void random_attitude(uint64_t *seed, int dimensions, double *attitude) {
    double square = 0;
    for (int part = 0; part < 4; ++part) {
        attitude[part] = dimensions == 2 && part % 3 ? 0 : uniform(seed, -1, 1);
        square += attitude[part] * attitude[part];
    }
    for (int part = 0; part < 4; ++part) attitude[part] /= sqrt(square);
}

static void corner_of(const shape *box, int corner, double *at) {
    for (int axis = 0; axis < 3; ++axis)
        at[axis] = corner >> axis & 1 ? box->half_extents[axis] : -box->half_extents[axis];
    to_world(box->pose.attitude, at, at);
    for (int axis = 0; axis < 3; ++axis) at[axis] += box->pose.position[axis];
}

static shape grown(const shape *given, int dimensions, double slack) {
    shape box = *given;
    if (dimensions == 2) box.half_extents[2] = 0;
    if (box.upright) {
        double bounds[3] = {0}, at[3];
        for (int corner = 0; corner < 8; ++corner) {
            corner_of(&box, corner, at);
            for (int axis = 0; axis < 3; ++axis)
                bounds[axis] = fmax(bounds[axis], at[axis] - box.pose.position[axis]);
        }
        memcpy(box.half_extents, bounds, sizeof bounds);
        memcpy(box.pose.attitude, (const double[]){1, 0, 0, 0}, sizeof box.pose.attitude);
    }
    for (int axis = 0; given->half_extents[0] > 0 && axis < dimensions; ++axis)
        box.half_extents[axis] += slack;
    box.radius += slack;
    return box;
}

static void seen_from(const shape *box, const double *at, double *local) {
    for (int axis = 0; axis < 3; ++axis) local[axis] = at[axis] - box->pose.position[axis];
    to_body(box->pose.attitude, local, local);
}

static bool has_edge_in(const shape *a, const shape *b, int dimensions) {
    for (int edge = 0; edge < 24; ++edge) {
        double ends[2][3], enters = 0, leaves = 1;
        for (int end = 0; end < 2; ++end) {
            corner_of(a, edge / 3 ^ end << edge % 3, ends[end]);
            seen_from(b, ends[end], ends[end]);
        }
        for (int axis = 0; axis < (dimensions == 2 ? 2 : 3); ++axis) {
            const double way = ends[1][axis] - ends[0][axis] + 1e-300;
            const double low = (-b->half_extents[axis] - ends[0][axis]) / way,
                         high = (b->half_extents[axis] - ends[0][axis]) / way;
            enters = fmax(enters, fmin(low, high));
            leaves = fmin(leaves, fmax(low, high));
        }
        if (enters < leaves) return true;
    }
    return false;
}

bool shapes_meet(const shape *a, const shape *b, int dimensions, double slack) {
    if (b->half_extents[0] == 0 && a->half_extents[0] > 0)
        return shapes_meet(b, a, dimensions, slack);
    const shape first = grown(a, dimensions, slack), second = grown(b, dimensions, slack);
    if (distance_of(a->pose.position, b->pose.position) >= first.radius + second.radius - 0.001)
        return false;
    if (b->half_extents[0] == 0) return true;
    if (a->half_extents[0] > 0)
        return has_edge_in(&first, &second, dimensions) || has_edge_in(&second, &first, dimensions);
    double beyond[3];
    seen_from(&second, a->pose.position, beyond);
    for (int axis = 0; axis < 3; ++axis)
        beyond[axis] = fmax(fabs(beyond[axis]) - second.half_extents[axis], 0);
    return norm_of(beyond) < first.radius;
}

throng_status try_text(const char *json, const target *on, throng_world **world) {
    char *text = strdup(json);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    const throng_status status =
        build_scenario(write_file("scenario.json", text), on, (const char *[]){NULL}, world);
    free(text);
    return status;
}

throng_world *world_from(const char *json, const target *on) {
    throng_world *world;
    OK(try_text(json, on, &world));
    return world;
}

static void append_events(void *context, throng_world *world, const throng_event *events,
                          size_t count) {
    event_list *list = context;
    (void)world;
    throng_event *items = reallocarray(list->items, list->count + count, sizeof *events);
    cr_assert(items);
    memcpy(items + list->count, events, count * sizeof *events);
    *list = (event_list){items, list->count + count};
}

void keep_events(throng_world *world, event_list *list) {
    *list = (event_list){0};
    OK(throng_world_set_event_callback(world, append_events, list));
}
