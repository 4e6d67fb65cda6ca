/* Where a roadmap's nodes stand in space: round spheres, and along the edges of boxes. A shortest
 * way may bend anywhere on those, so the fewer obstacles there are, the more nodes each gets. */
#define DIMENSIONS 3
#include "kernels/lanes/single.h"

#include "engine/routing/links.h"
#include "engine/world/world.h"

/* About so many nodes lie along all edges together, unless that leaves less than one for each. */
#define EDGE_NODES 768.0f
/* Beyond this many metres from the origin, nodes along an edge thin out. */
#define HOME_RANGE 1024.0f

static vecw along(int axis, float length) {
    return VEC(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}

static void add_sphere(survey *s, const solid_record *sphere) {
    const size_t count = s->draft->barrier_count;
    const int side = count <= 16 ? 3 : count <= 512 ? 2 : 1;
    vecw directions[MOST_DIRECTIONS];
    /* So far out, the links between neighbours clear the sphere. */
    const float out = sqrtf(1 + 1 / (float)(side * side));
    for (int i = spread_directions(side, directions) - 1; i >= 0; --i) {
        const vecw centre = vec_splat(sphere->low), way = vec_scale(directions[i], out);
        if (!add_node(s, vec_ahead(centre, way, sphere->radius + s->radius * WIDE_BERTH)))
            add_node(s, vec_ahead(centre, directions[i], sphere->radius + s->radius * WIDE_BERTH));
    }
}

/* The offsets lead from the edge to a tight berth off each of its two faces. */
static void add_run(const run_search *search, vecw a, vecw b) {
    survey *s = search->survey;
    const vecw middle = halfway(a, b);
    const float out = distance_out(a, b);
    if (out > s->radius * FURTHEST_NODE) return;
    if (vec_length(vec_sub(b, a)) > fmaxf(search->spacing, (out - HOME_RANGE) / 2)) {
        add_run(search, a, middle);
        add_run(search, middle, b);
        return;
    }
    const float wider = 1 + s->radius * (WIDE_BERTH - TIGHT_BERTH) / vec_length(search->offsets[0]);
    const vecw mitre = vec_add(search->offsets[0], search->offsets[1]);
    const bool roomy = is_free(s, vec_ahead(middle, search->offsets[0], wider)) &&
                       is_free(s, vec_ahead(middle, search->offsets[1], wider));
    if (!roomy || !add_node(s, vec_ahead(middle, mitre, wider)))
        add_node(s, vec_add(middle, mitre));
}

static void add_box(survey *s, const solid_record *solid, float spacing) {
    for (int edge = 0; edge < 12; ++edge) {
        const int axis = edge / 4;
        run_search search = {.survey = s, .found = add_run, .spacing = spacing};
        vecw at = vec_zero();
        for (int side = 0; side < 2; ++side) {
            const int across = (axis + 1 + side) % 3;
            const bool high = edge >> side & 1;
            const float face = (high ? solid->high : solid->low)[across];
            const float berth = solid->radius + s->radius * TIGHT_BERTH + fabsf(face) * 0x1p-22f;
            at = vec_add(at, along(across, face));
            search.offsets[side] = along(across, high ? berth : -berth);
        }
        find_runs(search, vec_add(at, along(axis, solid->low[axis])),
                  vec_add(at, along(axis, solid->high[axis])));
    }
}

static void place_nodes(survey *s, const void *) {
    const solid_record *solids = (const solid_record *)s->barriers.quads;
    const size_t count = s->draft->barrier_count;
    double length = 0;
    for (size_t i = 0; i < count; ++i)
        FOR_EACH_AXIS (axis)
            length += 4 * fminf(solids[i].high[axis] - solids[i].low[axis], HOME_RANGE);
    const float spacing = fmaxf(4 * s->radius, (float)length / fmaxf(EDGE_NODES, 8 * (float)count));
    for (const solid_record *solid = solids; solid < solids + count; ++solid) {
        if (square_between(solid->low, solid->high) == 0)
            add_sphere(s, solid);
        else
            add_box(s, solid, spacing);
    }
}

static bool describe_solid(const void *context, size_t index, float *barrier, tree_node *leaf) {
    const throng_world *world = context;
    throng_describe_solid(&world->obstacles, world->origin, index, (solid_record *)barrier, leaf);
    return true;
}

throng_status throng_survey_space(atlas_draft *draft) {
    return draw_roadmaps(draft, draft->world, draft->world->obstacles.count, describe_solid,
                         place_nodes);
}
