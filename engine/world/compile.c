/* Which kernels a world needs, and having a device compile them before any step is timed. */
#include "engine/support/error.h"
#include "engine/world/prepare.h"

static bool may_route(const throng_world *world) {
    return world->params.routing && world->params.obstacles.count;
}

static uint32_t kernels_in_use(const throng_world *world) {
    uint32_t unused = 1U << KERNEL_list_neighbors | 1U << KERNEL_avoid | 1U << KERNEL_avoid_plainly;
    if (!throng_has_hook(world, HOOK_SENSOR)) unused |= 1U << KERNEL_observe;
    if (!may_route(world)) unused |= 1U << KERNEL_route;
    if (!world->params.outliers.count) unused |= 1U << KERNEL_list_outliers;
    if (!world->params.has_paths) unused |= 1U << KERNEL_follow;
    const int features = world->params.features;
    if (!(features & FEATURE_VEHICLES)) unused |= 1U << KERNEL_drive;
    if (!(features & FEATURES_OF_ORDERS)) unused |= 1U << KERNEL_move;
    if (!(features & FEATURE_TOURS)) unused |= 1U << KERNEL_tour;
    if (!(features & FEATURE_EVENTS)) unused |= 1U << KERNEL_find_events;
    if (!(features & FEATURE_YIELDING)) unused |= 1U << KERNEL_list_conflicts;
    if (!world->split) unused |= 1U << KERNEL_pack_border | 1U << KERNEL_unpack_border;
    if (!world->backend->cores) unused |= 1U << KERNEL_sort_alone;
    return (~unused | 1U << avoid_kernel(world)) & ((1U << KERNEL_COUNT) - 1);
}

throng_status throng_compile(throng_world *world, uint32_t more_kernels) {
    backend *b = world->backend;
    if (!b->ops->compile) return THRONG_OK;
    const step_params *params = &world->params;
    kernel_scope scope = {
        {[SCOPE_KERNELS] = kernels_in_use(world) | more_kernels,
         [SCOPE_COLUMNS] = params->varying | (may_route(world) ? ROUTE_COLUMNS : 0),
         [SCOPE_FEATURES] = (uint64_t)params->features,
         [SCOPE_TRAITS] = (uint64_t)params->traits,
         [SCOPE_SCENERY] = (params->obstacles.count ? SCENERY_OBSTACLES : 0) |
                           (params->object_count ? SCENERY_OBJECTS : 0)}};
    for (uint32_t left = world->algorithms; left; left &= left - 1)
        scope.bits[SCOPE_RULES] |= 1U << rule_of(params, __builtin_ctz(left));
    /* A user's kernel can call on any algorithm. */
    if (b->user_kernels) scope.bits[SCOPE_RULES] = UINT32_MAX;
    return b->ops->compile(b, scope);
}

throng_status throng_warm_up(throng_world *world) {
    THRONG_TRY(throng_compile(world, 0));
    const uint32_t kernels = world->backend->cold & kernels_in_use(world);
    if (!kernels) return THRONG_OK;
    const int count = world->params.agents.count;
    world->params.agents.count = 0;
    throng_status status = THRONG_OK;
    for (int kernel = 0; kernel < KERNEL_COUNT && status == THRONG_OK; ++kernel)
        if (kernels >> kernel & 1U)
            status = throng_launch(world, (kernel_id)kernel, NO_STAGE, true);
    world->params.agents.count = count;
    THRONG_TRY(status);
    world->backend->cold &= ~kernels;
    return world->backend->ops->finish(world->backend);
}
