#include "engine/scenario/obstacle_source.h"

#include "engine/scenario/fields.h"
#include "engine/scenario/obstacle_list.h"
#include "engine/support/error.h"

static throng_status generate(const generator *maker, const generator_input *input,
                              obstacle_list *list) {
    throng_solid_def box = {0};
    for (size_t i = 0; maker->make_obstacle && maker->make_obstacle(input, i, &box); ++i)
        THRONG_TRY(throng_take_box(list, &box, input->dimensions));
    return THRONG_OK;
}

static throng_status gather(const json_t *listed, const scenario_settings *settings,
                            const grid_map *map, obstacle_list *list) {
    if (listed && !json_is_array(listed)) return throng_wrong_type("obstacles", "a list", listed);
    for (size_t i = 0; i < json_array_size(listed); ++i) {
        const throng_status status = throng_read_obstacle(json_array_get(listed, i),
                                                          settings->world.dimensions, false, list);
        if (status != THRONG_OK) return FAIL(status, "obstacles[%zu]: %s", i, throng_last_error());
    }
    if (settings->maker) THRONG_TRY(generate(settings->maker, &settings->input, list));
    if (map) THRONG_TRY(throng_trace_outlines(map, throng_take_outline, list));
    throng_point_at_vertices(list);
    return THRONG_OK;
}

throng_status throng_add_scenario_obstacles(const json_t *root, const scenario_settings *settings,
                                            const grid_map *map, throng_world *world) {
    obstacle_list list = {0};
    throng_status status = gather(json_object_get(root, "obstacles"), settings, map, &list);
    if (status == THRONG_OK)
        status = throng_world_add_obstacles(world, list.defs, list.count, NULL);
    if (status == THRONG_OK)
        status = throng_world_add_solids(world, list.solids, list.solid_count, NULL);
    throng_free_obstacle_list(&list);
    return status;
}
