/* The size of the hash's blocks, which follows how far agents typically search. */
#include "engine/support/error.h"
#include "engine/world/parameters.h"
#include "engine/world/prepare.h"

/* Wide enough that few searches cross a block's side, and narrow enough that density is about even
 * within one. */
#define BLOCK_REACHES(dimensions) ((dimensions) == 2 ? 24.0f : 16.0f)

enum { SAMPLES = 15, MOST_RANKED = 32, USUAL_NEIGHBORS = 10 };

/* Inserts into a sorted array of fixed length, whose last value drops out. */
static void keep_least(float *least, int length, float value) {
    int place = length - 1;
    if (value >= least[place]) return;
    for (; place > 0 && value < least[place - 1]; --place) least[place] = least[place - 1];
    least[place] = value;
}

/* By brute force: the distance to the last neighbour, or to the nearest agent if that is more. */
static float sample_reach(const throng_world *world, size_t slot) {
    const int given = throng_store_get(world, COLUMN_MAX_NEIGHBORS, slot).whole;
    const int wanted = given ? given : USUAL_NEIGHBORS;
    const int ranked = LESSER(wanted, MOST_RANKED);
    float least[MOST_RANKED + 1];
    for (int rank = 0; rank <= MOST_RANKED; ++rank) least[rank] = INFINITY;

    word *const *axes = world->store.host + COLUMN_POSITION;
    for (size_t other = 0; other < agent_count(world); ++other) {
        float square = 0;
        for (int axis = 0; axis < dimensions_of(world); ++axis) {
            const float apart = axes[axis][other].real - axes[axis][slot].real;
            square += apart * apart;
        }
        keep_least(least, ranked + 1, square);
    }
    const float last =
        sqrtf(least[ranked]) * powf((float)wanted / (float)ranked, 1 / (float)dimensions_of(world));
    const float nearest = isfinite(least[1]) ? sqrtf(least[1]) : 0;
    return fmaxf(fmaxf(fminf(last, throng_neighbor_dist(world, slot)), nearest),
                 throng_store_get(world, COLUMN_RADIUS, slot).real);
}

/* How far its disc gets in a step at a brisk pace. */
static float sample_extent(const throng_world *world, size_t slot) {
    const float speed = fminf(throng_store_get(world, COLUMN_MAX_SPEED, slot).real,
                              2 * throng_store_get(world, COLUMN_PREF_SPEED, slot).real);
    return (throng_store_get(world, COLUMN_RADIUS, slot).real + speed * world->params.dt) * 1.01f;
}

static void set_reach(throng_world *world, float reach) {
    world->params.typical_reach = reach;
    /* The search for contacts reaches two extents, however short the sight. */
    world->params.agents.blocks_per_metre =
        1 / (BLOCK_REACHES(dimensions_of(world)) * fmaxf(reach, 2 * world->params.small_extent));
}

throng_status throng_tune_from_sample(throng_world *world) {
    /* A rank may have none yet. The census corrects this once it has some. */
    if (!agent_count(world)) {
        world->params.small_extent =
            world->params.largest_radius + world->params.largest_speed * world->params.dt;
        set_reach(world, 2 * world->params.small_extent);
        return THRONG_OK;
    }
    THRONG_TRY(throng_store_open(world, VECTOR_BITS(COLUMN_POSITION) | PARAMETER_COLUMNS, false));
    float reaches[SAMPLES], extents[SAMPLES];
    for (int i = 0; i < SAMPLES; ++i) reaches[i] = extents[i] = INFINITY;
    for (int i = 0; i < SAMPLES; ++i) {
        /* Golden steps do not fall in with the rows of a lattice. */
        const size_t slot = (size_t)(fmod(0.3 + i * 0.6180339887, 1) * (double)agent_count(world));
        keep_least(reaches, SAMPLES, sample_reach(world, slot));
        keep_least(extents, SAMPLES, sample_extent(world, slot));
    }
    world->params.small_extent = fminf(extents[SAMPLES - 1], 1.5f * extents[SAMPLES / 2]);
    set_reach(world, reaches[SAMPLES / 2]);
    world->placed_since_tuning = 0;
    return THRONG_OK;
}

void throng_tune_from_census(throng_world *world, const tally *census) {
    if (!census->value[TALLY_REACHES]) return;
    const float mean = bits_float(
        (int)(census->value[TALLY_REACH_BITS] / census->value[TALLY_REACHES] << REACH_SHIFT));
    /* The metrics search as far as the least separation. */
    const float separation = world->record.closeness ? world->params.separation_bound : 0;
    const float reach = fmaxf(fmaxf(mean, separation), 1e-6f);
    /* A change reshuffles all agents, so it must be worth it. */
    const float ratio = reach / world->params.typical_reach;
    if (ratio > 1.5f || ratio < 1 / 1.5f) set_reach(world, reach);
}

float throng_least_distance_in_storage(const throng_world *world, float seconds) {
    word *const *host = world->store.host;
    float least = INFINITY;
    for (size_t slot = 1; slot < agent_count(world); ++slot) {
        if ((host[COLUMN_FLAGS][slot].whole | host[COLUMN_FLAGS][slot - 1].whole) & FLAG_GONE)
            continue;
        float apart[AXES] = {0};
        for (int axis = 0; axis < dimensions_of(world); ++axis)
            apart[axis] = host[COLUMN_POSITION + axis][slot].real -
                          host[COLUMN_POSITION + axis][slot - 1].real;
        const float parting = throng_store_get(world, COLUMN_MAX_SPEED, slot).real +
                              throng_store_get(world, COLUMN_MAX_SPEED, slot - 1).real;
        least = fminf(least, sqrtf(square_between(apart, (const float[AXES]){0})) * 1.001f +
                                 1.005f * parting * seconds);
    }
    return least;
}
