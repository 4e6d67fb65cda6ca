#include "engine/scenario/agent_fields.h"

#include <throng/bodies.h>

#include "engine/equipment/presets.h"
#include "engine/scenario/fields.h"
#include "engine/support/error.h"
#include "engine/support/vectors.h"

enum { MOST_OTHER_KEYS = 13 };

throng_status throng_read_label(const json_t *object, throng_label *label) {
    THRONG_TRY(throng_read_text(object, "name", &label->name));
    THRONG_TRY(throng_read_text(object, "color", &label->color));
    return throng_read_text(object, "symbol", &label->symbol);
}

throng_status throng_read_attitude_keys(const json_t *object, double *attitude) {
    static const char *const keys[] = {ATTITUDE_KEYS};
    double angles[3] = {0};
    bool given = false;
    for (int i = 0; i < 3; ++i) {
        THRONG_TRY(throng_read_number(object, keys[i], ANGLE_RANGE, angles + i));
        given |= json_object_get(object, keys[i]) != NULL;
    }
    if (given) throng_attitude_from_angles(angles[0], angles[1], angles[2], attitude);
    const json_t *parts = json_object_get(object, "attitude");
    if (!parts) return THRONG_OK;
    if (given) return INVALID("give it an attitude or angles, not both");
    bool any = false;
    for (size_t part = 0; part < 4; ++part) {
        if (json_array_size(parts) != 4 || !json_is_number(json_array_get(parts, part))) break;
        attitude[part] = json_number_value(json_array_get(parts, part));
        any |= attitude[part] != 0;
        if (part == 3 && any) return THRONG_OK;
    }
    return throng_wrong_type("attitude", "a quaternion, [w, x, y, z]", parts);
}

throng_status throng_check_place(list_item item, bool optional) {
    const bool has_position = json_object_get(item.object, "position") != NULL;
    if (item.rule && has_position) return INVALID("give it a position or a placement, not both");
    if (item.rule && item.rule->count > 1 && json_object_get(item.object, "name"))
        return INVALID("a name is for one, and this places %zu", item.rule->count);
    return item.rule || has_position || optional ? THRONG_OK : INVALID("position is missing");
}

static throng_status read_equipment(const json_t *object, throng_equipment *equipment) {
    for (int choice = 0, index; choice < CHOICE_COUNT; ++choice) {
        THRONG_TRY(
            throng_read_text(object, throng_choices[choice].key, choice_in(equipment, choice)));
        THRONG_TRY(throng_find_choice(choice, *choice_in(equipment, choice), &index));
    }
    for (int field = 0; field < KIT_NUMBERS; ++field) {
        const equipment_number *number = throng_equipment_numbers + field;
        const char *text = json_string_value(json_object_get(object, number->key));
        const bool can_be_lifted = number->range.high == UNLIMITED;
        if (can_be_lifted && text && !strcmp(text, "unlimited"))
            *number_in(equipment, field) = INFINITY;
        else if (can_be_lifted && text && strcmp(text, "auto") != 0)
            return throng_wrong_type(number->key, "a number or \"unlimited\"",
                                     json_object_get(object, number->key));
        else
            THRONG_TRY(throng_read_number_or_auto(object, number->key, number->range,
                                                  number_in(equipment, field)));
    }
    return throng_read_text(object, "mesh", &equipment->mesh);
}

static bool has_only(json_t *object, const char *const *keys, size_t count) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        size_t i = 0;
        while (i < count && (*key != *keys[i] || strcmp(key, keys[i]) != 0)) ++i;
        if (i == count) return false;
    }
    return json_is_object(object);
}

throng_status throng_read_parameters(json_t *object, const char *const *others, size_t other_count,
                                     throng_agent_def *agent) {
    const char *known[MOST_OTHER_KEYS + PARAMETER_COUNT + CHOICE_COUNT + KIT_NUMBERS + 3];
    size_t count = 0;
    for (int i = 0; i < PARAMETER_COUNT; ++i) known[count++] = throng_agent_parameters[i].name;
    for (size_t i = 0; i < other_count; ++i) known[count++] = others[i];
    /* Most of a long list's agents have no equipment, whose keys are many. */
    const bool is_plain = has_only(object, known, count);
    for (int i = 0; i < CHOICE_COUNT; ++i) known[count++] = throng_choices[i].key;
    for (int i = 0; i < KIT_NUMBERS; ++i) known[count++] = throng_equipment_numbers[i].key;
    known[count++] = "mesh", known[count++] = "color", known[count++] = "symbol";
    if (!is_plain) THRONG_TRY(throng_check_keys(object, known, count));

    for (int i = 0; i < PARAMETER_COUNT; ++i) {
        double value = throng_get_parameter(agent, i);
        const agent_parameter *parameter = throng_agent_parameters + i;
        THRONG_TRY((parameter->can_be_auto ? throng_read_number_or_auto : throng_read_number)(
            object, parameter->name, parameter->range, &value));
        throng_set_parameter(agent, i, value);
    }
    if (!is_plain) THRONG_TRY(read_equipment(object, &agent->equipment));
    return throng_read_label(object, &agent->label);
}

/* Where nothing else turns it, an agent with a front faces its first waypoint. */
static throng_status face_route(const json_t *object, int dimensions, throng_agent_def *agent) {
    const json_t *route = json_object_get(object, "waypoints");
    if (route && !json_is_array(route))
        return throng_wrong_type("waypoints", "a list of points", route);
    if (!json_array_size(route) || length_of(agent->velocity) > 0 ||
        json_object_get(object, "placement"))
        return THRONG_OK;
    double way[AXES] = {0};
    THRONG_TRY(
        throng_read_vector(json_array_get(route, 0), "each of its waypoints", dimensions, way));
    for (int axis = 0; axis < dimensions; ++axis) way[axis] -= agent->position[axis];
    throng_turn_agent(way, dimensions, agent);
    return THRONG_OK;
}

throng_status throng_read_agent(list_item item, draw_key draws, int dimensions,
                                throng_agent_def *agent) {
    static const char *const own_keys[MOST_OTHER_KEYS] = {
        "position", "velocity",  "goal",      "pref_velocity", "algorithm",
        "group",    "placement", "waypoints", "name",          ATTITUDE_KEYS};
    json_t *object = item.object;
    THRONG_TRY(throng_read_parameters(object, own_keys, COUNT_OF(own_keys), agent));
    THRONG_TRY(throng_check_place(item, false));
    if (item.rule) {
        const spot place = throng_place(item.rule, item.nth, draws);
        throng_stand_at(&place, dimensions, agent);
    }
    const json_t *goal = json_object_get(object, "goal");
    const json_t *preferred = json_object_get(object, "pref_velocity");
    if (goal && preferred) return INVALID("give it a goal or a pref_velocity, not both");
    agent->has_goal = goal != NULL;
    THRONG_TRY(throng_read_vector(json_object_get(object, "position"), "position", dimensions,
                                  agent->position));
    THRONG_TRY(throng_read_vector(json_object_get(object, "velocity"), "velocity", dimensions,
                                  agent->velocity));
    THRONG_TRY(throng_read_vector(goal, "goal", dimensions, agent->goal));
    THRONG_TRY(throng_read_vector(preferred, "pref_velocity", dimensions, agent->pref_velocity));
    THRONG_TRY(face_route(object, dimensions, agent));
    return throng_read_attitude_keys(object, agent->attitude);
}
