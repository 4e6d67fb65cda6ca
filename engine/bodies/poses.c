/* The poses of all kinds of body, and agents' attitudes. */
#include <inttypes.h>
#include <stdlib.h>

#include "engine/bodies/attitudes.h"
#include "engine/support/error.h"
#include "engine/world/world.h"

static float wrapped(double radians) { return (float)remainder(radians, 2 * M_PI); }

void throng_attitude_from_angles(double roll, double pitch, double heading, double attitude[4]) {
    put_quat(attitude_from((anglesw){wrapped(roll), wrapped(pitch), wrapped(heading)}), attitude);
}

void throng_face(const double *direction, double *attitude) {
    put_quat(attitude_from(angles_toward(vec_of(direction))), attitude);
}

throng_status throng_check_attitude(const double *attitude, int dimensions) {
    THRONG_TRY(throng_check_vector("attitude", attitude, 4, 1e6));
    if (dimensions == 3 || (attitude[1] == 0 && attitude[2] == 0)) return THRONG_OK;
    return INVALID("it has a roll or a pitch, and the world has 2 dimensions");
}

void throng_normalize_attitude(const double *attitude, double *unit) {
    const double length = hypot(hypot(attitude[0], attitude[1]), hypot(attitude[2], attitude[3]));
    /* One that a float already holds as a unit keeps its bits. */
    const double scale = fabs(length - 1) < 1e-6 ? 1 : length;
    for (int part = 0; part < 4; ++part) unit[part] = length > 0 ? attitude[part] / scale : !part;
}

void throng_read_attitude(const throng_world *world, size_t slot, double *attitude) {
    for (int part = 0; part < 4; ++part)
        attitude[part] = throng_store_get(world, COLUMN_ATTITUDE + part, slot).real + 0.0;
}

void throng_write_attitude(throng_world *world, size_t slot, const double *attitude) {
    double unit[4];
    throng_normalize_attitude(attitude, unit);
    for (int part = 0; part < 4; ++part)
        if (world->store.host[COLUMN_ATTITUDE + part])
            world->store.host[COLUMN_ATTITUDE + part][slot].real = (float)unit[part];
}

throng_pose throng_pose_at(const throng_world *world, size_t slot) {
    throng_pose pose = {.position = {0}};
    throng_store_read(world, COLUMN_POSITION, slot, true, pose.position);
    throng_store_read(world, COLUMN_VELOCITY, slot, false, pose.velocity);
    throng_read_attitude(world, slot, pose.attitude);
    return pose;
}

throng_body throng_body_of(const throng_world *world, int id) {
    if (id < FIRST_OBJECT) return (throng_body){THRONG_AGENT, id_at(&world->ids, (uint32_t)id)};
    if (id < FIRST_WAYPOINT) return (throng_body){THRONG_OBJECT, (uint64_t)(id - FIRST_OBJECT)};
    return (throng_body){THRONG_WAYPOINT, (uint64_t)(id - FIRST_WAYPOINT)};
}

throng_status throng_find_body(throng_world *world, throng_body body, size_t *place) {
    REQUIRE(world);
    *place = body.id;
    if (body.kind == THRONG_OBJECT && body.id < world->objects.count) return THRONG_OK;
    if (body.kind == THRONG_WAYPOINT && body.id < world->tours.count) return THRONG_OK;
    if (body.kind != THRONG_AGENT)
        return INVALID("there is no %s %" PRIu64 " in this world",
                       body.kind == THRONG_OBJECT ? "object" : "waypoint", body.id);
    selection one;
    THRONG_TRY(throng_select(world, &body.id, 1, &one));
    *place = next_slot(&one);
    return THRONG_OK;
}

/* All at once, and not one by one as they are found. */
static throng_status fetch_agents_among(throng_world *world, const throng_body *bodies,
                                        size_t count) {
    throng_agent_id *ids = calloc(count, sizeof *ids);
    if (!ids) return OUT_OF_MEMORY();
    size_t agents = 0;
    for (size_t i = 0; i < count; ++i)
        if (bodies[i].kind == THRONG_AGENT) ids[agents++] = bodies[i].id;
    selection chosen;
    const throng_status status = throng_select(world, ids, agents, &chosen);
    free(ids);
    return status;
}

throng_status throng_world_get_poses(throng_world *world, const throng_body *bodies, size_t count,
                                     throng_pose *poses) {
    REQUIRE(world);
    if (!count) return THRONG_OK;
    REQUIRE(bodies);
    REQUIRE(poses);
    if (world->split) THRONG_TRY(fetch_agents_among(world, bodies, count));
    THRONG_TRY(throng_store_open(world, POSE_COLUMNS, false));
    for (size_t i = 0; i < count; ++i) {
        size_t place;
        THRONG_TRY(throng_find_body(world, bodies[i], &place));
        if (bodies[i].kind == THRONG_AGENT) {
            poses[i] = throng_pose_at(world, place);
        } else if (bodies[i].kind == THRONG_OBJECT) {
            THRONG_TRY(throng_object_pose(world, place, world->params.step, poses + i));
        } else {
            poses[i] = (throng_pose){.attitude = {1}};
            memcpy(poses[i].position, world->tours.items[place].position, sizeof poses->position);
        }
    }
    return THRONG_OK;
}

static bool has_this_attitude(const throng_world *world, size_t slot, const double *attitude) {
    double unit[4];
    throng_normalize_attitude(attitude, unit);
    for (int part = 0; part < 4; ++part)
        if (throng_store_get(world, COLUMN_ATTITUDE + part, slot).real != (float)unit[part])
            return false;
    return true;
}

static bool keeps_outline(const throng_world *world, size_t slot, const double *attitudes,
                          size_t nth) {
    return !throng_kit_is_shaped(throng_kit_at(world, slot)) ||
           has_this_attitude(world, slot, attitudes + 4 * nth);
}

throng_status throng_world_set_attitudes(throng_world *world, const throng_agent_id *ids,
                                         size_t count, const double *attitudes) {
    THRONG_TRY(throng_check_editable(world));
    if (count) REQUIRE(attitudes);
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    for (size_t i = 0; i < count; ++i)
        if (throng_check_attitude(attitudes + 4 * i, dimensions_of(world)) != THRONG_OK)
            return INVALID("attitudes[%zu]: %s", i, throng_last_error());
    THRONG_TRY(
        throng_store_reserve(world, agent_count(world), attitude_columns(dimensions_of(world))));
    if (world->kits.needs.features & FEATURE_SHAPES)
        THRONG_TRY(throng_end_conditions(world, ids, count, keeps_outline, attitudes));

    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(throng_store_open(world, ATTITUDE_BITS | COLUMN_BIT(COLUMN_FLAGS), true));
    for (size_t i = 0; i < count; ++i) {
        const size_t slot = next_slot(&chosen);
        if (has_this_attitude(world, slot, attitudes + 4 * i)) continue;
        throng_write_attitude(world, slot, attitudes + 4 * i);
        world->store.host[COLUMN_FLAGS][slot].whole &= ~FLAG_UNDER_POWER;
    }
    return THRONG_OK;
}
