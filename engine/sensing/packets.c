/* From an agent's memory to observations in its own frame, and back. */
#include <stdlib.h>

#include "engine/bodies/attitudes.h"
#include "engine/support/error.h"
#include "engine/world/world.h"
#include "kernels/sensing/noise.h"

static vecw rows_at(const throng_world *world, word *rows, int row) {
    return VEC(memory_row(rows, row)->real, memory_row(rows, row + 1)->real,
               dimensions_of(world) == 3 ? memory_row(rows, row + 2)->real : 0);
}

static vecw column_at(const observer *who, int column) {
    return VEC(throng_store_get(who->world, column, who->slot).real,
               throng_store_get(who->world, column + 1, who->slot).real,
               throng_store_get(who->world, column + 2, who->slot).real);
}

/* As the agent believes it, and relative to the world's origin. */
typedef struct {
    vecw position, velocity;
    quatw attitude;
    basisw body;
} viewpoint;

static viewpoint viewpoint_of(const observer *who) {
    double attitude[4];
    throng_read_attitude(who->world, who->slot, attitude);
    viewpoint own = {column_at(who, COLUMN_POSITION), column_at(who, COLUMN_VELOCITY),
                     quat_of(attitude), basis_of(quat_of(attitude))};
    if (!who->memory) return own;
    own.position = vec_add(own.position, rows_at(who->world, who->memory, HEAD_POSITION_ERROR));
    own.velocity = vec_add(own.velocity, rows_at(who->world, who->memory,
                                                 HEAD_VELOCITY_ERROR(dimensions_of(who->world))));
    return own;
}

static void put_point(const throng_world *world, vecw local, double *place) {
    put_vec(local, place);
    for (int axis = 0; axis < AXES; ++axis) place[axis] += world->origin[axis];
}

throng_pose throng_believed_pose(const observer *who) {
    const viewpoint own = viewpoint_of(who);
    throng_pose pose;
    put_point(who->world, own.position, pose.position);
    put_vec(own.velocity, pose.velocity);
    put_quat(own.attitude, pose.attitude);
    return pose;
}

static word *entry_of(const observer *who, int entry) {
    return memory_row(who->memory,
                      entry_row(&who->world->params.memory, dimensions_of(who->world), entry));
}

/* NOBODY past the last. */
static int id_of(const observer *who, int entry) {
    return who->memory && entry < who->world->params.memory.entries
               ? memory_row(entry_of(who, entry), ENTRY_ID)->whole
               : NOBODY;
}

static const tour_record *tour_of(const observer *who) {
    return (const tour_record *)who->tours +
           throng_store_get(who->world, COLUMN_ID, who->slot).whole;
}

size_t throng_most_observations(const observer *who) {
    const int stops = who->tours ? (tour_of(who)->end - tour_of(who)->first) / STOP_QUADS : 0;
    return (size_t)who->world->params.memory.entries + (size_t)stops;
}

static throng_observation observation_of(const viewpoint *own, throng_body body, vecw offset,
                                         vecw velocity, float radius) {
    throng_observation seen = {.body = body, .radius = radius, .range = vec_length(offset)};
    const vecw local = to_basis(&own->body, offset);
    const anglesw angles = angles_toward(local);
    put_vec(local, seen.position);
    put_vec(to_basis(&own->body, vec_sub(velocity, own->velocity)), seen.velocity);
    seen.heading = angles.yaw;
    seen.elevation = 0.0 - angles.pitch;
    seen.width = radius > 0 ? 2 * asin(radius / (seen.range + radius)) : 0;
    return seen;
}

