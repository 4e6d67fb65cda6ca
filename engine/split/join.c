/* Each rank builds an ordinary world of a run of the agents. This gives those their ids, and makes
 * the tables that their columns point into the same on all ranks. */
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/world/world.h"

throng_status throng_open_split(const throng_ranks *ranks, split_state **split) {
    split_state *made = *split = calloc(1, sizeof *made);
    if (!made) return OUT_OF_MEMORY();
    THRONG_TRY(throng_open_post(&made->post, ranks));
    made->nearest = INFINITY;
    made->info.ranks = ranks->count;
    made->cuts = calloc((size_t)ranks->count, sizeof *made->cuts);
    made->peers = calloc((size_t)ranks->count, sizeof *made->peers);
    made->nearby = calloc((size_t)ranks->count, sizeof *made->nearby);
    return made->cuts && made->peers && made->nearby ? THRONG_OK : OUT_OF_MEMORY();
}

void throng_close_split(split_state *split) {
    if (!split) return;
    for (int rank = 0; split->peers && rank < split->post.ranks.count; ++rank)
        free(split->peers[rank].slots.data);
    throng_close_post(&split->post);
    throng_clear_roster(&split->owned);
    throng_clear_roster(&split->guests);
    free(split->seats.data);
    free(split->lodging.data);
    free(split->cuts);
    free(split->peers);
    free(split->nearby);
    free(split);
}

throng_status throng_reserve_part(throng_world *world, size_t first, size_t end) {
    const size_t count = end - first;
    world->first_id = first;
    /* With room for ghosts and an uneven cut, since growing needs both sizes at once. */
    THRONG_TRY(throng_store_reserve(world, count + count / 8, COLUMN_BIT(COLUMN_SEAT)));
    return throng_ids_reserve(&world->ids, 0, count);
}

/* In the order in which one process would have met them. */
static throng_status pool_meshes(throng_world *world, const mesh_set *own, parcel *paths) {
    for (size_t i = 0; i < own->count; ++i)
        THRONG_TRY(throng_append(paths, own->items[i].path, strlen(own->items[i].path) + 1));
    const void *all;
    size_t bytes;
    THRONG_TRY(throng_gather_lists(post_of(world), paths->data, paths->size, &all, &bytes));
    int unused;
    for (const char *path = all; path < (const char *)all + bytes; path += strlen(path) + 1)
        THRONG_TRY(throng_take_mesh(world, path, &unused));
    for (size_t row = 0; row < world->kits.count; ++row) {
        int *number = &world->kits.rows[row].words[KIT_mesh].whole;
        if (*number) THRONG_TRY(throng_take_mesh(world, own->items[*number - 1].path, number));
    }
    return THRONG_OK;
}

static throng_status renumber_kits(throng_world *world, const kit_table *own) {
    int32_t *shared = world->params.shared_values + COLUMN_KIT - COLUMN_ALGORITHM;
    word *column = world->store.host[COLUMN_KIT];
    if (!column && own->count) return throng_find_kit(&world->kits, own->rows + *shared, shared);
    for (size_t slot = 0; column && slot < agent_count(world); ++slot)
        THRONG_TRY(
            throng_find_kit(&world->kits, own->rows + column[slot].whole, &column[slot].whole));
    return THRONG_OK;
}

static throng_status pool_kits(throng_world *world, const kit_table *own) {
    const void *all;
    size_t bytes;
    THRONG_TRY(throng_gather_lists(post_of(world), own->rows, own->count * sizeof *own->rows, &all,
                                   &bytes));
    int unused;
    for (size_t i = 0; i < bytes / sizeof *own->rows; ++i)
        THRONG_TRY(throng_find_kit(&world->kits, (const kit_row *)all + i, &unused));
    THRONG_TRY(throng_gather(post_of(world), &own->needs, sizeof own->needs, &all));
    for (int rank = 0; rank < rank_count_of(post_of(world)); ++rank)
        throng_add_needs(&world->kits.needs, (const kit_needs *)all + rank);
    return renumber_kits(world, own);
}

/* An id, and then each text after a byte that says whether it is there. */
static throng_status pool_labels(throng_world *world, const label_list *own, parcel *out) {
    for (size_t i = 0; i < LESSER(own->count, agent_count(world)); ++i) {
        const throng_label *label = own->items + i;
        const char *const texts[] = {label->name, label->color, label->symbol};
        if (!has_label(label)) continue;
        THRONG_TRY(throng_append(out, &(size_t){world->first_id + i}, sizeof i));
        for (size_t nth = 0; nth < COUNT_OF(texts); ++nth) {
            THRONG_TRY(throng_append(out, &(char){texts[nth] != NULL}, 1));
            if (texts[nth]) THRONG_TRY(throng_append(out, texts[nth], strlen(texts[nth]) + 1));
        }
    }
    const void *all;
    size_t bytes, id;
    THRONG_TRY(throng_gather_lists(post_of(world), out->data, out->size, &all, &bytes));
    for (const char *at = all; at < (const char *)all + bytes;) {
        memcpy(&id, at, sizeof id);
        at += sizeof id;
        const char *texts[3];
        for (size_t nth = 0; nth < COUNT_OF(texts); ++nth) {
            texts[nth] = *at++ ? at : NULL;
            if (texts[nth]) at += strlen(at) + 1;
        }
        const throng_label label = {.name = texts[0], .color = texts[1], .symbol = texts[2]};
        THRONG_TRY(throng_set_label(world->labels + THRONG_AGENT, id, &label));
    }
    return THRONG_OK;
}

