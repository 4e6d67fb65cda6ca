#include <stdlib.h>
#include <throng/ranks.h>

#include "engine/scenario/fields.h"
#include "engine/scenario/scenery.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

static throng_status read_link(const agent_source *source, json_t *object, throng_link *link) {
    static const char *const keys[] = {"distance", "offset", "bearing", "from", "to", "weight"};
    THRONG_TRY(throng_check_keys(object, keys, COUNT_OF(keys)));
    *link = (throng_link){.weight = 1};
    int laws = 0;
    for (throng_law law = THRONG_KEEP_DISTANCE; law <= THRONG_KEEP_BEARING; ++law)
        if (json_object_get(object, keys[law])) link->law = law, ++laws;
    if (laws != 1 || !json_object_get(object, "from") || !json_object_get(object, "to"))
        return INVALID("it needs from, to, and one of distance, offset and bearing");
    THRONG_TRY(throng_read_agent_id(source, json_object_get(object, "from"), &link->from));
    THRONG_TRY(throng_read_agent_id(source, json_object_get(object, "to"), &link->to));
    const value_range positive = {1e-6, 1e6, false};
    THRONG_TRY(throng_read_number(object, "weight", positive, &link->weight));
    if (link->law == THRONG_KEEP_DISTANCE)
        return throng_read_number(object, "distance", positive, &link->distance);
    return throng_read_point(object, keys[link->law], source->settings->world.dimensions,
                             link->vector);
}

throng_status throng_add_scenario_links(const agent_source *source, throng_world *world) {
    const json_t *listed = json_object_get(source->scenario->root, "links");
    const generator *maker = source->settings->maker;
    const bool makes = maker && maker->make_links;
    if (!listed && !makes) return THRONG_OK;
    if (throng_world_get_split_info(world).ranks > 1 && (makes || json_array_size(listed)))
        return INVALID("formations cannot be split among ranks");
    if (listed && !json_is_array(listed)) return throng_wrong_type("links", "a list", listed);
    size_t count = json_array_size(listed);
    void *memory;
    THRONG_TRY(throng_reserve((count + 1 + (makes ? source->count * MOST_LINKS_MADE : 0)) *
                                  sizeof(throng_link),
                              &memory));
    throng_link *links = memory;
    throng_status status = THRONG_OK;
    for (size_t i = 0; i < count && status == THRONG_OK; ++i)
        if (read_link(source, json_array_get(listed, i), links + i) != THRONG_OK)
            status = INVALID("links[%zu]: %s", i, throng_last_error());
    for (size_t agent = 0; makes && agent < source->count; ++agent)
        count += maker->make_links(&source->settings->input, agent, links + count);
    if (status == THRONG_OK) status = throng_world_set_links(world, links, count);
    free(links);
    return status;
}