/* Waypoints are not remembered, since they are measured at any range. */
static size_t observe_stops(const observer *who, const viewpoint *own,
                            throng_observation *observations) {
    const throng_world *world = who->world;
    const tour_record *tour = tour_of(who);
    const bool touring = throng_store_get(world, COLUMN_FLAGS, who->slot).whole & FLAG_TOURING;
    const int step = who->memory ? memory_row(who->memory, HEAD_STEP)->whole : world->params.step;
    const kitw equipment = open_kit(&throng_kit_at(world, who->slot)->words->real, 0);
    const sensorw sensor = open_sensor(&equipment, own->attitude, world->params.memory.key,
                                       throng_store_get(world, COLUMN_ID, who->slot).whole, step);
    throng_observation *seen = observations;
    for (int place = tour->first; place < tour->end; place += STOP_QUADS, ++seen) {
        const stop_record *stop = (const stop_record *)who->tours + place / STOP_QUADS;
        const bool is_target =
            touring && place == throng_store_get(world, COLUMN_STOP, who->slot).whole;
        float normals[4], range;
        draw_normals(&sensor, is_target ? OWN_GOAL : FIRST_WAYPOINT + stop->waypoint, 2, normals);
        if (dimensions_of(world) == 2) normals[2] = 0;
        const vecw way = vec_sub(vec_splat(stop->at), column_at(who, COLUMN_POSITION));
        *seen = observation_of(own, throng_body_of(world, FIRST_WAYPOINT + stop->waypoint),
                               blur_offset(&sensor, way, vec_length(way), normals, &range),
                               vec_zero(), stop->radius);
        seen->time = step * world->time_step;
        seen->priority = stop->priority;
        seen->achieved = stop->state == STOP_ACHIEVED;
        seen->is_target = is_target;
    }
    return (size_t)(seen - observations);
}

size_t throng_observe(const observer *who, throng_observation *observations) {
    const throng_world *world = who->world;
    const viewpoint own = viewpoint_of(who);
    throng_observation *seen = observations;
    for (int entry = 0, id; (id = id_of(who, entry)) != NOBODY; ++entry) {
        if (id == FORGOTTEN) continue;
        word *sample = memory_row(entry_of(who, entry), ENTRY_SAMPLES);
        const int step = memory_row(sample, SAMPLE_STEP)->whole;
        const vecw velocity = rows_at(world, sample, SAMPLE_VELOCITY(dimensions_of(world)));
        const vecw offset =
            vec_ahead(vec_sub(rows_at(world, sample, SAMPLE_POSITION), own.position), velocity,
                      (float)(world->params.step - step) * world->params.dt);
        *seen = observation_of(&own, throng_body_of(world, id), offset, velocity,
                               memory_row(sample, SAMPLE_RADIUS)->real);
        seen->time = step * world->time_step;
        seen++->samples = world->params.memory.counts
                              ? (uint64_t)memory_row(entry_of(who, entry), ENTRY_COUNT)->whole
                              : 0;
    }
    return (size_t)(seen - observations) + (who->tours ? observe_stops(who, &own, seen) : 0);
}

static int compare_observations(const void *a, const void *b) {
    const throng_observation *first = a, *second = b;
    if (first->range != second->range) return first->range < second->range ? -1 : 1;
    if (first->body.kind != second->body.kind) return first->body.kind < second->body.kind ? -1 : 1;
    return (first->body.id > second->body.id) - (first->body.id < second->body.id);
}

void throng_sort_observations(throng_observation *observations, size_t count) {
    qsort(observations, count, sizeof *observations, compare_observations);
}

void throng_revise_memory(const observer *who, const throng_observation *observations,
                          size_t count) {
    const viewpoint own = viewpoint_of(who);
    const int dimensions = dimensions_of(who->world);
    int kept = 0;
    for (int entry = 0; entry < (int)count; ++entry) {
        const throng_observation *seen = observations + entry;
        if (seen->missed) continue;
        word *to = entry_of(who, kept++), *sample = memory_row(to, ENTRY_SAMPLES);
        for (int row = 0; row <= ENTRY_SAMPLES + SAMPLE_STEP; ++row)
            *memory_row(to, row) = *memory_row(entry_of(who, entry), row);
        memory_row(to, ENTRY_SLOT)->whole = -1;

        const float range = fmaxf((float)seen->range, 0),
                    sine = (float)sin(fmin(fmax(seen->width, 0), M_PI) / 2);
        const anglesw direction = {0, dimensions == 3 ? (float)-seen->elevation : 0,
                                   (float)seen->heading};
        const vecw position = vec_ahead(
            own.position, from_basis(&own.body, nose_of(attitude_from(direction))), range);
        const vecw velocity = vec_add(own.velocity, from_basis(&own.body, vec_of(seen->velocity)));
        /* At one point the width is half a turn whatever the radius, and tells nothing. */
        memory_row(sample, SAMPLE_RADIUS)->real =
            sine < 0.9999f ? range * sine / (1 - sine) : (float)seen->radius;
        for (int axis = 0; axis < dimensions; ++axis) {
            memory_row(sample, SAMPLE_POSITION + axis)->real = vec_axis(position, axis);
            memory_row(sample, SAMPLE_VELOCITY(dimensions) + axis)->real = vec_axis(velocity, axis);
        }
    }
    for (; kept < (int)count; ++kept) memory_row(entry_of(who, kept), ENTRY_ID)->whole = NOBODY;
}

