/* What a recording holds once: each body's name, size and goal, and the obstacles. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/recording/recorder.h"

/* All names of a kind take the room of the longest. */
enum { MOST_TEXT_BYTES = TEXT_CELL_BYTES - 1 };

typedef struct {
    throng_label label;
    double radius, half_extents[3], place[3];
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
    return facts;
}

static throng_status read_facts(const recorder *self, throng_world *world, size_t i,
                                body_facts *facts) {
    const throng_body body = self->bodies[i];
    *facts = (body_facts){0};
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

/* Puts a body's facts into the batch, and returns the fields that it wants written. */
typedef unsigned body_visitor(recorder *self, size_t i, const body_facts *facts);

static throng_status visit_bodies(recorder *self, throng_world *world, throng_body_kind kind,
                                  body_visitor *visit) {
    throng_status status = THRONG_OK;
    for (size_t first = 0; first < self->layout.bodies[kind].count && status == THRONG_OK;
         first += self->capacity) {
        choose_batch(self, kind, first);
        if (kind == THRONG_AGENT)
            status = throng_world_get_agents(world, self->ids, self->batch.count, self->agents);
        unsigned fields = 0;
        for (size_t i = 0; i < self->batch.count && status == THRONG_OK; ++i) {
            body_facts facts;
            status = read_facts(self, world, i, &facts);
            if (status == THRONG_OK) fields |= visit(self, i, &facts);
        }
        if (status == THRONG_OK) write_bodies(self->writer, &self->batch, fields);
    }
    return status;
}

static void make_room(body_layout *layout, field which, const char *text, size_t least) {
    if (!text) return;
    size_t *size = layout->text_sizes + which;
    const size_t needed = 1 + strnlen(text, MOST_TEXT_BYTES);
    if (*size < least) *size = least;
    if (*size < needed) *size = needed;
}

static unsigned put_numbers(recorder *self, field which, size_t i, const double *values) {
    const size_t width = (size_t)field_width(which, self->layout.dimensions);
    memcpy((double *)self->batch.fields[which] + i * width, values, width * sizeof *values);
    return BIT(which);
}

static unsigned put_sizes(recorder *self, size_t i, const body_facts *facts) {
    const throng_body_kind kind = self->batch.kind;
    make_room(self->layout.bodies + kind, FIELD_NAME, facts->label.name, THRONG_DEFAULT_NAME_SIZE);
    make_room(self->layout.bodies + kind, FIELD_COLOR, facts->label.color, 1);
    unsigned fields = BIT(FIELD_ID) | put_numbers(self, FIELD_RADIUS, i, &facts->radius);
    const unsigned box = put_numbers(self, FIELD_HALF_EXTENTS, i, facts->half_extents);
    if (facts->half_extents[0] > 0) fields |= box;
    if (kind != THRONG_OBJECT)
        fields |=
            put_numbers(self, kind == THRONG_AGENT ? FIELD_GOAL : FIELD_PLACE, i, facts->place);
    return fields;
}

static unsigned put_text(recorder *self, field which, size_t i, const char *text) {
    const size_t size = self->layout.bodies[self->batch.kind].text_sizes[which];
    if (!size) return 0;
    size_t length = text ? strnlen(text, size - 1) : 0;
    /* Not in the middle of a character. */
    while (length && (text[length] & 0xC0) == 0x80) --length;
    char *cell = memset((char *)self->batch.fields[which] + i * size, 0, size);
    if (length) memcpy(cell, text, length);
    return BIT(which);
}

static unsigned put_label(recorder *self, size_t i, const body_facts *facts) {
    char usual[THRONG_DEFAULT_NAME_SIZE];
    throng_default_name(self->bodies[i], usual);
    return put_text(self, FIELD_NAME, i, facts->label.name ? facts->label.name : usual) |
           put_text(self, FIELD_COLOR, i, facts->label.color);
}

throng_status record_bodies(recorder *self, throng_world *world) {
    throng_status status = THRONG_OK;
    for (throng_body_kind kind = THRONG_AGENT; kind <= THRONG_WAYPOINT && status == THRONG_OK;
         ++kind) {
        status = visit_bodies(self, world, kind, put_sizes);
        const size_t *sizes = self->layout.bodies[kind].text_sizes;
        if (status == THRONG_OK && (sizes[FIELD_NAME] || sizes[FIELD_COLOR]))
            status = visit_bodies(self, world, kind, put_label);
    }
    return status;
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
