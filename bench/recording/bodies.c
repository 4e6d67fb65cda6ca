/* What a recording holds once: each body's name, size and goal, and the obstacles. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/recording/recorder.h"

/* All names of a kind take the room of the longest. */
enum { MOST_TEXT_BYTES = 255, DEFAULT_NAME_BYTES = sizeof "waypoint-omicron41666667" - 1 };

typedef struct {
    throng_label label;
    double radius, half_extents[3], place[3];
    bool has_attitude;
} body_facts;

void choose_batch(recorder *self, throng_body_kind kind, size_t first) {
    const size_t left = self->layout.bodies[kind].count - first;
    body_batch *batch = &self->batch;
    batch->kind = kind;
    batch->first = first;
    batch->count = left < self->capacity ? left : self->capacity;
    if (kind == THRONG_AGENT)
        chosen_ids(&self->choice, self->layout.agents_in_run, first, batch->count, self->ids);
    for (size_t i = 0; i < batch->count; ++i) {
        if (kind != THRONG_AGENT) self->ids[i] = first + i;
        self->bodies[i] = (throng_body){kind, self->ids[i]};
        ((double *)batch->fields[FIELD_ID])[i] = (double)self->ids[i];
    }
}

static body_facts agent_facts(const throng_agent_def *agent) {
    const throng_equipment *kit = &agent->equipment;
    body_facts facts = {.label = agent->label,
                        .radius = agent->radius,
                        .half_extents = {fmax(kit->half_length, 0), fmax(kit->half_width, 0),
                                         fmax(kit->half_height, 0)}};
    for (int axis = 0; axis < 3; ++axis)
        facts.place[axis] = agent->has_goal ? agent->goal[axis] : NAN;
    for (int part = 0; part < 4; ++part) facts.has_attitude |= agent->attitude[part] != 0;
    return facts;
}

static throng_status read_facts(const recorder *self, throng_world *world, size_t i,
                                body_facts *facts) {
    const throng_body body = self->bodies[i];
    *facts = (body_facts){.has_attitude = body.kind == THRONG_OBJECT};
    if (body.kind == THRONG_AGENT) {
        *facts = agent_facts(self->agents + i);
        return THRONG_OK;
    }
    throng_waypoint_def waypoint = {0};
    const throng_status status =
        body.kind == THRONG_OBJECT
            ? throng_world_get_object_size(world, body.id, &waypoint.radius, facts->half_extents)
            : throng_world_get_waypoint(world, body.id, &waypoint);
    facts->radius = waypoint.radius;
    memcpy(facts->place, waypoint.position, sizeof facts->place);
    return status == THRONG_OK ? throng_world_get_label(world, body, &facts->label) : status;
}

typedef throng_status body_visitor(recorder *self, throng_world *world, size_t i,
                                   body_facts *facts);

static throng_status visit_bodies(recorder *self, throng_world *world, body_visitor *visit) {
    throng_status status = THRONG_OK;
    for (throng_body_kind kind = THRONG_AGENT; kind <= THRONG_WAYPOINT; ++kind)
        for (size_t first = 0; first < self->layout.bodies[kind].count && status == THRONG_OK;
             first += self->capacity) {
            choose_batch(self, kind, first);
            if (kind == THRONG_AGENT)
                status = throng_world_get_agents(world, self->ids, self->batch.count, self->agents);
            for (size_t i = 0; i < self->batch.count && status == THRONG_OK; ++i) {
                body_facts facts;
                status = read_facts(self, world, i, &facts);
                if (status == THRONG_OK) status = visit(self, world, i, &facts);
            }
            if (status == THRONG_OK) write_bodies(self->writer, &self->batch);
        }
    return status;
}

static void make_room(body_layout *layout, field which, size_t length) {
    const size_t size = 1 + (length < MOST_TEXT_BYTES ? length : MOST_TEXT_BYTES);
    layout->fields |= BIT(which);
    if (size > layout->text_sizes[which]) layout->text_sizes[which] = size;
}

