/* Settings that are allowed, but will likely spoil the result. */
#include <inttypes.h>
#include <stdio.h>

#include "kernels/lanes/single.h"

#include "engine/support/c_locale.h"
#include "engine/support/error.h"
#include "engine/world/parameters.h"
#include "engine/world/prepare.h"
#include "kernels/avoidance/table.h"
#include "kernels/step/sight.h"

/* Returns whether the agent has the fault, and if `text` is not NULL describes it. */
typedef bool agent_check(const throng_world *world, size_t slot, char *text, size_t size);

static double real_at(const throng_world *world, int column, size_t slot) {
    return throng_store_get(world, column, slot).real;
}

static bool must_avoid(const throng_world *world, size_t slot) {
    return traits_of(
               rule_of(&world->params, throng_store_get(world, COLUMN_ALGORITHM, slot).whole)) &
               LOOKS &&
           swarm_size(world) > 1;
}

static bool sees_too_late(const throng_world *world, size_t slot, char *text, size_t size) {
    const double needed =
        least_sight((float)real_at(world, COLUMN_RADIUS, slot),
                    (float)real_at(world, COLUMN_MAX_SPEED, slot), &world->params);
    const double given = throng_neighbor_dist(world, slot);
    if (text)
        snprintf(text, size,
                 "neighbor_dist %g is too short, so it can touch others before it sees them; it "
                 "needs at least %g, the summed radii and one step of closing",
                 given, needed);
    return given < needed && must_avoid(world, slot);
}

static bool sees_nobody(const throng_world *world, size_t slot, char *text, size_t size) {
    if (text) snprintf(text, size, "max_neighbors is 0, so it avoids no other agent");
    return throng_store_get(world, COLUMN_MAX_NEIGHBORS, slot).whole == 0 &&
           must_avoid(world, slot);
}

/* Two who meet head-on must spend their kinetic energy against the repulsion before they touch. */
static bool outruns_repulsion(const throng_world *world, size_t slot, char *text, size_t size) {
    if (throng_store_get(world, COLUMN_ALGORITHM, slot).whole != ALGORITHM_social_force)
        return false;
    const float *tuning = world->params.tuning;
    const double stoppable =
        sqrt((double)tuning[TUNING_social_force_strength] * tuning[TUNING_social_force_range] /
             tuning[TUNING_social_force_mass]);
    const double speed =
        fmin(real_at(world, COLUMN_PREF_SPEED, slot), real_at(world, COLUMN_MAX_SPEED, slot));
    if (text)
        snprintf(text, size,
                 "social-force's repulsion stops a meeting at about %.2g m/s, and it prefers %g; "
                 "raise algorithm_parameters.social-force.strength or .range",
                 stoppable, speed);
    return must_avoid(world, slot) && speed > 1.5 * stoppable;
}

static bool is_placed_coarsely(const throng_world *world, size_t slot, char *text, size_t size) {
    double furthest = 0;
    for (int axis = 0; axis < dimensions_of(world); ++axis)
        furthest = GREATER(furthest, fabsf(world->store.host[COLUMN_POSITION + axis][slot].real));
    const double grain = furthest * 0x1p-23;
    if (text)
        snprintf(
            text, size,
            "it is %.3g m from the world's origin, where positions are up to %.2g m apart: too "
            "coarse for its radius",
            furthest, grain);
    return grain > 0.1 * real_at(world, COLUMN_RADIUS, slot);
}

typedef struct {
    size_t count;
    uint32_t first;
    char fault[sizeof((throng_world *)0)->warning - 80];
} finding;

typedef struct {
    agent_check *check;
    column_set columns; /* an agent that is free of it shows that all are, unless these vary */
} agent_fault;

static finding find_fault(const throng_world *world, agent_fault fault) {
    agent_check *check = fault.check;
    const word *indices = world->store.host[COLUMN_ID];
    finding found = {0};
    if (agent_count(world) && !(world->params.varying & fault.columns) && !check(world, 0, NULL, 0))
        return found;
    size_t first = 0;
    for (size_t slot = 0; slot < agent_count(world); ++slot) {
        if (is_ghost(world, slot) || !check(world, slot, NULL, 0)) continue;
        if (!found.count++ || indices[slot].whole < indices[first].whole) first = slot;
    }
    if (!found.count) return found;
    found.first = (uint32_t)indices[first].whole;
    check(world, first, found.fault, sizeof found.fault);
    return found;
}

