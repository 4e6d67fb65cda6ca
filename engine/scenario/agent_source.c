#include "engine/scenario/agent_source.h"

#include <stdlib.h>

#include "engine/scenario/agent_fields.h"
#include "engine/scenario/document.h"
#include "engine/scenario/draws.h"
#include "engine/scenario/fields.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

static throng_status open_tasks(agent_source *source) {
    const scenario_settings *settings = source->settings;
    const map_settings *wanted = &settings->map;
    if (source->files.tasks)
        return throng_read_tasks(source->files.tasks, source->map, wanted->task_count,
                                 wanted->distinct_tasks, &source->tasks);
    const throng_status status =
        throng_draw_tasks(source->map, settings->world.seed, wanted->task_count, &source->tasks);
    return status == THRONG_OK ? status
                               : FAIL(status, "%s: %s", source->files.map, throng_last_error());
}

/* A sheet may give several rows one name, which then cannot stand for an agent. */
static throng_status list_row_names(agent_source *source) {
    const agent_table *table = &source->table;
    if (!(source->names = json_object())) return OUT_OF_MEMORY();
    for (size_t row = 0; table->rows.text_size && row < table->rows.rows; ++row) {
        const char *name = throng_row_label(table, row);
        if (!name) continue;
        errno = 0;
        if (json_object_set_new(
                source->names, name,
                json_object_get(source->names, name) ? json_null() : json_integer((json_int_t)row)))
            return INVALID_UNLESS_NO_MEMORY("%s:%zu: the name is not in UTF-8; save the table so",
                                            source->files.table,
                                            throng_table_line(&table->rows, row));
    }
    return THRONG_OK;
}

static throng_status open_files(agent_source *source) {
    const scenario_settings *settings = source->settings;
    THRONG_TRY(throng_find_files(source->scenario, &source->files));
    if (source->files.map) {
        source->map = &source->grid;
        THRONG_TRY(throng_read_map(source->files.map, settings->map.cell_size, &source->grid));
    }
    if (settings->map.has_tasks) return open_tasks(source);
    if (!source->files.table) return THRONG_OK;
    THRONG_TRY(throng_read_agent_table(source->files.table, settings->world.dimensions,
                                       &settings->groups, &source->table));
    return list_row_names(source);
}

static throng_status open_list(agent_source *source, json_t *agents) {
    THRONG_TRY(
        throng_open_list(agents, "agents", source->settings->world.dimensions, &source->list));
    source->count = source->list.count;
    /* A placement can ask for any number, and all positions are gathered before the world is made.
     */
    THRONG_TRY(throng_check_memory(source->count * sizeof(double[AXES])));
    if (!(source->names = json_object())) return OUT_OF_MEMORY();
    for (size_t i = 0; i < json_array_size(agents); ++i) {
        const char *name = json_string_value(json_object_get(json_array_get(agents, i), "name"));
        if (!name) continue;
        if (json_object_get(source->names, name))
            return INVALID("agents[%zu]: another agent has the name \"%.64s\"", i, name);
        const size_t index = source->list.ends && i ? source->list.ends[i - 1] : i;
        if (json_object_set_new(source->names, name, json_integer((json_int_t)index)))
            return OUT_OF_MEMORY();
    }
    return THRONG_OK;
}

throng_status throng_read_agent_id(const agent_source *source, const json_t *value,
                                   throng_agent_id *id) {
    const json_t *number =
        json_is_string(value) ? json_object_get(source->names, json_string_value(value)) : value;
    const double index = json_number_value(number);
    if (json_is_number(number) && index >= 0 && index < (double)source->count &&
        index == floor(index)) {
        *id = (throng_agent_id)index;
        return THRONG_OK;
    }
    if (json_is_string(value))
        return INVALID("%s agent has the name \"%.64s\"", number ? "more than one" : "no",
                       json_string_value(value));
    char expected[64];
    snprintf(expected, sizeof expected, "a name, or an id below %zu", source->count);
    return throng_wrong_type("an agent", expected, value);
}

throng_status throng_open_agents(const throng_scenario *scenario, const scenario_settings *settings,
                                 agent_source *source) {
    *source = (agent_source){.scenario = scenario, .settings = settings};
    const throng_status status = open_files(source);
    if (status == THRONG_ERROR_FILE && scenario->is_json)
        return FAIL(status, "%s: %s", scenario->source, throng_last_error());
    THRONG_TRY(status);

    json_t *agents = json_object_get(scenario->root, "agents");
    if (settings->maker) {
        source->count = settings->input.count;
    } else if (settings->map.has_tasks) {
        source->count = source->tasks.count;
    } else if (source->files.table) {
        source->count = source->table.rows.rows;
    } else if (json_is_array(agents)) {
        return throng_within(scenario->source, open_list(source, agents));
    } else if (json_is_number(agents)) {
        return INVALID("%s: a number of agents needs a \"generator\" or a \"map\", and this "
                       "scenario has neither",
                       scenario->source);
    } else {
        return INVALID("%s: \"agents\" must be given, as a list or as the name of a CSV table",
                       scenario->source);
    }
    return THRONG_OK;
}

