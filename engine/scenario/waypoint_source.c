#include <stdlib.h>

#include "engine/scenario/agent_fields.h"
#include "engine/scenario/draws.h"
#include "engine/scenario/fields.h"
#include "engine/scenario/scenery.h"
#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/tours/tours.h"

#define USUAL_RADIUS 0.1
#define USUAL_PRIORITY 5.0

typedef struct {
    const agent_source *source;
    throng_world *world;
    throng_owner *owners;
    size_t capacity;
} waypoint_maker;

static throng_status add(const waypoint_maker *m, throng_waypoint_def def) {
    throng_scatter(m->source->settings, throng_world_waypoint_count(m->world), WAYPOINT_DRAWS,
                   def.position, NULL);
    return throng_world_add_waypoints(m->world, &def, 1, NULL);
}

/* An agent's own "waypoints" are a route, each with its goal_radius. */
static throng_status add_route(const waypoint_maker *m, size_t agent, const json_t *route) {
    throng_agent_def def;
    THRONG_TRY(throng_source_agent(m->source, agent, &def));
    for (size_t nth = 0; nth < json_array_size(route); ++nth) {
        const throng_owner owner = {agent, 1 / (double)(nth + 1)};
        throng_waypoint_def point = {.radius = def.goal_radius, .owners = &owner, .owner_count = 1};
        THRONG_TRY(throng_read_vector(json_array_get(route, nth), "each of its waypoints",
                                      m->source->settings->world.dimensions, point.position));
        THRONG_TRY(add(m, point));
    }
    return THRONG_OK;
}

static throng_status add_own_waypoints(const waypoint_maker *m) {
    const agent_source *source = m->source;
    const generator *maker = source->settings->maker;
    for (size_t agent = 0; maker && maker->make_waypoint && agent < source->count; ++agent) {
        const throng_owner owner = {agent, USUAL_PRIORITY};
        throng_waypoint_def point = {.owners = &owner, .owner_count = 1};
        maker->make_waypoint(&source->settings->input, agent, &point);
        THRONG_TRY(add(m, point));
    }
    for (size_t agent = 0; agent < source->list.count; ++agent) {
        const list_item item = throng_list_item(&source->list, agent);
        const json_t *route = json_object_get(item.object, "waypoints");
        const throng_status status = route ? add_route(m, agent, route) : THRONG_OK;
        if (status != THRONG_OK)
            return FAIL(status, "agents[%zu]: %s", item.number, throng_last_error());
    }
    return THRONG_OK;
}

static throng_status read_owner(const waypoint_maker *m, json_t *entry, throng_owner *owner) {
    static const char *const keys[] = {"agent", "priority"};
    if (!json_is_object(entry)) return throng_read_agent_id(m->source, entry, &owner->agent);
    THRONG_TRY(throng_check_keys(entry, keys, COUNT_OF(keys)));
    THRONG_TRY(
        throng_read_number(entry, "priority", (value_range){-1e15, 1e15, false}, &owner->priority));
    return throng_read_agent_id(m->source, json_object_get(entry, "agent"), &owner->agent);
}

/* A priority without owners is for all. "each" deals a placement's waypoints to the agents in turn.
 */
static throng_status read_owners(waypoint_maker *m, list_item item, throng_waypoint_def *def) {
    const json_t *owners = json_object_get(item.object, "owners"),
                 *given = json_object_get(item.object, "priority");
    const char *text = json_is_string(owners) ? json_string_value(owners) : "";
    double priority = USUAL_PRIORITY;
    if (json_is_string(given) && !strcmp(json_string_value(given), "route"))
        priority = 1 / (double)(item.nth + 1);
    else
        THRONG_TRY(throng_read_number(item.object, "priority", (value_range){-1e15, 1e15, false},
                                      &priority));
    const bool each = !strcmp(text, "each"), all = !strcmp(text, "all") || (!owners && given);
    if (owners && !each && !all && !json_is_array(owners))
        return throng_wrong_type("owners", "a list of agents, \"all\" or \"each\"", owners);

    const size_t agents = m->source->count;
    def->owner_count = all ? agents : each ? agents > 0 : json_array_size(owners);
    THRONG_TRY(throng_grow(&m->owners, &m->capacity, def->owner_count, sizeof *m->owners));
    def->owners = m->owners;
    for (size_t i = 0; i < def->owner_count; ++i) {
        m->owners[i] = (throng_owner){each ? item.nth % agents : i, priority};
        if (!all && !each) THRONG_TRY(read_owner(m, json_array_get(owners, i), m->owners + i));
    }
    return THRONG_OK;
}

static throng_status add_listed(waypoint_maker *m, list_item item, size_t index) {
    static const char *const keys[] = {"position", "placement", "radius",
                                       "owners",   "priority",  LABEL_KEYS};
    const scenario_settings *settings = m->source->settings;
    throng_waypoint_def def = {.radius = USUAL_RADIUS};
    THRONG_TRY(throng_check_keys(item.object, keys, COUNT_OF(keys)));
    THRONG_TRY(throng_check_place(item, false));
    if (item.rule) {
        const spot place = throng_place(item.rule, item.nth,
                                        (draw_key){settings->world.seed, index, WAYPOINT_DRAWS});
        memcpy(def.position, place.position, sizeof place.position);
    }
    THRONG_TRY(
        throng_read_point(item.object, "position", settings->world.dimensions, def.position));
    THRONG_TRY(
        throng_read_number(item.object, "radius", (value_range){0, 1e9, false}, &def.radius));
    THRONG_TRY(throng_read_label(item.object, &def.label));
    THRONG_TRY(read_owners(m, item, &def));
    return add(m, def);
}

/* Those of the list come first, so that their numbers are their places in it. */
throng_status throng_add_scenario_waypoints(const agent_source *source, throng_world *world) {
    waypoint_maker m = {.source = source, .world = world};
    placed_list list;
    throng_status status = throng_open_list(json_object_get(source->scenario->root, "waypoints"),
                                            "waypoints", source->settings->world.dimensions, &list);
    if (status == THRONG_OK && list.count > MOST_WAYPOINTS)
        status = INVALID("a world holds at most %d waypoints", MOST_WAYPOINTS);
    for (size_t index = 0; status == THRONG_OK && index < list.count; ++index) {
        const list_item item = throng_list_item(&list, index);
        status = add_listed(&m, item, index);
        if (status != THRONG_OK)
            throng_set_error("waypoints[%zu]: %s", item.number, throng_last_error());
    }
    if (status == THRONG_OK) status = add_own_waypoints(&m);
    free(m.owners);
    throng_close_list(&list);
    return status;
}