/* Describes the first agent that has the fault. */
static bool describe(throng_world *world, agent_fault fault) {
    const finding own = find_fault(world, fault), *first = NULL;
    const void *all;
    if (throng_gather(post_of(world), &own, sizeof own, &all) != THRONG_OK) return false;
    size_t count = 0;
    for (int rank = 0; rank < rank_count_of(post_of(world)); ++rank) {
        const finding *each = (const finding *)all + rank;
        if (each->count && (!first || each->first < first->first)) first = each;
        count += each->count;
    }
    if (!first) return false;

    char others[40] = "";
    if (count > 1) snprintf(others, sizeof others, " (and %zu more)", count - 1);
    snprintf(world->warning, sizeof world->warning, "agent %" PRIu64 "%s: %s",
             id_at(&world->ids, first->first), others, first->fault);
    return true;
}

static bool describe_unplanned(throng_world *world) {
    snprintf(world->warning, sizeof world->warning,
             "%" PRIu64 " agents got no plan, and go without one; the first is %s",
             world->unplanned, world->unplanned_cause);
    return world->unplanned;
}

static bool describe_unused_number(throng_world *world) {
    const field_set unused = world->kits.needs.usage.given & ~world->kits.needs.usage.used;
    if (unused)
        snprintf(world->warning, sizeof world->warning,
                 "%s has no effect: no agent has a motion, behavior or hit_box that uses it",
                 throng_equipment_numbers[__builtin_ctzll(unused)].key);
    return unused;
}

static bool describe_lost_detections(throng_world *world) {
    snprintf(world->warning, sizeof world->warning,
             "detections are left out of the events, since without a detection_radius each "
             "agent would detect every other; set that, or events.detections");
    return world->events.on && world->events.def.detections && !throng_has_detections(world);
}

static bool describe_unseen_links(throng_world *world) {
    size_t count;
    if (throng_count_unseen_links(world, &count) != THRONG_OK) return false;
    snprintf(world->warning, sizeof world->warning,
             "%zu of %zu links did not pull in the last step, and are left out of lyapunov, since "
             "one agent did not see the other; raise max_neighbors or detection_radius",
             count, world->links.count);
    return count;
}

static bool describe_wide_halo(throng_world *world) {
    enum { WORTH_SPLITTING = 20000 };
    const split_state *split = world->split;
    if (!split || swarm_size(world) < WORTH_SPLITTING || split->all_ghosts <= swarm_size(world))
        return false;
    snprintf(world->warning, sizeof world->warning,
             "the ranks hold more ghosts than agents, since each needs all within %.3g m of its "
             "part; that follows the largest neighbor_dist, detection_radius, radius and max_speed",
             split->halo);
    return true;
}

const char *throng_world_get_warning(throng_world *world, int index) {
    IN_C_LOCALE;
    static const agent_fault checks[] = {
        {sees_too_late, PARAMETER_COLUMNS},
        {sees_nobody, COLUMN_BIT(COLUMN_ALGORITHM) | COLUMN_BIT(COLUMN_MAX_NEIGHBORS)},
        {outruns_repulsion, PARAMETER_COLUMNS},
        {is_placed_coarsely, ALL_COLUMNS}};
    static bool (*const world_checks[])(throng_world *) = {
        describe_unplanned, describe_unused_number, describe_lost_detections, describe_unseen_links,
        describe_wide_halo};
    const column_set columns = PARAMETER_COLUMNS | VECTOR_BITS(COLUMN_POSITION) |
                               COLUMN_BIT(COLUMN_ID) | COLUMN_BIT(COLUMN_FLAGS);
    if (!world || throng_find_extremes(world) != THRONG_OK ||
        throng_store_open(world, columns, false) != THRONG_OK)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(checks); ++i)
        if (describe(world, checks[i]) && index-- == 0) return world->warning;
    for (size_t i = 0; i < COUNT_OF(world_checks); ++i)
        if (world_checks[i](world) && index-- == 0) return world->warning;
    if (!world->backend->exact && index == 0)
        return "this device does not round as IEEE 754 asks, so its state hash can differ from "
               "that of other back ends";
    return NULL;
}