static throng_status open_observer(throng_world *world, throng_agent_id agent, observer *who) {
    THRONG_TRY(throng_refuse_if_split(world, "show an agent's memory"));
    THRONG_TRY(throng_world_prepare(world));
    *who = (observer){.world = world};
    THRONG_TRY(throng_find_body(world, (throng_body){THRONG_AGENT, agent}, &who->slot));
    THRONG_TRY(throng_store_open(world, OBSERVER_COLUMNS | COLUMN_BIT(COLUMN_MEMORY), false));
    void *buffer = NULL;
    if (world->tours.ids) THRONG_TRY(throng_store_map(world, BUFFER_TOURS, false, &buffer));
    who->tours = buffer;
    const int place = throng_store_get(world, COLUMN_MEMORY, who->slot).whole - 1;
    if (place < 0) return THRONG_OK;
    THRONG_TRY(throng_store_map(world, BUFFER_OLD_MEMORY, false, &buffer));
    who->memory = (word *)buffer + MEMORY_AT(&world->params.memory, place);
    return THRONG_OK;
}

throng_status throng_world_get_observations(throng_world *world, throng_agent_id agent,
                                            throng_observation *observations, size_t capacity,
                                            size_t *count) {
    REQUIRE(count);
    if (capacity) REQUIRE(observations);
    observer who;
    THRONG_TRY(open_observer(world, agent, &who));
    throng_observation *all = calloc(throng_most_observations(&who) + 1, sizeof *all);
    if (!all) return OUT_OF_MEMORY();
    *count = throng_observe(&who, all);
    throng_sort_observations(all, *count);
    for (size_t i = 0; i < LESSER(*count, capacity); ++i) observations[i] = all[i];
    free(all);
    return THRONG_OK;
}

throng_status throng_world_get_samples(throng_world *world, throng_agent_id agent, throng_body body,
                                       throng_sample *samples, size_t capacity, size_t *count) {
    REQUIRE(count);
    if (capacity) REQUIRE(samples);
    observer who;
    THRONG_TRY(open_observer(world, agent, &who));
    const int dimensions = dimensions_of(world),
              depth = (int)throng_kit_at(world, who.slot)->words[KIT_memory_depth].real;
    *count = 0;
    for (int entry = 0, id; (id = id_of(&who, entry)) != NOBODY; ++entry) {
        if (id == FORGOTTEN || throng_body_of(world, id).kind != body.kind ||
            throng_body_of(world, id).id != body.id)
            continue;
        *count = depth < 2
                     ? 1
                     : (size_t)LESSER(memory_row(entry_of(&who, entry), ENTRY_COUNT)->whole, depth);
        for (size_t nth = 0; nth < LESSER(*count, capacity); ++nth) {
            word *sample = memory_row(entry_of(&who, entry),
                                      ENTRY_SAMPLES + (int)nth * SAMPLE_ROWS(dimensions));
            samples[nth].time = memory_row(sample, SAMPLE_STEP)->whole * world->time_step;
            samples[nth].radius = memory_row(sample, SAMPLE_RADIUS)->real;
            put_point(world, rows_at(world, sample, SAMPLE_POSITION), samples[nth].position);
            put_vec(rows_at(world, sample, SAMPLE_VELOCITY(dimensions)), samples[nth].velocity);
        }
    }
    return THRONG_OK;
}
