/* Creating, describing and destroying a world. */
#include "engine/world/world.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/world/algorithms.h"
#include "engine/world/parameters.h"

throng_world_def throng_default_world_def(void) {
    return (throng_world_def){.time_step = 0.1,
                              .algorithm = throng_algorithm_name(NULL, 0),
                              .seed = 1,
                              .symmetry_breaking = true,
                              .metrics = true,
                              .backend = throng_default_backend_def(),
                              .dimensions = 2,
                              .routing = true,
                              .coordination = "none"};
}

static column_set kept_columns(const throng_world_def *def) {
    column_set kept = def->metrics ? COLUMN_BIT(COLUMN_TOUCHED) | COLUMN_BIT(COLUMN_DETOUR) : 0;
    for (int column = 0; column < COLUMN_COUNT; ++column)
        if (is_always_kept(column, def->dimensions)) kept |= COLUMN_BIT(column);
    return kept;
}

static throng_status set_up(throng_world *world, const throng_world_def *def) {
    step_params *params = &world->params;
    THRONG_TRY(throng_check_value("the time step", def->time_step, TIME_STEP_RANGE));
    THRONG_TRY(throng_check_value("dimensions", def->dimensions, (value_range){2, 3, true}));
    if (def->has_origin)
        THRONG_TRY(throng_check_vector("origin", def->origin, def->dimensions, MOST_COORDINATE));
    THRONG_TRY(
        throng_check_value("idle_timeout", def->idle_timeout, (value_range){0, 1e15, false}));
    if (def->leave_on_arrival && def->idle_on_arrival)
        return INVALID("agents can leave on arrival or turn idle, but not both");
    throng_default_tuning(params->tuning);
    params->dimensions = def->dimensions;
    throng_backend_def where = def->backend;
    THRONG_TRY(throng_register_customs(world, def, &where));
    THRONG_TRY(throng_set_up_yielding(&world->yielding, def->coordination));
    params->seed = def->seed;
    params->dt = (float)def->time_step;
    params->break_symmetry = def->symmetry_breaking;
    params->arrival_flags = FLAG_ARRIVED | (def->leave_on_arrival ? FLAG_GONE : 0) |
                            (def->idle_on_arrival ? FLAG_IDLE : 0);
    params->idle_steps =
        (int)fmin(ceil(def->idle_timeout / def->time_step * (1 - 1e-7)), MOST_STEPS);
    params->separation_bound = separation_of(0);

    world->time_step = def->time_step;
    world->origin_given = def->has_origin;
    if (def->has_origin)
        memcpy(world->origin, def->origin, sizeof(double) * (size_t)def->dimensions);
    world->metrics = def->metrics;
    params->routing = def->routing;
    world->threads_asked = def->backend.threads;
    world->threads = GREATER(def->backend.threads, 1);
    world->ids.free_list = -1;

    THRONG_TRY(throng_backend_create(&where, &world->backend));
    world->backend->user_kernels = world->custom.program;
    world->backend->dimensions = def->dimensions;
    THRONG_TRY(throng_store_reserve(world, GREATER(def->agent_capacity, 1U), kept_columns(def)));
    throng_store_set_count(world, 0);
    return throng_ids_reserve(&world->ids, 0, def->agent_capacity);
}

throng_status throng_world_create(const throng_world_def *def, throng_world **world) {
    REQUIRE(world);
    *world = NULL;
    REQUIRE(def);
    throng_world *created = calloc(1, sizeof *created);
    if (!created) return OUT_OF_MEMORY();
    throng_world_def settled = *def;
    if (!settled.dimensions) settled.dimensions = 2;
    const throng_status status = set_up(created, &settled);
    if (status == THRONG_OK)
        *world = created;
    else
        throng_world_destroy(created);
    return status;
}