static throng_status note_fields(recorder *self, throng_world *world, size_t i, body_facts *facts) {
    (void)world, (void)i;
    body_layout *layout = self->layout.bodies + self->batch.kind;
    make_room(layout, FIELD_NAME,
              facts->label.name ? strlen(facts->label.name) : DEFAULT_NAME_BYTES);
    if (facts->label.color) make_room(layout, FIELD_COLOR, strlen(facts->label.color));
    if (facts->half_extents[0] > 0) layout->fields |= BIT(FIELD_HALF_EXTENTS);
    if (facts->has_attitude) layout->fields |= BIT(FIELD_ATTITUDE);
    return THRONG_OK;
}

throng_status survey_bodies(recorder *self, throng_world *world) {
    return visit_bodies(self, world, note_fields);
}

static void put_text(recorder *self, field which, size_t i, const char *text) {
    const size_t size = self->layout.bodies[self->batch.kind].text_sizes[which];
    if (!size) return;
    size_t length = text ? strnlen(text, size - 1) : 0;
    /* Not in the middle of a character. */
    while (length && (text[length] & 0xC0) == 0x80) --length;
    char *cell = memset((char *)self->batch.fields[which] + i * size, 0, size);
    if (length) memcpy(cell, text, length);
}

static void put_numbers(recorder *self, field which, size_t i, const double *values) {
    const size_t width = (size_t)field_width(which, self->layout.dimensions);
    memcpy((double *)self->batch.fields[which] + i * width, values, width * sizeof *values);
}

static throng_status put_facts(recorder *self, throng_world *world, size_t i, body_facts *facts) {
    const throng_status status =
        facts->label.name ? THRONG_OK
                          : throng_world_get_label(world, self->bodies[i], &facts->label);
    put_text(self, FIELD_NAME, i, facts->label.name);
    put_text(self, FIELD_COLOR, i, facts->label.color);
    put_numbers(self, FIELD_RADIUS, i, &facts->radius);
    put_numbers(self, FIELD_HALF_EXTENTS, i, facts->half_extents);
    put_numbers(self, self->batch.kind == THRONG_AGENT ? FIELD_GOAL : FIELD_PLACE, i, facts->place);
    return status;
}

throng_status record_bodies(recorder *self, throng_world *world) {
    return visit_bodies(self, world, put_facts);
}

static throng_status record_solids(recorder *self, const throng_world *world, size_t count) {
    throng_solid_def *solids = calloc(count, sizeof *solids);
    throng_status status = solids ? THRONG_OK : THRONG_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count && status == THRONG_OK; ++i)
        status = throng_world_get_solid(world, i, solids + i);
    if (status == THRONG_OK) write_obstacles(self->writer, &solids_array, count, solids->min);
    free(solids);
    return status;
}

static throng_status record_polygons(recorder *self, const throng_world *world, size_t count) {
    double *sizes = calloc(count, sizeof *sizes);
    char *vertices = NULL;
    size_t bytes = 0;
    FILE *all = sizes ? open_memstream(&vertices, &bytes) : NULL;
    throng_status status = all ? THRONG_OK : THRONG_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count && status == THRONG_OK; ++i) {
        throng_obstacle_def polygon;
        if ((status = throng_world_get_obstacle(world, i, &polygon)) != THRONG_OK) break;
        sizes[i] = (double)polygon.vertex_count;
        if (fwrite(polygon.vertices, 2 * sizeof(double), polygon.vertex_count, all) <
            polygon.vertex_count)
            status = THRONG_ERROR_OUT_OF_MEMORY;
    }
    if (all && fclose(all) != 0) status = THRONG_ERROR_OUT_OF_MEMORY;
    if (status == THRONG_OK) {
        write_obstacles(self->writer, &polygon_sizes_array, count, sizes);
        write_obstacles(self->writer, &vertices_array, bytes / (2 * sizeof(double)),
                        (const double *)vertices);
    }
    free(vertices);
    free(sizes);
    return status;
}

throng_status record_obstacles(recorder *self, const throng_world *world) {
    const size_t count = throng_world_obstacle_count(world);
    if (!count) return THRONG_OK;
    return (self->layout.dimensions == 3 ? record_solids : record_polygons)(self, world, count);
}