/* The agent as its group makes it, with its own algorithm. */
static throng_status start_agent(const agent_source *source, size_t index,
                                 throng_agent_def *agent) {
    const char *group = NULL, *algorithm = NULL;
    if (source->files.table) throng_row_names(&source->table, index, &group, &algorithm);
    if (source->list.entries) {
        const json_t *entry = throng_list_item(&source->list, index).object;
        THRONG_TRY(throng_read_text(entry, "group", &group));
        THRONG_TRY(throng_read_text(entry, "algorithm", &algorithm));
    }
    const group_set *groups = &source->settings->groups;
    const throng_agent_def *member = &groups->rest;
    if (group)
        THRONG_TRY(throng_find_group(groups, group, &member));
    else if (!algorithm)
        member = throng_deal_group(groups, source->settings->world.seed, index);
    *agent = *member;
    if (algorithm) agent->algorithm = algorithm;
    return THRONG_OK;
}

/* Each is laid out as if it were of the largest group. */
static void generate(const scenario_settings *settings, size_t index, throng_agent_def *agent) {
    const double scale = agent->radius / settings->input.radius;
    agent->radius = settings->input.radius;
    settings->maker->make_agent(&settings->input, index, agent);
    agent->radius *= scale;
}

static void assign_task(const agent_source *source, size_t index, throng_agent_def *agent) {
    point_in_cell(source->map, source->tasks.items[index].start, 0.5, 0.5, agent->position);
    point_in_cell(source->map, source->tasks.items[index].goal, 0.5, 0.5, agent->goal);
    agent->has_goal = true;
}

static void disturb_start(const scenario_settings *settings, size_t index, double *position,
                          double *velocity) {
    for (int axis = 0; settings->jitter > 0 && axis < settings->world.dimensions; ++axis)
        position[axis] += settings->jitter *
                          (2 * throng_draw(settings->world.seed, index, JITTER_DRAWS + axis) - 1);
    throng_scatter(settings, index, 0, position, velocity);
}

throng_status throng_draft_agent(const agent_source *source, size_t index,
                                 throng_agent_def *agent) {
    const scenario_settings *settings = source->settings;
    const int dimensions = settings->world.dimensions;
    THRONG_TRY(start_agent(source, index, agent));
    if (settings->maker)
        generate(settings, index, agent);
    else if (settings->map.has_tasks)
        assign_task(source, index, agent);
    else if (source->list.entries)
        THRONG_TRY(throng_read_agent(throng_list_item(&source->list, index),
                                     (draw_key){settings->world.seed, index, 0}, dimensions,
                                     agent));
    else
        THRONG_TRY(throng_read_row(&source->table, index, agent));

    disturb_start(settings, index, agent->position, agent->velocity);
    if (agent->has_goal) throng_scatter(settings, index, GOAL_DRAWS, agent->goal, NULL);
    if (source->map && !throng_free_cell_under(source->map, agent->position))
        return INVALID("(%g, %g) is not on a free cell of the map", agent->position[0],
                       agent->position[1]);
    return THRONG_OK;
}

throng_status throng_source_agent(const agent_source *source, size_t index,
                                  throng_agent_def *agent) {
    const scenario_settings *settings = source->settings;
    if (throng_draft_agent(source, index, agent) == THRONG_OK &&
        throng_check_agent(agent, settings->world.dimensions, settings->groups.customs) ==
            THRONG_OK)
        return THRONG_OK;
    if (source->files.table)
        return INVALID("%s:%zu: %s", source->files.table,
                       throng_table_line(&source->table.rows, index), throng_last_error());
    return INVALID("%s: agents[%zu]: %s", source->scenario->source,
                   throng_list_item(&source->list, index).number, throng_last_error());
}

throng_status throng_source_position(const agent_source *source, size_t index,
                                     double position[AXES]) {
    if (source->files.table && !source->settings->map.has_tasks) {
        throng_row_position(&source->table, index, position);
        disturb_start(source->settings, index, position, NULL);
        /* One that is out of range is refused later, in its turn. */
        for (int axis = 0; axis < source->settings->world.dimensions; ++axis)
            if (fabs(position[axis]) > MOST_COORDINATE) position[axis] = 0;
        return THRONG_OK;
    }
    throng_agent_def agent;
    THRONG_TRY(throng_source_agent(source, index, &agent));
    memcpy(position, agent.position, sizeof agent.position);
    return THRONG_OK;
}

void throng_close_agents(agent_source *source) {
    throng_close_list(&source->list);
    json_decref(source->names);
    throng_free_files(&source->files);
    throng_free_map(&source->grid);
    free(source->tasks.items);
    throng_free_agent_table(&source->table);
}
