/* kernels/swarming/shape.h has the buffer's layout. */
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/support/vectors.h"
#include "engine/world/world.h"
#include "kernels/swarming/shape.h"

enum { MOST_LINKS = 1 << 27, LINK_QUADS = 2, QUAD_WORDS = 4 };

static throng_status check_link(throng_world *world, const throng_link *link) {
    const throng_agent_id ends[] = {link->from, link->to};
    selection both;
    THRONG_TRY(throng_select(world, ends, 2, &both));
    if (link->from == link->to) return INVALID("it joins an agent to itself");
    const size_t from = next_slot(&both), to = next_slot(&both);
    if (!throng_kit_is_formed(throng_kit_at(world, from)) &&
        !throng_kit_is_formed(throng_kit_at(world, to)))
        return INVALID("neither of its agents has the behavior \"formation\"");
    THRONG_TRY(throng_check_value("weight", link->weight, (value_range){1e-6, 1e6, false}));
    THRONG_TRY(throng_check_value("law", link->law,
                                  (value_range){THRONG_KEEP_DISTANCE, THRONG_KEEP_BEARING, true}));
    if (link->law == THRONG_KEEP_DISTANCE)
        return throng_check_value("distance", link->distance, (value_range){1e-6, 1e6, false});
    const bool is_offset = link->law == THRONG_KEEP_OFFSET;
    THRONG_TRY(throng_check_field(is_offset ? "offset" : "bearing", link->vector,
                                  dimensions_of(world), 1e6));
    return is_offset || length_of(link->vector) > 0 ? THRONG_OK
                                                    : INVALID("a bearing cannot be zero");
}

throng_status throng_world_set_links(throng_world *world, const throng_link *links, size_t count) {
    THRONG_TRY(throng_check_editable(world));
    if (count) REQUIRE(links);
    if (count > MOST_LINKS) return INVALID("a world holds at most %d links", MOST_LINKS);
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_KIT), false));
    for (size_t i = 0; i < count; ++i)
        if (check_link(world, links + i) != THRONG_OK)
            return INVALID("link %zu: %s", i, throng_last_error());
    throng_link *copy = calloc(count + 1, sizeof *copy);
    if (!copy) return OUT_OF_MEMORY();
    if (count) memcpy(copy, links, count * sizeof *copy);
    free(world->links.items);
    world->links = (link_set){copy, count, true};
    return THRONG_OK;
}

/* A link to a removed agent stays, with an id that none has, or its owner would count as unlinked.
 */
static link_record record_of(const id_table *ids, const throng_link *link, bool reversed) {
    const throng_agent_id other = reversed ? link->from : link->to;
    static const int laws[] = {LAW_DISTANCE, LAW_OFFSET, LAW_BEARING};
    link_record record = {{(float)link->distance},
                          (float)link->weight,
                          is_live(ids, other) ? (int)(uint32_t)other : INT32_MAX,
                          laws[link->law],
                          {0}};
    const double scale =
        (reversed ? -1 : 1) / (record.law == LAW_BEARING ? length_of(link->vector) : 1);
    for (int axis = 0; record.law != LAW_DISTANCE && axis < AXES; ++axis)
        record.wanted[axis] = (float)(link->vector[axis] * scale);
    return record;
}

/* Counts each agent's links into the start of the next but one, sums those, and then fills. */
static void lay_out_links(const throng_world *world, int *starts, int first_quad) {
    const link_set *set = &world->links;
    starts[0] = starts[1] = first_quad;
    for (int filling = 0; filling < 2; ++filling) {
        for (const throng_link *link = set->items; link < set->items + set->count; ++link) {
            for (int reversed = 0; reversed < 2; ++reversed) {
                const throng_agent_id own = reversed ? link->to : link->from;
                if (!is_live(&world->ids, own)) continue;
                int *place = starts + (uint32_t)own + 2 - filling;
                if (filling)
                    *(link_record *)(starts + (size_t)*place * QUAD_WORDS) =
                        record_of(&world->ids, link, reversed);
                *place += LINK_QUADS;
            }
        }
        for (size_t index = 2; !filling && index < world->ids.count + 2; ++index)
            starts[index] += starts[index - 1];
    }
}

throng_status throng_prepare_links(throng_world *world) {
    if (!world->links.items || !world->links.stale) return THRONG_OK;
    const size_t first_quad = world->ids.count / QUAD_WORDS + LINK_QUADS;
    THRONG_TRY(throng_store_resize(
        world, BUFFER_LINKS,
        first_quad * QUAD_WORDS * sizeof(word) + 2 * world->links.count * sizeof(link_record), 0));
    void *buffer;
    THRONG_TRY(throng_store_map(world, BUFFER_LINKS, true, &buffer));
    lay_out_links(world, buffer, (int)first_quad);
    world->params.linked_ids = (int)world->ids.count;
    world->links.stale = false;
    return THRONG_OK;
}

static bool is_unseen(const throng_world *world, word *memories, throng_agent_id own,
                      throng_agent_id other) {
    const size_t slot = (size_t)world->ids.entries[(uint32_t)own].slot;
    return throng_kit_is_formed(throng_kit_at(world, slot)) &&
           world->store.host[COLUMN_MEMORY][slot].whole &&
           !throng_remembers(world, memories, slot, (uint32_t)other);
}

throng_status throng_count_unseen_links(throng_world *world, size_t *count) {
    *count = 0;
    if (!world->links.count || !world->store.sizes[BUFFER_OLD_MEMORY]) return THRONG_OK;
    selection all;
    void *memories;
    THRONG_TRY(throng_select(world, NULL, agent_count(world), &all));
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_KIT) | COLUMN_BIT(COLUMN_MEMORY), false));
    THRONG_TRY(throng_store_map(world, BUFFER_OLD_MEMORY, false, &memories));
    for (const throng_link *link = world->links.items;
         link < world->links.items + world->links.count; ++link)
        *count += is_live(&world->ids, link->from) && is_live(&world->ids, link->to) &&
                  (is_unseen(world, memories, link->from, link->to) ||
                   is_unseen(world, memories, link->to, link->from));
    return THRONG_OK;
}
