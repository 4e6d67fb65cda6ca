/* Building the roadmaps of kernels/routing/shape.h. */
#ifndef THRONG_ENGINE_ROUTING_ROADMAP_H
#define THRONG_ENGINE_ROUTING_ROADMAP_H

#include <throng/world.h>

#include "kernels/routing/shape.h"

/* The most links that a node chooses. Others may choose it too. */
enum { MOST_CHOSEN = 64 };

typedef struct {
    int node;
    float length;
} road_link;

/* Landmarks are numbered level by level, and those of level 0 as their nodes. */
typedef struct {
    int node;
    int above;      /* the landmark of the next level on this node, or 0 */
    int next_level; /* its first landmark */
} landmark_site;

typedef struct {
    const throng_world *world;
    int threads;
    atlas_shape shape;
    size_t roadmap_count;

    float *barriers;
    tree_node *barrier_tree;
    size_t barrier_count;

    road_node *nodes;
    int (*chosen)[MOST_CHOSEN]; /* by node; 0 ends a list */
    tree_node *node_trees;
    size_t node_count, node_capacity, chosen_capacity, tree_size, tree_capacity;

    road_link *links; /* both ways */
    size_t *first_link;
    size_t *island_sizes;

    landmark *landmarks;
    landmark_site *sites; /* by landmark */
    size_t landmark_count, signpost_count;
} atlas_draft;

/* Both list the barriers, and give each roadmap its nodes and their chosen links. */
throng_status throng_survey_plane(atlas_draft *draft);
throng_status throng_survey_space(atlas_draft *draft);

/* Makes the chosen links run both ways, and finds the islands. */
throng_status throng_join_nodes(atlas_draft *draft);

/* The first picks the landmarks and sizes their tables; the second fills those, which are zeroed,
 * and finds the parents. */
throng_status throng_choose_landmarks(atlas_draft *draft);
throng_status throng_fill_signposts(atlas_draft *draft, signpost *signposts);

#endif
