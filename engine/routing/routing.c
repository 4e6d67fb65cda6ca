#include "engine/routing/routing.h"

#include "engine/support/error.h"
#include "engine/world/world.h"

/* Radii share a roadmap if their bits agree above some place. At the first of these places they are
 * within 3.2% of each other. At the second, for many obstacles, they are within 25%. */
enum { FINE_BITS = 18, COARSE_BITS = 21, MANY_PARTS = 4096, FINE_BINS = 1 << (31 - FINE_BITS) };

static bool has_many_parts(const obstacle_set *set) {
    size_t parts = 0;
    for (size_t i = 0; i < set->count && parts <= MANY_PARTS; ++i)
        parts += set->items[i].vertices ? set->items[i].count : 12;
    return parts > MANY_PARTS;
}

/* Keeps the largest radius of each class. Returns false if there are too many classes. */
static bool merge_bins(const float *largest, int bits, float *radii) {
    memset(radii, 0, sizeof(float[MOST_ROADMAPS]));
    for (int bin = 0, last = -1, count = 0; bin < FINE_BINS; ++bin) {
        if (largest[bin] == 0) continue;
        const int merged = bin >> (bits - FINE_BITS);
        if (merged != last && ++count > MOST_ROADMAPS) return false;
        radii[count - 1] = largest[bin];
        last = merged;
    }
    return true;
}

static throng_status choose_radii(throng_world *world, float *radii) {
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_RADIUS), false));
    const size_t count = world->params.varying & COLUMN_BIT(COLUMN_RADIUS) ? agent_count(world) : 1;
    float largest[FINE_BINS] = {0};
    for (size_t slot = 0; slot < count; ++slot) {
        const word radius = throng_store_get(world, COLUMN_RADIUS, slot);
        float *bin = largest + (radius.whole >> FINE_BITS);
        *bin = GREATER(*bin, radius.real);
    }
    const void *all;
    THRONG_TRY(throng_gather(post_of(world), largest, sizeof largest, &all));
    for (size_t i = 0; world->split && i < FINE_BINS * (size_t)world->split->post.ranks.count; ++i)
        largest[i % FINE_BINS] = fmaxf(largest[i % FINE_BINS], ((const float *)all)[i]);
    int bits = has_many_parts(&world->obstacles) ? COARSE_BITS : FINE_BITS;
    while (!merge_bins(largest, bits, radii)) ++bits;
    return THRONG_OK;
}

static bool same_obstacles(const roadmap_basis *a, const roadmap_basis *b) {
    bool same = a->next_obstacle == b->next_obstacle && a->obstacle_count == b->obstacle_count;
    for (int axis = 0; axis < AXES; ++axis) same &= a->origin[axis] == b->origin[axis];
    return same;
}

static bool same_radii(const roadmap_basis *a, const roadmap_basis *b) {
    bool same = true;
    for (int i = 0; i < MOST_ROADMAPS; ++i) same &= a->radii[i] == b->radii[i];
    return same;
}

static throng_status rebuild(throng_world *world, const roadmap_basis *basis) {
    step_params *params = &world->params;
    bool built = false;
    params->routed = false;
    world->routes.built_for = (roadmap_basis){0};
    world->backend->ops->release(world->backend, world->buffers[BUFFER_ATLAS]);
    world->buffers[BUFFER_ATLAS] = NULL;
    if (basis->obstacle_count) THRONG_TRY(throng_build_atlas(world, basis->radii, &built));
    if (!built) return THRONG_OK;

    THRONG_TRY(throng_store_reserve(world, agent_count(world), ROUTE_COLUMNS));
    THRONG_TRY(throng_sort_agents(world, NO_STAGE));
    params->routed = params->new_roadmaps = true;
    const throng_status status = throng_launch(world, KERNEL_route, NO_STAGE, false);
    params->new_roadmaps = false;
    THRONG_TRY(status);
    return world->backend->ops->finish(world->backend);
}

throng_status throng_prepare_routes(throng_world *world) {
    routing_state *state = &world->routes;
    roadmap_basis basis = {world->obstacles.next_id, world->obstacles.count, {0}, {0}};
    memcpy(basis.origin, world->origin, sizeof basis.origin);
    const bool unmoved = same_obstacles(&basis, &state->built_for);
    if (unmoved && state->radii_checked) return THRONG_OK;

    if (basis.obstacle_count) THRONG_TRY(choose_radii(world, basis.radii));
    if (!unmoved || !same_radii(&basis, &state->built_for)) {
        const throng_status status = rebuild(world, &basis);
        if (status != THRONG_OK)
            return FAIL(status, "cannot prepare routes (routing can be turned off): %s",
                        throng_last_error());
    }
    *state = (routing_state){basis, true};
    return THRONG_OK;
}