void throng_world_destroy(throng_world *world) {
    if (!world) return;
    backend *b = world->backend;
    if (b) {
        throng_store_close(world);
        for (int i = 0; i < BUFFER_COUNT; ++i) b->ops->release(b, world->buffers[i]);
        b->ops->destroy(b);
    }
    throng_obstacles_free(&world->obstacles);
    throng_free_kits(&world->kits);
    throng_free_meshes(&world->meshes);
    throng_free_objects(&world->objects);
    throng_free_tours(&world->tours);
    throng_reset_events(&world->events);
    throng_free_customs(world);
    throng_free_yielding(&world->yielding);
    throng_close_split(world->split);
    for (size_t kind = 0; kind < COUNT_OF(world->labels); ++kind)
        throng_free_labels(world->labels + kind);
    free(world->links.items);
    free(world->ids.entries);
    free(world);
}

throng_status throng_break_down(throng_world *world) {
    if (!*world->breakdown)
        snprintf(world->breakdown, sizeof world->breakdown, "%s", throng_last_error());
    return THRONG_ERROR_BREAKDOWN;
}

throng_status throng_refuse_in_callback(const throng_world *world) {
    REQUIRE(world);
    return world->events.delivering || world->custom.calling
               ? INVALID("a callback may not change or step its world")
               : THRONG_OK;
}

throng_status throng_refuse_if_split(const throng_world *world, const char *what) {
    REQUIRE(world);
    return world->split && world->split->sealed
               ? INVALID("a world that is split among ranks cannot %s", what)
               : THRONG_OK;
}

throng_status throng_check_editable(const throng_world *world) {
    THRONG_TRY(throng_refuse_in_callback(world));
    return throng_refuse_if_split(world, "be edited");
}

size_t throng_bytes_for_agents(const throng_world *world) {
    size_t bytes = world->store.bytes + world->ids.capacity * sizeof(id_entry);
    const split_state *split = world->split;
    if (split)
        bytes += split->owned.places * sizeof(roster_entry) + split->seats.capacity +
                 split->lodging.capacity;
    for (int which = BUFFER_TOURS; which < BUFFER_COUNT; ++which)
        bytes += world->store.sizes[which];
    return bytes + throng_yielding_bytes(&world->yielding) +
           world->custom.agent_count * world->custom.agent_bytes +
           2 * world->events.pairs.capacity * sizeof(pair_record);
}

/* The last two are only there for worlds that have them. */
static int stages_in_use(const throng_world *world) {
    return world->events.on                              ? STAGE_COUNT
           : world->params.features & FEATURES_OF_ORDERS ? STAGE_EVENTS
                                                         : STAGE_MOTION;
}

static const char *algorithm_in_use(const throng_world *world) {
    if (!swarm_size(world)) return throng_algorithm_name(&world->customs, world->algorithm);
    return bit_count(world->algorithms) > 1
               ? "mixed"
               : throng_algorithm_name(&world->customs, highest_bit(world->algorithms));
}

throng_world_info throng_world_get_info(const throng_world *world) {
    static const char *const stage_names[STAGE_COUNT] = {"sort",  "avoid",  "metrics",
                                                         "route", "motion", "events"};
    if (!world) return (throng_world_info){0};
    const backend *b = world->backend;
    const split_state *split = world->split;
    const double *stage_seconds = split ? split->stage_seconds : b->stage_seconds;
    const int threads = world->threads > 1 && b->threads_seen ? b->threads_seen : world->threads;
    throng_world_info info = {.algorithm = algorithm_in_use(world),
                              .backend = b->name,
                              .device = b->device,
                              .threads = b->cores ? threads : 0,
                              .lanes = b->lanes,
                              .exact = b->exact,
                              .seed = world->params.seed,
                              .time_step = world->time_step,
                              .steps = world->params.step,
                              .agent_steps = world->agent_steps,
                              .step_seconds = world->step_seconds,
                              .bytes = split ? split->bytes : throng_bytes_for_agents(world),
                              .stage_count = stages_in_use(world),
                              .dimensions = dimensions_of(world)};
    for (int stage = 0; stage < info.stage_count; ++stage)
        info.stages[stage] = (throng_stage){stage_names[stage], stage_seconds[stage]};
    return info;
}
