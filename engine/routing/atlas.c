/* Builds the roadmaps, and packs them into the buffer of kernels/routing/shape.h. */
#include <omp.h>
#include <stdlib.h>

#include "engine/routing/roadmap.h"
#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

static throng_status draw(atlas_draft *draft) {
    THRONG_TRY(throng_grow(&draft->nodes, &draft->node_capacity, 1, sizeof(road_node)));
    draft->nodes[draft->node_count++] = (road_node){0};
    return (dimensions_of(draft->world) == 2 ? throng_survey_plane : throng_survey_space)(draft);
}

/* The signposts are most of it, so they are written in place. */
static throng_status pack(throng_world *world, atlas_draft *draft) {
    atlas_shape *shape = &draft->shape;
    const size_t barrier_bytes = sizeof(float[4]) * (size_t)(dimensions_of(world) - 1);
    const struct {
        uint32_t *offset;
        const void *data;
        size_t bytes;
    } parts[] = {
        {&shape->barriers, draft->barriers, draft->barrier_count * barrier_bytes},
        {&shape->barrier_tree, draft->barrier_tree, 2 * draft->barrier_count * sizeof(tree_node)},
        {&shape->nodes, draft->nodes, draft->node_count * sizeof(road_node)},
        {&shape->node_trees, draft->node_trees, draft->tree_size * sizeof(tree_node)},
        {&shape->landmarks, draft->landmarks, draft->landmark_count * sizeof(landmark)}};
    shape->signposts = throng_lines_for(sizeof *shape / sizeof(word));
    for (size_t i = 0; i < COUNT_OF(parts); ++i) {
        *parts[i].offset = shape->signposts;
        shape->signposts += throng_lines_for(parts[i].bytes / sizeof(word));
    }

    backend *b = world->backend;
    const size_t bytes = shape->signposts * LINE_BYTES + draft->signpost_count * sizeof(signpost);
    void *host;
    THRONG_TRY(b->ops->allocate(b, bytes, world->buffers + BUFFER_ATLAS));
    THRONG_TRY(b->ops->map(b, world->buffers[BUFFER_ATLAS], 0, bytes, true, &host));
    const throng_status status =
        throng_fill_signposts(draft, (signpost *)((char *)host + shape->signposts * LINE_BYTES));
    memcpy(host, shape, sizeof *shape);
    for (size_t i = 0; i < COUNT_OF(parts); ++i)
        memcpy((char *)host + *parts[i].offset * LINE_BYTES, parts[i].data, parts[i].bytes);
    b->ops->unmap(b, world->buffers[BUFFER_ATLAS], host);
    return status;
}

static throng_status build(throng_world *world, atlas_draft *draft, bool *built) {
    THRONG_TRY(draw(draft));
    *built = draft->node_count > 1;
    if (!*built) return THRONG_OK;
    THRONG_TRY(throng_join_nodes(draft));
    THRONG_TRY(throng_choose_landmarks(draft));
    return pack(world, draft);
}

throng_status throng_build_atlas(throng_world *world, const float *radii, bool *built) {
    atlas_draft draft = {.world = world,
                         .threads =
                             world->threads_asked ? world->threads_asked : omp_get_max_threads()};
    for (size_t i = 0; i < MOST_ROADMAPS && radii[i] > 0; ++i)
        draft.shape.roadmaps[draft.roadmap_count++].radius = radii[i];
    const throng_status status = build(world, &draft, built);
    void *const arrays[] = {
        draft.barriers, draft.barrier_tree, draft.nodes,        draft.chosen,    draft.node_trees,
        draft.links,    draft.first_link,   draft.island_sizes, draft.landmarks, draft.sites};
    for (size_t i = 0; i < COUNT_OF(arrays); ++i) free(arrays[i]);
    return status;
}
