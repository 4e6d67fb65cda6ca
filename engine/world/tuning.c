/* The size of the hash's blocks, which follows how far agents typically search. */
#include "engine/support/error.h"
#include "engine/world/parameters.h"
#include "engine/world/prepare.h"

/* Wide enough that few searches cross a block's side, and narrow enough that density is about even
 * within one. */
#define BLOCK_REACHES(dimensions) ((dimensions) == 2 ? 24.0f : 16.0f)

enum { SAMPLES = 15, MOST_RANKED = 32, USUAL_NEIGHBORS = 10, RUN = 256 };

/* Inserts into a sorted array of fixed length, whose last value drops out. */
static void keep_least(float *least, int length, float value) {
    int place = length - 1;
    if (value >= least[place]) return;
    for (; place > 0 && value < least[place - 1]; --place) least[place] = least[place - 1];
    least[place] = value;
}

/* An agent, and the least squared distances to it, which begin with its own. */
typedef struct {
    size_t slot;
    int wanted, ranked;
    float least[MOST_RANKED + 1];
} sample;

static sample take_sample(const throng_world *world, int nth) {
    /* Golden steps do not fall in with the rows of a lattice. */
    sample s = {.slot = (size_t)(fmod(0.3 + nth * 0.6180339887, 1) * (double)agent_count(world))};
    const int given = throng_store_get(world, COLUMN_MAX_NEIGHBORS, s.slot).whole;
    s.wanted = given ? given : USUAL_NEIGHBORS;
    s.ranked = LESSER(s.wanted, MOST_RANKED);
    for (int rank = 0; rank <= MOST_RANKED; ++rank) s.least[rank] = INFINITY;
    return s;
}

/* By brute force, in loops that the compiler vectorises. Few runs have an agent that is near. */
static void meet_run(const throng_world *world, sample *s, size_t first, size_t count) {
    float squares[RUN] = {};
    for (int axis = 0; axis < dimensions_of(world); ++axis) {
        const word *column = world->store.host[COLUMN_POSITION + axis];
        const float own = column[s->slot].real, *others = &column[first].real;
        int near = 0;
        for (size_t i = 0; i < count; ++i) {
            squares[i] += (others[i] - own) * (others[i] - own);
            near += squares[i] < s->least[s->ranked];
        }
        if (!near) return;
    }
    for (size_t i = 0; i < count; ++i) keep_least(s->least, s->ranked + 1, squares[i]);
}

/* The distance to the last neighbour, or to the nearest agent if that is more. */
static float sample_reach(const throng_world *world, const sample *s) {
    const float last = sqrtf(s->least[s->ranked]) *
                       powf((float)s->wanted / (float)s->ranked, 1 / (float)dimensions_of(world));
    const float nearest = isfinite(s->least[1]) ? sqrtf(s->least[1]) : 0;
    return fmaxf(fmaxf(fminf(last, throng_neighbor_dist(world, s->slot)), nearest),
                 throng_store_get(world, COLUMN_RADIUS, s->slot).real);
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
    const size_t count = agent_count(world);
    sample samples[SAMPLES];
    for (int i = 0; i < SAMPLES; ++i) samples[i] = take_sample(world, i);
    /* Each begins with its own run, whose agents are often its neighbours. */
    for (int i = 0; i < SAMPLES; ++i) {
        const size_t first = samples[i].slot / RUN * RUN;
        meet_run(world, samples + i, first, LESSER(count - first, (size_t)RUN));
    }
    for (size_t first = 0; first < count; first += RUN)
        for (int i = 0; i < SAMPLES; ++i)
            if (samples[i].slot / RUN * RUN != first)
                meet_run(world, samples + i, first, LESSER(count - first, (size_t)RUN));

    float reaches[SAMPLES], extents[SAMPLES];
    for (int i = 0; i < SAMPLES; ++i) reaches[i] = extents[i] = INFINITY;
    for (int i = 0; i < SAMPLES; ++i) {
        keep_least(reaches, SAMPLES, sample_reach(world, samples + i));
        keep_least(extents, SAMPLES, sample_extent(world, samples[i].slot));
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
