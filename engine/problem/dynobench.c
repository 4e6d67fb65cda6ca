/* A Dynobench problem (Ortiz-Haro and Hönig) as a config. The robots' sizes and limits are
 * Dynobench's; the samples, the grid and the goal's tolerances are ours. */
#include "engine/problem/problem.h"

#define BODY                                                                                       \
    "'bounding box': {'length': 0.5, 'width': 0.25}, 'max speed': 0.5, 'max turn rate': 0.5"

static const char *const robot_types[] = {"unicycle1_v0", "unicycle2_v0"};

/* Each substep is one of Dynobench's steps of 0.1 s. */
static const char *const robot_configs[] = {
    "{'model': {'type': 'unicycle', 'substeps': 3, " BODY "}, 'sampling time': 0.3,"
    " 'samples': {'type': 'lattice', 'counts': [3, 3]}, 'grid resolution': [0.04, 0.04, 0.15],"
    " 'goal threshold': 0.05, 'goal tolerance': [null, null, 0.1]}",
    "{'model': {'type': 'unicycle2', 'substeps': 5, " BODY ","
    " 'max acceleration': 0.25, 'max turn acceleration': 0.25}, 'sampling time': 0.5,"
    " 'grid resolution': [0.1, 0.1, 0.2, 0.125, 0.125],"
    " 'goal threshold': 0.05, 'goal tolerance': [null, null, 0.1, 0.05, 0.05]}"};

static throng_status add_obstacle(const json_t *given, json_t *obstacles) {
    static const char *const kinds[] = {"box", "sphere"};
    const char *kind = "";
    double at[2], size[2];
    THRONG_TRY(throng_read_text(given, "type", &kind));
    const bool is_box = !strcmp(kind, kinds[0]);
    if (!is_box && strcmp(kind, kinds[1]) != 0) return throng_unknown_name("type", kind, kinds, 2);
    THRONG_TRY(throng_read_numbers(json_object_get(given, "center"), "center", 2, 2,
                                   MOST_COORDINATE, at, NULL));
    THRONG_TRY(throng_read_numbers(json_object_get(given, "size"), "size", 1U + is_box, 2, 1e6,
                                   size, NULL));
    if (size[0] < 0 || (is_box && size[1] < 0)) return INVALID("a size must not be negative");
    json_t *made =
        is_box ? json_pack("{s{s[ff]s[ff]}}", "box", "min", at[0] - size[0] / 2,
                           at[1] - size[1] / 2, "max", at[0] + size[0] / 2, at[1] + size[1] / 2)
               : json_pack("{s{s[ff]sf}}", "circle", "center", at[0], at[1], "radius", size[0]);
    return json_array_append_new(obstacles, made) ? OUT_OF_MEMORY() : THRONG_OK;
}

static throng_status copy_key(const json_t *from, const char *owner, const char *key, json_t *to) {
    json_t *value = json_object_get(from, key);
    if (!value) return INVALID("the %s has no \"%s\"", owner, key);
    return json_object_set(to, key, value) ? OUT_OF_MEMORY() : THRONG_OK;
}

static throng_status read_environment(json_t *environment, json_t *config) {
    static const char *const keys[] = {"min", "max", "obstacles"};
    if (!environment) return INVALID("there is no \"environment\"");
    THRONG_TRY(throng_within("environment", throng_check_keys(environment, keys, COUNT_OF(keys))));
    if (json_object_set_new(config, "bounds", json_object()) ||
        json_object_set_new(config, "obstacles", json_array()))
        return OUT_OF_MEMORY();
    for (int i = 0; i < 2; ++i)
        THRONG_TRY(
            copy_key(environment, "environment", keys[i], json_object_get(config, "bounds")));
    const json_t *listed = json_object_get(environment, "obstacles");
    if (listed && !json_is_array(listed) && (!json_is_string(listed) || json_string_length(listed)))
        return throng_wrong_type("obstacles", "a list", listed);
    for (size_t i = 0; i < json_array_size(listed); ++i) {
        const throng_status status =
            add_obstacle(json_array_get(listed, i), json_object_get(config, "obstacles"));
        if (status != THRONG_OK) return FAIL(status, "obstacles[%zu]: %s", i, throng_last_error());
    }
    return THRONG_OK;
}

throng_status throng_from_dynobench(const json_t *problem, json_t **config) {
    const json_t *robots = json_object_get(problem, "robots"), *robot = json_array_get(robots, 0);
    if (json_array_size(robots) != 1)
        return INVALID(
            "a Dynobench problem needs a list of \"robots\" with one in it; this has %zu",
            json_array_size(robots));
    const char *type = "";
    THRONG_TRY(throng_read_text(robot, "type", &type));
    size_t kind = 0;
    while (kind < COUNT_OF(robot_types) && strcmp(type, robot_types[kind]) != 0) ++kind;
    if (kind == COUNT_OF(robot_types))
        return INVALID(
            "the robot type \"%.40s\" is not supported; unicycle1_v0 and unicycle2_v0 are", type);
    if (!(*config = throng_parse_defaults(robot_configs[kind]))) return OUT_OF_MEMORY();
    THRONG_TRY(copy_key(robot, "robot", "start", *config));
    THRONG_TRY(copy_key(robot, "robot", "goal", *config));
    return read_environment(json_object_get(problem, "environment"), *config);
}
