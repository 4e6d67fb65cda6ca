/* Choosing the outliers: the agents that sensors and events find by a list, so that their searches
 * need not reach as far as the largest and fastest could matter. */
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/world/prepare.h"

/* One for each exponent of a float. */
enum { CLASSES = 256, CANDIDATES_IN_REACH = 10 };

typedef struct {
    size_t count;
    float radius, extent; /* the most */
} size_class;

static float extent_at(const throng_world *world, size_t slot) {
    return throng_store_get(world, COLUMN_RADIUS, slot).real +
           throng_store_get(world, COLUMN_MAX_SPEED, slot).real * world->params.dt;
}

/* The cut at which a search and the list together give the fewest candidates. */
static outlier_shape choose_cut(const throng_world *world) {
    size_class classes[CLASSES] = {{0}};
    for (size_t slot = 0; slot < agent_count(world); ++slot) {
        const float extent = extent_at(world, slot);
        size_class *own = classes + (float_bits(extent) >> 23);
        *own = (size_class){own->count + 1,
                            fmaxf(own->radius, throng_store_get(world, COLUMN_RADIUS, slot).real),
                            fmaxf(own->extent, extent)};
    }
    outlier_shape best = {0}, cut = {.count = (int)agent_count(world)};
    double fewest = INFINITY;
    for (const size_class *each = classes; each < classes + CLASSES; ++each) {
        if (!each->count) continue;
        cut = (outlier_shape){cut.count - (int)each->count, INFINITY,
                              fmaxf(cut.usual_radius, each->radius), each->extent};
        const double candidates =
            cut.count +
            CANDIDATES_IN_REACH * pow(1 + (double)cut.usual_extent / world->params.typical_reach,
                                      dimensions_of(world));
        if (candidates < fewest) fewest = candidates, best = cut;
    }
    return best;
}

static int compare_ids(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static throng_status list_outliers(throng_world *world, outlier_shape *cut) {
    const size_t entry_bytes = 2 * sizeof(word);
    void *buffer;
    THRONG_TRY(throng_store_resize(world, BUFFER_OUTLIERS, (size_t)cut->count * entry_bytes, 0));
    THRONG_TRY(throng_store_open(world, PARAMETER_COLUMNS | COLUMN_BIT(COLUMN_ID), false));
    THRONG_TRY(throng_store_map(world, BUFFER_OUTLIERS, true, &buffer));
    int *entry = buffer;
    for (size_t slot = 0; slot < agent_count(world); ++slot) {
        const float extent = extent_at(world, slot);
        if (extent <= cut->usual_extent) continue;
        cut->least_extent = fminf(cut->least_extent, extent);
        *entry = world->store.host[COLUMN_ID][slot].whole;
        entry += 2;
    }
    qsort(buffer, (size_t)cut->count, entry_bytes, compare_ids);
    return THRONG_OK;
}

throng_status throng_prepare_outliers(throng_world *world) {
    step_params *params = &world->params;
    if (world->outliers_chosen || !(params->features & (FEATURE_BELIEFS | FEATURE_EVENTS)))
        return THRONG_OK;
    outlier_shape cut = {0, 0, params->largest_radius,
                         params->largest_radius + params->largest_speed * params->dt};
    THRONG_TRY(throng_store_open(world, PARAMETER_COLUMNS, false));
    if (params->varying & (COLUMN_BIT(COLUMN_RADIUS) | COLUMN_BIT(COLUMN_MAX_SPEED)))
        cut = choose_cut(world);
    if (cut.count) THRONG_TRY(list_outliers(world, &cut));
    params->outliers = cut;
    world->outliers_chosen = true;
    return THRONG_OK;
}