/* Each table starts empty, and takes in every rank's. */
static throng_status pool_tables(throng_world *world) {
    parcel paths = {0}, texts = {0};
    mesh_set meshes = world->meshes;
    world->meshes = (mesh_set){0};
    throng_status status = pool_meshes(world, &meshes, &paths);
    world->meshes.beside = meshes.beside;

    kit_table kits = world->kits;
    label_list labels = world->labels[THRONG_AGENT];
    world->kits = (kit_table){0};
    world->labels[THRONG_AGENT] = (label_list){0};
    if (status == THRONG_OK) status = pool_kits(world, &kits);
    if (status == THRONG_OK) status = pool_labels(world, &labels, &texts);
    throng_free_meshes(&meshes);
    throng_free_kits(&kits);
    throng_free_labels(&labels);
    free(paths.data);
    free(texts.data);
    return status;
}

static throng_status pool_paths(throng_world *world) {
    if (!world->params.has_paths) return THRONG_OK;
    post_office *post = post_of(world);
    void *own;
    const void *all;
    size_t bytes;
    THRONG_TRY(throng_store_map(world, BUFFER_PATHS, false, &own));
    THRONG_TRY(throng_gather_lists(post, own, world->store.sizes[BUFFER_PATHS], &all, &bytes));
    word *points = world->store.host[COLUMN_PATH];
    for (size_t slot = 0; slot < agent_count(world); ++slot)
        if (points[slot].whole)
            points[slot].whole += post->offsets[post->ranks.rank] / (int)(4 * sizeof(word));
    THRONG_TRY(throng_store_upload(world, BUFFER_PATHS, all, bytes));

    THRONG_TRY(throng_gather_lists(post, world->unplanned_cause,
                                   world->unplanned ? sizeof world->unplanned_cause : 0, &all,
                                   &bytes));
    if (bytes) memcpy(world->unplanned_cause, all, sizeof world->unplanned_cause);
    return throng_sum_over_ranks(post, &world->unplanned, 1);
}

typedef struct {
    size_t agents;
    column_set varying;
    int shared_values[COLUMN_COUNT - COLUMN_ALGORITHM];
} layout;

/* A column gets memory if it has some on any rank, or if two ranks' constants differ. */
static throng_status agree_on_columns(throng_world *world, size_t *swarm) {
    step_params *params = &world->params;
    layout own = {agent_count(world), params->varying, {0}};
    memcpy(own.shared_values, params->shared_values, sizeof own.shared_values);
    const void *all;
    THRONG_TRY(throng_gather(post_of(world), &own, sizeof own, &all));
    column_set varying = 0;
    const layout *first = NULL;
    for (const layout *each = all; each < (const layout *)all + rank_count_of(post_of(world));
         ++each) {
        if (!each->agents) continue;
        if (!first) first = each;
        *swarm += each->agents;
        varying |= each->varying;
        for (size_t nth = 0; nth < COUNT_OF(own.shared_values); ++nth)
            if (each->shared_values[nth] != first->shared_values[nth])
                varying |= COLUMN_BIT(COLUMN_ALGORITHM + nth);
    }
    if (first && !own.agents)
        memcpy(params->shared_values, first->shared_values, sizeof params->shared_values);
    return throng_store_reserve(world, own.agents, varying);
}

static throng_status renumber_agents(throng_world *world, size_t swarm) {
    roster *owned = &world->split->owned;
    THRONG_TRY(throng_reserve_roster(owned, agent_count(world)));
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_ID) | COLUMN_BIT(COLUMN_SEAT), true));
    for (size_t slot = 0; slot < agent_count(world); ++slot) {
        int32_t *id = &world->store.host[COLUMN_ID][slot].whole;
        const double due = world->ids.entries[*id].due;
        world->store.host[COLUMN_SEAT][slot].whole = *id;
        *id += (int32_t)world->first_id;
        throng_enrol(owned, (uint32_t)*id)->due = due;
    }
    free(world->ids.entries);
    world->ids = (id_table){.count = swarm, .free_list = -1, .stale = true};
    world->record.agents = swarm;
    return THRONG_OK;
}

throng_status throng_join(throng_world *world, split_state *split) {
    world->split = split;
    /* Lattices are numbered along this axis last, so few agents move at the first cut. */
    for (int rank = 0; rank < split->post.ranks.count; ++rank)
        split->cuts[rank].axis = dimensions_of(world) - 1;
    THRONG_TRY(throng_store_open(world, ALL_COLUMNS, true));
    THRONG_TRY(pool_tables(world));
    THRONG_TRY(pool_paths(world));
    size_t swarm = 0;
    THRONG_TRY(agree_on_columns(world, &swarm));
    world->agents_changed = world->needs_survey = world->tours.stale = true;
    return renumber_agents(world, swarm);
}

throng_status throng_seal(throng_world *world) {
    post_office *post = post_of(world);
    world->split->sealed = true;
    post->bytes_sent = post->messages_sent = 0;
    return throng_settle_account(world, post->seconds, &(double){0});
}
